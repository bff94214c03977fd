"""The target for the workloads that only stream through memory, at drawn sizes and aspects."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from .lengths import Lengths, Shape, case_name
from .targets import Ceiling, Target

FEWEST_ELEMENTS = 2**26  # read or written; as floats, four times the H200's cache
SHAPES_EACH = 4
LONGEST_FILTER = 16  # past that, the arithmetic counts
LONGEST_HELD_ROW = 2**16  # floats in the registers of a compute unit; a longer row is read twice


def pad(lengths: Lengths, elements: float) -> Shape:
    """Each side grows by up to a half. A crop would fetch lines that it mostly leaves out."""
    sides = lengths.sides(elements / 2.5)
    return (*sides, *(lengths.at_least(int(side * 1.5 ** lengths.dice.random())) for side in sides))


def max_pool(lengths: Lengths, elements: float) -> Shape:
    side = lengths.up_to(math.sqrt(elements) / 4)
    down, across = lengths.sides(elements / (side * side + 1))
    spare = 0 if lengths.is_round else lengths.dice.randrange(min(side, across))
    return down * side, across * side + spare, side


def fir(lengths: Lengths, elements: float) -> Shape:
    return lengths.either_way(lengths.at_least(elements / 2), lengths.up_to(LONGEST_FILTER + 1))


def jacobi(lengths: Lengths, elements: float) -> Shape:
    return lengths.at_least(math.sqrt(elements)), 1 + lengths.up_to(16)


def two_images(lengths: Lengths, elements: float) -> Shape:
    return lengths.sides(elements / 2)


SHAPES: dict[str, Callable[[Lengths, float], Shape]] = {
    "relu": two_images,
    "lrn": two_images,
    "pad": pad,
    "max_pool": max_pool,
    "correlation": two_images,
    "softmax": two_images,
    "matvec": lambda lengths, elements: lengths.sides(elements),
    "wavelet": lambda lengths, elements: (2 * lengths.at_least(elements / 4),),
    "jacobi": jacobi,
    "conv2d": lambda lengths, elements: (*two_images(lengths, elements), 3),
    "fir": fir,
}


def draw_shapes(workload: str, seed: int) -> list[Shape]:
    """Every other one is round."""
    dice = random.Random(f"{workload} streams {seed}")
    shapes: list[Shape] = []
    while len(shapes) < SHAPES_EACH:
        elements = FEWEST_ELEMENTS * 2 ** dice.random()
        shape = SHAPES[workload](Lengths(dice, len(shapes) % 2 == 0), elements)
        shapes += [shape] if shape not in shapes else []
    return shapes


def bytes_moved(workload: str, shape: Shape) -> int | None:
    """Where the job needs more than to read each input once."""
    is_read_twice = workload == "softmax" and shape[1] > LONGEST_HELD_ROW
    return 3 * 4 * math.prod(shape) if is_read_twice else None


@dataclass(frozen=True)
class Streams:
    """Like a Sweep, but of all these workloads together."""

    mean: float
    lowest: float
    title: str = "Streaming workloads, `f32`"
    peer: Ceiling = Ceiling.COPY
    backend: str = "opencl"

    def draw(self, seed: int) -> list[Target]:
        return [
            Target(
                case_name(f"{workload}/opt/f32", shape),
                self.lowest,
                self.peer,
                bytes_moved(workload, shape),
            )
            for workload in SHAPES
            for shape in draw_shapes(workload, seed)
        ]
