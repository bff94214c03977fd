"""No false alarms: Oclgrind agrees with the host's evaluator, and sees no race or stray access."""

from pathlib import Path

import pytest

WITH_DRIVER = Path(__file__).parents[2] / "scripts" / "with-driver"


@pytest.mark.parametrize(
    ("least", "features"),
    [(45, []), pytest.param(500, ["--feature=uneven-loops"], marks=pytest.mark.full)],
    ids=["sample", "uneven loops"],
)
def test_programs_are_clean_under_oclgrind(clvet, least, features):
    script = type(clvet)(WITH_DRIVER, clvet.folder)
    arguments = ["oclgrind", clvet.program, "fuzz", *features, "--timeout=60", "--resume"]
    passed = 0
    for _ in range(100):  # a busy machine needs more rounds, and may try no program in one
        outcome = script.recorded(*arguments, f"--budget={least // 15}")
        assert outcome.status in (0, 77), outcome.out + outcome.err
        passed += outcome.cases[-1]["programs"]["passed"]
        if passed >= least:
            return
    pytest.fail(f"only {passed} programs have passed")
