"""What is timed, in which order, and what the record and the table say about it."""

import itertools
import statistics
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from test_isolation import processes_in, wait_until


def test_record_keeps_samples_and_reports_phases_apart(faulty):
    time = faulty.recorded("bench", "--no-ceilings", "healthy/opt/f32/33").case["time"]
    assert abs(time["median_ns"] - statistics.median(time["samples_ns"])) <= 1
    assert len(time["samples_ns"]) >= 5
    assert time["batch"] >= 1
    assert time["stopped"] in ("stable", "budget", "most samples")
    assert time["clock"] == ("host" if "clock_reason" in time else "event")
    assert min(time[key] for key in ("build_ns", "upload_ns", "download_ns")) > 0


def test_variants_are_sampled_in_turn_against_one_reference(faulty, host):
    trace = faulty.folder / "trace"
    outcome = faulty(
        "bench",
        "--no-ceilings",
        "slow/naive",
        "slow/opt",
        *host,
        "--shape",
        33,
        FAULTY_TRACE=trace,
        FAULTY_DELAY_US=11000,
    )
    assert outcome.status == 0
    turns = "".join(letter for letter, _ in itertools.groupby(trace.read_text()))
    assert turns.startswith("R" + "ab" * 6)
    assert trace.read_text().count("R") == 1


@pytest.mark.parametrize(("command", "start"), [("bench", "RRa"), ("run", "Ra")])
def test_only_bench_samples_several_problems_in_turn(faulty, host, command, start):
    trace = faulty.folder / "trace"
    shapes = ["--shape", 33, "--shape", 34]
    outcome = faulty(command, "slow/naive", *host, *shapes, FAULTY_TRACE=trace, FAULTY_DELAY_US=100)
    assert outcome.status == 0
    assert trace.read_text().startswith(start)
    assert trace.read_text().count("R") == 2


def test_sample_time_bounds_the_samples(faulty, host):
    """A launch sleeps for 20 ms, and a median needs 14 samples to count as stable."""

    def sample_count(seconds):
        bench = ["bench", "--no-ceilings", "slow/naive/f32/33", "--sample-time", seconds]
        return len(faulty.recorded(*bench, *host, FAULTY_DELAY_US=20000).case["time"]["samples_ns"])

    assert sample_count(0.01) == 5  # the fewest, and the last
    assert 5 <= sample_count(0.15) <= 9


def test_devices_share_one_reference(faulty, host):
    trace = faulty.folder / "trace"
    outcome = faulty.recorded(
        "run", "healthy/*/f32/33", *host, "--device", "cpu", FAULTY_TRACE=trace
    )
    assert [case["status"] for case in outcome.cases] == ["pass"] * 6
    assert trace.read_text() == "R"


def test_a_cpu_worker_stands_still_during_another_devices_turn(faulty, host):
    def is_one_stopped():
        with suppress(OSError):  # it has just ended
            states = [Path(f"/proc/{one}/status") for one in processes_in(faulty.folder)]
            return any("(stopped)" in state.read_text() for state in states)
        return False

    bench = ["bench", "slow/naive/f32/33", "--no-ceilings", "--sample-time", "0.5"]
    with subprocess.Popen(
        [faulty.program, *bench, *host, "--device", "cpu"],
        cwd=faulty.folder,
        env=faulty.environment(FAULTY_DELAY_US=50000),
    ) as process:
        wait_until(is_one_stopped)
    assert process.returncode == 0


def test_waiting_for_a_turn_is_not_charged(faulty, host):
    """Each of twelve cases sleeps for half a second in all, and the deadline is four."""
    outcome = faulty.recorded(
        "run", "slow/*/f32/33", *host, "--memory", "all", "--timeout", 4, FAULTY_DELAY_US=100000
    )
    assert [case["status"] for case in outcome.cases] == ["pass"] * 12
    assert all(case["time"]["median_ns"] >= 100e6 for case in outcome.cases)


def test_thread_counts_are_cases_of_their_own(clvet, host):
    outcome = clvet.recorded(
        "run", "matmul/opt/f32/33x17x65", *host, "--threads", 1, "--threads", 3
    )
    assert [(case["threads"], case["time"]["clock"]) for case in outcome.cases] == [
        (1, "host"),
        (3, "host"),
    ]


def test_table_has_the_figures(clvet):
    outcome = clvet.recorded(
        "run", "matmul/naive/f32/33x17x65", "matmul/opt/f32/33x17x65", "fft/opt/cf32/3x64"
    )
    lines = outcome.out.splitlines()
    titles = next(line for line in lines if line.startswith("case")).split()
    assert titles[:6] == ["case", "status", "bound", "build", "upload", "kernel"]
    assert "rate vs naive" in " ".join(titles)
    naive, opt = (case["time"]["median_ns"] for case in outcome.cases[1:])
    row = next(line for line in lines if line.startswith("matmul/opt")).split()
    assert row[-2] == "GFLOP/s"
    assert abs(float(row[-1].rstrip("x")) - naive / opt) <= 0.006 * naive / opt + 0.001
    assert "too small to leave the caches" in outcome.out
