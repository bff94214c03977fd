"""A summary names the extensions that a device advertises and that no case checked."""

import re

import pytest
from saved_runs import case, save

ADVERTISED = ["cl_acme_turbo", "cl_khr_a", "cl_khr_b", "cl_khr_ab", "cl_khr_c", "cl_khr_d"]


def device(number=0, extensions=ADVERTISED):
    return {"kind": "device", "id": f"opencl:{number}", "name": "Abacus", "extensions": extensions}


def filed_under(extension, status="pass", **members):
    return case(status, f"extensions/{extension}/test", **{"extensions": [extension]} | members)


def unchecked(clvet, *records, options=()):
    saved = save(clvet.results, *records)
    lines = saved.read_text().splitlines()
    saved.write_text("".join(f"{line}\n" for line in lines[:1] + lines[2:]))
    out = clvet("report", saved, *options).out
    found = re.findall(r"^unchecked (\d+): .*?of (\S+):\s(.*(?:\n    .*)*)", out, re.MULTILINE)
    return {name: (int(count), text.replace(",", " ").split()) for count, name, text in found}


BOTH = [filed_under("cl_khr_a"), filed_under("cl_khr_b", "fail")]


def test_any_verdict_but_a_skip_counts_and_khronos_comes_first(clvet):
    others = [filed_under("cl_khr_c", "skip"), case(name="api/x/y", extensions=["cl_khr_d"])]
    assert unchecked(clvet, device(), *BOTH, *others) == {
        "opencl:0": (3, ["cl_khr_ab", "cl_khr_c", "cl_acme_turbo"])
    }


def test_a_test_counts_for_its_folder_whatever_it_needs(clvet):
    of_platform = case(name="extensions/cl_khr_c/test")
    assert not unchecked(clvet, device(0, ["cl_khr_c"]), *BOTH, of_platform)


def test_each_device_is_judged_by_its_own_cases(clvet):
    second = [filed_under(name, device="opencl:1") for name in ("cl_khr_b", "cl_khr_c")]
    devices = [device(number, ["cl_khr_a", "cl_khr_b", "cl_khr_c"]) for number in (0, 1)]
    assert unchecked(clvet, *devices, *BOTH, *second) == {
        "opencl:0": (1, ["cl_khr_c"]),
        "opencl:1": (1, ["cl_khr_a"]),
    }


@pytest.mark.parametrize(
    "records",
    [
        [case()],
        [filed_under("cl_khr_a"), case(name="api/x/y", extensions=["cl_khr_d"])],
        [case(name="extensions/cl_khr_a/test"), case(name="extensions/cl_khr_b/test")],
    ],
    ids=["a benchmark", "one extension", "an older file"],
)
def test_a_run_that_was_not_after_them_says_nothing(clvet, records):
    assert not unchecked(clvet, device(), *records)


def test_a_long_list_is_cut_short_unless_verbose(clvet):
    many = device(0, [f"cl_khr_number_{i}" for i in range(90)])
    records = [many, *BOTH, *(case(name=f"api/x/{i}") for i in range(50))]
    count, names = unchecked(clvet, *records)["opencl:0"]
    assert count == 90 and len(names) < 25 and names[-1] == "..."
    assert len(unchecked(clvet, *records, options=["--verbose"])["opencl:0"][1]) == 90


@pytest.mark.parametrize("nonsense", [7, "cl_khr_a", [None, 3], {"a": 1}])
def test_lists_that_are_none_do_no_harm(clvet, nonsense):
    odd = filed_under("cl_khr_c", extensions=nonsense)
    assert unchecked(clvet, device(0, ["cl_khr_c", "cl_khr_d"]), *BOTH, odd) == {
        "opencl:0": (1, ["cl_khr_d"])
    }
    assert not unchecked(clvet, device(0, nonsense), *BOTH)
