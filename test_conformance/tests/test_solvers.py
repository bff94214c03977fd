"""The solvers' checks catch what is peculiar to them, and take or refuse a user's own matrix."""

import numpy as np
import pytest
from models import gauss, jacobi
from workload_models import problems

TYPES = pytest.mark.parametrize("kind", ["f32", pytest.param("f64", marks=pytest.mark.full)])
PRECISION = {"f32": np.float32, "f64": np.float64}


def random_matrix(rows, columns):
    return np.random.default_rng([rows, columns]).integers(-9, 10, (rows, columns))


def run_with(clvet, case, **inputs):
    arguments = []
    for name, values in inputs.items():
        np.save(clvet.folder / f"{name}.npy", np.array(values, float))
        arguments += ["--input", f"{name}={name}.npy"]
    return clvet.recorded("run", case, *arguments)


def assert_refused(outcome, words):
    assert outcome.status == 1, outcome.out + outcome.err
    assert outcome.case["status"] == "fail"
    assert words in outcome.case["reason"]


def coupled_problems(build, name, kind):
    """With one unknown there is no pivot to choose, and the first step is final."""
    found = 0
    for problem in problems(build, name, kind):
        if problem.dim[0] > 1:
            found += 1
            yield problem
    assert found >= 3


@TYPES
def test_jacobi_rejects_one_step_more_or_fewer(build, kind):
    for problem in coupled_problems(build, "jacobi", kind):
        a = abs(problem.inputs["a"])
        assert (2 * np.diag(a) > a.sum(axis=1)).all(), "a is not strictly dominant"
        for bug in jacobi.one_step_more, jacobi.one_step_fewer:
            assert not problem.accepts(bug(problem.dim, **problem.inputs)), problem.shape


def test_jacobi_names_a_zero_on_the_diagonal(clvet):
    outcome = run_with(clvet, "jacobi/naive/f32/2x3", a=[[4, 1], [1, 0]])
    assert_refused(outcome, "a[1,1] is zero")


def test_jacobi_refuses_a_matrix_whose_bound_would_accept_anything(clvet):
    outcome = run_with(clvet, "jacobi/naive/f32/20x20", a=random_matrix(20, 20) + 30 * np.eye(20))
    assert_refused(outcome, "diagonally dominant")


def test_jacobi_limits_the_steps(clvet):
    outcome = clvet("run", "jacobi/naive/f32/2x2000000000")
    assert outcome.status == 2
    assert "I must be at most 10000" in outcome.err


@TYPES
@pytest.mark.parametrize("choose", [gauss.largest, gauss.no_pivoting, gauss.last_row_not_searched])
def test_gauss_accepts_only_the_largest_pivot(build, kind, choose):
    for problem in coupled_problems(build, "gauss", kind):
        with np.errstate(all="ignore"):
            x = gauss.eliminate(**problem.inputs, choose=choose, precision=PRECISION[kind])
        assert problem.accepts(x) == (choose is gauss.largest), problem.shape


@TYPES
def test_gauss_rejects_a_huge_solution(build, kind):
    for problem in problems(build, "gauss", kind):
        for huge in 1e6, 1e30, np.inf:
            x = problem.expected.copy()
            x[0] = huge
            assert not problem.accepts(x), (problem.shape, huge)


SINGULAR = {
    "zeros": np.zeros((3, 3)),
    "counting": np.arange(1, 10).reshape(3, 3),
    "rank_one_short": random_matrix(100, 99) @ random_matrix(99, 100),
}


@TYPES
@pytest.mark.parametrize("name", SINGULAR)
def test_gauss_reports_a_singular_matrix(clvet, kind, name):
    a = SINGULAR[name]
    assert_refused(run_with(clvet, f"gauss/opt/{kind}/{len(a)}x1", a=a), "singular")


AWKWARD = {
    "random": random_matrix(200, 200),
    "equal_entries": 0.1 + 300 * np.eye(300),
    "hilbert": 1 / (1 + np.add.outer(np.arange(5), np.arange(5))),
    "most_growth": np.hstack([(2 * np.eye(40) - np.tri(40))[:, :-1], np.ones((40, 1))]),
    "badly_scaled": random_matrix(40, 40) * np.logspace(-9, 9, 40)[:, None],
}


@TYPES
@pytest.mark.parametrize("name", AWKWARD)
def test_gauss_solves_an_awkward_matrix(clvet, kind, name):
    a = AWKWARD[name]
    b = np.stack([a.sum(axis=1) / 3, np.ones(len(a)), np.zeros(len(a))], axis=1)
    outcome = run_with(clvet, f"gauss/*/{kind}/{len(a)}x3", a=a, b=b)
    assert outcome.status == 0, outcome.out + outcome.err
