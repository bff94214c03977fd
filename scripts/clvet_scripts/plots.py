"""The plots of variants, of where the time goes, of scaling and of change."""

import math
from collections.abc import Callable

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator

from . import canvas, text
from .canvas import CARD_WIDTH, FAINT, INK, WIDE_CARD_WIDTH, Axes, Margins, literal
from .records import Record
from .results import Case, grouped

ROW_HEIGHT = 0.215  # inches
MOST_ROWS = 40
PHASE_COLOURS = {"upload": "#7cc4bd", "kernel": "#2563d9", "download": "#f0b865"}
CHANGE_COLOURS = {"slower": "#cf2f3b", "faster": "#17864b", "unclear": "#d9a021"}
LINE_STYLES = [("-", "o"), ("--", "s"), (":", "^"), ("-.", "D"), ((0, (1, 3)), "v"), ("-", "x")]
PlaceOf = Callable[[Case], str]


def row_axes(title: str, subtitle: str, width: float, rows: int, margins: Margins) -> Axes:
    if rows > MOST_ROWS:
        subtitle, rows = f"first {MOST_ROWS} of {rows:,} rows; {subtitle}", MOST_ROWS
    axes = canvas.new_axes(title, subtitle, width, rows * ROW_HEIGHT, margins)
    axes.set_ylim(rows - 0.5, -0.5)
    axes.set_axis_off()
    return axes


def write_in_row(axes: Axes, row: int, across: float, words: str, **style: object) -> None:
    """`across` is 0 at the left of the axes and 1 at their right."""
    axes.text(across, row, words, transform=axes.get_yaxis_transform(), va="center", **style)


def reach(case: Case) -> float:
    """Of a whisker that spans the middle half of the samples."""
    return min(case.spread or 0, 1) / 2


def variants(title: str, subtitle: str, cases: list[Case], place_of: PlaceOf) -> Figure:
    places = grouped(cases, place_of)
    rows: list[tuple[str, Case | None, Case | None]] = []
    for place, own in places.items():
        naive = next((case for case in own if case.variant == "naive"), None)
        rows += [(place, None, None)] * (len(places) > 1)
        ordered = sorted(own, key=lambda case: canvas.variant_order(case.variant))
        rows += [(case.maker, case, naive) for case in ordered]
    axes = row_axes(title, subtitle, CARD_WIDTH, len(rows), Margins(0.78, 1.45, 0.12))
    fastest = min(case.median_ns for case in cases)
    axes.set_xlim(0, max(1, *(fastest / one.median_ns * (1 + reach(one)) for one in cases)))
    for row, (label, case, naive) in enumerate(rows[:MOST_ROWS]):
        if not case:
            write_in_row(axes, row, -0.373, literal(label), size=8.5, weight="bold", color=FAINT)
            continue
        length = fastest / case.median_ns
        axes.barh(row, length, 0.68, color=canvas.variant_colour(case.variant))
        if case.spread:
            ends = [length * (1 + side * reach(case)) for side in (-1, 1)]
            axes.plot(ends, [row, row], color=INK, lw=0.9, marker="|", ms=4, clip_on=False)
        write_in_row(axes, row, -0.04, literal(label, 9), ha="right")
        write_in_row(axes, row, 1.52, case.rate_text, ha="right")
        if naive and case is not naive:
            gain = f"{text.figure(naive.median_ns / case.median_ns)}×"
            write_in_row(axes, row, 1.77, gain, ha="right", color=FAINT)
    return axes.figure


def phases(title: str, subtitle: str, rows: list[tuple[str, Case]]) -> Figure:
    axes = row_axes(title, subtitle, WIDE_CARD_WIDTH, len(rows), Margins(2.35, 0.75, 0.36))
    axes.set_xlim(0, 1)
    for row, (label, case) in enumerate(rows[:MOST_ROWS]):
        times = [case.upload_ns, case.median_ns, case.download_ns]
        shares = [time / sum(times) for time in times]
        starts = [sum(shares[:index]) for index in range(3)]
        bars = axes.barh([row] * 3, shares, 0.74, starts, color=list(PHASE_COLOURS.values()))
        for start, share, ink in zip(starts, shares, (INK, "white", INK), strict=True):
            if share > 0.1:
                middle = start + share / 2
                write_in_row(axes, row, middle, f"{share:.0%}", ha="center", size=7.5, color=ink)
        write_in_row(axes, row, -0.02, literal(label, 38), ha="right", size=8.5)
        write_in_row(axes, row, 1.21, text.duration(sum(times)), ha="right", size=8.5)
    canvas.legend_below(axes, list(bars), list(PHASE_COLOURS), 3)
    return axes.figure


def mark_sizes(axes: Axes, cases: list[Case]) -> None:
    sizes = sorted({case.bytes for case in cases})
    shown = sizes[:: -math.ceil(len(sizes) / 5)]
    axes.set_xscale("log")
    axes.set_xticks(shown, [text.size(size) for size in shown], size=8)
    axes.xaxis.set_minor_locator(NullLocator())


def scaling(title: str, subtitle: str, cases: list[Case], place_of: PlaceOf) -> Figure:
    places = grouped(cases, place_of)
    if len(places) > len(LINE_STYLES):
        subtitle = f"first {len(LINE_STYLES)} of {len(places)} settings; {subtitle}"
    styles = dict(zip(places, LINE_STYLES, strict=False))
    names = sorted({case.variant for case in cases}, key=canvas.variant_order)[:8]
    keys = {
        canvas.variant_key(name, cases): Line2D([], [], lw=3, color=canvas.variant_colour(name))
        for name in names
    }
    rated = max(cases, key=lambda case: case.is_compute_bound)  # all lines take its unit
    for place, (dashes, marker) in styles.items() if len(styles) > 1 else ():
        keys[place] = Line2D([], [], color=FAINT, ls=dashes, marker=marker, ms=3.5, lw=1)
    columns = 4 if max(map(len, keys)) < 10 else 2
    margins = Margins(0.68, 0.25, 0.36 + 0.18 * math.ceil(len(keys) / columns))
    axes = canvas.new_axes(title, subtitle, CARD_WIDTH, 1.6, margins)
    for (place, name), line in grouped(cases, lambda case: (place_of(case), case.variant)).items():
        if place in styles and name in names:
            (dashes, marker), colour = styles[place], canvas.variant_colour(name)
            across = [case.bytes for case in line]
            amounts = [case.operations for case in line] if rated.is_compute_bound else across
            up = [amount / case.median_ns for amount, case in zip(amounts, line, strict=True)]
            axes.plot(across, up, color=colour, ls=dashes, marker=marker, ms=3.5, lw=1.4)
    mark_sizes(axes, cases)
    axes.set(ylabel=f"G{rated.rate_unit}/s", ylim=(0, None))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.tick_params(axis="x", pad=6)
    axes.grid(axis="y")
    canvas.legend_below(axes, list(keys.values()), list(keys), columns)
    return axes.figure


def change(title: str, subtitle: str, cases: list[Record], threshold: float) -> Figure:
    """A histogram, so that it reads the same for ten cases and for a hundred thousand."""
    axes = canvas.new_axes(title, subtitle, WIDE_CARD_WIDTH, 1.9, Margins(0.75, 0.3, 0.75))
    octaves = {
        name: [min(max(math.log2(case.number("ratio")), -3), 3) for case in alike]
        for name, alike in grouped(cases, lambda case: case.text("change")).items()
    }
    limit = math.log2(1 + threshold)
    reach = math.ceil(max(1, *(abs(one) for alike in octaves.values() for one in alike)))
    colours = [CHANGE_COLOURS.get(name, "#9aa5b4") for name in octaves]
    axes.axvspan(-limit, limit, color=canvas.GRID, alpha=0.6, linewidth=0)
    axes.hist(list(octaves.values()), 61, (-reach, reach), stacked=True, color=colours, rwidth=0.85)
    ticks = [reach * step / 2 for step in range(-2, 3)]
    axes.set_xticks(ticks, [f"{2**tick:.2g}×" for tick in ticks])
    axes.set(xlabel="new time ÷ earlier time", ylabel="cases")
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.grid(axis="y")
    keys = [Line2D([], [], lw=6, color=colour, solid_capstyle="butt") for colour in colours]
    canvas.legend_below(axes, keys, list(octaves), len(keys))
    return axes.figure
