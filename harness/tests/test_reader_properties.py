"""What must hold for any file, tried on random ones. Each test's number is its seed."""

import csv
import io
import json
import random
import re

import numpy as np
import pytest
from saved_runs import NASTY, case, save

FAILURES = ["fail", "crash", "timeout"]
KINDS = ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"]


def seeded(count):
    return pytest.mark.parametrize("draw", map(random.Random, range(count)), ids=range(count))


def draw_cases(draw, statuses=("pass", "skip", *FAILURES)):
    tests = ["matmul/opt/f32", "matmul/naive/f64", "conv2d/opt/i32"]
    names = {
        f"{draw.choice(tests)}/{draw.randint(9, 99)}x{draw.randint(9, 99)}x3" for _ in range(40)
    }
    reasons = ["", NASTY, 'a, "b"; c\td', "only on: the moon"]
    return [
        case(draw.choice(statuses), name, count=3, reason=draw.choice(reasons))
        for name in sorted(names)
    ]


def judgements(outcome):
    rows = json.loads(outcome.out)["cases"]
    return {(row["name"], row["device"]): row["judgement"] for row in rows}


def resave(draw, lines):
    """As an editor on any system may."""
    ending = draw.choice(["\n", "\r\n", "\r"])
    padded = (draw.choice(["", " "]) + line + draw.choice(["", " ", ending]) for line in lines)
    return (ending.join(padded) + draw.choice(["", ending])).encode(
        draw.choice(["utf8", "utf-8-sig"])
    )


def through_spreadsheet(draw, text):
    rows = [line.split(",") for line in text.splitlines()]
    width = max(map(len, rows)) + draw.randint(0, 2)
    saved = io.StringIO()
    quoting = draw.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    writer = csv.writer(saved, delimiter=draw.choice(",;\t"), quoting=quoting)
    writer.writerows(row + [""] * (width - len(row)) for row in [[], *rows, []])
    return resave(draw, saved.getvalue().splitlines())


def shuffled(draw, members):
    return dict(draw.sample(list(members.items()), len(members)))


@seeded(12)
def test_results_survive_splitting_rewriting_and_merging(clvet, draw):
    cases, paths = (
        draw_cases(draw),
        [clvet.folder / f"{i}.jsonl" for i in range(draw.randint(1, 4))],
    )
    for i, path in enumerate(paths):
        lines = save(path, *cases[i :: len(paths)]).read_text().splitlines()
        style = {"ensure_ascii": draw.random() < 0.5, "separators": (" ,", ":")}
        records = (shuffled(draw, json.loads(line) | {"added": [{}]}) for line in lines)
        path.write_bytes(resave(draw, [json.dumps(record, **style) for record in records]))
    names = {"pass": "passed", "skip": "skipped"}
    expected = {(one["name"], "opencl:0"): names.get(one["status"], "failed") for one in cases}
    merged = clvet.recorded("report", *draw.sample(paths, len(paths)), "--json")
    assert judgements(merged) == expected
    assert judgements(clvet("report", clvet.results, "--json")) == expected
    times = {one["name"]: one.get("time") for one in merged.cases}
    assert times == {one["name"]: one.get("time") for one in cases}


@seeded(12)
def test_a_damaged_record_is_named_and_a_cut_file_never_passes(clvet, draw):
    cases = draw_cases(draw, ["pass"])
    whole = save(clvet.results, *cases, planned_cases=len(cases)).read_bytes()
    clvet.results.write_bytes(whole[: draw.randrange(len(whole) - 1)])
    assert clvet("report", clvet.results).status in (1, 2)

    lines = whole.splitlines(keepends=True)
    at = draw.randrange(len(lines))
    cut = draw.randrange(1, len(lines[at]) - 1)
    lines[at] = lines[at][:cut] + draw.choice([b"\n", b"\0\n", b"\xff" + lines[at][cut:]])
    clvet.results.write_bytes(b"".join(lines))
    outcome = clvet("report", clvet.results)
    assert outcome.status == 2
    assert f"results.jsonl:{at + 1}: " in outcome.err


@seeded(12)
def test_a_written_baseline_survives_a_spreadsheet(clvet, draw):
    first = draw_cases(draw)
    second = [
        one | {"device": "opencl:1", "status": draw.choice(["pass", *FAILURES])} for one in first
    ]
    name = draw.choice(["Abacus", 'The "Slide; rule",  Mk #2', "Intel® Core™"])
    save(clvet.results, {"kind": "device", "id": "opencl:1", "name": name}, *first, *second)
    strict = judgements(clvet("report", clvet.results, "--write-baseline", "known.csv", "--json"))
    path = clvet.folder / "known.csv"
    text = path.read_text(encoding=draw.choice(["utf8", "latin1"]))
    path.write_bytes(through_spreadsheet(draw, draw.choice(["", "Test,Status\n"]) + text))
    outcome = clvet("report", clvet.results, "--baseline", path, "--json")
    assert (outcome.status, outcome.err) == (0, "")
    assert judgements(outcome) == {
        key: was.replace("failed", "expected failure") for key, was in strict.items()
    }


def draw_expression(draw, name):
    """Loosens a part of the name, in ways on which Python and deqp-runner agree."""
    start, end = draw.randint(0, 12), len(name) - draw.randint(0, 3)
    loose = [".", r"[\w/]", "(?:{}|zz)", "{}?", "{}+", "[^{}]", r"\S*", ".*?", r"\d"]
    letters = (
        draw.choice(loose).format(letter) if draw.random() < 0.2 else letter
        for letter in name[start:end]
    )
    text = "^" * (start == 0) + "".join(letters) + "$" * (end == len(name))
    return "(?i)" + text.replace("x", "X") if draw.random() < 0.3 else text


@seeded(12)
def test_flakes_forgive_what_python_matches(clvet, draw):
    cases = draw_cases(draw, FAILURES)
    texts = [draw_expression(draw, one["name"]) for one in draw.sample(cases, 12)]
    lines = [text + draw.choice(["", ' # "why", really']) for text in texts]
    (clvet.folder / "flakes").write_bytes(through_spreadsheet(draw, "\n".join(lines)))
    outcome = clvet("report", save(clvet.results, *cases), "--flakes", "flakes", "--json")
    for (name, _), judgement in judgements(outcome).items():
        found = [
            text
            for text in texts
            for one in (name, name.rpartition("/")[0])
            if re.search(text, one)
        ]
        assert judgement == ("known flake" if found else "failed"), name
        assert not any(f"'{text}'" in outcome.err for text in found)


@seeded(12)
def test_a_damaged_expectation_is_named(clvet, draw):
    cases = draw_cases(draw, FAILURES)
    option = draw.choice(["--baseline", "--skips", "--flakes"])
    lines = [one["name"] + f",{one['status']}" * (option == "--baseline") for one in cases]
    at = draw.randrange(len(lines))
    lines[at] += draw.choice("([{\\\0")
    (clvet.folder / "list").write_text(draw.choice(["\n", "\r\n", "\r"]).join(lines))
    outcome = clvet("report", save(clvet.results, *cases), option, "list")
    assert outcome.status == 2
    assert f"list:{at + 1}: " in outcome.err


def draw_entries(draw, device):
    """In the order in which look-up prefers them, for shape 33."""
    places = [(device["vendor"], device["name"]), (device["vendor"], "default"), ("default",) * 2]
    test = {"backend": "openmp", "device_type": "cpu", "workload": "tunable", "variant": "opt"}
    entries = [
        test
        | {"type": "f32", "vendor": vendor, "device": name, "size_class": size}
        | {"family": "sleepy", "parameters": {"SPEED": draw.choice([2, 4, 8])}}
        for vendor, name in places
        for size in ("64", "any")
    ]
    return [entries[i] for i in sorted(draw.sample(range(6), 3))]


def run_tuned(faulty, host, data):
    (faulty.folder / "db.json").write_bytes(data)
    return faulty.recorded("run", "tunable/opt/f32/33", *host, "--tuning", "db.json")


@seeded(8)
def test_the_nearest_tuning_entry_wins_however_the_file_is_typed(faulty, host, draw):
    entries = draw_entries(draw, *json.loads(faulty("devices", "--json", *host).out))
    others = [{"size_class": "4096"}, {"device_type": "gpu"}, {"vendor": "Other"}]
    typed = [*entries, *(entries[0] | {"parameters": {"SPEED": 1}} | other for other in others)]
    typed = [
        {
            key: draw.choice([str.upper, str.title])(text)
            for key, text in entry.items()
            if key != "parameters"
        }
        | {"parameters": {draw.choice(["speed", "Speed"]): entry["parameters"]["SPEED"]}}
        for entry in draw.sample(typed, len(typed))
    ]
    text = json.dumps(
        {"entries": [shuffled(draw, entry) for entry in typed], "format": 1}, indent=1
    )
    record = run_tuned(faulty, host, resave(draw, text.splitlines())).case
    assert record["parameters"] == entries[0]["parameters"]
    assert record["tuning"]["size_class"] == entries[0]["size_class"]


@seeded(12)
def test_a_damaged_tuning_database_is_named(faulty, host, draw):
    entries = draw_entries(draw, {"vendor": "A", "name": "B"})
    text = json.dumps({"format": 1, "entries": entries}, indent=1)
    cut = text[: draw.randrange(1, len(text))]
    outcome = run_tuned(faulty, host, cut.encode())
    assert outcome.status == 2
    assert f"db.json:{len(cut.split(chr(10)))}:" in outcome.err

    at = draw.randrange(len(entries))
    member = draw.choice(list(entries[at]))
    entries[at][member] = draw.choice([None, 3, []])
    outcome = run_tuned(faulty, host, json.dumps({"format": 1, "entries": entries}).encode())
    assert outcome.status == 2
    assert f'db.json: entry {at + 1} needs "{member}"' in outcome.err


def draw_npy(draw):
    """An array, and a file of it in any of NumPy's layouts."""
    kind = draw.choice("<>") + draw.choice(KINDS)
    values = np.random.default_rng(draw.getrandbits(32)).uniform(
        0 if "u" in kind else -120, 120, (draw.randint(1, 90), draw.randint(1, 90))
    )
    array, stream = values.astype(kind, order=draw.choice("CF")), io.BytesIO()
    np.lib.format.write_array(stream, array, (draw.randint(1, 3), 0))
    return array, stream.getvalue()


def run_on_npy(clvet, host, data):
    (clvet.folder / "given.npy").write_bytes(data)
    options = ["--threads", 1, "--input", "x=given.npy", "--dump", "."]
    return clvet("run", "relu/naive/f64", *host, *options)


@seeded(12)
def test_an_array_comes_back_as_numpy_wrote_it(clvet, host, draw):
    array, data = draw_npy(draw)
    assert run_on_npy(clvet, host, data).status == 0
    assert np.array_equal(np.load(clvet.folder / "x.npy"), array.astype(float))


@seeded(12)
def test_a_damaged_array_is_refused_by_name(clvet, host, draw):
    _, data = draw_npy(draw)
    key = draw.choice([b"NUMPY", b"descr", b"fortran_order", b"shape", b"("])
    cuts = [data[: draw.randrange(128)], data[: draw.randrange(128, len(data))]]
    outcome = run_on_npy(
        clvet, host, draw.choice([*cuts, data + b"\0", data.replace(key, b"?" * len(key), 1)])
    )
    assert outcome.status == 2
    assert "given.npy" in outcome.err


@pytest.mark.parametrize("shard", ["one", {"index": 3, "count": 2}])
def test_a_damaged_part_of_a_merged_file_is_blamed_on_that_file(clvet, shard):
    outcome = clvet("report", save(clvet.results, parts=[{"file": "gone", "shard": shard}]))
    assert outcome.status == 2
    assert "results.jsonl: the run record's shard is damaged" in outcome.err
