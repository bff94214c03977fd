"""The tests of extensions and of SPIR-V catch their faults, and accept what is odd but legal."""

import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

WITH_DRIVER = Path(__file__).parents[4] / "scripts" / "with-driver"
POCL, NEW_POCL, INTEL = "pocl-3.1", "pocl-7.1", "intel-cpu"

BUFFERS, SEMAPHORES = "extensions/cl_khr_command_buffer/", "extensions/cl_khr_semaphore/"
LANES, SPIRV = "builtins/sub_group/", "api/spirv/"
SHARING = "extensions/cl_khr_external_semaphore_opaque_fd/sharing/"
SCAN = LANES + "sub_group_scan_exclusive_add/i32"
EARLY = "ended before a user event"


@dataclass
class Row:
    """Under the fault, `fails` fails for a reason that matches, and all of `passes` pass."""

    fault: str
    fails: str
    reason: str
    passes: list = field(default_factory=list)
    driver: str = POCL


CAUGHT = [
    Row("command_buffer_ignores_events", BUFFERS + "replay/wait_list", EARLY),
    Row("command_buffer_ignores_queue", BUFFERS + "replay/other_queue", "must be CL_COMPLETE"),
    Row("command_buffer_runs_once", BUFFERS + "commands/copy_image", "after a second replay"),
    Row("command_buffer_ignores_offset", BUFFERS + "commands/launch", "after a replay"),
    Row("command_buffer_ignores_fill", BUFFERS + "commands/fill_buffer", "after a replay"),
    Row(
        "command_buffer_ignores_fill",
        BUFFERS + "command_errors/fill_buffer/finalized",
        "must give CL_INVALID_OPERATION",
    ),
    Row(
        "command_buffer_ignores_update",
        "extensions/cl_khr_command_buffer_mutable_dispatch/updates/value",
        "after an update",
        driver=INTEL,
    ),
    Row(
        "command_buffer_miscounts_devices",
        "extensions/cl_khr_command_buffer_multi_device/queues/sync_devices",
        "NUM_SYNC_DEVICES",
        driver=NEW_POCL,
    ),
    Row(
        "semaphores_of_markers",
        SEMAPHORES + "order/event_types",
        "CL_EVENT_COMMAND_TYPE",
        [SEMAPHORES + name for name in ("queries", "errors", "order/*two", "order/reuse")],
    ),
    Row("semaphore_waits_for_first", SEMAPHORES + "order/wait_for_two", EARLY),
    Row("semaphore_stays_signalled", SEMAPHORES + "order/reuse", EARLY),
    Row("semaphore_import_is_new", SHARING + "round_trip", EARLY),
    Row("semaphores_claimed_only", SEMAPHORES + "queries/type", "gives NULL"),
    Row("sub_group_scan_includes_own_lane", SCAN, "in lane 0 of 1.* must give 0"),
    Row(
        "sub_group_counts_inactive_lanes",
        LANES + "sub_group_elect/u32-divergent",
        "gives 0",
        [LANES + "sub_group_elect/u32"],
        INTEL,
    ),
    Row("sub_group_is_never_short", LANES + "get_sub_group_size/u32", "must give", [], INTEL),
    Row(
        "sub_group_shuffles_32_bits",
        LANES + "sub_group_shuffle/u64",
        "must give",
        [LANES + "sub_group_shuffle/u32"],
        INTEL,
    ),
    Row(
        "sub_group_ignores_clusters",
        LANES + "sub_group_clustered_reduce_max/f32/by4",
        "must give",
        driver=INTEL,
    ),
    Row("sub_group_mask_is_too_long", LANES + "get_sub_group_gt_mask/u32", "must give", [], INTEL),
    Row("sub_group_pipes_by_work_item", LANES + "sub_group_reserve_read_pipe", "packet", [], INTEL),
    Row(
        "sub_group_count_is_not_enqueued",
        "api/execution/sub_groups_of_a_remainder",
        "in the remainder",
        driver=INTEL,
    ),
    Row(
        "bit_field_is_never_whole",
        "builtins/integer/bitfield_extract_unsigned/u64/1",
        "offset 0 and count 64",
        driver=INTEL,
    ),
    Row(
        "spirv_modulo_as_remainder",
        SPIRV + "integers/signed_modulo/u32",
        "%signed_modulo of integers.spvasm",
        [SPIRV + "integers/signed_remainder/u32"],
        INTEL,
    ),
    Row("spirv_unordered_as_ordered", SPIRV + "floats/unordered_less/f32", "w -?nan", [], INTEL),
    Row("spirv_minimum_as_unsigned", SPIRV + "atomics/signed_min/u32", "must be", [], INTEL),
    Row(
        "spirv_constant_cut_short",
        SPIRV + "specialization/scalar/u64-set",
        "must be",
        [SPIRV + "specialization/scalar/u32-set"],
        INTEL,
    ),
    Row("spirv_constant_ignored", SPIRV + "errors/specialize/unknown_id", "SPEC_ID", [], INTEL),
    Row("spirv_claimed_only", SPIRV + "versions/1.0", "for a valid module"),
    Row(
        "spirv_one_capability",
        "extensions/cl_khr_spirv_queries/lists/capability/Int8",
        "does not list",
        ["extensions/cl_khr_spirv_queries/lists/capability/Kernel"],
        INTEL,
    ),
    Row(
        "suggestion_is_not_followed",
        "extensions/cl_khr_suggested_local_work_size/ranges/2d",
        "on axis 1",
        driver=INTEL,
    ),
    Row(
        "bytes_spoil_neighbours",
        "extensions/cl_khr_byte_addressable_store/neighbours/global_u8",
        "two elements in three",
    ),
    Row(
        "queue_extension_ignores_properties",
        "extensions/cl_khr_create_command_queue/queues/profiling",
        "CL_QUEUE_PROPERTIES",
    ),
    Row("queue_hints_are_forgotten", "extensions/cl_khr_priority_hints/queues/low", "ARRAY"),
    Row("versions_disagree", "extensions/cl_khr_extended_versioning/queries/device_version", "1.2"),
    Row("endless_icd_suffix", "extensions/cl_khr_icd/platform/suffix", "must be text"),
    Row("spir_claimed_only", "extensions/cl_khr_spir/binary/kernel", "for a SPIR module"),
]

ON_SMALL_DEVICES = [
    BUFFERS + "commands/launch",
    "extensions/cl_khr_command_buffer_mutable_dispatch/updates/local_size",
    "extensions/cl_khr_byte_addressable_store",
    LANES + "sub_group_non_uniform_scan_inclusive_mul/i32*",
    LANES + "sub_group_barrier",
    SPIRV + "barriers",
    SPIRV + "work_items",
]
SMALL_DEVICES = ["groups_of_1", "groups_of_1024x1x1", "kernel_groups_of_24"]

ACCEPTED = [
    ("sub_groups_of_one", [SCAN], POCL),
    ("sub_group_pipes_by_work_group", [LANES + "*_pipe"], INTEL),
    ("semaphores_of_markers", [SHARING], POCL),
    ("spirv_of_one_version", [SPIRV + "logic", SPIRV + "versions/1.2"], INTEL),
    ("embedded_local_memory_1k", ON_SMALL_DEVICES, INTEL),
    *((fault, ON_SMALL_DEVICES, INTEL) for fault in SMALL_DEVICES),
]


def parameter(name, driver, *values):
    return pytest.param(*values, id=name, marks=[pytest.mark.full] * (driver != POCL))


@pytest.fixture
def run_on(clvet, layered, under_fault):
    def run(driver, fault, *patterns):
        if driver == POCL:
            return under_fault(fault, "run", *patterns)
        if not shutil.which("micromamba"):
            pytest.skip(f"{driver} is installed with micromamba")
        script = type(clvet)(WITH_DRIVER, clvet.folder)
        strictly = ["env", "CLVET_ARGS=", clvet.program]  # with no known defect to forgive a fault
        return script.recorded(driver, *strictly, "run", *patterns, **layered(fault))

    return run


@pytest.mark.parametrize("row", [parameter(row.fault, row.driver, row) for row in CAUGHT])
def test_caught(run_on, row):
    outcome = run_on(row.driver, row.fault, row.fails, *row.passes)
    failures = {case["name"]: case for case in outcome.cases if case["status"] != "pass"}
    assert list(failures) == [row.fails], outcome.out + outcome.err
    assert failures[row.fails]["status"] == "fail"
    assert re.search(row.reason, failures[row.fails]["reason"])
    assert len(outcome.cases) > len(row.passes)
    assert outcome.status == 1


@pytest.mark.parametrize(
    ("oddity", "patterns", "driver"), [parameter(row[0], row[2], *row) for row in ACCEPTED]
)
def test_accepted(run_on, oddity, patterns, driver):
    outcome = run_on(driver, oddity, *patterns)
    assert set(outcome.statuses.values()) == {"pass"}, outcome.out + outcome.err
    assert outcome.status == 0


def test_a_run_names_the_extension_that_has_no_test(under_fault):
    patterns = [BUFFERS + "queries/state", "extensions/cl_khr_int64_base_atomics/local/add/long"]
    out = under_fault("unknown_extension", "run", *patterns).out
    named = re.search(r"unchecked \d+: .*?opencl:0: (.*?)\n(?! )", out, re.DOTALL)[1]
    assert "cl_khr_never_heard_of" in named and "cl_khr_command_buffer" not in named
