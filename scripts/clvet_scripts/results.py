"""Runs, devices and cases, as result files describe them."""

import math
import shlex
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from . import text
from .records import Record, read_records
from .soak_records import Moment, Soak, read_moment

USUAL_RIDGE = 20.0  # operations per byte
Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


class Device(NamedTuple):
    """Two boards can both have an opencl:0, so the name, the driver and the machine count too."""

    id: str
    name: str = ""
    driver: str = ""
    platform: str = ""
    type: str = ""
    compute_units: int = 0
    label: str = ""
    host: str = ""  # only without a label

    @property
    def machine(self) -> str:
        return self.label or self.host


class Ceilings(NamedTuple):
    """Sampled beside one case. Zero means not measured."""

    bytes_per_ns: float
    operations_per_ns: float
    launch_ns: float


def per_nanosecond(ceiling: Record, amount: str) -> float:
    nanoseconds = ceiling.number("median_ns")
    return ceiling.number(amount) / nanoseconds if nanoseconds else 0


def finite(value: object) -> float:
    """Anything but a number that a float can hold reads as infinity, as null is meant to."""
    return float(value) if isinstance(value, int | float) and abs(value) < 1.79e308 else math.inf


class Accuracy:
    """The result of a built-in that used the most of its limit."""

    def __init__(self, record: Record) -> None:
        self.error = abs(finite(record.members.get("error")))
        self.limit = abs(finite(record.members.get("limit")))
        self.unit = "ULP" if record.text("unit") == "ulp" else ""
        self.input = record.text("input")
        pairs = (one for one in record.items("points") if isinstance(one, list) and len(one) == 2)
        points = ((finite(x), abs(finite(share))) for x, share in pairs)
        self.points = [point for point in points if 0 < abs(point[0]) < math.inf]

    @property
    def is_exact(self) -> bool:
        return bool(self.unit) and self.limit <= 1 and not self.points

    @property
    def share(self) -> float:
        if not self.error or self.limit == math.inf:
            return 0
        return self.error / self.limit if self.limit else math.inf

    @property
    def rank(self) -> tuple[float, float]:
        return self.share, self.error


class Case:
    """What the scripts use of a case's record; the samples are let go."""

    def __init__(self, record: Record, device: Device) -> None:
        self.name = record.text("name")
        self.device = device
        self.device_id = record.text("device")
        self.memory = record.text("memory")
        self.threads = int(record.number("threads"))
        self.status = record.text("status")
        self.reason = record.text("reason")
        self.replay = record.text("replay")
        accuracy = record.part("accuracy")
        self.accuracy = Accuracy(accuracy) if accuracy.members else None

        parts = self.name.split("/")
        test = record.text("test")
        self.is_benchmark = len(parts) == 4 and not test and parts[0] not in ("api", "extensions")
        self.workload, self.variant, self.type, self.shape = (
            parts if self.is_benchmark else [""] * 4
        )
        self.test = "/".join(parts[:3]) if self.is_benchmark else test or self.name
        if test and record.text("type"):  # a test of a kernel file
            self.is_benchmark = True
            self.variant, self.type, self.shape = "file", record.text("type"), record.text("shape")
            self.workload = "/".join(parts[1 : -1 if self.shape else None])

        time = record.part("time") if self.status == "pass" else Record(None)
        self.median_ns = time.number("median_ns")
        self.spread = time.number("spread") if len(time.items("samples_ns")) >= 5 else None
        self.upload_ns = time.number("upload_ns")
        self.download_ns = time.number("download_ns")

        work, ceilings = record.part("work"), record.part("ceilings")
        self.operations = work.number("operations")
        self.bytes = work.number("bytes")
        self.exceeds_cache = work.flag("exceeds_cache")
        self.roofline_share = record.number("roofline_share")
        self.ceilings = Ceilings(
            per_nanosecond(ceilings.part("copy"), "bytes"),
            per_nanosecond(ceilings.part("fma"), "operations"),
            ceilings.part("launch").number("median_ns"),
        )
        self.arithmetic = ceilings.part("fma").text("type") or self.precision
        # As is_compute_bound in clvet's report: by the workload's word, else by the ceilings.
        ridge = USUAL_RIDGE
        if self.ceilings.bytes_per_ns and self.ceilings.operations_per_ns:
            ridge = self.ceilings.operations_per_ns / self.ceilings.bytes_per_ns
        self.is_compute_bound = (
            work.text("limit") == "compute" or self.operations > ridge * self.bytes
        )

        libraries = record.part("libraries")
        self.libraries = {text.printable(name): libraries.text(name) for name in libraries.members}
        energy = record.part("energy")
        self.joules, self.watts = energy.number("joules_per_launch"), energy.number("watts")
        self.energy_covers = energy.text("covers")
        self.soak = Soak(record) if record.part("soak").members else None

    @property
    def identity(self) -> tuple[str, Device, str, int, Soak | None]:
        """Each soak counts by itself."""
        return self.name, self.device, self.memory, self.threads, self.soak

    @property
    def setting(self) -> str:
        threads = [text.counted(self.threads, "thread")] if self.threads else []
        libraries = [f"{name} {version}".strip() for name, version in self.libraries.items()]
        soak = ["soak"] if self.soak else []
        return ", ".join(filter(None, [self.memory, *threads, *libraries, *soak]))

    @property
    def maker(self) -> str:
        """The libraries behind the variant, or else its own name."""
        return "+".join(self.libraries) or self.variant

    @property
    def group(self) -> str:
        return self.workload or self.test.rpartition("/")[0] or self.name

    @property
    def precision(self) -> str:
        """The type of a complex number's parts, or the type itself."""
        return self.type.removeprefix("c")

    @property
    def has_rate(self) -> bool:
        return bool(self.is_benchmark and self.median_ns and self.bytes)

    @property
    def amount(self) -> float:
        """In units of `rate_unit`."""
        return self.operations if self.is_compute_bound else self.bytes

    @property
    def least_work(self) -> float:
        """In one unit for a workload, whatever bounds it on a device."""
        return self.operations or self.bytes

    @property
    def launch_ns(self) -> float:
        return self.soak.settled_ns if self.soak else self.median_ns

    @property
    def rate(self) -> float:
        return self.amount / self.launch_ns

    @property
    def thrift_text(self) -> str:
        unit = ("OP" if self.type == "i32" else "FLOP") if self.operations else "B"
        return text.per_joule(self.least_work / self.joules, unit) if self.joules else ""

    @property
    def rate_unit(self) -> str:
        return "B" if not self.is_compute_bound else "OP" if self.type == "i32" else "FLOP"

    @property
    def rate_text(self) -> str:
        return text.rate(self.rate, self.rate_unit)


@dataclass
class Run:
    path: Path
    header: Record
    cases: list[Case] = field(default_factory=list)
    devices: dict[str, Device] = field(default_factory=dict)
    moments: dict[Device, list[Moment]] = field(default_factory=dict)
    incidents: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def is_bench(self) -> bool:
        return self.header.part("settings").text("command") == "bench"

    @property
    def command_line(self) -> str:
        return shlex.join(self.header.texts("command_line"))


def read_device(record: Record, header: Record) -> Device:
    """The shards of a run may come from any hosts. A merge may add "@machine" to the id."""
    id, name, driver, platform, type = map(record.text, Device._fields[:5])
    label, is_shard = record.text("label"), bool(header.part("shard").members)
    host = "" if label or is_shard else record.text("host")
    units = int(record.number("compute_units"))
    return Device(id.partition("@")[0], name, driver, platform, type, units, label, host)


def device_of(record: Record, run: Run) -> Device:
    return run.devices.get(record.text("device")) or Device(record.text("device"))


def read_case(record: Record, run: Run) -> Case:
    return Case(record, device_of(record, run))


def read_run(path: Path) -> Run:
    run = Run(path, Record(None))
    for record in read_records(path, run.warnings):
        match record.text("kind"):
            case "run" if not run.header.members:
                run.header = record
            case "device":
                run.devices[record.text("id")] = read_device(record, run.header)
            case "case":
                run.cases.append(read_case(record, run))
            case "trial" if record.text("status") == "pass" and not record.text("stage"):
                run.cases.append(read_case(record, run))  # one that `stress` drew
            case "interval" | "outage":
                run.moments.setdefault(device_of(record, run), []).append(read_moment(record))
            case "incident":
                run.incidents.append(record)
    if not run.header.members:
        raise text.Refusal(f"{path} holds no records")
    # A resumed run may have recorded a test as a whole that now has cases.
    split = {(case.test, case.device) for case in run.cases if case.test != case.name}
    run.cases = [case for case in run.cases if (case.name, case.device) not in split]
    return run
