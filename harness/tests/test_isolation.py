"""A crash, an exit or a hang costs one case, and no process outlives the run."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from test_checking import only_opt, opt_case


def processes_in(folder):
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if (entry / "cwd").resolve() == folder.resolve():
                found.append(int(entry.name))
        except OSError:
            continue
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_crashing_kernel(faulty):
    outcome = faulty.recorded("run", "crash", "--tier", "smoke")
    assert outcome.status == 1
    assert outcome.statuses == only_opt("crash", "crash")
    assert "while running the kernels" in opt_case(outcome)["reason"]


def test_spinning_kernel(faulty):
    assert faulty("run", "healthy", "--tier", "smoke").status == 0  # fills the driver's cache
    outcome = faulty.recorded("run", "spin", "--tier", "smoke", "--timeout", 5)
    assert outcome.statuses == only_opt("spin", "timeout")
    assert not processes_in(faulty.folder)


@pytest.mark.parametrize(("fault", "cause"), [("exit", "status 0"), ("crash_when_timed", "signal")])
def test_lost_worker_is_charged_to_the_case_in_progress(faulty, host, fault, cause):
    outcome = faulty.recorded("run", fault, "--tier", "smoke", *host)
    assert outcome.statuses == only_opt(fault, "crash")
    assert cause in opt_case(outcome)["reason"]
    assert outcome.out.count("Device openmp:0") == 1


def test_crashing_reference_costs_its_own_cases(faulty):
    outcome = faulty.recorded(
        "run", "reference_crash/opt", "second_family/naive", "--tier", "smoke"
    )
    assert list(outcome.statuses.values()) == ["crash", "pass"]
    assert "while computing the reference" in outcome.cases[0]["reason"]


def test_every_end_of_an_api_test(faulty):
    outcome = faulty.recorded("run", "api/ends", "--timeout", 3, "--seed", 9)
    cases = {case["name"].rsplit("/")[-1]: case for case in outcome.cases}
    assert [case["status"] for case in cases.values()] == [
        "crash",
        "fail",
        "timeout",
        "pass",
        "skip",
    ]
    assert "clGetDeviceInfo gave CL_INVALID_VALUE (-30) at " in cases["fail"]["reason"]
    assert "faulty/api_tests.c:" in cases["fail"]["reason"]
    assert "while waiting for a helper" in cases["hang"]["reason"]
    assert cases["pass"]["notes"] == ["the seed is 9"]
    assert cases["skip"]["reason"] == "the seed is not zero"
    assert '"end"' not in outcome.out
    wait_until(lambda: not processes_in(faulty.folder))


@pytest.mark.parametrize(("name", "status"), [("hang", "timeout"), ("crash", "crash")])
def test_trouble_after_the_last_case_is_reported(faulty, name, status):
    outcome = faulty.recorded("run", f"api/unloading/{name}", "--timeout", 3)
    (incident,) = outcome.of_kind("incident")
    assert (outcome.status, outcome.case["status"], incident["status"]) == (1, "pass", status)
    assert "after the last case" in outcome.out
    assert not processes_in(faulty.folder)


def test_no_fork_runs_in_one_process(faulty):
    outcome = faulty.recorded("run", "underfill", "--tier", "smoke", "--no-fork")
    assert outcome.statuses == only_opt("underfill", "fail")
    assert faulty("run", "crash/opt/f32/33", "--no-fork").status == -signal.SIGSEGV


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_interrupt_leaves_no_worker_and_a_file_that_resumes(faulty, ending):
    patterns = ["healthy/naive", "spin/opt/f32/33", "underfill/naive"]
    command = [faulty.program, "run", *patterns, "--results", faulty.results]
    with subprocess.Popen(command, cwd=faulty.folder, env=faulty.environment()) as process:
        wait_until(lambda: faulty.results.exists() and "/1001" in faulty.results.read_text())
        os.kill(process.pid, ending)
    assert process.returncode == -ending
    wait_until(lambda: not processes_in(faulty.folder))

    before = [json.loads(line) for line in faulty.results.read_text().splitlines()]
    outcome = faulty.recorded("run", *patterns, "--resume", "--timeout", 3)
    assert outcome.records[: len(before)] == before
    assert list(outcome.statuses.values()) == ["pass", "pass", "timeout", "pass", "pass"]
    assert len(outcome.cases) == 5
