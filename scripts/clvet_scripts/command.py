"""How the scripts start and end, and how they call clvet."""

import shlex
import shutil
import subprocess
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from .text import Refusal, warn

PASSED, FAILED, WRONG_CALL, ALL_SKIPPED, INTERRUPTED = 0, 1, 2, 77, 130

# The shell scripts lie beside this package, or in a wheel inside it.
PACKAGE = Path(__file__).resolve().parent
SCRIPTS = PACKAGE if (PACKAGE / "board").exists() else PACKAGE.parent


def run_script(main: Callable[[], int]) -> NoReturn:
    try:
        sys.exit(main())
    except Refusal as refusal:
        warn(str(refusal))
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    sys.exit(WRONG_CALL)


def make_parser(description: str | None, examples: str) -> ArgumentParser:
    parser = ArgumentParser(
        description=description,
        epilog=examples,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--clvet",
        metavar="PATH",
        help="the clvet to call (default: beside this script, in build/, or on PATH)",
    )
    return parser


def find_clvet() -> str:
    candidates = (Path(sys.argv[0]).absolute().with_name("clvet"), SCRIPTS.parent / "build/clvet")
    for candidate in (*candidates, "clvet"):
        if found := shutil.which(str(candidate)):
            return found
    raise Refusal("cannot find clvet beside this script, in build/ or on PATH; give --clvet PATH")


def output_of(command: Sequence[str | Path], accepted: Sequence[int] = (PASSED,)) -> str:
    """The command's own messages go to our standard error."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode not in accepted:
        raise Refusal(f"{shlex.join(map(str, command))} ended with status {done.returncode}")
    return done.stdout
