"""Output formats, shards, and clvet report."""

import csv
import html
import json
import re
import resource
import subprocess
from xml.etree import ElementTree

import pytest
from saved_runs import NAME, NASTY, case, save

OUTPUTS = ["--junit", "j.xml", "--csv", "c.csv", "--markdown", "m.md"]
CTS = {"CL_CONFORMANCE_RESULTS_FILENAME": "cts.json"}


def read_outputs(folder):
    return [(folder / name).read_text() for name in ("j.xml", "c.csv", "m.md", "cts.json")]


def read_rows(folder):
    with open(folder / "c.csv", newline="") as file:
        return list(csv.DictReader(file))


def test_a_run_and_its_report_write_the_same(faulty, host):
    tests = ["exit/naive", "exit/opt", "idle_when_timed/opt", "api/needs/backend"]
    ran = faulty.recorded("run", *tests, "--tier", "smoke", *host, *OUTPUTS, **CTS)
    junit, _, markdown, cts = first = read_outputs(faulty.folder)

    suite = ElementTree.fromstring(junit).find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("4111")
    assert [len(suite.findall(f"*/{tag}")) for tag in ("failure", "error", "skipped")] == [1, 1, 1]
    assert "replay: " in suite.find("*/error").text
    rows = {row["name"]: row for row in read_rows(faulty.folder)}
    (time,) = (record["time"] for record in ran.cases if record["status"] == "pass")
    for column, key in [("upload", "upload"), ("kernel", "median"), ("download", "download")]:
        assert round(float(rows["exit/naive/f32/33"][f"{column}_ms"]) * 1e6) == time[f"{key}_ns"]
    assert rows["exit/opt/f32/33"]["kernel_ms"] == ""
    assert markdown.startswith("## clvet: failed\n\n2 failed, 1 passed, 1 skipped.")
    assert json.loads(cts)["results"] == {
        "exit/naive/f32": "pass",
        "exit/opt/f32": "fail",
        "idle_when_timed/opt/f32": "fail",
        "api/needs/backend": "skip",
    }

    in_order = sorted(
        ran.records,
        key=lambda record: list(rows).index(record["name"]) if record["kind"] == "case" else -1,
    )
    faulty.results.write_text("".join(json.dumps(record) + "\n" for record in in_order))
    for name in ("j.xml", "c.csv", "m.md", "cts.json"):
        (faulty.folder / name).unlink()
    reported = faulty("report", faulty.results, *OUTPUTS, **CTS)
    assert reported.status == ran.status == 1
    assert read_outputs(faulty.folder) == first
    assert reported.out.splitlines()[1:] == ran.out.splitlines()[1:]


def test_outside_text_stays_text(clvet):
    failure = case("fail", NASTY, reason=NASTY, replay=NASTY)
    saved = save(clvet.results, failure, device=NASTY, driver=NASTY)
    outcome = clvet("report", saved, *OUTPUTS, **CTS)
    assert outcome.status == 1 and "\x1b" not in outcome.out
    junit, _, markdown, cts = read_outputs(clvet.folder)
    shown = NASTY.replace("\x1b", " ")
    assert (
        ElementTree.fromstring(junit)
        .find(".//failure")
        .text.startswith(shown.replace("\uffff", "?"))
    )
    (row,) = read_rows(clvet.folder)
    harmless = "'" + shown.replace(";@", ";'@").replace("\n-", "\n'-")
    assert row["name"] == row["device_name"] == row["driver"] == row["reason"] == harmless
    assert set(re.findall(r"<(\w+)", markdown)) == {"code", "pre", "details", "summary"}
    assert not re.search(r"[`@\[]", markdown) and f"<pre>{shown}</pre>" in html.unescape(markdown)
    assert {line.count("|") for line in markdown.splitlines() if "|" in line} == {9}
    assert json.loads(cts)["results"] == {shown: "fail"}


def test_a_summary_fits_in_a_comment(clvet):
    long = "<é" * 3000
    failures = [
        case("fail", f"{i}{long}", device=long, reason=long, replay=long) for i in range(120)
    ]
    clvet("report", save(clvet.results, *failures), "--markdown", "m.md")
    text = (clvet.folder / "m.md").read_text()
    assert len(text) < 65536 and "110 more are left out" in text


def test_the_gate_decides(clvet):
    (clvet.folder / "known.csv").write_text(f"{NAME},Fail")
    for status, plain, with_baseline in [("pass", 0, 1), ("fail", 1, 0), ("skip", 77, 77)]:
        saved = save(clvet.results, case(status))
        assert clvet("report", saved).status == plain
        assert clvet("report", saved, "--baseline", "known.csv", *OUTPUTS).status == with_baseline
        assert ("<failure" in (clvet.folder / "j.xml").read_text()) == (with_baseline == 1)


def test_merging_never_hides_a_failure(clvet):
    files = [save(clvet.folder / status, case(status)) for status in ("fail", "pass")]
    for order in (files, files[::-1]):
        outcome = clvet.recorded("report", *order)
        assert (outcome.status, outcome.case["status"]) == (1, "fail")
        assert "repeats 1 of the cases" in outcome.err


def test_one_id_for_two_devices(clvet):
    first = save(clvet.folder / "a", case())
    clash = clvet("report", first, save(clvet.folder / "b", case(), device="Slide rule"))
    assert clash.status == 2 and "another device" in clash.err
    second = save(clvet.folder / "b", case(name="relu/opt/f32/8"), device="Slide rule")
    assert "in b it is Slide rule" in clvet.recorded("report", first, second.name).err
    clvet("report", clvet.results, "--csv", "c.csv")
    assert [row["device_name"] for row in read_rows(clvet.folder)] == ["Abacus", "Slide rule"]


@pytest.fixture
def run_shard(faulty, host):
    def call(shard, *options):
        file = f"part{shard[0]}"
        return faulty(
            "run", "healthy", "slow", *host, "--shard", shard, "--results", file, *options
        )

    return call


def test_shards_make_up_the_run(faulty, host, run_shard):
    whole = faulty.recorded("run", "healthy", "slow", *host)
    assert [run_shard(f"{index}/3").status for index in (1, 2, 3)] == [0, 0, 0]
    merged = faulty.recorded("report", "part3", "part1", "part2")
    assert (merged.status, merged.err, merged.statuses) == (0, "", whole.statuses)
    assert faulty("report", faulty.results).status == 0
    assert faulty.recorded("report", "part3", "part1", *OUTPUTS).status == 1
    assert "shard 2/3" in (faulty.folder / "j.xml").read_text()
    assert "shard 2/3" in faulty("report", faulty.results).out
    assert faulty("compare", faulty.results, faulty.results).status == 1
    assert "shard 2/3" in faulty("report", "part1", "part1", "part3").out

    part = faulty.folder / "part2"
    part.write_bytes(part.read_bytes()[:-20])
    assert faulty("report", "part1", "part2", "part3").status == 1
    assert run_shard("2/4", "--resume").status == 2
    assert run_shard("2/3", "--resume").status == 0
    assert faulty("report", "part1", "part2", "part3").status == 0

    run_shard("2/3", "--tier", "full")
    assert "split other cases" in faulty("report", "part1", "part2", "part3").out


def test_shard_numbers(run_shard):
    assert run_shard("9/9").status == 77
    for wrong in ("0/3", "4/3", "1", "1/", "1/0", "1/2/3", "1/1001", "a/b"):
        assert run_shard(wrong).status == 2


@pytest.mark.parametrize("command", [["report"], ["compare", "good"]])
def test_reading(clvet, command):
    text = save(clvet.folder / "good", case(), planned_cases=1).read_text()
    for content, status, message in [
        (text + '{"kind": "ca', 0, "cut short"),
        (text.replace('"planned_cases": 1', '"planned_cases": 2'), 1, "did not finish"),
        ("\ufeff" + text.replace("\n", " \r\n\r\n"), 0, ""),
        (text.replace('"format": 1', '"format": 2'), 2, "format 2"),
        ("name,status\n", 2, "not a clvet result file"),
        ("", 2, "not a clvet result file"),
        (text + "x" * 2**21, 2, "limit"),
    ]:
        clvet.results.write_text(content)
        outcome = clvet(*command, clvet.results)
        assert outcome.status == status and message in outcome.err


@pytest.mark.parametrize("option", ["--junit", "--csv", "--markdown", "--write-baseline"])
def test_an_unwritable_output_stops_a_run_before_it_starts(faulty, option):
    for path in ("missing/file", ".", faulty.results):
        outcome = faulty.recorded("run", "healthy", option, path)
        assert outcome.status == 2 and str(path) in outcome.err and not outcome.records


def test_a_full_disk_is_an_error_and_keeps_the_old_file(clvet):
    saved, old = save(clvet.results, case()), clvet.folder / "j.xml"
    assert "No space left" in clvet("report", saved, "--csv", "/dev/full").err
    for room in (0, 100):
        old.write_text("old")
        done = subprocess.run(
            [clvet.program, "report", saved, "--junit", old],
            preexec_fn=lambda room=room: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
            env=clvet.environment(),
            capture_output=True,
            check=False,
        )
        assert done.returncode == 1 and b"cannot write" in done.stderr
        assert bool(done.stdout) == (room > 0)
        assert old.read_text() == "old" and sorted(clvet.folder.iterdir()) == [old, saved]


def test_results_are_not_overwritten(clvet):
    first, second = (save(clvet.folder / name, case()) for name in "ab")
    before = first.read_text()
    assert clvet("report", "--csv", first, second).status == 2
    assert clvet("report", first, second, "--results", "./a").status == 2
    assert first.read_text() == before


def test_an_option_for_another_command(clvet):
    saved = save(clvet.results, case())
    assert "'report' does not take --device" in clvet("report", saved, "--device", "gpu").err
    assert clvet("stress", "--shard", "1/2").status == 2
    assert clvet("report", saved, CLVET_ARGS="--device gpu --resume --shard 1/2").status == 0
