"""Drawing the lengths of a shape."""

import math
import random
from dataclasses import dataclass

Shape = tuple[int, ...]


def case_name(test: str, shape: Shape) -> str:
    return f"{test}/{'x'.join(map(str, shape))}"


def log_uniform(dice: random.Random, most: float, is_round: bool) -> int:
    """A round length keeps its first one, two or three bits."""
    length = int(most ** dice.random())
    dropped = max(length.bit_length() - 1 - int(3 * dice.random()), 0) if is_round else 0
    return length >> dropped << dropped


@dataclass(frozen=True)
class Lengths:
    """For shapes of a given size."""

    dice: random.Random
    is_round: bool

    def at_least(self, length: float) -> int:
        unit = 1 << max(int(length).bit_length() - 3, 0) if self.is_round else 1
        return math.ceil(length / unit) * unit

    def up_to(self, most: float) -> int:
        return log_uniform(self.dice, most, self.is_round)

    def either_way(self, first: int, second: int) -> Shape:
        return (first, second) if self.dice.random() < 0.5 else (second, first)

    def sides(self, area: float) -> Shape:
        short = self.up_to(math.sqrt(area))
        return self.either_way(short, self.at_least(area / short))
