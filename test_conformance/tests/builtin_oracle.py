"""Holds the references of the built-ins to MPFR 4.2, and those of integers to Python's own."""

import ctypes
import math
import re
import subprocess
from collections import Counter
from fractions import Fraction

MPFR = ctypes.CDLL("libmpfr.so.6")
MPFR.mpfr_get_d.restype = ctypes.c_double
FORMATS = {"f16": (11, 15), "f32": (24, 127), "f64": (53, 1023)}  # digits, top exponent
FAR = 5000  # an exponent beyond every type
TOLERANCE = Fraction(1, 64)  # of an ULP, for a result that has a limit above correct rounding
FAMILIES = ["math", "common", "geometric", "operators", "integer", "conversions"]

# A value is a Fraction, an int, or a float for a zero, an infinity or a NaN.


class Number(ctypes.Structure):
    _fields_ = [("precision", ctypes.c_long), ("sign", ctypes.c_int)]
    _fields_ += [("exponent", ctypes.c_long), ("limbs", ctypes.c_void_p)]

    def __init__(self, precision, value=0.0):
        MPFR.mpfr_init2(ctypes.byref(self), ctypes.c_long(precision))
        MPFR.mpfr_set_d(ctypes.byref(self), ctypes.c_double(value), 0)

    def __del__(self):
        MPFR.mpfr_clear(ctypes.byref(self))

    def value(self, is_inexact):
        pointer = ctypes.byref(self)
        if MPFR.mpfr_nan_p(pointer):
            return math.nan
        if not MPFR.mpfr_regular_p(pointer) or abs(self.exponent) > FAR:
            plain = MPFR.mpfr_get_d(pointer, 0)
            is_far = is_inexact or MPFR.mpfr_regular_p(pointer)
            return self.sign * Fraction(2) ** (FAR if plain else -FAR) if is_far else plain
        count, exponent = self.precision // 4 + 2, ctypes.c_long()
        digits = ctypes.create_string_buffer(count + 2)
        MPFR.mpfr_get_str(digits, ctypes.byref(exponent), 16, ctypes.c_size_t(count), pointer, 0)
        return int(digits.value, 16) * Fraction(16) ** (exponent.value - count)


def mpfr(name, *operands, precision=128, extra=()):
    """Python's ints are passed as longs."""
    result = Number(precision)
    given = [
        ctypes.c_long(one) if isinstance(one, int) else ctypes.byref(Number(53, float(one)))
        for one in operands
    ]
    return result.value(getattr(MPFR, f"mpfr_{name}")(ctypes.byref(result), *extra, *given, 0) != 0)


def exactly(name):
    return lambda *operands: mpfr(name, *operands, precision=3300)


def is_regular(value):
    return not isinstance(value, float)


def is_negative(value):
    return value < 0 if is_regular(value) else math.copysign(1, value) < 0


def ulp(type, value):
    digits, top = FORMATS[type]
    magnitude = abs(Fraction(value))
    exponent = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
    exponent -= magnitude < Fraction(2) ** exponent
    return Fraction(2) ** ((max(exponent, 1 - top) if value else 1 - top) + 1 - digits)


WHOLE = {"rte": round, "rtz": math.trunc, "rtp": math.ceil, "rtn": math.floor}


def rounded(type, value, mode="rte"):
    if not is_regular(value):
        return value
    digits, top = FORMATS[type]
    sign, step = -1 if value < 0 else 1, ulp(type, value)
    result, largest = WHOLE[mode](value / step) * step, (2 - Fraction(2, 2**digits)) * 2**top
    if abs(result) <= largest:
        return result or sign * 0.0
    return sign * (largest if mode in ("rtz", "rtp" if value < 0 else "rtn") else math.inf)


def integer_range(type):
    bits = int(type[1:])
    return (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) if type[0] == "i" else (0, 2**bits - 1)


def saturated(type, value):
    least, most = integer_range(type)
    return min(max(value, least), most)


def wrapped(type, value):
    least, most = integer_range(type)
    return (value - least) % (most - least + 1) + least


PI = mpfr("const_pi")


def exponent_of(x):
    return math.frexp(x)[1] - 1


def low_quotient_bits(x, y):
    return round(x / y) % 128 if is_regular(x) and is_regular(y) else 0


def gamma(x):
    """The logarithm and the sign, which OpenCL C sets to 0 at a pole."""
    sign = ctypes.c_int()
    value = mpfr("lgamma", x, extra=[ctypes.byref(sign)])
    return value, 0 if x <= 0 and x % 1 == 0 else sign.value


def fract(type, x):
    if not is_regular(x):
        return math.copysign(0, x) if x == x else x
    return min(x - math.floor(x), 1 - ulp(type, Fraction(1, 2))) or 0.0


def next_after(type, x, y):
    if not (x < y or x > y):
        return y if x == y else math.nan
    direction = 1 if x < y else -1
    start = -direction * Fraction(2) ** FAR if abs(x) == math.inf else Fraction(x)
    return rounded(type, start + direction * Fraction(2) ** -FAR, "rtp" if x < y else "rtn")


def by_magnitude(name, direction):
    def choose(x, y):
        if abs(x) < abs(y) or abs(x) > abs(y):
            return x if (abs(x) > abs(y)) == (direction > 0) else y
        return mpfr(name, x, y)

    return choose


def smoothstep(low, high, x):
    t = min(max((Fraction(x) - Fraction(low)) / (Fraction(high) - Fraction(low)), 0), 1)
    return Fraction(t * t * (3 - 2 * t))


def scaled(factor):
    return lambda x: x * factor if is_regular(x) else x


RENAMED = {"rsqrt": "rec_sqrt", "tgamma": "gamma", "pown": "pow_si", "rootn": "rootn_si"}
RENAMED |= {"fmax": "max", "fmin": "min", "fabs": "abs", "sincos": "sin", "negate": "neg"}
RENAMED |= {"rint": "rint_roundeven"}
RENAMED |= {name: f"rint_{name}" for name in ("ceil", "floor", "round", "trunc")}
EXACT = {"add": "add", "subtract": "sub", "multiply": "mul", "divide": "div", "fdim": "dim"}
EXACT |= {"fma": "fma", "mad": "fma", "ldexp": "mul_2si", "remquo": "remainder", "plus": "set"}
REAL = {name: exactly(own) for name, own in EXACT.items()} | {
    "rsqrt": lambda x: math.copysign(math.inf, x) if x == 0 else mpfr("rec_sqrt", x),
    "recip": lambda x: mpfr("div", 1.0, x),
    "powr": lambda x, y: mpfr("powr", x, y) if y == y else math.nan,
    "lgamma": lambda x: gamma(x)[0],
    "lgamma_r": lambda x: gamma(x)[0],
    "modf": lambda x: math.copysign(0, x) if abs(x) == math.inf else mpfr("frac", x),
    "frexp": lambda x: Fraction(math.frexp(x)[0]) if is_regular(x) else x,
    "logb": lambda x: (Fraction(exponent_of(x)) or 0.0) if is_regular(x) else mpfr("log", abs(x)),
    "ilogb": lambda x: exponent_of(x) if is_regular(x) else 2**31 - 1 if abs(x) > 0 else -(2**31),
    "nan": lambda _: math.nan,
    "copysign": lambda x, y: -abs(x) if is_negative(y) else abs(x),
    "maxmag": by_magnitude("max", 1),
    "minmag": by_magnitude("min", -1),
    "clamp": lambda x, low, high: mpfr("min", mpfr("max", x, low), high),
    "degrees": scaled(180 / PI),
    "radians": scaled(PI / 180),
    "mix": lambda *xs: (lambda x, y, a: x + (y - x) * a)(*map(Fraction, xs)),
    "sign": lambda x: Fraction(1 if x > 0 else -1) if abs(x) > 0 else x if x == 0 else 0.0,
    "step": lambda edge, x: 0.0 if x < edge else Fraction(1),
    "smoothstep": smoothstep,
}
STORED = {
    "fract": lambda x: mpfr("rint_floor", x),
    "frexp": lambda x: exponent_of(x) + 1 if is_regular(x) else 0,
    "lgamma_r": lambda x: gamma(x)[1],
    "modf": lambda x: mpfr("rint_trunc", x),
    "remquo": low_quotient_bits,
    "sincos": lambda x: mpfr("cos", x),
}
LOGIC = {
    "equal": lambda x, y: x == y,
    "not_equal": lambda x, y: x != y,
    "less": lambda x, y: x < y,
    "less_equal": lambda x, y: x <= y,
    "greater": lambda x, y: x > y,
    "greater_equal": lambda x, y: x >= y,
    "logical_and": lambda x, y: bool(x and y),
    "logical_or": lambda x, y: bool(x or y),
    "logical_not": lambda x: not x,
}


def integer_function(name, type, x, y=0, z=0):
    bits = int(type[1:])
    raw, shift = x % 2**bits, y % max(bits, 32)
    return {
        "abs": lambda: abs(x),
        "abs_diff": lambda: abs(x - y),
        "add_sat": lambda: saturated(type, x + y),
        "sub_sat": lambda: saturated(type, x - y),
        "mad_sat": lambda: saturated(type, x * y + z),
        "clamp": lambda: min(max(x, y), z),
        "clz": lambda: bits - raw.bit_length(),
        "ctz": lambda: (raw & -raw).bit_length() - 1 if raw else bits,
        "popcount": raw.bit_count,
        "hadd": lambda: (x + y) >> 1,
        "rhadd": lambda: (x + y + 1) >> 1,
        "mul24": lambda: x * y,
        "mad24": lambda: x * y + z,
        "mul_hi": lambda: x * y >> bits,
        "mad_hi": lambda: (x * y >> bits) + z,
        "max": lambda: max(x, y),
        "min": lambda: min(x, y),
        "rotate": lambda: raw << y % bits | raw >> (bits - y % bits),
        "upsample": lambda: x << bits | y,
        "add": lambda: x + y,
        "subtract": lambda: x - y,
        "multiply": lambda: x * y,
        "divide": lambda: math.trunc(Fraction(x, y)),
        "modulo": lambda: x - y * math.trunc(Fraction(x, y)),
        "and": lambda: x & y,
        "or": lambda: x | y,
        "xor": lambda: x ^ y,
        "shift_left": lambda: x << shift,
        "shift_right": lambda: x >> shift,
        "plus": lambda: x,
        "negate": lambda: -x,
        "not": lambda: ~x,
    }[name]()


def geometric_function(name, lane, lanes):
    if name == "normalize" and not all(map(math.isfinite, lanes)):
        if any(map(math.isnan, lanes)):
            return math.nan
        lanes = [math.copysign(math.isinf(one), one) for one in lanes]
    if name == "cross" and lane == 3:
        return 0.0
    width = len(lanes) // 2 if name in ("cross", "dot", "distance") else len(lanes)
    a, b = ([Fraction(one) for one in part] for part in (lanes[:width], lanes[width:]))
    if name == "cross":
        return a[(lane + 1) % 3] * b[(lane + 2) % 3] - a[(lane + 2) % 3] * b[(lane + 1) % 3]
    if name == "dot":
        return sum(x * y for x, y in zip(a, b, strict=True))
    square = sum((x - y) ** 2 for x, y in zip(a, b or [0] * width, strict=True))
    length = Fraction(math.isqrt(int(square * 4**1200)), 2**1200)
    return length if name != "normalize" else a[lane] / length if length else lanes[lane]


def conversion(name, result_type, mode, x):
    if result_type in FORMATS:
        return Fraction(x) or 0.0 if isinstance(x, int) else x
    whole = WHOLE[mode or "rtz"](x) if is_regular(x) else x if abs(x) > 0 else 0
    return saturated(result_type, whole) if "_sat" in name else whole


def true_value(family, name, type, result, result_type, lane, mode, operands):
    name = re.sub("^(half|native|fast)_", "", name)
    if family == "conversions":
        return conversion(name, result_type, mode, *operands)
    if family == "geometric":
        return geometric_function(name, lane, operands)
    if name in LOGIC:
        return int(LOGIC[name](*operands))
    if type not in FORMATS:
        return integer_function(name, type, *operands)
    if result:
        return STORED[name](*operands)
    if name in ("fract", "nextafter"):
        return (fract if name == "fract" else next_after)(type, *operands)
    return REAL[name](*operands) if name in REAL else mpfr(RENAMED.get(name, name), *operands)


def parse(word):
    found = re.fullmatch(r"(-?)0x(\w+)\.?(\w*)p(.*)", word)
    if not found:
        return float(word) if word[-3:] in ("inf", "nan") else int(word)
    sign, whole, fraction, exponent = found.groups()
    exponent = min(max(int(exponent), -FAR), FAR) - 4 * len(fraction)
    return int(sign + whole + fraction, 16) * Fraction(2) ** exponent or float(sign + "0")


def is_same(a, b, signed=True):
    if a != a or b != b:
        return a != a and b != b
    return a == b and (a != 0 or not signed or is_negative(a) == is_negative(b))


def is_close(type, wanted, true, slack=0):
    if not (abs(wanted) < math.inf and abs(true) < 2**1030):
        return is_same(rounded(type, wanted), rounded(type, true), signed=False)
    return abs(Fraction(wanted) - Fraction(true)) <= TOLERANCE * ulp(type, true) + slack


EITHER_ZERO = ("fmax", "fmin", "maxmag", "minmag", "max", "min", "clamp", "cross")
CANCELLING = {
    "dot": 2,
    "cross": 2,
    "mix": 1,
}  # the power of the largest operand that sets the scale


def agrees(family, line):
    name, type, result, result_type, lane, limit, prescribed, *numbers = line.split()
    wanted, as_rounded, *operands = map(parse, numbers)
    mode = name[-3:] if name[-3:] in WHOLE else None
    true = true_value(family, name, type, int(result), result_type, int(lane), mode, operands)
    signed = name not in EITHER_ZERO
    if result_type not in FORMATS:
        return (
            (wanted - true) % 128 == 0 if name == "remquo" else wanted == wrapped(result_type, true)
        )
    if prescribed == "1":
        return is_same(wanted, true, signed)
    if float(limit) > 0.5 and name != "mad":
        scale = max(map(abs, operands)) ** CANCELLING[name] if name in CANCELLING else 0
        return is_close(result_type, wanted, true, TOLERANCE * ulp(type, scale) if scale else 0)
    # Narrow types may also be rounded to zero.
    also_right = mode or family == "conversions" or result_type == "f64"
    return is_same(as_rounded, rounded(result_type, true, mode or "rte"), signed) and (
        also_right or is_same(*(rounded(type, one, "rtz") for one in (wanted, true)), signed)
    )


def check(command, family, calls):
    """Returns the lines on which a reference is wrong, and the count for each function and type."""
    output = subprocess.run([*command, family, str(calls)], capture_output=True, text=True)
    assert output.returncode == 0, output.stderr
    lines = dict.fromkeys(output.stdout.splitlines())
    counts = Counter(tuple(line.split()[:2]) for line in lines)
    return [line for line in lines if not agrees(family, line)], counts
