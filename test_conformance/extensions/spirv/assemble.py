#!/usr/bin/env python3
"""Turns modules/*.spvasm into modules.inc, with SPIRV-Tools. docs/extensions.md has the format."""

import argparse
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent
ITEMS = 64
OPERANDS = "xyzw"
SPACES = {
    "global": "CrossWorkgroup",
    "local": "Workgroup",
    "private": "Function",
    "constant": "UniformConstant",
    "generic": "Generic",
    "input": "Input",
}
CAPABILITIES = {"u8": "Int8", "u16": "Int16", "u64": "Int64", "f16": "Float16", "f64": "Float64"}
FIXED = {
    "void": "OpTypeVoid",
    "bool": "OpTypeBool",
    "true": "OpConstantTrue %bool",
    "false": "OpConstantFalse %bool",
    "std": 'OpExtInstImport "OpenCL.std"',
    "image2d": "OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly",
}

# The logical layout of a module, up to its functions.
SECTIONS = (
    "OpCapability",
    "OpExtension",
    "OpExtInstImport",
    "OpMemoryModel",
    "OpEntryPoint",
    "OpExecutionMode",
    r"Op(Member|Group)?Decorat\w+",
    r"Op(Type|Constant|SpecConstant)\w*|OpVariable(?! \S+ Function)",
)


@dataclass
class Result:
    name: str
    type: str
    is_approximate: bool
    expression: str


@dataclass
class Source:
    name: str
    settings: dict[str, str]
    lines: list[str]
    results: list[Result]


def read_source(path: Path) -> Source:
    text = "\n".join(line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines())
    settings = dict(re.findall(r"^; (types|version|extension|feature|use): (.*)", text, re.M))
    stated = re.findall(r"^%(\w+) = \w+ %(\w+)[^;\n]*\n?; ([=~]) (.*)", text, re.M)
    if len(stated) != len(re.findall(r";\s*[=~]", text)):
        raise SystemExit(f"{path.name}: each value must stand as in '%id = Op %type ... ; = value'")
    lines = [line.partition(";")[0].strip() for line in text.splitlines()]
    results = [Result(name, type_, sign == "~", value) for name, type_, sign, value in stated]
    return Source(path.stem, settings, [line for line in lines if line], results)


def instantiate(text: str, type_: str, address_bits: int) -> str:
    """Replaces T, B, U and SIZE where they are parts of a name."""
    parts = {
        "T": type_,
        "B": re.sub(r"^\w\d+", "bool", type_),
        "U": "u" + type_[1:],
        "SIZE": f"u{address_bits}",
    }
    return re.sub(r"(?<=[%_])(T|B|U|SIZE)(?![A-Za-wyz0-9])", lambda part: parts[part[1]], text)


def slot(name: str, row_pointer: str, row: int, type_: str) -> list[str]:
    """Points %<name>_at to a work-item's 16 bytes in a row of a buffer."""
    step = f"OpInBoundsPtrAccessChain %global_u32x4 {row_pointer} %u32_{row * ITEMS}"
    if type_ == "u32x4":
        return [f"%{name}_at = {step}"]
    return [f"%{name}_slot = {step}", f"%{name}_at = OpBitcast %global_{type_} %{name}_slot"]


def store(row: int, name: str, type_: str) -> list[str]:
    """A truth is stored as an integer."""
    if not type_.startswith("bool"):
        return [*slot(name, "%outs", row, type_), f"OpStore %{name}_at %{name}"]
    words = type_.replace("bool", "u32")
    choice = f"%{name}_word = OpSelect %{words} %{name} %{words}_1 %{words}_0"
    return [choice, *store(row, f"{name}_word", words)]


def kernel(body: list[str], results: list[Result], type_: str) -> Iterator[str]:
    used = set(re.findall(r"%(\w+)", " ".join(body)))
    parameters = {"in": "global_u32x4", "out": "global_u32x4"}
    parameters |= {"image": "image2d"} if "image" in used else {}
    yield "%run_type = OpTypeFunction %void " + " ".join(f"%{t}" for t in parameters.values())
    yield "%run = OpFunction %void None %run_type"
    yield from (f"%{name} = OpFunctionParameter %{t}" for name, t in parameters.items())
    yield "%entry = OpLabel"
    yield from (line for line in body if "OpVariable" in line)
    yield "%ids = OpLoad %SIZEx3 %builtin_GlobalInvocationId"
    yield "%id = OpCompositeExtract %SIZE %ids 0"
    yield "%ins = OpInBoundsPtrAccessChain %global_u32x4 %in %id"
    yield "%outs = OpInBoundsPtrAccessChain %global_u32x4 %out %id"
    for row, name in enumerate(OPERANDS):
        if used & {name, f"{name}_at"}:
            yield from [*slot(name, "%ins", row, type_), f"%{name} = OpLoad %T %{name}_at"]
    yield from (line for line in body if "OpVariable" not in line)
    for row, result in enumerate(results):
        yield from store(row, result.name, instantiate(f"%{result.type}", type_, 0)[1:])
    yield from ("OpReturn", "OpFunctionEnd")


def section_of(line: str) -> int:
    instruction = re.sub(r"^%\w+ = ", "", line)
    matches = (i for i, start in enumerate(SECTIONS) if re.match(rf"({start})\b", instruction))
    return next(matches, len(SECTIONS))


def implied(name: str, address_bits: int) -> list[str]:
    """The declaration that a name spells out, last, after the lines that it needs."""
    if name in FIXED:
        return [f"%{name} = {FIXED[name]}"]
    if found := re.fullmatch(r"([uf])(\d+)", name):
        needs = [f"OpCapability {CAPABILITIES[name]}"] if name in CAPABILITIES else []
        kind = f"Int {found[2]} 0" if found[1] == "u" else f"Float {found[2]}"
        return [*needs, f"%{name} = OpType{kind}"]
    if found := re.fullmatch(r"(bool|[uf]\d+)x(\d+)", name):
        return [f"%{name} = OpTypeVector %{found[1]} {found[2]}"]
    if found := re.fullmatch(r"([uf]\d+)x(\d+)_(\d+)", name):
        lanes = f" %{found[1]}_{found[3]}" * int(found[2])
        return [f"%{name} = OpConstantComposite %{found[1]}x{found[2]}{lanes}"]
    if found := re.fullmatch(r"([uf]\d+)_(\d+)", name):
        return [f"%{name} = OpConstant %{found[1]} {found[2]}"]
    kind, _, rest = name.partition("_")
    if kind in SPACES:
        return [f"%{name} = OpTypePointer {SPACES[kind]} %{rest}"]
    if found := re.fullmatch(r"array(\d+)", kind):
        return [f"%{name} = OpTypeArray %{rest} %u32_{found[1]}"]
    if kind == "builtin":
        type_ = "u32" if re.search("WorkDim|Subgroup", rest) else f"u{address_bits}x3"
        return [f"OpDecorate %{name} BuiltIn {rest}", f"%{name} = OpVariable %input_{type_} Input"]
    raise SystemExit(f"%{name} is not defined, and does not spell a type or a constant")


def declare_what_is_used(lines: list[str], address_bits: int) -> list[str]:
    defined = set(re.findall(r"^%(\w+) =", "\n".join(lines), re.M))
    complete: list[str] = []

    def add(line: str) -> None:
        for name in re.findall(r"%(\w+)", line):
            if name not in defined:
                defined.add(name)
                for declaration in implied(name, address_bits):
                    add(declaration)
        complete.append(line)

    for line in sorted(lines, key=section_of):
        add(line)
    return complete


def write_module(source: Source, type_: str, address_bits: int) -> str:
    lines = ["OpCapability Addresses", "OpCapability Kernel"]
    lines.append(f"OpMemoryModel Physical{address_bits} OpenCL")
    body: list[str] = []
    in_function = False
    for line in source.lines:
        in_function |= " = OpFunction " in line
        (lines if in_function or section_of(line) < len(SECTIONS) else body).append(line)
        in_function &= line != "OpFunctionEnd"
    if body:
        lines += kernel(body, source.results, type_)
    lines = [instantiate(line, type_, address_bits) for line in lines]
    lines = declare_what_is_used(lines, address_bits)
    if body:
        inputs = [line.split()[0] for line in lines if line.startswith("%builtin_")]
        lines.append('OpEntryPoint Kernel %run "run" ' + " ".join(inputs))
    return "\n".join(sorted(lines, key=section_of)) + "\n"


def run_tool(command: list[str], given: bytes, name: str) -> bytes:
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{command[0]} refuses {name}: {done.stderr.decode()}")
    return done.stdout


def assemble(source: Source, type_: str, address_bits: int) -> list[int]:
    target = ["--target-env", "spv" + source.settings.get("version", "1.0")]
    text = write_module(source, type_, address_bits).encode()
    name = f"{source.name} for {type_}"
    binary = run_tool(["spirv-as", *target, "-o", "-", "-"], text, name)
    run_tool(["spirv-val", *target, "-"], binary, name)
    words = list(struct.unpack(f"={len(binary) // 4}I", binary))
    words[2] = 0  # the generator, so that the words do not depend on the tools' release
    return words


def c_shape(type_: str) -> str:
    scalar, _, width = type_.replace("bool", "u32").partition("x")
    return f"{{&scalar_types[{scalar.upper()}], {width or 1}}}"


def c_text(text: str | None) -> str:
    return f'"{text}"' if text else "NULL"


def write_instance(source: Source, type_: str) -> Iterator[str]:
    name = f"{source.name}_{type_}"
    for address_bits in (32, 64):
        words = ",".join(map(str, assemble(source, type_, address_bits)))
        yield f"static const uint32_t {name}_{address_bits}[] = {{"
        yield from re.findall(r".{1,200}(?:,|$)", words)
        yield "};"
    yield f"static const struct result {name}_results[] = {{"
    for result in source.results:
        shape = c_shape(instantiate(f"%{result.type}", type_, 0)[1:])
        reference = f"{source.name}_{result.name}"
        yield f'{{"{result.name}", {shape}, {reference}, {int(result.is_approximate)}}},'
    yield "{0}};"


def describe_instance(source: Source, type_: str) -> str:
    name, settings, text = f"{source.name}_{type_}", source.settings, " ".join(source.lines)
    texts = ", ".join(c_text(settings.get(key)) for key in ("extension", "feature"))
    flags = (settings.get("use") == "part", " SpecId " in text, bool(re.search(r"%image\b", text)))
    return (
        f'{{"{source.name}", "{type_}", {c_shape(type_)}, {{WORDS({name}_32), WORDS({name}_64)}}, '
        f"{name}_results, {texts}, {', '.join(str(int(flag)) for flag in flags)}}},"
    )


def write_c(sources: list[Source]) -> Iterator[str]:
    yield "/* Written by assemble.py from the files in modules/. */"
    instances = [(one, t) for one in sources for t in one.settings.get("types", "u32").split()]
    for source in sources:
        for result in source.results:
            yield f"REFERENCE({source.name}_{result.name}, {result.expression})"
    for instance in instances:
        yield from write_instance(*instance)
    yield "static const struct module modules[] = {"
    yield from (describe_instance(*instance) for instance in instances)
    yield "};"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if modules.inc would change")
    parser.add_argument("--show", metavar="MODULE/TYPE", help="print one module's whole text")
    options = parser.parse_args()
    sources = {path.stem: read_source(path) for path in sorted(FOLDER.glob("modules/*.spvasm"))}
    if options.show:
        name, _, type_ = options.show.partition("/")
        if name not in sources:
            parser.error(f"there is no module '{name}'; there are {', '.join(sources)}")
        print(write_module(sources[name], type_ or "u32", 64), end="")
        return
    text, output = "\n".join(write_c(list(sources.values()))) + "\n", FOLDER / "modules.inc"
    if not options.check:
        output.write_text(text, encoding="utf-8")
    elif output.read_text(encoding="utf-8") != text:
        sys.exit(f"{output} does not match the modules' text; run {__file__}")


if __name__ == "__main__":
    main()
