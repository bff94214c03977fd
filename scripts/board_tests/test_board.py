"""scripts/board makes a run on a board look like one on the host."""

import json
import shlex
import signal
import subprocess
from contextlib import closing

import numpy as np
import pytest
from boards import SCRIPT, AdbBoard, Phone, SshBoard, wait_until

HOSTILE = ["two  words", "it's", '"$(touch hit)"', "`touch hit`;*", "back\\slash\\", "a\nb", "ü&"]
ONE_CASE = ["relu/naive/f32/3x5", "--device", "openmp:0"]
FAIL_HANG_PASS = ["run", "api/ends/fail", "api/ends/hang", "api/ends/pass", "--timeout", "600"]


@pytest.fixture(params=[SshBoard, AdbBoard, Phone])
def board(request, tmp_path):
    with closing(request.param(tmp_path)) as opened:
        yield opened


@pytest.fixture
def ssh_board(tmp_path):
    with closing(SshBoard(tmp_path)) as opened:
        yield opened


def test_arguments_and_results_travel_intact(board, clvet):
    hidden = [word for name in HOSTILE for word in ("--without", name)]
    outcome = board.recorded(
        clvet.program, "run", *ONE_CASE, *hidden, CLVET_ARGS=shlex.join(hidden) + ' --seed "4"\\2'
    )
    assert outcome.status == 0 and outcome.case["status"] == "pass"
    (run,) = outcome.of_kind("run")
    assert run["settings"]["--without"] == HOSTILE * 2 and run["seed"] == 42
    assert run["command_line"][-1] == "results.jsonl"
    assert not list(board.root.rglob("hit")) and not list(board.root.rglob("jobs/*"))


def test_exit_status_comes_back(board, faulty):
    calls = [("api/ends/pass", 0), ("api/ends/fail", 1), ("nothing", 2), ("api/ends/skip", 77)]
    assert [(test, board(faulty.program, "run", test).status) for test, _ in calls] == calls


def test_inputs_go_and_outputs_return(board, clvet):
    x = np.arange(-6, 6, dtype="f4").reshape(3, 4)
    np.save(board.folder.parent / "my x.npy", x)
    baseline = board.folder / "-it's a baseline"
    baseline.write_text("relu/naive/f32/3x4,Fail\n")
    before = baseline.stat().st_mtime_ns
    outcome = board(
        *(clvet.program, "run", "relu/naive/f32", "--input=x=../my x.npy", "--dump", "deep/out"),
        CLVET_DEVICE="openmp:0",
        CLVET_ARGS=shlex.join(["--baseline", baseline.name]),
    )
    assert outcome.status == 1 and "relu/naive/f32/3x4" in outcome.out  # an unexpected pass
    assert np.array_equal(np.load(board.folder / "deep/out/y.npy"), np.maximum(x, 0))
    assert baseline.stat().st_mtime_ns == before


def test_kernel_files_and_their_folders_travel(board, clvet):
    (board.folder / "some/more").mkdir(parents=True)
    for name in ("one.cl", "some/more/two.cl"):
        (board.folder / name).write_text("/*!\n[config]\nname: n\n!*/\nkernel void k() {}\n")
    listed = board(clvet.program, "list", "one.cl", "--file", board.folder / "some").out
    assert sorted(listed.split()) == ["files/more/two", "files/one"]


def start_hanging_run(board, faulty):
    process = subprocess.Popen(
        [SCRIPT, faulty.program, *FAIL_HANG_PASS, "--results", board.results],
        cwd=board.folder,
        env=board.environment(),
        stderr=subprocess.PIPE,
        text=True,
    )
    wait_until(
        lambda: any("api/ends/fail" in line and '"case"' in line for line in board_lines(board))
    )
    return process


def board_lines(board):
    return [line for file in board.root.rglob("*.jsonl") for line in file.read_text().splitlines()]


def test_a_replaced_result_file_is_kept(board, clvet):
    board.results.write_text("earlier")
    assert board.recorded(clvet.program, "run", *ONE_CASE).case["status"] == "pass"
    assert (board.folder / "results.jsonl~").read_text() == "earlier"


def assert_resumes(board, faulty):
    (board.folder / "skips").write_text("hang\n")
    outcome = board.recorded(faulty.program, *FAIL_HANG_PASS, "--resume", "--skips", "skips")
    assert outcome.status == 1 and "Resuming: 1 of" in outcome.out + outcome.err
    assert [case["status"] for case in outcome.cases] == ["fail", "skip", "pass"]


@pytest.mark.parametrize("for_good", [True, False])
def test_lost_connection_is_an_error_and_the_run_resumes(board, faulty, for_good):
    process = start_hanging_run(board, faulty)
    board.disconnect(for_good)
    assert "--resume" in process.communicate(timeout=60)[1] and process.returncode == 255
    wait_until(lambda: not board.processes())
    assert board.results.exists() != for_good
    if for_good:
        assert board(faulty.program, "list").status == 255
        board.connect()
    assert_resumes(board, faulty)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_ending_the_script_loses_nothing(board, faulty, ending):
    process = start_hanging_run(board, faulty)
    process.send_signal(ending)
    assert process.wait(timeout=60) == -ending
    assert board.results.exists() == (ending == signal.SIGINT)
    assert_resumes(board, faulty)
    wait_until(lambda: not board.processes())


def test_streams_stay_apart_and_a_program_is_sent_once(ssh_board, clvet, tmp_path):
    program = tmp_path / "my runner"
    program.write_bytes(clvet.program.read_bytes())
    assert ssh_board(program, "list").out == clvet("list").out
    (copy,) = ssh_board.root.glob(".cache/clvet-board/programs/*/bin/my runner")
    before = copy.stat().st_ino
    wrong = ssh_board(program, "run", "--tier", "huge")
    assert not wrong.out and wrong.err == clvet("run", "--tier", "huge").err
    assert copy.stat().st_ino == before

    program.write_text('#!/bin/sh\necho "$GREETING $CL_DEVICE_TYPE"')
    assert ssh_board("--env", "GREETING=a 'b", program, CL_DEVICE_TYPE="gpu").out == "a 'b gpu\n"


def test_refused_file_is_left_as_it_was(ssh_board, faulty):
    database = ssh_board.folder / "tuning.json"
    database.write_text("not a database")
    refused = ssh_board(faulty.program, "run", "healthy", "--tuning", database)
    assert refused.status == 2 and "tuning.json" in refused.err
    assert database.read_text() == "not a database"


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        (["--board", "telnet:x", SCRIPT], {}, "not 'telnet:x'"),
        ([SCRIPT], {"CLVET_BOARD": ""}, "no board is named"),
        (["--board"], {}, "--board needs a value"),
        (["--tier", "smoke"], {}, "go after the program"),
        (["--env", "A;B=1", SCRIPT], {}, "NAME=VALUE"),
        (["missing"], {}, "'missing' is not a file"),
        ([], {}, "a program is missing"),
        ([SCRIPT], {"CLVET_ARGS": "'open"}, "quote in CLVET_ARGS"),
    ],
)
def test_wrong_calls(tmp_path, arguments, environment, cause):
    outcome = Phone(tmp_path)(*arguments, **environment)
    assert outcome.status == 2 and cause in outcome.err


def test_result_that_cannot_be_saved_stays_on_the_board(ssh_board, clvet):
    (ssh_board.folder / "link").symlink_to("gone/results.jsonl")
    outcome = ssh_board(clvet.program, "run", *ONE_CASE, "--results", "link")
    assert outcome.status == 255 and "cannot bring back" in outcome.err
    (kept,) = ssh_board.root.rglob("link")
    assert json.loads(kept.read_text().splitlines()[-1])["status"] == "pass"
