"""The packages and the wheel work with the checkout gone, and the example builds both ways."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import Runner

TOP = Path(__file__).resolve().parents[2]
EXAMPLE_TESTS = {f"row_sum/{v}/{t}" for v in ("naive", "opt") for t in ("f32", "f64")} | {
    "api/example/global_offset"
}


def call(*command, cwd=None, **environment):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(source, folder, *options, generator="Ninja"):
    """Unoptimised, to save time."""
    call("cmake", "-S", source, "-B", folder, "-G", generator, "-DCMAKE_BUILD_TYPE=None", *options)
    call("cmake", "--build", folder)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as it is now, in a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    call("git", "init", "--bare", "--initial-branch=main", folder)
    git = ["git", "--git-dir", folder, "--work-tree", TOP]
    call(*git, "add", "--all", cwd=TOP)
    call(*git, "-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "-m", "Copy")
    return folder


@pytest.fixture(scope="module")
def packages(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    checkout = folder / "checkout"
    call("git", "clone", repository, checkout)
    build(checkout, checkout / "build")
    call("cmake", "--install", checkout / "build", "--prefix", folder / "installed")
    call("cpack", "-B", folder, cwd=checkout / "build")
    shutil.rmtree(checkout)
    return folder


@pytest.fixture(scope="module")
def prefix(packages):
    """The archive, unpacked somewhere else than it was made for."""
    (archive,) = packages.glob("*.tar.gz")
    folder = packages / "my tools"
    folder.mkdir()
    call("tar", "-xf", archive, "-C", folder, "--strip-components=1")
    return folder


def files_below(folder):
    found = {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
    return {path for path in found if "__pycache__" not in path.parts}


def test_all_three_deliveries_hold_the_same_files(packages, prefix):
    (deb,) = packages.glob("*.deb")
    call("dpkg-deb", "--extract", deb, packages / "deb")
    assert files_below(prefix) == files_below(packages / "installed")
    assert files_below(prefix) == files_below(packages / "deb" / "usr")
    depends = call("dpkg-deb", "--field", deb, "Depends")
    assert all(package in depends for package in ("libjansson4", "libpcre2-8-0", "libopencl1"))
    assert "libstdc++" not in depends


def test_programs_run_from_any_folder(prefix, tmp_path):
    clvet = Runner(prefix / "bin" / "clvet", tmp_path)
    assert clvet.recorded("run", "matmul/naive/f32/33x17x65").case["status"] == "pass"
    assert "clvet-board" in call(prefix / "bin" / "clvet-board", "--help", cwd=tmp_path)
    assert (prefix / "bin" / "clvet-board").resolve().with_name("board-agent").is_file()
    python = "/usr/bin/python3"  # the one that the packages' dependencies are for
    assert "--board" in call(python, prefix / "bin" / "clvet-profile", "--help", cwd=tmp_path)
    call(python, prefix / "bin" / "clvet-page", clvet.results, "--output=page.html", cwd=tmp_path)
    assert "matmul/naive/f32" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize("name", ["clvet", "clvet-board"])
def test_man_page_says_all_that_the_help_does(prefix, name):
    page = prefix / "share" / "man" / "man1" / f"{name}.1"
    command = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=500n", page]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert not done.stderr
    assert {"SYNOPSIS", "OPTIONS", "ENVIRONMENT", "EXIT STATUS"} <= set(done.stdout.splitlines())
    text = " ".join(done.stdout.split())
    rows = re.findall(r"^  (\S.*)", call(prefix / "bin" / name, "--help"), re.MULTILINE)
    assert rows and [row for row in rows if " ".join(row.split()) not in text] == []


def complete(prefix, folder, line):
    script = (
        'source "$1"; COMP_POINT=${#COMP_LINE}; _clvet clvet "$2"; printf "%s\n" "${COMPREPLY[@]}"'
    )
    completion = prefix / "share" / "bash-completion" / "completions" / "clvet"
    word = re.split("[ :=]", line)[-1]
    path = f"{prefix / 'bin'}:{os.environ['PATH']}"
    offered = call(
        "bash", "-c", script, "-", completion, word, cwd=folder, COMP_LINE=line, PATH=path
    )
    return sorted(filter(None, offered.splitlines()))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("clvet be", ["bench"]),
        ("clvet --seed 3 tu", ["tune"]),
        ("clvet run --resu", ["--results", "--resume"]),
        ("clvet run --tier ", ["default", "exhaustive", "full", "smoke"]),
        ("clvet run --memory=", ["all", "copy", "host", "map", "svm"]),
        ("clvet run --device openmp:", ["0"]),
        ("clvet run --resume pad/naive/c", ["pad/naive/cf32", "pad/naive/cf64"]),
        ("clvet run --input x=my", ["my $(file)"]),
        ("clvet run --dump ", ["out"]),
        ("clvet run --seed ", []),
        ("clvet compare ", ["my $(file)", "out"]),
    ],
)
def test_completion(prefix, tmp_path, line, expected):
    (tmp_path / "my $(file)").touch()
    (tmp_path / "out").mkdir()
    assert complete(prefix, tmp_path, line) == expected


def assert_entries_pass(folder, *options):
    runner = Runner(shutil.which("ctest"), folder)
    listed = json.loads(runner("--show-only=json-v1", *options).out)["tests"]
    assert {test["name"] for test in listed} == EXAMPLE_TESTS
    outcome = runner(*options, CLVET_ARGS="--shape 7x131 --timeout 300")
    assert outcome.status == 0 and outcome.out.count(" Passed ") == len(listed), outcome.out


def test_example_with_find_package(prefix, tmp_path):
    source, folder = tmp_path / "my project", tmp_path / "build"
    shutil.copytree(prefix / "share" / "doc" / "clvet" / "examples" / "row_sum", source)
    strict = "-DCMAKE_C_FLAGS=-std=c11 -Wall -Wextra -Wpedantic -Werror"
    build(source, folder, f"-DCMAKE_PREFIX_PATH={prefix}", strict)
    assert_entries_pass(folder)

    runner = Runner(folder / "my_tests", source)
    case = "row_sum/opt/f32/7x131"
    assert runner("tune", case, "--tuning", "tuning.json", "--budget", 3).status == 0
    (entry,) = json.loads((source / "tuning.json").read_text())["entries"]
    assert "GROUP" in entry["parameters"]

    kernels = source / "row_sum.cl"
    kernels.write_text(kernels.read_text().replace("other = 1;", "other = 2;"))
    call("cmake", "--build", folder)
    assert runner.recorded("run", case).case["status"] == "fail"


def test_listed_headers_reach_c_files_and_kernels(prefix, tmp_path):
    source, folder = tmp_path / "my project", tmp_path / "build"
    shutil.copytree(TOP / "examples" / "row_sum", source)
    headers = {
        "my parts/first.h": "#define FIRST_OTHER 1",
        "my parts/zero.clh": "#define ZERO 0",
        "my parts/features.h": "#error This is not the one that the C library includes",
        "a/twin.h": "",
        "b/twin.h": "",
    }
    for name, text in headers.items():
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(text + "\n")

    def edit(name, old, new, start=""):
        (source / name).write_text(start + (source / name).read_text().replace(old, new))

    edit("CMakeLists.txt", "SOURCES", "SOURCES " + " ".join(f'"{name}"' for name in headers))
    edit("row_sum.c", "0.5, 1)", "0.5, FIRST_OTHER)", '#include "first.h"\n#include "a/twin.h"\n')
    edit("row_sum.cl", "other = 1;", "other = FIRST_OTHER;", '#include "first.h"\n')
    edit("row_sum.cl", "sum = 0;", "sum = ZERO;", '#include "my parts/zero.clh"\n')
    build(source, folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    runner, case = Runner(folder / "my_tests", tmp_path), "row_sum/opt/f32/7x131"
    assert runner.recorded("run", case).case["status"] == "pass"

    edit("my parts/zero.clh", "0", "1")
    call("cmake", "--build", folder)
    assert runner.recorded("run", case).case["status"] == "fail"


def test_example_with_fetch_content_in_a_larger_project(repository, tmp_path):
    project = tmp_path / "project"
    shutil.copytree(TOP / "examples" / "row_sum", project / "kernels")
    (project / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(larger C)\nadd_subdirectory(kernels)\n"
    )
    url = f"-DCLVET_GIT_URL={repository.as_uri()}"
    export = "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
    build(project, tmp_path / "build", url, export, generator="Ninja Multi-Config")
    commands = json.loads((tmp_path / "build" / "compile_commands.json").read_text())
    optimised = {
        Path(one["file"]).name: " -O2 " in one["command"]
        for one in commands
        if "/Debug/" in one["command"]
    }
    assert optimised["compare.c"] and optimised["verify.c"] and not optimised["row_sum.c"]
    assert_entries_pass(tmp_path / "build", "-C", "Debug")
    call("cmake", "--install", tmp_path / "build", "--prefix", tmp_path / "installed")
    assert not (tmp_path / "installed").exists()


def install_with_pip(folder, requirement):
    """The dependencies are Debian's. Returns the folder of programs."""
    call("/usr/bin/python3", "-m", "venv", "--system-site-packages", folder)
    call(folder / "bin" / "pip", "install", requirement, SKBUILD_CMAKE_BUILD_TYPE="None")
    return folder / "bin"


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call("git", "clone", repository, folder / "checkout")
    call("/usr/bin/python3", "-m", "venv", folder / "builder")
    pip = [folder / "builder" / "bin" / "pip", "wheel", "--no-deps", "--wheel-dir", folder]
    call(*pip, folder / "checkout", SKBUILD_CMAKE_BUILD_TYPE="None")
    shutil.rmtree(folder / "checkout")
    (made,) = folder.glob("clvet-*-py3-none-linux_*.whl")
    return made


@pytest.fixture(scope="module", params=["wheel", "git"])
def pip_programs(request, repository, tmp_path_factory):
    is_wheel = request.param == "wheel"
    requirement = request.getfixturevalue("wheel") if is_wheel else f"git+{repository.as_uri()}"
    return install_with_pip(tmp_path_factory.mktemp("pip") / "my environment", requirement)


def test_pip_gives_the_command_and_the_scripts(pip_programs, tmp_path):
    clvet = Runner(pip_programs / "clvet", tmp_path)
    assert clvet.recorded("run", "matmul/naive/f32/33x17x65").case["status"] == "pass"
    assert not re.search("jansson|pcre2", call("ldd", clvet.program))
    call(pip_programs / "clvet-page", clvet.results, "--output=page.html", cwd=tmp_path)
    assert "matmul/naive/f32" in (tmp_path / "page.html").read_text()
    assert "--board" in call(pip_programs / "clvet-profile", "--help", cwd=tmp_path)
    where = "from clvet_scripts.command import SCRIPTS; print(SCRIPTS)"
    scripts = Path(call(pip_programs / "python", "-c", where, cwd=tmp_path).strip())
    assert "--board" in call(scripts / "board", "--help") and (scripts / "board-agent").is_file()


def test_pip_gives_the_module(pip_programs, tmp_path):
    shutil.copy(TOP / "examples" / "python" / "test_blur.py", tmp_path)
    outcome = Runner(pip_programs / "python", tmp_path)("-m", "pytest", "test_blur.py")
    assert outcome.status == 0 and "1 passed" in outcome.out, outcome.out
    assert list(pip_programs.parent.glob("lib/*/site-packages/clvet/py.typed"))
