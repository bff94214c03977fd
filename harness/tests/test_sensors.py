"""Sensors are matched to the device and read in their own units, and a missing one says so.

The folders follow the kernel's documentation of hwmon, thermal, devfreq and powercap. GPUs are in
test_sensor_files.c, since there are none to choose here."""

import json
import shlex
import threading
import time
from contextlib import contextmanager

import pytest

CASE = "healthy/naive/f32/33"
RAPL = "class/powercap/intel-rapl:0"


@pytest.fixture
def sysfs(tmp_path):
    def write(files):
        for name, value in files.items():
            path = tmp_path / "sys" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".new").write_text(f"{value}\n")
            path.with_suffix(".new").replace(path)
        return {"CLVET_SYSFS": tmp_path / "sys"}

    return write


def sensors(clvet, host, *arguments, **environment):
    (device,) = json.loads(clvet("devices", "--json", *host, *arguments, **environment).out)
    return device["sensors"]


def test_a_missing_sensor_is_never_zero(faulty, host, sysfs):
    broken = sysfs({f"{RAPL}/name": "package-0", f"{RAPL}/energy_uj": ""})
    listed = faulty("devices", "--verbose", *host, **broken).out
    assert listed.count("missing: ") == listed.count("sensor: ") == 8
    assert "energy_uj: no number can be read" in listed

    bench = faulty.recorded("bench", CASE, *host, "--energy", "--no-ceilings", **broken)
    assert bench.status == 0 and list(bench.case["energy"]) == ["missing"]
    assert "The power of openmp:0 is missing" in bench.out
    soak = faulty.recorded("soak", CASE, *host, "--budget", 0.1, **broken)
    assert not {"watts", "celsius", "throttling"} & set(soak.of_kind("interval")[0])


@pytest.mark.parametrize(
    "call", [["tune", CASE, "--energy"], ["soak", CASE, "--max-temperature", 80]]
)
def test_nothing_is_judged_by_a_missing_sensor(faulty, host, sysfs, call):
    outcome = faulty.recorded(*call, *host, **sysfs({}))
    assert outcome.status == 2 and "missing" in outcome.err and not outcome.records


@contextmanager
def counting(sysfs, watts, wrap_joules):
    """Like NVML's, the counter moves ten times a second."""
    start, done = time.monotonic(), threading.Event()

    def count():
        while not done.wait(0.1):
            joules = (time.monotonic() - start) * watts % wrap_joules
            sysfs({f"{RAPL}/energy_uj": round(joules * 1e6)})

    range_uj = {f"{RAPL}/max_energy_range_uj": wrap_joules * 10**6}
    thread = threading.Thread(target=count)
    environment = sysfs({f"{RAPL}/name": "package-0", f"{RAPL}/energy_uj": 0} | range_uj)
    thread.start()
    try:
        yield environment
    finally:
        done.set()
        thread.join()


def test_energy_comes_from_a_counter_that_steps_and_wraps(faulty, host, sysfs):
    arguments = [CASE, *host, "--threads", 1, "--energy", "--no-ceilings", "--sample-time", 0.1]
    with counting(sysfs, watts=40, wrap_joules=50) as environment:
        outcome = faulty.recorded("bench", *arguments, FAULTY_DELAY_US=5000, **environment)
    energy = outcome.case["energy"]
    assert energy["watts"] == pytest.approx(40, rel=0.2) and energy["covers"] == "package"
    assert energy["idle_watts"] == pytest.approx(40, rel=0.3)
    assert energy["seconds"] >= 2
    joules = energy["watts"] * energy["seconds"] / energy["launches"]
    assert energy["joules_per_launch"] == pytest.approx(joules) and joules > 30 * 0.005
    assert energy["bytes_per_joule"] == pytest.approx(2 * 33 * 4 / joules)


def test_a_soak_logs_its_sensors_and_keeps_to_a_temperature(faulty, host, sysfs):
    environment = sysfs(
        {
            "class/thermal/thermal_zone0/type": "cpu-thermal",
            "class/thermal/thermal_zone0/temp": 81500,
            "class/thermal/cooling_device0/type": "cpufreq-cpu0",
            "class/thermal/cooling_device0/cur_state": 2,
            "devices/system/edac/mc/mc0/ce_count": 7,
        }
    )
    call = ["soak", CASE, *host, "--threads", 1, "--budget", 0.2, "--meter", "echo 2500 mW"]
    outcome = faulty.recorded(*call, "--max-temperature", 80, **environment)
    assert outcome.status == 1 and "reached 81.5 C" in outcome.case["reason"]
    interval = outcome.of_kind("interval")[-1]
    assert (interval["watts"], interval["throttling"]) == (2.5, ["heat"])
    assert outcome.case["soak"]["ecc_corrected"] == 0  # those seven came before the soak
    assert "heat at" in outcome.out and outcome.case["energy"]["covers"] == "meter"
    assert faulty(*call, "--max-temperature", "85C", **environment).status == 0


@pytest.mark.parametrize(
    ("printed", "readings"),
    [
        ("12.5", {"power": 12.5}),
        ("+1.25000E+01\r\n", {"power": 12.5}),
        ("Power\n\n 800 mW, -40°C\n", {"power": 0.8, "temperature": -40}),
        ("2 Wh;3W\n", {"energy": 7200, "power": 3}),
    ],
)
def test_a_meter_prints_as_instruments_do(clvet, host, sysfs, printed, readings):
    found = sensors(clvet, host, "--meter", f"printf %s {shlex.quote(printed)}", **sysfs({}))
    assert {name: one["reading"] for name, one in found.items() if "source" in one} == readings


@pytest.mark.parametrize("command", ["echo 12,5", "echo 3 V", "echo nan", "echo -1", "false"])
def test_a_meter_without_a_reading_is_refused(clvet, host, command):
    outcome = clvet.recorded("soak", "relu/naive/f32/4x4", *host, "--meter", command)
    assert outcome.status == 2 and "--meter ended with no reading" in outcome.err
    assert command.removeprefix("echo ") in outcome.err or command == "false"
    assert not outcome.records
