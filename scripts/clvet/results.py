"""What became of a case."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from unittest import SkipTest

Record = dict[str, Any]


@dataclass(frozen=True)
class Result:
    """Plain data, which is true if the case passed."""

    name: str
    status: Literal["pass", "fail", "skip", "crash", "timeout"]
    reason: str
    device: str
    median_ns: float | None  # of one launch, and only after a pass
    parameters: dict[str, int]
    trials: tuple["Result", ...] = field(default=(), repr=False)  # of a search
    record: Record = field(default_factory=dict, repr=False)  # as in a result file

    def __bool__(self) -> bool:
        return self.status == "pass"

    def require_pass(self) -> "Result":
        __tracebackhide__ = True  # pytest then points at the caller
        if self.status == "skip":
            raise Skipped(self.reason)
        if not self:
            raise Failure(self)
        return self


class Failure(AssertionError):
    """The kernel was wrong or did not build, or the driver crashed or hung."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        result = self.result
        setting = "".join(f", {name}={value}" for name, value in result.parameters.items())
        return f"{result.status} on {result.device}{setting}: {result.reason}"


class Skipped(SkipTest):
    """The device lacks what the kernel needs. pytest and unittest skip the test."""


def make_result(record: Record, trials: Sequence[Record] = ()) -> Result:
    return Result(
        name=record["name"],
        status=record["status"],
        reason=record.get("reason", ""),
        device=record["device"],
        median_ns=record.get("time", {}).get("median_ns", record.get("winner_ns")),
        parameters=record.get("parameters", {}),
        trials=tuple(map(make_result, trials)),
        record=record,
    )
