"""Reads the records of a result file, by the same rules and limits as clvet."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from .text import Refusal, printable

FORMAT = 1
MAX_LINE_BYTES = 1 << 20
MAX_FILE_BYTES = 1 << 30
STATUSES = ("skip", "pass", "fail", "timeout", "crash")  # each outweighs the ones before it


class Record:
    """A JSON object. A member that is absent or of another type reads as empty, or as zero."""

    __slots__ = ("members",)

    def __init__(self, value: object) -> None:
        self.members: dict[str, object] = value if isinstance(value, dict) else {}

    def text(self, key: str) -> str:
        value = self.members.get(key)
        return printable(value) if isinstance(value, str) else ""

    def number(self, key: str) -> float:
        """Times, counts and shares; the range keeps their quotients finite."""
        value = self.members.get(key)
        return float(value) if isinstance(value, int | float) and 1e-9 < value < 1e19 else 0.0

    def reading(self, key: str) -> float | None:
        """What may be zero or negative, and is not the same as missing."""
        value = self.members.get(key)
        return float(value) if isinstance(value, int | float) and abs(value) < 1e19 else None

    def flag(self, key: str) -> bool:
        return self.members.get(key) is True

    def part(self, key: str) -> "Record":
        return Record(self.members.get(key))

    def items(self, key: str) -> list[object]:
        value = self.members.get(key)
        return value if isinstance(value, list) else []

    def texts(self, key: str) -> list[str]:
        return [printable(item) for item in self.items(key) if isinstance(item, str)]

    def parts(self, key: str) -> list["Record"]:
        return [Record(item) for item in self.items(key)]


def refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


DECODER = json.JSONDecoder(parse_constant=refuse_constant)


def read_lines(path: Path) -> Iterator[tuple[str, bytes, bool]]:
    """Yields each line that is not empty, with its place and whether it was ended."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Refusal(f"{path} is larger than the limit of 1 GiB")
    # Latin-1 makes a character of each byte, so the limit counts bytes.
    with path.open(encoding="latin-1") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), ""), 1):
            place, ended = f"{path}:{number}", line.endswith("\n")
            if number > 1 and not ended:
                line = line.rstrip("\0")  # as a power cut can leave them
            if "\0" in line:
                raise Refusal(f"{place}: this is not UTF-8 text; if it is UTF-16, save it as UTF-8")
            if len(line) > MAX_LINE_BYTES and not ended:
                raise Refusal(f"{place}: the line is longer than the limit of 1 MiB")
            if content := line.encode("latin-1").removeprefix(b"\xef\xbb\xbf").strip():
                yield place, content, ended


def holds_records(path: Path) -> bool:
    with path.open("rb") as file:
        return b'{"kind":' in file.read(16)


def check_first(place: str, record: Record) -> None:
    version = record.members.get("format")
    if record.text("kind") != "run" or type(version) is not int:
        raise Refusal(f"{place}: this is not a clvet result file")
    if record.number("format") > FORMAT:
        raise Refusal(f"{place}: the file has format {version}, and this reads up to {FORMAT}")


def check_later(place: str, record: Record, damage: str) -> None:
    kind = record.text("kind")
    if not kind:
        raise Refusal(f"{place}: the record is damaged: {damage}")
    if kind == "case" and not (
        record.text("name") and record.text("device") and record.text("status") in STATUSES
    ):
        raise Refusal(f"{place}: a case needs a name, a device and a known status")


def read_records(path: Path, warnings: list[str]) -> Iterator[Record]:
    """A last line that was cut short is left out, with a warning. Other damage is refused."""
    is_first = True
    for place, line, ended in read_lines(path):
        try:
            record, damage = Record(DECODER.decode(line.decode())), "it has no kind"
        except (ValueError, RecursionError) as error:
            if not ended and (not is_first or b'{"kind": "run"'.startswith(line[:14])):
                warnings.append(f"{place}: the last line was cut short, and is left out")
                return
            record, damage = Record(None), str(error)
        if is_first:
            check_first(place, record)
        else:
            check_later(place, record, damage)
        is_first = False
        yield record
