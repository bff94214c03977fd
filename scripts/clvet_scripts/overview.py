"""The verdict, the failures and the test-by-device matrix."""

import statistics
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .judging import Gate
from .records import STATUSES
from .results import Case, Ceilings, Device, Run, grouped
from .text import counted

# Each of clvet's judgements has a tone; a cell takes the gravest among its cases.
TONES = {
    "failed": "bad",
    "unexpected pass": "bad",
    "expected failure": "known",
    "known defect": "known",
    "known flake": "known",
    "passed": "good",
    "skipped": "none",
}
GRAVEST_FIRST = list(dict.fromkeys(TONES.values()))


def merge_cases(runs: list[Run]) -> list[Case]:
    """Of several records of one case a failure counts, else a benchmark's, else the last."""
    cases = [case for run in sorted(runs, key=lambda run: run.is_bench) for case in run.cases]
    return [
        max(reversed(records), key=lambda case: STATUSES.index(case.status))
        for records in grouped(cases, lambda case: case.identity).values()
    ]


def find_repeats(runs: list[Run]) -> list[str]:
    """Warns of benchmarks that hide others, as those of two boards with one name would."""
    warnings, files = [], dict[object, str]()
    for run in (run for run in runs if run.is_bench):
        hidden = Counter(files[case.identity] for case in run.cases if case.identity in files)
        warnings += [
            f"{run.path.name} repeats {counted(count, 'case')} of {name}, and its times count. "
            "If they are of two boards, give each a --label."
            for name, count in hidden.items()
        ]
        files |= {case.identity: run.path.name for case in run.cases}
    return warnings


def label_devices(devices: Iterable[Device]) -> dict[Device, str]:
    """The id, after the machine if that has a label or is one of several, and with a number if that
    still leaves some alike."""
    distinct = list(dict.fromkeys(devices))
    several = len({device.machine for device in distinct}) > 1

    def name(device: Device) -> str:
        return f"{device.machine[:40] if several or device.label else ''} {device.id}".strip()

    return {
        device: label if len(alike) == 1 else f"{label} #{number}"
        for label, alike in grouped(distinct, name).items()
        for number, device in enumerate(alike, 1)
    }


def typical(figures: Iterable[float]) -> float:
    return statistics.median(list(filter(None, figures)) or [0])


class Cell(NamedTuple):
    tone: str
    passed: int
    ran: int
    largest: Case | None  # of the timed cases


class TestRow(NamedTuple):
    name: str
    cells: list[Cell | None]


class Group(NamedTuple):
    """A workload, or a group of API tests."""

    name: str
    cells: list[Cell | None]
    tests: list[TestRow]


@dataclass
class Overview:
    cases: list[Case]
    gate: Gate
    labels: dict[Device, str]

    def tone(self, case: Case) -> str:
        return TONES[self.gate.judgements[case]]

    def counts(self) -> Counter[str]:
        return Counter(self.gate.judgements[case] for case in self.cases)

    def failures(self, tone: str) -> list[list[Case]]:
        """The cases of one test that end alike on one device are shown as one."""
        cases = (case for case in self.cases if self.tone(case) == tone)
        return list(grouped(cases, lambda case: (case.test, case.device, case.status)).values())

    def skips(self) -> list[tuple[tuple[Device, str], int]]:
        skipped = (case for case in self.cases if case.status == "skip")
        return Counter((case.device, case.reason) for case in skipped).most_common()

    def ceilings(self, device: Device, arithmetic: str = "f32") -> Ceilings:
        """The one figure that the page gives for each, with the most threads that were used."""
        own = [case for case in self.cases if case.device == device and any(case.ceilings)]
        threads = max((case.threads for case in own), default=0)
        return self.ceilings_with(device, threads, arithmetic)

    def ceilings_with(self, device: Device, threads: int, arithmetic: str) -> Ceilings:
        own = [case for case in self.cases if case.device == device and case.threads == threads]
        return Ceilings(
            typical(case.ceilings.bytes_per_ns for case in own),
            typical(
                case.ceilings.operations_per_ns for case in own if case.arithmetic == arithmetic
            ),
            typical(case.ceilings.launch_ns for case in own),
        )

    def cell(self, cases: list[Case]) -> Cell:
        timed = [case for case in cases if case.has_rate]
        timed.sort(key=lambda case: (case.bytes, case.memory == "copy", case.threads))
        return Cell(
            tone=min(map(self.tone, cases), key=GRAVEST_FIRST.index),
            passed=sum(case.status == "pass" for case in cases),
            ran=sum(case.status != "skip" for case in cases),
            largest=timed[-1] if timed else None,
        )

    def cells(self, cases: list[Case], devices: list[Device]) -> list[Cell | None]:
        by_device = grouped(cases, lambda case: case.device)
        return [self.cell(by_device[one]) if one in by_device else None for one in devices]

    def matrix(self, devices: list[Device], most_tests: int) -> tuple[list[Group], int]:
        """Failures come first. Also returns how many tests were left out."""
        tests = list(grouped(self.cases, lambda case: case.test).values())
        tests.sort(key=lambda cases: (self.cell(cases).tone != "bad", not cases[0].is_benchmark))
        groups = []
        for name, members in grouped(tests[:most_tests], lambda cases: cases[0].group).items():
            rows = [TestRow(cases[0].test, self.cells(cases, devices)) for cases in members]
            everything = [case for cases in members for case in cases]
            groups.append(Group(name, self.cells(everything, devices), rows))
        return groups, max(len(tests) - most_tests, 0)
