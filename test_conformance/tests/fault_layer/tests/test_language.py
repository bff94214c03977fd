"""The tests of images and of the rest of OpenCL C catch their faults, and accept legal oddities."""

import re
from pathlib import Path

import pytest

WITH_DRIVER = Path(__file__).parents[4] / "scripts" / "with-driver"
IMAGES, ATOMICS, PRINTF = "builtins/images/", "builtins/atomics/atomic_", "builtins/io/printf/"
READ = IMAGES + "read_imagef/2d/"

# The reason for each case that must fail, and None for each that must pass.
IN_THE_GATE = {
    "sampler_never_mirrors": {
        READ + "mirrored_repeat-normalised": "the sampler mirrored_repeat-normalised gives",
        READ + "repeat-normalised": None,
    },
    "image_write_ignores_slice_pitch": {
        "api/images/write/3d-slice_pitch": "after writes to two regions: pixel",
        "api/images/write/3d-row_pitch": None,
    },
    "image_copy_of_one_layer": {
        "api/images/copy/3d-to-2d_array": r"after a copy: pixel \(6, 5, 4\)",
        "api/images/copy/3d-to-2d": None,
    },
    "image_fill_too_wide": {"api/images/fill/2d/rgba-u8": r"after a fill: pixel \(0, 1, 0\)"},
    "image_without_layers": {"api/images/info/array_size/2d_array": "is 0, and must be 5"},
    "one_image_format": {"api/images/required_formats/2d/read_only": "rgba-f32 is not listed"},
    "image_read_without_errors": {
        "api/images/command_errors/read/past_height": "gives CL_SUCCESS, and must give CL_INVALID_"
    },
    "printf_loses_a_line": {PRINTF + "many_work_items": "work-item 77 of 256 is lost"},
    "fetch_add_gives_sum": {ATOMICS + "fetch_add/i32/global": "give what the cell held"},
    "structures_packed_to_2": {"api/language/structures/vectors_of_3/layout": "aligned to 2"},
}

ON_POCL = {
    "sampler_never_filters": {
        READ + "clamp-linear": "within clvet's own limit for a filter",
        READ + "rgba-f32-sampled": None,
        "api/samplers/info/modes": "CL_SAMPLER_FILTER_MODE",
    },
    "bgra_is_rgba": {
        READ + "bgra-unorm8": "without a sampler, pixel .* reads as",
        READ + "bgra-unorm8-sampled": "the sampler clamp-int gives",
        READ + "rgba-unorm8": None,
    },
    "write_image_truncates": {IMAGES + "write_imagef/2d/rgba-unorm8": "a write of .* leaves"},
    "write_image_wraps": {IMAGES + "write_imageui/2d/rgba-u8": "a write of .* leaves"},
    "image_height_is_width": {IMAGES + "get_image_height/2d": "is 23, and must be 13"},
    "printf_through_short": {PRINTF + "decimal": "prints '10617', and must print '-1234567'"},
    "fetch_max_ignores_sign": {
        ATOMICS + "fetch_max/i32/global": "and must leave",
        ATOMICS + "fetch_max/u32/global": None,
    },
    "exchange_never_compares": {ATOMICS + "compare_exchange_strong/u64/local": "it gives 0x0 "},
    "atomic_loads_are_stale": {
        "api/language/memory_model/store_buffering/global-device": "as 009911, and the memory",
        "api/language/memory_model/load_buffering/global-device": None,
    },
    "no_work_group_barrier": {"builtins/work_group/work_group_barrier/global/2d": "must get"},
    "copy_ignores_stride": {
        "builtins/async/async_work_group_strided_copy/u8/3-to_global": "global memory after a copy"
    },
    "fourth_axis_is_first": {"builtins/work_item/get_group_id/past_the_axes": "and must give 0"},
    "vec_step_gives_3": {"builtins/vectors/vec_step/float": r"must give x \+ 63"},
}

# PoCL 3.1 lacks these features.
ON_INTEL = {
    "exclusive_scan_is_inclusive": {
        "builtins/work_group/work_group_scan_exclusive_min/f32/odd": "and must get inf"
    },
    "last_group_seems_whole": {
        "builtins/work_item/get_local_size/2d-non_uniform": "gives [64] .* must give [32]",
        "builtins/work_item/get_local_size/past_the_axes": None,
    },
    "to_local_gives_null": {
        "builtins/address_space/to_local/local": r"must give x \+ 1",
        "builtins/address_space/to_local/global": None,
    },
    "variables_take_no_room": {"api/language/variable_lifetime/total_size": "TOTAL_SIZE is 0"},
    "full_pipe_takes_more": {
        "builtins/pipes/write_pipe/full": "moves 24 packets, and must move 0",
        "builtins/pipes/write_pipe/uint": None,
    },
    "children_never_run": {"builtins/enqueue/enqueue_kernel/child": "test_child in blocks.cl"},
}

VERDICTS = IN_THE_GATE | ON_POCL


def assert_verdicts(outcome, verdicts):
    expected = {name: "fail" if reason else "pass" for name, reason in verdicts.items()}
    assert outcome.statuses == expected, outcome.out + outcome.err
    for case in outcome.cases:
        assert re.search(verdicts[case["name"]] or "", case["reason"])


@pytest.mark.parametrize(
    "fault", [*IN_THE_GATE, *(pytest.param(name, marks=pytest.mark.full) for name in ON_POCL)]
)
def test_caught(under_fault, fault):
    assert_verdicts(under_fault(fault, "run", *VERDICTS[fault]), VERDICTS[fault])


@pytest.mark.full
@pytest.mark.parametrize("fault", ON_INTEL)
def test_caught_on_intel(clvet, layered, fault):
    script = type(clvet)(WITH_DRIVER, clvet.folder)
    outcome = script.recorded("intel-cpu", clvet.program, "run", *ON_INTEL[fault], **layered(fault))
    assert_verdicts(outcome, ON_INTEL[fault])


GROUPS = [
    READ + "clamp-linear",
    IMAGES + "write_imagef/2d/rgba-unorm8",
    PRINTF + "many_work_items",
    "builtins/async/async_work_group_copy/f32/16-to_local",
    "builtins/work_item/get_local_id/past_the_axes",
    "api/language/constant_data/array",
]
OF_OPENCL_C_2 = [
    ATOMICS + "fetch_add/i32/global",
    ATOMICS + "fetch_add/i32/local",
    "api/language/memory_model/message_passing/global-device",
    "builtins/work_group/work_group_barrier/local/largest",
]
OUTPUT = [PRINTF + "fixed-precision", PRINTF + "many_work_items"]

ODDITIES = {
    "groups_of_1": GROUPS + OF_OPENCL_C_2,
    "groups_of_1024x1x1": ["builtins/work_group/work_group_barrier/local/3d", GROUPS[4]],
    "kernel_groups_of_24": GROUPS + OF_OPENCL_C_2,
    "embedded_local_memory_1k": [
        *GROUPS,
        *OF_OPENCL_C_2,
        "api/language/memory_model/message_passing/local-work_group",
    ],
    "opencl_1_2": GROUPS,
    "junk_on_stdout": OUTPUT,
    "silenced_streams": OUTPUT,
    "timer_signals": OUTPUT,
    "helper_process": OUTPUT,
    "changed_rounding_mode": [*OUTPUT, GROUPS[1], IMAGES + "read_imagef/2d_array/clamp"],
}


@pytest.mark.full
@pytest.mark.parametrize("fault", ODDITIES)
def test_accepted(under_fault, fault):
    assert_verdicts(under_fault(fault, "run", *ODDITIES[fault]), dict.fromkeys(ODDITIES[fault]))
