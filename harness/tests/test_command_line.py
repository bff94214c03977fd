"""Patterns, devices, options and exit statuses."""

import json
import os
import pty
import subprocess

import pytest

CASE = "matmul/naive/f32/3x4x5"


@pytest.fixture
def no_driver(tmp_path):
    (tmp_path / "vendors").mkdir()
    return {"OCL_ICD_VENDORS": tmp_path / "vendors", "OCL_ICD_FILENAMES": "", "CLVET_DEVICE": ""}


@pytest.mark.parametrize(
    ("patterns", "names"),
    [
        (["fft/opt"], ["fft/opt/cf32", "fft/opt/cf64"]),
        (["fft/opt/", "fft/opt/cf32"], ["fft/opt/cf32", "fft/opt/cf64"]),
        (["matmul/*/i32"], ["matmul/naive/i32", "matmul/opt/i32"]),
        (["*clock/dev*"], ["extensions/cl_khr_kernel_clock/device"]),
        (["matmul/opt/f32/5x6x7"], ["matmul/opt/f32"]),
    ],
)
def test_list_needs_no_device(clvet, no_driver, patterns, names):
    outcome = clvet("list", *patterns, **no_driver)
    assert (outcome.status, outcome.out.splitlines()) == (0, names)


def test_a_leading_part_ends_at_a_slash(clvet):
    assert {name.split("/")[0] for name in clvet("list", "fft").out.split()} == {"fft"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "a command is missing"),
        (["walk"], "not 'walk'"),
        (["run", "matmull"], "Did you mean 'matmul'?"),
        (["run", "matmul/opt/f23"], "Did you mean 'matmul/opt/f"),
        (["run", "matmul/best"], "no test matches"),
        (["list", "kernel_clock"], "Did you mean 'extensions/cl_khr_kernel_clock'?"),
        (["run", CASE, "--devise", "cpu"], "Did you mean --device?"),
        (["run", CASE, "--dev", "cpu"], "Did you mean --device?"),
        (["run", CASE, "-x"], "unknown option '-x'"),
        (["run", CASE, "--seed"], "--seed needs a value"),
        (["run", CASE, "--seed", "-1"], "--seed must be"),
        (["run", CASE, "--tier", "huge"], "smoke, default, full or exhaustive"),
        (["run", CASE, "--timeout", "0"], "--timeout must be"),
        (["run", CASE, "--timeout", "nan"], "--timeout must be"),
        (["run", CASE, "--memory", "rom"], "copy, map, host or svm"),
        (["run", CASE, "--threads", "0"], "--threads must be"),
        (["run", CASE, "--device", "opencl:99"], "no device matches 'opencl:99'"),
        (["run", CASE, "--device", "abacus"], "There are:"),
        (["run", CASE, "--family", "none"], "no selected test has a kernel family"),
        (["run", "matmul/opt", "--set", "TILE_M=5"], "no selected test allows --set TILE_M=5"),
        (["run", "matmul/opt", "--set", "TILE_M"], "--set takes NAME=VALUE"),
        (["run", "matmul", "--shape", "3x4"], "the form MxNxK"),
        (["run", "matmul/opt/f32/3x4xfive"], "the form MxNxK"),
        (["run", "matmul", "--shape", "0x4x5"], "M must be from 1"),
        (["run", "matmul", "--shape", "99999999999999999999x1x1"], "M must be from 1"),
        (["run", "matmul", "--shape", "2000000x2000000x1"], "too large"),
        (["run", "fft_window", "--shape", "8x9x1"], "W must be at most N"),
    ],
)
def test_wrong_call_names_the_cause_and_keeps_the_result_file(clvet, arguments, message):
    clvet.results.write_text("precious")
    outcome = clvet("--results", clvet.results, *arguments)
    assert outcome.status == 2
    assert message in outcome.err
    assert clvet.results.read_text() == "precious"


def test_a_shape_that_does_not_fit_is_refused(clvet):
    outcome = clvet("run", "matmul/opt/f64/9000x9000x9000", POCL_MEMORY_LIMIT=1)
    assert outcome.status == 2
    assert "does not fit" in outcome.err and "memory" in outcome.err


def test_bench_shrinks_to_the_device(faulty):
    outcome = faulty.recorded(
        "bench", "healthy/naive", "--no-ceilings", "--tier", "full", POCL_MEMORY_LIMIT=1
    )
    assert outcome.statuses == {f"healthy/naive/f32/{n}": "pass" for n in (100003, 2**23)}


def test_without_a_driver_it_says_how_to_get_one(clvet, no_driver):
    outcome = clvet("run", CASE, **no_driver)
    assert outcome.status == 2
    assert "pocl-opencl-icd" in outcome.err
    assert "pocl-opencl-icd" in clvet("devices", **no_driver).err
    assert clvet("run", CASE, "--device", "cpu", **no_driver).status == 2


def test_device_choice(clvet):
    devices = json.loads(clvet("devices", "--json").out)
    cpu = next(device for device in devices if device["type"] == "cpu")
    assert cpu["id"] in clvet("devices").out
    assert "max_group_size" in clvet("devices", "--verbose").out

    def chosen(*arguments, **environment):
        outcome = clvet("run", "extensions/cl_khr_kernel_clock/device", *arguments, **environment)
        return outcome.out.split(": ")[0].removeprefix("Device ") if outcome.out else outcome.status

    assert chosen("--device", cpu["id"], CLVET_DEVICE="abacus") == cpu["id"]
    assert chosen(CLVET_DEVICE=cpu["name"][1:].upper()) == cpu["id"]
    assert chosen(CLVET_DEVICE="abacus") == 2

    platform = {"CLVET_DEVICE": "", "CL_PLATFORM_INDEX": cpu["platform_index"]}
    assert chosen(CL_DEVICE_TYPE="CL_DEVICE_TYPE_CPU", CL_DEVICE_INDEX=0, **platform) == cpu["id"]
    assert chosen(CL_DEVICE_TYPE="default", **platform) == cpu["id"]
    assert chosen(CL_DEVICE_TYPE="accelerator", **platform) == 2
    assert chosen(CL_DEVICE_TYPE="quantum", **platform) == 2
    assert chosen(CL_DEVICE_INDEX=99, **platform) == 2
    assert chosen(CL_DEVICE_INDEX="first", **platform) == 2
    assert chosen(CLVET_DEVICE="", CL_PLATFORM_INDEX=99) == 2


def test_tiers_and_shapes(faulty):
    def shapes(*arguments):
        return [name.split("/")[-1] for name in faulty.recorded("run", *arguments).statuses]

    assert shapes("healthy/naive", "--tier", "smoke") == ["33"]
    assert shapes("healthy/naive") == ["33", "1001"]
    assert shapes("healthy/naive", "--no-ceilings", "--tier", "full") == ["33", "1001", "5003"]
    assert shapes("healthy/naive", "--shape", 5, "--shape", "05", "--shape", 6) == ["5", "6"]
    assert shapes("healthy/naive/f32/9", "healthy/naive/f32/5*") == ["9", "5003"]


def test_unmet_requirements_skip_with_the_reason(faulty):
    outcome = faulty.recorded("run", "api/needs")
    assert outcome.status == 77
    for case, part in zip(outcome.cases, ["cuda", "cl_khr_fp6", "telepathy", "9.1"], strict=True):
        assert part in case["reason"]


def test_without_and_require(clvet):
    double = "matmul/naive/f64/3x4x5"
    hide, demand = ["--without", "cl_khr_fp64"], ["--require", "cl_khr_fp64"]
    assert clvet("run", double, *demand).status == 0
    skipped = clvet.recorded("run", double, *hide)
    assert (skipped.status, skipped.case["status"]) == (77, "skip")
    assert "cl_khr_fp64" in skipped.case["reason"]
    assert clvet("run", double, CASE, *hide).status == 0
    failed = clvet.recorded("run", double, *hide, *demand)
    assert (failed.status, failed.case["status"]) == (1, "fail")
    assert clvet("run", CASE, "--require", "cl_khr_kernel_clok").status == 1


def test_options_from_the_environment(clvet):
    outcome = clvet("run", CASE, "--seed", 3, CLVET_ARGS="--seed 2 --results 'my file'")
    assert outcome.status == 0
    assert json.loads((clvet.folder / "my file").read_text().splitlines()[0])["seed"] == 3
    for bad in ["--bogus", "matmul", "--results 'open"]:
        refused = clvet("run", CASE, CLVET_ARGS=bad)
        assert refused.status == 2 and "CLVET_ARGS" in refused.err


def test_help_has_examples(clvet):
    outcome = clvet("--help")
    assert outcome.status == 0
    assert "Examples:\n  clvet " in outcome.out


def test_colour_only_on_a_terminal(clvet):
    piped = clvet("run", CASE)
    assert "\033" not in piped.out + piped.err

    def on_terminal(**environment):
        ours, theirs = pty.openpty()
        command = [clvet.program, "run", CASE]
        subprocess.run(command, stdout=theirs, env=clvet.environment(**environment), check=True)
        os.close(theirs)
        text = os.read(ours, 65536)
        os.close(ours)
        return text

    assert b"\033[32mpass" in on_terminal(TERM="xterm", NO_COLOR="")
    assert b"\033" not in on_terminal(TERM="xterm", NO_COLOR=1)
