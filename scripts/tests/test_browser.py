"""The page, in Chromium."""

import base64
import shutil
import subprocess

import pytest
from made_up import SPITEFUL, case, device, run, unpassed

pytestmark = pytest.mark.full
pytest.importorskip("matplotlib")
pytest.importorskip("jinja2")
webdriver = pytest.importorskip("selenium.webdriver")


@pytest.fixture(scope="module")
def browser():
    driver = shutil.which("chromedriver") or pytest.skip("chromium-driver is not installed")
    options = webdriver.ChromeOptions()
    # Chromium's sandbox refuses to start as root, which a CI container is.
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage"):
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=webdriver.chrome.service.Service(driver), options=options) as it:
        yield it


class Page:
    def __init__(self, browser):
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        return [element.text for element in self.all(selector)]

    def value(self, expression):
        return self.browser.execute_script(f"return {expression}")


@pytest.fixture
def open_page(browser, script, tmp_path):
    """The console must stay empty: an error or a blocked request would show there."""

    def show(*arguments):
        outcome = script("clvet-page", *arguments, "--output", "page.html")
        assert outcome.status == 0, outcome.err
        browser.set_window_size(1280, 900)
        browser.get((tmp_path / "page.html").as_uri())
        return Page(browser)

    yield show
    assert browser.get_log("browser") == []


def test_a_real_failure_comes_first_and_its_command_replays_it(open_page, faulty):
    faulty.recorded("run", "healthy/*/f32/33", "underfill/*/f32/33", "api/ends/skip")
    page = open_page(faulty.results)
    assert page.texts("#verdict") == ["Failed"]
    assert page.texts("#counts dd") == ["5", "1", "1"]
    assert page.all("main section")[0].get_attribute("id") == "failures"

    page.all(".replay button")[0].click()
    command = page.value("getSelection().toString()")
    replay = subprocess.run(command, shell=True, env=faulty.environment(), capture_output=True)
    assert replay.returncode == 1 and b"underfill/opt/f32/33" in replay.stdout

    assert page.texts(".matrix summary .cell")[0] == "2 of 3"
    page.all(".matrix summary")[0].click()
    page.all(".matrix a.bad")[0].click()
    assert page.texts("#rows code") == ["underfill/opt/f32/33"]


def test_plots_and_change_on_a_desk_and_on_a_phone(open_page, save):
    def results(name, slow_ns):
        sizes = [case(f"a/opt/f32/{n}", n, bytes=8 * n) for n in (2000, 1000)]
        return save(name, run(), device(), *sizes, case("a/opt/f64/9", slow_ns))

    page = open_page(results("new", 2000), "--earlier", results("old", 1000))
    assert page.texts("#verdict") == ["Regressed"]
    assert page.texts("#change td")[1:] == ["slower", "1.00 µs", "2.00 µs", "2.00×"]
    assert page.value("[...document.images].every(image => image.naturalWidth > 0)")

    def shown():
        images = [image.get_attribute("alt") for image in page.all("img") if image.is_displayed()]
        return [alt.partition(":")[0] for alt in images]

    assert shown() == ["roofline", "variants", "phases", "scaling", "change"]
    page.all("#precisions button")[1].click()
    assert shown() == ["roofline", "variants", "phases", "change"]

    page.browser.set_window_size(400, 800)
    assert page.value("document.documentElement.scrollWidth <= innerWidth")


def test_outside_text_stays_text(open_page, save):
    failure = unpassed(SPITEFUL, reason=f"<!--<script>{SPITEFUL}", replay=SPITEFUL)
    records = [run(command_line=["a b", SPITEFUL]), device(name=SPITEFUL, driver=SPITEFUL), failure]
    page = open_page(save("r", *records), "--title", SPITEFUL)
    for selector in (".title", ".device .name", ".failure h3 code", ".replay code", "#rows code"):
        assert page.texts(selector) == [SPITEFUL]
    assert page.texts(".reason") == [failure["reason"]]
    assert page.texts("footer code")[0].startswith("'a b' '</script>")
    assert not page.all("img") and len(page.all("script")) == 2


def test_a_large_file_makes_a_small_document_that_finds_any_case(open_page, save):
    failures = (unpassed(f"api/group{number % 50}/test{number}") for number in range(20_000))
    page = open_page(save("r", run(), *failures))
    assert page.texts("#counts dd")[1] == "20,000"
    assert page.value("document.querySelectorAll('*').length") < 10_000
    assert "And 19,900 more failing tests" in page.texts("#failures > .lead")[0]
    page.all("#more")[0].click()
    assert page.texts("#shown") == ["225 of 20,000 shown"]
    page.all("#filter")[0].send_keys("TEST19999 fail")
    assert page.texts("#rows code") == ["api/group49/test19999"]


def test_paper_has_every_row_and_type(open_page, save, tmp_path):
    names = [f"a/opt/{type}/{size}" for type in ("f32", "f64", "i32") for size in range(100, 164)]
    page = open_page(save("r", run(), device(), *map(case, names)))
    (tmp_path / "page.pdf").write_bytes(base64.b64decode(page.browser.print_page()))
    printed = subprocess.check_output(
        ["pdftotext", "-layout", tmp_path / "page.pdf", "-"], text=True
    )
    assert [name for name in names if name not in printed] == []
    assert all(f"{type} on opencl:0" in printed for type in ("f32", "f64", "i32"))
    assert page.texts("#shown") == ["25 of 192 shown"] and not page.all("details[open]")
