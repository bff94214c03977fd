"""A driver that is wrong turns the gate red, in the right case and for the right reason."""

import re

import pytest
from fault_matrix import CATCH, LEFT_TO_FULL, SMALL, parameters

WITH_MORE_CASES = [name for name, row in CATCH.items() if len(row.fails) + len(row.passes) > 1]


def assert_caught(outcome, fails, passes):
    cases = {case["name"]: case for case in outcome.cases}
    expected = dict.fromkeys(fails, "fail") | dict.fromkeys(passes, "pass")
    assert outcome.statuses == expected, outcome.out + outcome.err
    for name, reason in fails.items():
        assert re.search(reason, cases[name]["reason"])
        assert "time" not in cases[name]
    assert outcome.status == 1


def first_failure(fault):
    return dict(list(CATCH[fault].fails.items())[:1])


@pytest.fixture(scope="module")
def outcomes(for_each_fault, under_fault):
    def run(fault):
        return under_fault(fault, "run", *first_failure(fault), *CATCH[fault].options.split())

    return for_each_fault(run)


@pytest.mark.parametrize("fault", parameters(CATCH, lambda name: name in LEFT_TO_FULL))
def test_caught(outcomes, fault):
    assert_caught(outcomes[fault].result(), first_failure(fault), [])


@pytest.mark.full
@pytest.mark.parametrize("name", WITH_MORE_CASES)
def test_caught_in_just_these_cases(under_fault, name):
    row = CATCH[name]
    outcome = under_fault(name, "run", *row.fails, *row.passes, *row.options.split())
    assert_caught(outcome, row.fails, row.passes)


@pytest.mark.full
@pytest.mark.parametrize(
    "kind", ["constant", "0123", "in_microseconds", "in_picoseconds", "reversed", "refused"]
)
def test_benchmarks_do_not_believe_false_timestamps(under_fault, kind):
    time = under_fault(f"timestamps_{kind}", "run", SMALL).case["time"]
    assert time["clock"] == "host"
    assert "events" in time["clock_reason"]
