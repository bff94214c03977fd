"""A built-in that is wrong in a few places fails its own case, at the default tier."""

import re

import pytest

EXP, CBRT = "builtins/math/exp/f32/", "builtins/math/cbrt/f32/"
CONVERT, VSTORE = "builtins/conversions/convert_", "builtins/vectors/vstore/i32/"
MULTIPLY = "builtins/operators/multiply/f32/1"
BEYOND = r"it is \d[.\d]* ULPs out, and 3 are allowed"

# The reason for each case that must fail, and None for each that must pass.
VERDICTS = {
    "builtin_wrong_in_one_binade": {EXP + "1": rf"exp\(-[.\d]+e-2[12]f\) gives .*{BEYOND}"},
    "builtin_wrong_at_one_width": {EXP + "3": rf"exp\(\(float3\).*{BEYOND}", EXP + "4": None},
    "builtin_twice_its_limit": {EXP + "1": rf"exp\(1\.\d+f\) gives .*{BEYOND}"},
    "builtin_wrong_near_overflow": {EXP + "1": r"exp\(88.7228\d*f\) gives INFINITY, not 3.40"},
    "builtin_wrong_alone": {EXP + "1": r": 0 of \d+ in large work-groups, [1-9]\d* of"},
    "builtin_wrong_together": {EXP + "1": r"in large work-groups, 0 of \d+ in work-groups of one"},
    "builtin_loses_sign_of_zero": {CBRT + "1": r"cbrt\(-0.0f\) gives 0.0f, not -0.0f: the sign"},
    "builtin_wrongly_folded": {
        "builtins/integer/hadd/i32/1": r"0 of \d+ in work-groups of one, 6 of 6 with constant"
    },
    "builtin_lacks_an_overload": {
        CONVERT + "float_rtz/u8/2": None,
        CONVERT + "float_rtz/u8/3": "CL_BUILD_PROGRAM_FAILURE",
    },
    "builtin_ignores_rounding": {CONVERT + "int_rtn/f32/1": r"convert_int_rtn\(-.*must be exact"},
    "builtin_stores_too_much": {
        VSTORE + "3-global": "changes memory beside the 3 elements",
        VSTORE + "3-private": "changes memory beside the 3 elements",
        VSTORE + "4-global": None,
    },
    "flushed_denormals": {MULTIPLY: "it must be correctly rounded"},
    "builtin_flushes_and_says_so": {MULTIPLY: None},
}


@pytest.fixture(scope="module")
def outcomes(for_each_fault, under_fault):
    return for_each_fault(lambda fault: under_fault(fault, "run", *VERDICTS[fault]))


@pytest.mark.parametrize("fault", VERDICTS)
def test_verdicts(outcomes, fault):
    outcome, verdicts = outcomes[fault].result(), VERDICTS[fault]
    expected = {name: "fail" if reason else "pass" for name, reason in verdicts.items()}
    assert outcome.statuses == expected, outcome.out + outcome.err
    for case in outcome.cases:
        assert re.search(verdicts[case["name"]] or "", case["reason"])


def test_each_overload_finds_its_kernel_on_a_gpu(under_fault):
    names = [f"builtins/operators/not/{name}" for name in ("i8", "u8", "i16")]
    outcome = under_fault("cpu_as_gpu", "run", "--device", "gpu", *names)
    assert list(outcome.statuses.values()) == ["pass"] * 18, outcome.out + outcome.err


def test_compare_reports_a_loss_within_the_limit(clvet, layered):
    for name, fault in ("old", ""), ("new", "builtin_less_accurate"):
        assert clvet("run", EXP + "1", "--results", name, **layered(fault)).status == 0
    assert clvet("compare", "old", "old").status == 0
    assert clvet("compare", "new", "old").status == 0
    outcome = clvet("compare", "old", "new")
    assert outcome.status == 1
    assert "less accurate" in outcome.out and re.search(r"ULPs and is .*, at exp\(1\.", outcome.out)


def test_the_screen_finds_a_single_input(under_fault):
    """Part 15 holds the floats from 2⁻⁷ to 2."""
    case = under_fault("builtin_wrong_at_one_input", "run", EXP + "all/15").case
    assert re.search(rf"\(.*1.13777733f.* gives .*{BEYOND}", case["reason"])
    assert len(re.findall(r"\b1 of \d+ at width", case["reason"])) == 6
    accuracy = case["accuracy"]
    assert accuracy["screened"] == 2**26 and accuracy["judged"] < 2**26
    assert accuracy["limit"] == 3 and 4 < accuracy["error"] < 6
