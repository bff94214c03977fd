"""Messages and figures, spelled as clvet spells them."""

import re
import sys
from pathlib import Path

# Control characters, lone surrogates, what XML forbids, and marks that reorder the text after them.
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class Refusal(Exception):
    """A wrong call or a bad input. The message names the cause."""


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)


def warn(message: str) -> None:
    print(f"{Path(sys.argv[0]).name}: {printable(message)}", file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def figure(value: float) -> str:
    """About three significant digits."""
    decimals = 0 if value >= 99.95 else 1 if value >= 9.995 else 2 if value >= 0.0995 else 3
    return f"{value:.{decimals if value else 0}f}"


def scaled(value: float, step: int, units: list[str]) -> str:
    while value >= 999.5 and len(units) > 1:
        value, units = value / step, units[1:]
    return f"{figure(value)} {units[0]}"


def duration(nanoseconds: float) -> str:
    return scaled(nanoseconds, 1000, ["ns", "µs", "ms", "s"])


def size(byte_count: float) -> str:
    return scaled(byte_count, 1024, ["B", "KiB", "MiB", "GiB", "TiB"])


def rate(per_nanosecond: float, unit: str) -> str:
    return scaled(per_nanosecond * 1000, 1000, [f"{prefix}{unit}/s" for prefix in "MGT"])


def per_joule(amount: float, unit: str) -> str:
    return scaled(amount / 1e3, 1000, [f"{prefix}{unit}/J" for prefix in "kMGT"])


def span(seconds: float) -> str:
    step, unit = (1, "s") if seconds < 120 else (60, "min") if seconds < 7200 else (3600, "h")
    return f"{figure(seconds / step)} {unit}"
