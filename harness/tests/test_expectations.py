"""Baselines, skips and flakes."""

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
        f"{FAILING};Fail;0,25\n;;\n",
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
