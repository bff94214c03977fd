"""--repro reduces a failing built-in to a kernel file that fails on that driver alone."""

import re

import pytest
from fault_matrix import parameters

EXP = "math/exp/f32/"

# The case, and what its file must hold.
FILES = {
    "builtin_wrong_at_one_width": (EXP + "3", r"float3\[1\] .*\n.*float\[1\] \S+ tolerance 3 ulp"),
    "builtin_wrong_together": (EXP + "1", r"global_size: 64 0 0(.|\n)*float\[64\] repeat \S+\n"),
    "builtin_wrongly_folded": ("integer/hadd/i32/1", r"= hadd\(-?\w+, -?\w+\);"),
    "builtin_wrong_alone": (EXP + "1", "global_size: 1 0 0"),
    "builtin_wrong_near_overflow": (EXP + "1", r"float\[1\] 88\.72"),
    "builtin_loses_sign_of_zero": ("math/cbrt/f32/1", r"uint\[1\] 0x80000000"),
    "builtin_lacks_an_overload": ("conversions/convert_float_rtz/u8/3", "convert_float3_rtz"),
    "builtin_ignores_rounding": ("conversions/convert_int_rtn/f32/1", r"int\[1\] -\d+\n"),
    "builtin_stores_too_much": ("vectors/vstore/i32/3-private", r"vstore3(.|\n)*r0\)\[7\]"),
    "builtin_wrong_at_one_input": (EXP + "all/15", r"float\d*\[1\] .*1\.13777733"),
}
QUICK = ["builtin_wrong_at_one_width", "builtin_wrongly_folded"]


@pytest.mark.parametrize("fault", parameters(FILES, lambda name: name not in QUICK))
def test_the_file_fails_on_that_driver_alone(clvet, layered, fault):
    name, pattern = FILES[fault]
    case = clvet.recorded("run", f"builtins/{name}", "--repro", "bug", **layered(fault)).case
    assert case["status"] == "fail" and case["reproducer"].endswith(".cl")
    text = (clvet.folder / case["reproducer"]).read_text()
    assert re.search(pattern, text) and text.count("\n") <= 40, text
    for environment, status in (layered(fault), "fail"), (layered(""), "pass"):
        assert clvet.recorded("run", "--file", "bug", **environment).case["status"] == status


def test_a_right_built_in_leaves_no_file(clvet):
    assert clvet("run", "builtins/integer/hadd/i32/1", "--repro", "bug").status == 0
    assert not list((clvet.folder / "bug").iterdir())
