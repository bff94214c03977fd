"""C workloads whose kernels have real signatures, and a kernel file in a user's runner."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from reproducers import build_and_run

ROOT = Path(__file__).parents[2]


@pytest.fixture
def runner(clvet, build):
    clvet.program = build / "harness" / "clvet_signatures"
    return clvet


def test_every_kind_of_argument_arrives_in_every_memory_mode(runner):
    outcome = runner.recorded("run", "*/right", "files", "--memory", "all")
    assert outcome.status == 0, outcome.out
    assert outcome.statuses == {
        "many/right/u32/1": "pass",
        "mixed/right/f32/12": "pass",
        "volume/right/u16/2x3x5": "pass",
        "files/built_in/from_an_array": "pass",
    }
    assert {case["time"]["batch"] for case in outcome.cases if "mixed" in case["name"]} == {1}


def test_a_wrong_argument_is_named(runner):
    reasons = {
        case["name"].split("/")[1]: case["reason"] for case in runner.recorded("run", "mixed").cases
    }
    assert reasons["integer_for_float"].endswith(
        "argument 4 (float scale) of mix_types is given a value of type int"
    )
    assert reasons["buffer_for_local"].endswith(
        "argument 7 (uchar* stage) of mix_types needs local memory, and is given a buffer"
    )
    assert reasons["one_too_few"].endswith("argument 9 (long big) of mix_types is not given")
    assert reasons["lacking"] == "the device lacks cl_none_such"


def test_the_last_bit_of_64_counts_also_in_a_reproducer(runner):
    case = runner.recorded("run", "mixed/right", "--set", "FAULT=1", "--repro", "bug").case
    expected, actual = re.search(r"expected (\d+), actual (\d+)", case["reason"]).groups()
    assert int(actual) - int(expected) == 1 and int(expected) > 2**53
    shown = build_and_run(runner.folder / case["reproducer"])
    assert shown.returncode == 1 and "12 of 12 values are wrong in totals" in shown.stdout


def test_reproducers_of_right_kernels_pass(runner):
    cases = runner.recorded("run", "*/right", "--repro", "out", "--repro-all").cases
    assert [build_and_run(runner.folder / case["reproducer"]).returncode for case in cases] == [
        0
    ] * 3


def test_buffers_are_dumped_and_replaced_in_their_own_types(runner):
    totals = np.arange(12, dtype="u8") + np.uint64(2**63 + 1)
    np.save(runner.folder / "totals.npy", totals)
    outcome = runner("run", "mixed/right", "--input", "totals=totals.npy", "--dump", "out")
    assert outcome.status == 0, outcome.err
    dumped = {path.stem: np.load(path) for path in (runner.folder / "out").iterdir()}
    assert {name: array.dtype.str[1:] for name, array in dumped.items()} == {
        "bytes": "i1",
        "halves": "f2",
        "totals": "u8",
        "totals-before": "u8",
        "reals": "f4",
    }
    assert (dumped["totals-before"] == totals).all()


def test_zero_is_a_value_of_a_parameter(runner):
    assert "FAULT: 0 1\n" in runner("list", "--verbose", "mixed/right").out


def test_in_place_kernels_and_images_can_soak(runner):
    cases = runner.recorded(
        "soak", "mixed/right/f32/12", "volume/right/u16/2x3x5", "--budget", 2
    ).cases
    assert [(case["status"], case["errors"]) for case in cases] == [("pass", 0)] * 2
    assert min(case["launches"] for case in cases) > 4


@pytest.mark.parametrize(
    ("value", "builds", "message"),
    [("2.0f", False, "pass a float with clvet_real"), ("2.0", True, "drops"), ("2", True, "")],
)
def test_an_index_takes_no_fraction_silently(value, builds, message):
    source = f"#include <clvet/plan.h>\nsize_t f(void) {{ return clvet_index({value}).value; }}"
    folders = [f"-I{ROOT}/test_common/{name}" for name in ("include", "elements")]
    command = ["cc", *folders, "-xc", "-", "-S", "-o", "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    assert (done.returncode == 0) == builds
    assert message in done.stderr and bool(message) == bool(done.stderr)
