"""Transforms of lengths with odd factors, on a user's inputs and at every small length."""

import numpy as np
import pytest
from test_supplied_inputs import PATTERNS, supplier
from workload_models import open_problem

# Plain odd radices, a large butterfly, a convolution, and convolutions along both axes.
CASES = [("fft", "2x2205"), ("fft", "2x961"), ("fft", "2x10007"), ("fft2d", "53x101")]


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize(("name", "shape"), CASES)
def test_right_kernels_pass_and_an_error_of_a_thousandth_fails(
    clvet, build, host, name, shape, pattern
):
    with open_problem(build, name, "cf32", shape, supplier(name, "cf32", pattern)) as problem:
        np.save(clvet.folder / "x.npy", problem.inputs["x"])
        output = np.array(problem.module.model(problem.dim, **problem.inputs))
        assert problem.accepts(output)
        output.flat[-1] += abs(output).max() / 1000
        assert not problem.accepts(output)
    outcome = clvet("run", f"{name}/*/cf32/{shape}", "--input", "x=x.npy", *host)
    assert outcome.status == 0, outcome.out + outcome.err


@pytest.mark.full
def test_every_small_length(clvet, host):
    cases = [f"fft/{variant}/cf64/3x{n}" for variant in ("naive", "opt") for n in range(1, 200)]
    outcome = clvet.recorded("run", *cases, *host)
    assert [case["status"] for case in outcome.cases] == ["pass"] * len(cases), outcome.out
