"""Baselines, skips and flakes."""

import json

import pytest
from saved_runs import NAME, case, save

FAILING = "underfill/opt/f32/33"


def run_with(faulty, option, text, *patterns):
    data = text if isinstance(text, bytes) else text.encode()
    (faulty.folder / "list.txt").write_bytes(data)
    return faulty.recorded("run", *(patterns or [FAILING]), f"--{option}", "list.txt")


@pytest.mark.parametrize(
    "text",
    [
        f"{FAILING},Fail\n",
        "underfill/opt/f32,Fail",
        f"# why\n\n{FAILING},Fail,a third field, with a comma\n",
        f"\ufeff  {FAILING} , fail \r\n\r\n",
        f'"# why, really",,\r"{FAILING}","Fail"\r,,\r',
        f"{FAILING},Fail  # why\n{FAILING},Fail\n",
        f"underfill/opt/f32,Crash\n{FAILING},Fail\n",
        f"sep=;\n{FAILING};Fail;0,25\n;;\n",
        f'Test\tExpected result\n"# why; really"\t\n{FAILING}\tFail\n',
        f'"name","status"\n"{FAILING},Fail"\nname,status\n',
        f"{FAILING}\t,\tFail",
    ],
)
def test_expected_failure_is_green(faulty, text):
    outcome = run_with(faulty, "baseline", text)
    assert (outcome.status, outcome.case["status"]) == (0, "fail")
    assert "1 failed as expected" in outcome.out


@pytest.mark.parametrize(
    ("text", "pattern", "message"),
    [
        (f"{FAILING},Crash", FAILING, "list.txt:1 expects: crash"),
        ("underfill/opt/f32/1001,Fail", FAILING, "1 failed"),
        ("healthy/opt/f32/33,Fail", "healthy/opt", "1 passed unexpectedly"),
        ("healthy/opt/f32,Fail", "healthy/opt", "2 passed unexpectedly"),
    ],
)
def test_any_other_outcome_is_red(faulty, text, pattern, message):
    outcome = run_with(faulty, "baseline", text, pattern)
    assert outcome.status == 1
    assert message in outcome.out


def test_entry_for_a_test_is_met_by_one_of_its_cases(faulty):
    outcome = run_with(faulty, "baseline", "only_large/opt/f32,Fail", "only_large/opt")
    assert (outcome.status, list(outcome.statuses.values())) == (0, ["pass", "fail"])


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        ("baseline", f"\r\n{FAILING}", "list.txt:2: expected a name, a comma"),
        ("baseline", f"{FAILING} Fail", "list.txt:1: expected a name, a comma"),
        ("baseline", f"{FAILING},Status", "list.txt:1: the status must be"),
        ("baseline", "my_test,Fial", "list.txt:1: the status must be"),
        ("baseline", f"{FAILING},Broken", "list.txt:1: the status must be"),
        ("baseline", f"{FAILING},Fail\n{FAILING},Crash", "another status at list.txt:1"),
        ("baseline", f"{FAILING},Fail".encode("utf-16"), "save it as UTF-8"),
        ("skips", "# fine\n(open", "list.txt:2: '(open' is not a regular expression"),
        ("skips", "a" + "+" * 75, "list.txt:1: the expression, with its repeats written out"),
        ("flakes", "((a{99}){1,99}){99,}", "is longer than the limit of 4096 bytes"),
    ],
)
def test_bad_line_is_reported_with_its_place(faulty, option, text, message):
    outcome = run_with(faulty, option, text)
    assert outcome.status == 2
    assert message in outcome.err


def test_unknown_name_gets_a_warning(faulty):
    assert "list.txt:1: no test is called 'gone'" in run_with(faulty, "baseline", "gone,Fail").err


@pytest.mark.parametrize(
    "text", ["opt", " ^crash/opt/f32$ \r\n\r\n", r"pt/f\d+/[\d]3", "(o|p){1,9}t/[^/]+/"]
)
def test_skipped_cases_do_not_run(faulty, text):
    outcome = run_with(faulty, "skips", text, "crash/*/f32/33")
    assert sorted(outcome.statuses.values()) == ["pass", "pass", "skip"]
    assert "list.txt:1" in outcome.cases[0]["reason"]


def test_flakes_run_and_only_listed_ones_are_forgiven(faulty):
    listed = run_with(faulty, "flakes", "fill/opt", FAILING, "underfill/naive/f32/33")
    assert (listed.status, sorted(listed.statuses.values())) == (0, ["fail", "pass"])
    assert run_with(faulty, "flakes", "crash").status == 1


def test_written_baseline_makes_the_same_run_green(faulty):
    patterns = ["underfill", "crash/opt/f32/33", "no_build/opt/f32/33"]
    assert faulty("run", *patterns, "--write-baseline", "known.csv").status == 1
    lines = (faulty.folder / "known.csv").read_text().splitlines()
    assert "crash/opt/f32/33,Crash" in lines
    assert sum(not line.startswith("#") for line in lines) == 4
    assert faulty("run", *patterns, "--baseline", "known.csv").status == 0


@pytest.mark.parametrize(
    ("status", "green"),
    [
        ("Fail", "fail"),
        ("Crash", "crash"),
        ("Timeout", "timeout"),
        ("ExpectedFail", "pass fail crash"),
        ("Missing", ""),
        *((status, "pass") for status in ("Pass", "Skip", "Warn", "Flake", "KnownFlake")),
        ("UnexpectedPass", "pass"),
        ("UnexpectedImprovement(Fail)", "pass"),
    ],
)
def test_statuses_mean_what_they_do_to_deqp_runner(clvet, status, green):
    (clvet.folder / "known.csv").write_text(f"{NAME},{status},0.25\n")
    for result in ("pass", "fail", "crash", "timeout"):
        outcome = clvet("report", save(clvet.results, case(result)), "--baseline", "known.csv")
        assert outcome.status == (0 if result in green.split() else 1), result
        assert ("--flakes" in outcome.err) == ("Flake" in status)


NAMES = ["matmul/opt/f32/8x8x8", "matmul/naive/f64/16x8x88", "fft/opt/cf32/4x128"]


def report_with(clvet, option, text):
    (clvet.folder / "list.txt").write_text(text)
    results = save(clvet.results, *(case("fail", name) for name in NAMES))
    return clvet("report", results, f"--{option}", "list.txt", "--json")


def forgiven(outcome):
    return "".join("-" if row["fails_gate"] else "+" for row in json.loads(outcome.out)["cases"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(?:fft|naive)/", "-++"),
        ("(?i)^MATMUL/OPT", "+--"),
        ("^(?i:FFT)/opt", "--+"),
        (r"^[\w]+/opt/[^\W\d]\d+/", "+--"),
        (r"\Afft/.+?/\S*8\z", "--+"),
        (r"(?P<type>f\d{2})\x2f\pN{2}", "-+-"),
        ("(?x) fft / opt", "--+"),
        (r"\<f32\>", "+--"),
        ("x8{,1}$", "+--"),
        ("/[[:digit:]]x", "+-+"),
        (r"(\d)x\1x", "+--"),
        (r"^[^\]*128", "--+"),
        ("cf32$", "--+"),
        ("(.*)*(.*)*128", "--+"),
        ('"x8{2,3}$"', "-+-"),
        ("sep=;\nx8{2;3}$", "-+-"),
        ('"# why, really",,\n,,\n"naive",,\nfft;;\n', "-++"),
        ('"x8{2","3}$"\t\t\n"fft # a ""flake"""', "-++"),
    ],
)
def test_expressions_as_people_write_them(clvet, text, expected):
    outcome = report_with(clvet, "flakes", text)
    assert (forgiven(outcome), outcome.err) == (expected, "")


@pytest.mark.parametrize(
    "text", ["*/opt", "matmul/{opt,naive}", "fft\\", "[a", "(?R)", "[z-a]", r"(.*)*(.*)*\1\2[=+]"]
)
def test_malformed_or_runaway_expression_stops_with_its_place(clvet, text):
    outcome = report_with(clvet, "flakes", f"gone\n{text}")
    assert outcome.status == 2
    assert "list.txt:2: " in outcome.err


@pytest.mark.parametrize("option", ["skips", "flakes"])
@pytest.mark.parametrize(
    ("text", "is_useless"),
    [
        ("matmul/opt/f32/1X1x1", True),
        ("matmul/opt/f32/1x1x1x1", True),
        ("matmul/opt/f32/1x1$", True),
        ("matmul/*/f32", True),
        ("Matmul", True),
        ("^opt/f32", True),
        ("matmul/opt/f32,Fail", True),
        ("api/(gone|lost)", True),
        ("(?i)matmul/opt/f32/1X1x1$", False),
        (r"^matmul/opt/f32/\d{5}x", False),
        ("x98765$", False),
        ("gone|^api/", False),
    ],
)
def test_expression_that_matches_nothing_gets_a_warning(clvet, option, text, is_useless):
    warning = f"clvet: list.txt:1: '{text}' matches no test, and no case\n"
    assert report_with(clvet, option, text).err == (warning if is_useless else "")


@pytest.mark.parametrize(
    ("shape", "hint"), [("8X8x08", "write the shape as 8x8x8"), ("8x8x8x8", "must have the form")]
)
def test_misspelt_shape_in_a_baseline_gets_a_warning(clvet, shape, hint):
    assert hint in report_with(clvet, "baseline", f"matmul/opt/f32/{shape},Fail").err


@pytest.mark.parametrize("option", ["baseline", "skips", "flakes"])
def test_many_useless_lines_get_few_warnings(clvet, option):
    outcome = report_with(clvet, option, "".join(f"gone{i},Fail\n" for i in range(10000)))
    assert len(outcome.err.splitlines()) == 11
    assert "and 9990 more" in outcome.err


@pytest.mark.parametrize("name", ["=1+1", "a,Fail\nb", "a;b", "a#b"])
def test_name_that_a_baseline_cannot_hold_is_left_out(clvet, name):
    save(clvet.results, case("fail"), case("fail", name))
    outcome = clvet("report", clvet.results, "--write-baseline", "known.csv")
    assert "cannot hold the name" in outcome.err
    assert (clvet.folder / "known.csv").read_text() == f"# it is a fail\n{NAME},Fail\n"


def test_repeats_of_repeats_do_not_multiply_the_index(clvet):
    assert forgiven(report_with(clvet, "flakes", "(" * 99 + "a|b" + ")*" * 99 + "fft")) == "--+"
