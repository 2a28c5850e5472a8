# ruff: noqa: E501
"""An SVG, drawn by another program, looks like the PNG of the same page; and both show the paints as they should."""

import pytest
from PIL import ImageChops, ImageFilter

from pnp.draw.figures import circle
from pnp.draw.fonts import bundled_font
from pnp.draw.geometry import Box, Matrix
from pnp.draw.paints import Gradient
from pnp.draw.shapes import Group, Page, Path, Rect, Shared, Stroke, Text, line
from pnp.draw.svg.pixels import svg_pixels
from pnp.output.png import rasterise
from pnp.output.svg import SvgWriter
from pnp.units import Size

WHOLE, MIDDLE = Box(0, 0, 40, 40), Box(10, 10, 20, 20)
RED_TO_BLUE = ((0, "#ff0000"), (1, "#0000ff"))
STAR = Shared([Path(circle(0, 0, 4), "#00aa00", Stroke("#000000", 0.5, (1, 1)))])
YELLOW = Rect(WHOLE, "#ffff00")
MULTIPLIED = Group([Rect(WHOLE, "#00ffff")], blend="multiply")


def both(shapes):
    page = Page(Size(40, 40), shapes)
    return rasterise(page, 400, 400), svg_pixels(SvgWriter().svg(page, "Shapes"), 400, 400).convert("RGB")


@pytest.mark.parametrize(
    ("shapes", "at", "colour"),
    [
        ([Group([STAR], 10, 10), Group([STAR], 28, 20, 30, 2, Box(-2, -9, 9, 9))], (10, 10), (0, 170, 0)),
        ([Text(3, 25, "AVo", bundled_font(), 40, "#aa0000", 0.05), line(0, 5, 40, 5, Stroke("#000000", 2))], (9, 5), (0, 0, 0)),
        ([YELLOW, Rect(MIDDLE, "#0000ff80", Stroke("#00000080", 2))], (20, 20), (127, 127, 128)),
        ([Rect(WHOLE, Gradient.across(WHOLE, RED_TO_BLUE, 0))], (10, 20), (191, 0, 64)),
        ([Rect(WHOLE, Gradient.across(WHOLE, RED_TO_BLUE, 90))], (20, 30), (64, 0, 191)),
        ([YELLOW, Rect(WHOLE, Gradient.across(WHOLE, ((0, "#000000"), (1, "#00000000")), 90))], (20, 30), (191, 191, 0)),
        ([Path(circle(20, 20, 18), Gradient.outwards(WHOLE, ((0, "#ffffff"), (0.5, "#ff0000"), (1, "#000000"))))], (30, 20), (255, 0, 0)),
        ([Group([Rect(Box(0, 0, 10, 10), None, Stroke(Gradient.across(Box(0, 0, 10, 10), RED_TO_BLUE, 0), 2))], 10, 10, scale=2)], (20, 10), (127, 0, 128)),
        ([Group([Rect(WHOLE, "#ff0000"), Rect(MIDDLE, "#000000")], opacity=0.5)], (20, 20), (128, 128, 128)),
        ([YELLOW, MULTIPLIED], (20, 20), (0, 255, 0)),
        ([YELLOW, Group([Shared([Group([MULTIPLIED] * 9, 2, 2, clip=WHOLE)])], clip=circle(20, 20, 9))], (20, 20), (0, 255, 0)),
        ([Path(circle(20, 20, 15) + circle(20, 20, 5), "#000000", even_odd=True)], (20, 20), (255, 255, 255)),
        ([Group([Rect(Box(0, 0, 10, 10), "#000000")], 40, 0, matrix=Matrix(-1, 0, 0.5, 2))], (38, 10), (0, 0, 0)),
        ([line(10, 20, 30, 20, Stroke("#000000", 6, cap="square", join="bevel"))], (8, 18), (0, 0, 0)),
        ([YELLOW, Text(3, 25, "Hid", bundled_font(), 40, "#00000000")], (5, 20), (255, 255, 0)),
    ],
)  # fmt: skip
def test_a_pdf_and_an_svg_paint_alike(shapes, at, colour):
    images = both(shapes)
    assert [image.getpixel((at[0] * 10, at[1] * 10)) for image in images] == [pytest.approx(colour, abs=6)] * 2
    assert max(high for _, high in ImageChops.difference(*images).filter(ImageFilter.BoxBlur(3)).getextrema()) < 60
