"""--input and --dump."""

import io

import numpy as np
import pytest

A = np.arange(-5, 7).reshape(3, 4)
B = np.arange(8).reshape(4, 2) % 3


def npy(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, np.asanyarray(array), version)
    return stream.getvalue()


def multiply(clvet, a, *arguments, b=B, test="matmul/opt/f32"):
    (clvet.folder / "a.npy").write_bytes(a if isinstance(a, bytes) else npy(a))
    np.save(clvet.folder / "b.npy", b)
    return clvet.recorded("run", test, "--input", "a=a.npy", "--input", "b=b.npy", *arguments)


@pytest.mark.parametrize(
    "a",
    [
        *(npy(A.astype(kind)) for kind in ["f2", "f4", "f8", ">f4", "i1", "i2", ">i4", "i8"]),
        npy(np.asfortranarray(A)),
        npy(A, (2, 0)),
        npy(A, (3, 0)),
        npy(A[None, :, :, None]),
    ],
    ids=range(12),
)
def test_ordinary_files_give_the_same_result(clvet, a):
    outcome = multiply(clvet, a, "--dump", "deep/out")
    assert outcome.statuses == {"matmul/opt/f32/3x2x4": "pass"}
    for name, expected in [("a", A), ("b", B), ("c", A @ B)]:
        dumped = np.load(clvet.folder / "deep" / "out" / f"{name}.npy")
        assert dumped.dtype == np.float32 and np.array_equal(dumped, expected)


@pytest.mark.parametrize(("kind", "dtype"), [("f16", "f2"), ("f64", "f8"), ("i32", "i4")])
def test_unsigned_and_boolean_files_in_every_type(clvet, kind, dtype):
    a, b = (A + 200).astype("u1"), B > 0
    multiply(clvet, a, "--dump", "out", b=b, test=f"matmul/opt/{kind}")
    product = np.load(clvet.folder / "out" / "c.npy")
    assert product.dtype == dtype and np.array_equal(product, a.astype(int) @ b)


def test_a_vector_serves_as_a_row_or_a_column(clvet):
    assert list(multiply(clvet, A[0]).statuses) == ["matmul/opt/f32/1x2x4"]
    assert list(multiply(clvet, A, b=B[:, 0]).statuses) == ["matmul/opt/f32/3x1x4"]


@pytest.mark.parametrize("signal", [np.arange(8.0), np.arange(8) * (1 + 2j)])
def test_real_and_complex_signals(clvet, signal):
    np.save(clvet.folder / "x.npy", signal)
    assert clvet("run", "fft/opt/cf64", "--input", "x=x.npy", "--dump", "out").status == 0
    np.testing.assert_allclose(np.load(clvet.folder / "out" / "y.npy"), [np.fft.fft(signal)])


def archive():
    stream = io.BytesIO()
    np.savez(stream, a=A)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("a", "message"),
    [
        (npy(A)[:-1], "cut short: 95 of 96 bytes"),
        (npy(A)[:30], "cut short in its header"),
        (b"", "cut short in its header"),
        (npy(A) * 2, "bytes follow the array"),
        (b"1,2,3\n4,5,6\n", "not a .npy file"),
        (archive(), ".npz archive"),
        (npy(A).replace(b"NUMPY\x01", b"NUMPY\x09"), "format version 9"),
        (npy(A).replace(b"(3, 4), }" + b" " * 18, b"(9999999999, 9999999999), }"), "more than"),
        (npy(A.astype(str)), "plain numbers"),
        (npy(A.astype(object)), "plain numbers"),
        (npy(np.zeros((3, 4), [("x", "f4")])), "plain numbers"),
        (npy(A * 1j), "complex numbers"),
        (npy(A[:0]), "empty"),
        (npy(A.T), "its shape is (4, 2), but b of matmul at 4x2x3 must be (3, 2)"),
        (npy(np.stack([A, A])), "a has 2 axes"),
        (npy(np.where(A == 1, np.nan, A)), "a[1,2] is nan"),
        (npy(np.where(A == 1, -np.inf, A)), "a[1,2] is -inf"),
        (npy(A * 1e300), "outside the range of f32"),
    ],
    ids=range(18),
)
def test_unusable_file_gets_the_cause(clvet, a, message):
    outcome = multiply(clvet, a)
    assert outcome.status == 2
    assert ".npy" in outcome.err and message in outcome.err


def test_other_refusals(clvet):
    assert "only whole numbers" in multiply(clvet, A / 2, test="matmul/opt/i32").err
    assert "must be (5, 4)" in multiply(clvet, A, "--shape", "5x2x4").err
    assert (
        "no input called 'c'; its inputs are: a b" in multiply(clvet, A, "--input", "c=b.npy").err
    )
    assert "add --shape 3xNx4" in clvet("run", "matmul", "--input", "a=a.npy").err
    assert "No such file" in clvet("run", "matmul", "--input", "a=absent.npy").err
    assert "--dump saves one" in clvet("run", "matmul/opt/f32", "--dump", "out").err


def test_other_inputs_are_generated(clvet):
    np.save(clvet.folder / "a.npy", A)
    assert clvet("run", "matmul/opt/f64/3x9x4", "--input", "a=a.npy", "--dump", "out").status == 0
    b, c = (np.load(clvet.folder / "out" / name) for name in ("b.npy", "c.npy"))
    np.testing.assert_allclose(c, A @ b)


def test_an_answer_that_overflows_fails_with_the_cause(clvet):
    outcome = multiply(clvet, A * 10**8, b=B * 100, test="matmul/opt/i32")
    assert outcome.status == 1 and "no answer in i32" in outcome.case["reason"]


def test_dump_never_overwrites_an_input_file(clvet):
    assert multiply(clvet, A / 3, "--dump", ".").status == 0
    assert (clvet.folder / "a.npy").read_bytes() == npy(A / 3)


def test_a_wrong_output_is_dumped_too(faulty):
    assert faulty("run", "write_nan/opt/f32/33", "--dump", "out").status == 1
    assert np.isnan(np.load(faulty.folder / "out" / "y.npy")).nonzero()[0].tolist() == [32]


def test_rounding_errors_that_add_up_raise_no_false_alarm(clvet):
    a, b = np.full((4, 1000), 0.1), np.ones((1000, 4))
    assert multiply(clvet, a, b=b, test="matmul/naive/f32").status == 0
