"""Measures the speed targets, and writes their table in docs/performance.md."""

import os
import shlex
from argparse import SUPPRESS, Namespace
from pathlib import Path

from clvet_scripts.command import PASSED, SCRIPTS, find_clvet, make_parser, output_of
from clvet_scripts.results import read_run
from clvet_scripts.text import Refusal, warn

from .sweep_table import make_sweep_tables
from .sweeps import SWEEPS
from .table import make_tables
from .targets import PLATFORMS, Library

BEGIN = "<!-- begin speed targets: written by scripts/speed-targets table -->"
END = "<!-- end speed targets -->"
BEGIN_DRAWN = "<!-- begin drawn shapes: written by scripts/speed-targets table --draw -->"
END_DRAWN = "<!-- end drawn shapes -->"
PAGE = SCRIPTS.parent / "docs" / "performance.md"
EXAMPLES = """\
examples:
  speed-targets run gpu --results gpu.jsonl            other options go to clvet bench
  speed-targets run cpu --only fft --results fft.jsonl
  speed-targets table gpu.jsonl cpu.jsonl fft.jsonl    a later file replaces an earlier one's rows
  speed-targets run gpu --draw 7 --results drawn.jsonl  shapes from a seed, not the listed ones
  speed-targets table --draw 7 drawn.jsonl
"""


def bench_command(options: Namespace, passed_on: list[str]) -> list[str]:
    platform = PLATFORMS[options.platform]
    targets = platform.targets
    if options.draw is not None:
        targets = [
            target for sweep in SWEEPS[options.platform] for target in sweep.draw(options.draw)
        ]
    wanted = []
    for target in targets:
        if not options.only or target.case.partition("/")[0] in options.only:
            wanted.append(target.case)
            wanted += [target.case_of("lib")] if isinstance(target.peer, Library) else []
            wanted += [target.case_of("naive")] if options.naive else []
    clvet = options.clvet or find_clvet()
    tests = set(output_of([clvet, "list"]).split())
    for absent in sorted({case.rpartition("/")[0] for case in wanted} - tests):
        warn(f"this clvet has no {absent}")
    cases = [case for case in dict.fromkeys(wanted) if case.rpartition("/")[0] in tests]
    if not cases:
        raise Refusal("no target is selected")
    devices = options.device or [platform.device_type, platform.library_device]
    return [clvet, "bench", *cases, *(f"--device={device}" for device in devices), *passed_on]


def write_table(files: list[Path], page: Path, seed: int | None) -> None:
    runs = [read_run(path) for path in files]
    for run in runs:
        for warning in run.warnings:
            warn(warning)
        if not run.is_bench:
            raise Refusal(f"{run.path} was not written by 'clvet bench'")
    first, last = (BEGIN, END) if seed is None else (BEGIN_DRAWN, END_DRAWN)
    before, begin, rest = page.read_text(encoding="utf-8").partition(first)
    present, end, after = rest.partition(last)
    if not begin or not end:
        raise Refusal(f"{page} needs the line {first}, and after it {last}")
    tables = make_tables(runs, present) if seed is None else make_sweep_tables(runs, present, seed)
    page.write_text(f"{before}{first}\n\n{tables}\n{last}{after}", encoding="utf-8")


def main() -> int:
    parser = make_parser(__doc__, EXAMPLES)
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="run the cases that the table needs", allow_abbrev=False)
    run.add_argument("platform", choices=PLATFORMS)
    run.add_argument("--clvet", default=SUPPRESS, help=SUPPRESS)  # after the command too
    run.add_argument("--only", action="append", metavar="WORKLOAD", help="may be repeated")
    run.add_argument("--device", action="append", metavar="SPEC", help="instead of the usual two")
    run.add_argument("--naive", action="store_true", help="time the naive variants too")
    run.add_argument("--print", action="store_true", help="only print the clvet command")
    table = commands.add_parser("table", help="rewrite the table from result files")
    table.add_argument("files", nargs="+", type=Path, metavar="FILE")
    table.add_argument("--page", type=Path, default=PAGE, help="default: docs/performance.md")
    for parser_of_command in run, table:
        parser_of_command.add_argument(
            "--draw", type=int, metavar="SEED", help="shapes drawn from this seed"
        )

    options, passed_on = parser.parse_known_args()
    if options.command == "table":
        parser.parse_args()
        write_table(options.files, options.page, options.draw)
    elif options.print:
        print(shlex.join(bench_command(options, passed_on)))
    else:
        command = bench_command(options, passed_on)
        os.execvp(command[0], command)
    return PASSED
