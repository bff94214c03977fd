"""Look-up in tuning databases, and what a damaged one gets."""

import json

import pytest


@pytest.fixture
def entry(faulty, host):
    """Makes entries for this host that differ in the given members."""
    (device,) = json.loads(faulty("devices", "--json", *host).out)

    def make(speed, **members):
        return {
            "backend": "openmp",
            "device_type": "cpu",
            "vendor": device["vendor"],
            "device": device["name"],
            "workload": "tunable",
            "variant": "opt",
            "type": "f32",
            "size_class": "any",
            "family": "sleepy",
            "parameters": {"SPEED": speed},
        } | members

    return make


@pytest.fixture
def run_with(faulty, host):
    def call(*entries, shape=33, encode=str.encode):
        text = json.dumps({"format": 1, "entries": entries}, indent=2)
        (faulty.folder / "db.json").write_bytes(encode(text))
        return faulty.recorded("run", f"tunable/opt/f32/{shape}", *host, "--tuning", "db.json")

    return call


def speed(outcome):
    return outcome.case["parameters"]["SPEED"]


def test_look_up_falls_from_device_to_vendor_to_type_to_preset(entry, run_with):
    entries = [
        entry(2, device="Another"),
        entry(2, device_type="gpu"),
        entry(2, backend="opencl"),
        entry(2, type="f64"),
        entry(2, vendor="default", device="default"),
        entry(4, device="default"),
        entry(8),
    ]
    assert [speed(run_with(*entries[:count])) for count in (7, 6, 5, 4)] == [8, 4, 2, 1]


def test_an_entry_applies_only_to_its_size_class(entry, run_with):
    entries = entry(2, size_class="16"), entry(4, size_class="1000")
    speeds = {shape: speed(run_with(*entries, shape=shape)) for shape in (7, 8, 31, 33, 700, 2048)}
    assert speeds == {7: 1, 8: 2, 31: 2, 33: 1, 700: 4, 2048: 1}


def test_the_nearest_size_class_wins(entry, run_with):
    entries = entry(2), entry(4, size_class="1024")
    assert [speed(run_with(*entries, shape=shape)) for shape in (33, 700)] == [2, 4]


@pytest.mark.parametrize(
    ("members", "note"),
    [
        ({"kernel_revision": "0badc0de"}, "the kernel has changed"),
        ({"plan_revision": "0badc0de", "shape": "33"}, "the plan or the prelude has changed"),
        ({"plan_revision": "0badc0de", "shape": "3x3"}, "the plan or the prelude has changed"),
        ({"family": "gone"}, "no such family"),
        ({"parameters": {"SPEED": 5}}, "no such family, parameters or values"),
        ({"parameters": {"SPEED": 3}}, "does not fit"),
    ],
)
def test_an_unusable_entry_is_passed_over_with_a_note(entry, run_with, members, note):
    outcome = run_with(entry(8, **members), entry(4, device="default"))
    assert speed(outcome) == 4
    assert note in outcome.err
    assert note in outcome.case["tuning"]["passed_over"][0]


def test_a_file_saved_on_windows_reads_the_same(entry, run_with):
    outcome = run_with(entry(8), encode=lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert speed(outcome) == 8


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1,\n "entries": [{"backend" 3', "db.json:2:"),
        ('{"format": 2, "entries": []}', "has format 2"),
        ('{"format": 1, "entries": [{}]}', 'entry 1 needs "backend"'),
        ("[]", "not a tuning database"),
    ],
)
def test_a_damaged_file_is_an_error_and_is_kept(faulty, host, text, message):
    path = faulty.folder / "db.json"
    path.write_text(text)
    outcome = faulty("tune", "tunable", *host, "--tuning", "db.json")
    assert outcome.status == 2
    assert message in outcome.err
    assert path.read_text() == text


def test_a_missing_file_is_an_error_except_for_tune(faulty, host):
    outcome = faulty("run", "tunable", *host, "--tuning", "absent.json")
    assert outcome.status == 2
    assert "absent.json" in outcome.err


def test_letter_case_and_padding_do_not_count(entry, run_with):
    for plain in entry(8, size_class="64"), entry(8, vendor="default", device="default"):
        typed = {key: f" {value.upper()} " for key, value in plain.items() if key != "parameters"}
        outcome = run_with(typed | {"parameters": {"speed": 8}})
        assert speed(outcome) == 8
        assert "tuning entry" not in outcome.err


@pytest.mark.parametrize(
    "members",
    [
        {"workload": "tuneable"},
        {"variant": "best"},
        {"type": "float"},
        {"backend": "vulkan"},
        {"device_type": "processor"},
        {"vendor": "default"},
        {"size_class": "64x64"},
        {"size_class": "0"},
        {"size_class": ""},
    ],
)
def test_an_entry_that_can_match_nothing_gets_a_warning(entry, run_with, members):
    outcome = run_with(entry(4, device="default"), entry(8, **members))
    (warning,) = (line for line in outcome.err.splitlines() if "can match nothing" in line)
    assert speed(outcome) == 4
    assert "entry 2 of db.json" in warning and all(member in warning for member in members)


def test_many_such_entries_get_few_lines(entry, run_with):
    outcome = run_with(*(entry(8, workload=f"gone{i}") for i in range(10000)))
    assert outcome.err.count("can match nothing") == 11
    assert "and 9990 more" in outcome.err
