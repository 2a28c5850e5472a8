import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())


@pytest.fixture
def page(browser, serve, harbour):
    """The harbour game's page. A script error or a request to anywhere else fails the test."""
    address, page, faults = serve(harbour), browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
    page.goto(address)
    playwright.expect(page.get_by_role("status")).to_have_text("1 warning")
    yield page
    page.close()
    assert faults == []


def drawn(image):
    playwright.expect(image).to_have_js_property("complete", True)
    playwright.expect(image).not_to_have_js_property("naturalWidth", 0)
    return image


def test_looking_round(page):
    expect, names = playwright.expect, page.locator("figcaption .name")
    expect(names).to_have_text(["Sloop", "Barge", "Tug", "bay", "Crate"])
    expect(page.locator("figure", has_text="Barge").locator(".diagnostic")).to_contain_text("overflow")
    drawn(page.get_by_alt_text("Sloop"))

    side = page.locator(".side").first
    with_bleed = side.bounding_box()["width"]
    expect(side.locator(".safe")).to_be_visible()
    page.get_by_label("Guides").uncheck()
    assert side.bounding_box()["width"] / with_bleed == pytest.approx(63.5 / 69.5, abs=0.01)
    page.get_by_label("Backs").check()
    drawn(page.get_by_alt_text("Back of Sloop"))

    side.click()
    expect(page.get_by_role("dialog")).to_contain_text("Sail far.")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text("Barge")
    page.keyboard.press("Escape")

    page.get_by_label("Search").fill("pull")
    expect(names).to_have_text(["Tug"])
    page.get_by_label("Search").fill("")
    page.get_by_label("Problems only").check()
    expect(names).to_have_text(["Barge"])


def test_saving_breaking_and_mending(page, harbour):
    expect, names = playwright.expect, page.locator(".cards .name")
    before = drawn(page.get_by_alt_text("Sloop")).screenshot()
    name = "</script><img src=x onerror=alert(1)>"
    (harbour / "ships.csv").write_text(f"name,text\n{name},Sail near.\n")
    expect(names).to_have_text([name])
    expect(page.get_by_role("status")).to_have_text("No problems")
    assert drawn(page.locator(".cards img")).screenshot() != before
    page.reload()
    expect(names).to_have_text([name])

    sound = (harbour / "game.toml").read_text()
    (harbour / "game.toml").write_text(sound + "title = oops\n")
    expect(page.get_by_role("alert")).to_contain_text("game.toml:11")
    expect(names).to_have_text([name])
    (harbour / "game.toml").write_text(sound)
    expect(page.get_by_role("alert")).to_be_hidden()
