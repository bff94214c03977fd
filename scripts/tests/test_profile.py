"""clvet-profile, on the runner with deliberate faults and on a pretended board."""

import json
import os
import signal
import subprocess
import sys

import pytest

from clvet_scripts.shapes import halvings, split_into_series, sweep
from conftest import SCRIPTS

ADB = """#!/bin/sh
case $1 in
shell) exec sh -c "$2" ;;
*) mkdir -p "$(dirname "$3")" && cp "$2" "$3" ;;
esac
"""


@pytest.fixture
def profile(script, faulty):
    def call(*arguments, program=faulty.program, **environment):
        results = ["--results", faulty.results]
        outcome = script("clvet-profile", *results, *arguments, program=program, **environment)
        if faulty.results.exists():
            outcome.records = list(map(json.loads, faulty.results.read_text().splitlines()))
        return outcome

    return call


def test_halving_keeps_parameters():
    assert halvings((64, 65, 3)) == [(32, 32, 3), (16, 16, 3)]
    assert halvings((16639, 256, 1))[0] == (8319, 256, 1)
    assert halvings((1,)) == halvings(()) == []


def test_a_resumed_sweep_does_not_grow():
    first = sweep([(4096, 4096), (1, 1024)], 2)
    assert first == [(2048, 2048), (1024, 1024), (1, 512), (1, 256)]
    assert sweep([(4096, 4096), (1, 1024), *first], 2) == first


def test_series_do_not_mix_parameters():
    twos, threes = [(64, 64, 2), (32, 32, 2), (16, 16, 2)], [(64, 64, 3), (32, 32, 3)]
    assert split_into_series(sorted(twos + threes, reverse=True)) == [threes, twos]


@pytest.mark.full
def test_sweeps_sizes_and_resumes(profile, clvet):
    options = ["fft2d", "--variant", "opt", "--type", "cf32", "--halvings"]
    first = profile(*options, 1, program=clvet.program)
    assert first.status == 0
    shapes = [name.removeprefix("fft2d/opt/cf32/") for name in first.statuses]
    assert shapes == ["1024x1024", "1080x1920", "512x512", "540x960"]
    assert "[1/1] fft2d at 512x512, " in first.err

    refused = profile(*options, 1, program=clvet.program)
    assert (refused.status, refused.records) == (2, first.records)
    assert "--resume" in refused.err

    second = profile(*options, 2, "--resume", program=clvet.program)
    assert second.records[: len(first.records)] == first.records
    added = [case["name"].removeprefix("fft2d/opt/cf32/") for case in second.cases[4:]]
    assert added == ["256x256", "270x480"]


@pytest.mark.full
def test_sweeps_modes_and_devices_and_goes_on_after_a_crash(profile, host):
    choice = ["--device", "cpu", *host, "--memory", "copy", "--memory", "map"]
    outcome = profile("crash/opt", "healthy/opt", "--shape", 33, *choice, "--", "--seed", 7)
    assert outcome.status == 1 and outcome.records[0]["seed"] == 7
    assert len({(case["name"], case["device"], case["memory"]) for case in outcome.cases}) == 8
    on_opencl = [case["status"] for case in outcome.cases if case["device"] != "openmp:0"]
    assert on_opencl == ["crash", "crash", "pass", "pass"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--variant", "otp"], "they have naive, opt, sound"),
        (["healthy", "--shape", "3x3"], "healthy takes shapes as N"),
        (["api"], "no benchmark"),
        (["helthy"], "healthy"),
        (["healthy/opt/f32/33"], "--shape"),
        (["healthy", "--shape", 33, "--device", "opencl:99"], "opencl:99"),
    ],
)
def test_wrong_calls(profile, arguments, message):
    outcome = profile(*arguments)
    assert (outcome.status, outcome.cases) == (2, [])
    assert message in outcome.err


@pytest.mark.full
def test_an_interrupt_keeps_the_records(faulty):
    words = ["healthy/opt", "spin/opt", "--shape=33", "--results", faulty.results]
    with subprocess.Popen(
        [sys.executable, SCRIPTS / "clvet-profile", "--clvet", faulty.program, *words],
        env=faulty.environment(),
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        next(line for line in process.stderr if "spin/opt/f32/33" in line)
        process.send_signal(signal.SIGTERM)
        assert "--resume goes on" in process.stderr.read()  # ends when no worker holds the pipe
    assert process.returncode == 130
    assert "healthy/opt/f32/33" in faulty.results.read_text()


@pytest.mark.full
def test_on_a_board(profile, tmp_path):
    (tmp_path / "adb").write_text(ADB)
    (tmp_path / "adb").chmod(0o755)
    board = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "CLVET_BOARD_FOLDER": tmp_path / "board"}
    options = ["--board", "adb", "--shape", 33, "--env", "POCL_DEVICES=basic", "healthy/opt"]
    first = profile(*options, **board)
    assert first.statuses == {"healthy/opt/f32/33": "pass"}
    assert first.of_kind("device")[0]["name"].startswith("basic")
    assert any((tmp_path / "board").rglob("clvet_faulty"))

    second = profile(*options, "underfill/opt", "--resume", **board)
    assert second.status == 1
    assert second.cases[0] == first.case and second.cases[1]["status"] == "fail"
