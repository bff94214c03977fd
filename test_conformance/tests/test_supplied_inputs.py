"""On a user's inputs, whose rounding errors add up, right kernels pass and wrong ones fail."""

import numpy as np
import pytest
from workload_models import MODELS, open_problem

# Long sums, wherever the workload has any.
SHAPES = {
    "cifar10": "2",
    "conv2d": "70x70x63",
    "correlation": "300x301",
    "fft": "2x16384",
    "fft2d": "128x128",
    "fft_window": "4100x4096x2",
    "fir": "5000x4000",
    "gauss": "150x2",
    "jacobi": "1000x3",
    "lrn": "9x33",
    "matmul": "4x4x4000",
    "matvec": "3x20000",
    "softmax": "2x20000",
    "wavelet": "64",
}

PATTERNS = {
    "constant": lambda size: np.full(size, 0.1),
    "monotone": lambda size: np.linspace(0.1, 0.11, size),
    "same_sign": lambda size: np.random.default_rng(size).uniform(0.5, 1, size),
}


def supplier(name, kind, pattern):
    """Follows the pattern as far as the workload still has an answer."""

    def supply(buffer, extents):
        values = PATTERNS[pattern](np.prod(extents)).reshape(extents)
        if name in ("gauss", "jacobi") and buffer == "a":
            values += np.diag(2 * values.sum(axis=1))
        elif name in ("correlation", "softmax"):
            values[0, :: 2 if buffer == "b" else 4099] += 0.3
        elif name == "cifar10" and buffer.startswith("dense"):
            values /= extents[1]
        return values * (0.6 - 0.8j) if kind.startswith("c") else values

    return supply


def rounding_types(name):
    return [kind for kind in MODELS[name].TYPES if kind != "i32"]


def single_precision(name):
    return next(kind for kind in MODELS[name].TYPES if kind.endswith("32"))


def run_on(clvet, build, name, kind, pattern, *options, variant="*", given=slice(None)):
    with open_problem(build, name, kind, SHAPES[name], supplier(name, kind, pattern)) as problem:
        buffers = list(problem.inputs)[given]
        for buffer in buffers:
            np.save(clvet.folder / f"{buffer}.npy", problem.inputs[buffer])
    inputs = [word for buffer in buffers for word in ("--input", f"{buffer}={buffer}.npy")]
    outcome = clvet("run", f"{name}/{variant}/{kind}/{SHAPES[name]}", *inputs, *options)
    assert outcome.status == 0, outcome.out + outcome.err


def test_every_workload_that_rounds_is_tried():
    assert set(MODELS) - set(SHAPES) == {"bandwidth", "max_pool", "memory_pattern", "pad", "relu"}


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("name", SHAPES)
def test_right_host_kernels_pass(clvet, build, host, name, pattern):
    run_on(clvet, build, name, single_precision(name), pattern, *host)


def test_a_long_moving_average_passes(clvet, build):
    run_on(clvet, build, "fir", "f32", "constant", variant="naive")


@pytest.mark.full
@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize(("name", "kind"), [(n, k) for n in SHAPES for k in rounding_types(n)])
def test_every_right_kernel_passes(clvet, build, host, name, kind, pattern):
    for given in slice(None), slice(1):
        run_on(clvet, build, name, kind, pattern, "--device", "cpu", *host, given=given)


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("name", SHAPES)
def test_an_error_of_one_percent_fails(build, name, pattern):
    kind = single_precision(name)
    with open_problem(build, name, kind, SHAPES[name], supplier(name, kind, pattern)) as problem:
        output = np.array(problem.module.model(problem.dim, **problem.inputs))
        assert problem.accepts(output)
        output.flat[abs(output).argmax()] *= 1.01
        assert not problem.accepts(output)


def test_one_supplied_input_is_enough(clvet, host):
    """This a makes every term 0.1 with the b that clvet draws."""
    case = ["run", "matmul/naive/f32/1x1x1000", *host]
    assert clvet(*case, "--dump", "drawn").status == 0
    np.save(clvet.folder / "a.npy", 0.1 / np.load(clvet.folder / "drawn" / "b.npy").T)
    outcome = clvet(*case, "--input", "a=a.npy")
    assert outcome.status == 0, outcome.out


@pytest.mark.parametrize(("kind", "huge"), [("f32", 1e19), ("f32", 1e30), ("f64", 1e155)])
def test_lrn_takes_any_number_of_its_type(clvet, host, kind, huge):
    np.save(clvet.folder / "x.npy", huge * np.array([1, -3, 50, 1e4]))
    outcome = clvet("run", f"lrn/*/{kind}", "--input", "x=x.npy", *host)
    assert outcome.status == 0, outcome.out
