"""`fuzz` on drivers with known faults. Its programs keep clear of what PoCL really gets wrong."""

import json
import re
import signal
import subprocess
import time

import pytest

LEFT_OUT = "barriers loops helpers vectors floats atomics built-ins arrays structs integer-types"
PLAIN = ["--feature=switches", *(f"--feature=no-{name}" for name in LEFT_OUT.split())]


def findings(outcome):
    return [case for case in outcome.cases if case["status"] not in ("pass", "skip")]


def records_in(path):
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    return [json.loads(line) for line in lines]


@pytest.fixture
def fuzz_until(clvet, layered):
    """Interrupts the run once `is_done` holds, so that no test depends on the machine's speed."""

    def run(fault, *arguments, is_done=lambda cases: cases, ending=signal.SIGINT):
        def cases():
            return [record for record in records_in(clvet.results) if record["kind"] == "case"]

        command = [clvet.program, "fuzz", *PLAIN, "--budget=600", "--repro=found", *arguments]
        with subprocess.Popen(
            [*command, "--results", clvet.results],
            cwd=clvet.folder,
            env=clvet.environment(**layered(fault)),
        ) as process:
            while process.poll() is None and not is_done(cases()):
                time.sleep(0.05)
            process.send_signal(ending)
        assert process.returncode == -ending
        return cases()

    return run


def test_wrong_code_is_found_reduced_and_replayed(clvet, fuzz_until, layered):
    first = fuzz_until("switch_off_by_one")[0]
    assert re.fullmatch("fuzz/wrong-values/[0-9a-f]{8}", first["name"])
    assert first["finding"]["traits"] == "switch"
    assert first["finding"]["lines"] <= 10 < first["finding"]["lines_at_first"]
    assert (clvet.folder / first["reproducer"]).read_text().endswith(first["finding"]["source"])
    replay = first["replay"].split()[1:]
    assert clvet(*replay, **layered("switch_off_by_one")).status == 1
    assert clvet(*replay, **layered("")).status == 0


@pytest.mark.full
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_reduction_is_kept(clvet, fuzz_until, ending):
    def is_reducing(_):
        return list(clvet.folder.glob("found/fuzz_program_*.cl"))

    cases = fuzz_until("switch_off_by_one", is_done=is_reducing, ending=ending)
    (file,) = clvet.folder.glob("found/*.cl")
    assert "switch" in file.read_text()
    if ending != signal.SIGKILL:
        assert "interrupted" in cases[0]["reason"]
        assert clvet.folder / cases[0]["reproducer"] == file
        assert cases[0]["name"] in clvet("report", clvet.results).out


@pytest.mark.full
def test_duplicates_are_grouped_and_a_listed_finding_passes(clvet, layered):
    arguments = ["fuzz", *PLAIN, "--budget", 40, "--timeout", 40]
    fault = layered("switch_refused")
    outcome = clvet.recorded(*arguments, "--write-baseline=known.csv", "--junit=j.xml", **fault)
    (finding,) = findings(outcome)
    assert outcome.status == 1
    assert finding["name"].startswith("fuzz/refused-build/")
    assert finding["name"] in (clvet.folder / "j.xml").read_text()
    tally = outcome.cases[-1]["programs"]
    assert tally["duplicates"] > 0
    assert tally["passed"] > 0

    again = clvet.recorded(*arguments, "--baseline=known.csv", "--seed=2", "--jobs=2", **fault)
    assert [case["name"] for case in findings(again)] == [finding["name"]]
    assert again.status == 0
    assert "no test is called" not in again.err
    assert clvet(*arguments, "--baseline=known.csv", **layered("switch_asserts")).status == 1


@pytest.mark.full
@pytest.mark.parametrize(
    ("fault", "kind", "status", "said"),
    [
        ("switch_asserts", "crash", "crash", "Assertion `cases.empty()"),
        ("store_past_end", "stray-write", "fail", "wrote past the end"),
        ("hang_launching", "hang", "timeout", "while running the kernel"),
        ("switch_builds_slowly", "slow-build", "skip", "slow to build"),
        ("wrong_never_again", "unrepeatable", "skip", "not in a fresh process"),
    ],
)
def test_each_kind_is_told_apart(clvet, fuzz_until, fault, kind, status, said):
    first = fuzz_until(fault, "--timeout=10")[0]
    assert (first["test"], first["status"]) == (f"fuzz/{kind}", status)
    assert said in first["reason"]
    assert ("set-aside" in first["reproducer"]) == (status == "skip")
    assert (clvet.folder / first["reproducer"]).read_text().count("*/") == 1


@pytest.mark.full
def test_a_resumed_run_goes_on_with_the_next_program(clvet, layered):
    arguments = ["fuzz", *PLAIN, "--budget", 10]
    first = clvet.recorded(*arguments, **layered("")).case["programs"]
    second = clvet.recorded(*arguments, "--resume", **layered("")).cases[-1]["programs"]
    assert second["next"] >= first["next"] + second["tried"] > first["next"]


@pytest.mark.parametrize(
    ("arguments", "said"), [(["--feature=no-gotos"], "uneven-loops"), (["matmul"], "no pattern")]
)
def test_a_wrong_call_says_why(clvet, arguments, said):
    outcome = clvet("fuzz", *arguments)
    assert outcome.status == 2
    assert said in outcome.err


def test_a_device_without_opencl_is_skipped(clvet, host):
    outcome = clvet.recorded("fuzz", *host)
    assert outcome.status == 77
    assert "OpenCL" in outcome.case["reason"]
