"""What a person sees of a run, and what known defects and baselines make of it."""

import re
import subprocess
import time

import pytest
from rule_runs import PLAIN, SHARED, passing_but, run_rules
from saved_runs import case, save, timed

KNOWN = "--known-defects"


def rule(status, test, name, **members):
    return case(status, f"{test}/{name}", test=test, **members)


def test_a_long_run_fits_a_screen(faulty):
    outcome = faulty("run", "api/many", SHARED, "healthy", FAULTY_RULES="a:fail c:fail")
    lines = (outcome.err + outcome.out).splitlines()
    assert len(lines) < 25 and max(map(len, lines)) <= 100
    rows = [line.split() for line in lines]
    assert ["api/many", "5000", "5000"] in rows and ["healthy", "6"] in rows
    assert f"fail {SHARED}, 2 cases: a, c" in lines
    assert lines[-1] == "5010 passed, 2 failed, 5000 skipped"
    assert len(faulty("run", "api/many", "--verbose").out.splitlines()) > 10000


def test_among_many_groups_those_with_no_failure_share_a_row(clvet):
    rules = [
        rule("fail" if i == 9 else "pass", f"api/group{i // 2}/test", i % 2) for i in range(60)
    ]
    table = clvet("report", save(clvet.results, *rules)).out.split("\n\n")[1].splitlines()[1:]
    rows = [" ".join(row.split()) for row in table]
    assert rows == ["api/* (29 clean) 58", "api/group4 1 1"]


def test_a_long_bench_keeps_a_row_for_each_benchmark_and_each_failure(clvet):
    rules = [rule("fail" if i == 7 else "pass", "api/x/y", i) for i in range(50)]
    saved = save(clvet.results, *rules, case(), settings={"command": "bench"})
    table = clvet("report", saved).out.split("\n\n")[1].splitlines()[1:]
    assert [row.split()[0] for row in table] == ["api/x/y/7", case()["name"]]


def test_many_long_failures_fit_too_and_the_replay_still_runs(clvet):
    replay = "echo " + " ".join(f"--option{i} 'a --b'" for i in range(20))
    members = {"reason": "é" * 500 + " and\nmore" * 50, "replay": replay}
    failures = [rule("fail", f"api/x/test{i // 9}", f"rule{i}", **members) for i in range(900)]
    skips = [rule("skip", "api/y/z", i, reason=f"{i} " * 99) for i in range(99)]
    out = clvet("report", save(clvet.results, *failures, *skips, device="x " * 70)).out
    assert len(out.splitlines()) <= 50 and max(map(len, out.splitlines())) <= 100
    assert "and 97 more: api/x/test3 (9), " in out
    shown = re.search(r"replay: (.*?[^\\])\n", out, re.DOTALL)[1]
    assert "\\\n" in shown
    assert len({subprocess.check_output(text, shell=True) for text in (shown, replay)}) == 1


def test_figures_that_mean_nothing_are_left_out(clvet):
    def row(time, size):
        record = case(time=time, work={"bytes": size, "exceeds_cache": True}, bound_used=1e-9)
        return clvet("report", save(clvet.results, record)).out.splitlines()[3]

    assert row(timed(1e6) | {"spread": 0.2}, 1e6).split()[-3:] == ["20.0%", "1.00", "GB/s"]
    for time_ in (timed(1e6) | {"spread": 7.63}, timed(1e6, count=3) | {"spread": 0.2}):
        assert row(time_, 4).count("%") == 1 and "0.000" not in row(time_, 4)


def test_known_defects_are_told_and_pass(faulty):
    outcome = run_rules(faulty, "b:fail", SHARED, KNOWN)
    assert outcome.status == 0 and "1 failed as known defects" in outcome.out
    assert "known defect 1: Rule b is often wrong." in outcome.out
    assert faulty("report", faulty.results, KNOWN).status == 0
    assert faulty("report", faulty.results).status == 1
    assert run_rules(faulty, "", SHARED, KNOWN).status == 0


@pytest.mark.parametrize("faults", ["b:crash", "b:fail c:fail"])
def test_known_defects_hide_nothing_else(faulty, faults):
    assert run_rules(faulty, faults, SHARED, KNOWN).status == 1


def test_a_plain_run_is_strict_and_points_to_the_option_if_it_helps(faulty):
    outcome = run_rules(faulty, "b:fail")
    assert outcome.status == 1 and KNOWN in outcome.out
    assert KNOWN not in run_rules(faulty, "c:fail").out


def test_a_listed_hang_gets_a_short_deadline_and_a_batch_of_its_own(faulty):
    start = time.monotonic()
    outcome = run_rules(faulty, "d:hang_in_prepare", SHARED, KNOWN, "--timeout", 600)
    assert time.monotonic() - start < 300
    assert (outcome.status, outcome.verdicts) == (0, passing_but(d="timeout"))
    assert outcome.batches == ["d", "abcef"]


def test_a_driver_without_a_list_is_strict_and_says_so(faulty, host):
    outcome = faulty("run", "idle_when_timed/opt", "--tier", "smoke", *host, KNOWN)
    assert outcome.status == 1 and "no list of known defects" in outcome.err


def with_baseline(faulty, text, faults, *arguments):
    (faulty.folder / "known.csv").write_text(text)
    return run_rules(faulty, faults, *arguments, "--baseline", "known.csv")


def test_an_entry_for_a_case_hides_no_other(faulty):
    assert with_baseline(faulty, f"{SHARED}/a,Fail", "a:fail", SHARED).status == 0
    assert with_baseline(faulty, f"{SHARED}/a,Fail", "a:fail c:fail", SHARED).status == 1
    assert "no test is called" in with_baseline(faulty, f"{SHARED}/z,Fail", "", SHARED).err


def test_an_entry_for_a_whole_test_lists_what_it_absorbed(faulty):
    outcome = with_baseline(faulty, f"{SHARED},Fail", "a:fail c:fail", SHARED)
    assert outcome.status == 0 and f"known.csv:1 absorbed {SHARED}/a, {SHARED}/c" in outcome.out
    assert with_baseline(faulty, f"{SHARED},Fail", "", SHARED).status == 1


def test_an_entry_for_a_whole_test_is_not_judged_on_a_part_of_it(faulty):
    entry = f"{PLAIN},Fail"
    for faults, merged in [("a:fail", 0), ("", 1)]:
        for index in (1, 2):
            assert with_baseline(faulty, entry, faults, PLAIN, "--shard", f"{index}/2").status == 0
            faulty.results.rename(faulty.folder / f"part{index}")
        assert faulty("report", "part1", "part2", "--baseline", "known.csv").status == merged
    assert with_baseline(faulty, entry, "a:fail", f"{PLAIN}/b").status == 0
    assert faulty("report", faulty.results, "--baseline", "known.csv").status == 0


def test_an_entry_for_a_withdrawn_rule_only_warns(faulty):
    outcome = with_baseline(faulty, "api/rules/choosy,Fail", "", "api/rules/choosy")
    assert outcome.status == 0 and outcome.err.count("no longer asks for the moon") == 1


def test_a_written_baseline_names_cases(faulty):
    run_rules(faulty, "a:fail f/4:crash", SHARED, "--write-baseline", "new.csv")
    lines = (faulty.folder / "new.csv").read_text().splitlines()
    assert lines[1::2] == [f"{SHARED}/a,Fail", f"{SHARED}/f/4,Crash"]


@pytest.mark.parametrize(
    "good", [{"device": "opencl:1"}, {"device": "opencl:2"}, {"memory": "map"}, {"threads": 2}]
)
def test_a_baseline_from_two_places_is_right_for_each(clvet, good):
    devices = [
        {"kind": "device", "id": "opencl:1", "name": "Slide rule, mark 2"},
        {"kind": "device", "id": "opencl:2", "name": "Abacus"},
    ]

    def judged(*cases, option="--baseline"):
        return clvet("report", save(clvet.results, *devices, *cases), option, "known.csv").status

    judged(case("fail"), case(**good), option="--write-baseline")
    assert [judged(case("fail"), case(**good)), judged(case(**good)), judged(case("fail"))] == [
        0
    ] * 3
    assert [judged(case("fail", **good)), judged(case())] == [1, 1]
