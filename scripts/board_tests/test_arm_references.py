"""The built-ins' references, where long double has 113 digits and where it is only double."""

import sys

import pytest
from test_arm import AARCH64, ARMHF, QEMU, TOP

sys.path.append(str(TOP / "test_conformance" / "tests"))

from builtin_oracle import check  # noqa: E402


@pytest.mark.parametrize("folder", [AARCH64, ARMHF], ids=["aarch64", "armhf"])
@pytest.mark.parametrize(
    "family",
    ["math"]
    + [
        pytest.param(name, marks=pytest.mark.full)
        for name in ("common", "geometric", "operators", "integer", "conversions")
    ],
)
def test_references(folder, family):
    loader = ["-E", f"LD_LIBRARY_PATH={folder / 'loader'}"]
    wrong, counts = check([*QEMU[folder], *loader, folder / "clvet_references"], family, 40)
    assert wrong[:20] == []
    if family == "math":
        assert counts["fma", "f64"] and bool(counts["sin", "f64"]) == (folder == AARCH64)
