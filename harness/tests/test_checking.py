"""A pass means something: each kind of wrong kernel fails, alone, with a useful reason."""

import shlex

import pytest

WRONG = {
    "overrun": "the guard zone after y was overwritten, 0 bytes from",
    "underrun": "the guard zone before y",
    "add_past_end": "the guard zone after y was overwritten, 8 bytes from",
    "scratch_overrun": "the guard zone after spare",
    "underfill": "(never written)",
    "misround": "1 of 33 values are wrong; the worst is y[32]",
    "write_nan": "actual nan",
    "change_input": "the input x came back changed, at element 32",
    "read_scratch": "actual nan",
    "no_build": "this kernel was meant not to build",
    "no_launch": "triple takes 5 arguments, and is given 6",
}


def only_opt(workload, status, shape=33):
    statuses = {"naive": "pass", "opt": status, "sound": "pass"}
    return {f"{workload}/{variant}/f32/{shape}": value for variant, value in statuses.items()}


def opt_case(outcome):
    return next(case for case in outcome.cases if "/opt/" in case["name"])


@pytest.mark.parametrize("fault", WRONG)
def test_wrong_kernel_fails_and_gets_no_time(faulty, fault):
    outcome = faulty.recorded("run", fault, "--tier", "smoke")
    assert outcome.status == 1
    assert outcome.statuses == only_opt(fault, "fail")
    assert WRONG[fault] in opt_case(outcome)["reason"]
    assert WRONG[fault] in outcome.out
    assert "time" not in opt_case(outcome)


@pytest.mark.parametrize("fault", ["overrun", "underfill", "change_input"])
def test_every_memory_mode_is_checked(faulty, fault):
    outcome = faulty.recorded("run", f"{fault}/opt/f32/33", "--memory", "all")
    assert [case["memory"] for case in outcome.cases] == ["copy", "map", "host", "svm"]
    assert all(WRONG[fault] in case["reason"] for case in outcome.cases)


def test_benchmark_shapes_are_checked_in_full(faulty):
    outcome = faulty.recorded("bench", "--no-ceilings", "misround/opt")
    assert "1 of 100003 values" in outcome.case["reason"]


def test_failure_names_the_worst_element_and_replays(faulty):
    first = faulty.recorded("run", "misround/opt/f32/7", "--seed", 5, "--memory", "map").case
    worst = first["worst"]
    assert worst["element"] == "y[6]"
    assert abs(worst["actual"] - worst["expected"]) > worst["bound"] > 0
    assert faulty.recorded(*shlex.split(first["replay"])[1:]).case == first


def test_run_checks_every_family_and_bench_the_timed_one(faulty):
    healthy = faulty.recorded("run", "healthy/opt/f32/33").case
    assert (healthy["family"], healthy["families"]) == ("for_cpus", ["for_cpus", "for_gpus"])
    broken = faulty.recorded("run", "second_family/opt/f32/33").case
    assert broken["reason"].startswith("for_gpus family: ")
    assert faulty("bench", "--no-ceilings", "second_family/opt/f32/33").status == 0
    assert (
        faulty("bench", "--no-ceilings", "second_family/opt/f32/33", "--family", "for_gpus").status
        == 1
    )


def test_timed_launches_are_checked(faulty, host):
    outcome = faulty.recorded("run", "idle_when_timed/opt/f32/33", *host)
    assert "in a timed launch" in outcome.case["reason"]
    assert "never written" in outcome.case["reason"]
    assert "time" not in outcome.case


def test_a_kernel_cannot_change_the_reference(faulty, host):
    outcome = faulty.recorded("run", "scribble_on_reference", "--tier", "smoke", *host)
    assert outcome.statuses == only_opt("scribble_on_reference", "crash")


def test_a_reference_that_leaves_an_element_out_fails(faulty):
    outcome = faulty.recorded("run", "reference_gap/naive/f32/33")
    assert outcome.case["status"] == "fail"
    assert "y[0] = nan" in outcome.case["reason"]


def test_inputs_follow_the_seed_alone(faulty):
    def inputs(variant, seed):
        faulty("run", f"healthy/{variant}/f32/33", "--seed", seed, "--dump", "out")
        return (faulty.folder / "out" / "x.npy").read_bytes()

    assert inputs("naive", 7) == inputs("opt", 7) != inputs("opt", 8)
