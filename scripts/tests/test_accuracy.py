"""The page's table and plots of the built-ins' accuracy."""

import html
import re

import pytest
from made_up import SPITEFUL, device, run, unpassed

pytest.importorskip("matplotlib")
pytest.importorskip("jinja2")

from clvet_scripts.accuracy import Measured, error_plot, place_of  # noqa: E402
from clvet_scripts.results import read_run  # noqa: E402


def measured(function, case, error, limit, status="pass", device="opencl:0", **more):
    test = f"builtins/math/{function}"
    accuracy = {"error": error, "limit": limit, "unit": "ulp", "input": "f(1.5f)"} | more
    reason = "" if status == "pass" else "too far out"
    return unpassed(f"{test}/{case}", status, device, test=test, accuracy=accuracy, reason=reason)


def test_the_table_has_the_worst_width_of_each_type_and_device(script, save, tmp_path):
    results = save(
        "r",
        run("run"),
        device(),
        device("opencl:1"),
        measured("exp", "f32/1", 0.75, 3, points=[[2, 0.25]]),
        measured("exp", "f32/4", 1.5, 3, input=SPITEFUL),
        measured("exp", "f32/1", 6, 3, "fail", "opencl:1"),
        measured("exp", "f64/1", None, 3, "fail", points=[[None, 1], "x", [1, None]]),
        measured("exp", "f32/1-relaxed", 2, 20),
        measured("floor", "f32/1", 0, 0.5),
        measured("native_exp", "f32/1", 61.2, None),
    )
    assert script("clvet-page", results, "--output", "page").status == 0
    page = (tmp_path / "page").read_text(encoding="utf-8")
    table = page[page.index('<table class="accuracy">') :].partition("</table>")[0]
    cells = [re.findall("<td>(.*?)</td>", row, re.S) for row in table.split("<tr>")[2:]]
    assert [[re.sub("<.*?>", "", cell) for cell in row] for row in cells] == [
        ["math/exp", "50%", "2×", "wrong", ""],
        ["math/exp (relaxed)", "10%", "", "", ""],
        ["math/native_exp", "61.2 ULP", "", "", ""],
    ]
    assert SPITEFUL in html.unescape(table) and "<img" not in table
    assert 'alt="accuracy: math/exp f32' in page


def test_the_plot_keeps_the_largest_error_of_neighbouring_inputs(save):
    points = [[-1, 0.5], [1, 0.2], [1.01, 0.3], [2.0**31, 900]]
    records = run("run"), device(), measured("exp", "f32/1", 1, 3, points=points)
    (case,) = read_run(save("r", *records)).cases
    (axes,) = error_plot("", "", {"one": [Measured(case, case.accuracy)]}).axes
    assert axes.lines[0].get_xydata().tolist() == [[-11, 0.5], [11, 0.3], [16, 4]]
    assert place_of(-1e300) < place_of(-1e-300) < 0 < place_of(5e-324)
