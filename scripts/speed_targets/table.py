"""Judges result files against the targets, in Markdown."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from clvet_scripts import text
from clvet_scripts.results import Case, Device, Run, grouped

from .targets import CUDA_AGAINST_OPENCL, PLATFORMS, Ceiling, Library, Platform, Target

NOT_MEASURED = "not measured"
PRECISION = 0.01  # to which bench finds a median


class Row(NamedTuple):
    """What one run says of a target."""

    own: Case | None = None
    peer: str = ""
    ratio: float = 0
    on_cuda: Case | None = None
    devices: tuple[Device, ...] = ()


def escaped(words: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", " ".join(words.split()))


def backend_of(case: Case) -> str:
    return case.device.id.partition(":")[0]


def find_case(run: Run, name: str, backend: str, device_type: str) -> Case | None:
    """On OpenMP, the one with the most threads."""
    found = [
        case
        for case in run.cases
        if case.name == name
        and case.status != "skip"
        and case.memory == "copy"
        and (backend_of(case), case.device.type) == (backend, device_type)
    ]
    return max(found, key=lambda case: case.threads) if found else None


def measure(target: Target, run: Run, device_type: str, backend: str) -> Row:
    own = find_case(run, target.case, backend, device_type)
    if not own or not own.has_rate:
        return Row(own)
    on_cuda = find_case(run, target.case, "cuda", device_type)
    row = Row(own, on_cuda=on_cuda, devices=tuple(case.device for case in (own, on_cuda) if case))
    if isinstance(target.peer, Library):
        peer = find_case(run, target.case_of("lib"), target.peer.backend, device_type)
        if not peer or not peer.has_rate:
            return row
        ratio = peer.median_ns / own.median_ns
        return row._replace(peer=peer.rate_text, ratio=ratio, devices=(*row.devices, peer.device))
    if target.peer is Ceiling.COPY:
        amount, ceiling, unit = target.bytes or own.bytes, own.ceilings.bytes_per_ns, "B"
    else:
        amount, ceiling, unit = own.operations, own.ceilings.operations_per_ns, "FLOP"
    if not ceiling:
        return row
    return row._replace(peer=text.rate(ceiling, unit), ratio=amount / own.median_ns / ceiling)


def latest_row(target: Target, runs: list[Run], device_type: str, backend: str = "opencl") -> Row:
    """From the last run that decides the target, by a ratio or a failure; never the best one."""
    rows = [measure(target, run, device_type, backend) for run in reversed(runs)]
    return max(rows, key=lambda row: (outcome(target, row) != NOT_MEASURED, bool(row.own)))


def outcome(target: Target, row: Row) -> str:
    if row.own and row.own.status != "pass":
        return f"**{row.own.status}**"
    return NOT_MEASURED if not row.ratio else "met" if row.ratio >= target.factor else "**short**"


def ratio_text(ratio: float) -> str:
    """Rounded down, so that a ratio that is short never reads as its target."""
    return f"{math.floor(ratio * 100 + 1e-9) / 100:.2f}"


def own_cells(target: Target, own: Case | None) -> list[str]:
    if not own or not own.has_rate:
        return ["", ""]
    rate = text.rate(target.bytes / own.median_ns, "B") if target.bytes else own.rate_text
    return [text.duration(own.median_ns), rate]


def cuda_cell(row: Row) -> str:
    if row.on_cuda and row.on_cuda.status != "pass":
        return f"**{row.on_cuda.status}**"
    if not row.own or not row.on_cuda or not row.on_cuda.has_rate:
        return NOT_MEASURED
    ratio = row.own.median_ns / row.on_cuda.median_ns
    return f"{ratio_text(ratio)} {'met' if ratio >= CUDA_AGAINST_OPENCL else '**short**'}"


def peer_name(peer: Ceiling | Library) -> str:
    return peer.name if isinstance(peer, Library) else peer.value


def cells(target: Target, row: Row) -> list[str]:
    return [
        f"`{target.case}`",
        f"{target.factor:g} × {peer_name(target.peer)}",
        *own_cells(target, row.own),
        row.peer,
        ratio_text(row.ratio) if row.ratio else "",
        outcome(target, row),
        cuda_cell(row),
    ]


def markdown_table(headings: list[str], rows: Iterable[list[str]]) -> list[str]:
    lines = [headings, ["---"] * len(headings), *rows]
    return [f"| {' | '.join(line[: len(headings)])} |" for line in lines]


def describe(device: Device) -> str:
    units = text.counted(device.compute_units, "compute unit")
    return escaped(f"{device.id}, {device.name}, {units}, driver {device.driver}")


def platform_section(platform: Platform, runs: list[Run]) -> list[str]:
    rows = [(target, latest_row(target, runs, platform.device_type)) for target in platform.targets]
    outcomes = grouped(rows, lambda pair: outcome(*pair).strip("*"))
    counts = ", ".join(f"{len(outcomes[name])} {name}" for name in sorted(outcomes))
    devices = sorted({device for _, row in rows for device in row.devices})
    headings = ["Case", "Target", "Time", "Rate", "Peer's rate", "Ratio", "Result"]
    if platform.library_device.startswith("cuda"):
        headings.append(f"CUDA ÷ OpenCL, target {CUDA_AGAINST_OPENCL:g}")
    return [
        f"### {platform.title}",
        "",
        f"Of {len(rows)} targets: {counts}. Command: `scripts/speed-targets run "
        f"{platform.device_type} --results {platform.device_type}.jsonl`.",
        "",
        *([*(f"- {describe(device)}" for device in devices), ""] if devices else []),
        *markdown_table(headings, (cells(*pair) for pair in rows)),
        "",
    ]


class Gain(NamedTuple):
    opt: Case
    naive: Case

    @property
    def ratio(self) -> float:
        return self.naive.median_ns / self.opt.median_ns

    @property
    def is_loss(self) -> bool:
        """Beyond noise: the middle halves of the two cases' samples lie apart."""
        spreads = (self.opt.spread or 0) + (self.naive.spread or 0)
        return self.ratio < 1 - max(spreads / 2, PRECISION)


def gains_over_naive(runs: list[Run]) -> list[Gain]:
    gains = {}
    for run in runs:
        timed = {case.identity: case for case in run.cases if case.has_rate}
        for case in timed.values():
            key = (case.name.replace("/opt/", "/naive/", 1), *case.identity[1:])
            if case.variant == "opt" and key in timed:
                gains[case.identity] = Gain(case, timed[key])
    return list(gains.values())


def naive_section(platform: Platform, runs: list[Run]) -> list[str]:
    rows = []
    for device, gains in grouped(gains_over_naive(runs), lambda gain: gain.opt.device).items():
        if device.type != platform.device_type:
            continue
        lowest = min(gains, key=lambda gain: gain.ratio)
        slower = sum(gain.is_loss for gain in gains)
        worst = f"{ratio_text(lowest.ratio)}, {escaped(lowest.opt.name)}"
        result = "**short**" if slower else "met"
        rows.append([describe(device), str(len(gains)), str(slower), worst, result])
    headings = ["Device", "Cases", "Slower than `naive`", "Lowest ratio", "Result"]
    return [
        "`opt` should be no slower than `naive`, beyond noise. "
        "Command: `clvet bench --device DEVICE --results all.jsonl`.",
        "",
        *markdown_table(headings, rows or [["", "", "", "", NOT_MEASURED]]),
        "",
    ]


def sections_of(made: dict[str, list[str]], runs: list[Run], present: str) -> str:
    """Keeps the present section of a type of device that no run used, since few hosts have both."""
    kept = {part.partition("\n")[0]: part for part in re.split(r"(?m)^(?=### )", present)}
    used = {case.device.type for run in runs for case in run.cases}
    sections = []
    for device_type, lines in made.items():
        is_kept = device_type not in used and lines[0] in kept
        sections += [kept[lines[0]].rstrip(), ""] if is_kept else lines
    return "\n".join(sections)


def make_tables(runs: list[Run], present: str) -> str:
    made = {
        name: platform_section(platform, runs) + naive_section(platform, runs)
        for name, platform in PLATFORMS.items()
    }
    return sections_of(made, runs, present)
