"""Wrong versions of a workload, and the rule for which of them clvet must reject.

A mutant is a function like a model. Most are made here, from the shapes of the buffers alone, and
each model adds the bugs that are peculiar to it. A mutant may pass only if it is the same function
as the model at that shape. That is decided on witnesses, which are inputs that owe nothing to
clvet's, and never on the inputs under test.
"""

from functools import partial

import numpy as np

VECTOR = 8
FEW_NUMBERS = 10

# The fraction bits of the next narrower arithmetic: TF32 for float, and float for the wider types.
NARROWER = {"f32": 10, "cf32": 10, "f64": 23, "cf64": 23, "i32": 23}


def by_parts(change, array):
    return change(array.real) + 1j * change(array.imag) if np.iscomplexobj(array) else change(array)


def cut(array, bits):
    """Rounds to so many bits after the leading one."""

    def cut_real(values):
        fraction, exponent = np.frexp(values)
        return np.ldexp(np.round(fraction * 2.0 ** (bits + 1)), exponent - bits - 1)

    return by_parts(cut_real, array)


def zeroed(axis, part):
    def change(array):
        array = array.copy()
        np.moveaxis(array, axis, 0)[part] = 0
        return array

    return change


def misplacements(shape):
    """Names and functions of the ways to get an array wrong, whether it is read or written."""
    yield "ignored", np.zeros_like
    yield "without its sign", lambda array: by_parts(np.abs, array)
    if np.prod(shape) > 1:
        yield "taken from one place", lambda array: np.full_like(array, array.flat[0])
    if len(shape) > 1 and min(shape[-2:]) > 1:
        yield "transposed", lambda array: array.swapaxes(-1, -2).reshape(shape)
    for axis, length in enumerate(shape):
        if length > 1:
            yield f"shifted along axis {axis}", lambda array, axis=axis: np.roll(array, 1, axis)
            yield f"without the first of axis {axis}", zeroed(axis, 0)
            yield f"without the last of axis {axis}", zeroed(axis, -1)
    if shape[-1] > VECTOR and shape[-1] % VECTOR > 1:
        yield "without its tail", zeroed(-1, slice(shape[-1] // VECTOR * VECTOR, None))


def changes(array):
    yield from misplacements(array.shape)
    if np.iscomplexobj(array):
        yield "conjugated", np.conj


class Evaluation:
    """The outputs of a model and its mutants on one set of inputs."""

    def __init__(self, problem, inputs):
        self.problem = problem
        self.inputs = inputs
        self.right = self.of(problem.module.model)
        self.tolerance = 1e-12 * abs(self.right).max()

    def of(self, function, **changed):
        with np.errstate(all="ignore"):
            output = function(self.problem.dim, **self.inputs | changed)
        return np.reshape(output, self.problem.expected.shape)

    def with_inputs(self, change, *names):
        changed = {name: change(self.inputs[name]) for name in names}
        return self.of(self.problem.module.model, **changed)

    def agrees(self, mutant):
        """Up to the rounding of doubles. A NaN agrees with nothing."""
        with np.errstate(all="ignore"):
            return abs(mutant(self) - self.right).max() <= self.tolerance


def narrowings(problem):
    """Integer factors are short, so only their sums can show a narrower type. OpenCL has no type
    that is narrower than half."""
    if problem.kind == "f16":
        return
    bits = NARROWER[problem.kind]
    narrow = partial(cut, bits=bits)
    yield f"the output cut to {bits} bits", lambda on: narrow(on.right)
    if problem.kind != "i32":
        yield f"the inputs cut to {bits} bits", lambda on: on.with_inputs(narrow, *on.inputs)


def faults(problem):
    """Names and functions from an Evaluation to a wrong output."""
    for bug in problem.module.BUGS:
        yield bug.__name__, lambda on, bug=bug: on.of(bug)
    for name, array in problem.inputs.items():
        for how, change in changes(array):
            yield f"{name} {how}", lambda on, c=change, name=name: on.with_inputs(c, name)
    for how, change in changes(problem.expected):
        yield f"the output {how}", lambda on, change=change: change(on.right)


def ascending(values):
    return np.cumsum(np.abs(values)) / values.size - 1 / 32


# Between them these reach each side of a maximum, a ReLU or a threshold.
FORMS = [
    lambda values: values,
    lambda values: values * 512,
    np.abs,
    lambda values: -np.abs(values),
    ascending,
    lambda values: -ascending(values),
]


def witnesses(problem, forms):
    generator = np.random.default_rng(problem.dim)

    def draw(like, form):
        def real():
            return form(generator.uniform(-1 / 8, 1 / 8, like.size)).reshape(like.shape)

        if problem.kind == "i32":
            return (real() * 2**24).astype(np.int64)
        return real() + 1j * real() if np.iscomplexobj(like) else real()

    for form in forms:
        inputs = {name: draw(like, form) for name, like in problem.inputs.items()}
        yield Evaluation(problem, inputs)


def applicable(problem, mutants):
    """The names of those that are another function than the model."""
    alike = set(mutants)
    for witness in witnesses(problem, FORMS if mutants else []):
        alike = {name for name in alike if witness.agrees(mutants[name])}
        if not alike:
            break
    return set(mutants) - alike


def no_input_does_better(problem, mutants, passing):
    """A few numbers cannot show every fault: of a, b and a·b, one is positive and has no sign to
    lose. Such a problem is searched for inputs that reject all that clvet's do, and more."""
    if sum(array.size for array in problem.inputs.values()) > FEW_NUMBERS:
        return False
    return not any(
        {name for name, mutant in mutants.items() if witness.agrees(mutant)} < set(passing)
        for witness in witnesses(problem, FORMS[:2] * 16)
    )


def accepted_unstable_formulas(problem):
    """These are the same function in exact arithmetic, so no witness excuses them."""
    precision = np.float32 if problem.kind == "f32" else np.float64
    with np.errstate(all="ignore"):
        return [
            formula.__name__
            for formula in getattr(problem.module, "UNSTABLE", [])
            if problem.accepts(formula(problem.dim, precision, **problem.inputs))
        ]


def survivors(problem, *kinds):
    """The names of the mutants that clvet accepts and should not."""
    mutants = {name: mutant for kind in kinds for name, mutant in kind(problem)}
    drawn = Evaluation(problem, problem.inputs)
    assert problem.accepts(drawn.right), "rejecting mutants proves nothing if the model fails too"
    passing = {name: mutant for name, mutant in mutants.items() if problem.accepts(mutant(drawn))}
    wrong = applicable(problem, passing)
    if wrong and no_input_does_better(problem, mutants, passing):
        wrong = set()
    return sorted(wrong) + accepted_unstable_formulas(problem)
