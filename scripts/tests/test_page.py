"""clvet-page's command line, its plots, and what it makes of several files."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from made_up import SPITEFUL, case, device, run, unpassed

from conftest import SCRIPTS

pytest.importorskip("matplotlib")
pytest.importorskip("jinja2")

from clvet_scripts import plots, roofline  # noqa: E402
from clvet_scripts.results import read_run  # noqa: E402

SIZES = [
    case(f"a/{variant}/f32/{length}", length * slowness, bytes=8 * length, operations=2 * length)
    for length in (2000, 1000)
    for variant, slowness in [("naive", 4), ("opt", 1), ("lib", 2)]
]


@pytest.fixture
def cases(save):
    return read_run(save("r", run(), device(), *SIZES)).cases


def test_bars_are_as_long_as_the_speed(cases):
    (axes,) = plots.variants("", "", cases[:3], lambda _: "").axes
    assert [bar.get_width() for bar in axes.patches] == [0.25, 1, 0.5]
    assert {"8.00 GB/s", "4.00×", "2.00×"} <= {text.get_text() for text in axes.texts}


def test_shares_of_upload_kernel_and_download(cases):
    (axes,) = plots.phases("", "", [("", cases[-2])]).axes
    assert [bar.get_width() for bar in axes.patches] == pytest.approx([0.6, 0.2, 0.2])


def test_scaling_has_a_line_for_each_variant(cases):
    (axes,) = plots.scaling("", "", cases, lambda _: "").axes
    lines = [line.get_xydata().tolist() for line in axes.lines]
    assert lines == [[[16000, rate], [8000, rate]] for rate in (2, 8, 4)]


def test_the_roof_bends_where_the_ceilings_meet(cases):
    (axes,) = roofline.roofline("", "", cases[:3], cases[0].ceilings).axes
    assert axes.lines[0].get_xydata()[1].tolist() == [10, 100]
    points = [dots.get_offsets().tolist() for dots in axes.collections[1:]]
    assert points == [[[0.25, 0.5]], [[0.25, 2]], [[0.25, 1]]]


def test_svg_plots_keep_names_as_text(script, save, tmp_path):
    name = SPITEFUL + "\x1b\u202e"
    results = save("r", run(), device(name=name), *SIZES)
    outcome = script("clvet-page", results, "--earlier", results, "--plots", "p", "--format", "svg")
    assert (outcome.status, outcome.err) == (0, "")
    files = {path.name.partition("-")[0]: path for path in (tmp_path / "p").iterdir()}
    assert set(files) == {"roofline", "variants", "phases", "scaling", "change"}
    texts = {
        kind: set(ElementTree.parse(path).getroot().itertext()) for kind, path in files.items()
    }
    assert SPITEFUL + "\ufffd\ufffd" in texts["roofline"]


def test_png_plots_stay_in_their_folder(script, save, tmp_path):
    results = save("r", run(), case("../opt/f32/1", device="../$x^$", operations=0))
    assert script("clvet-page", results, "--plots", "p").status == 0
    files = sorted(tmp_path.rglob("*.png"))
    assert [path.parent.name for path in files] == ["p", "p"]
    assert all(path.read_bytes().startswith(b"\x89PNG") for path in files)


def shard(index):
    return run(shard={"index": index, "count": 2, "selection": "abc"})


PASS, FAIL = case("api/a/b"), unpassed("api/a/b")
INCIDENT = {"kind": "incident", "source": "opencl", "status": "crash", "reason": "in unloading"}
VERDICTS = {
    "a later pass hides no failure": ([[run(), FAIL], [run(), PASS]], "Failed", "it went wrong"),
    "incident": ([[run(), PASS, INCIDENT]], "Failed", "in unloading"),
    "interrupted": ([[run(planned_cases=2), PASS]], "Failed", "did not finish"),
    "missing shard": ([[shard(1), PASS]], "Failed", "2/2"),
    "all shards": ([[shard(1), PASS], [shard(2), case("api/a/c")]], "Passed", "2 cases"),
    "skipped": ([[run(), unpassed("api/a/b", "skip")]], "Nothing ran", "it went wrong"),
    "two boards": (
        [[run(), device(name=name), PASS] for name in ("Mali", "Adreno")],
        "Passed",
        "opencl:0 #2",
    ),
}


@pytest.mark.parametrize("situation", VERDICTS)
def test_verdicts(script, save, tmp_path, situation):
    contents, verdict, words = VERDICTS[situation]
    files = [save(f"{number}.jsonl", *records) for number, records in enumerate(contents)]
    assert script("clvet-page", *files, "--output", "page.html").status == 0
    page = (tmp_path / "page.html").read_text()
    assert re.search('id="verdict".*>(.*)</h1>', page)[1] == verdict
    assert words in page


def test_a_baseline_excuses_a_failure_and_a_cut_line_shows(script, save, tmp_path):
    results = save("r", run(), FAIL, PASS)
    results.write_bytes(results.read_bytes()[:-9])
    (tmp_path / "known.csv").write_text("api/a/b,Fail\n")
    outcome = script("clvet-page", results, "--baseline", "known.csv", "--output", "page.html")
    assert "Verdict: Passed" in outcome.out and outcome.err.count("cut short") == 1
    page = (tmp_path / "page.html").read_text()
    assert "expected failure" in page and page.count("cut short") == 1


def test_a_known_defect_of_a_rule_is_shown_as_one(script, faulty):
    faulty.recorded("run", "api/rules/shared", FAULTY_RULES="b:fail")
    arguments = ["clvet-page", faulty.results, "--output", "page.html"]
    assert "Verdict: Failed" in script(*arguments, program=faulty.program).out
    assert "Verdict: Passed" in script(*arguments, "--known-defects", program=faulty.program).out
    assert "known defect" in (faulty.folder / "page.html").read_text()


def test_cases_take_the_place_of_their_whole_test(script, save):
    rule = case("api/a/b/rule", test="api/a/b", memory="")
    results = save("r", run(), FAIL | {"memory": ""}, rule)
    assert "Verdict: Passed" in script("clvet-page", results, "--output", "page.html").out


def test_a_result_file_is_not_taken_for_the_output(script, save):
    first, second = (save(name, run(), PASS) for name in "ab")
    before = first.read_text()
    assert script("clvet-page", "--output", first, second).status == 2
    assert first.read_text() == before


def test_a_clean_stress_run_has_passed(script, faulty, host):
    trials = faulty.recorded("stress", "tunable", *host, "--budget", 1).of_kind("trial")
    assert "Verdict: Passed" in script("clvet-page", faulty.results, "--output", "page.html").out
    cases = {(trial["name"], trial["memory"]) for trial in trials}
    assert f"<dt>passed</dt><dd>{len(cases):,}</dd>" in (faulty.folder / "page.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent", "--output", "page"], "absent: No such file"),
        (["newer", "--output", "page"], "has format 2"),
        (["r", "--earlier", "newer", "--output", "page"], "has format 2"),
        (["damaged", "--output", "page"], "api/a/b is damaged"),
        (["r", "--output", "./r"], "would overwrite"),
    ],
)
def test_refusals_write_nothing(script, save, tmp_path, arguments, message):
    save("r", run(), PASS)
    save("newer", run(format=2))
    save("damaged", run(), case("api/a/b", threads=1.5))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    outcome = script("clvet-page", *arguments)
    assert outcome.status == 2 and message in outcome.err and "Traceback" not in outcome.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_missing_packages_are_named():
    without_packages = [sys.executable, "-S", "-E", SCRIPTS / "clvet-page", "--help"]
    done = subprocess.run(without_packages, capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "python3-matplotlib and python3-jinja2" in done.stderr
