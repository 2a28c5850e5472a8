"""The editor's work with whole files, in Chromium: the start screen, cells, dropped files and the kit."""

import io

import openpyxl
import pypdfium2
import pytest
from PIL import Image

from pnp.draw.fonts import bundled_font
from tests.preview.browsing import saved

expect = pytest.importorskip("playwright.sync_api").expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def drop(page, path, x, y):
    """As the system drags a file in."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})


def test_from_a_workbook_to_a_folder_and_its_pdf(visit, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Ships"
    for sheet in (book.active, book.create_sheet("Crew")):
        for row in (
            ["Name", "Class", "Crew", "Text"],
            ["Sloop", "Swift", 3, "Sail far."],
            ["Tug", "Stout", 2, "Pull."],
        ):
            sheet.append(row)
    book.save(file := tmp_path / "fleet.xlsx")
    original, page = file.read_bytes(), visit(file, editable=True)
    page.get_by_label("How many copies").select_option("Crew")
    expect(page.get_by_text("Ships: 5 cards")).to_be_visible()
    page.get_by_label("Each card’s title").select_option("Class")
    expect(page.get_by_role("columnheader", name="Class Title").first).to_be_visible()
    page.get_by_role("checkbox", name="Crew").click()
    expect(page.get_by_text("Crew: 5 cards")).to_be_hidden()
    page.locator(".looks").get_by_text("Modern").click()
    page.get_by_label("The game’s title").fill("High Seas")
    page.get_by_role("button", name="Make the folder").click()
    expect(page.get_by_role("heading", name="Swift")).to_be_visible()
    game = (tmp_path / "fleet/game.toml").read_text()
    assert ('title = "High Seas"' in game, 'template = "modern"' in game, "decks.crew" in game) == (True, True, False)
    assert file.read_bytes() == original
    button(page, "Build PDFs").click()
    link = page.locator(".kit li a", has_text="cards").first
    pdf = pypdfium2.PdfDocument(page.request.get(link.evaluate("link => link.href")).body())
    assert "".join(sheet.get_textpage().get_text_range() for sheet in pdf).count("Sail far.") == 3
    pdf.close()
    assert not list(tmp_path.rglob("*.pdf"))


def test_cells_cards_and_dropped_files(visit, harbour, write):
    cards = write("harbour/ships.csv", first := b"name;count;text\r\nSloop;2;Sail far.\r\nTug;1;Pull.\r\n")
    page = visit(harbour, editable=True)
    page.evaluate("location.hash = '#edit=deck:ships/Sloop'")
    button(page, "Card").click()
    page.get_by_role("textbox", name="text").fill("Sail; then rest.")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert cards.read_bytes() == first.replace(b"Sail far.", b'"Sail; then rest."')
    page.keyboard.press("Tab")
    button(page, "New card").click()
    expect(page.get_by_role("textbox", name="name")).to_be_focused()
    page.keyboard.type("Ark\n")
    expect(page.get_by_role("heading", name="Ark")).to_be_visible()
    assert b'rest."\r\nArk;1;' in cards.read_bytes()
    button(page, "Remove").click()
    expect(page.get_by_text("“Ark” is removed.")).to_be_visible()
    assert b"Ark" not in cards.read_bytes()
    for _ in range(4):
        page.keyboard.press("Control+z")
    saved(page)
    assert cards.read_bytes() == first

    Image.new("RGB", (800, 400), "red").save(picture := io.BytesIO(), "PNG")
    box = page.locator(".editor .viewport").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.4
    expect(page.get_by_role("option", name="title", exact=True)).to_be_visible()
    drop(page, write("My ship.PNG", picture.getvalue()), *middle)
    expect(page.get_by_text("Added art/My-ship.png. It is this card’s picture.")).to_be_visible()
    assert b";art/My-ship.png" in cards.read_bytes()
    button(page, "Put it on every card").click()
    expect(page.get_by_text("It shows on every card")).to_be_visible()
    assert cards.read_bytes() == first
    assert 'width = 32\nheight = 16\nfile = "art/My-ship.png"' in (harbour / "templates/ships.toml").read_text()
    button(page, "Make it this card’s art").click()
    saved(page)
    assert b"art/My-ship.png" in cards.read_bytes()
    assert (harbour / "art/My-ship.png").read_bytes() == picture.getvalue()
    assert not (harbour / "templates").exists()
    drop(page, write("Mine.ttf", bundled_font("Play").path.read_bytes()), 30, 20)
    expect(page.get_by_text("It is in the list of fonts as Play.")).to_be_visible()
    drop(page, write("fake.png", "print('no picture')"), *middle)
    expect(page.get_by_text("fake.png cannot be read as a picture")).to_be_visible()
    assert [path.name for path in (harbour / "art").iterdir()] == ["My-ship.png"]
