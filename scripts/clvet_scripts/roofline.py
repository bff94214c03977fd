"""The roofline plot."""

import math

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from . import canvas, text
from .canvas import FAINT, INK, Axes, Margins, literal, variant_colour, variant_order
from .results import Case, Ceilings, grouped

HEIGHT = 3.3
MARGINS = Margins(left=0.75, right=0.2, bottom=0.75)
Box = tuple[float, float, float, float]  # left, bottom, right, top, in points


def position(case: Case) -> tuple[float, float]:
    return case.operations / case.bytes, case.operations / case.median_ns


def draw_roof(axes: Axes, ceilings: Ceilings, unit: str) -> None:
    bandwidth, peak = ceilings.bytes_per_ns, ceilings.operations_per_ns
    left, right = axes.get_xlim()
    corners = [left, peak / bandwidth if peak else right, right]
    heights = [min(bandwidth * corner, peak or math.inf) for corner in corners]
    axes.plot(corners, heights, color=INK, linewidth=1.4)
    axes.fill_between(corners, axes.get_ylim()[0], heights, color="#2563d9", alpha=0.05)
    lines = [f"copy {text.rate(bandwidth, 'B')}"] + [f"FMA {text.rate(peak, unit)}"] * bool(peak)
    axes.text(0.02, 0.98, "\n".join(lines), transform=axes.transAxes, va="top", linespacing=1.5)


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def name_points(axes: Axes, cases: list[Case]) -> None:
    """Names the fastest point of each problem, at the nearest spot that covers nothing."""

    def in_points(case: Case) -> tuple[float, float]:
        x, y = axes.transData.transform(position(case)) * 72 / axes.figure.dpi
        return x, y

    taken: list[Box] = [(x - 3, y - 3, x + 3, y + 3) for x, y in map(in_points, cases)]
    least_x, most_x = MARGINS.left * 72, canvas.WIDE_CARD_WIDTH * 72
    least_y, most_y = MARGINS.bottom * 72, (MARGINS.bottom + HEIGHT) * 72 - 36
    for alike in grouped(cases, lambda case: (case.workload, case.shape)).values():
        best = min(alike, key=lambda case: case.median_ns)
        name = literal(f"{best.workload[:16]} {best.shape}", 36)
        (x, y), width = in_points(best), 4.0 * len(name)
        spots = [
            (dx, dy)
            for dy in sorted(range(-94, 90, 9), key=lambda dy: abs(dy + 4))
            for dx in (6, -6 - width)
            if least_x < x + dx < most_x - width and least_y < y + dy < most_y
        ]
        for dx, dy in spots:
            box = (x + dx, y + dy, x + dx + width, y + dy + 8.5)
            if any(overlap(box, other) for other in taken):
                continue
            taken.append(box)
            leader = {"arrowstyle": "-", "color": "#b8c0cc", "linewidth": 0.6, "shrinkA": 0}
            axes.annotate(
                name,
                position(best),
                (dx if dx > 0 else -6, dy + 4),
                textcoords="offset points",
                ha="left" if dx > 0 else "right",
                va="center",
                size=7.5,
                color=FAINT,
                arrowprops=leader if abs(dy + 4) > 10 else None,
            )
            break


def draw_points(axes: Axes, cases: list[Case]) -> None:
    by_variant = grouped(cases, lambda case: case.variant)
    variants = sorted(by_variant, key=variant_order)
    for variant in variants:
        colour, own = variant_colour(variant), by_variant[variant]
        faces = [colour if one.exceeds_cache or one.is_compute_bound else "white" for one in own]
        across, up = zip(*map(position, own), strict=True)
        axes.scatter(across, up, s=26, facecolors=faces, edgecolors=colour, zorder=3)
    keys = [Line2D([], [], marker="o", ls="", color=variant_colour(one)) for one in variants]
    labels = [canvas.variant_key(variant, cases) for variant in variants]
    if not all(case.exceeds_cache or case.is_compute_bound for case in cases):
        keys.append(Line2D([], [], marker="o", ls="", color=FAINT, markerfacecolor="white"))
        labels.append("in cache")
    canvas.legend_below(axes, keys, labels, len(keys), longest=40)


def roofline(title: str, subtitle: str, cases: list[Case], ceilings: Ceilings) -> Figure:
    axes = canvas.new_axes(title, subtitle, canvas.WIDE_CARD_WIDTH, HEIGHT, MARGINS)
    unit = "OP" if cases[0].type == "i32" else "FLOP"
    across, up = zip(*map(position, cases), strict=True)
    bandwidth, peak = ceilings.bytes_per_ns, ceilings.operations_per_ns
    ridge = [peak / bandwidth] if peak and bandwidth else []
    axes.set(xscale="log", xlim=(min([*across, *ridge]) / 4, max([*across, *ridge]) * 6))
    axes.set(yscale="log", ylim=(min(up) / 3, max(*up, peak) * 3))
    axes.set(xlabel=f"{unit} per byte", ylabel=f"G{unit}/s")
    canvas.plain_log_ticks(axes.xaxis)
    canvas.plain_log_ticks(axes.yaxis)
    axes.grid()
    if bandwidth:
        draw_roof(axes, ceilings, unit)
    else:
        axes.text(0.02, 0.98, "no ceilings were measured", transform=axes.transAxes, va="top")
    draw_points(axes, cases)
    name_points(axes, cases)
    return axes.figure
