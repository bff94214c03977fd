"""clvet compare: what fails the gate, and what does not."""

import csv
import json
from xml.etree import ElementTree

import pytest
from saved_runs import NAME, case, ceilings, save

OTHER = case(name="relu/opt/f32/8")


@pytest.fixture
def compare(clvet):
    def call(old, new, *options, **new_run):
        save(clvet.folder / "old.jsonl", *old)
        save(clvet.folder / "new.jsonl", *new, **new_run)
        outcome = clvet("compare", "old.jsonl", "new.jsonl", "--json", *options)
        outcome.json = json.loads(outcome.out) if outcome.out else {"cases": []}
        outcome.changes = [row["change"] for row in outcome.json["cases"] if row["name"] == NAME]
        return outcome

    return call


@pytest.mark.parametrize(
    ("old", "new", "change", "status"),
    [
        ("pass", "pass", "same", 0),
        ("pass", "fail", "new failure", 1),
        ("skip", "crash", "new failure", 1),
        (None, "timeout", "new failure", 1),
        ("pass", None, "missing", 1),
        ("fail", None, "missing", 1),
        ("pass", "skip", "now skipped", 1),
        ("fail", "fail", "still failing", 0),
        ("fail", "crash", "fails differently", 1),
        ("timeout", "fail", "fails differently", 1),
        ("fail", "pass", "fixed", 0),
        ("skip", "pass", "new", 0),
        (None, "pass", "new", 0),
        ("skip", "skip", "skipped", 0),
    ],
)
def test_statuses(compare, old, new, change, status):
    outcome = compare(*([OTHER, case(one)] if one else [OTHER] for one in (old, new)))
    assert (outcome.changes, outcome.status) == ([change], status)
    assert outcome.json["passed"] == (status == 0)


@pytest.mark.parametrize(
    ("new", "change"),
    [
        (case(slowness=1.3), "slower"),
        (case(slowness=1.18), "slower"),
        (case(slowness=1.1), "same"),
        (case(slowness=0.7), "faster"),
        (case(slowness=1.3, spread=0.8), "unclear"),
        (case(spread=0.8), "unclear"),
        (case(slowness=2, count=3), "unclear"),
        (case(time=case()["time"] | {"median_ns": 9e9}), "same"),
        (case(time={"samples_ns": [0, -1, "x", None, 0]}), "unclear"),
    ],
)
def test_speed_is_judged_from_the_samples(compare, new, change):
    outcome = compare([case()], [new])
    assert (outcome.changes, outcome.status) == ([change], int(change == "slower"))


@pytest.mark.parametrize(
    ("threshold", "status"),
    [("40", 0), ("40%", 0), (" 40 % ", 0), ("22.5", 1), ("0.5%", 1)]
    + [(wrong, 2) for wrong in ("0.4", "-5", "nan", "%", "7,5", "4 0", "fast")],
)
def test_threshold(compare, threshold, status):
    assert compare([case()], [case(slowness=1.3)], "--threshold", threshold).status == status


@pytest.mark.parametrize(
    ("slowness", "drift", "change", "strict_status"),
    [
        (1.4, 1.0, "slower", 1),
        (1.4, 1.4, "same", 1),
        (2.1, 1.4, "slower", 1),
        (1.0, 1.4, "unclear", 1),
        (0.7, 0.7, "same", 0),
        (1.0, 0.7, "unclear", 0),
    ],
)
def test_ceilings_tell_a_kernel_from_the_machine(compare, slowness, drift, change, strict_status):
    old = [case(ceilings=ceilings())]
    new = [case(slowness=slowness, ceilings=ceilings(drift, drift, drift))]
    outcome = compare(old, new)
    assert (outcome.changes, outcome.status) == ([change], int(change == "slower"))
    assert ("drift on opencl:0" in outcome.err) == (drift != 1) == bool(outcome.json["drift"])
    assert compare(old, new, "--fail-on-drift").status == strict_status


def disturbed(slowness, calm_rounds, device=1):
    """After the calm ones of 15 rounds, a neighbour costs the case 50% and the FMA ceiling 10%."""
    record = case(slowness=slowness * device, ceilings=ceilings(device, device, device))
    for measured, factor in ((record["time"], 1.5), (record["ceilings"]["fma"], 1.1)):
        samples = measured["samples_ns"]
        samples[calm_rounds:] = [factor * sample for sample in samples[calm_rounds:]]
    return record


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        (disturbed(1, 15), disturbed(1, 6), "same"),
        (disturbed(1, 6), disturbed(1, 15), "same"),
        (disturbed(1, 9), disturbed(1, 0), "same"),
        (disturbed(1, 15), disturbed(1.3, 6), "slower"),
        (disturbed(1, 6), disturbed(1.3, 15), "slower"),
        (disturbed(1, 15), disturbed(1, 12, device=0.8), "same"),
    ],
)
def test_rounds_are_compared_with_those_whose_ceilings_were_alike(compare, old, new, change):
    assert compare([old], [new]).changes == [change]


def test_thousands_of_cases_keep_their_order_and_their_line_numbers(clvet, compare):
    cases = [case(name=f"relu/opt/f32/{i}x1") for i in range(3000)]
    slowed = [*cases[:2500], case(name="relu/opt/f32/2500x1", slowness=2), *cases[2501:]]
    changes = [row["change"] for row in compare(cases, slowed).json["cases"]]
    assert changes == ["same"] * 2500 + ["slower"] + ["same"] * 499
    damaged = save(clvet.folder / "damaged", *cases[:2500], {"kind": "case"}, *cases[2501:])
    assert "damaged:2503: a case needs a name" in clvet("compare", damaged, damaged).err


def test_a_ceiling_of_another_size_is_no_drift(compare):
    doubled = ceilings(copy=2)
    doubled["copy"]["bytes"] *= 2
    outcome = compare([case(ceilings=ceilings())], [case(slowness=2, ceilings=doubled)])
    assert (outcome.changes, outcome.json["drift"]) == (["slower"], [])


@pytest.mark.parametrize("member", [{"memory": "map"}, {"threads": 2}, {"device": "opencl:1"}])
def test_the_whole_identity_counts(compare, member):
    assert compare([case(), case(**member)], [case()]).changes == ["same", "missing"]


@pytest.mark.parametrize(
    ("whole", "rules", "changes", "status"),
    [
        ("pass", "pass skip", "same, skipped", 0),
        ("pass", "pass fail", "same, new failure", 1),
        ("pass", "skip skip", "now skipped, now skipped", 1),
        ("fail", "pass fail", "new, still failing", 0),
        ("fail", "pass pass", "fixed, fixed", 0),
        ("fail", "fail crash", "still failing, fails differently", 1),
        ("crash", "fail crash", "still failing, still failing", 0),
        ("skip", "pass skip", "new, skipped", 0),
    ],
)
def test_a_test_that_has_been_split_is_not_missing(compare, whole, rules, changes, status):
    test = "api/sums/odd"
    new = [case(one, f"{test}/{i}", test=test) for i, one in enumerate(rules.split())]
    outcome = compare([case(whole, test)], new)
    assert ", ".join(row["change"] for row in outcome.json["cases"]) == changes
    assert outcome.status == status


def test_a_lone_device_may_change_its_id(compare):
    assert compare([case()], [case(device="opencl:1", slowness=2)]).changes == ["slower"]


def test_warnings(compare):
    assert compare([case()], [case()]).err == ""
    outcome = compare([case()], [case()], device="Slide rule", driver="2.0")
    assert outcome.status == 0
    assert "was Abacus, and is Slide rule" in outcome.err and "was 1.0, and is 2.0" in outcome.err


def test_a_new_incident_fails(compare):
    incident = {"kind": "incident", "source": "opencl:0", "status": "crash", "reason": "at exit"}
    assert compare([case()], [case(), incident]).status == 1
    assert compare([case(), incident], [case(), incident]).status == 0


@pytest.mark.parametrize(
    ("option", "line", "new"),
    [("--baseline", f"{NAME},Fail", "fail"), ("--flakes", "matmul", "crash")]
    + [("--skips", "matmul", "skip")],
)
def test_expectations_accept_a_change(compare, tmp_path, option, line, new):
    (tmp_path / "list").write_text(line)
    assert compare([case(), OTHER], [case(new), OTHER], option, "list").status == 0
    assert compare([case(), OTHER], [case(new), OTHER | case("fail", OTHER["name"])]).status == 1


def test_comparing_nothing_does_not_pass(compare, clvet):
    assert compare([], [case()]).status == 2
    assert compare([case()], []).status == 1
    assert compare([case("skip")], [case("skip")]).status == 77
    assert clvet("compare", "old.jsonl").status == 2


def test_outputs(compare, clvet):
    outputs = ["--junit", "j.xml", "--csv", "c.csv", "--markdown", "m.md"]
    compare([case(), OTHER], [case(slowness=1.5), OTHER], *outputs)
    (failure,) = ElementTree.parse(clvet.folder / "j.xml").iter("failure")
    assert "+50.0%" in failure.get("message")
    row, _ = csv.DictReader((clvet.folder / "c.csv").read_text().splitlines())
    assert (row["change"], float(row["old_ms"]), float(row["new_ms"])) == ("slower", 1, 1.5)
    assert f"| {NAME} | opencl:0 | slower | 1.00 ms |" in (clvet.folder / "m.md").read_text()
    assert clvet("compare", "old.jsonl", "new.jsonl").out.endswith("\n1 slower, 1 same\n")


def test_real_runs(faulty, host):
    bench = ["bench", "--no-ceilings", "slow/naive/f32/33", *host]
    faulty(*bench, "--results", "old.jsonl")
    faulty(*bench, "--results", "new.jsonl", FAULTY_DELAY_US=50_000)
    assert faulty("compare", "old.jsonl", "old.jsonl").status == 0
    assert faulty("compare", "old.jsonl", "new.jsonl", "--fail-on-drift").status == 1
