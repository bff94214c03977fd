"""Writes the table of docs/coverage.md: `python3 cts_table.py build/clvet`."""

import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "coverage.md"
KINDS = ("api/", "builtins/", "extensions/", "regressions/")
HEADING = "| CTS suite | clvet | Missing in clvet |\n|---|---|---|\n"

# The CTS's suites, the patterns of the tests that cover the same ground, and what those leave out.
SUITES = [
    (
        "allocations",
        "api/memory/allocations api/device_info/buffer_size",
        "Images that fill the memory. The largest buffers need the full tier",
    ),
    (
        "api",
        "api/errors api/queries api/objects api/kernels api/devices api/device_info api/samplers",
        "",
    ),
    ("atomics", "api/execution/global_atomics api/execution/local_atomics", ""),
    (
        "basic",
        "api/execution api/memory api/language api/arithmetic builtins/async builtins/work_item",
        "",
    ),
    ("buffers", "api/memory", ""),
    (
        "c11_atomics",
        "builtins/atomics api/language/memory_model",
        "Atomics shared with the host, but for one counter",
    ),
    ("commonfns", "builtins/common", ""),
    ("compiler", "api/programs api/compiler", "Hundreds of objects in a link need the full tier"),
    ("computeinfo", "api/device_info", ""),
    (
        "contractions",
        "api/arithmetic/float_contractions api/arithmetic/double_contractions",
        "Half; devices that round to zero",
    ),
    ("conversions", "builtins/conversions", ""),
    ("d3d10 d3d11 gl gles vulkan", "", "All: graphics and external memory"),
    ("device_execution", "builtins/enqueue api/language/blocks api/language/device_queues", ""),
    ("device_partition", "api/devices/partition", ""),
    ("device_timer", "api/devices/timers", ""),
    ("events", "api/events api/queues api/execution", ""),
    ("extensions spir", "extensions", "Those that a run's summary names as unchecked"),
    ("generic_address_space", "builtins/address_space api/language/generic_pointers", ""),
    ("geometrics", "builtins/geometric", ""),
    ("half vectors", "builtins/vectors api/language/type_alignments", ""),
    ("images", "api/images builtins/images", ""),
    ("integer_ops", "builtins/integer builtins/operators", ""),
    ("math_brute_force", "builtins/math", "Every input needs the exhaustive tier"),
    ("mem_host_flags", "api/memory/host_access api/images/command_errors", ""),
    ("multiple_device_context", "api/devices/several", "More than 32 contexts at once"),
    ("non_uniform_work_group", "builtins/work_item builtins/work_group", ""),
    ("pipes", "builtins/pipes api/pipes", ""),
    ("printf", "builtins/io", ""),
    ("profiling", "api/profiling", ""),
    ("relationals select", "builtins/relational builtins/vectors", ""),
    (
        "spirv_new",
        "api/spirv",
        "Image writes, pipes, device-side enqueue, clusters and rotations",
    ),
    ("subgroups", "builtins/sub_group api/kernels/sub_groups", ""),
    (
        "SVM",
        "api/memory/svm_allocations api/memory/svm_coarse_grain api/memory/svm_fine_grain",
        "",
    ),
    (
        "thread_dimensions",
        "api/kernels/ranges api/execution/large_range",
        "Ranges past 2²⁴ items need the full tier",
    ),
    ("workgroups", "builtins/work_group", ""),
]


def covers(pattern: str, test: str) -> bool:
    return f"{test}/".startswith(f"{pattern}/")


def group_of(test: str) -> str:
    first, second = test.split("/")[:2]
    return f"{first}/{second}" if first in ("api", "builtins") else first


def row(suites: list[str], patterns: list[str], missing: str) -> str:
    cells = [", ".join(f"`{name}`" for name in names) for names in (suites, patterns)]
    return f"| {cells[0] or 'None'} | {cells[1]} | {missing} |\n"


def table(tests: list[str]) -> str:
    """The last row has the groups that no other row names, but for the workloads."""
    tests = [test for test in tests if test.startswith(KINDS)]
    patterns = [pattern for _, listed, _ in SUITES for pattern in listed.split()]
    for pattern in patterns:
        if not any(covers(pattern, test) for test in tests):
            raise LookupError(f"clvet has no test under {pattern}")
    placed = {group_of(test) for test in tests if any(covers(each, test) for each in patterns)}
    rows = [row(suites.split(), listed.split(), missing) for suites, listed, missing in SUITES]
    return HEADING + "".join(rows) + row([], sorted(set(map(group_of, tests)) - placed), "")


def page(tests: list[str]) -> str:
    """The table ends the page."""
    return PAGE.read_text(encoding="utf-8").partition(HEADING)[0] + table(tests)


if __name__ == "__main__":
    listing = subprocess.run([sys.argv[1], "list"], capture_output=True, text=True, check=True)
    PAGE.write_text(page(listing.stdout.split()), encoding="utf-8")
