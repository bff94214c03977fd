"""Kernel files on a device: what passes, what fails, and what the commands make of them."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from kernel_file_texts import by_name, copying, save_tests, section
from reproducers import build_and_run

EXAMPLES = Path(__file__).parents[2] / "examples" / "kernel_files"
BIG = 2**63 + 1
REFERENCE = "reference_kernel: copy_again"


def storing(name, size, at, *more):
    lines = [f"arg_out: 0 buffer int[{size}] repeat 7", f"arg_in: 1 int {at}", "arg_in: 2 int 7"]
    return section(name, "store", *lines, *more)


def near(name, given, tolerance):
    return copying(name, f"float[1] {given}", f"float[1] 1024 tolerance {tolerance}", 4)


def describing(name, expected, *lines):
    return section(name, "describe", f"arg_out: 0 buffer uint[4] {expected}", *lines)


RIGHT = [
    copying("wide", f"ulong[2] {BIG} -1", f"ulong[2] {BIG} 0xFFFFFFFFFFFFFFFF", 16),
    copying("specials", "half[4] nan -inf 0.1 -0", "half[4] -NaN -Infinity 0.09998 0", 8),
    copying("padding", "short3[2] 1 2 3 4 5 6", "short[2][4] 1 2 3 0 4 5 6 0", 16),
    copying("unwritten_padding", "short[3] 1 2 3", "short3[1] 1 2 3", 6),
    copying("range", "char[N] random 3 N/100", "char[N] repeat 4 tolerance 1", "N", "shape: N=500"),
    copying("reference", "uchar[4000] random", "uchar[4000] reference", 4000, REFERENCE),
    copying("nan", "float[1] nan", "float[1] reference allow_nan", 4, REFERENCE),
    near("absolute", 1024.5, "0.5"),
    near("relative", 1025, "0.001 relative"),
    near("ulps", 1024 + 3 / 8192, "3 ulp"),
    near("sum", 1025.5, "0.5 absolute 0.001 relative"),
    storing("expected_to_fail", 2, 0, "expect_test_fail: true"),
    section(
        "two_types",
        "store",
        "arg_in: 0 buffer uchar[8] repeat 1",
        "arg_in: 1 int 1",
        "arg_in: 2 int -2",
        "arg_out: 0 buffer int[2] 0x01010101 -2",
    ),
    section(
        "overwrites", "take_ticket", "arg_in: 0 buffer uint[1] 0", "arg_out: 1 buffer uint[1] 7"
    ),
    describing("piglit", "1 4 1 0", "global_size: 4 4 4"),
    describing(
        "launch",
        "2 6 3 5",
        "global_size: N + 2, 1",
        "local_size: 3",
        "global_offset: 1 5",
        "shape: N=4",
    ),
]

WRONG = {
    "wide": (
        copying("wide", f"ulong[1] {BIG}", f"ulong[1] {BIG + 1}", 8),
        f"expected {BIG + 1}, actual {BIG}",
    ),
    "absolute": (near("absolute", 1024.6, "0.5"), "bound 0.5"),
    "relative": (near("relative", 1025.1, "0.001 relative"), "bound 1.02"),
    "ulps": (near("ulps", 1024 + 4 / 8192, "3 ulp"), "1 of 1 values are wrong"),
    "nan": (near("nan", "nan", "1e30"), "actual nan"),
    "infinity": (
        copying("infinity", "float[1] 3e38", "float[1] inf tolerance 1 relative", 4),
        "expected inf",
    ),
    "unwritten": (storing("unwritten", 2, 0), "(never written by a range of 1)"),
    "unwritten_nan": (
        copying("unwritten_nan", "float[1] 1", "float[1] nan", 0),
        "was never written",
    ),
    "after": (storing("after", 1, 1), "the guard zone after arg0"),
    "before": (storing("before", 1, -1), "the guard zone before arg0"),
    "too_right": (storing("too_right", 1, 0, "expect_test_fail: true"), "expected to be wrong"),
    "lazy_reference": (
        copying("lazy_reference", "uchar[9] random", "uchar[9] reference", 8, REFERENCE),
        "in the reference kernel, it never wrote arg1[8]",
    ),
    "past_the_input": (
        copying("past_the_input", "float[1] 1", "float[2] reference", 8, REFERENCE),
        "in the reference kernel, it gave NaN for arg1[1]",
    ),
    "real_for_int": (
        section(
            "real_for_int",
            "store",
            "arg_out: 0 buffer int[1] 0",
            "arg_in: 1 float 0",
            "arg_in: 2 int 0",
        ),
        "argument 1 (int at) of store is given a value of type float",
    ),
    "value_for_buffer": (
        section("value_for_buffer", "halve", "arg_in: 0 long 8", "arg_out: 1 buffer float[1] 0"),
        "argument 0 (float* x) of halve needs a buffer, and is given a value",
    ),
    "gap": (
        section("gap", "halve", "arg_out: 1 buffer float[1] 0"),
        "argument 0 (float* x) of halve is not given",
    ),
    "doubles": (
        section("doubles", "halve", "arg_in: 0 buffer double[1] 2", "arg_out: 1 buffer float[1] 1"),
        "argument 0 (float* x) of halve is given a buffer of double",
    ),
    "misnamed": (section("misnamed", "stor"), "the program has copy;"),
}


def test_right_kernels_pass_and_so_do_their_stand_alone_programs(clvet):
    outcome = clvet.recorded("run", save_tests(clvet, *RIGHT), "--repro", "out", "--repro-all")
    assert [case["status"] for case in outcome.cases] == ["pass"] * len(RIGHT), outcome.out
    assert all(case["test"] == "files/k" and case["time"]["median_ns"] for case in outcome.cases)
    for name in ("specials", "overwrites"):
        assert build_and_run(clvet.folder / by_name(outcome)[name]["reproducer"]).returncode == 0


def test_each_wrong_kernel_fails_with_its_line_and_replays(clvet):
    name = save_tests(clvet, *(text for text, _ in WRONG.values()))
    cases = by_name(clvet.recorded("run", "--file", name, "--repro", "out"))
    lines = (clvet.folder / name).read_text().splitlines()
    for test, (_, reason) in WRONG.items():
        assert cases[test]["status"] == "fail" and reason in cases[test]["reason"], cases[test]
        assert cases[test]["reason"].startswith(f"{name}:{lines.index(f'name: {test}')}: ")
    assert clvet.recorded(*shlex.split(cases["after"]["replay"])[1:]).case["status"] == "fail"
    for test in ("wide", "unwritten_nan", "before", "too_right"):
        assert build_and_run(clvet.folder / cases[test]["reproducer"]).returncode == 1


def test_one_of_two_poisons_differs_from_any_expected_byte(clvet):
    tests = [copying(f"b{byte}", "uchar[1] 0", f"uchar[1] {byte}", 0) for byte in range(256)]
    assert set(clvet.recorded("run", save_tests(clvet, *tests)).statuses.values()) == {"fail"}


def test_what_expects_nothing_is_not_checked_but_may_still_fail(clvet):
    lines = ["arg_in: 0 buffer int[1] 0", "arg_in: 2 int 1"]
    tests = [section(f"at{at}", "store", *lines, f"arg_in: 1 int {at}") for at in (0, 1)]
    cases = by_name(clvet.recorded("run", save_tests(clvet, *tests)))
    assert (cases["at0"]["status"], cases["at1"]["status"]) == ("skip", "fail")
    assert "nothing was checked" in cases["at0"]["reason"] and "time" not in cases["at0"]


def test_a_folder_of_builds_headers_needs_and_a_mistake(clvet):
    files = {
        "plain.cl": "kernel void k() {}",
        "deep/should fail.cl": "/*! [config]\nexpect_build_fail: true\n!*/ not C",
        "deep/does_not.cl": "/*! [config]\nexpect_build_fail: true\n!*/ kernel void k() {}",
        "broken.cl": "\n\nkernel void k() { missing = 1; }",
        "mistaken.cl": "/*!\n[test]\nglobal_sise: 1\n!*/",
        "future.cl": "/*! [config]\nclc_version_min: 99\n!*/ not C",
        "elsewhere.cl": "/*! [config]\ndevice_regex: ^no such\\d\n!*/ not C",
        "extended.cl": "/*! [config]\nrequire_device_extensions: cl_none\n!*/ not C",
        "part.cl": "#pragma once\n#include <deeper.h>\nenum { ONE = 1 };",
        "my headers/deeper.h": '#include "../part.cl"\n#define TWO 2',
        "whole.cl": '/*! [config]\ninclude_folders: "my headers"\n[test]\n'
        'arg_out: 0 buffer int[1] 8 !*/\n#include "part.cl"\n#include "part.cl"\n'
        "kernel void k(global int *y) { *y = ONE + TWO + __LINE__ - 2; }",
        ".hidden.cl": "not C",
    }
    for name, text in files.items():
        (clvet.folder / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        (clvet.folder / "all" / name).write_text(text)
    outcome = clvet.recorded("run", "--file", "all")
    assert outcome.status == 1 and outcome.statuses == {
        "files/broken": "fail",
        "files/deep/does_not": "fail",
        "files/deep/should_fail": "pass",
        "files/elsewhere": "skip",
        "files/extended": "skip",
        "files/future": "skip",
        "files/mistaken": "fail",
        "files/plain": "pass",
        "files/whole/1": "pass",
    }
    cases = {case["name"]: case for case in outcome.cases}
    assert cases["files/plain"]["only_built"] and "only_built" not in cases["files/whole/1"]
    assert ":3:" in cases["files/broken"]["reason"]
    assert cases["files/mistaken"]["reason"].startswith("all/mistaken.cl:3: ")


def test_arrays_of_any_layout_keep_their_values(clvet):
    wide = np.arange(6, dtype="i8").reshape(2, 3) - (2**62 + 1)
    arrays = {
        "wide": wide,
        "fortran": np.asfortranarray(wide).astype(">i8", order="F"),
        "complex": np.array([1 + 2j, 3 + 4j]),
        "small ints": np.array([1.0, 2, 3, 4, 5, 6]),
        "fraction": np.array([1.5]),
    }
    for name, array in arrays.items():
        np.save(clvet.folder / f"{name}.npy", array)
    name = save_tests(
        clvet,
        copying("wide", "long[2][3] file fortran.npy", "long[] file wide.npy", 48),
        copying("complex", "float2[2] file complex.npy", "float[4] 1 2 3 4", 16),
        copying("threes", 'char3[2] file "small ints.npy"', "char[8] 1 2 3 0 4 5 6 0", 8),
        copying("fraction", "int[1] file fraction.npy", "int[1] 1", 4),
    )
    cases = clvet.recorded("run", name).cases
    assert [case["status"] for case in cases] == ["pass", "pass", "pass", "fail"]
    assert "element 0 is 1.5, and only whole numbers" in cases[3]["reason"]


def test_names_baselines_and_resuming(clvet):
    name = save_tests(clvet, storing("a >= b", 1, 0), storing("a <= b", 2, 0), storing("?", 1, 0))
    outcome = clvet.recorded("run", name, "--write-baseline", "known.csv")
    assert outcome.statuses == {
        "files/k/a_=_b": "pass",
        "files/k/a_=_b-2": "fail",
        "files/k/3": "pass",
    }
    assert clvet("run", name, "--baseline", "known.csv").status == 0
    assert clvet("report", clvet.results, "--baseline", "known.csv").err == ""
    (clvet.folder / "whole.csv").write_text("files/k,Fail\n")
    assert clvet("run", name, "--baseline", "whole.csv").status == 0
    assert clvet("run", name, "files/k/3", "--baseline", "whole.csv").status == 0
    assert clvet("list", name).out == "files/k\n"

    assert "both read" in clvet("run", name, "--junit", "source.inc").err
    with (clvet.folder / "source.inc").open("a") as source:
        source.write("\n")
    assert "source.inc has changed" in clvet.recorded("run", name, "--resume").err


TUNABLE = """/*!
[test]
name: t
shape: N=6
parameter: STEP 1 0 2 3 4
constraint: STEP > 0 && N % STEP == 0
operations: 5 * N
global_size: N / STEP
arg_out: 0 buffer int[N] repeat 1
!*/
kernel void k(global int *y)
{
    for (int i = 0; i < min(STEP, 2); i++)
        y[get_global_id(0) * STEP + i] = 1;
}"""


def test_the_tuner_checks_each_valid_setting_and_a_change_makes_its_entry_stale(clvet):
    (clvet.folder / "k.cl").write_text(TUNABLE)
    tuned = clvet.recorded("tune", "k.cl", "--tuning", "t.json")
    trials = {trial["parameters"]["STEP"]: trial["status"] for trial in tuned.of_kind("trial")}
    assert trials == {1: "pass", 2: "pass", 3: "fail"}
    assert (
        json.loads((clvet.folder / "t.json").read_text())["entries"][0]["workload"] == "files/k/t"
    )

    case = clvet.recorded("bench", "k.cl", "--tuning", "t.json", "--no-ceilings").case
    assert case["tuning"]["source"] == "t.json" and case["work"]["operations"] == 30
    assert clvet.recorded("run", "k.cl", "--shape", 5).case["name"] == "files/k/t/5"
    assert "N % STEP == 0' does not hold" in clvet("run", "k.cl", "--set", "STEP=4").err
    assert "t.json" not in clvet("run", "regressions/lanes", "--tuning", "t.json").err
    (clvet.folder / "k.cl").write_text(TUNABLE.replace("2);", "3);"))
    assert "is stale" in clvet("run", "k.cl", "--tuning", "t.json").err


def test_a_reference_device_must_exist(clvet):
    name = save_tests(clvet, copying("t", "int[2] random", "int[2] reference", 8, REFERENCE))
    assert clvet("run", name, "--reference-device", "opencl:0").status == 0
    assert (
        "--reference-device 'opencl:9'" in clvet("run", name, "--reference-device", "opencl:9").err
    )


def test_the_examples_pass(clvet):
    outcome = clvet.recorded("run", "--file", EXAMPLES)
    assert outcome.status == 0 and set(outcome.statuses.values()) == {"pass"}


@pytest.mark.full
def test_the_examples_pass_at_random_shapes_and_settings(clvet):
    assert clvet("stress", "--file", EXAMPLES, "--budget", 20).status == 0


@pytest.mark.parametrize(("clears", "status"), [(0, "fail"), (1, "pass")])
def test_local_memory_does_not_start_as_zeros(clvet, clears, status):
    """With one thread, PoCL has one place for local memory."""
    (clvet.folder / "k.cl").write_text(f"""/*!
        [test]
        arg_out: 0 buffer int[1] 7
        arg_in: 1 local int[4]
        arg_in: 2 int {clears}
        !*/
        kernel void k(global int *out, volatile local int *cells, int clears)
        {{
            if (clears)
                cells[3] = 0;
            *out = cells[3] + 7;
        }}""")
    assert clvet.recorded("run", "k.cl", POCL_MAX_PTHREAD_COUNT=1).case["status"] == status


@pytest.mark.parametrize(("feature", "status"), [("int64", "pass"), ("time_travel", "skip")])
def test_a_file_is_skipped_without_its_feature(clvet, feature, status):
    (clvet.folder / "k.cl").write_text(
        f"/*!\n[config]\nrequire_c_features: __opencl_c_{feature}\n!*/\nkernel void k() {{}}"
    )
    assert clvet.recorded("run", "k.cl").case["status"] == status


def test_hundreds_of_buffers_each_have_their_own_data_and_verdict(clvet):
    """PoCL takes more than the 1024 bytes of arguments that it reports."""
    count = 300
    lines = ["/*!"]
    for name, last in ("right", count - 1), ("wrong", 0):
        lines += ["[test]", f"name: {name}"]
        lines += [f"arg_in: {i} buffer int[1] {i}" for i in range(0, count, 2)]
        lines += [f"arg_out: {i} buffer int[1] {i}" for i in range(1, count - 1, 2)]
        lines += [f"arg_out: {count - 1} buffer int[1] {last}"]
    parameters = ", ".join(f"global int *p{i}" for i in range(count))
    body = "".join(f"*p{i + 1} = *p{i} + 1;\n" for i in range(0, count, 2))
    (clvet.folder / "many.cl").write_text(
        "\n".join([*lines, "!*/", f"kernel void k({parameters})", "{", body, "}"])
    )
    cases = by_name(clvet.recorded("run", "many.cl"))
    assert cases["right"]["status"] == "pass"
    assert "arg299[0]: expected 0, actual 299" in cases["wrong"]["reason"]


@pytest.mark.parametrize("space", ["local", "private"])
def test_memory_that_was_never_written_holds_junk_also_in_the_reproducer(clvet, space):
    """Neighbouring words of junk differ by 0x5A3C96E1. On a busy machine, one run in ten is on a
    thread of the driver's that got none."""
    (clvet.folder / "unwritten.cl").write_text(
        "/*!\n[test]\narg_in: 0 int 100\narg_out: 1 buffer int[1] 0\n!*/\n"
        "kernel void k(int i, global int *out)\n"
        f"{{ volatile {space} uint a[512]; a[0] = 1; *out = a[i + 1] - a[i] == 0x5A3C96E1; }}\n"
    )
    runs = (clvet.recorded("run", "unwritten.cl", "--repro", "bug").case for _ in range(8))
    case = next(case for case in runs if case["status"] != "pass")
    assert "expected 0, actual 1" in case["reason"]
    assert build_and_run(clvet.folder / case["reproducer"]).returncode == 1
