"""A folder sees only what lies below it, and a user's program sees only names that are clvet's."""

import json
import re
import shlex
import subprocess
from pathlib import Path

HARNESS = Path(__file__).parents[1]
CTS_HELPERS = {
    "create_single_kernel_helper",
    "create_single_kernel_helper_create_program",
    "is_extension_available",
}


def find_visible(commands, folder, headers):
    """Asks the preprocessor, with the command of one of the folder's own files."""
    entry = next(one for one in commands if Path(one["file"]).parent == HARNESS / folder)
    words = shlex.split(entry["command"])
    text = "".join(
        f'#if __has_include("{path}")\n{name}\n#endif\n' for name, path in headers.items()
    )
    command = [*words[: words.index("-o")], "-E", "-P", "-xc", "-"]
    return set(
        subprocess.check_output(command, cwd=entry["directory"], input=text, text=True).split()
    )


def test_each_folder_can_include_lower_lines_only(build):
    block = re.search(r"set\(layers(.*?)\)", (HARNESS / "CMakeLists.txt").read_text(), re.DOTALL)
    lines = [line.split() for line in re.findall(r'"(.*)"', block[1])]
    headers = {
        path.parent.name: f"{path.parent.name}/{path.name}" for path in HARNESS.glob("*/*.h")
    }
    assert {folder for line in lines for folder in line} == set(headers)
    commands = json.loads((build / "compile_commands.json").read_text())
    below = set()
    for line in lines:
        for folder in line:
            assert find_visible(commands, folder, headers) == below | {folder}
        below |= set(line)


def test_no_include_goes_round_the_layers():
    for path in HARNESS.glob("*/*.[ch]"):
        assert not re.search(r'#include ["<](\.\.|/)', path.read_text()), path


def test_the_libraries_export_their_own_names_only(build):
    archives = [build / part / f"libclvet_{part}.a" for part in ("harness", "test_common")]
    listing = subprocess.check_output(["nm", "-g", "--defined-only", *archives], text=True)
    names = set(re.findall(r"^[0-9a-f]+ \w (\S+)$", listing, re.MULTILINE))
    others = {name for name in names if not name.startswith(("clvet_", "__wrap_cl"))}
    assert others == {"main"} | CTS_HELPERS
