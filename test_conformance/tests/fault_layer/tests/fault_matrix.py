"""What the suite must make of each fault. Reasons are regular expressions."""

from dataclasses import dataclass, field
from itertools import pairwise

import pytest

SMALL = "matmul/naive/f32/33x17x65"
TINY = "matmul/naive/f32/1x1x1"
ROUND = "matmul/naive/f32/256x256x128"
LARGE = "matmul/naive/f32/2000x100x100"
TILED = "matmul/opt/f32/33x17x65"
DOUBLE = "matmul/naive/f64/33x17x65"
FFT = "fft/naive/cf32/3x64"
STAGED_FFT = "fft/opt/cf32/1x512"
CLOCK = "extensions/cl_khr_kernel_clock/device/"

PAD = "pad/naive/f32/17x33x24x40"
ARITHMETIC, COMPILER, EXECUTION = "api/arithmetic/", "api/compiler/", "api/execution/"
INFO, MEMORY, PROFILING = "api/device_info/", "api/memory/", "api/profiling/"

ONE_WRONG = r"1 of \d+ values are wrong"
WRONG = r"\d+ of \d+ values are wrong"
UNWRITTEN = r"never written"
UNBUILT = r"CL_BUILD_PROGRAM_FAILURE"
EARLY = r"ended before a user event"


def parameters(table, is_slow):
    """The table's faults, of which the slow ones are left to .ci/full."""
    return [pytest.param(name, marks=[pytest.mark.full] * is_slow(name)) for name in table]


@dataclass
class Catch:
    """The cases in `fails` fail for their reasons, and those in `passes` pass. A merge runs only
    the first case of `fails`."""

    fails: dict
    passes: list = field(default_factory=list)
    options: str = ""


CATCH = {
    "wrong_always": Catch({SMALL: rf"{ONE_WRONG}; the worst is c\[32,16\]", FFT: WRONG}),
    "wrong_when_large": Catch({LARGE: ONE_WRONG}, [SMALL]),
    "wrong_when_ragged": Catch({SMALL: ONE_WRONG}, [ROUND]),
    "wrong_when_round": Catch({ROUND: ONE_WRONG}, [SMALL]),
    "wrong_when_tiny": Catch({TINY: ONE_WRONG}, [SMALL]),
    "wrong_when_huge": Catch({EXECUTION + "large_range": r"a range of 4194\d+ work-items"}),
    "wrong_at_one_range": Catch({EXECUTION + "range_sizes": "ranges of 751 to 800"}),
    "wrong_at_one_group_size": Catch({EXECUTION + "group_sizes/512": "work-groups of 512"}),
    "wrong_by_one_ulp": Catch({PAD: ONE_WRONG}),
    "wrong_once": Catch({EXECUTION + "long_chain": "512 equal launches"}),
    "wrong_sometimes": Catch({EXECUTION + "long_chain": "equal launches in a row"}),
    "wrong_at_first": Catch({SMALL: f"family: {ONE_WRONG}"}),
    "wrong_when_timed": Catch({SMALL: f"in a timed launch, {ONE_WRONG}"}),
    "wrong_in_mapped_memory": Catch({MEMORY + "alloc_host_ptr/read": "a map for reading"}),
    "wrong_in_host_memory": Catch({MEMORY + "use_host_ptr/read": "a map for reading"}),
    "wrong_in_shared_memory": Catch(
        {MEMORY + "svm_coarse_grain/argument": "shared memory after the kernel"}
    ),
    "dropped_launch": Catch({SMALL: f"561 of 561 .*{UNWRITTEN}"}),
    "dropped_launch_when_timed": Catch({SMALL: f"in a timed launch, .*{UNWRITTEN}"}),
    "dropped_last_group": Catch({SMALL: f"49 of 561 .*{UNWRITTEN}"}, [TINY]),
    "dropped_last_store": Catch({SMALL: f"{ONE_WRONG}.*{UNWRITTEN}"}),
    "short_grid": Catch({LARGE: UNWRITTEN}, [ROUND]),
    "dropped_repeats": Catch({EXECUTION + "long_chain": "4 equal launches"}),
    "dropped_third_axis": Catch({EXECUTION + "work_items/get_work_dim/3d": "get_work_dim gives 2"}),
    "ignored_global_offset": Catch(
        {EXECUTION + "global_offset/get_global_offset/1d": "get_global_offset gives 0"}
    ),
    "stale_argument": Catch({EXECUTION + "arguments/int": "argument 4 of launch 5"}),
    "truncated_argument": Catch(
        {EXECUTION + "arguments/eight_bytes": "argument 1 of launch 1: byte 4"}
    ),
    "truncated_output": Catch({TINY: WRONG, FFT: WRONG}),
    "truncated_input": Catch({SMALL: WRONG, FFT: WRONG}),
    "store_before_start": Catch({SMALL: "guard zone before c was overwritten, 0 bytes"}),
    "store_past_end": Catch({SMALL: "guard zone after c was overwritten, 0 bytes"}),
    "store_far_past_end": Catch({SMALL: "guard zone after c was overwritten, 8192 bytes"}),
    "store_very_far_past_end": Catch({EXECUTION + "wide_guards": "in its middle"}),
    "modified_input": Catch({SMALL: "the input a came back changed, at element 2144"}),
    "launch_error": Catch({SMALL: "clEnqueueNDRangeKernel gave CL_OUT_OF_RESOURCES"}),
    "launch_error_in_status": Catch({SMALL: "a kernel ended with CL_OUT_OF_RESOURCES"}),
    "copy_error_in_status": Catch(
        {EXECUTION + "wait_lists/copy": "COPY_BUFFER ended with CL_OUT_OF"}
    ),
    "missing_error": Catch(
        {EXECUTION + "invalid_calls/write_past_end": "a write past .* gives CL_SUCCESS"}
    ),
    "early_finish": Catch({EXECUTION + "blocking_calls/finish": f"clFinish {EARLY}"}),
    "early_finish_after_flush": Catch({EXECUTION + "finish/after_flush": f"after clFlush {EARLY}"}),
    "early_read": Catch(
        {EXECUTION + "blocking_calls/read": "the buffer after a launch", SMALL: "guard zone"}
    ),
    "early_write": Catch({EXECUTION + "blocking_calls/write": "whose source was then cleared"}),
    "early_map": Catch({EXECUTION + "blocking_calls/map": f"a blocking map {EARLY}"}),
    "early_wait": Catch({EXECUTION + "wait_lists/kernel": EARLY}),
    "early_callback": Catch({EXECUTION + "callback/after_launch": "came before its launch"}),
    "ignored_wait_list": Catch({EXECUTION + "two_queues": EARLY}),
    "ignored_queue_barrier": Catch({EXECUTION + "queue_barrier": EARLY}),
    "build_error": Catch({SMALL: "CL_BUILD_PROGRAM_FAILURE(.|\n)*the compiler gave up"}),
    "stale_program": Catch({COMPILER + "changed_define": "built with another -DVALUE"}),
    "no_barriers": Catch(
        {COMPILER + "barrier_local/odd_group": "across barriers", STAGED_FFT: WRONG}
    ),
    "capped_loops": Catch({COMPILER + "long_loop": "ended after 65535"}),
    "wrong_vector_of_4": Catch(
        {COMPILER + "vectors_int/multiply_add/4": "at width 4"},
        [COMPILER + "vectors_int/multiply_add/3"],
    ),
    "wrong_version_macro": Catch(
        {COMPILER + "versions/1.2/selected": "__OPENCL_C_VERSION__ is 100"}
    ),
    "missing_extension_macro": Catch(
        {COMPILER + "extension_macros/cl_khr_fp64": "cl_khr_fp64 is undefined"}
    ),
    "valueless_feature_macro": Catch({COMPILER + "feature_macros/int64": "is 0, and must be 1"}),
    "stray_image_macro": Catch({COMPILER + "device_macros/image_support": "must be undefined"}),
    "endless_build_log": Catch({COMPILER + "build_log": "no zero in its 4 bytes"}),
    "word_aligned_pointers": Catch(
        {INFO + "alignment/largest_type": "type's 128 bytes"}, [INFO + "alignment/word"]
    ),
    "fast_math": Catch({ARITHMETIC + "float/absorbed_sum": r"fabs\(x\) \+ 0x1p60f"}),
    "flushed_denormals": Catch(
        {ARITHMETIC + "float_denormals/add": r"x \+ y in float gives -?0x0p"}
    ),
    "inaccurate_exp": Catch(
        {ARITHMETIC + "float/exp": r"^exp\(x\) .* 3 are allowed$"}, [ARITHMETIC + "float/exp2"]
    ),
    "unfused_fma": Catch({ARITHMETIC + "float/fma": "^fma"}),
    "lost_sign_of_zero": Catch({ARITHMETIC + "float/ceil": r"gives 0x0p.* must give -0x0p"}),
    "root_of_negative": Catch({ARITHMETIC + "float/sqrt": r"x = -.* must give -?nan"}),
    "wrapping_add_sat": Catch({ARITHMETIC + "integers/add_sat": "^add_sat"}),
    "atomic_returns_new_value": Catch({EXECUTION + "local_atomics/cmpxchg/uint": "atomic_cmpxchg"}),
    "dropped_write": Catch({SMALL: "guard zone"}),
    "dropped_read": Catch({SMALL: "guard zone"}),
    "short_write": Catch({SMALL: "the input a came back changed, at element 2144"}),
    "short_read": Catch({SMALL: "the input a came back changed, at element 2144"}),
    "ignored_offset": Catch({SMALL: "guard zone before a"}),
    "read_past_host_end": Catch({SMALL: "past the end of the host's memory"}),
    "lost_rewrite": Catch({SMALL: "a write to c after a launch was lost"}),
    "stale_read": Catch({SMALL: UNWRITTEN}),
    "stale_map": Catch({MEMORY + "map/read": "a map for reading"}),
    "lost_unmap": Catch({MEMORY + "map/write": "a map for writing"}),
    "stale_sub_buffer": Catch(
        {MEMORY + "sub_buffer/write_to_parent": "a write to its parent and a kernel"}
    ),
    "ignored_sub_buffer_origin": Catch(
        {MEMORY + "sub_buffer/kernel_on_parent": "a kernel on its parent"}
    ),
    "ignored_map_offset": Catch({MEMORY + "map/read": "a map for reading at offset [1-9]"}),
    "ignored_copy_offset": Catch({MEMORY + "copy/between_buffers": "from offset 0 to 1"}),
    "short_fill": Catch({MEMORY + "fill/1": "a fill of 8212 bytes"}),
    "short_rectangle": Catch({MEMORY + "copy_rect/padded": "13x5x3 region"}),
    "allocation_error": Catch({SMALL: "clCreateBuffer gave CL_OUT_OF_RESOURCES"}),
    "timestamps_constant": Catch({PROFILING + "host_clock/kernel": "advanced by 0 ns"}),
    "timestamps_0123": Catch({PROFILING + "in_order_queue/kernel": "START of a kernel is 2"}),
    "timestamps_in_microseconds": Catch(
        {PROFILING + "host_clock/kernel": "the host's clock needs"}
    ),
    "timestamps_in_picoseconds": Catch({PROFILING + "host_clock/kernel": "the host's clock needs"}),
    "timestamps_in_cycles": Catch({PROFILING + "host_clock/kernel": "the host's clock needs"}),
    "timestamps_reversed": Catch({PROFILING + "order/kernel": "END .* must not precede START"}),
    "timestamps_queued_last": Catch({PROFILING + "order/kernel": "must not precede QUEUED"}),
    "timestamps_overtaking": Catch({PROFILING + "in_order_queue/fill": "START of a fill"}),
    "timestamps_refused": Catch({PROFILING + "order/kernel": "clGetEventProfilingInfo gave"}),
    "kernel_clock_frozen": Catch({CLOCK + "advances": "did not advance"}),
    "kernel_clock_backwards": Catch({CLOCK + "forwards": "ran backwards"}),
    "kernel_clock_halves_swapped": Catch({CLOCK + "halves": "hi/lo read does not lie between"}),
    "kernel_clock_unlinked": Catch({CLOCK + "forwards": UNBUILT}),
    "kernel_clock_no_scope": Catch({CLOCK + "forwards": "reports no scope"}),
    "kernel_clock_query_fails": Catch(
        {CLOCK + "forwards": "CAPABILITIES_KHR gave CL_INVALID_VALUE"}
    ),
    "vanished_extension": Catch(
        {DOUBLE: "lacks cl_khr_fp64, which --require demands"}, [SMALL], "--require cl_khr_fp64"
    ),
    "unlinked_fp16": Catch({"extensions/cl_khr_fp16/vectors/multiply_add/1": UNBUILT}),
    "unlinked_subgroups": Catch({"extensions/cl_khr_subgroups/collectives/ids": UNBUILT}),
    "unlinked_dot_product": Catch({"extensions/cl_khr_integer_dot_product/packed/dot/uu": UNBUILT}),
    "little_local_memory": Catch(
        {INFO + "minima/local_mem_size": "LOCAL_MEM_SIZE is 16384, .* at least 32768"}
    ),
    "few_constant_arguments": Catch(
        {INFO + "minima/max_constant_args": "CONSTANT_ARGS is 7, .* at least 8"}
    ),
    "narrow_images": Catch({INFO + "image_minima/image2d_max_width": "IMAGE2D_MAX_WIDTH is 2048"}),
    "short_answer": Catch(
        {INFO + "answers/max_parameter_size": "PARAMETER_SIZE has a size of 2 bytes"}
    ),
    "narrow_bit_field": Catch({INFO + "answers/device_enqueue_capabilities": "4 bytes, .* 8"}),
    "unlisted_features": Catch({INFO + "features/atomic_order_acq_rel": "lacks __opencl_c_atomic"}),
    "fp64_without_config": Catch({INFO + "fp64/config": "DOUBLE_FP_CONFIG is 0,"}),
    "two_extension_lists": Catch({INFO + "extension_lists/in_text": "EXTENSIONS must have it too"}),
    "unusable_image_width": Catch({INFO + "image2d_width/host": "CL_INVALID_IMAGE_SIZE"}),
    "unusable_group_size": Catch({SMALL: "CL_INVALID_WORK_GROUP_SIZE"}),
    "unusable_group_extents": Catch({SMALL: "CL_INVALID_WORK_ITEM_SIZE"}),
    "unusable_local_memory": Catch({TILED: "CL_OUT_OF_RESOURCES for matmul_tiled"}, [SMALL]),
    "unusable_buffer_size": Catch({"fft/naive/cf32/1x262144": "CL_INVALID_BUFFER_SIZE"}, [SMALL]),
}

# Faults of the host API, with the one case under api/ that must catch each. A merge runs the first
# of each group.
OF_THE_API = {
    "unchecked_queue_properties": (
        "errors/queues/clCreateCommandQueueWithProperties/unknown_property",
        "gives CL_SUCCESS",
    ),
    "one_error_code": ("errors/buffers/clCreateBuffer/empty", "gives CL_INVALID_VALUE"),
    "unchecked_wait_list": ("errors/commands/clEnqueueCopyBuffer/null_wait_list", "CL_SUCCESS"),
    "forgotten_origin": ("queries/buffer/offset/sub_buffer", "CL_MEM_OFFSET is 0x0"),
    "ignored_room": ("queries/context/devices/short_buffer", "gives CL_SUCCESS with room for"),
    "lost_const": ("queries/argument/arg_type_qualifier/to_const", "is 0x0, and must be 0x1"),
    "early_destructor": ("objects/destructors/buffer/retained", "although the buffer was retained"),
    "frozen_count": ("objects/reference_counts/buffer", "from 0 to 0"),
    "failure_as_success": ("events/failure/terminates/read", "has the status 0"),
    "failure_in_every_context": ("events/failure/recovery", "another context's command"),
    "one_command_type": ("events/identity/fill", "must be CL_COMMAND_FILL_BUFFER"),
    "one_callback_status": ("events/callbacks/running/set_late", "got the status 0"),
    "hasty_marker": ("queues/fences/marker", EARLY),
    "copy_without_waiting": ("queues/graph/several_in_order", "commands that events order"),
    "lost_retains": ("queues/threads/reference_count", "leave a reference count of"),
    "ignored_lengths": ("programs/source/some_lengths", UNBUILT),
    "lost_link_input": ("programs/link/objects", "CL_LINK_PROGRAM_FAILURE"),
    "stale_header": ("programs/headers/embedded/changed", "stored 12, and must store 21"),
    "ignored_options": ("programs/options/single-precision-constant", "stored 8"),
    "early_build_callback": ("programs/callbacks/build/success", "in the callback"),
    "shallow_clone": ("kernels/clones/changed_clone", "stored 10, and must store 15"),
    "groups_in_16_bits": ("kernels/ranges/many_groups/y", "word 1 is 0x0"),
    "orphaned_sub_device": ("devices/partition/equally/parent", "CL_DEVICE_PARENT_DEVICE"),
    "timers_in_microseconds": ("devices/timers/rate/device", "the timer advanced by"),
    "hidden_shared_memory": ("devices/absent/clSVMAlloc/svm", "must give NULL"),
    "ignored_host_access": ("memory/host_access/read_only/buffer/write", "gives CL_SUCCESS"),
    "lossy_migration": ("memory/migration/to_host/plain", "after a migration"),
    "aliased_buffers": ("memory/allocations/many_small", "has lost the word"),
    "misaligned_shared_memory": ("memory/svm_allocations/alignment", "for an alignment of 0"),
    "forced_contraction": ("arithmetic/float_contractions/multiply_add", "it was fused"),
    "unbacked_3_1": (
        "device_info/answers/integer_dot_product_acceleration_properties_8bit_khr",
        "must answer",
    ),
}
CATCH |= {name: Catch({f"api/{case}": reason}) for name, (case, reason) in OF_THE_API.items()}
LEFT_TO_FULL = {
    name
    for before, name in pairwise(OF_THE_API)
    if OF_THE_API[before][0].split("/")[0] == OF_THE_API[name][0].split("/")[0]
}


@dataclass
class Survive:
    """`source` is None if the fault is charged to its case, or else that of the incident."""

    status: str
    reason: str
    source: str = None


SIGNAL = r"signal 11 \(.*\) while"
DEADLINE = r"the deadline passed .* while"
EXIT = r"the process exited with status \d while"

SURVIVE = {
    "crash_listing": Survive("crash", f"{SIGNAL} listing the devices", "opencl"),
    "hang_listing": Survive("timeout", f"{DEADLINE} listing the devices", "opencl"),
    "exit_listing": Survive("crash", f"{EXIT} listing the devices", "opencl"),
    "error_listing": Survive("fail", "clGetDeviceIDs gave CL_OUT_OF_RESOURCES", "opencl"),
    "crash_building": Survive("crash", f"{SIGNAL} building"),
    "hang_building": Survive("timeout", f"{DEADLINE} building"),
    "exit_building": Survive("crash", f"{EXIT} building"),
    "crash_launching": Survive("crash", f"{SIGNAL} running"),
    "hang_launching": Survive("timeout", f"{DEADLINE} running"),
    "exit_launching": Survive("crash", f"{EXIT} running"),
    "crash_finishing": Survive("crash", f"{SIGNAL} uploading"),
    "hang_finishing": Survive("timeout", f"{DEADLINE} uploading"),
    "exit_finishing": Survive("crash", f"{EXIT} uploading"),
    "crash_releasing": Survive("crash", f"{SIGNAL} releasing"),
    "crash_closing": Survive("crash", f"{SIGNAL} closing", "opencl:0"),
    "exit_closing": Survive("crash", f"{EXIT} closing", "opencl:0"),
    "crash_unloading": Survive("crash", f"{SIGNAL} exiting", "opencl:0"),
    "hang_unloading": Survive("timeout", f"{DEADLINE} exiting", "opencl:0"),
    "exit_unloading": Survive("crash", f"{EXIT} exiting", "opencl:0"),
    "sticky_error": Survive("fail", "gave CL_OUT_OF_RESOURCES"),
    "stopped": Survive("timeout", f"{DEADLINE} running"),
    "unkillable": Survive("timeout", f"{DEADLINE} running.*could not be killed"),
    "crash_leaving_helper": Survive("crash", f"{SIGNAL} running"),
    "crash_into_handler": Survive("crash", f"{EXIT} running"),
    "closed_descriptors": Survive("crash", "while running"),
    "log_on_descriptors": Survive("crash", "garbled while running"),
}


@dataclass
class Accept:
    """All cases of `passes` pass, with every kernel family. The device's record has `shows`."""

    passes: list
    shows: dict = field(default_factory=dict)


LIMITS = [INFO + name for name in ("minima", "work_group_size", "work_item_sizes")]
KERNELS = [SMALL, TILED, FFT, STAGED_FFT, *LIMITS]

ACCEPT = {
    "groups_of_64": Accept(KERNELS, {"max_group_size": 64}),
    "groups_of_1": Accept(KERNELS, {"max_group_size": 1}),
    "groups_of_1024x1x1": Accept(KERNELS, {"max_group_x": 1024, "max_group_y": 1}),
    "kernel_groups_of_24": Accept(KERNELS),
    "local_memory_32k": Accept(KERNELS, {"local_memory_bytes": 32 << 10}),
    "embedded_local_memory_1k": Accept(
        KERNELS, {"local_memory_bytes": 1 << 10, "embedded_profile": True}
    ),
    "small_memory": Accept([LARGE], {"max_buffer_bytes": 32 << 20}),
    "opencl_1_2": Accept(KERNELS, {"version": "OpenCL 1.2 layer", "svm": False}),
    "empty_platform": Accept([SMALL], {"id": "opencl:0", "platform_index": 1}),
    "frequency_0": Accept([SMALL]),
    "frequency_1": Accept([SMALL]),
    "longer_extension_name": Accept([SMALL]),
    "long_name": Accept([SMALL], {"name": "A Device With A Very Long Name" * 100}),
    "padded_name": Accept([SMALL], {"name": "Padded   Device"}),
    "punctuated_name": Accept([SMALL], {"name": "A \"B\" 'C' <&>,;\\/ %s%n $(d) *[e]"}),
    "name_not_utf8": Accept([SMALL], {"name": "Latin? One ??"}),
    "junk_on_stdout": Accept([SMALL]),
    "silenced_streams": Accept([SMALL]),
    "helper_process": Accept([SMALL]),
    "timer_signals": Accept([SMALL, EXECUTION + "blocking_calls"]),
    "changed_folder": Accept([SMALL]),
    "changed_rounding_mode": Accept([SMALL, ARITHMETIC + "float"]),
    "kernel_clock": Accept([CLOCK]),
    "kernel_clock_without_int64": Accept([CLOCK + "forwards", CLOCK + "advances"]),
    "reordered_independent_fill": Accept([PROFILING + "in_order_queue"]),
    "timers": Accept(["api/devices/timers"]),
    "empty_build_log": Accept([COMPILER + "build_log"]),
}
