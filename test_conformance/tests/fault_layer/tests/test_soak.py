"""A soak counts each upset once, says where it was, and outlives whatever the device does."""

import json
import signal
import subprocess
import time

import pytest

CASE = "matmul/naive/f32/9x7x33"
PATTERN = ["memory_pattern/naive/i32/1003", "--hold", "100K"]


@pytest.fixture
def soak(clvet, layered):
    """On a busy machine a short budget may not reach the faults, so it goes on until it has."""

    def run(fault, *arguments, budget=0.5, least_launches=120):
        while True:
            for mark in clvet.folder.glob("clvet_*"):
                mark.rmdir() if mark.is_dir() else mark.unlink()
            outcome = clvet.recorded("soak", *arguments, "--budget", budget, **layered(fault))
            if outcome.case["launches"] >= least_launches or budget > 30:
                return outcome
            budget *= 3

    return run


def launches(clvet):
    return (clvet.folder / "clvet_launches").read_text()


def places(outcome):
    return [(error["place"], error["went_away"]) for error in outcome.of_kind("error")]


def test_one_low_bit_in_every_50th_launch_is_counted_exactly(soak, clvet):
    outcome = soak("upset_every_50th", CASE)
    case, made = outcome.case, launches(clvet)
    assert (case["launches"], case["errors"]) == (len(made), made.count("x"))
    assert (outcome.status, case["status"], case["checked_by"]) == (1, "fail", "device")
    assert outcome.of_kind("error")[0]["launch"] == 50
    for error in outcome.of_kind("error"):
        assert error["launch"] % 50 == 0 and error["went_away"]
        assert (error["where"], error["wrong_elements"], error["bits"]) == ("c[0,5]", 1, [0])
        (example,) = error["examples"]
        assert int(example["expected"], 16) ^ int(example["actual"], 16) == 1
    least, most = case["soak"]["errors_per_hour_95"]
    assert least < case["errors"] / case["soak"]["seconds"] * 3600 < most


IN_PLACE = """/*!
[test]
kernel_name: add
global_size: 64
arg_in:  0 buffer int[64] repeat 1
arg_in:  1 buffer int[64] repeat 2
arg_out: 1 buffer int[64] repeat 3
!*/
kernel void add(global int *x, global int *y)
{
    y[get_global_id(0)] += x[get_global_id(0)]++;
}
"""


def test_a_kernel_file_that_works_in_place_is_checked_on_the_device(soak, clvet):
    (clvet.folder / "add.cl").write_text(IN_PLACE)
    case, made = soak("upset_every_50th", "--file", "add.cl").case, launches(clvet)
    assert (case["launches"], case["errors"]) == (len(made), made.count("x"))
    assert case["checked_by"] == "device"


def test_a_launch_that_writes_nothing_does_not_pass_on_the_one_before(soak, clvet):
    outcome = soak("dropped_every_50th", CASE, "--max-errors", 10**6)
    assert (outcome.status, outcome.case["errors"]) == (0, launches(clvet).count("x"))
    assert {error["wrong_elements"] for error in outcome.of_kind("error")} == {9 * 7}


def test_an_upset_within_the_bounds_does_not_become_the_answer(soak):
    outcome = soak("upset_at_first", CASE)
    assert [error["launch"] for error in outcome.of_kind("error")] == [1]
    assert outcome.case["errors"] == 1


def test_a_storm_is_counted_in_full_and_described_in_part(soak, clvet):
    outcome = soak("upset_storm", CASE, least_launches=400)
    assert outcome.case["errors"] == launches(clvet).count("x") > 300
    intervals = outcome.of_kind("interval")
    assert len(outcome.of_kind("error")) <= 4 * len(intervals) <= 4 * 17
    assert set(places(outcome)) == {("output", False)}


@pytest.mark.parametrize(
    ("fault", "place"),
    [
        ("upset_in_input", "input"),
        ("upset_in_answer", "stored answer"),
        ("upset_in_report", "checker"),
        ("dropped_comparison", "checker"),
    ],
)
def test_an_upset_in_what_does_the_checking_is_one_error_and_is_mended(soak, fault, place):
    outcome = soak(fault, CASE, least_launches=400)
    assert places(outcome) == [(place, True)] and outcome.case["errors"] == 1


@pytest.mark.full
def test_a_stray_write_is_found_by_the_audit(soak):
    (error,) = soak("upset_in_guard", CASE, budget=3).of_kind("error")
    assert (error["place"], error["where"]) == ("guard zone", "after c")


@pytest.mark.parametrize("fault", ["dropped_comparisons", "dropped_fills"])
def test_the_host_takes_over_from_a_checker_that_sees_nothing(soak, fault):
    outcome = soak(fault, CASE, least_launches=10)
    assert outcome.case["checked_by"] == "host"
    assert [place for place, _ in places(outcome)] == ["checker"] * 3


def test_the_host_compares_if_the_checker_cannot_be_built(soak):
    outcome = soak("crash_building_checker", CASE, least_launches=10)
    assert (outcome.status, outcome.case["checked_by"]) == (0, "host")
    assert "the checker cannot be built" in outcome.err


def test_a_kernel_that_is_never_the_same_is_judged_by_its_bounds(soak):
    outcome = soak("never_the_same", CASE, least_launches=10)
    assert (outcome.status, outcome.case["checked_by"]) == (0, "reference")
    assert "no steady answer" in outcome.out


def test_a_kernel_that_is_always_wrong_never_sets_the_answer(soak):
    case = soak("wrong_always", CASE, least_launches=10).case
    assert case["errors"] == case["launches"] and case["checked_by"] == "reference"


def test_an_upset_in_held_memory_is_placed_and_counted_once(soak):
    outcome = soak("upset_in_held_memory", *PATTERN, least_launches=20)
    (error,) = outcome.of_kind("error")
    assert outcome.case["held_bytes"] == 25 * 4012 and outcome.case["errors"] == 1
    assert (error["place"], error["bits"], error["went_away"]) == ("held memory", [28], False)
    assert error["where"] == f"byte {error['block'] * 4012 + 4008}"


@pytest.mark.parametrize(
    ("fault", "status", "counts"),
    [
        ("crash_once", "crash", (1, 0)),
        pytest.param("hang_once", "timeout", (0, 1), marks=pytest.mark.full),
    ],
)
def test_a_lost_worker_is_counted_apart_and_replaced(soak, fault, status, counts):
    timeout = ["--timeout", 5] * (status == "timeout")
    outcome = soak(fault, CASE, *timeout, budget=1.5 + 5 * bool(timeout), least_launches=300)
    (outage,) = outcome.of_kind("outage")
    case = outcome.case
    assert (case["crashes"], case["hangs"], case["errors"]) == (*counts, 0)
    assert (outcome.status, case["status"], outage["status"]) == (1, status, status)
    assert case["launches"] > outage["after_launch"] > 0


def test_a_device_that_stays_dead_ends_the_run(clvet, layered):
    arguments = [CASE, "--budget", "12h", "--recovery", 1, "--max-crashes", 100]
    outcome = clvet.recorded("soak", *arguments, **layered("dies_for_good"))
    assert outcome.status == 1 and "the device stayed dead" in outcome.out
    assert "clCreateContext" in outcome.case["reason"]
    times = [outage["at_seconds"] for outage in outcome.of_kind("outage")]
    assert times[1] - times[0] >= 0.25 and times[2] - times[1] >= 0.5


def start(clvet, environment, *arguments):
    command = [clvet.program, "soak", CASE, "--results", clvet.results, *map(str, arguments)]
    options = {"cwd": clvet.folder, "env": clvet.environment(**environment), "text": True}
    return subprocess.Popen(command, stdout=subprocess.PIPE, **options)


def wait_for_intervals(clvet, process, count):
    while not clvet.results.exists() or clvet.results.read_text().count('"interval"') < count:
        assert process.poll() is None
        time.sleep(0.02)


def test_a_soak_that_is_cut_off_can_be_read_and_goes_on(clvet, layered):
    with start(clvet, layered("upset_every_50th"), "--budget", 2) as process:
        wait_for_intervals(clvet, process, 3)
        process.kill()
    with clvet.results.open("a") as file:
        file.write('{"kind": "interval", "na' + "\0" * 500)  # as a power cut may leave it
    report = clvet("report", clvet.results, "--json")
    (before,) = json.loads(report.out)["cases"]
    assert report.status == 1 and "did not finish" in report.err
    assert before["launches"] > 0

    outcome = clvet.recorded("soak", CASE, "--budget", 2, "--resume")
    intervals = outcome.of_kind("interval")
    assert outcome.case["errors"] == before["errors"]
    assert outcome.case["launches"] == sum(one["launches"] for one in intervals)
    times = [one["at_seconds"] for one in intervals]
    assert times == sorted(times) and times[-1] >= 2
    assert clvet.recorded("soak", CASE, "--budget", 2, "--resume").of_kind("interval") == intervals


def test_an_interrupted_soak_prints_what_it_has(clvet):
    with start(clvet, {}, "--budget", 8) as process:
        wait_for_intervals(clvet, process, 1)
        process.send_signal(signal.SIGINT)
        assert "errors per hour" in process.communicate()[0]
    assert process.returncode == -signal.SIGINT


@pytest.mark.full
def test_a_device_that_slows_down_fails_the_limit_and_says_when(clvet, layered):
    with start(clvet, layered("slow_when_hot"), "--budget", 6, "--max-slowdown", 50) as process:
        wait_for_intervals(clvet, process, 6)
        (clvet.folder / "hot").touch()
        assert "--max-slowdown allows 50%" in process.communicate()[0]
    soak = json.loads(clvet("report", clvet.results, "--json").out)["cases"][0]["soak"]
    assert process.returncode == 1 and soak["slowdown"] > 0.5
    assert soak["slowed_at_seconds"] < 4


@pytest.mark.full
def test_cases_that_do_not_fit_together_take_shifts(clvet, layered):
    patterns = [f"memory_pattern/naive/i32/{length}" for length in (262144, 262000)]
    outcome = clvet.recorded("soak", *patterns, "--budget", 4, **layered("small_memory"))
    assert outcome.status == 0
    assert [case["held_bytes"] >> 20 for case in outcome.cases] == [102, 101]
    assert min(case["soak"]["seconds"] for case in outcome.cases) > 0


# A card with no energy counter, whose ECC count rises each time that it is asked for.
NVML = """
int nvmlInit_v2(void) { return 0; }
int nvmlDeviceGetHandleByUUID(char *uuid, void **card) { return 6; }
int nvmlDeviceGetHandleByPciBusId_v2(char *id, void **card) { *card = id; return 0; }
int nvmlDeviceGetTotalEnergyConsumption(void *card, long long *mj) { return 3; }
int nvmlDeviceGetPowerUsage(void *card, int *mw) { *mw = 250500; return 0; }
int nvmlDeviceGetClockInfo(void *card, int kind, int *mhz) { *mhz = 1000 * kind; return 0; }
int nvmlDeviceGetCurrentClocksThrottleReasons(void *card, long long *why) { *why = 5; return 0; }
int nvmlDeviceGetTotalEccErrors(void *card, int uncorrected, int kind, long long *count)
{
    static int calls;
    *count = uncorrected ? 9 : ++calls;
    return 0;
}
"""


def test_nvml_is_read_in_its_units_and_what_it_lacks_is_missing(clvet, layered):
    compiler = ["cc", "-xc", "-", "-shared", "-fPIC", "-o", clvet.folder / "libnvidia-ml.so.1"]
    subprocess.run(compiler, input=NVML, text=True, check=True)
    environment = layered("made_by_nvidia") | dict.fromkeys(
        ["LD_LIBRARY_PATH", "CLVET_SYSFS"], clvet.folder
    )
    outcome = clvet.recorded("soak", CASE, "--budget", 1, **environment)
    last, soak = outcome.of_kind("interval")[-1], outcome.case["soak"]
    assert (last["watts"], last["mhz"], last["memory_mhz"]) == (250.5, 1000, 2000)
    assert last["throttling"] == ["power"] and "celsius" not in last
    assert soak["ecc_corrected"] > 0 == soak["ecc_uncorrected"]
    assert "NVML does not give it" in outcome.of_kind("device")[0]["sensors"]["energy"]["missing"]
