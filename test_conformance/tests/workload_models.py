"""Finds the NumPy model of each workload, and talks to the probe program.

models/<workload>.py has:

    TYPES        the workload's element types
    model        model(dim, **inputs) gives the output. `dim` is the shape as a tuple of ints.
                 Inputs are float64, complex128, or int64 for i32.
    BUGS         functions like `model`, each with a mistake that a kernel could plausibly make
    UNSTABLE     optional: like BUGS, but right in exact arithmetic. They take the NumPy type to
                 work in after `dim`.
    KNOWN        (type, shape, inputs, output) tuples, worked out without the model

CLVET_RANDOM_SEED picks other inputs than the default ones.
"""

import importlib
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import numpy as np

SEED = os.environ.get("CLVET_RANDOM_SEED", "1")
NAMES = sorted(path.stem for path in (Path(__file__).parent / "models").glob("*.py"))
MODELS = {name: importlib.import_module(f"models.{name}") for name in NAMES}
TESTS = [(name, kind) for name, module in MODELS.items() for kind in module.TYPES]


class Problem:
    """A workload's own inputs, reference and comparison at one shape."""

    def __init__(self, process, name, kind, shape, supply):
        self.process = process
        self.module = MODELS[name]
        self.kind = kind
        self.shape = shape
        self.dim = tuple(map(int, shape.split("x")))
        self.stored = np.complex128 if kind.startswith("c") else np.float64
        lines = [line.decode().split() for line in iter(process.stdout.readline, b"\n")]
        layout = [(buffer, role, tuple(map(int, extents))) for buffer, role, *extents in lines]
        for buffer, role, extents in layout:
            if supply and role == "input":
                self.send(supply(buffer, extents))
        self.inputs = {}
        for buffer, role, extents in layout:
            array = np.empty(extents, self.stored)
            assert process.stdout.readinto(array) == array.nbytes
            array = array.astype(np.int64) if kind == "i32" else array
            if role == "input":
                self.inputs[buffer] = array
            else:
                self.expected = array

    def send(self, array):
        self.process.stdin.write(np.ascontiguousarray(array, self.stored))
        self.process.stdin.flush()

    def accepts(self, output):
        self.send(np.reshape(output, self.expected.shape))
        verdict = self.process.stdout.readline().split()[0]
        return verdict == b"pass"


def probe_command(build, name, kind):
    return [build / "test_conformance" / "clvet_probe", name, kind]


def check_shapes(build, name, kind, tier="default"):
    lines = subprocess.check_output(probe_command(build, name, kind), text=True).splitlines()
    return [shape for listed, shape in map(str.split, lines) if listed == tier]


@contextmanager
def open_problem(build, name, kind, shape, supply=None):
    """Gives None if the workload refuses the shape. supply(buffer, extents) is a user's input."""
    command = [*probe_command(build, name, kind), shape, SEED, *(["supplied"] if supply else [])]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "pipesize": 2**20}
    with subprocess.Popen(command, **pipes) as process:
        answered = bool(process.stdout.peek(1))
        yield Problem(process, name, kind, shape, supply) if answered else None
    assert process.returncode == (0 if answered else 2)


def problems(build, name, kind, tier="default"):
    """One for each shape that the tier adds."""
    for shape in check_shapes(build, name, kind, tier):
        with open_problem(build, name, kind, shape) as problem:
            assert problem, f"{name} refuses its own shape {shape}"
            yield problem
