"""The references agree with NumPy and with known answers, and their comparisons bite."""

from contextlib import ExitStack

import numpy as np
import pytest
from mutants import faults, narrowings, survivors
from workload_models import MODELS, TESTS, check_shapes, open_problem, problems

KNOWN = [(name, *known) for name, module in MODELS.items() for known in module.KNOWN]
LAST_BIT = {"f16": 2.0**-10, "f32": 2.0**-23, "f64": 2.0**-52}


def last_bit(kind):
    return LAST_BIT.get(kind.lstrip("c"), 0)


def assert_all_rejected(cases, *kinds):
    """Each mutant must be rejected at each shape. A failure lists all that were not."""
    missed = [f"{case.shape}: {name}" for case in cases for name in survivors(case, *kinds)]
    assert not missed, "\n".join(["accepted:", *missed])


def in_time_for_a_merge(test):
    """Double precision has the generators of single precision."""
    return pytest.param(test, marks=[pytest.mark.full] * test[1].endswith("f64"))


@pytest.fixture(scope="module", params=[*map(in_time_for_a_merge, TESTS)], ids="-".join)
def default_tier(build, request):
    """The problems of one workload and type."""
    with ExitStack() as stack:
        yield [
            stack.enter_context(open_problem(build, *request.param, shape))
            for shape in check_shapes(build, *request.param)
        ]


def test_every_workload_and_type_has_a_model(clvet):
    names = [line.split("/") for line in clvet("list", "*/naive").out.split()]
    assert {(name, kind) for name, _, kind in names} == set(TESTS)


def test_reference_agrees_with_numpy(default_tier):
    for problem in default_tier:
        assert problem.accepts(problem.module.model(problem.dim, **problem.inputs)), problem.shape
        assert problem.accepts(problem.expected), problem.shape


@pytest.mark.parametrize(("name", "kind", "shape", "inputs", "answer"), KNOWN)
def test_known_answer(clvet, name, kind, shape, inputs, answer):
    """The kernel gives the answer, and passes, so the reference gives it too."""
    arguments = []
    for buffer, values in inputs.items():
        np.save(clvet.folder / f"{buffer}.npy", np.array(values))
        arguments += ["--input", f"{buffer}={buffer}.npy"]
    outcome = clvet("run", f"{name}/naive/{kind}/{shape}", *arguments, "--dump", "out")
    assert outcome.status == 0, outcome.out + outcome.err
    (output,) = (path for path in (clvet.folder / "out").iterdir() if path.stem not in inputs)
    tolerance = 64 * last_bit(kind) * np.abs(answer).max()
    np.testing.assert_allclose(np.load(output).ravel(), np.ravel(answer), rtol=0, atol=tolerance)


def test_comparison_rejects_zeros_one_wrong_element_and_nan(default_tier):
    for problem in default_tier:
        expected = problem.expected
        assert not problem.accepts(np.zeros_like(expected)), problem.shape
        changes = [1] if problem.kind == "i32" else [0.02 * np.abs(expected).max(), np.nan]
        for index in {0, expected.size // 2, expected.size - 1}:
            for change in changes:
                candidate = expected.copy()
                candidate.flat[index] += change
                assert not problem.accepts(candidate), (problem.shape, index, change)


def test_comparison_rejects_plausible_bugs(default_tier):
    assert_all_rejected(default_tier, faults)


def test_comparison_rejects_inputs_cut_to_10_bits(default_tier):
    """And the wider types cut to a float's 23."""
    assert_all_rejected(default_tier, narrowings)


@pytest.mark.full
@pytest.mark.parametrize(("name", "kind"), TESTS)
@pytest.mark.parametrize("tier", ["full", "bench", "bench_large"])
def test_large_shapes_reject_every_mutant(build, tier, name, kind):
    assert_all_rejected(problems(build, name, kind, tier), faults, narrowings)


def long_sums(length):
    return [
        *(("matmul", kind, f"1x1x{length}") for kind in MODELS["matmul"].TYPES),
        *(("matvec", kind, f"1x{length}") for kind in MODELS["matvec"].TYPES),
    ]


@pytest.mark.parametrize(
    ("name", "kind", "shape"),
    [
        *long_sums(4096),
        *long_sums(65537),
        *(pytest.param(*case, marks=pytest.mark.full) for case in long_sums(2**24 + 3)),
    ],
)
def test_a_lone_sum_of_any_length_rejects_every_mutant(build, name, kind, shape):
    with open_problem(build, name, kind, shape) as problem:
        assert_all_rejected([problem], faults, narrowings)


def test_inputs_that_hide_a_fault_are_found_out(build):
    """With b all ones, a kernel that reads only b[0,0] is right. A vector has nothing to lose by
    being read as a column, so that bug is not reported."""

    def supply(buffer, extents):
        whole = np.random.default_rng(1).integers(1, 99, extents)
        return np.ones(extents) if buffer == "b" else whole

    with open_problem(build, "matmul", "f32", "2x1x50", supply) as problem:
        missed = survivors(problem, faults)
    assert {"b taken from one place", "a without its sign"} <= set(missed)
    assert "b_read_as_column_major" not in missed
