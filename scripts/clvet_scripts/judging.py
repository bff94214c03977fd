"""Asks clvet for its verdicts, so that the page and the gate cannot disagree."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .command import ALL_SKIPPED, FAILED, PASSED, output_of
from .records import Record
from .results import Case, Run, grouped, read_case
from .text import Refusal


def ask(clvet: str, command: str, files: Sequence[Path], options: list[str]) -> Record:
    words = [clvet, command, *(str(path.absolute()) for path in files), *options, "--json"]
    try:
        return Record(json.loads(output_of(words, (PASSED, FAILED, ALL_SKIPPED))))
    except ValueError:
        raise Refusal(f"'{clvet} {command} --json' printed no JSON") from None


def split_into_wholes(runs: list[Run]) -> list[list[Run]]:
    """Shards of one run are judged together; other files alone, as they may be of other boards."""
    seen: Counter[tuple[str, float, float]] = Counter()

    def whole_of(run: Run) -> tuple[str, float, int]:
        shard = run.header.part("shard")
        selection, count = str(shard.members.get("selection")), shard.number("count")
        part = selection, count, shard.number("index")
        seen[part] += 1
        return selection, count, seen[part]

    return list(grouped(runs, whole_of).values())


@dataclass
class Gate:
    judgements: dict[Case, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    passed: bool = True


def match_judgements(runs: list[Run], answer: Record) -> dict[Case, str]:
    entries = {
        (one.text("name"), one.text("device"), one.text("memory"), one.number("threads")): one
        for one in answer.parts("cases")
    }
    judgements = {}
    for run in runs:
        for case in run.cases:
            ids = f"{case.device.id}@{case.device.machine}", case.device_id
            keys = ((case.name, id, case.memory, case.threads) for id in ids)
            entry = next(filter(None, map(entries.get, keys)), None)
            if not entry:
                raise Refusal(f"{run.path}: the name or the setting of {case.name} is damaged")
            judgements[case] = entry.text("judgement")
    return judgements


def take_soaks(run: Run, answer: Record) -> None:
    """clvet also sums up a soak that was cut off, which has no records of its cases."""
    soaked = [read_case(one, run) for one in answer.parts("cases") if one.part("soak").members]
    known = {(case.name, case.device_id, case.memory, case.threads) for case in soaked}
    run.cases = soaked + [
        case
        for case in run.cases
        if not case.soak and (case.name, case.device_id, case.memory, case.threads) not in known
    ]


def judge(clvet: str, runs: list[Run], expectations: list[str]) -> Gate:
    gate = Gate()
    for whole in split_into_wholes(runs):
        answer = ask(clvet, "report", [run.path for run in whole], expectations)
        if len(whole) == 1 and whole[0].moments:
            take_soaks(whole[0], answer)
        gate.judgements |= match_judgements(whole, answer)
        gate.problems += answer.texts("problems")
        gate.warnings += [warning for run in whole for warning in run.warnings]
        gate.warnings += answer.texts("warnings")
        skipped = all(case.status == "skip" for run in whole for case in run.cases)
        gate.passed &= answer.flag("passed") or (skipped and not answer.texts("problems"))
    return gate


@dataclass
class Comparison:
    old: Path
    new: Path
    answer: Record

    @property
    def by_change(self) -> dict[str, list[Record]]:
        return grouped(self.answer.parts("cases"), lambda case: case.text("change"))

    @property
    def notable(self) -> list[Record]:
        """What fails the gate comes first, then the largest changes of speed."""
        dull = ("same", "skipped", "new", "still failing", "expected failure")
        cases = [case for case in self.answer.parts("cases") if case.text("change") not in dull]

        def weight(case: Record) -> tuple[bool, bool, float]:
            ratio = case.number("ratio") or 1e9
            return case.flag("fails_gate"), case.text("change") != "unclear", max(ratio, 1 / ratio)

        return sorted(cases, key=weight, reverse=True)


def compare(clvet: str, old: Path, new: Path, options: list[str]) -> Comparison:
    return Comparison(old, new, ask(clvet, "compare", [old, new], options))
