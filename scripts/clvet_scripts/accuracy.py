"""The accuracy of the built-ins: a table of function by type, and plots over the input range."""

import math
from functools import partial
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from . import canvas, text
from .canvas import CARD_WIDTH, FAINT, Margins
from .gallery import Plot
from .overview import Overview
from .results import Accuracy, Case, Device, grouped

TYPES = ("f16", "f32", "f64")
MOST_PLOTS = 6  # of each type
DEVICE_COLOURS = ["#2563d9", "#e8890c", "#13a39a", "#8a4fd3", "#c2578f", "#7f9c2b"]
LIMIT_COLOUR = "#cf2f3b"
CEILING = 4  # times the limit; a larger error is drawn there


class Measured(NamedTuple):
    case: Case
    accuracy: Accuracy

    @property
    def function(self) -> str:
        """A build that has other limits has a row of its own."""
        name = self.case.test.removeprefix("builtins/")
        build = self.case.name.rpartition("-")[2]
        return f"{name} ({build})" if build in ("relaxed", "correctly_rounded") else name

    @property
    def type(self) -> str:
        return self.case.name.removeprefix(self.case.test + "/").partition("/")[0]


class Cell(NamedTuple):
    words: str
    tone: str
    share: float  # of the limit, from 0 to 1
    detail: str
    case: Case


class Table(NamedTuple):
    types: list[str]
    rows: list[tuple[str, list[Cell | None]]]  # cells by type, and within that by device


def measured_in(overview: Overview) -> dict[str, list[Measured]]:
    """By function. One that can only be right or wrong is left to the matrix of tests."""
    found = (Measured(case, case.accuracy) for case in overview.cases if case.accuracy)
    return {
        function: alike
        for function, alike in grouped(found, lambda one: one.function).items()
        if any(not one.accuracy.is_exact and one.type in TYPES for one in alike)
    }


def make_cell(overview: Overview, alike: list[Measured]) -> Cell:
    case, accuracy = max(alike, key=lambda one: (one.case.status != "pass", one.accuracy.rank))
    error = f"{accuracy.error:.3g} {accuracy.unit}".strip()
    allowed = f"of {accuracy.limit:.4g}" if math.isfinite(accuracy.limit) else "with no limit"
    if case.status != "pass":
        words = f"{accuracy.share:.2g}×" if 1 < accuracy.share < math.inf else "wrong"
    else:
        words = f"{accuracy.share:.0%}" if math.isfinite(accuracy.limit) else error
    tone = overview.tone(case) if math.isfinite(accuracy.limit) or case.reason else "none"
    detail = f"{case.name}: {error} {allowed}, at {accuracy.input}"
    return Cell(words, tone, min(accuracy.share, 1), detail, case)


def accuracy_table(overview: Overview, devices: list[Device], most_rows: int) -> Table:
    functions = measured_in(overview)
    present = {one.type for alike in functions.values() for one in alike}
    table = Table([type for type in TYPES if type in present], [])
    for function in sorted(functions)[:most_rows]:
        places = grouped(functions[function], lambda one: (one.type, one.case.device))
        columns = (places.get((type, device)) for type in table.types for device in devices)
        table.rows.append(
            (function, [make_cell(overview, alike) if alike else None for alike in columns])
        )
    return table


def place_of(x: float) -> float:
    """Negative inputs lie to the left. On each side 1 is in the middle, and binades far from it
    share a place."""
    exponent = math.log2(abs(x))
    return math.copysign(11 + math.copysign(math.log2(1 + abs(exponent)), exponent), x)


def error_plot(title: str, subtitle: str, by_device: dict[str, list[Measured]]) -> Figure:
    shown = dict(zip(by_device, DEVICE_COLOURS, strict=False))
    margins = Margins(0.62, 0.15, 0.5 + 0.18 * math.ceil(len(shown) / 3))
    axes = canvas.new_axes(title, subtitle, CARD_WIDTH, 1.5, margins)
    for label, colour in shown.items():
        largest: dict[float, float] = {}
        for x, share in (point for one in by_device[label] for point in one.accuracy.points):
            place = round(2 * place_of(x)) / 2
            largest[place] = max(largest.get(place, 0), min(share, CEILING))
        axes.plot(list(largest), list(largest.values()), "o", ms=2.8, color=colour, clip_on=False)
    axes.axhline(1, color=LIMIT_COLOUR, lw=1, ls="--")
    axes.axvline(0, color=FAINT, lw=0.5)
    marks = {2.0**-30: "1e−9", 1: "1", 2.0**30: "1e9"}
    ticks = {sign * x: "−" * (sign < 0) + name for sign in (-1, 1) for x, name in marks.items()}
    axes.set_xticks([place_of(x) for x in ticks], list(ticks.values()), size=8)
    axes.set(xlim=(-22, 22), ylim=(0, max(axes.get_ylim()[1], 1.15)), xlabel="first operand")
    axes.yaxis.set_major_formatter(lambda share, _: f"{'≥' * int(share >= CEILING)}{share:.0%}")
    axes.grid(axis="y")
    keys = [Line2D([], [], ls="", marker="o", ms=4, color=colour) for colour in shown.values()]
    canvas.legend_below(axes, keys, list(shown), 3)
    return axes.figure


def accuracy_plots(overview: Overview) -> list[Plot]:
    """Of each type, the functions that use the most of their limits."""
    limited = [
        one
        for alike in measured_in(overview).values()
        for one in alike
        if one.accuracy.points and math.isfinite(one.accuracy.limit)
    ]
    plots = []
    for type in ("f32", "f64", "f16"):  # the page starts with the first
        of_type = (one for one in limited if one.type == type)
        functions = list(grouped(of_type, lambda one: one.function).values())
        functions.sort(key=lambda alike: -max(one.accuracy.share for one in alike))
        for alike in functions[:MOST_PLOTS]:
            title = f"{alike[0].function} {type}"
            subtitle = f"the largest share of the limit in {text.counted(len(alike), 'case')}"
            by_device = grouped(alike, lambda one: overview.labels[one.case.device])
            draw = partial(error_plot, by_device=by_device)
            plots.append(Plot("accuracy", type, title, subtitle, draw))
    return plots
