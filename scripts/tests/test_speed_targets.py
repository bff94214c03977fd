"""The table of speed targets, from records whose ratios are known."""

import shlex

import pytest
from made_up import SPITEFUL, case, device, run, unpassed

from speed_targets.main import BEGIN, BEGIN_DRAWN, END, END_DRAWN
from speed_targets.streams import Streams
from speed_targets.sweeps import SWEEPS
from speed_targets.targets import PLATFORMS

GPU = [run(), device(), device("cuda:0")]
MATMUL = "matmul/{}/f32/4096x4096x4096"


@pytest.fixture
def table(script, tmp_path):
    def write(*files):
        page = tmp_path / "page.md"
        page.write_text(f"before\n{BEGIN}\nstale\n{END}\nafter\n")
        assert script("speed-targets", "table", *files, "--page", page).status == 0
        text = page.read_text()
        assert text.startswith("before\n") and text.endswith("\nafter\n") and "stale" not in text
        return text

    return write


def row(text, name):
    line = next(line for line in text.splitlines() if line.startswith(f"| `{name}`"))
    return [cell.strip() for cell in line.split("|")[2:-1]]


@pytest.mark.parametrize(
    ("library_ns", "expected"), [(9500, ["0.95", "met"]), (9499, ["0.94", "**short**"])]
)
def test_against_a_library(table, save, library_ns, expected):
    own = case(MATMUL.format("opt"), 10_000)
    on_cuda = case(MATMUL.format("opt"), 12_500, "cuda:0")
    cublas, clblast = (
        case(MATMUL.format("lib"), library_ns, "cuda:0"),
        case(MATMUL.format("lib"), 1),
    )
    cells = row(table(save("r", *GPU, own, on_cuda, clblast, cublas)), own["name"])
    assert cells[:3] == ["0.95 × cuBLAS", "10.0 µs", "800 MB/s"]
    assert cells[4:] == [*expected, "0.80 **short**"]


def test_against_the_ceilings(table, save):
    relu = case("relu/opt/f32/8192x8192", 1000, bytes=9200)
    softmax = case("softmax/opt/f32/1x67108864", 12 * 2**26 // 8, bytes=8 * 2**26)
    fir = case("fir/opt/f32/16777216x512", 1000, operations=70_000)
    text = table(save("r", *GPU, relu, softmax, fir))
    assert row(text, relu["name"])[3:6] == ["10.0 GB/s", "0.92", "met"]
    assert row(text, softmax["name"])[2:6] == ["8.00 GB/s", "10.0 GB/s", "0.80", "**short**"]
    assert row(text, fir["name"])[3:6] == ["100 GFLOP/s", "0.70", "met"]
    assert "2 met" not in text.partition("### CPU")[2]


def test_a_peer_from_another_run_does_not_count(table, save):
    own = save("own", *GPU, case(MATMUL.format("opt")))
    peer = save("peer", *GPU, case(MATMUL.format("lib"), device="cuda:0"))
    assert row(table(own, peer), MATMUL.format("opt"))[3:6] == ["", "", "not measured"]


def test_the_last_run_counts_even_if_it_is_worse(table, save):
    name = "relu/opt/f32/8192x8192"
    fast, slow = save("fast", *GPU, case(name, 800)), save("slow", *GPU, case(name, 1600))
    assert row(table(fast, slow, save("other", *GPU)), name)[4] == "0.50"
    assert row(table(fast, save("broken", *GPU, unpassed(name))), name)[5] == "**fail**"


def test_opt_against_naive_and_names_stay_text(table, save):
    cases = [case(f"a/{name}", ns) for name, ns in [("naive/f32/1", 900), ("opt/f32/1", 1000)]]
    text = table(save("r", run(), device(name=SPITEFUL), *cases))
    assert "| 1 | 1 | 0.90, a/opt/f32/1 | **short** |" in text
    assert r"\</script\>\<img" in text and r"\`\|\_" in text


@pytest.mark.parametrize(
    ("opt_ns", "spread", "result"),
    [(1005, 0, "met"), (1020, 0, "**short**"), (1100, 0.1, "met"), (1200, 0.1, "**short**")],
)
def test_a_loss_to_naive_counts_only_beyond_noise(table, save, opt_ns, spread, result):
    cases = [case("a/naive/f32/1", 1000), case("a/opt/f32/1", opt_ns)]
    for one in cases:
        one["time"]["spread"] = spread
    assert f"a/opt/f32/1 | {result} |" in table(save("r", run(), device(), *cases))


@pytest.mark.parametrize("platform", ["cpu"])
def test_every_target_is_a_case_that_clvet_takes(script, clvet, platform):
    outcome = script("speed-targets", "run", platform, "--print")
    cases = [word for word in shlex.split(outcome.out)[2:] if not word.startswith("--")]
    assert {target.case for target in PLATFORMS[platform].targets} <= set(cases)
    (clvet.folder / "skips").write_text(".\n")
    assert clvet("bench", *cases, "--skips", "skips").status == 77


def test_a_platform_that_was_not_run_keeps_its_tables(table, script, save, tmp_path):
    name = "relu/opt/f32/8192x8192"
    on_gpu = table(save("gpu", *GPU, case(name, 800))).partition("### CPU")[0]
    cpu = save("cpu", run(), device() | {"type": "cpu"}, case(name, 1600))
    assert script("speed-targets", "table", cpu, "--page", "page.md").status == 0
    kept, _, on_cpu = (tmp_path / "page.md").read_text().partition("### CPU")
    assert kept == on_gpu
    assert row(on_cpu, name)[4] == "0.50"


def test_a_page_without_markers_is_left_alone(script, save, tmp_path):
    (tmp_path / "page.md").write_text("mine")
    assert script("speed-targets", "table", save("r", *GPU), "--page", "page.md").status == 2
    assert (tmp_path / "page.md").read_text() == "mine"


def test_drawn_shapes_follow_the_seed_and_reach_every_aspect():
    sweep = SWEEPS["gpu"][0]
    assert sweep.draw(1) == sweep.draw(1) != sweep.draw(2)
    names = [target.case.rpartition("/")[2] for seed in range(5) for target in sweep.draw(seed)]
    shapes = [[int(side) for side in name.split("x")] for name in names]
    assert all(side.bit_count() <= 3 for shape in shapes[::2] for side in shape)
    assert sum(any(side % 2 for side in shape) for shape in shapes[1::2]) > len(shapes) / 4
    for sides in zip(*shapes, strict=True):
        assert min(sides) == 1 and max(sides) > 10**6


def test_drawn_shapes_are_cases_that_clvet_takes(script, clvet):
    outcome = script("speed-targets", "run", "gpu", "--draw", 3, "--print")
    cases = [word for word in shlex.split(outcome.out)[2:] if not word.startswith("--")]
    assert {target.case for sweep in SWEEPS["gpu"] for target in sweep.draw(3)} <= set(cases)
    (clvet.folder / "skips").write_text(".\n")
    assert clvet("bench", *cases, "--skips", "skips").status == 77


@pytest.mark.parametrize(
    ("peer_us", "expected"),
    [
        ([80, 125] * 10 + [19, 20_001], ["20", "2.00", "1.60", "2.50", "met"]),
        ([100] * 19, ["19", "2.00", "2.00", "2.00", "**too few shapes**"]),
        ([100] * 20 + [34], ["21", "1.89", "0.68", "2.00", "**short**"]),
        ([49] * 20, ["20", "0.98", "0.98", "0.98", "**short**"]),
        ([100] * 20 + [None], ["20", "2.00", "2.00", "2.00", "**fail**"]),
    ],
)
def test_the_mean_and_the_lowest_of_drawn_shapes(script, save, tmp_path, peer_us, expected):
    records = []
    for target, us in zip(SWEEPS["gpu"][0].draw(5), peer_us, strict=False):
        records += [case(target.case, 50_000) if us else unpassed(target.case)]
        records += [case(target.case_of("lib"), 1000 * (us or 1), "cuda:0")]
    page = tmp_path / "page.md"
    page.write_text(f"{BEGIN}\nlisted\n{END}\n{BEGIN_DRAWN}\n{END_DRAWN}\n")
    results = save("r", *GPU, *records)
    assert script("speed-targets", "table", results, "--draw", 5, "--page", page).status == 0
    assert "listed" in page.read_text()
    cells = row(page.read_text(), "matmul/opt/f32")[3:]
    assert [cell.partition(" at ")[0] for cell in cells] == expected


def test_streams_leave_the_caches_at_every_aspect():
    targets = [target for seed in range(20) for target in Streams(1, 1).draw(seed)]
    cases = [target.case.split("/") for target in targets]
    for workload in "relu", "pad", "max_pool", "softmax", "matvec", "conv2d", "fir":
        shapes = [[int(n) for n in case[3].split("x")] for case in cases if case[0] == workload]
        assert all(2**24 < down * across < 2**31 for down, across, *_ in shapes)
        ratios = [down / across for down, across, *_ in shapes]
        assert min(ratios) < 1e-4 and max(ratios) > 1e4


def test_streams_are_judged_together_against_the_copy(script, save, tmp_path):
    targets = Streams(1, 1).draw(5)
    slowest = next(target for target in targets if target.case.startswith("pad"))
    records = [
        case(target.case, 10**6 // (6 if target is slowest else 10), bytes=10**6)
        for target in targets
        if not target.bytes
    ]
    page = tmp_path / "page.md"
    page.write_text(f"{BEGIN_DRAWN}\n{END_DRAWN}\n")
    results = save("r", *GPU, *records)
    assert script("speed-targets", "table", results, "--draw", 5, "--page", page).status == 0
    line = next(line for line in page.read_text().splitlines() if line.startswith("| Streaming"))
    assert f"| {len(records)} | 0.98 | 0.60 at `pad` {slowest.case.split('/')[3]} |" in line
    assert line.endswith("| **short** |")
