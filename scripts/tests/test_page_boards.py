"""What the page says of boards: their names, their ranks, their soaks, and their figures."""

import re

import pytest
from made_up import SPITEFUL, case, device, run

pytest.importorskip("matplotlib")
pytest.importorskip("jinja2")

from clvet_scripts import page, plots, roofline
from clvet_scripts.gallery import Gallery
from clvet_scripts.ranking import rank_devices
from clvet_scripts.results import read_run
from clvet_scripts.soaks import soak_plots


def overview_of(clvet, *paths):
    runs = [read_run(path) for path in paths]
    return page.make_overview(str(clvet.program), runs, []), runs


def board(save, name, slowness, joules, **machine):
    energy = {"energy": {"joules_per_launch": joules, "covers": "board"}} if joules else {}
    cases = [case(f"{one}/opt/f32/9", 1000 * slowness, **energy) for one in "ab"]
    return save(name, run(), device(**machine), *cases, case(f"{name}/opt/f32/9", 1))


def test_boards_of_one_kind_stay_apart_and_are_ranked(clvet, save):
    overview, _ = overview_of(
        clvet,
        board(save, "x", 1, 8e-6, host="pi", label="fast"),
        board(save, "y", 4, 2e-6, host="pi", label="thrifty"),
        board(save, "z", 2, None, host="bare"),
    )
    ranking = rank_devices(overview.cases)

    def places(ranked):
        return [(overview.labels[one.device].split()[0], round(one.share, 6)) for one in ranked]

    assert places(ranking.by_speed) == [("fast", 1), ("bare", 0.5), ("thrifty", 0.25)]
    assert places(ranking.by_energy) == [("thrifty", 1), ("fast", 0.25)]
    assert [one.host for one in ranking.unmetered] == ["bare"]


def test_boards_that_cannot_be_told_apart_get_a_warning(script, save, tmp_path):
    files = [board(save, name, 1, None, host="pi") for name in "xy"]
    assert script("clvet-page", *files, "--output", "page.html").status == 0
    assert "y repeats 2 cases of x" in (tmp_path / "page.html").read_text()


def interval(number, **more):
    identity = {"kind": "interval", "name": "a/opt/f32/9", "device": "opencl:0", "memory": "copy"}
    counts = {"at_seconds": number + 1, "seconds": 1, "launches": 500, "errors": 0}
    return identity | counts | {"launch_ns": 1000 if number < 8 else 2000} | more


def cut_soak(save):
    first = interval(0, case={"work": {"bytes": 8000, "limit": "memory"}}, celsius=-20)
    later = [interval(number, celsius=number, errors=3 * (number == 5)) for number in range(1, 16)]
    return save("r", run("soak", searching=True), device(label=SPITEFUL), first, *later)


def test_a_soak_is_drawn_on_one_time_axis_even_if_it_was_cut_off(clvet, save):
    (plot,) = soak_plots(*overview_of(clvet, cut_soak(save)))
    speed, power, heat, errors = plot.figure().axes
    assert "3 errors in 8,000 launches" in plot.subtitle
    assert {axes.get_xlim() for axes in (speed, power, heat, errors)} == {(0, 16)}
    assert list(speed.lines[0].get_ydata()) == [8] * 8 + [4] * 8
    assert not power.lines and power.texts[0].get_text() == "the power sensor is missing"
    assert heat.lines[0].get_ydata()[0] == -20
    assert errors.collections[0].get_segments()[0].tolist() == [[5.5, 0], [5.5, 3]]


def test_a_soak_s_table(script, save, tmp_path):
    assert "Failed" in script("clvet-page", cut_soak(save), "--output", "page.html").out
    html = (tmp_path / "page.html").read_text()
    words = re.sub("<.*?>", " ", html[html.index('id="soaks"') :]).split()
    assert "8,000 3 675 139 to 1973 0 0 8.00 GB/s 4.00 GB/s 15 °C slower from 8.00 s" in " ".join(
        words
    )
    assert "<img src=x" not in html


def test_a_case_that_the_fma_ceiling_bounds_is_rated_in_flops(clvet, save):
    path = save("r", run(), *(case(f"fir/opt/f32/{n}", operations=8000 * n) for n in (9, 11)))
    assert [one.rate_text for one in read_run(path).cases] == ["8.00 GB/s", "88.0 GFLOP/s"]
    assert re.findall(r"\S+ G\w+/s", clvet("report", path).out)[:2] == ["8.00 GB/s", "88.0 GFLOP/s"]


def test_plots_name_the_library_and_the_shape_and_show_the_spread(save):
    lib = case("a/lib/f32/3x4", libraries={"CLBlast": "1.5.3"})
    lib["time"]["spread"] = 0.2
    cases = read_run(save("r", run(), lib)).cases
    (bars,) = plots.variants("", "", cases, lambda _: "").axes
    assert "CLBlast" in {text.get_text() for text in bars.texts}
    assert list(bars.lines[0].get_xdata()) == pytest.approx([0.9, 1.1])
    (roof,) = roofline.roofline("", "", cases, cases[0].ceilings).axes
    assert "a 3x4" in {text.get_text() for text in roof.texts}
    assert "CLBlast 1.5.3" in cases[0].setting


def test_a_ceiling_has_one_figure(clvet, save):
    cases = [case("a/opt/f32/2000", bytes=16000), case("a/opt/f32/1000"), case("a/opt/f64/9")]
    for number, one in enumerate(cases, 1):
        one["ceilings"]["copy"]["bytes"] *= number
    overview, _ = overview_of(clvet, save("r", run(), device(), *cases))
    roofs = [plot.figure().axes[0] for plot in Gallery(overview, set(overview.cases)).rooflines()]
    assert [roof.texts[0].get_text().split("\n")[0] for roof in roofs] == ["copy 20.0 GB/s"] * 2
    assert overview.ceilings(overview.cases[0].device).bytes_per_ns == 20
