"""Decides which plots a set of results gets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from matplotlib.figure import Figure

from . import plots
from .judging import Comparison
from .overview import Overview
from .results import Case, Device, grouped
from .roofline import roofline
from .series import Series, find_series

MOST_POINTS = 200


@dataclass
class Plot:
    kind: str
    precision: str  # the page shows one at a time
    title: str
    subtitle: str
    draw: Callable[[str, str], Figure]

    def figure(self) -> Figure:
        return self.draw(self.title, self.subtitle)


class Gallery:
    def __init__(self, overview: Overview, benchmarked: set[Case]) -> None:
        """A workload's brief timings from `clvet run` are plotted only if it has no better ones."""
        self.overview, self.labels = overview, overview.labels
        timed = [case for case in overview.cases if case.has_rate]
        careful = [case for case in timed if case in benchmarked]
        covered = {(case.workload, case.type, case.device) for case in careful}
        brief = [case for case in timed if (case.workload, case.type, case.device) not in covered]
        self.series = find_series(careful, 3) + find_series(brief, 1)
        self.series.sort(
            key=lambda series: (series.first.precision != "f32", series.first.workload)
        )
        self.brief = set(brief)
        self.shows_memory = len({case.memory for case in timed}) > 1
        self.shows_threads = len({case.threads for case in timed} - {0}) > 1

    def setting_of(self, case: Case) -> list[str]:
        threads = [f"{case.threads} thr."] * (self.shows_threads and case.threads > 0)
        return [case.memory] * self.shows_memory + threads

    def place_of(self, case: Case) -> str:
        return ", ".join([self.labels[case.device], *self.setting_of(case)])

    def noting_brevity(self, subtitle: str, cases: list[Case]) -> str:
        return subtitle if self.brief.isdisjoint(cases) else f"briefly timed; {subtitle}"

    def by_precision_and_device(self) -> Iterator[tuple[str, Device, list[list[Case]]]]:
        """With the cases of each series' largest shape on that device."""
        for precision, alike in grouped(self.series, lambda one: one.first.precision).items():
            for device in dict.fromkeys(case.device for one in alike for case in one.cases):
                yield precision, device, [top for one in alike if (top := one.largest_on(device))]

    def rooflines(self) -> Iterator[Plot]:
        for precision, device, problems in self.by_precision_and_device():
            cases = [case for problem in problems for case in problem if case.operations]
            if not cases:
                continue
            usual = max(cases, key=lambda case: (case.memory == "copy", case.threads))
            cases = [case for case in cases if self.place_of(case) == self.place_of(usual)]
            ceilings = self.overview.ceilings_with(device, usual.threads, usual.arithmetic)
            draw = partial(roofline, cases=cases[:MOST_POINTS], ceilings=ceilings)
            title = f"{precision} on {self.place_of(usual)}"
            yield Plot("roofline", precision, title, self.noting_brevity(device.name, cases), draw)

    def variants(self, series: Series) -> Plot:
        cases = series.fullest
        first, alone = cases[0], len(set(map(self.place_of, cases))) == 1
        subtitle = f"{first.shape} on {self.place_of(first)}" if alone else first.shape
        if share := max(case.roofline_share for case in cases):
            subtitle += f"; best {share:.0%} of roofline"
        subtitle = self.noting_brevity(subtitle, cases)
        draw = partial(plots.variants, cases=cases, place_of=self.place_of)
        return Plot("variants", first.precision, f"{first.workload} {first.type}", subtitle, draw)

    def phases(self) -> Iterator[Plot]:
        for precision, device, problems in self.by_precision_and_device():
            rows = []
            for problem in problems:
                own = [case for case in problem if case.variant != "lib"] or problem
                for alike in grouped(own, self.place_of).values():
                    best = min(alike, key=lambda case: case.median_ns)
                    setting = "".join(f", {word}" for word in self.setting_of(best))
                    rows.append((f"{best.workload} {best.shape}{setting}", best))
            if not any(case.upload_ns + case.download_ns for _, case in rows):
                continue
            title = f"{precision} on {self.labels[device]}"
            subtitle = self.noting_brevity(device.name, [case for _, case in rows])
            yield Plot("phases", precision, title, subtitle, partial(plots.phases, rows=rows))

    def scaling(self, series: Series) -> Plot:
        first = series.first
        draw = partial(plots.scaling, cases=series.cases, place_of=self.place_of)
        title = f"{first.workload} {first.type}"
        return Plot(
            "scaling", first.precision, title, self.noting_brevity(series.span, series.cases), draw
        )

    def plots(self) -> list[Plot]:
        return [
            *self.rooflines(),
            *map(self.variants, self.series),
            *self.phases(),
            *(self.scaling(series) for series in self.series if len(series.sizes) > 1),
        ]


def change_plot(comparison: Comparison) -> Plot | None:
    timed = [case for case in comparison.answer.parts("cases") if case.number("ratio")]
    threshold = comparison.answer.number("threshold")
    draw = partial(plots.change, cases=timed, threshold=threshold)
    subtitle = f"against {comparison.old.name}; the band is the threshold of {threshold:.0%}"
    return Plot("change", "", comparison.new.name, subtitle, draw) if timed else None
