"""What `soak` takes and refuses, and how records tell machines apart. The faults that it must count
are in the fault layer's test_soak.py."""

import json
import os

import pytest

CASE = "healthy/naive/f32/33"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "takes the cases to run"),
        (["api/ends"], "select none"),
        ([CASE, "--budget", "5 weeks"], "as in 90m, 12h or 2d"),
        ([CASE, "--budget", "1e308d"], "positive number"),
        ([CASE, "--hold", "100%"], "below 100%"),
        ([CASE, "--hold", "6"], "as in 512M"),
        ([CASE, "--max-errors", "-1"], "whole number"),
        ([CASE, "--max-slowdown", "0.1"], "could mean"),
        ([CASE, "--max-temperature", "185F"], "Celsius"),
    ],
)
def test_wrong_calls(faulty, arguments, cause):
    outcome = faulty("soak", *arguments)
    assert outcome.status == 2 and cause in outcome.err


@pytest.mark.parametrize("budget", ["0.005m", "0.0000834h", "0.3s"])
def test_cases_share_the_budget(faulty, host, budget):
    call = ["soak", "healthy/naive", "healthy/sound", "--shape", 33, *host, "--threads", 1]
    outcome = faulty.recorded(*call, "--budget", budget)
    assert outcome.status == 0 and "under " in outcome.out
    assert outcome.of_kind("interval")[-1]["at_seconds"] >= 0.3
    assert len(outcome.of_kind("interval")) <= 5
    for case in outcome.cases:
        assert case["launches"] > 0 and case["errors"] == 0
        hours = case["soak"]["seconds"] / 3600
        assert case["soak"]["errors_per_hour_95"] == pytest.approx([0, 3.689 / hours], rel=1e-3)


def test_a_case_that_keeps_crashing_does_not_end_the_others(faulty, host):
    arguments = ["exit/opt", "healthy/opt", "--shape", 33, *host, "--threads", 1]
    outcome = faulty.recorded("soak", *arguments, "--budget", 1.5, "--recovery", 0.1)
    crashed, healthy = outcome.cases
    assert (outcome.status, crashed["status"], healthy["status"]) == (1, "crash", "pass")
    assert crashed["reason"].startswith("the case stayed dead") and crashed["crashes"] == 3


def test_errors_still_count_if_a_resumed_soak_leaves_their_case_out(faulty):
    faulty.recorded("soak", "underfill/opt/f32/33", "--budget", 0.1)
    lines = faulty.results.read_text().splitlines(keepends=True)
    faulty.results.write_text("".join(lines[:-2]))
    outcome = faulty.recorded("soak", CASE, "--budget", 1, "--resume")
    assert outcome.status == 1 and outcome.statuses["underfill/opt/f32/33"] == "fail"


def test_a_case_that_cannot_be_set_up_fails_at_once(faulty):
    outcome = faulty.recorded("soak", "no_build/opt/f32/33", "--budget", "1h")
    assert outcome.case["status"] == "fail" and not outcome.of_kind("outage")


def test_two_boards_of_one_kind_stay_two(faulty, host):
    for label in ("left", "right"):
        run = faulty("run", CASE, *host, "--label", label, "--results", label)
        assert run.status == 0
    first = json.loads((faulty.folder / "left").read_text().splitlines()[0])
    assert (first["host"], first["label"]) == (os.uname().nodename, "left")

    def boards(*files):
        answer = json.loads(faulty("report", *files, "--json", "--results", "both").out)
        return [(case["device"], case["machine"]) for case in answer["cases"]]

    assert boards("left", "right") == [("openmp:0", "left"), ("openmp:0@right", "right")]
    (faulty.folder / "both").rename(faulty.folder / "merged")
    assert boards("merged", "right") == [("openmp:0", "left"), ("openmp:0@right", "right")]
    refused = faulty("run", CASE, *host, "--label", "right", "--results", "left", "--resume")
    assert refused.status == 2 and "--label left" in refused.err


def test_the_shards_of_a_run_are_one_whatever_their_hosts(faulty, host):
    for part in (1, 2):
        path = faulty.folder / f"part{part}"
        faulty("run", "healthy", "--shape", 33, *host, "--shard", f"{part}/2", "--results", path)
        name = json.dumps(os.uname().nodename)
        path.write_text(path.read_text().replace(f'"host": {name}', f'"host": "runner{part}"'))
    assert "@" not in faulty("report", "part1", "part2", "--json").out
