"""scripts/with-driver, the baselines that it passes, and what `clvet devices` tells of a driver."""

import json
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BASELINES = sorted((ROOT / "test_conformance" / "expectations").glob("*-baseline.csv"))
ATOMICS = "extensions/cl_khr_int64_extended_atomics/local/xor/ulong"


@pytest.fixture
def under_oclgrind(clvet):
    if not shutil.which("oclgrind"):
        pytest.skip("needs the package oclgrind")
    script = type(clvet)(ROOT / "scripts" / "with-driver", clvet.folder)
    return lambda *arguments, **environment: script.recorded(
        "oclgrind", clvet.program, "run", *arguments, **environment
    )


def test_oclgrind_passes_a_sound_kernel(under_oclgrind):
    assert under_oclgrind(ATOMICS).status == 0


@pytest.mark.parametrize(
    ("atom_xor", "report"),
    [
        ("((*(p)^=(v))^(v))", "data race"),
        ("((p)[1000],atom_xor(p,v))", "Invalid read"),
    ],
    ids=["race", "stray read"],
)
def test_oclgrind_fails_a_kernel_whose_results_are_right(under_oclgrind, atom_xor, report):
    outcome = under_oclgrind(ATOMICS, OCLGRIND_BUILD_OPTIONS=f"-Datom_xor(p,v)={atom_xor}")
    assert outcome.case["status"] == "pass"
    assert report in outcome.err
    assert outcome.status == 1


def test_oclgrind_passes_on_the_status_of_a_wrong_call(under_oclgrind):
    assert under_oclgrind("api/no_such_test").status == 2


@pytest.mark.parametrize("baseline", BASELINES, ids=lambda path: path.name)
def test_every_baseline_entry_names_a_case_and_has_a_reason(clvet, baseline):
    listed = set(clvet("list", "--verbose", "--tier", "full").out.split())
    workloads = {
        name
        for name in listed
        if name.count("/") == 2 and not name.startswith(("api/", "extensions/", "builtins/"))
    }
    cases = listed - {name[:end] for name in listed for end in range(len(name)) if name[end] == "/"}
    for paragraph in baseline.read_text(encoding="utf-8").split("\n\n"):
        assert paragraph.startswith("# ")
        names = [line.split(",")[0] for line in paragraph.splitlines() if line[0] != "#"]
        for name in names:
            assert name in cases or name.rpartition("/")[0] in workloads


def test_devices_tells_what_the_tests_note(clvet):
    (device,) = json.loads(clvet("devices", "--json", "--device", "cpu").out)
    details = device["details"]
    noted = clvet("run", "api/device_info/integrated").out
    assert f"the device is {details['memory']}" in noted
    assert ("uuid" in details) == ("cl_khr_device_uuid" in device["extensions"])
    assert ("pci_bus_id" in details) == ("cl_khr_pci_bus_info" in device["extensions"])
    printed = [line.split() for line in clvet("devices", "--verbose").out.splitlines()]
    for key, value in details.items():
        assert [key, str(value)] in printed
