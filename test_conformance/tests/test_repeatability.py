"""Every kernel family gives the same bits in every launch, which `soak` relies on."""

import re

import pytest
from workload_models import MODELS, check_shapes


def soak(clvet, cases, family):
    """Returns the records of the cases that the family can take."""
    outcome = clvet.recorded("soak", *cases, "--family", family, "--budget", 2, "--hold", "1M")
    if refused := re.search(r"(\S+) does not fit", outcome.err):
        return soak(clvet, [case for case in cases if case != refused[1]], family)
    return [case for case in outcome.cases if case["status"] != "skip"]


@pytest.mark.full
@pytest.mark.parametrize("name", MODELS)
def test_launches_agree_bit_for_bit(clvet, build, name):
    kind = "f32" if "f32" in MODELS[name].TYPES else MODELS[name].TYPES[0]
    variants = clvet("list", name).out.split()
    test = f"{name}/opt/{kind}" if f"{name}/opt/{kind}" in variants else f"{name}/naive/{kind}"
    families = set(re.findall(r"family (\w+)", clvet("list", "--verbose", test).out)) - {"openmp"}
    cases = [f"{test}/{shape}" for shape in check_shapes(build, name, kind)]
    assert families
    for family in sorted(families):
        soaked = soak(clvet, cases, family)
        assert soaked, family
        for case in soaked:
            assert case["status"] == "pass", (family, case["name"], case["reason"])
            assert case["checked_by"] == "device", (family, case["name"])
