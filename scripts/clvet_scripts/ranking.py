"""Ranks devices by speed, and by work per joule."""

import statistics
from collections.abc import Callable
from typing import NamedTuple

from .results import Case, Device, grouped

# For each workload and type, the case that stands for each device.
Contests = dict[str, dict[Device, Case]]


class Place(NamedTuple):
    device: Device
    share: float  # of the first's score
    contests: int
    covers: str


class Ranking(NamedTuple):
    by_speed: list[Place]
    by_energy: list[Place]
    unmetered: list[Device]
    fastest: Contests
    thriftiest: Contests


def speed_of(case: Case) -> float:
    return case.least_work / case.launch_ns if case.launch_ns else 0


def thrift_of(case: Case) -> float:
    return case.least_work / case.joules if case.joules else 0


def contest_of(case: Case) -> str:
    """A soak's launches include their checking, so they meet only other soaks'."""
    return f"{case.workload} {case.type}{', soaked' if case.soak else ''}"


def find_contests(cases: list[Case], score: Callable[[Case], float]) -> Contests:
    """A device's best variant at its largest shape, or at the largest that all devices ran."""
    contests = {}
    scored = (case for case in cases if case.is_benchmark and score(case))
    for name, alike in grouped(scored, contest_of).items():
        by_device = grouped(alike, lambda case: case.device)
        shared = set.intersection(*({case.shape for case in own} for own in by_device.values()))
        contests[name] = {
            device: max(own, key=lambda case: (case.shape in shared, case.bytes, score(case)))
            for device, own in by_device.items()
        }
    return contests


def rank(contests: Contests, score: Callable[[Case], float]) -> list[Place]:
    """By the geometric mean of a device's shares of the best score. Only what all of them ran
    counts, or if there is nothing such, what any two did."""
    devices = list(dict.fromkeys(device for one in contests.values() for device in one))
    counted = [one for one in contests.values() if len(one) == len(devices)]
    counted = counted or [one for one in contests.values() if len(one) > 1]
    places = []
    for device in devices:
        entered = [one for one in counted if device in one]
        shares = [score(one[device]) / max(map(score, one.values())) for one in entered]
        if shares:
            covers = entered[0][device].energy_covers
            places.append(Place(device, statistics.geometric_mean(shares), len(shares), covers))
    places.sort(key=lambda place: -place.share)
    return [place._replace(share=place.share / places[0].share) for place in places]


def rank_devices(cases: list[Case]) -> Ranking | None:
    """Takes the cases of `bench` and `soak`. One device alone is shown only for its energy."""
    fastest, thriftiest = find_contests(cases, speed_of), find_contests(cases, thrift_of)
    by_speed, by_energy = rank(fastest, speed_of), rank(thriftiest, thrift_of)
    if len(by_speed) < 2 and not thriftiest:
        return None
    metered = {device for one in thriftiest.values() for device in one}
    unmetered = [place.device for place in by_speed if place.device not in metered]
    return Ranking(by_speed, by_energy, unmetered, fastest, thriftiest)
