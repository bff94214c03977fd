"""The cuda and hip back ends with no GPU. These need both toolkits: see scripts/test-cuda-hip."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
CUDA = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
HEADERS = {"cuda": f"-I{CUDA}/include", "hip": "-D__HIP_PLATFORM_AMD__"}
HIDDEN = {"CUDA_VISIBLE_DEVICES": "-1", "ROCR_VISIBLE_DEVICES": "-1"}


def compile_c(text, *options):
    command = ["cc", "-x", "c", "-", *map(str, options)]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


@pytest.fixture(params=HEADERS)
def api(request):
    return request.param


@pytest.fixture
def declarations(build, api):
    program = build / "harness/tests/cuda_hip/clvet_print_declarations"
    printed = subprocess.check_output([program, api], text=True)
    return (HERE / "declarations.c.in").read_text() + printed


def hold_against_headers(declarations, api):
    folders = [f"-I{ROOT}/harness", f"-I{ROOT}/test_common/include"]
    return compile_c(declarations, "-fsyntax-only", HEADERS[api], *folders)


def test_declarations_agree_with_the_real_headers(declarations, api):
    done = hold_against_headers(declarations, api)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("(float *,", "(double *,"), ("maxTexture1D, ", "maxTexture1D, 1"), (", 10)", ", 11)")],
)
def test_a_wrong_declaration_does_not_compile(declarations, api, right, wrong):
    done = hold_against_headers(declarations.replace(right, wrong), api)
    assert "static assertion failed" in done.stderr.lower()


def test_clvet_links_neither_toolkit(clvet):
    linked = subprocess.check_output(["ldd", clvet.program], text=True)
    assert "libc.so" in linked
    assert not any(name in linked for name in ("libcuda", "nvrtc", "hip", "stdc++"))


def test_a_host_without_a_device_lists_the_others_quietly(clvet):
    outcome = clvet("devices", **HIDDEN)
    assert (outcome.status, outcome.err) == (0, "")
    assert "opencl:0" in outcome.out
    assert "cuda:" not in outcome.out
    assert "hip:" not in outcome.out


def test_the_real_hip_runtime_says_that_it_has_no_device(clvet):
    outcome = clvet("run", "relu", "--device", "hip:0", **HIDDEN)
    assert outcome.status == 2
    assert "HIP is installed, but finds no device: hipInit gave hipError" in outcome.err


def test_cuda_s_stub_has_every_entry_point_and_no_device(clvet, tmp_path):
    (tmp_path / "libcuda.so.1").symlink_to(CUDA / "lib64/stubs/libcuda.so")
    outcome = clvet("run", "relu", "--device", "cuda:0", LD_LIBRARY_PATH=tmp_path)
    assert outcome.status == 2
    assert "CUDA is installed, but finds no device: cuInit" in outcome.err


def test_a_library_that_lacks_an_entry_point_is_called_too_old(clvet, tmp_path):
    compile_c("int cuInit;", "-shared", "-o", tmp_path / "libcuda.so.1").check_returncode()
    outcome = clvet("run", "relu", "--device", "cuda:0", LD_LIBRARY_PATH=tmp_path)
    assert outcome.status == 2
    assert "too old: it lacks cuDriverGetVersion" in outcome.err


def test_a_library_that_does_not_load_is_named(clvet, tmp_path):
    (tmp_path / "libcuda.so.1").touch()
    outcome = clvet("run", "relu", "--device", "cuda:0", LD_LIBRARY_PATH=tmp_path)
    assert outcome.status == 2
    assert "libcuda.so.1" in outcome.err
    assert "NVIDIA's driver" in outcome.err


@pytest.fixture(scope="module")
def mock_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mock")
    options = ["-shared", "-fPIC", "-Wl,-Bsymbolic", "-o", folder / "libamdhip64.so.7"]
    done = compile_c((HERE / "mock_hip.c.in").read_text(), HEADERS["hip"], *options)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def on_mock(clvet, mock_folder):
    def run(*arguments, fault=""):
        settings = {"LD_LIBRARY_PATH": mock_folder, "MOCK_FAULT": fault}
        return clvet.recorded("run", *arguments, "--device", "hip:1", **settings)

    return run


def test_a_device_is_described(clvet, mock_folder):
    outcome = clvet("devices", "--json", "--device", "hip:1", LD_LIBRARY_PATH=mock_folder)
    (device,) = json.loads(outcome.out)
    expected = {
        "name": "Mock 1",
        "driver": "5.2.21153",
        "version": "HIP gfx90a:sramecc+:xnack-",
        "compute_units": 104,
        "max_group_y": 512,
        "local_memory_bytes": 65536,
        "nvidia_capability": 0,
    }
    assert {key: device[key] for key in expected} == expected


def test_a_runtime_that_does_not_start_fails_the_gate(on_mock):
    outcome = on_mock("relu", fault="init")
    assert outcome.status == 1
    assert "hipInit gave hipErrorUnknown" in outcome.err + outcome.out


def test_kernels_and_copies_run_in_every_memory_mode(on_mock):
    outcome = on_mock("bandwidth/naive", "bandwidth/lib", "--shape", "1001", "--memory", "all")
    assert outcome.status == 0, outcome.out
    assert [case["status"] for case in outcome.cases] == ["pass"] * 8


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("overrun", "guard zone after y"), ("launch", "hipModuleLaunchKernel gave")],
)
def test_a_bad_launch_fails(on_mock, fault, reason):
    case = on_mock("bandwidth/naive/f32/1001", fault=fault).case
    assert case["status"] == "fail"
    assert reason in case["reason"]


def test_managed_memory_stays_under_half_of_what_is_free(on_mock):
    case = on_mock("bandwidth/lib/f32/70000", "--memory", "svm", fault="full").case
    assert case["status"] == "skip"
    assert "managed memory" in case["reason"]


def test_matrix_units_are_nvidia_s_alone(on_mock):
    case = on_mock("matmul/tensor/f16/1x1x1").case
    assert case["status"] == "skip"
    assert "NVIDIA's matrix units" in case["reason"]


@pytest.mark.parametrize(
    ("fault", "failing"),
    [
        ("", []),
        ("MaxBlockDimZ", ["block_limits/z"]),
        ("MaxSharedMemoryPerBlock", ["block_limits/shared_memory"]),
        ("MultiprocessorCount", ["processor/count"]),
        ("Integrated", ["integrated"]),
        ("ManagedMemory", ["managed_memory"]),
        ("CooperativeLaunch", ["cooperative_launch"]),
        ("CooperativeMultiDeviceLaunch", ["cooperative_multi_device_launch"]),
        ("MaxTexture1DWidth", ["texture_1d"]),
        ("MaxTexture2DHeight", ["texture_2d/height"]),
        ("MaxTexture3DDepth", ["texture_3d/depth"]),
        ("PciBusId", ["pci_bus_id/bus", "pci_id_leads_back/text"]),
        ("lookup", ["pci_id_leads_back/lookup"]),
        ("HdpMemFlushCntl", ["hdp_flush_registers/memory"]),
        ("HdpRegFlushCntl", ["hdp_flush_registers/register"]),
    ],
)
def test_a_wrong_attribute_fails_its_own_test(on_mock, fault, failing):
    statuses = on_mock("api/hip", fault=fault).statuses
    for rule in ("uuid", "pci_id", "compute_units"):
        assert statuses.pop(f"api/hip/agrees_with_opencl/{rule}") == "skip"
    assert {name: status for name, status in statuses.items() if status != "pass"} == {
        f"api/hip/{name}": "fail" for name in failing
    }


def test_a_driver_from_before_11_0_will_do(clvet, tmp_path):
    header = (ROOT / "test_common/include/clvet/cuda_hip.h").read_text()
    symbols = set(re.findall(r"X\(\w+, (cu\w+),", header))
    newer = {"cuDeviceGetUuid_v2", "cuDevicePrimaryCtxRelease_v2"}
    assert newer < symbols
    old = (symbols - newer) | {symbol.removesuffix("_v2") for symbol in newer}
    no_device = "".join(f"int {symbol}(void) {{ return 100; }}" for symbol in old)
    compile_c(no_device, "-shared", "-o", tmp_path / "libcuda.so.1").check_returncode()
    outcome = clvet("run", "relu", "--device", "cuda:0", LD_LIBRARY_PATH=tmp_path)
    assert "CUDA is installed, but finds no device: cuInit" in outcome.err
