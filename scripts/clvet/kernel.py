"""One launch of a kernel, which becomes a kernel file for the clvet program."""

import operator
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .arguments import Argument, Array, InOut, Length, Out, spell_argument
from .program import AnyPath, Error, read_results
from .results import Result

Range = Length | Sequence[Length]
Setting = Mapping[str, int]


def lengths_of(extent: Range) -> list[Length]:
    return [extent] if isinstance(extent, str | int | np.integer) else list(extent)


def spell_range(extent: Range | None) -> str:
    return "NULL" if extent is None else ", ".join(map(str, lengths_of(extent)))


def as_list(items: AnyPath | Iterable[AnyPath]) -> list[str]:
    """A string is one item, and not its letters."""
    return [str(one) for one in ([items] if isinstance(items, str | os.PathLike) else items)]


def quote(path: AnyPath) -> str:
    return f'"{Path(path).absolute()}"'


def spell_values(name: str, values: Iterable[int]) -> str:
    try:
        return " ".join(str(operator.index(value)) for value in values)
    except TypeError:
        raise Error(f"the parameter {name} needs a list of whole numbers, not {values!r}") from None


def spell_line(key: str, value: str) -> str:
    """In a kernel file a # outside quotes starts a comment, and a backslash joins two lines."""
    if re.search(r'[#"]|\\$', re.sub(r'"[^"]*"', "", value)) or re.search(r"[\r\n\0]", value):
        raise Error(f"{key} cannot hold a line break, a lone quote or a #: {value!r}")
    return f"{key}: {value}\n"


@dataclass(frozen=True, eq=False)
class Kernel:
    """`source` is OpenCL C, or the path of a file. `name` may be left out if it has one kernel.

    Each parameter is defined as a macro, and its first value is the usual one. Lengths and
    constraints may be expressions of the parameters, as in "round_up(1000, GROUP)".
    """

    source: AnyPath = field(repr=False)
    arguments: Sequence[Argument] = field(repr=False)
    global_size: Range
    local_size: Range | None = None
    _: KW_ONLY
    name: str | None = None
    global_offset: Range | None = None
    parameters: Mapping[str, Collection[int]] = field(default_factory=dict)
    constraints: str | Sequence[str] = ()
    options: str | Sequence[str] = ()
    include_folders: AnyPath | Sequence[AnyPath] = ()
    extensions: str | Sequence[str] = ()  # without which the kernel is skipped
    operations: int | None = None  # of one launch, for the rates in the record
    device: str | None = None  # as for --device
    timeout: float | None = None  # in seconds

    def check(self, setting: Setting | None = None) -> Result:
        """Like run, but raises Failure or Skipped unless the kernel passes."""
        __tracebackhide__ = True
        return self.run(setting).require_pass()

    def run(self, setting: Setting | None = None) -> Result:
        """Checks the outputs, and times the kernel briefly. `setting` fixes parameters."""
        return self._call("run", setting)

    def bench(self, setting: Setting | None = None, *, seconds: float = 1) -> Result:
        """Checks the outputs, and samples the time until it is steady or the seconds are up."""
        return self._call("bench", setting, "--no-ceilings", f"--sample-time={seconds}")

    def tune(self, setting: Setting | None = None, *, seconds: float = 60) -> Result:
        """Searches the parameters, checking each trial. A wrong trial fails the search, whose
        parameters are then still those of the fastest right one, if there was any."""
        if not self.parameters:
            raise Error("the kernel has no parameters to tune")
        result = self._call("tune", setting, f"--budget={seconds}")
        for trial in result.trials:
            if not trial and trial.status != "skip":
                reason = f"with {trial.parameters}: {trial.reason}"
                return replace(result, status=trial.status, reason=reason)
        return result

    def save(self, folder: AnyPath) -> Path:
        """Writes the kernel file and its arrays, for `clvet run --file`. Returns its path."""
        home, numbers = Path(folder), count()
        home.mkdir(parents=True, exist_ok=True)
        stem = re.sub(r"\W", "_", self.name or "kernel")

        def save_array(array: Array) -> str:
            name = f"{stem}-{next(numbers)}.npy"
            np.save(home / name, array)
            return name

        is_text = isinstance(self.source, str) and bool(re.search(r"[\n{]", self.source))
        text = "[config]\n" + "".join(spell_line(*line) for line in self._configure(is_text))
        text += "\n[test]\n" + "".join(spell_line(*line) for line in self._describe_launch())
        for index, argument in enumerate(self.arguments):
            text += "".join(spell_line(*one) for one in spell_argument(index, argument, save_array))
        if is_text:
            text += f"\n[program source]\n#line 1\n{self.source}\n"
        path = home / f"{stem}.program_test"
        path.write_text(text, encoding="utf-8", errors="surrogateescape")
        return path

    def _configure(self, is_text: bool) -> list[tuple[str, str]]:
        lines = {
            "program_source_file": "" if is_text else quote(self.source),
            "kernel_name": self.name,
            "build_options": " ".join(as_list(self.options)),
            "include_folders": " ".join(map(quote, as_list(self.include_folders))),
            "require_device_extensions": " ".join(as_list(self.extensions)),
        }
        return [(key, value) for key, value in lines.items() if value]

    def _describe_launch(self) -> list[tuple[str, str]]:
        if not any(isinstance(argument, Out | InOut) for argument in self.arguments):
            raise Error("nothing would be checked: no argument is an Out or an InOut")
        axes = len(lengths_of(self.global_size))
        lines = [("dimensions", str(axes))]
        for key in ("global_size", "local_size", "global_offset"):
            extent = getattr(self, key)
            if extent is not None and len(lengths_of(extent)) != axes:
                raise Error(f"{key} must have as many lengths as global_size, which has {axes}")
            lines.append((key, spell_range(extent)))
        for name, values in self.parameters.items():
            lines.append(("parameter", f"{name} = {spell_values(name, values)}"))
        lines += [("constraint", constraint) for constraint in as_list(self.constraints)]
        return lines + ([("operations", str(self.operations))] if self.operations else [])

    def _call(self, command: str, setting: Setting | None, *options: str) -> Result:
        """The tuning database is a new one, so that a result depends on no earlier search."""
        for name, value in (setting or {}).items():
            if value not in self.parameters.get(name, ()):
                raise Error(f"{name}={value} is not among the parameters, {dict(self.parameters)}")
        words = [
            *options,
            *(f"--set={name}={int(value)}" for name, value in (setting or {}).items()),
        ]
        words += [f"--device={self.device}"] if self.device else []
        words += [f"--timeout={self.timeout}"] if self.timeout else []
        with TemporaryDirectory(prefix="clvet-") as folder:
            path = self.save(folder)
            database = Path(folder) / "tuning.json"
            database.write_text('{"format": 1, "entries": []}', encoding="utf-8")
            try:
                result, *others = read_results(
                    command, [*words, "--file", path, "--tuning", database]
                )
            except Error as error:
                raise Error(quote_lines(str(error), path)) from None
        if others:
            raise Error("a Kernel runs on one device in one memory mode; make one for each")
        return without_place(result, path)


def quote_lines(message: str, path: Path) -> str:
    """The file is about to vanish, so its lines take the place of their numbers."""
    lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
    place = re.escape(str(path)) + r":(\d+):"
    return re.sub(place, lambda match: f"in '{lines[int(match[1]) - 1]}':", message)


def without_place(result: Result, path: Path) -> Result:
    reason = re.sub(re.escape(str(path)) + r":\d+: ", "", result.reason)
    trials = tuple(without_place(trial, path) for trial in result.trials)
    return replace(result, reason=reason, trials=trials)
