"""An SVG, drawn by another program, looks like the PNG of the same page."""

import io

from PIL import Image, ImageChops, ImageStat
from reportlab.graphics import renderPDF
from svglib.svglib import svg2rlg

from pnp.layout.figures import circle, line
from pnp.layout.fonts import bundled_font
from pnp.layout.shapes import Box, Group, Page, Path, Rect, Shared, Stroke, Text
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
