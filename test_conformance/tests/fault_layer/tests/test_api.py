"""The API tests call every entry point, and ask nothing of a driver that the rules leave open."""

import pytest

# Cheap cases that between them call all of cl.h. Where a call has an effect, the case checks it.
CALLERS = [
    "api/devices/absent",
    "api/devices/platform",
    "api/events/callbacks/user_event",
    "api/events/identity",
    "api/images/create",
    "api/images/info",
    "api/images/required_formats",
    "api/kernels/clones/fresh_state",
    "api/kernels/launches/all_in_program",
    "api/kernels/launches/built_in",
    "api/memory/svm_allocations/coarse/indirect",
    "api/objects/destructors",
    "api/objects/reference_counts",
    "api/programs/link/unloaded_compiler",
    "api/queries/argument/arg_name/unused",
    "api/queries/buffer/properties/empty",
    "api/queries/build/binary_type/built_binary",
    "api/queries/queue/properties/listed",
    "api/queries/work_group/work_group_size/value",
    "api/queues/fences",
    "api/queues/progress",
    "api/samplers/info",
]

# What PoCL 3.1 lacks, so that every call is refused, crashes or finds nothing.
ABSENT = {
    "clCreatePipe",
    "clCreateProgramWithIL",
    "clEnqueueWaitForEvents",
    "clGetDeviceAndHostTimer",
    "clGetExtensionFunctionAddress",
    "clGetExtensionFunctionAddressForPlatform",
    "clGetHostTimer",
    "clGetKernelSubGroupInfo",
    "clGetPipeInfo",
    "clSetCommandQueueProperty",
    "clSetDefaultDeviceCommandQueue",
    "clSetProgramReleaseCallback",
    "clSetProgramSpecializationConstant",
}

GROUPS = [
    f"api/{name}"
    for name in (
        "devices",
        "errors",
        "events",
        "kernels",
        "memory/allocations",
        "memory/host_access",
        "memory/svm_allocations",
        "objects",
        "programs",
        "queries",
        "queues",
    )
]
ODDITIES = [
    "embedded_local_memory_1k",
    "empty_build_log",
    "empty_platform",
    "groups_of_1",
    "groups_of_1024x1x1",
    "kernel_groups_of_24",
    "opencl_1_2",
    "small_memory",
    "timer_signals",
]


@pytest.fixture(scope="module")
def counted(new_clvet, build):
    """Runs clvet, and returns the entry points that are known, were called, and succeeded."""

    def run(*patterns):
        clvet = new_clvet()
        report = clvet.folder / "entry_points.txt"
        outcome = clvet(
            *("run", "--known-defects", *patterns),
            OCL_ICD_VENDORS="pocl.icd",
            OPENCL_LAYERS=build / "libclvet_entry_points.so",
            CLVET_ENTRY_POINTS=report,
        )
        assert outcome.status in (0, 1), outcome.err  # the verdicts are the suite's business
        lines = [line.split() for line in report.read_text(encoding="utf-8").splitlines()]
        kinds = ("known", "called", "succeeded")
        return [{name for what, name in lines if what == kind} for kind in kinds]

    return run


def test_every_entry_point_is_called(counted):
    known, called, succeeded = counted(*CALLERS)
    assert len(known) >= 114
    assert known - called <= {"clGetKernelSuggestedLocalWorkSize"}  # newer than PoCL 3.1
    assert called - succeeded == ABSENT


def test_only_what_is_called_is_counted(counted):
    _, called, succeeded = counted("api/errors/events/clSetEventCallback/null_callback")
    assert "clSetEventCallback" in called - succeeded
    assert "clCreateContext" in succeeded
    assert "clLinkProgram" not in called


@pytest.mark.full
@pytest.mark.parametrize("oddity", ODDITIES)
def test_a_legal_oddity_brings_no_failure(under_fault, oddity):
    outcome = under_fault(oddity, "run", "--known-defects", "--tier", "smoke", *GROUPS)
    assert outcome.status == 0, outcome.out
    statuses = list(outcome.statuses.values())
    assert statuses.count("pass") > 2 * statuses.count("skip")
