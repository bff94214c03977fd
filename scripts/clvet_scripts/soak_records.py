"""What the scripts use of a soak's records."""

import sys
from typing import NamedTuple

from . import text
from .records import Record


class Soak:
    """What a soak of one case came to."""

    def __init__(self, record: Record) -> None:
        counts = (int(record.number(key)) for key in ("launches", "errors", "crashes", "hangs"))
        self.launches, self.errors, self.crashes, self.hangs = counts
        soak = record.part("soak")
        self.seconds = soak.number("seconds")
        self.errors_per_hour = soak.number("errors_per_hour")
        ends = soak.items("errors_per_hour_95")[:2]
        self.interval = [
            float(end) for end in ends if isinstance(end, int | float) and 0 <= end < 1e30
        ]
        self.start_ns, self.settled_ns = soak.number("start_ns"), soak.number("settled_ns")
        self.celsius = soak.reading("highest_celsius")
        since = soak.part("throttled_at_seconds")
        self.onsets = {text.printable(reason): since.number(reason) for reason in since.members}
        if "slowed_at_seconds" in soak.members:
            self.onsets["slower"] = soak.number("slowed_at_seconds")


class Moment(NamedTuple):
    """An interval or an outage of a soak. None is what was not measured."""

    case: tuple[str, str, int]
    start: float
    seconds: float
    errors: float
    is_outage: bool
    is_throttled: bool
    launch_ns: float | None
    watts: float | None
    celsius: float | None

    @property
    def middle(self) -> float:
        return (self.start + self.seconds) / 2


def read_moment(record: Record) -> Moment:
    end = record.number("at_seconds")
    return Moment(
        (sys.intern(record.text("name")), record.text("memory"), int(record.number("threads"))),
        max(end - record.number("seconds"), 0),
        end,
        record.number("errors"),
        record.text("kind") == "outage",
        bool(record.items("throttling")),
        record.number("launch_ns") or None,
        record.number("watts") or None,
        record.reading("celsius"),
    )
