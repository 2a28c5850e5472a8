import io
import re

import pytest
from PIL import Image

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def page(visit, harbour):
    page = visit(harbour)
    expect(page.get_by_role("status")).to_have_text("1 warning")
    return page


def drawn(image):
    expect(image).to_have_js_property("complete", True)
    expect(image).not_to_have_js_property("naturalWidth", 0)
    return image


def heading(page):
    return page.get_by_role("dialog").get_by_role("heading")


def picture(page):
    """The close-up's picture, once it has one pixel of its own for each pixel of the screen."""
    page.wait_for_function("""() => {
        const image = [...document.querySelectorAll(".viewport img")].at(-1);
        const own = image?.naturalWidth / devicePixelRatio;
        return own > 0 && Math.abs(own - image.getBoundingClientRect().width) < 1;
    }""")
    return page.locator(".viewport img").last


def test_looking_round(page):
    names = page.locator("figcaption .name")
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
    expect(heading(page)).to_have_text("Barge")
    page.keyboard.press("Escape")

    page.get_by_label("Search").fill("pull")
    expect(names).to_have_text(["Tug"])
    page.get_by_label("Search").fill("")
    page.get_by_label("Problems only").check()
    expect(names).to_have_text(["Barge"])

    page.get_by_role("button", name="Ships").click()
    page.reload()
    expect(names).to_have_text(["Barge"])
    expect(page.get_by_role("button", name="Ships")).to_have_attribute("aria-current", "true")
    expect(page.get_by_label("Guides")).not_to_be_checked()
    drawn(page.get_by_alt_text("Back of Barge"))


def test_saving_breaking_and_mending(page, harbour):
    names = page.locator(".cards .name")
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


def test_the_close_up_stays_on_its_card_while_its_text_is_trimmed(page, harbour):
    page.get_by_label("Problems only").check()
    page.get_by_alt_text("Barge").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("overflow")
    page.evaluate("""() => new MutationObserver(() => {
        window.flickered ||= !document.querySelector("figure") || !document.querySelector("dialog[open]");
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")

    (harbour / "ships.csv").write_text(f"name,text\nBarge,{'Carry crates. ' * 200}\nTug,Pull.\n")
    expect(dialog).to_contain_text("ships.csv:2")
    expect(page.get_by_role("status")).to_have_text("1 warning")
    expect(heading(page)).to_have_text("Barge")
    assert page.evaluate("window.flickered") is False

    (harbour / "ships.csv").write_text("name,text\nLighter,Carry crates.\nTug,Pull.\n")
    expect(page.locator("figure")).to_have_count(0)
    expect(heading(page)).to_have_text("Lighter")
    expect(dialog).not_to_contain_text("overflow")
    (harbour / "ships.csv").write_text("name,text\nTug,Pull.\n")
    expect(dialog).to_contain_text("no such item")


def test_a_large_board_is_sharp_wherever_it_is_zoomed_and_panned(visit, write):
    marks = '<rect x="600" y="100" width="0.2" height="20" fill="#ff0000"/>'
    write("wide/art/sea.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 775 500">{marks}</svg>')
    board = 'kind = "points"\nsize = "775x500mm"\nart = "sea.svg"\npoints = [{ name = "Port", at = [99, 300] }]\n'
    page = visit(write("wide/game.toml", f"[boards.sea]\n{board}").parent)
    page.get_by_alt_text("sea").click()
    whole = picture(page).bounding_box()
    x, y = (whole[at] + mm * whole["width"] / 775 for at, mm in (("x", 600.1), ("y", 110)))

    def line():
        """Where the pure red pixels lie on the pointer's row. Stretched from a smaller picture, it would have none."""
        picture(page)
        row = Image.open(io.BytesIO(page.screenshot(clip={"x": 0, "y": y, "width": 1280, "height": 1}))).convert("RGB")
        return [at for at in range(1280) if row.getpixel((at, 0)) == pytest.approx((255, 0, 0), abs=20)]

    page.mouse.move(x, y)
    page.mouse.wheel(0, -1800)
    zoom = page.locator(".zoom .percent")
    expect(zoom).to_have_text(re.compile(r"\d{4}%"))
    red, scale = line(), int(zoom.inner_text()[:-1]) / 100 * 96 / 25.4
    assert len(red) == pytest.approx(0.2 * scale, abs=2)
    page.mouse.down()
    page.mouse.move(x - 200, y, steps=2)
    page.mouse.up()
    assert line()[0] == pytest.approx(red[0] - 200, abs=1)
    page.reload()
    assert line()[0] == pytest.approx(red[0] - 200, abs=1)
    page.keyboard.press("0")
    assert picture(page).bounding_box() == whole


def test_any_card_of_a_large_deck_is_one_step_away(visit, write):
    write("many/templates/bare.toml", '[[element]]\ntype = "text"\nwidth = 40\nheight = 9\ntext = "{{ card.name }}"\n')
    write("many/cards.csv", "name\n" + "".join(f"Card {number}\n" for number in range(1, 2001)))
    page = visit(write("many/game.toml", '[decks.cards]\ntemplate = "bare"\n').parent)
    expect(page.get_by_alt_text("Card 1", exact=True)).to_be_visible()
    page.get_by_role("main").evaluate("main => main.scrollTop = main.scrollHeight")
    expect(page.get_by_alt_text("Card 2000")).to_be_in_viewport()
    assert page.locator("figure").count() < 200
    page.reload()
    expect(page.get_by_alt_text("Card 2000")).to_be_in_viewport()

    page.get_by_alt_text("Card 2000").click()
    page.get_by_label("Go to number").fill("119")
    page.keyboard.press("Enter")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(heading(page)).to_have_text("Card 122")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Card 122")).to_be_focused()
    expect(page.get_by_alt_text("Card 122")).to_be_in_viewport()


def test_a_phone_shows_everything_whole_and_pinches(visit, harbour):
    (harbour / "rulebook.md").write_text("# Harbour\n\nSail.\n")
    page = visit(harbour, viewport={"width": 390, "height": 740}, has_touch=True)
    page.get_by_label("Backs").check()
    expect(page.get_by_alt_text("Page 1")).to_be_attached()
    boxes = [side.bounding_box() for side in page.locator(".side").all()]
    assert len(boxes) == 9
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= 390 for box in boxes)

    for name in ("Page 1", "Sloop"):
        small = page.get_by_alt_text(name, exact=True).bounding_box()["width"]
        page.get_by_alt_text(name, exact=True).tap()
        assert small < picture(page).bounding_box()["width"] <= 390
        if name != "Sloop":
            page.go_back()
    zoom, fingers = page.locator(".zoom .percent"), page.context.new_cdp_session(page)
    before = int(zoom.inner_text()[:-1])
    for kind, apart in (("touchStart", 40), ("touchMove", 80)):
        points = [{"x": 195 + way * apart, "y": 300} for way in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(zoom).to_have_text(re.compile(f"{2 * before - 1}|{2 * before}|{2 * before + 1}"))
