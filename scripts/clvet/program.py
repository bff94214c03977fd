"""Calls the clvet program, and reads its records."""

import json
import os
import shutil
import subprocess
import sysconfig
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .results import Record, Result, make_result

AnyPath = str | os.PathLike[str]
VERDICTS = (0, 1, 77)  # passed, failed, all skipped


class Error(Exception):
    """Nothing was run: the description is wrong, or there is no such device or no clvet."""


def find_program() -> str:
    """The one that came with this module, where pip put it, comes before any on PATH."""
    if name := os.environ.get("CLVET_PROGRAM"):
        found = shutil.which(name)
    else:
        package = Path(__file__).resolve().parent
        folders = [
            package.parent / "bin",  # pip install --target
            *(prefix / "bin" for prefix in package.parents[3:4]),  # PREFIX/lib/python3.N/*/clvet
            sysconfig.get_path("scripts"),
            package.parents[1] / "build",  # a checkout
            *os.get_exec_path(),
        ]
        found = shutil.which("clvet", path=os.pathsep.join(map(str, folders)))
    if not found:
        raise Error(f"cannot find the program {name or 'clvet'}; CLVET_PROGRAM may give its path")
    return found


def call(words: Sequence[object]) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        [find_program(), *map(str, words)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode not in VERDICTS:
        message = done.stderr.strip().removeprefix("clvet: ")
        raise Error(message or f"clvet ended with status {done.returncode}")
    return done


def read_results(command: str, words: Sequence[object]) -> list[Result]:
    """Trouble outside the cases, such as a crash while the driver unloads, spoils each pass."""
    with TemporaryDirectory(prefix="clvet-") as folder:
        path = Path(folder) / "results.jsonl"
        done = call([command, *words, "--results", path])
        records = list(map(json.loads, path.read_bytes().splitlines())) if path.exists() else []

    def of_kind(kind: str) -> list[Record]:
        return [record for record in records if record["kind"] == kind]

    results = [
        make_result(record, [one for one in of_kind("trial") if one["target"] == record["name"]])
        for record in of_kind("tuning" if command == "tune" else "case")
    ]
    if not results:
        raise Error((done.stderr + done.stdout).strip())
    for incident in of_kind("incident"):
        trouble = {"status": incident["status"], "reason": incident["reason"], "median_ns": None}
        results = [replace(result, **trouble) if result else result for result in results]
    return results


def devices() -> list[Record]:
    """The records of `clvet devices --json`. Each has an "id", a "name" and the device's limits."""
    found: list[Record] = json.loads(call(["devices", "--json"]).stdout)
    return found


def run_files(*paths: AnyPath, device: str | None = None) -> list[Result]:
    """Runs kernel files, or all those below folders. There is a result for each case."""
    if not paths:
        raise Error("run_files needs a file or a folder")
    words = [f"--file={os.fspath(path)}" for path in paths]
    return read_results("run", words + ([f"--device={device}"] if device else []))
