"""Reading kernel files: mistakes, limits, and what must hold for random ones."""

import random
import re

import numpy as np
import pytest
from kernel_file_texts import SOURCE, copying, save_tests

IMAGE = "image_channel_order R image_channel_data_type FLOAT"

# The lines of a [test], of which the one with <- has the mistake.
MISTAKES = [
    ("global_sise: 1 <-", "Did you mean 'global_size'?"),
    ("arg_in: 0 buffer int[2] 1\n2 <-", "end that with \\"),
    ("build_options: -w <-", "belongs in [config]"),
    ("global_size: <-", "has no value"),
    ("global_size: 4\nglobal_size: 2 <-", "given twice"),
    ("[tset] <-", "the sections are"),
    ("[config] <-", "there is one [config]"),
    ("arg_in: 0 buffer int[4] 1 2 \\\n# more\n 3 x <-", "'x' is not a value of type int"),
    ("arg_in: 0 buffer float[2] 1,5 2,5 <-", "a point before decimals"),
    ("arg_in: 0 buffer int[1] 1.5 <-", "'1.5' is not a value"),
    ("arg_in: 0 buffer long[1] 99999999999999999999 <-", "is not a value"),
    ("arg_in: 0 buffer int[3] 1 2 <-", "needs 3 values, and there are 2"),
    ("arg_in: 0 buffer int5[3] 1 <-", "'int5' is not"),
    ("arg_in: 0 int[3] 1 2 3 <-", "write 'buffer' or 'local'"),
    ("arg_in: 0 float4 1 2 <-", "needs 4 values, and has 2"),
    ("arg_in: 0 uchar 200 + 56 <-", "which is no uchar"),
    ("arg_in: 0 int 1\narg_in: 0 int 2 <-", "is given on line 5 already"),
    ("arg_in: 4096 int 1 <-", "from 0 to 4095"),
    ("arg_out: 0 int 1 <-", "arg_out takes a buffer"),
    ("arg_out: 0 buffer int[1] random <-", "cannot be random"),
    ("arg_in: 0 buffer int[1] random 5 1 <-", "no range"),
    ("arg_in: 0 buffer int[1] 1 tolerance 1 <-", "is for arg_out"),
    ("arg_out: 0 buffer int[1] 1 tolerance -1 <-", "from 0 up"),
    ("arg_in: 0 buffer int[1] 1\narg_out: 0 buffer long[1] 1 <-", "4 bytes in arg_in, and 8"),
    ("arg_out: 0 buffer int[1] reference <-", "no reference_kernel"),
    ("reference_kernel: copy <-\narg_out: 0 buffer int[1] reference", "its own reference"),
    ("arg_in: 0 buffer int[N] random <-", "N is neither a dimension nor a parameter"),
    ("parameter: P 1\narg_in: 0 buffer int[P] random <-", "data cannot depend on P"),
    ("shape: N=2\nglobal_size: 4 / (N - 2) <-", "divides by zero, at the shape 2"),
    ("global_size: (1 <-", "a ')' is missing"),
    ("global_size: 1 << 62 << 2 <-", "passes 64 bits"),
    (f"global_size: {'(' * 99}1{')' * 99} <-", "nested more than"),
    ("shape: N=2\nshape: M=2 <-", "not in the first shape"),
    ("shape: N=0 <-", "from 1 to"),
    ("shape: N=3\nparameter: P 2 4\nconstraint: N % P == 0 <-", "does not hold"),
    ("parameter: P 2 4\nglobal_size: 3\nlocal_size: P <-", "does not divide"),
    ("arg_in: 0 buffer int[65536][65536] random <-", "the limit is 2147483647"),
    ("arg_in: 0 buffer int[1] file none.npy <-", "none.npy: No such file"),
    ("arg_in: 0 buffer int[3][2] file a.npy <-", "has the shape (2, 3), and the buffer (3, 2)"),
    (f"arg_in: 0 image float 1 image_width 1 {IMAGE} <-", "needs image_height"),
    ("arg_in: 0 sampler filter_mode CUBIC <-", "NEAREST or LINEAR, not 'CUBIC'"),
]


@pytest.mark.parametrize(("lines", "cause"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_gives_its_line_and_its_cause(clvet, lines, cause):
    np.save(clvet.folder / "a.npy", np.zeros((2, 3)))
    outcome = clvet(
        "list", save_tests(clvet, "[test]\nkernel_name: copy\n", lines.replace(" <-", ""))
    )
    line = 5 + lines[: lines.index(" <-")].count("\n")
    assert outcome.status == 2 and outcome.err.startswith(f"clvet: k.program_test:{line}: ")
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "the source is empty"),
        ("kernel void k() {}".encode("utf-16"), "save it as UTF-8"),
        (b"\n/*!\n[test]\n", "k.cl:2: the comment is not closed"),
        (b"/*!\n[test]\n!*/ kernel void a(); kernel void b();", "needs a kernel_name"),
        (b"/*!\n" + b"[test]\n" * 1001 + b"!*/", "k.cl:1002: a file may have 1000 tests"),
        (b" " * (16 << 20) + b"x", "larger than the limit of 16"),
        (b"/*\n[test]\n*/ kernel void k() {}", "k.cl:2: this [test] is outside"),
        (b"/*!\n[test]\n!*/ kernel void k() {}\n/*!\n[test]\n!*/", "k.cl:5: this [test] is"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_used_is_refused(clvet, contents, cause):
    (clvet.folder / "k.cl").write_bytes(contents)
    outcome = clvet("list", "k.cl")
    assert outcome.status == 2 and cause in outcome.err


def test_two_files_cannot_share_a_name_but_one_may_come_twice(clvet):
    name = save_tests(clvet, copying("t", "int[1] 1", "int[1] 1", 4))
    (clvet.folder / "k.cl").write_text(SOURCE)
    assert clvet("list", name, "--file", f"./{name}").out == "files/k\n"
    assert "would both be called files/k" in clvet("list", name, "k.cl").err


def draw_expression(draw, depth):
    """Its text with few brackets, its value, and how tightly it binds."""
    if depth == 0 or draw.random() < 0.15:
        value = draw.randint(1, 9)
        return draw.choice([("N", 7, 99), (str(value), value, 99), (hex(value), value, 99)])
    (left, a, left_binds), (right, b, right_binds) = (
        draw_expression(draw, depth - 1) for _ in "ab"
    )
    quotient = abs(a) // abs(b or 1) * (1 if a * b > 0 else -1)
    choices = {
        ("||", 1): bool(a or b),
        ("&&", 2): bool(a and b),
        ("|", 3): a | b,
        ("^", 4): a ^ b,
        ("&", 5): a & b,
        ("==", 6): a == b,
        ("!=", 6): a != b,
        ("<", 7): a < b,
        (">=", 7): a >= b,
        ("<=", 7): a <= b,
        (">", 7): a > b,
        ("+", 9): a + b,
        ("-", 9): a - b,
        ("*", 10): a * b,
        ("min", 0): min(a, b),
        ("max", 0): max(a, b),
    } | ({("/", 10): quotient, ("%", 10): a - quotient * b} if b else {})
    (sign, binds), value = draw.choice(list(choices.items()))
    if not binds:
        return f"{sign}({left}, {right})", value, 99
    left = left if left_binds >= binds else f"({left})"
    right = right if right_binds > binds else f"({right})"
    return draw.choice(["", " "]).join([left, sign, right]), int(value), binds


def test_expressions_mean_what_they_do_in_c(clvet):
    draw = random.Random(1)
    drawn = [draw_expression(draw, 4) for _ in range(600)]
    holding = [
        f"[test]\nkernel_name: k\nshape: N=7\nconstraint: ({text}) == {value}\n"
        for text, value, _ in drawn
    ]
    outcome = clvet("list", save_tests(clvet, *holding))
    assert outcome.status == 0, outcome.err
    assert (
        clvet(
            "list", save_tests(clvet, holding[0].replace("\nconstraint: ", "\nconstraint: 1 + "))
        ).status
        == 2
    )


TYPES = {
    "char": "i1",
    "uchar": "u1",
    "short": "i2",
    "ushort": "u2",
    "int": "i4",
    "uint": "u4",
    "long": "i8",
    "ulong": "u8",
    "half": "f2",
    "float": "f4",
    "double": "f8",
}


def retype(draw, text):
    """As people lay out and save it."""
    text = re.sub(
        r"(?<=\d) (?=[-\d])",
        lambda _: draw.choice([" ", "\t", "\xa0", " \\\n ", " \\ # x\n"]),
        text,
    )
    text = re.sub(
        r"\n(?=arg|\[)", lambda _: draw.choice(["\n", "\n\n  ", " # é\n", "\n# arg_in: 9\n"]), text
    )
    return draw.choice(["", "\ufeff"]) + text.replace("\n", draw.choice(["\n", "\r\n", "\r"]))


@pytest.mark.parametrize("seed", range(3))
def test_values_arrive_bit_for_bit_however_the_file_is_typed(clvet, seed):
    draw, tests = random.Random(seed), []
    for name, code in TYPES.items():
        values = np.frombuffer(draw.randbytes(16 * int(code[1])), code)
        values = values[~np.isnan(values)]
        spell = draw.choice([repr, float.hex] if code[0] == "f" else [str, hex])
        given = f"{name}[{values.size}] " + " ".join(map(spell, values.tolist()))
        expected = f"uchar[{values.nbytes}] " + " ".join(map(str, values.tobytes()))
        tests.append(copying(name, given, expected, values.nbytes))
    path = clvet.folder / save_tests(clvet, *tests)
    path.write_bytes(retype(draw, path.read_text()).encode())
    assert clvet.recorded("run", path).statuses == {f"files/k/{name}": "pass" for name in TYPES}


def test_a_damaged_file_is_read_or_refused_with_its_line(clvet, request):
    draw = random.Random(1)
    whole = (request.path.parent / "reader_fuzzing/seeds/kernel_file/every_key").read_text()
    words = re.findall(r"\w+|\W", whole)
    for number in range(1500):
        damaged = words.copy()
        for _ in range(number and draw.randint(1, 3)):
            damaged[draw.randrange(len(words))] = draw.choice(["", *words])
        (clvet.folder / f"{number}.program_test").write_text("".join(damaged))
    outcome = clvet("list", "--file", ".")
    assert outcome.status == 0 and len(outcome.out.splitlines()) == 1500
    refused = re.findall(r"^clvet: \./(\d+)\.program_test:", outcome.err, re.MULTILINE)
    assert 750 < len(refused) < 1450 and "0" not in refused
