"""The Python module, as a kernel's author uses it."""

import json
import subprocess
import sys
from dataclasses import asdict, replace

import numpy as np
import pytest

import clvet
from clvet import Image, InOut, Kernel, Local, Out, Sampler, Scalar, Scratch, Vector
from conftest import SCRIPTS

X = np.arange(1, 13, dtype=np.float32)
TWICE = """kernel void twice(global const float *x, global float *y)
{
    y[get_global_id(0)] = 2 * x[get_global_id(0)];
}"""
DTYPES = {
    "char": "i1",
    "uchar": "u1",
    "short": "i2",
    "ushort": ">u2",
    "int": "i4",
    "uint": "u4",
    "long": "i8",
    "ulong": "u8",
    "float": "f4",
    "double": ">f8",
    "float2": "c8",
    "double2": "c16",
}


@pytest.fixture(autouse=True)
def environment(new_clvet, monkeypatch):
    runner = new_clvet()
    for name in ("CLVET_ARGS", "CL_DEVICE_TYPE", "CL_PLATFORM_INDEX", "CL_DEVICE_INDEX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("CLVET_DEVICE", "cpu")
    monkeypatch.setenv("CLVET_PROGRAM", str(runner.program))
    monkeypatch.chdir(runner.folder)


def twice(expected, **tolerance):
    return Kernel(TWICE, [X, Out(expected, **tolerance)], X.size)


def test_a_result_is_a_plain_record():
    result = twice(2 * X).bench(seconds=0.05)
    assert result and result.median_ns > 0 and result.device.startswith("opencl:")
    assert json.loads(json.dumps(asdict(result)))["record"]["time"]["samples_ns"]
    assert result.device in [device["id"] for device in clvet.devices()]


def test_a_wrong_value_fails_the_check():
    kernel = twice(np.where(X == 5, 0, 2 * X))
    with pytest.raises(AssertionError, match=r"1 of 12 values are wrong.*\[4\]") as failure:
        kernel.check()
    result = failure.value.result
    assert not result and result.median_ns is None and result.reason.startswith("1 of 12")


@pytest.mark.parametrize(
    ("answer", "unit", "enough", "too_little"),
    [
        (2 * X + 0.25, "atol", 0.26, 0.24),
        (2 * X * 1.01, "rtol", 0.0101, 0.0098),
        (2 * X + 3 * np.spacing(2 * X), "ulps", 3, 2),
    ],
)
def test_tolerances(answer, unit, enough, too_little):
    assert twice(answer, dtype="f4", **{unit: enough}).run()
    assert twice(answer, dtype="f4", **{unit: too_little}).run().status == "fail"


def test_arrays_and_scalars_of_every_type():
    arguments, parameters, body = [], [], ""
    for name, dtype in DTYPES.items():
        dtype = np.dtype(dtype)
        limits = np.iinfo(dtype.newbyteorder("=")) if dtype.kind in "iu" else None
        values = [limits.min, limits.max - 1, 5] if limits else [0.1, -np.inf, 1e-30]
        x = np.array(values, dtype) + (0 if limits else 1j if dtype.kind == "c" else 0)
        x = x.astype(dtype)
        arguments += [x[::-1], x[1], Out(np.append(x[::-1], x[1]), dtype)]
        parameters += [f"global {name} *x_{name}, {name} s_{name}, global {name} *y_{name}"]
        body += f"y_{name}[i] = i < 3 ? x_{name}[i] : s_{name};\n"
    source = f"kernel void k({', '.join(parameters)}) {{ size_t i = get_global_id(0);\n{body} }}"
    Kernel(source, arguments, 4).check()


def test_every_other_kind_of_argument():
    source = """typedef struct { int count; float weight; } item;
    kernel void k(global float *x, global const half *h, global const uchar *keep,
                  global const item *items, float3 v, int n, float f, uint size, local float *l,
                  global float *scratch, global int *absent, global int *flag)
    {
        size_t i = get_global_id(1) * 3 + get_global_id(0) - 10;
        l[i] = scratch[i] = vload_half(i, h) + items[i].count * items[i].weight;
        barrier(CLK_LOCAL_MEM_FENCE);
        x[i] = keep[i] ? x[i] : l[size - 1 - i] + v.z * n + f + EXTRA;
        *flag = absent == 0;
    }"""
    x, h = np.asfortranarray(X[:6].reshape(2, 3)), X[6:].astype(np.float16)
    items = np.array([(i, 0.5) for i in range(6)], [("count", "i4"), ("weight", "f4")])
    answer = np.where(x > 4, x, (h + items["count"] / 2)[::-1].reshape(2, 3) + 3 * 2 + 0.5 + 100)
    arguments = [InOut(x, answer), h, x > 4, items, Vector(X[:3]), 2, 0.5, Scalar("u4", "2 * W")]
    arguments += [Local("f4", "2 * W"), Scratch("f4", 6), None, Out(np.int32(1))]
    kernel = Kernel(
        source,
        arguments,
        (3, 2),
        ("W", 2),
        global_offset=(10, 0),
        parameters={"W": [3]},
        options="-DEXTRA=100",
    )
    assert kernel.check().parameters == {"W": 3}


def test_images():
    source = """kernel void k(read_only image2d_t in, sampler_t sampler, write_only image2d_t out)
    {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imagef(out, at, read_imagef(in, sampler, at + (int2)(1, 0)).y);
    }"""
    pixels = np.arange(2 * 3 * 4, dtype=np.uint8).reshape(2, 3, 4)
    answer = Out(Image(pixels[:, [1, 2, 2], 1] / 255), np.float32, ulps=2)
    arguments = [Image(pixels, normalized=True), Sampler("clamp_to_edge"), answer]
    assert Kernel(source, arguments, (3, 2)).check()
    arguments[1] = Sampler("clamp")
    assert "2 of 6 values are wrong" in Kernel(source, arguments, (3, 2)).run().reason


def test_a_source_file_finds_its_headers(tmp_path):
    folder = tmp_path / "my #1 kernels"
    (folder / "more").mkdir(parents=True)
    (folder / "beside.h").write_text('#include "far.h"\n')
    (folder / "more" / "far.h").write_text("#define TWO 2\n")
    (folder / "k.cl").write_text('#include "beside.h"\n' + TWICE.replace("2 *", "TWO *"))
    kernel = Kernel(folder / "k.cl", [X, Out(2 * X)], X.size, include_folders=folder / "more")
    (result,) = clvet.run_files(kernel.save(tmp_path / "saved"))
    assert result


def test_the_search_keeps_to_the_constraints_and_reports_a_wrong_setting():
    source = TWICE.replace("2 *", "(GROUP == 4 ? 3 : 2) *")
    kernel = Kernel(source, [X, Out(2 * X)], X.size, "GROUP", parameters={"GROUP": [1, 2, 4]})
    best = replace(kernel, constraints="GROUP != 4").tune(seconds=60)
    assert best and best.median_ns > 0 and best.parameters["GROUP"] in (1, 2)
    assert {trial.parameters["GROUP"] for trial in best.trials} == {1, 2}
    assert kernel.run({"GROUP": 4}).status == "fail"
    with pytest.raises(clvet.Error, match="GROUP=3 is not among"):
        kernel.run({"GROUP": 3})
    spoilt = kernel.tune(seconds=60)
    assert spoilt.status == "fail" and "'GROUP': 4" in spoilt.reason
    assert spoilt.parameters["GROUP"] != 4


def test_python_outlives_a_crash():
    source = "kernel void k(global int *y, ulong far) { y[far] = 1; }"
    result = Kernel(source, [Out(np.int32([1])), np.uint64(1 << 44)], 1).run()
    assert result.status == "crash" and "signal" in result.reason


@pytest.mark.full
def test_python_outlives_a_hang():
    source = "kernel void k(volatile global int *y) { while (*y != 7) *y = 1; }"
    assert Kernel(source, [Out(np.int32([1]))], 1, timeout=5).run().status == "timeout"


def test_a_refused_build_gives_the_line_of_the_source():
    with pytest.raises(clvet.Failure, match=r":3:\d+: .*undeclared"):
        Kernel(TWICE.replace("2 *", "two *"), [X, Out(X)], X.size).check()


def test_a_missing_extension_skips():
    with pytest.raises(clvet.Skipped, match="cl_khr_telepathy"):
        replace(twice(2 * X), extensions="cl_khr_telepathy").check()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"arguments": [X, X]}, "nothing would be checked"),
        ({"arguments": [[1.0], Out(X)]}, "argument 0: a list is no argument"),
        ({"arguments": [X[:0], Out(X)]}, "argument 0: the array is empty"),
        ({"arguments": [X.astype(str), Out(X)]}, "argument 0: OpenCL C has no type for <U"),
        ({"arguments": [X, Out(X / 8, np.int32)]}, "argument 1: not all the expected values fit"),
        ({"arguments": [InOut(X, X[1:])]}, r"starts with the shape \(12,\), not \(11,\)"),
        ({"arguments": [Vector(X[:5]), Out(X)]}, "16 components, not 5"),
        ({"arguments": [Image(X.reshape(2, 2, 3)), Out(X)]}, r"the shape is \(2, 2, 3\)"),
        ({"arguments": [X, Out(X, atol=-1)]}, "in 'arg_out: 1 .*a tolerance is a number from 0"),
        ({"local_size": (1, 1)}, "local_size must have as many lengths"),
        ({"global_size": "SIZE"}, "in 'global_size: SIZE'"),
        ({"options": "-DA=1\nkernel_name: other"}, "build_options cannot hold a line break"),
        ({"parameters": {"T": ["float"]}}, "the parameter T needs a list of whole numbers"),
        ({"source": "absent.cl"}, "absent.cl.*No such file"),
        ({"device": "telepathic"}, "telepathic"),
    ],
)
def test_mistakes_name_their_cause(changes, message):
    with pytest.raises(clvet.Error, match=message):
        replace(twice(2 * X), **changes).run()


@pytest.mark.full
def test_the_example(monkeypatch):
    example = SCRIPTS.parent / "examples" / "python" / "test_blur.py"
    monkeypatch.setenv("PYTHONPATH", str(SCRIPTS))
    subprocess.run([sys.executable, "-m", "pytest", "-p", "no:cacheprovider", example], check=True)
    assert "'GROUP'" in subprocess.check_output([sys.executable, example], text=True)
