"""A deck with a painting, a clear frame, a translucent panel, an outlined title and coloured icons goes everywhere."""

from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import pnp as api
from pnp.draw.svg.pixels import svg_pixels
from pnp.output.pdfium import render
from tests import pdfs
from tests.paintings import as_file, frame, painting, stored

TEMPLATE = """format = 1
[[element]]
type = "image"
file = "{{ card.art }}"
bleed = true
[[element]]
type = "image"
file = "frame.png"
fit = "stretch"
bleed = true
[[element]]
type = "text"
left = 7
right = 7
top = 7
height = 10
text = "{{ card.name }}"
size = 16
colour = "white"
outline = { colour = "black", width = 0.25 }
shadow = { offset = [0.5, 0.5], blur = 1, colour = "#000000a0" }
[[element]]
type = "rect"
left = 6
right = 6
top = 55
bottom = 6
fill = "#fff6e0cc"
[[element]]
type = "text"
left = 8
right = 8
top = 57
height = 10
size = 14
text = "{{ card.text }}"
"""
FIRE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="#d22"/><circle r="2" fill="#fd3"/></svg>'  # noqa: E501
PAINT = (200, 120, 60)


@pytest.fixture
def game(write):
    for seed, kind in enumerate(("png", "jpeg")):
        image = Image.blend(Image.new("RGB", (1200, 1800), PAINT), painting((1200, 1800), seed), 0.05)
        write(f"wild/art/{seed}.{kind}", as_file(Image.blend(image, painting((1200, 1800)), 0.02), kind))
    leaf = Image.new("RGBA", (128, 128))
    ImageDraw.Draw(leaf).ellipse((0, 0, 127, 127), "#285", "#cf8", 9)
    write("wild/icons/leaf.png", as_file(leaf))
    write("wild/icons/fire.svg", FIRE)
    write("wild/art/frame.png", as_file(frame((750, 1050))))
    write("wild/templates/card.toml", TEMPLATE)
    write("wild/wild.csv", "name,art,text\nMarsh,0.png,:fire: Burn :leaf:\nCliff,1.jpeg,:fire: Climb :leaf:\n")
    return write("wild/game.toml", 'format = 1\ntitle = "Wild"\n[decks.wild]\ntemplate = "card"\n').parent


def files(run, role):
    assert run.status == 0, run.out
    assert {found["severity"] for found in run.json["diagnostics"]} <= {"note"}
    return [Path(file["path"]) for file in run.json["files"] if file["role"] == role]


def assert_as_drawn(image, left, top, scale, near):
    """`image` holds a card at (`left`, `top`) mm, with `scale` pixels to the millimetre."""
    wanted = {(1.5, 40): (20, 112, 110), (30, 40): PAINT, (30, 78): (243, 221, 192), (10.5, 60.5): (221, 34, 34)}
    seen = {(x, y): image.getpixel((int((left + x) * scale), int((top + y) * scale)))[:3] for x, y in wanted}
    assert seen == {at: pytest.approx(colour, abs=near) for at, colour in wanted.items()}


def test_at_home(pnp, game):
    run = pnp("build", "--game", game, "--json")
    (cards,), (guide,) = files(run, "cards"), files(run, "guide")
    assert pdfs.text_of(cards).count("Marsh") == 1
    assert max(image.height for _, image in stored(cards)) < 1200
    assert max(image.height for _, image in stored(guide)) < 600
    assert_as_drawn(pdfs.render(cards, dpi=127), 9.75, 15.15, 5, 20)


@pytest.mark.parametrize(("service", "page"), [("drivethrucards", 1), ("print-shop", 0), ("print-shop-x4", 0)])
def test_at_a_press(pnp, game, service, page):
    (cards,) = files(pnp("build", "--game", game, "--service", service, "--json"), "cards")
    assert pdfs.page_texts(cards)[page] == "Marsh Burn"
    assert_as_drawn(list(render(cards.read_bytes(), [(349, 476)] * 2))[page], 3.1, 3.1, 5, 45)


@pytest.mark.parametrize(
    ("command", "bleed"),
    [
        (["build", "--service", "thegamecrafter"], 3.175),
        (["build", "--service", "makeplayingcards"], 3.05),
        (["export", "--to", "png"], 0),
        (["export", "--to", "svg"], 0),
        (["export", "--to", "tts"], 0),
    ],
)
def test_as_images(pnp, game, command, bleed):
    path = files(pnp(*command, "--game", game, "--json"), "sheet" if "tts" in command else "card-front")[0]
    image = svg_pixels(path.read_bytes(), 750, 1050) if "svg" in command else Image.open(path).copy()
    assert_as_drawn(image, bleed, bleed, 300 / 25.4, 20)


def test_images_are_the_same_from_the_cache_and_on_any_cores(pnp, game, monkeypatch, tmp_path):
    def exported(cache, jobs):
        monkeypatch.setenv("PNP_CACHE", str(tmp_path / cache))
        run = pnp("export", "--game", game, "--to", "png", "--jobs", jobs, "--json")
        return [path.read_bytes() for path in files(run, "card-front")]

    assert exported("one", 1) == exported("two", 2) == exported("two", 1)


@pytest.mark.parametrize(
    ("command", "folder"),
    [
        (["build", "--only", "role:cards", "--max-dpi", "100"], "a4-max-dpi-100-only-cards"),
        (["build", "--service", "drivethrucards", "--max-dpi", "300"], "drivethrucards"),
        (["export", "--to", "svg", "--max-dpi", "100"], "svg-max-dpi-100"),
    ],
)
def test_another_limit_is_another_edition(pnp, game, command, folder):
    path = Path(pnp(*command, "--game", game, "--json").json["files"][0]["path"])
    assert path.parent.name == folder
    assert "100" not in folder or path.stat().st_size < 150_000


def test_python_takes_the_limit_and_hears_of_each_picture(game, tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE", str(tmp_path / "cold"))
    told = set()
    api.build(game, out=tmp_path, only=["role:cards"], max_dpi=72, progress=lambda *step: told.add(step[:2]))
    assert {("Reading pictures", 2), ("Preparing pictures", 2)} <= told
    with pytest.raises(ValueError, match="--max-dpi"):
        api.build(game, out=tmp_path, max_dpi=-1)
