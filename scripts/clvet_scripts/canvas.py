"""What all plots share: the style, safe labels, and the way out of matplotlib."""

import io
import warnings
from typing import Any, NamedTuple

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from .results import Case
from .text import printable

Axes = Any  # Debian's matplotlib has no type hints

INK, FAINT, GRID = "#1c2430", "#5d6878", "#e4e8ee"
VARIANT_COLOURS = {"naive": "#9aa5b4", "opt": "#2563d9", "lib": "#e8890c", "tensor": "#8a4fd3"}
OTHER_COLOURS = ["#13a39a", "#c2578f", "#7f9c2b"]
CARD_WIDTH, WIDE_CARD_WIDTH = 4.0, 6.1  # inches
TITLE_HEIGHT = 0.58

matplotlib.rcdefaults()
matplotlib.rcParams.update(
    {
        "svg.fonttype": "none",
        "svg.hashsalt": "clvet",
        "font.sans-serif": ["Liberation Sans", "Arial", "Helvetica", "DejaVu Sans"],
        "font.size": 9,
        "text.color": INK,
        "axes.edgecolor": GRID,
        "axes.labelcolor": FAINT,
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "grid.color": GRID,
        "xtick.color": FAINT,
        "ytick.color": FAINT,
        "xtick.major.size": 0,
        "ytick.major.size": 0,
        "legend.frameon": False,
        "legend.handletextpad": 0.4,
        "legend.columnspacing": 1.0,
        "legend.borderaxespad": 0,
    }
)


class Margins(NamedTuple):
    """In inches. They are fixed, since matplotlib's own layout takes most of a plot's time."""

    left: float
    right: float
    bottom: float


def literal(text: str, longest: int = 60) -> str:
    """One short line, in which matplotlib finds no mathematics."""
    line = " ".join(printable(text).split())
    return (line if len(line) <= longest else line[: longest - 1] + "…").replace("$", r"\$")


def variant_order(variant: str) -> tuple[int, str]:
    return {"naive": 0, "opt": 2, "tensor": 3, "lib": 4}.get(variant, 1), variant


def variant_key(variant: str, cases: list[Case]) -> str:
    """For a legend: `lib` stands for the libraries behind it."""
    names = dict.fromkeys(name for one in cases if one.variant == variant for name in one.libraries)
    return ", ".join(names) or variant


def variant_colour(variant: str) -> str:
    return VARIANT_COLOURS.get(variant) or OTHER_COLOURS[sum(map(ord, variant)) % 3]


def new_axes(title: str, subtitle: str, width: float, height: float, margins: Margins) -> Axes:
    """`height` is that of the axes."""
    whole = TITLE_HEIGHT + height + margins.bottom
    figure = Figure(figsize=(width, whole))
    longest = int(width * 16)
    figure.text(
        0.12 / width, 1 - 0.24 / whole, literal(title, longest * 2 // 3), size=11, weight="bold"
    )
    figure.text(0.12 / width, 1 - 0.43 / whole, literal(subtitle, longest), color=FAINT)
    inner = width - margins.left - margins.right
    box = (margins.left / width, margins.bottom / whole, inner / width, height / whole)
    return figure.add_axes(box)


def plain_log_ticks(axis: Any) -> None:
    axis.set_major_locator(LogLocator(numticks=8))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))


def legend_below(
    axes: Axes, handles: list[Any], labels: list[str], columns: int, longest: int = 22
) -> None:
    # A space keeps matplotlib from hiding a label that starts with an underscore.
    shown = [f" {literal(label, longest)}" for label in labels]
    axes.figure.legend(handles, shown, loc="lower center", ncol=max(columns, 1), fontsize=8.5)


def render(figure: Figure, format: str) -> bytes:
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        metadata = {"Date": None} if format == "svg" else None
        figure.savefig(buffer, format=format, dpi=160, metadata=metadata)
    return buffer.getvalue()
