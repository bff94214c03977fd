"""A verdict for each rule: cases, their shared work, and what a failure costs."""

import json
import shlex

import pytest
from rule_runs import PLAIN, RULES, SHARED, passing_but, run_rules
from test_checking import only_opt


def test_cases_share_one_preparation_and_release_it_last(faulty):
    outcome = run_rules(faulty, "")
    assert (outcome.status, outcome.verdicts) == (0, passing_but())
    steps = [step for rule in RULES for step in (("run", rule), ("release", rule))]
    whole = [("prepare", "abcdef"), *steps, ("release", "abcdef")]
    assert [call[1:] for call in outcome.calls] == whole


@pytest.mark.parametrize("fork", [[], ["--no-fork"]])
def test_a_wrong_value_or_a_skip_keeps_the_worker_and_releases_the_case(faulty, fork):
    outcome = run_rules(faulty, "a:fail b:skip c:check d:thread f/4:fail", SHARED, *fork)
    assert list(outcome.verdicts.values()) == ["fail", "skip", "fail", "fail", "pass", "fail"]
    assert (len(outcome.processes), outcome.batches) == (1, ["abcdef"])
    assert [rule for _, what, rule in outcome.calls if what == "release"] == [*RULES, "abcdef"]


def test_a_broken_check_outweighs_a_later_skip_and_joins_a_later_failure(faulty):
    first, second, *_ = run_rules(faulty, "a:check a:skip b:check b:fail").cases
    assert (first["status"], first["reason"]) == ("fail", "a check of a")
    assert second["reason"].startswith("a check of b\nb is wrong")


@pytest.mark.parametrize(
    ("fault", "status"),
    [("crash", "crash"), ("hang", "timeout")]
    + [(f, "fail") for f in ("error", "block", "parallel")],
)
def test_worse_trouble_costs_one_case_and_the_worker(faulty, fault, status):
    outcome = run_rules(faulty, f"c:{fault}", SHARED, "--timeout", 3)
    assert outcome.verdicts == passing_but(c=status)
    assert (len(outcome.processes), outcome.batches) == (2, ["abcdef"] * 2)


@pytest.mark.parametrize(
    ("fault", "arguments"),
    [("c:spoil", []), ("", ["--known-defects"]), ("c:fail", ["--known-defects"])],
)
def test_a_case_that_may_have_spoilt_its_process_is_its_last(faulty, fault, arguments):
    outcome = run_rules(faulty, fault, PLAIN, *arguments)
    runs = [(process, rule) for process, what, rule in outcome.calls if what == "run"]
    spoilt = next(process for process, rule in runs if rule == "c")
    assert [rule for process, rule in runs if process == spoilt][-1] == "c"
    assert (outcome.status, len(outcome.processes)) == (0, 2)
    assert not any("spoilt" in case for case in outcome.cases)


@pytest.mark.parametrize(
    ("fault", "status", "batches"),
    [
        ("fail", "fail", "abcdef abc def de d e f"),
        ("crash", "crash", "abcdef abc def de d e f"),
        ("hang", "timeout", "abcdef a b c d e f"),
    ],
)
def test_trouble_in_shared_work_is_traced_to_its_case(faulty, fault, status, batches):
    outcome = run_rules(faulty, f"d:{fault}_in_prepare", SHARED, "--timeout", 2)
    assert (outcome.verdicts, outcome.batches) == (passing_but(d=status), batches.split())


@pytest.mark.parametrize(("fault", "status"), [("crash", "crash"), ("hang", "timeout")])
def test_trouble_that_only_the_whole_batch_has_is_not_lost(faulty, fault, status):
    outcome = run_rules(faulty, f"many:{fault}_in_prepare", SHARED, "--timeout", 2)
    assert outcome.verdicts == passing_but(**{"f/4": status})
    assert "not for any one of them alone" in outcome.cases[-1]["reason"]


def test_a_skip_in_shared_work_skips_its_cases(faulty):
    outcome = run_rules(faulty, "b:skip_in_prepare")
    assert (outcome.status, outcome.batches) == (77, ["abcdef"])


def test_a_case_replays_alone(faulty):
    failure = run_rules(faulty, "f/4:fail").cases[-1]
    again = run_rules(faulty, "f/4:fail", *shlex.split(failure["replay"])[2:])
    assert (again.verdicts, again.batches) == ({"f/4": "fail"}, ["f"])


@pytest.mark.parametrize(
    ("arguments", "batches", "skipped"),
    [
        (["api/rules/choosy", "--tier", "smoke"], ["a", "d"], 1),
        (["api/rules/choosy"], ["ab", "d"], 1),
        (["api/rules/choosy", "--tier", "full"], ["ab", "d", "e"], 1),
        (["api/rules/choosy/e"], ["e"], 0),
        (["api/rules/choosy/[be]"], ["b"], 0),
        ([f"{SHARED}/f", "*/shared/a"], ["af"], 0),
    ],
)
def test_patterns_tiers_batches_and_requirements(faulty, arguments, batches, skipped):
    outcome = run_rules(faulty, "", *arguments)
    assert (outcome.batches, list(outcome.verdicts.values()).count("skip")) == (batches, skipped)


def test_a_higher_tier_runs_a_growing_test_again_on_resuming(faulty):
    run_rules(faulty, "", "api/rules/choosy", PLAIN, "--tier", "smoke")
    resumed = run_rules(faulty, "", "api/rules/choosy", PLAIN, "--resume")
    assert [rule for _, what, rule in resumed.calls if what == "run"] == ["a", "b", "d"]
    reported = faulty("report", faulty.results)
    assert (reported.status, reported.err) == (0, "")


def test_listing_and_misspelling(faulty):
    assert faulty("list", SHARED).out.split() == [SHARED]
    assert faulty("list", SHARED, "--verbose").out.split()[1:] == [f"{SHARED}/{r}" for r in RULES]
    assert f"Did you mean '{SHARED}/f/4'" in faulty("run", f"{SHARED}/f/44").err


def test_the_cts_file_has_a_word_for_each_test(faulty):
    faulty("run", SHARED, FAULTY_RULES="c:fail", CL_CONFORMANCE_RESULTS_FILENAME="cts.json")
    assert json.loads((faulty.folder / "cts.json").read_text())["results"] == {SHARED: "fail"}


@pytest.mark.parametrize(("fault", "exits"), [("misround", 1), ("no_build", 1), ("overrun", 0)])
def test_a_wrong_benchmark_keeps_the_worker_unless_it_strays(faulty, fault, exits):
    outcome = run_rules(faulty, "", fault, "api/rules/watch", "--tier", "smoke")
    assert only_opt(fault, "fail").items() <= outcome.statuses.items()
    assert len(outcome.calls) == exits
