"""An SVG, drawn by another program, looks like the PNG of the same page."""

import base64
import io
import re

import pytest
from PIL import Image, ImageChops, ImageStat
from reportlab.graphics import renderPDF
from svglib.svglib import svg2rlg

from pnp.diagnostics import NOWHERE, Report
from pnp.draw.art import Gallery
from pnp.draw.figures import circle
from pnp.draw.fonts import bundled_font
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Page, Path, Picture, Rect, Shared, Stroke, Text, line
from pnp.files import Files
from pnp.output.png import rasterise, render
from pnp.output.svg import SvgWriter
from pnp.units import Size


def test_every_kind_of_shape_lands_where_it_does_in_a_png():
    font = bundled_font()
    dot = Shared([Path(circle(0, 0, 4), "#a8302f", Stroke("#000000", 0.6))])
    shapes = [
        Rect(Box(2, 2, 56, 20), "#101a33"),
        Text(5, 15, "AVATAR <é>", font, 22, "#ffffff", 0.05, font.kerning("AVATAR <é>")),
        Group([dot], 10, 32),
        Group([dot, Rect(Box(3, -2, 12, 4), "#14706e")], 30, 34, rotate=30, scale=1.5),
        Group([Rect(Box(0, 0, 60, 60), "#e9c46a")], clip=circle(12, 50, 7)),
        line(25, 55, 58, 55, Stroke("#000000", 1.5, (3, 3), round=True)),
    ]
    page = Page(Size(60, 60), shapes)
    drawing = svg2rlg(io.BytesIO(SvgWriter().svg(page, "Shapes")))
    (drawn,) = render(renderPDF.drawToString(drawing), [(600, 600)])
    apart = ImageChops.difference(drawn, rasterise(page, 600, 600))
    assert max(ImageStat.Stat(apart).mean) < 1
    assert max(high for _, high in apart.resize((60, 60), Image.Resampling.BOX).getextrema()) < 50


def test_art_is_embedded_once_and_its_type_needs_no_font(write, tmp_path):
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">'
    write("plain.svg", opening + '<circle r="9"/></svg>')
    write("typed.svg", opening + '<rect width="50" height="9" fill="#f00" opacity=".5"/><text y="40">Hi</text></svg>')
    Image.new("RGB", (8, 8), "teal").save(tmp_path / "photo.jpg")
    arts = [Gallery(Files(tmp_path)).get(name, NOWHERE, Report()) for name in ("plain.svg", "typed.svg", "photo.jpg")]
    svg = SvgWriter().svg(Page(Size(60, 60), [Picture(Box(0, 0, 20, 10), art) for art in arts * 2]), "Art")
    held = re.findall(rb"data:image/([^;]+);base64,([^\"]+)", svg)
    assert [kind for kind, _ in held] == [b"svg+xml", b"png", b"jpeg"]
    typed = Image.open(io.BytesIO(base64.b64decode(held[1][1])))
    assert typed.getpixel((100, 50)) == pytest.approx((255, 0, 0, 128), abs=3)
    assert typed.getpixel((1900, 900))[3] == 0
