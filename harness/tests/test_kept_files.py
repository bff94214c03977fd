"""No command loses a file that it was given, or one that an earlier command wrote."""

import json
import os
import subprocess

import numpy
import pytest
from rule_runs import PLAIN
from saved_runs import case, save
from test_isolation import wait_until

OUTPUTS = ["--results", "--csv", "--junit", "--markdown", "--write-baseline"]


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("given", ["--baseline", "--skips", "--flakes", "--tuning", "--input"])
def test_an_output_that_is_also_an_input_is_refused(faulty, given, output):
    file = faulty.folder / "file.npy"
    file.write_text('{"format": 1, "entries": []}' if given == "--tuning" else "# precious")
    if given == "--input":
        numpy.save(file, numpy.ones(9))
    before = file.read_bytes()
    (faulty.folder / "link").symlink_to(file)
    value = "x=file.npy" if given == "--input" else "./file.npy"
    outcome = faulty("run", "healthy/naive", given, value, output, "link")
    if (given, output) == ("--baseline", "--write-baseline"):
        assert outcome.status == 0
    else:
        assert outcome.status == 2 and "both read" in outcome.err and file.read_bytes() == before


def test_two_outputs_that_are_not_there_yet(faulty):
    assert faulty("run", "healthy", "--results", "a", "--csv", "./a").status == 2
    assert faulty("tune", "tunable", "--tuning", "a", "--results", "./a").status == 2


def test_a_replaced_result_file_is_kept(faulty):
    first, second = (save(faulty.folder / name, case(name=name)) for name in ("p1", "p2"))
    backup = faulty.folder / "p1~"
    for command in (["report", second], ["run", PLAIN]):
        before = first.read_text()
        assert faulty(*command, "--results", first).status == 0
        assert backup.read_text() == before != first.read_text()
    assert faulty("report", backup, "--results", first).status == 2
    assert faulty("run", PLAIN, "--results", first, "--resume").status == 0
    assert backup.read_text() == before


def test_a_second_writer_is_refused(faulty):
    command = [faulty.program, "run", PLAIN, "--results", faulty.results]
    environment = faulty.environment(FAULTY_RULES="b:hang")
    with subprocess.Popen(command, cwd=faulty.folder, env=environment) as first:
        try:
            wait_until(lambda: faulty.results.exists() and "/a" in faulty.results.read_text())
            other = save(faulty.folder / "other", case())
            for second in (["run", PLAIN], ["run", PLAIN, "--resume"], ["report", other]):
                outcome = faulty(*second, "--results", faulty.results)
                assert outcome.status == 2 and "another clvet is writing" in outcome.err
        finally:
            first.kill()
    assert len(faulty.recorded("run", PLAIN, "--resume").cases) == 6


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_streams_do_not_spoil_the_result_file(faulty, closed):
    command = ["sh", "-c", f'"$0" run {PLAIN} api/ends/pass --results r {closed}', faulty.program]
    subprocess.run(command, cwd=faulty.folder, env=faulty.environment(), check=True)
    assert len([json.loads(line) for line in (faulty.folder / "r").read_text().splitlines()]) == 9


@pytest.mark.parametrize(("faults", "status"), [("", 0), ("b:fail", 1)])
def test_a_reader_that_leaves_loses_no_file_and_no_verdict(faulty, faults, status):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [faulty.program, "run", PLAIN, "api/ends/pass", "--junit", "j.xml"],
        cwd=faulty.folder,
        env=faulty.environment(FAULTY_RULES=faults),
        stdout=writing,
        stderr=writing,
        check=False,
    )
    os.close(writing)
    assert done.returncode == status
    assert f'tests="7" failures="{status}" errors="0"' in (faulty.folder / "j.xml").read_text()
