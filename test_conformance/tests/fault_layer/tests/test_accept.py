"""A driver that is odd, but within the rules, stays green by passing and not by skipping."""

import platform

import pytest
from fault_matrix import ACCEPT, KERNELS, parameters


@pytest.fixture(scope="module")
def outcomes(for_each_fault, under_fault):
    return for_each_fault(lambda fault: under_fault(fault, "run", *ACCEPT[fault].passes))


@pytest.mark.parametrize("fault", parameters(ACCEPT, lambda name: ACCEPT[name].passes is KERNELS))
def test_accepted(outcomes, fault):
    if fault.startswith("kernel_clock") and platform.machine() != "x86_64":
        pytest.skip("the layer's kernel clock reads the x86 cycle counter")
    row, outcome = ACCEPT[fault], outcomes[fault].result()
    assert set(outcome.statuses.values()) == {"pass"}, outcome.out + outcome.err
    for pattern in row.passes:
        assert any(name.startswith(pattern) for name in outcome.statuses)
    assert not any("no configuration" in str(case.get("notes")) for case in outcome.cases)
    (device,) = outcome.of_kind("device")
    assert {key: device[key] for key in row.shows} == row.shows
    assert "driver junk" not in outcome.out
    assert outcome.status == 0
