"""The tuner, on kernels whose fastest setting (SPEED=8) has a fault. See faulty/tunable.c."""

import json
import signal
import subprocess
import time

import pytest


@pytest.fixture
def tune(faulty, host):
    def call(*arguments):
        return faulty.recorded("tune", *arguments, *host, "--tuning", "db.json", "--budget", 120)

    return call


def stored(faulty):
    return json.loads((faulty.folder / "db.json").read_text())["entries"]


def speeds(outcome, stage):
    trials = outcome.of_kind("trial")
    return [trial["parameters"]["SPEED"] for trial in trials if trial["stage"] == stage]


def test_the_winner_is_rechecked_timed_again_stored_and_used(faulty, tune, host):
    outcome = tune("tunable")
    assert outcome.status == 0
    searched = speeds(outcome, "search")
    assert searched[0] == 1  # the present setting
    assert sorted(searched) == [1, 2, 4, 8]  # the constraint rules out 3
    assert 8 in speeds(outcome, "recheck")
    assert speeds(outcome, "duel") == [1, 8]
    assert [entry["parameters"] for entry in stored(faulty)] == [{"SPEED": 8}]

    case = faulty.recorded("run", "tunable/opt/f32/5003", *host, "--tuning", "db.json").case
    assert case["parameters"] == {"SPEED": 8}
    assert case["tuning"]["source"] == "db.json"


def test_a_set_parameter_keeps_the_search_to_its_family(clvet):
    pins = [f"--set=PAD_{pin}" for pin in ("DIMX=8", "DIMY=2", "WPTX=1", "WPTY=1")]
    tune = ["tune", "pad/opt/f32/60x60x64x64", "--tier", "smoke", "--tuning", "db.json"]
    trials = clvet.recorded(*tune, *pins).of_kind("trial")
    assert {trial["family"] for trial in trials} == {"tiled"}


def test_the_present_setting_stays_and_is_stored_again(faulty, tune):
    tune("tunable")
    outcome = tune("tunable")
    assert speeds(outcome, "search")[0] == 8
    assert outcome.of_kind("tuning")[0]["changed"] is False
    assert [entry["parameters"] for entry in stored(faulty)] == [{"SPEED": 8}]


def test_a_slow_candidate_is_dropped_early(tune):
    tune("tunable")
    trials = [trial for trial in tune("tunable").of_kind("trial") if trial["stage"] == "search"]
    assert [len(trial["time"]["samples_ns"]) for trial in trials[1:]] == [2, 2, 2]


@pytest.mark.parametrize("workload", ["tunable_wrong", "tunable_edges"])
def test_a_wrong_answer_is_a_defect_and_never_stored(faulty, tune, workload):
    outcome = tune(workload)
    assert outcome.status == 1
    assert "defect" in outcome.out
    assert "--set SPEED=8" in outcome.out
    (entry,) = stored(faulty)
    assert entry["parameters"]["SPEED"] != 8


@pytest.mark.parametrize(
    ("workload", "status"), [("tunable_crash", "crash"), ("tunable_hang", "timeout")]
)
def test_a_crash_or_hang_costs_one_trial(faulty, tune, workload, status):
    outcome = tune(workload, "--timeout", 3)
    assert outcome.status == 0
    assert sorted(speeds(outcome, "search")) == [1, 2, 4, 8]
    lost = [trial for trial in outcome.of_kind("trial") if trial["status"] != "pass"]
    assert [(trial["status"], trial["parameters"]) for trial in lost] == [(status, {"SPEED": 8})]
    assert stored(faulty)[0]["parameters"]["SPEED"] != 8


def test_a_hang_does_not_outlast_the_budget(faulty, host):
    start = time.monotonic()
    outcome = faulty("tune", "tunable_hang", *host, "--budget", 3, "--timeout", 600)
    assert outcome.status == 0
    assert time.monotonic() - start < 60


def test_an_interrupted_search_resumes(faulty, tune, host):
    options = [*host, "--tuning", "db.json", "--results", faulty.results, "--budget", "120"]
    tuner = subprocess.Popen(
        [faulty.program, "tune", "tunable_hang", *options],
        cwd=faulty.folder,
        env=faulty.environment(),
    )
    while not faulty.results.exists() or faulty.results.read_text().count('"search"') < 2:
        assert tuner.poll() is None
        time.sleep(0.01)
    tuner.send_signal(signal.SIGINT)
    assert tuner.wait() == -signal.SIGINT

    outcome = tune("tunable_hang", "--resume", "--timeout", 3)
    assert outcome.status == 0
    assert sorted(speeds(outcome, "search")) == [1, 1, 2, 4, 8]  # only the present one twice


def test_tuners_at_once_lose_nothing(faulty, host):
    lengths = [4**power for power in range(6)]
    tuners = [
        subprocess.Popen(
            [faulty.program, "tune", f"tunable/opt/f32/{length}", *host, "--tuning", "db.json"],
            cwd=faulty.folder,
            env=faulty.environment(),
        )
        for length in lengths
    ]
    assert [tuner.wait() for tuner in tuners] == [0] * len(lengths)
    assert [entry["size_class"] for entry in stored(faulty)] == sorted(map(str, lengths))


def test_the_default_database_is_in_the_xdg_folder(faulty, host):
    assert faulty("tune", "tunable", *host).status == 0
    case = faulty.recorded("run", "tunable/opt/f32/5003", *host).case
    assert case["tuning"]["source"] == str(faulty.folder / "data" / "clvet" / "tuning.json")


def test_nothing_to_tune_is_a_skip(faulty, host):
    outcome = faulty("tune", "healthy", *host)
    assert outcome.status == 77
    assert "parameters to tune" in outcome.err


@pytest.mark.full
def test_with_energy_a_slower_setting_wins_if_it_takes_less(faulty, host):
    (faulty.folder / "watts").write_text("1\n")
    aim = ["--energy", "--meter", "cat watts", "--tuning", "tuned.json"]
    outcome = faulty.recorded("tune", "tunable", *host, *aim, FAULTY_METER="watts")
    (tuning,) = outcome.of_kind("tuning")
    assert tuning["parameters"] == {"SPEED": 4}
    assert tuning["winner_joules"] < tuning["present_joules"] / 2
    assert "--energy" in (faulty.folder / "tuned.json").read_text()
