"""A soak's speed, power, temperature and errors, on one time axis."""

import math
import statistics
from collections.abc import Callable
from functools import partial

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from . import canvas, text
from .canvas import FAINT, TITLE_HEIGHT, Axes, Margins
from .gallery import Plot
from .overview import Overview
from .results import Case, Device, Run, grouped
from .soak_records import Moment

WIDTH, PANEL_HEIGHT, GAP = 12.3, 0.95, 0.2  # inches
MOST_POINTS = 400
CASE_COLOURS = ["#2563d9", "#13a39a", "#8a4fd3", "#7f9c2b", "#c2578f", "#5d6878"]
POWER, HEAT, ERROR, OUTAGE, THROTTLED = "#e8890c", "#b4532a", "#cf2f3b", "#1c2430", "#fdf1d0"


class Timeline:
    """Moments in at most MOST_POINTS bins, so that a week draws as fast as a minute."""

    def __init__(self, moments: list[Moment]) -> None:
        self.moments = moments
        self.seconds = max(moment.seconds for moment in moments) or 1
        self.unit, self.step = next(
            (unit, step)
            for unit, step in (("hours", 3600), ("minutes", 60), ("seconds", 1))
            if self.seconds > 3 * step or step == 1
        )

    def bins(self, moments: list[Moment]) -> list[list[Moment]]:
        by_bin = grouped(moments, lambda one: int(one.seconds / self.seconds * MOST_POINTS))
        return [by_bin[key] for key in sorted(by_bin)]

    def series(
        self,
        moments: list[Moment],
        value: Callable[[Moment], float | None],
        combine: Callable[[list[float]], float],
    ) -> tuple[list[float], list[float]]:
        bins = self.bins([moment for moment in moments if value(moment) is not None])
        across = [statistics.fmean(one.middle for one in alike) / self.step for alike in bins]
        return across, [combine([value(one) or 0 for one in alike]) for alike in bins]


def say_missing(axes: Axes, words: str) -> None:
    axes.text(0.5, 0.5, words, transform=axes.transAxes, ha="center", va="center", color=FAINT)
    axes.set_yticks([])


def draw_speeds(axes: Axes, timeline: Timeline, cases: list[Case]) -> dict[str, Line2D]:
    """One case is drawn in its own unit, and several as shares of their speeds at the start."""
    by_case = grouped(timeline.moments, lambda moment: moment.case)
    timed = [case for case in cases if case.soak and case.soak.start_ns]
    keys = {}
    for number, case in enumerate(timed):
        scale = case.amount if len(timed) == 1 else 100 * (case.soak.start_ns if case.soak else 0)
        moments = by_case.get((case.name, case.memory, case.threads), [])
        across, times = timeline.series(moments, lambda one: one.launch_ns, statistics.median)
        colour = CASE_COLOURS[min(number, len(CASE_COLOURS) - 1)]
        (line,) = axes.plot(across, [scale / time for time in times], color=colour, lw=1.3)
        is_named = number < len(CASE_COLOURS) - 1 or len(timed) == len(CASE_COLOURS)
        mode = f" {case.memory}" * (case.memory != "copy")
        keys[case.name + mode if is_named else "other cases"] = line
    axes.set_ylabel(f"G{timed[0].rate_unit}/s" if len(timed) == 1 else "% of the start")
    axes.set_ylim(0, axes.get_ylim()[1] * 1.12)
    if not timed:
        say_missing(axes, "no launch was timed")
    return keys


def draw_sensor(
    axes: Axes, series: tuple[list[float], list[float]], noun: str, colour: str
) -> None:
    if series[0]:
        axes.plot(*series, color=colour, lw=1.3)
    else:
        say_missing(axes, f"the {noun} sensor is missing")


def draw_errors(axes: Axes, timeline: Timeline) -> None:
    erring = [moment for moment in timeline.moments if moment.errors]
    across, counts = timeline.series(erring, lambda moment: moment.errors, sum)
    axes.vlines(across, 0, counts, color=ERROR, lw=1.8)
    lost = [moment for moment in timeline.moments if moment.is_outage]
    outages = timeline.series(lost, lambda _: 1, sum)[0]
    axes.plot(
        outages,
        [0.88] * len(outages),
        "v",
        color=OUTAGE,
        ms=5,
        transform=axes.get_xaxis_transform(),
    )
    axes.set(ylabel="errors", ylim=(0, max(counts, default=1) * 1.35))
    axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    if not counts and not outages:
        say_missing(axes, "no errors")


def stack_axes(title: str, subtitle: str, count: int, bottom: float) -> list[Axes]:
    height = count * PANEL_HEIGHT + (count - 1) * GAP
    frame = canvas.new_axes(title, subtitle, WIDTH, height, Margins(0.85, 0.25, bottom))
    figure, box, whole = frame.figure, frame.get_position(), TITLE_HEIGHT + height + bottom
    frame.remove()
    panels: list[Axes] = []
    for above in range(count):
        low = box.y0 + (count - 1 - above) * (PANEL_HEIGHT + GAP) / whole
        shared = panels[0] if panels else None
        panels.append(
            figure.add_axes((box.x0, low, box.width, PANEL_HEIGHT / whole), sharex=shared)
        )
        panels[-1].yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        panels[-1].tick_params(labelbottom=above == count - 1)
        panels[-1].grid()
    return panels


def timeline_plot(title: str, subtitle: str, moments: list[Moment], cases: list[Case]) -> Figure:
    timeline = Timeline(moments)
    rows = math.ceil((min(len(cases), len(CASE_COLOURS)) + 2) / 4)
    speed, power, heat, errors = stack_axes(title, subtitle, 4, 0.55 + 0.2 * rows)
    keys = draw_speeds(speed, timeline, cases)
    draw_sensor(
        power, timeline.series(moments, lambda one: one.watts, statistics.fmean), "power", POWER
    )
    draw_sensor(heat, timeline.series(moments, lambda one: one.celsius, max), "temperature", HEAT)
    draw_errors(errors, timeline)
    power.set(ylabel="watts", ylim=(0, power.get_ylim()[1] * 1.12))
    heat.set_ylabel("°C")
    errors.set(xlabel=timeline.unit, xlim=(0, timeline.seconds / timeline.step))
    errors.figure.align_ylabels()

    throttled = timeline.bins([moment for moment in moments if moment.is_throttled])
    spans = [(min(one.start for one in alike), alike[-1].seconds) for alike in throttled]
    bars = [(start / timeline.step, (end - start) / timeline.step) for start, end in spans]
    speed.broken_barh(bars, (0, speed.get_ylim()[1]), color=THROTTLED, zorder=0)
    if bars:
        keys["throttled"] = Line2D([], [], lw=7, color=THROTTLED)
    if any(moment.is_outage for moment in moments):
        keys["crash or hang"] = Line2D([], [], ls="", marker="v", color=OUTAGE)
    canvas.legend_below(errors, list(keys.values()), list(keys), 4, longest=48)
    return errors.figure


def soak_plot(overview: Overview, run: Run, device: Device, moments: list[Moment]) -> Plot:
    cases = [case for case in run.cases if case.device == device and case.soak]
    launches = sum(case.soak.launches for case in cases if case.soak)
    errors = sum(case.soak.errors for case in cases if case.soak)
    subtitle = f"{device.name}; {text.counted(errors, 'error')} in {launches:,} launches"
    if covers := next((case.energy_covers for case in cases if case.energy_covers), ""):
        subtitle += f"; the power is the {covers}'s"
    title = f"{overview.labels.get(device, device.id)}, from {run.header.text('started')}"
    return Plot("soak", "", title, subtitle, partial(timeline_plot, moments=moments, cases=cases))


def soak_plots(overview: Overview, runs: list[Run]) -> list[Plot]:
    return [
        soak_plot(overview, run, device, moments)
        for run in runs
        for device, moments in run.moments.items()
    ]
