"""--repro turns a failing API test into a C program that tells a faulty driver from a good one."""

import re
import signal
import subprocess
from pathlib import Path

import pytest
from fault_matrix import CATCH, MEMORY, parameters

COPY = MEMORY + "copy/between_buffers"
LAUNCH = MEMORY + "use_host_ptr/read"
QUICK = ["missing_error", "wrong_in_shared_memory", "short_rectangle"]
SLOW = ["wrong_in_host_memory", "stale_argument", "stale_map", "lost_unmap", "short_fill"]


def reproduce(clvet, environment, name, *options):
    """Returns the case's record, and a function that runs its program."""
    case = clvet.recorded("run", name, "--repro", "bug", *options, **environment).case
    program = clvet.folder / "a.out"
    command = ["cc", "-Wall", "-Wno-unused", "-Werror", case["reproducer"], "-lOpenCL"]
    subprocess.run(command, cwd=clvet.folder, check=True)

    def run(**changes):
        settings = clvet.environment(**environment | changes)
        return subprocess.run([program], env=settings, capture_output=True, text=True, check=False)

    return case, run


@pytest.mark.parametrize("fault", parameters(QUICK + SLOW, lambda name: name in SLOW))
def test_the_program_fails_on_that_driver_alone(clvet, layered, fault):
    name = next(iter(CATCH[fault].fails))
    case, run = reproduce(clvet, layered(fault), name)
    assert case["reproducer"] == f"bug/{name.replace('/', '.')}.c"
    assert "shows the failure" in case["reproducer_kind"]
    faulty, good = run(), run(OPENCL_LAYERS="")
    assert faulty.returncode == 1 and case["reason"] in faulty.stdout, faulty.stdout
    assert good.returncode == 0 and re.search(r"line \d+: ", good.stdout), good.stdout


@pytest.mark.parametrize(
    ("fault", "status", "ending"),
    [
        ("crash_launching", "crash", signal.SIGSEGV),
        pytest.param("hang_launching", "timeout", signal.SIGALRM, marks=pytest.mark.full),
    ],
)
def test_the_program_ends_with_the_call_that_never_came_back(clvet, layered, fault, status, ending):
    case, run = reproduce(clvet, layered(fault), LAUNCH, "--timeout", 10)
    assert case["status"] == status
    text = (clvet.folder / case["reproducer"]).read_text()
    assert re.search(r"never came back. \*/\n +clEnqueueNDRangeKernel\(queue, kernel\d+, 1,", text)
    assert "__kernel void stir(" in text
    assert run().returncode == -ending
    assert run(OPENCL_LAYERS="").returncode == 0


def test_a_program_that_cannot_show_the_failure_says_so(clvet, layered):
    name = next(iter(CATCH["timestamps_reversed"].fails))
    case, run = reproduce(clvet, layered("timestamps_reversed"), name)
    assert "but it only shows the clocks" in case["reproducer_kind"]
    done = run()
    assert done.returncode == 3 and "UNCLEAR" in done.stdout and ", and was " in done.stdout


def test_a_program_makes_the_context_that_an_earlier_case_could_have_left(clvet, layered):
    names = [f"api/errors/commands/clEnqueue{way}Buffer/foreign_event" for way in ("Read", "Copy")]
    outcome = clvet.recorded("run", *names, "--repro", "bug", **layered("unchecked_wait_list"))
    earlier, later = outcome.cases
    assert earlier["status"] == "pass" and "shows the failure" in later["reproducer_kind"]
    text = (clvet.folder / later["reproducer"]).read_text()
    assert re.search(r"context\d+ = clCreateContext", text)


def test_passing_cases_leave_no_file_and_each_job_has_its_own_calls(clvet, layered):
    arguments = ["run", MEMORY + "fill", COPY, "--jobs", 2, "--repro", "bug"]
    outcome = clvet.recorded(*arguments, **layered("short_fill"))
    failed = [case for case in outcome.cases if case["status"] == "fail"]
    assert failed and outcome.statuses[COPY] == "pass"
    files = {Path("bug") / path.name for path in (clvet.folder / "bug").iterdir()}
    assert files == {Path(case["reproducer"]) for case in failed}
    for path in files:
        text = (clvet.folder / path).read_text()
        assert "clEnqueueFillBuffer(" in text and "clEnqueueCopyBuffer(" not in text


def test_a_failure_without_a_reproducer_says_why(clvet, layered):
    outcome = clvet.recorded("run", COPY, "--repro", "bug", **layered("crash_opening"))
    assert outcome.case["status"] == "crash" and "reproducer" not in outcome.case
    assert f"no reproducer for {COPY}: the test made no OpenCL call" in outcome.err


def test_every_function_of_the_header_is_wrapped(build):
    header = subprocess.check_output(
        [
            "cc",
            "-E",
            "-P",
            "-DCL_TARGET_OPENCL_VERSION=300",
            "-DCL_USE_DEPRECATED_OPENCL_1_0_APIS",
            "-",
        ],
        input="#include <CL/cl.h>",
        text=True,
    )
    declared = set(re.findall(r"\b(cl[A-Z]\w+) *\(", header))
    symbols = subprocess.check_output(["nm", build / "clvet"], text=True)
    assert len(declared) >= 114 and declared <= set(re.findall(r" __wrap_(\w+)", symbols))
