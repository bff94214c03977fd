"""Judges result files against the targets over drawn shapes, in Markdown."""

from statistics import geometric_mean

from clvet_scripts.results import Run

from .streams import Streams
from .sweeps import FEWEST_SHAPES, LONGEST_NS, SHORTEST_NS, SWEEPS, Sweep
from .table import (
    NOT_MEASURED,
    Row,
    describe,
    latest_row,
    markdown_table,
    peer_name,
    ratio_text,
    sections_of,
)
from .targets import PLATFORMS, Platform

HEADINGS = ["Test", "Back end", "Peer", "Target: mean, lowest", "Shapes"]
HEADINGS += ["Geometric mean", "Lowest", "Highest", "Result"]


def counts(row: Row) -> bool:
    return bool(row.own and SHORTEST_NS <= row.ratio * row.own.median_ns <= LONGEST_NS)


def at_shape(sweep: Sweep | Streams, row: Row) -> str:
    workload, *_, shape = row.own.name.split("/") if row.own else ("", "")
    place = f"`{workload}` {shape}" if isinstance(sweep, Streams) else shape
    return f"{ratio_text(row.ratio)} at {place}"


def outcome(sweep: Sweep | Streams, rows: list[Row]) -> str:
    """A failure at any drawn shape decides it, whatever the peer's time was."""
    failures = [row.own.status for row in rows if row.own and row.own.status != "pass"]
    ratios = [row.ratio for row in rows if counts(row)]
    if failures or not ratios:
        return f"**{failures[0]}**" if failures else NOT_MEASURED
    if geometric_mean(ratios) < sweep.mean or min(ratios) < sweep.lowest:
        return "**short**"
    return "met" if len(ratios) >= FEWEST_SHAPES else "**too few shapes**"


def cells(sweep: Sweep | Streams, rows: list[Row]) -> list[str]:
    counted = sorted(filter(counts, rows), key=lambda row: row.ratio)
    figures = ["", "", ""]
    if counted:
        mean = geometric_mean(row.ratio for row in counted)
        figures = [ratio_text(mean), at_shape(sweep, counted[0]), at_shape(sweep, counted[-1])]
    target = [sweep.title, sweep.backend, peer_name(sweep.peer), f"{sweep.mean}, {sweep.lowest}"]
    return [*target, str(len(counted)), *figures, outcome(sweep, rows)]


def platform_section(platform: Platform, seed: int, runs: list[Run]) -> list[str]:
    name = platform.device_type
    measured = [
        (sweep, [latest_row(target, runs, name, sweep.backend) for target in sweep.draw(seed)])
        for sweep in SWEEPS[name]
    ]
    devices = sorted({device for _, rows in measured for row in rows for device in row.devices})
    return [
        f"### {platform.title}, drawn shapes",
        "",
        f"Command: `scripts/speed-targets run {name} --draw {seed} --results drawn.jsonl`.",
        "",
        *([*(f"- {describe(device)}" for device in devices), ""] if devices else []),
        *markdown_table(HEADINGS, (cells(*pair) for pair in measured)),
        "",
    ]


def make_sweep_tables(runs: list[Run], present: str, seed: int) -> str:
    made = {name: platform_section(platform, seed, runs) for name, platform in PLATFORMS.items()}
    return sections_of(made, runs, present)
