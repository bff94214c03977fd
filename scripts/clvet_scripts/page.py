"""Turns clvet's result files into one offline HTML page, and into PNG or SVG plots."""

import base64
import hashlib
import re
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import jinja2

from . import text
from .accuracy import accuracy_plots, accuracy_table
from .canvas import render
from .command import PASSED, find_clvet, make_parser
from .gallery import Gallery, Plot, change_plot
from .judging import Comparison, compare, judge
from .overview import TONES, Overview, find_repeats, label_devices, merge_cases
from .ranking import rank_devices
from .records import holds_records
from .results import Run, grouped, read_run
from .soaks import soak_plots

TEMPLATES = Path(__file__).with_name("templates")
# What the page draws at once. Its table of cases holds them all, and shows them on demand.
MOST = {"failures": 100, "tests": 1000, "devices": 16, "plots": 80, "changes": 100, "notes": 30}
EXAMPLES = """\
Options marked + may be repeated.

examples:
  clvet-page checks.jsonl profile.jsonl --output board.html
  clvet-page new.jsonl --earlier old.jsonl --baseline known.csv --output change.html
  clvet-page profile.jsonl --plots plots --format svg

exit status: 0 written, whatever the verdict; 2 a wrong call or a file that cannot be read
"""


class Picture(NamedTuple):
    plot: Plot
    source: str


def parse_options() -> Namespace:
    parser = make_parser(__doc__, EXAMPLES)
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="result files of run, bench or soak")
    add("--output", type=Path, metavar="PAGE", help="write the HTML page there")
    add("--plots", type=Path, metavar="DIR", help="write each plot there, as a file of its own")
    add("--format", choices=["png", "svg"], default="png", help="of those files (default png)")
    add("--title", default="clvet report", help="the page's heading")
    add(
        "--earlier",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="show the change from it to the first FILE; a second goes with the second (+)",
    )
    add("--threshold", metavar="PERCENT", help="as for clvet compare")
    for name in ("baseline", "flakes"):
        add(f"--{name}", action="append", default=[], metavar="FILE", help="as for clvet run (+)")
    add("--known-defects", action="store_true", help="as for clvet run")
    options = parser.parse_intermixed_args()
    if not options.output and not options.plots:
        parser.error("give --output PAGE, --plots DIR, or both")
    if len(options.earlier) > len(options.files):
        parser.error("there are more --earlier files than result files")
    if options.threshold and not options.earlier:
        parser.error("--threshold needs --earlier FILE")
    return options


def check_paths(options: Namespace) -> None:
    results = [*options.files, *options.earlier]
    for path in results:
        if path.exists() and not path.is_file():
            raise text.Refusal(f"{path} is not a regular file")
    if options.output and options.output.exists():
        for path in [*results, *options.baseline, *options.flakes]:
            if options.output.samefile(path):
                raise text.Refusal(f"--output would overwrite the input {path}")
        if options.output.is_file() and holds_records(options.output):
            raise text.Refusal(f"{options.output} is a result file, and is not overwritten")


def limit_plots(plots: list[Plot], warnings: list[str]) -> list[Plot]:
    kept = []
    for kind, alike in grouped(plots, lambda plot: plot.kind).items():
        kept += alike[: MOST["plots"]]
        if len(alike) > MOST["plots"]:
            warnings.append(
                f"only the first {MOST['plots']} of {len(alike)} {kind} plots are drawn"
            )
            text.warn(warnings[-1])
    return kept


def write_plots(plots: list[Plot], folder: Path, format: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    uses: Counter[str] = Counter()
    for plot in plots:
        name = re.sub(r"[^a-z0-9_]+", "-", f"{plot.kind} {plot.title}".lower())[:80].strip("-")
        uses[name] += 1
        path = folder / f"{name}{f'.{uses[name]}' if uses[name] > 1 else ''}.{format}"
        path.write_bytes(render(plot.figure(), format))
    print(text.printable(f"Wrote {text.counted(len(plots), 'plot')} in {folder}"))


def picture(plot: Plot) -> Picture:
    """As an image, an SVG can run no script and load nothing."""
    encoded = base64.b64encode(render(plot.figure(), "svg")).decode()
    return Picture(plot, f"data:image/svg+xml;base64,{encoded}")


def case_rows(overview: Overview) -> list[list[object]]:
    """In the order that page.js reads."""
    return [
        [
            case.name,
            overview.labels[case.device],
            case.setting,
            case.status,
            overview.tone(case),
            text.duration(case.launch_ns) if case.launch_ns else "",
            "" if case.spread is None else f"{case.spread:.1%}",
            case.rate_text if case.is_benchmark and case.launch_ns and case.bytes else "",
            f"{case.roofline_share:.0%}" if case.roofline_share else "",
            case.thrift_text,
            case.reason,
            case.replay,
        ]
        for case in overview.cases
    ]


def fill_template(**values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for function in (text.counted, text.duration, text.figure, text.rate, text.span):
        environment.filters[function.__name__] = function
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    script = (TEMPLATES / "page.js").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = environment.get_template("page.html")
    return text.printable(template.render(values, most=MOST, script=script, script_digest=digest))


def verdict(overview: Overview, comparisons: list[Comparison]) -> tuple[str, str]:
    """A word and its tone."""
    if not overview.gate.passed:
        return "Failed", "bad"
    if not all(comparison.answer.flag("passed") for comparison in comparisons):
        return "Regressed", "bad"
    if all(case.status == "skip" for case in overview.cases):
        return "Nothing ran", "known"
    if overview.gate.warnings:
        return "Passed, with warnings", "known"
    return "Passed", "good"


def make_overview(clvet: str, runs: list[Run], expectations: list[str]) -> Overview:
    gate = judge(clvet, runs, expectations)
    labels = label_devices(case.device for run in runs for case in run.cases)
    return Overview(merge_cases(runs), gate, labels)


def main() -> int:
    options = parse_options()
    check_paths(options)
    runs = [read_run(path) for path in options.files]
    clvet = options.clvet or find_clvet()
    expectations = [f"--baseline={path}" for path in options.baseline]
    expectations += [f"--flakes={path}" for path in options.flakes]
    expectations += ["--known-defects"] * options.known_defects
    overview = make_overview(clvet, runs, expectations)
    threshold = [f"--threshold={options.threshold}"] if options.threshold else []
    comparisons = [
        compare(clvet, old, new, expectations + threshold)
        for old, new in zip(options.earlier, options.files, strict=False)
    ]

    warnings = [*overview.gate.warnings, *find_repeats(runs)]
    benchmarked = {case for run in runs if run.is_bench for case in run.cases}
    soaked = [case for case in overview.cases if case.soak]
    gallery = Gallery(overview, benchmarked)
    plots = [*gallery.plots(), *accuracy_plots(overview), *soak_plots(overview, runs)]
    plots = limit_plots(plots, warnings)
    changes = [change_plot(comparison) for comparison in comparisons]
    if options.plots:
        write_plots([*plots, *filter(None, changes)], options.plots, options.format)
    if options.output:
        word, tone = verdict(overview, comparisons)
        page = fill_template(
            title=options.title,
            verdict=word,
            tone=tone,
            tones=TONES,
            runs=runs,
            overview=overview,
            warnings=warnings,
            accuracy=accuracy_table(
                overview, list(overview.labels)[: MOST["devices"]], MOST["tests"]
            ),
            soaked=soaked,
            ranking=rank_devices([case for case in overview.cases if case in benchmarked] + soaked),
            precisions=list(dict.fromkeys(plot.precision for plot in plots if plot.precision)),
            pictures=grouped(map(picture, plots), lambda one: one.plot.kind),
            changes=zip(comparisons, [plot and picture(plot) for plot in changes], strict=True),
            comparisons=comparisons,
            case_rows=case_rows(overview),
        )
        options.output.write_text(page, encoding="utf-8")
        print(text.printable(f"Wrote {options.output}. Verdict: {word}"))
    return PASSED
