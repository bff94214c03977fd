"""The SPIR-V words in clvet are what SPIRV-Tools makes of the modules' text, and are valid."""

import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "extensions" / "spirv"


def check(folder):
    command = [folder / "assemble.py", "--check"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_words_match_the_text():
    done = check(FOLDER)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("instruction", "message"),
    [
        ("OpISub %u32 %x %y", "does not match the modules' text"),
        ("OpFAdd %u32 %x %y", "spirv-val refuses simple for u32"),
        ("OpIAdd u32 %x %y", "each value must stand as in"),
        ("OpIAdd %u32 %x %nothing", "%nothing is not defined"),
    ],
)
def test_a_changed_module_is_noticed(tmp_path, instruction, message):
    shutil.copy(FOLDER / "assemble.py", tmp_path)
    module = tmp_path / "modules" / "simple.spvasm"
    module.parent.mkdir()
    module.write_text("%sum = OpIAdd %u32 %x %y ; = x.u + y.u\n")
    subprocess.run([tmp_path / "assemble.py"], check=True)
    module.write_text(f"%sum = {instruction} ; = x.u + y.u\n")
    done = check(tmp_path)
    assert done.returncode == 1 and message in done.stderr
