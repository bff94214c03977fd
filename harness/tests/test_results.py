"""Result files: their format, resuming from them, and failing to write them."""

import resource
import subprocess

import pytest

TEST = "healthy/naive"


def test_format(faulty):
    outcome = faulty.recorded("run", "underfill/*/f32/33", "api/needs/version", "--seed", 4)
    run, device, *cases = outcome.records
    assert (run["kind"], run["format"], run["seed"]) == ("run", 1, 4)
    assert run["version"] in faulty("--version").out
    assert run["command_line"][1:3] == ["run", "underfill/*/f32/33"]
    assert device["kind"] == "device"
    assert device["name"] and device["vendor"] and device["driver"] and device["extensions"]
    assert len(cases) == 4
    for case in cases:
        passed = case["status"] == "pass"
        assert case["device"] == device["id"]
        assert ("time" in case, bool(case["reason"])) == (passed, not passed)


def test_resume_runs_only_what_is_missing_and_judges_all(faulty):
    first = faulty.recorded("run", "underfill/opt/f32/33", "--resume", "--seed", 6)
    second = faulty.recorded("run", "underfill/*/f32/33", "--resume")
    assert second.records[:3] == first.records
    assert len(second.cases) == 3 and len(second.of_kind("device")) == 1
    assert second.status == 1
    assert "2 passed, 1 failed" in second.out


@pytest.mark.parametrize("keep", [-1, -40, 9, 0])
def test_resume_after_a_cut(faulty, keep):
    faulty.recorded("run", TEST)
    faulty.results.write_bytes(faulty.results.read_bytes()[:keep])
    outcome = faulty.recorded("run", TEST, "--resume", "--tier", "full")
    kinds = [record["kind"] for record in outcome.records if record["kind"] != "plan"]
    assert kinds == ["run", "device"] + ["case"] * 3
    assert faulty("report", faulty.results).status == 0
    assert ("cut short" in outcome.err) == (keep in (-40, 9))


def test_resume_reads_a_file_saved_on_windows(faulty):
    faulty.recorded("run", TEST)
    saved = b"\xef\xbb\xbf" + faulty.results.read_bytes().replace(b"\n", b"\r\n")
    faulty.results.write_bytes(saved)
    assert faulty("run", TEST, "--results", faulty.results, "--resume").status == 0
    assert faulty.results.read_bytes() == saved


@pytest.mark.parametrize(
    ("spoil", "arguments", "message"),
    [
        (lambda text: "my notes", [], "not a clvet result file"),
        (lambda text: text.replace('"format": 1', '"format": 99'), [], "format 99"),
        (lambda text: text.replace('{"kind": "device"', "{oops"), [], "results.jsonl:2: "),
        (lambda text: text.replace('"pass"', '"fine"'), [], "results.jsonl:3: "),
        (lambda text: text.replace('"driver": "', '"driver": "old '), [], "is now"),
        (lambda text: text + "x" * 2**21, [], "longer than the limit"),
        (str, ["--seed", "2"], "--seed 1"),
        (str, ["--without", "cl_khr_fp64"], "another --without"),
    ],
)
def test_resume_refuses_and_leaves_the_file_alone(faulty, spoil, arguments, message):
    faulty.recorded("run", TEST)
    text = spoil(faulty.results.read_text())
    faulty.results.write_text(text)
    outcome = faulty("run", TEST, "--results", faulty.results, "--resume", *arguments)
    assert outcome.status == 2
    assert message in outcome.err
    assert faulty.results.read_text() == text


def test_a_file_that_cannot_be_written_is_an_error(faulty):
    full = faulty("run", TEST, "--results", "/dev/full")
    assert full.status == 1 and "No space left" in full.err
    assert faulty("run", TEST, "--results", "missing/results.jsonl").status == 2
    assert faulty("run", TEST, "--resume").status == 2
    with open("/dev/full", "w") as sink:
        assert subprocess.run([faulty.program, "list"], stdout=sink, check=False).returncode == 1


def test_a_disk_that_fills_up_midway_is_an_error_and_resumes(faulty, host):
    faulty.recorded("run", TEST, *host)
    room = faulty.results.stat().st_size - 200
    done = subprocess.run(
        [faulty.program, "run", TEST, *host, "--results", faulty.results],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=faulty.environment(),
        capture_output=True,
        check=False,
    )
    assert done.returncode == 1 and b"cannot write" in done.stderr
    assert len(faulty.recorded("run", TEST, *host, "--resume").cases) == 2
