"""The ceilings that `bench` samples beside its cases, and the rates of transfers."""

import pytest


def test_each_case_has_ceilings_from_its_own_rounds(faulty):
    """Twelve cases make a bundle, so the thirteenth has other rounds."""
    shapes = [f"--shape={length}" for length in range(100, 113)]
    outcome = faulty.recorded("bench", "healthy/naive", *shapes, "--sample-time", 0.1)
    assert outcome.status == 0
    assert "Ceilings of opencl:" in outcome.out
    copies = [case["ceilings"]["copy"]["samples_ns"] for case in outcome.cases]
    assert copies[0] == copies[11] != copies[12]
    for case in outcome.cases:
        copy = case["ceilings"]["copy"]
        least_ns = case["work"]["bytes"] / copy["bytes"] * copy["median_ns"]
        assert case["roofline_share"] == pytest.approx(least_ns / case["time"]["median_ns"])
    checked = {record["name"]: record["status"] for record in outcome.of_kind("ceiling")}
    assert checked == {f"ceiling/{name}/f32": "pass" for name in ("launch", "copy", "fma")}


@pytest.mark.full
def test_the_arithmetic_ceiling_has_the_type_of_its_case(clvet, host):
    outcome = clvet.recorded(
        "bench", "matmul/naive/f16", "matmul/naive/f64", "--shape", "8x8x8", *host, "--threads", 1
    )
    assert outcome.status == 0
    types = [case["ceilings"]["fma"]["type"] for case in outcome.cases]
    assert types == ["f32", "f64"]  # f16 is summed in f32


@pytest.mark.full
def test_a_case_that_ends_its_worker_leaves_the_others_their_ceilings(faulty, host):
    outcome = faulty.recorded("bench", "crash_when_timed", "--shape", 100, *host, "--threads", 1)
    assert ["ceilings" in case for case in outcome.cases if case["status"] == "pass"] == [True] * 2
    assert not outcome.of_kind("incident")


@pytest.mark.parametrize("command", [["run"], ["bench", "--no-ceilings"]])
def test_no_ceilings(faulty, host, command):
    outcome = faulty.recorded(*command, "healthy/naive/f32/100", *host)
    assert "ceilings" not in outcome.case
    assert not outcome.of_kind("ceiling")


def test_bandwidth_reports_transfers_and_whether_mapping_copied(clvet, host):
    modes = ["--memory", "copy", "--memory", "map"]
    outcome = clvet.recorded("run", "bandwidth/naive/f32/33554432", *host, *modes)
    copied, mapped = outcome.cases
    rate = copied["work"]["upload_bytes"] / copied["time"]["upload_ns"] * 1e9
    assert copied["transfers"]["upload_bytes_per_second"] == pytest.approx(rate)
    assert "avoided_copy" not in copied["transfers"]
    assert mapped["transfers"]["avoided_copy"] is True
    assert "copy avoided" in outcome.out
