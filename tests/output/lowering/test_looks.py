# ruff: noqa: E501
"""Pictures and shadows look the same in a PDF, a PNG, an SVG and a press file."""

import pytest
from PIL import Image, ImageChops, ImageFilter

from pnp.draw.figures import circle
from pnp.draw.fonts import bundled_font
from pnp.draw.geometry import Box, Matrix
from pnp.draw.shapes import Group, Page, Path, Picture, Rect, Shadow, Shared, Text
from pnp.draw.svg.pixels import svg_pixels
from pnp.output.pdf import write_pdf
from pnp.output.pdfium import render
from pnp.output.png import rasterise
from pnp.output.svg import SvgWriter
from pnp.units import Size
from tests import pdfs

SIZE, WHOLE, MIDDLE = Size(40, 40), Box(0, 0, 40, 40), Box(10, 10, 20, 20)
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SQUARE = [Rect(MIDDLE, "#00ff00")]


def marked(side):
    """Blue, with a red top left quarter."""
    image = Image.new("RGB", (side, side), BLUE)
    image.paste(RED, (0, 0, side // 2, side // 2))
    return image


@pytest.fixture
def looks(tmp_path):
    def check(shapes, colours):
        page = Page(SIZE, shapes)
        write_pdf(tmp_path / "a.pdf", [page], title="A")
        svg = svg_pixels(SvgWriter().svg(page, "A"), 400, 400).convert("RGB")
        png = rasterise(page, 400, 400)
        for image in (png, svg, *render((tmp_path / "a.pdf").read_bytes(), [(400, 400)])):
            seen = {at: image.getpixel((int(at[0] * 10), int(at[1] * 10))) for at in colours}
            assert seen == {at: pytest.approx(colour, abs=12) for at, colour in colours.items()}
            assert (
                max(ImageChops.difference(image, png).crop((4, 4, 396, 396)).filter(ImageFilter.BoxBlur(8)).tobytes())
                < 65
            )

    return check


@pytest.mark.parametrize("side", [60, 236, 1000])
@pytest.mark.parametrize(
    ("keys", "colours"),
    [
        ({}, {(12, 12): RED, (28, 12): BLUE, (8, 8): WHITE}),
        ({"spread": Box(4, 4, 32, 32)}, {(6, 6): RED, (6, 25): BLUE, (34, 12): BLUE, (12, 34): BLUE, (2, 12): WHITE}),
        ({"spread": WHOLE, "tiled": True}, {(5, 5): BLUE, (35, 35): RED, (35, 15): RED, (5, 15): BLUE}),
        ({"tint": "#804040"}, {(12, 12): (128, 0, 0), (28, 28): (0, 0, 64)}),
        ({"tint": "#00000080"}, {(12, 12): (127, 0, 0)}),
    ],
)
def test_spread_tiles_and_tint(looks, art, side, keys, colours):
    looks([Picture(MIDDLE, art(marked(side)), **keys)], colours)


@pytest.mark.parametrize(
    ("keys", "colours"),
    [
        ({"matrix": Matrix(-1, 0, 0, 1, 40, 0)}, {(28, 12): RED, (12, 12): BLUE, (33, 12): RED}),
        ({"rotate": 90, "x": 40}, {(28, 12): RED, (12, 12): BLUE}),
        ({"rotate": 45, "x": 20, "y": -8}, {(20, 12): RED, (20, 28): BLUE}),
        ({"clip": circle(20, 20, 8)}, {(17, 17): RED, (12, 12): WHITE}),
        ({"opacity": 0.5}, {(12, 12): (255, 128, 128)}),
        ({"scale": 4, "x": -60, "y": -60}, {(18, 18): RED, (22, 22): BLUE}),
        ({"scale": 0}, {(12, 12): WHITE}),
    ],
)
def test_a_picture_under_a_group(looks, art, keys, colours):
    looks([Group([Shared([Picture(MIDDLE, art(marked(900)), MIDDLE.grown(5))])], **keys)], colours)


def test_svg_art_is_mirrored_and_tinted_too(looks, art):
    picture = Picture(MIDDLE, art('<rect width="50" height="50" fill="#fff"/>'), WHOLE, tint="#ff0000")
    looks([Rect(WHOLE, "#0000ff"), picture], {(5, 5): RED, (15, 15): RED, (35, 5): BLUE})


def test_tiny_tiles_are_bounded(looks, art):
    looks([Picture(Box(0, 0, 0.001, 0.001), art(marked(64)), WHOLE, True)], {(20, 20): (64, 0, 191)})


@pytest.mark.parametrize(
    ("shadow", "colours"),
    [
        (Shadow(SQUARE, MIDDLE, (5, 5), 0, "#000000"), {(34.5, 34.5): (0, 0, 0), (35.5, 30): WHITE, (12, 12): WHITE}),
        (Shadow(SQUARE, MIDDLE, (0, 0), 4, "#ff000080"), {(20, 20): (255, 127, 127), (10, 20): (255, 191, 191), (8, 20): (255, 235, 235), (2, 20): WHITE}),
        (Shadow([Path(circle(20, 20, 10), "#00ff0080")], MIDDLE, (0, 0), 0, "#000000"), {(20, 20): (127, 127, 127), (11, 11): WHITE}),
        (Group([Shadow(SQUARE, MIDDLE, (5, 0), 1, "#000000")], 40, rotate=90), {(20, 33): (0, 0, 0), (20, 12): WHITE}),
    ],
)  # fmt: skip
def test_a_shadow(looks, shadow, colours):
    looks([shadow], colours)


def test_the_shadow_of_a_clear_picture_has_its_shape(looks, art):
    image = marked(300).convert("RGBA")
    image.paste((0, 0, 0, 0), (0, 0, 150, 150))
    looks([Shadow([Picture(MIDDLE, art(image))], MIDDLE, (0, 0), 0, "#000000")], {(15, 15): WHITE, (25, 25): (0, 0, 0)})


def test_equal_shadows_are_stored_once_and_add_no_text(tmp_path):
    def page():
        words = [Text(5, 25, "Title", bundled_font(), 30, "#000000")]
        return Page(SIZE, [Shadow(words, Box(5, 15, 30, 12), (1, 1), 1, "#00000080"), *words])

    write_pdf(tmp_path / "a.pdf", [page() for _ in range(5)], title="A")
    assert len(pdfs.images(tmp_path / "a.pdf")) == 1
    assert pdfs.page_texts(tmp_path / "a.pdf") == ["Title"] * 5
