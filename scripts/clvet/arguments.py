"""The arguments of a kernel, and how a kernel file spells each."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from math import prod
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .program import Error

Array = NDArray[Any]
Length = int | np.integer[Any] | str  # text is an expression of the parameters


@dataclass(frozen=True, eq=False)
class Image:
    """Pixels as the device stores them. A last axis beyond those of `kind` holds the channels."""

    pixels: Array
    _: KW_ONLY
    kind: Literal["1d", "2d", "3d", "1d_array", "2d_array"] = "2d"
    normalized: bool = False  # integers stand for fractions, as in CL_UNORM_INT8
    order: str | None = None  # R, RG or RGBA by the number of channels; or another, as "BGRA"


@dataclass(frozen=True, eq=False)
class Checked:
    """A value may be off by atol + rtol·|expected| + ulps units in the last place."""

    _: KW_ONLY
    atol: float = 0
    rtol: float = 0
    ulps: float = 0


@dataclass(frozen=True, eq=False)
class Out(Checked):
    """What the kernel must write. `dtype` is the kernel's type, if the answer has another."""

    expected: Array | np.generic | Image
    dtype: DTypeLike = None


@dataclass(frozen=True, eq=False)
class InOut(Checked):
    """What the kernel changes in place. It has the type and the shape of `initial`."""

    initial: Array | Image
    expected: ArrayLike


@dataclass(frozen=True, eq=False)
class Vector:
    """A vector by value: Vector(np.float32([1, 2, 3, 4])) is a float4."""

    components: Array


@dataclass(frozen=True)
class Scalar:
    """A number that depends on the parameters: Scalar(np.uint32, "1024 / TILE")."""

    dtype: DTypeLike
    expression: str


@dataclass(frozen=True)
class Local:
    """__local memory for `length` elements."""

    dtype: DTypeLike
    length: Length


@dataclass(frozen=True)
class Scratch:
    """A buffer whose contents matter neither before nor after."""

    dtype: DTypeLike
    length: Length


@dataclass(frozen=True)
class Sampler:
    addressing: Literal["none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"] = "none"
    filter: Literal["nearest", "linear"] = "nearest"
    normalized: bool = False


Value = np.generic | int | float | Vector | Scalar
Argument = Array | Image | Out | InOut | Value | Local | Scratch | Sampler | None

# Stores an array beside the kernel file, and returns its name there.
Saver = Callable[[Array], str]

INTEGERS = {1: "char", 2: "short", 4: "int", 8: "long"}
FLOATS = {2: "half", 4: "float", 8: "double"}
IMAGE_AXES = {
    "1d": ["width"],
    "2d": ["height", "width"],
    "3d": ["depth", "height", "width"],
    "1d_array": ["array_size", "width"],
    "2d_array": ["array_size", "height", "width"],
}


def type_name(dtype: DTypeLike) -> str:
    kind, size = np.dtype(dtype).kind, np.dtype(dtype).itemsize
    if kind in "biu":
        return ("" if kind == "i" else "u") + INTEGERS[size]
    if kind == "f" and size in FLOATS:
        return FLOATS[size]
    if kind == "c" and size // 2 in FLOATS:
        return FLOATS[size // 2] + "2"
    raise Error(f"OpenCL C has no type for {np.dtype(dtype)}")


def for_device(array: Array) -> Array:
    """In C's order and the host's byte order. Truth values and structures become bytes."""
    if array.size == 0:
        raise Error("the array is empty, and a buffer cannot be")
    if array.dtype.hasobject or isinstance(array, np.ma.MaskedArray):
        raise Error("the array must hold plain numbers, with no objects and no mask")
    array = np.ascontiguousarray(array, array.dtype.newbyteorder("="))
    return array.view(np.uint8) if array.dtype.kind in "bV" else array


def convert(answer: ArrayLike, dtype: DTypeLike) -> Array:
    """Floats are rounded. Any other change of value is a mistake in the answer."""
    given = np.asanyarray(answer)
    wanted = given.dtype if dtype is None else np.dtype(dtype)
    if given.dtype.kind == "c" and wanted.kind != "c":
        raise Error(f"the expected values are complex, and the type is {wanted}")
    with np.errstate(invalid="ignore"):
        converted = given.astype(wanted, copy=False)
    if wanted.kind in "biu" and not np.array_equal(converted, given):
        raise Error(f"not all the expected values fit {wanted}")
    return converted


def spell_buffer(array: Array, save: Saver) -> str:
    array = for_device(array)
    if array.ndim > 3:  # a kernel file takes three axes
        array = array.reshape(prod(array.shape[:-2]), *array.shape[-2:])
    axes = "".join(f"[{length}]" for length in array.shape)
    return f"buffer {type_name(array.dtype)}{axes} file {save(array)}"


def channel_type(dtype: np.dtype[Any], normalized: bool) -> str:
    bits = 8 * dtype.itemsize
    if dtype.kind == "f" and bits <= 32 and not normalized:
        return "FLOAT" if bits == 32 else "HALF_FLOAT"
    if dtype.kind not in "iu" or bits > (16 if normalized else 32):
        raise Error(f"no {'normalized ' * normalized}image has channels of {dtype}")
    names = {"i": "SNORM", "u": "UNORM"} if normalized else {"i": "SIGNED", "u": "UNSIGNED"}
    return f"{names[dtype.kind]}_INT{bits}"


def spell_image(image: Image, save: Saver) -> str:
    pixels, axes = for_device(image.pixels), IMAGE_AXES.get(image.kind)
    if not axes:
        raise Error(f"an image's kind is one of {', '.join(IMAGE_AXES)}, not {image.kind!r}")
    channels = pixels.shape[len(axes) :] or (1,)
    if pixels.ndim < len(axes) or channels not in [(1,), (2,), (4,)]:
        raise Error(
            f"a {image.kind} image has the axes {', '.join(axes)}, and perhaps one of 1, 2 or 4 "
            f"channels; the shape is {pixels.shape}"
        )
    order = image.order or "RGBA"[: channels[0]]
    words = [
        f"image {type_name(pixels.dtype)}{channels[0] if channels[0] > 1 else ''}",
        f"file {save(pixels)} image_type {image.kind}",
        *(f"image_{axis} {length}" for axis, length in zip(axes, pixels.shape, strict=False)),
        f"image_channel_order {order}",
        f"image_channel_data_type {channel_type(pixels.dtype, image.normalized)}",
    ]
    return " ".join(words)


def spell_memory(memory: Array | Image, save: Saver) -> str:
    return spell_image(memory, save) if isinstance(memory, Image) else spell_buffer(memory, save)


def array_of(memory: Array | np.generic | Image) -> Array:
    return memory.pixels if isinstance(memory, Image) else np.asanyarray(memory)


def spell_output(argument: Out | InOut, save: Saver) -> str:
    model = argument.expected if isinstance(argument, Out) else argument.initial
    if isinstance(argument, Out):
        values = convert(array_of(model), argument.dtype)
    else:
        values = convert(argument.expected, array_of(model).dtype)
        if values.shape != array_of(model).shape:
            raise Error(f"it starts with the shape {array_of(model).shape}, not {values.shape}")
    text = spell_memory(replace(model, pixels=values) if isinstance(model, Image) else values, save)
    amounts = {"absolute": argument.atol, "relative": argument.rtol, "ulp": argument.ulps}
    tolerance = "".join(f" {float(amount)} {unit}" for unit, amount in amounts.items() if amount)
    return text + (f" tolerance{tolerance}" if tolerance else "")


def spell_value(value: Array) -> str:
    """A scalar, or the components of a vector."""
    if value.dtype.kind == "c":
        value = np.stack([value.real, value.imag], axis=-1)
    if value.ndim > 0 and value.size not in (2, 3, 4, 8, 16):
        raise Error(f"a vector has 2, 3, 4, 8 or 16 components, not {value.size}")
    name = type_name(value.dtype) + (str(value.size) if value.ndim else "")
    number = float if value.dtype.kind == "f" else int
    return " ".join([name, *(str(number(component)) for component in value.flat)])


def spell_input(argument: Argument, save: Saver) -> str:
    match argument:
        case None:
            return "buffer uchar[1] NULL"
        case np.generic():
            return spell_value(np.asarray(argument))
        case np.ndarray() if argument.ndim == 0:
            return spell_value(argument)
        case np.ndarray() | Image():
            return spell_memory(argument, save)
        case InOut():
            return spell_memory(argument.initial, save)
        case int() if not -(2**31) <= argument < 2**31:
            raise Error(f"{argument} is no int; give it a type, as in np.int64({argument})")
        case int():
            return f"int {int(argument)}"
        case float():
            return f"float {argument}"
        case Vector():
            return spell_value(np.atleast_1d(argument.components))
        case Scalar():
            return f"{type_name(argument.dtype)} {argument.expression}"
        case Local():
            return f"local {type_name(argument.dtype)}[{argument.length}]"
        case Scratch():
            return f"buffer {type_name(argument.dtype)}[{argument.length}] scratch"
        case Sampler():
            return (
                f"sampler normalized_coords {int(argument.normalized)} "
                f"addressing_mode {argument.addressing} filter_mode {argument.filter}"
            )
    raise Error(f"a {type(argument).__name__} is no argument; give a NumPy array or scalar")


def spell_argument(index: int, argument: Argument, save: Saver) -> list[tuple[str, str]]:
    """The keys and values of its lines."""
    lines = []
    try:
        if not isinstance(argument, Out):
            lines.append(("arg_in", f"{index} {spell_input(argument, save)}"))
        if isinstance(argument, Out | InOut):
            lines.append(("arg_out", f"{index} {spell_output(argument, save)}"))
    except Error as error:
        raise Error(f"argument {index}: {error}") from None
    return lines
