"""A run that lacks something never passes, and one that has it all does."""

import json

import numpy
import pytest
from rule_runs import PLAIN, SHARED, run_rules
from saved_runs import case, save
from test_report import CTS, OUTPUTS, read_outputs


def drop_last_lines(path, count):
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-count]))


def assert_fails_in_every_format(faulty):
    outcome = faulty("report", faulty.results, "--json", "--results", "merged", *OUTPUTS, **CTS)
    junit, csv, markdown, cts = read_outputs(faulty.folder)
    assert outcome.status == 1 and json.loads(outcome.out)["passed"] is False
    assert 'errors="1"' in junit and markdown.startswith("## clvet: failed")
    assert "did not finish" in csv and json.loads(cts)["results"]["outside_the_cases"] == "fail"
    assert faulty("report", "merged").status == 1


def test_a_killed_run_fails_until_it_is_resumed(faulty):
    run_rules(faulty, "", PLAIN)
    drop_last_lines(faulty.results, 2)
    assert_fails_in_every_format(faulty)
    assert faulty("compare", faulty.results, faulty.results).status == 1
    run_rules(faulty, "", PLAIN, "--resume")
    assert faulty("report", faulty.results).status == 0
    assert faulty("report", "merged", faulty.results).status == 0


def test_a_run_that_resuming_widened_must_finish_too(faulty):
    run_rules(faulty, "", PLAIN)
    run_rules(faulty, "", PLAIN, SHARED, "--resume")
    assert faulty("report", faulty.results).status == 0
    drop_last_lines(faulty.results, 6)
    assert_fails_in_every_format(faulty)


@pytest.mark.parametrize("last", [[PLAIN], [PLAIN, SHARED]])
@pytest.mark.parametrize("between", [SHARED, f"{PLAIN}/e"])
def test_resuming_with_other_cases_does_not_finish_a_run(faulty, between, last):
    run_rules(faulty, "", PLAIN)
    drop_last_lines(faulty.results, 2)
    assert run_rules(faulty, "", between, "--resume").status == 0
    assert faulty("report", faulty.results).status == 1
    run_rules(faulty, "", *last, "--resume")
    assert faulty("report", faulty.results).status == 0


def test_a_run_from_before_a_test_was_split_can_be_finished(faulty):
    run, device, *_ = run_rules(faulty, "", PLAIN).records
    del run["selection"]
    older = [run | {"planned_cases": 2}, device, case("fail", PLAIN, device=device["id"])]
    faulty.results.write_text("".join(json.dumps(record) + "\n" for record in older))
    run_rules(faulty, "", PLAIN, SHARED, "--resume")
    assert faulty("report", faulty.results).out.endswith("\n12 passed, 0 failed, 0 skipped\n")


def test_stress_is_reported_by_its_trials_and_must_finish(faulty, host):
    ran = faulty.recorded("stress", "tunable", *host, "--budget", 1)
    reported = faulty("report", faulty.results)
    assert (reported.status, reported.out.splitlines()[-1]) == (0, ran.out.splitlines()[-1])
    assert not ran.out.splitlines()[-1].startswith("0 passed")
    drop_last_lines(faulty.results, 1)
    assert_fails_in_every_format(faulty)


def test_tuning_is_reported_by_its_outcomes(faulty, host):
    for test, status in [("tunable", 0), ("tunable_wrong", 1)]:
        ran = faulty.recorded("tune", test, *host, "--shape", 33, "--budget", 20)
        assert ran.status == faulty("report", faulty.results).status == status


@pytest.fixture
def shards(faulty):
    for index in (1, 2, 3):
        faulty("run", PLAIN, "--shard", f"{index}/3", "--results", f"part{index}")
    return [(faulty.folder / f"part{index}").read_text() for index in (1, 2, 3)]


def test_a_late_shard_completes_a_merge(faulty, shards):
    assert faulty("report", "part1", "part2", "--results", "early").status == 1
    assert faulty("report", "early", "part2").status == 1
    assert faulty("report", "early", "part3", "--results", "all").status == 0
    assert faulty("report", "all").status == 0


def test_compare_misses_a_shard_in_joined_files(faulty, shards):
    for count, status in [(3, 0), (2, 1), (1, 0)]:
        faulty.results.write_text("".join(shards[:count]))
        assert faulty("compare", faulty.results, faulty.results).status == status


@pytest.mark.parametrize("command", ["report", "compare"])
def test_other_seeds_get_a_warning(clvet, command):
    files = [save(clvet.folder / f"seed{seed}", case(), seed=seed) for seed in (1, 2)]
    assert "different seeds, 1 and 2" in clvet(command, *files).err
    assert "seed" not in clvet(command, files[0], files[0]).err.replace(str(files[0]), "")


def test_resuming_is_refused_after_an_input_has_changed(faulty):
    arguments = ["run", "healthy/naive", "--input", "x=x.npy", "--resume"]
    for value, status in [(1, 0), (1, 0), (2, 2)]:
        numpy.save(faulty.folder / "x.npy", numpy.full(9, value, "f4"))
        outcome = faulty.recorded(*arguments)
        assert outcome.status == status
    assert "x.npy has changed" in outcome.err


def test_resuming_runs_what_is_no_longer_skipped(faulty):
    (faulty.folder / "skips").write_text("plain/b")
    assert run_rules(faulty, "b:fail", PLAIN, "--skips", "skips").status == 0
    assert run_rules(faulty, "b:fail", PLAIN, "--resume", "--skips", "skips").calls == []
    assert run_rules(faulty, "b:fail", PLAIN, "--resume").status == 1
    reported = faulty("report", faulty.results)
    assert "5 passed, 1 failed, 0 skipped" in reported.out and reported.err == ""
