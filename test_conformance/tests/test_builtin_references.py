"""The built-ins' references agree with MPFR. scripts/board_tests does the same on Arm."""

import pytest
from builtin_oracle import FAMILIES, agrees, check


def assert_right(build, family, calls):
    wrong, counts = check([build / "clvet_references"], family, calls)
    assert wrong[:20] == []
    assert len(counts) > 15


@pytest.mark.parametrize("family", FAMILIES)
def test_references(build, family):
    assert_right(build, family, 15 if family == "conversions" else 80)


@pytest.mark.full
@pytest.mark.parametrize("family", FAMILIES)
def test_references_at_many_inputs(build, family):
    assert_right(build, family, 300 if family == "conversions" else 2000)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("sinpi f32 0 f32 0 4 1 0x0p+0 0x0p+0 0x1p+0", ("0x0p+0", "-0x0p+0")),
        ("exp f32 0 f32 0 3 0 0x2.b7e15162p+0 0x2.b7e15p+0 0x1p+0", ("15162", "15262")),
        ("fdim f32 0 f32 0 0.5 0 0x0.ffffffffp+0 0x1p+0 0x1p+0 0x1p-99", ("0.ffffffffp", "1p")),
    ],
)
def test_the_oracle_sees_a_wrong_reference(right, wrong):
    assert agrees("math", right)
    assert not agrees("math", right.replace(*wrong))
