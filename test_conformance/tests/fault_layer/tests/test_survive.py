"""A driver that damages its process is reported, costs one case at most, and leaves no process."""

import contextlib
import re
import time
from pathlib import Path

import pytest
from fault_matrix import FFT, SMALL, SURVIVE, parameters

HANG_SECONDS = 6
VICTIM_KERNEL = "fourier_radix2"  # in FFT, which runs before SMALL


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        with contextlib.suppress(OSError):
            if link.readlink() == folder:
                found.append(link.parent.name)
    return found


def processes_that_stay(folder):
    """One that was just killed may need a moment."""
    deadline = time.monotonic() + 30
    while processes_in(folder) and time.monotonic() < deadline:
        time.sleep(0.05)
    return processes_in(folder)


@pytest.fixture(scope="module")
def outcomes(build, for_each_fault, layered, new_clvet, under_fault):
    def run(fault):
        row, clvet, environment = SURVIVE[fault], new_clvet(), layered(fault)
        options = ["--timeout", HANG_SECONDS] if row.status == "timeout" else []
        if not row.source:
            environment["CLVET_FAULT_TRIGGER"] = VICTIM_KERNEL
        if fault == "unkillable":
            environment["LD_PRELOAD"] = build / "libclvet_unkillable.so"
            environment["ASAN_OPTIONS"] = "verify_asan_link_order=0:detect_leaks=0"
        outcome = clvet.recorded("run", FFT, SMALL, *options, **environment)
        return outcome, processes_that_stay(clvet.folder)

    under_fault("", "run", FFT, SMALL)  # so that compiling does not use up the short deadline
    return for_each_fault(run, at_once=4)


def is_another_hang(name):
    return SURVIVE[name].status == "timeout" and name != "hang_launching"


@pytest.mark.parametrize("fault", parameters(SURVIVE, is_another_hang))
def test_survived(outcomes, fault):
    row, (outcome, leftovers) = SURVIVE[fault], outcomes[fault].result()
    assert [case["name"] for case in outcome.cases] == [FFT, SMALL], outcome.err
    records = outcome.cases + outcome.of_kind("incident")
    (blamed,) = [record for record in records if record["status"] != "pass"]
    assert blamed.get("source", blamed.get("name")) == (row.source or FFT)
    assert blamed["status"] == row.status
    assert re.search(row.reason, blamed["reason"])
    assert blamed["reason"] in outcome.out
    assert outcome.status == 1
    assert not leftovers


def test_crash_opening_costs_each_case(under_fault):
    outcome = under_fault("crash_opening", "run", FFT, SMALL)
    assert [case["status"] for case in outcome.cases] == ["crash", "crash"]
    assert all("while opening the device" in case["reason"] for case in outcome.cases)
    assert outcome.status == 1


def test_crash_loading_is_a_failure_and_no_wrong_call(under_fault):
    outcome = under_fault("crash_loading", "run", SMALL)
    assert re.search("crash: signal 11 .* while listing the platforms", outcome.err)
    assert outcome.status == 1
