"""`tune`, `stress` and --repro, on drivers whose faults lie in work-groups of four rows or more."""

import json
import re
import shlex
import subprocess

import pytest
from fault_matrix import ONE_WRONG, SMALL, STAGED_FFT

TEST = "pad/opt/f32"
ONLY_ROWS_VARY = ["--set", "PAD_DIMX=8", "--set", "PAD_WPTX=1", "--set", "PAD_WPTY=1"]
SHORT, TALL = {1, 2}, {4, 8, 16, 32}


def rows(record):
    return record["parameters"]["PAD_DIMY"]


def rows_with(status, outcome):
    return {rows(trial) for trial in outcome.of_kind("trial") if trial["status"] == status}


@pytest.fixture
def tune(under_fault, tmp_path):
    """Tries every setting. Returns the outcome, and the rows of the work-group that was stored."""

    def run(fault_name, *options):
        database = tmp_path / "tuning.json"
        outcome = under_fault(
            fault_name,
            *("tune", f"{TEST}/60x60x64x64", *ONLY_ROWS_VARY, "--tier", "smoke"),
            *("--budget", 300, "--tuning", database, *options),
        )
        (entry,) = json.loads(database.read_text())["entries"]
        return outcome, rows(entry)

    return run


@pytest.mark.full
def test_tune_stores_a_fast_setting_that_is_right(tune):
    outcome, stored = tune("tall_groups_fast")
    assert stored in TALL
    assert outcome.status == 0


@pytest.mark.full
@pytest.mark.parametrize("name", ["tall_groups_wrong", "tall_groups_wrong_when_tiny"])
def test_tune_reports_fast_settings_that_are_wrong(tune, name):
    outcome, stored = tune(name)
    assert stored in SHORT
    assert rows_with("fail", outcome) == TALL
    assert "4 defects" in outcome.out
    assert all(f"PAD_DIMY={count}" in outcome.out for count in TALL)
    assert outcome.status == 1


@pytest.mark.full
def test_tune_survives_a_crash_and_a_hang(tune):
    outcome, stored = tune("tall_groups_crash_or_hang")
    assert rows_with("crash", outcome) == {4}
    assert rows_with("timeout", outcome) == {8}
    assert rows_with("pass", outcome) == {1, 2, 16, 32}
    assert stored not in {4, 8}
    assert outcome.status == 0


def run_reproducer(clvet, **environment):
    folder = clvet.folder / "bug"
    if not (folder / "a.out").exists():
        subprocess.run(["cc", "repro.c", "-lOpenCL", "-lm"], cwd=folder, check=True)
    return subprocess.run(
        [folder / "a.out"],
        env=clvet.environment(**environment),
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )


def assert_reproduces(clvet, environment, symptom):
    faulty = run_reproducer(clvet, **environment)
    assert faulty.returncode == 1, faulty.stdout
    assert re.search(symptom, faulty.stdout.rpartition("Running on")[2])
    good = run_reproducer(clvet, OCL_ICD_VENDORS=environment["OCL_ICD_VENDORS"])
    assert good.returncode == 0, good.stdout


@pytest.mark.full
def test_stress_finds_shrinks_and_replays(clvet, layered):
    """The fault also needs the host's pointer and an output of 1000 elements."""
    environment = layered("tall_groups_wrong_in_a_corner")
    assert clvet("run", TEST, "--tier", "smoke", "--memory", "host", **environment).status == 0

    outcome = clvet.recorded("stress", TEST, "--budget", 300, "--repro", "bug", **environment)
    case = outcome.case
    assert outcome.status == 1
    assert re.search(ONE_WRONG, case["reason"])
    assert case["memory"] == "host"
    assert rows(case) in TALL
    input_rows, input_columns, height, width = map(int, case["name"].split("/")[-1].split("x"))
    assert (input_rows, input_columns) == (1, 1)
    assert height * width >= 1000 > max((height - 1) * width, height * (width - 1))

    assert case["replay"] in outcome.out
    replay = shlex.split(case["replay"])[1:]
    assert clvet.recorded(*replay, **environment).case["reason"] == case["reason"]
    assert clvet(*replay, **layered("")).status == 0
    assert_reproduces(clvet, environment, "wrong")


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "case", "memory", "symptom"),
    [
        ("dropped_last_group", SMALL, "copy", "49 of 561"),
        ("store_past_end", SMALL, "map", "guard zone"),
        ("modified_input", SMALL, "copy", "input"),
        ("wrong_in_shared_memory", SMALL, "svm", "wrong"),
        ("wrong_when_timed", SMALL, "copy", "wrong"),
        ("no_barriers", STAGED_FFT, "copy", "wrong"),
        ("wrong_always", "gauss/naive/f32/2x17", "copy", "wrong"),
    ],
)
def test_reproducer_shows_the_failure(clvet, layered, name, case, memory, symptom):
    outcome = clvet("run", case, "--memory", memory, "--repro", "bug", **layered(name))
    assert outcome.status == 1
    assert_reproduces(clvet, layered(name), symptom)


def test_memory_modes_do_not_share_a_kernel_object(under_fault):
    outcome = under_fault("no_buffer_after_pointer", "run", SMALL, "--memory", "all")
    assert [case["status"] for case in outcome.cases] == ["pass"] * 4


def test_stress_says_when_a_failure_does_not_recur(under_fault):
    outcome = under_fault("wrong_never_again", "stress", SMALL, "--budget", 60)
    assert "did not fail again by itself" in outcome.case["reason"]
