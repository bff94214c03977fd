"""The files in released/ were written by the released clvet, or shipped with it, and stay as they
are. Each has to open whole, and mean what it meant then."""

import json
from collections import Counter
from pathlib import Path

import pytest
from saved_runs import case, save

RELEASED = Path(__file__).with_name("released")
SHARDED = "relu/naive/f32 relu/opt/f32 --shape 3x5 --shape 7x9 --shape 2x33"


def records_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def verdicts(outcome, key="judgement"):
    return Counter(row[key] for row in json.loads(outcome.out)["cases"])


@pytest.mark.parametrize(
    ("names", "status", "expected"),
    [
        ("run", 1, {"passed": 2, "failed": 4, "skipped": 4}),
        ("bench", 0, {"passed": 1}),
        ("shard1", 1, {"passed": 4}),
        ("shard1 shard2", 0, {"passed": 6}),
        ("merged", 0, {"passed": 6}),
        ("stress", 0, {"passed": 11}),
        ("tune", 0, {"passed": 1}),
    ],
)
def test_report_judges_as_before_and_keeps_every_record(clvet, names, status, expected):
    paths = [RELEASED / f"{name}.jsonl" for name in names.split()]
    outcome = clvet.recorded("report", *paths, "--json")
    assert (outcome.status, verdicts(outcome)) == (status, expected)
    assert outcome.err == "" or (names == "shard1" and "shard 2/2" in outcome.err)
    for path in paths:
        assert [record for record in records_of(path)[1:] if record not in outcome.records] == []


def test_compare_finds_no_change_where_there_is_none(clvet):
    run = RELEASED / "run.jsonl"
    outcome = clvet("compare", run, run, "--json")
    assert outcome.status == 0
    assert verdicts(outcome, "change") == {
        "still failing": 4,
        "skipped": 4,
        "same": 1,
        "unclear": 1,
    }
    assert clvet("compare", RELEASED / "merged.jsonl", RELEASED / "shard1.jsonl").status == 1


def test_compare_reads_the_times(clvet):
    records = records_of(RELEASED / "bench.jsonl")
    (timed,) = (record["time"] for record in records if record["kind"] == "case")
    timed["median_ns"] *= 10
    timed["samples_ns"] = [10 * sample for sample in timed["samples_ns"]]
    clvet.results.write_text("".join(json.dumps(record) + "\n" for record in records))
    outcome = clvet("compare", RELEASED / "bench.jsonl", clvet.results, "--json")
    (row,) = json.loads(outcome.out)["cases"]
    assert (row["old_ns"], row["time_ratio"], row["drift"]) == pytest.approx((3415, 10, 1))


@pytest.mark.parametrize(
    ("name", "lost", "command"),
    [
        ("shard1", 0, f"run {SHARDED} --shard 1/2"),
        ("shard1", 1, f"run {SHARDED} --shard 1/2"),
        ("merged", 2, f"run {SHARDED}"),
        ("bench", 0, "bench relu/opt/f32/64x256"),
    ],
)
def test_resume_runs_only_what_is_missing(clvet, host, name, command, lost):
    records = records_of(RELEASED / f"{name}.jsonl")
    (device,) = json.loads(clvet("devices", "--json", *host).out)
    records[1] |= {"name": device["name"], "driver": device["driver"]}  # as if it had run here
    cases = [record for record in records if record["kind"] == "case"]
    kept = [record for record in records if record not in cases[:lost]]
    clvet.results.write_text("".join(json.dumps(record) + "\n" for record in kept))
    outcome = clvet.recorded(*command.split(), *host, "--threads", 2, "--resume")
    assert outcome.status == 0, outcome.err
    assert outcome.records[: len(kept)] == kept
    assert sorted(one["name"] for one in outcome.cases) == sorted(one["name"] for one in cases)


@pytest.mark.parametrize("name", ["written", "rusticl"])
def test_baseline_still_makes_its_run_green(clvet, name):
    baseline = RELEASED / f"{name}-baseline.csv"
    outcome = clvet("report", RELEASED / "run.jsonl", "--baseline", baseline, "--json")
    assert (outcome.status, outcome.err, verdicts(outcome)["expected failure"]) == (0, "", 4)


@pytest.mark.parametrize("name", ["rusticl", "pocl-5.0"])
def test_every_entry_of_a_shipped_baseline_counts(clvet, name):
    baseline = RELEASED / f"{name}-baseline.csv"
    rows = [line.split(",") for line in baseline.read_text().splitlines() if line[:1] not in "#"]
    save(clvet.results, *(case(status.lower(), name) for name, status in rows))
    outcome = clvet("report", clvet.results, "--baseline", baseline, "--json")
    assert (outcome.status, outcome.err) == (0, "")
    assert verdicts(outcome) == {"expected failure": len(rows)}


def test_tuning_entry_is_still_used(clvet):
    database = json.loads((RELEASED / "tuning.json").read_text())
    (entry,) = database["entries"]
    (device,) = json.loads(clvet("devices", "--json", "--device", "cpu").out)[:1]
    entry |= {"vendor": device["vendor"], "device": device["name"]}  # as if it had been tuned here
    (clvet.folder / "db.json").write_text(json.dumps(database))
    outcome = clvet.recorded("run", "relu/opt/f32/64x256", "--tuning", "db.json")
    assert outcome.case["tuning"]["source"] == "db.json", outcome.err
    assert outcome.case["parameters"] == entry["parameters"]
