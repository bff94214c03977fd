"""A soak on a board outlasts its link, and the board's own restarts."""

import json
import signal
import subprocess
from contextlib import closing

import pytest
from boards import SCRIPT, AdbBoard, Phone, SshBoard, wait_until

SOAK = ["soak", "relu/naive/f32/3x5", "--device", "openmp:0", "--threads", "1"]


@pytest.fixture(params=[SshBoard, AdbBoard, Phone])
def board(request, tmp_path):
    with closing(request.param(tmp_path)) as opened:
        yield opened


def count_intervals(*files):
    return sum(file.read_text().count('"interval"') for file in files if file.exists())


def on_board(board):
    return count_intervals(*board.root.rglob("results.jsonl"))


def start_soak(board, clvet, budget, **environment):
    """Returns once the host has a copy of some records."""
    process = subprocess.Popen(
        [SCRIPT, clvet.program, *SOAK, "--budget", budget, "--results", board.results],
        cwd=board.folder,
        env=board.environment(**environment),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    wait_until(lambda: count_intervals(board.folder / "results.jsonl.partial"))
    return process


def assert_whole(board):
    records = [json.loads(line) for line in board.results.read_text().splitlines()]
    intervals = [record for record in records if record["kind"] == "interval"]
    case = [record for record in records if record["kind"] == "case"][-1]
    assert case["launches"] == sum(interval["launches"] for interval in intervals)
    assert [file.name for file in board.folder.iterdir()] == ["results.jsonl"]
    assert not list(board.root.rglob("jobs/*"))


def test_the_soak_goes_on_while_the_link_is_down(board, clvet):
    process = start_soak(board, clvet, "6")
    board.disconnect()
    before = on_board(board)
    assert any("waiting 45 s" in line for line in process.stderr)
    wait_until(lambda: on_board(board) > before + 1)
    board.connect()
    out, err = process.communicate(timeout=60)
    assert process.returncode == 0 and "1 passed" in out and "Resuming" not in err
    assert_whole(board)


def test_a_soak_that_was_left_is_joined_again_and_never_overwritten(board, clvet):
    process = start_soak(board, clvet, "8", CLVET_BOARD_PATIENCE=0)
    board.disconnect()
    assert "--resume" in process.communicate(timeout=60)[1] and process.returncode == 255
    assert "errors per hour" in clvet("report", board.folder / "results.jsonl.partial").out
    board.connect()
    again = [clvet.program, *SOAK, "--budget", 8, "--results", board.results]
    refused = board(*again)
    assert refused.status == 2 and "add --resume" in refused.err
    assert board(*again, "--resume").status == 0
    assert_whole(board)


def test_a_soak_is_resumed_when_its_board_restarts(board, clvet):
    process = start_soak(board, clvet, "4")
    board.cut_power()
    err = process.communicate(timeout=60)[1]
    assert process.returncode == 0 and "Resuming" in err
    assert_whole(board)


def test_an_interruption_ends_the_soak_and_brings_back_its_records(board, clvet):
    process = start_soak(board, clvet, "20")
    process.send_signal(signal.SIGINT)
    assert "errors per hour" in process.communicate(timeout=60)[0]
    assert process.returncode == -signal.SIGINT and count_intervals(board.results)
    wait_until(lambda: not board.processes())
