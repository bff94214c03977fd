"""Targets over many shapes, which are drawn from a seed."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from .lengths import Shape, case_name, log_uniform
from .streams import Streams
from .targets import CUBLAS, CUDNN, CUFFT, CUSOLVER, OPENBLAS, Library, Target

# A shape counts if its peer takes this long: neither a bare launch, nor a wait.
SHORTEST_NS, LONGEST_NS = 20e3, 20e6
FEWEST_SHAPES = 20
SHAPES_DRAWN = 30  # since a peer's time is known only afterwards
LONGEST_SIDE = 2**24

# What the host's reference in doubles gets through in a few seconds.
MOST_ELEMENTS, MOST_OPERATIONS = 2**28, 3e11


class Work(NamedTuple):
    elements: int
    operations: float = 0


class Rates(NamedTuple):
    """About the best that the platform does, for each nanosecond."""

    elements: float
    operations: float = math.inf


def any_length(dice: random.Random, is_round: bool) -> int:
    return log_uniform(dice, LONGEST_SIDE, is_round)


def power_of_two(dice: random.Random, _is_round: bool) -> int:
    return 1 << int(dice.random() * LONGEST_SIDE.bit_length())


def other_length(dice: random.Random, is_round: bool) -> int:
    """No power of two."""
    length = any_length(dice, is_round)
    return length if length & (length - 1) else other_length(dice, is_round)


@dataclass(frozen=True)
class Kind:
    """A workload's dimensions, and the work at a shape."""

    sides: tuple[Callable[[random.Random, bool], int], ...]
    work: Callable[..., Work]
    remark: str = ""


MATMUL = Kind((any_length,) * 3, lambda m, n, k: Work(m * k + k * n + m * n, 2 * m * n * k))
MATVEC = Kind((any_length,) * 2, lambda n, m: Work(n * m + m + 2 * n))
SOFTMAX = Kind((any_length,) * 2, lambda rows, columns: Work(2 * rows * columns))
FFT = Kind(
    (any_length, power_of_two), lambda rows, length: Work(4 * rows * length), ", powers of two"
)
FFT_2D = Kind((power_of_two,) * 2, FFT.work, FFT.remark)
OTHER_FFT = Kind((any_length, other_length), FFT.work, ", other lengths")
OTHER_FFT_2D = Kind((other_length,) * 2, FFT.work, OTHER_FFT.remark)
GAUSS = Kind((any_length,) * 2, lambda n, r: Work(n * n + 2 * n * r, 2 * n * n * (n / 3 + r)))


@dataclass(frozen=True)
class Sweep:
    """The test's ratios to its peer must reach a geometric mean, and none be under `lowest`."""

    test: str
    peer: Library
    mean: float
    lowest: float
    kind: Kind
    rates: Rates
    backend: str = "opencl"

    @property
    def title(self) -> str:
        return f"`{self.test}`{self.kind.remark}"

    def is_worth_timing(self, shape: Shape) -> bool:
        work = self.kind.work(*shape)
        least_ns = max(work.elements / self.rates.elements, work.operations / self.rates.operations)
        return (
            SHORTEST_NS / 2 <= least_ns <= LONGEST_NS / 2
            and work.elements <= MOST_ELEMENTS
            and work.operations <= MOST_OPERATIONS
        )

    def draw(self, seed: int) -> list[Target]:
        """Every other shape is round."""
        dice = random.Random(f"{self.test} {seed}")
        shapes: list[Shape] = []
        while len(shapes) < SHAPES_DRAWN:
            shape = tuple(side(dice, len(shapes) % 2 == 0) for side in self.kind.sides)
            if shape not in shapes and self.is_worth_timing(shape):
                shapes.append(shape)
        return [Target(case_name(self.test, shape), self.lowest, self.peer) for shape in shapes]


GPU_FLOATS, GPU_HALVES = Rates(1000, 50e3), Rates(2000, 750e3)

SWEEPS: dict[str, list[Sweep | Streams]] = {
    "gpu": [
        Sweep("matmul/opt/f32", CUBLAS, 1.0, 0.7, MATMUL, GPU_FLOATS),
        Sweep("matmul/tensor/f16", CUBLAS, 0.7, 0.45, MATMUL, GPU_HALVES),
        Sweep("matmul/tensor/f16", CUBLAS, 0.9, 0.6, MATMUL, GPU_HALVES, "cuda"),
        Sweep("matvec/opt/f32", CUBLAS, 1.1, 0.85, MATVEC, GPU_FLOATS),
        Sweep("softmax/opt/f32", CUDNN, 1.1, 0.85, SOFTMAX, GPU_FLOATS),
        Streams(0.92, 0.7),
        Sweep("fft/opt/cf32", CUFFT, 1.0, 0.8, FFT, GPU_FLOATS),
        Sweep("fft2d/opt/cf32", CUFFT, 1.0, 0.8, FFT_2D, GPU_FLOATS),
        Sweep("fft/opt/cf32", CUFFT, 0.85, 0.5, OTHER_FFT, GPU_FLOATS),
        Sweep("fft2d/opt/cf32", CUFFT, 0.85, 0.5, OTHER_FFT_2D, GPU_FLOATS),
        Sweep("gauss/opt/f32", CUSOLVER, 1.0, 0.8, GAUSS, Rates(100, 3e3)),
    ],
    "cpu": [Sweep("matmul/opt/f32", OPENBLAS, 1.0, 0.75, MATMUL, Rates(10, 200))],
}
