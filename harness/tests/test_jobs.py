"""--jobs gives the verdicts of one job, and keeps apart what must run alone."""

import json
import signal
import subprocess

import pytest
from rule_runs import PLAIN, SHARED, run_rules
from saved_runs import case, save
from test_isolation import processes_in, wait_until

FAULTS = "a:fail b:crash c:skip d:crash_in_prepare"
MIXED = [SHARED, PLAIN, "healthy", "misround", "crash", "reference_crash"]


def test_verdicts_and_their_order_are_those_of_one_job(faulty):
    def rows(*jobs):
        outcome = run_rules(faulty, FAULTS, *MIXED, *jobs, "--csv", "c.csv")
        assert outcome.status == 1 and len(outcome.cases) == len(outcome.statuses)
        return [line.split(",")[:6] for line in (faulty.folder / "c.csv").read_text().splitlines()]

    assert rows("--jobs", 3) == rows("--jobs", "auto") == rows()


def test_hangs_in_several_jobs_cost_their_own_cases(faulty):
    outcome = run_rules(faulty, "a:hang e:hang", PLAIN, "--jobs", 3, "--timeout", 1.5)
    assert [rule for rule, status in outcome.verdicts.items() if status != "pass"] in (
        ["a", "e"],
        ["e", "a"],
    )
    assert not processes_in(faulty.folder)


def test_a_slow_build_is_not_left_for_the_end(faulty):
    def first_of_each_worker(jobs):
        outcome = run_rules(faulty, "", "api/order/*/*0", "--jobs", jobs)
        return set({process: name for process, _, name in reversed(outcome.calls)}.values())

    assert first_of_each_worker(1) == {"early0"}
    assert first_of_each_worker(2) == {"early0", "slow0"}


def test_cases_overlap_but_for_the_one_that_needs_an_idle_device(faulty):
    outcome = run_rules(faulty, "", "api/jobs", "--jobs", 3)
    running, beside = set(), {}
    for _, what, name in outcome.calls:
        (running.add if what == "begin" else running.remove)(name)
        beside |= {one: max(beside.get(one, 0), len(running)) for one in running}
    assert beside["moment2"] == 1 and 2 <= max(beside.values()) <= 3
    marked = {one["name"][-1] for one in outcome.cases if one["time"].get("contended")}
    assert marked == set("01345")


@pytest.mark.parametrize(("gibibytes", "is_shared"), [(1, False), (2, True)])
def test_large_buffers_run_alone_where_memory_is_short(faulty, gibibytes, is_shared):
    names = ["api/large/moments/moment0", "api/large/moments/moment1"]
    outcome = faulty.recorded("run", *names, "--jobs", 2, POCL_MEMORY_LIMIT=gibibytes)
    assert [bool(one["time"].get("contended")) for one in outcome.cases] == [is_shared] * 2


def test_a_case_with_much_of_the_memory_runs_alone(faulty):
    shapes = ["--shape", 33, "--shape", 34, "--shape", 30_000_000]
    outcome = faulty.recorded("run", "healthy/naive", *shapes, "--jobs", 8, POCL_MEMORY_LIMIT=1)
    assert outcome.status == 0
    assert [bool(one["time"].get("contended")) for one in outcome.cases] == [True, True, False]


def test_a_time_beside_other_work_is_marked_and_not_gated(faulty):
    assert "^ timed beside other jobs" in faulty("run", "healthy", "--jobs", 2).out
    assert "^" not in faulty("run", "healthy").out
    slow = case(slowness=2)
    old = save(faulty.folder / "old", case())
    assert faulty("compare", old, save(faulty.folder / "new", slow)).status == 1
    slow["time"]["contended"] = True
    outcome = faulty("compare", old, save(faulty.folder / "new", slow))
    assert outcome.status == 0 and "beside other jobs" in outcome.err


def test_shards_and_resuming(faulty):
    tests = [SHARED, PLAIN, "healthy", "--jobs", 2]
    for index in (1, 2):
        faulty("run", *tests, "--shard", f"{index}/2", "--results", f"part{index}")
    part = faulty.folder / "part2"
    part.write_text("".join(part.read_text().splitlines(keepends=True)[:-2]))
    assert faulty("report", "part1", "part2").status == 1
    assert faulty("run", *tests, "--shard", "2/2", "--results", part, "--resume").status == 0
    assert "18 passed, 0 failed, 0 skipped\n" in faulty("report", "part1", "part2").out


def test_an_interrupt_ends_every_job(faulty):
    command = [faulty.program, "run", PLAIN, "--jobs", "3"]
    environment = faulty.environment(FAULTY_RULES=" ".join(f"{rule}:hang" for rule in "abcde"))
    calls = faulty.folder / "calls"
    calls.touch()
    with subprocess.Popen(command, cwd=faulty.folder, env=environment) as process:
        wait_until(lambda: calls.read_text().count("run") - calls.read_text().count("release") == 3)
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT
    wait_until(lambda: not processes_in(faulty.folder))


def test_stress_finds_and_shrinks_one_failure(faulty, host):
    outcome = faulty.recorded("stress", "tunable_large", *host, "--jobs", 3, "--budget", 60)
    assert (outcome.status, outcome.case["name"]) == (1, "tunable_large/opt/f32/700")


def test_each_job_of_stress_draws_its_own_cases(faulty, host):
    outcome = faulty.recorded("stress", "tunable", *host, "--jobs", 2, "--budget", 1.5)
    keys = [json.dumps([t["name"], t["memory"], t["parameters"]]) for t in outcome.of_kind("trial")]
    assert outcome.status == 0 and len(set(keys)) > 0.6 * len(keys)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["run", "--jobs", wrong], "--jobs must be") for wrong in ("0", "-1", "many", "129")]
    + [(["bench", "--jobs", 2], "does not take"), (["run", "--jobs", 2, "--no-fork"], "--no-fork")],
)
def test_wrong_calls(faulty, arguments, message):
    outcome = faulty(*arguments, "healthy")
    assert outcome.status == 2 and message in outcome.err


def test_bench_stays_alone_whatever_the_environment_says(faulty, host):
    outcome = faulty.recorded(
        "bench", "healthy/naive", *host, "--no-ceilings", CLVET_ARGS="--jobs 4"
    )
    assert "contended" not in outcome.case["time"]
