"""What all of clvet's Python tests share: the build under test, and a way to call its programs."""

import json
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

SETTINGS = (
    "CLVET_ARGS",
    "CLVET_DEVICE",
    "CL_DEVICE_TYPE",
    "CL_PLATFORM_INDEX",
    "CL_DEVICE_INDEX",
    "CLVET_DEVICE_POOL",
    "CL_CONFORMANCE_RESULTS_FILENAME",
)

# A background job ignores SIGINT, and one under nohup SIGHUP. The programs under test would inherit
# that, but they do not inherit a handler.
for ending in (signal.SIGINT, signal.SIGHUP):
    signal.signal(ending, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--build-dir", default="build", help="a build with CLVET_SELF_TESTS on")


def pytest_runtest_setup(item):
    if item.get_closest_marker("full") and not (
        os.environ.get("CLVET_FULL_TESTS") or item.config.getoption("markexpr")
    ):
        pytest.skip("slow; set CLVET_FULL_TESTS=1")


@dataclass
class Outcome:
    status: int
    out: str
    err: str
    records: list

    def of_kind(self, kind):
        return [record for record in self.records if record["kind"] == kind]

    @property
    def cases(self):
        return self.of_kind("case")

    @property
    def statuses(self):
        return {case["name"]: case["status"] for case in self.cases}

    @property
    def case(self):
        (only,) = self.cases
        return only


class Runner:
    """Calls a runner on the CPU, in a folder of its own, free of the caller's clvet settings."""

    def __init__(self, program, folder):
        self.program = program
        self.folder = folder
        self.results = folder / "results.jsonl"

    def environment(self, **changes):
        kept = {name: value for name, value in os.environ.items() if name not in SETTINGS}
        ours = {"CLVET_DEVICE": "cpu", "XDG_DATA_HOME": self.folder / "data", **changes}
        return kept | {name: str(value) for name, value in ours.items()}

    def __call__(self, *arguments, **environment):
        """Keyword arguments set environment variables."""
        if arguments[:1] == ("bench",):
            arguments = ("bench", "--sample-time", 1, *arguments[1:])
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment(**environment),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=900,
            check=False,
        )
        return Outcome(done.returncode, done.stdout, done.stderr, [])

    def recorded(self, *arguments, **environment):
        """Adds --results, and reads the records."""
        outcome = self(*arguments, "--results", self.results, **environment)
        if self.results.exists():
            lines = self.results.read_text(encoding="utf-8").splitlines()
            outcome.records = [json.loads(line) for line in lines]
        return outcome


@pytest.fixture(scope="module")
def build(request):
    return Path(request.config.getoption("--build-dir")).resolve()


@pytest.fixture
def clvet(build, tmp_path):
    return Runner(build / "clvet", tmp_path)


@pytest.fixture(scope="module")
def new_clvet(build, tmp_path_factory):
    """Makes runners that can work at the same time."""
    return lambda: Runner(build / "clvet", tmp_path_factory.mktemp("clvet"))


@pytest.fixture
def faulty(build, tmp_path):
    """A runner whose tests have deliberate faults."""
    return Runner(build / "harness" / "clvet_faulty", tmp_path)


@pytest.fixture
def host(clvet):
    """The options that choose the OpenMP back end."""
    if clvet("devices", "--device", "openmp:0").status != 0:
        pytest.skip("clvet was built without OpenMP")
    return ["--device", "openmp:0"]
