import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from pnp.diagnostics import NOWHERE, Report
from pnp.draw.art import Gallery
from pnp.draw.fonts import bundled_font
from pnp.draw.geometry import Box
from pnp.draw.placing import placed_art
from pnp.draw.shapes import Group, Page, Picture, Rect, Shared, Text
from pnp.files import Files
from pnp.output.png import rasterise
from pnp.output.press.order import bled_page
from pnp.output.press.pdfx import write_pdfx
from pnp.output.press.preflight import check_pdf
from pnp.units import Size
from tests import pdfs

SIZE = Size(40, 40)
GROUND = [Rect(Box(-6, -6, 26, 52), "#a8302f"), Rect(Box(20, -6, 26, 30), "#14706e")]
GRADIENT = (
    '<linearGradient id="g"><stop offset="0" stop-color="#c44"/><stop offset="1" stop-color="#48a"/></linearGradient>'
    '<rect width="100" height="60" fill="url(#g)"/>'
)


def veil():
    image = Image.new("RGBA", (240, 240), (0, 255, 0, 0))
    ImageDraw.Draw(image).ellipse((20, 20, 220, 160), (250, 220, 120, 128))
    return image


@pytest.fixture
def ordered(tmp_path, service, press):
    """Writes faces as a PDF/X and checks that it passes the preflight."""

    def write(*faces):
        path = tmp_path / "order.pdf"
        flat = [bled_page(face, SIZE, SIZE, service.with_bleed(SIZE)) for face in faces]
        write_pdfx(path, flat, title="Test", press=press)
        assert check_pdf(path, [SIZE] * len(faces), service) == []
        return path

    return write


def difference(path, shapes, service, press, tmp_path):
    """The mean difference between an order's page and the RGB page, once that has been through the same press."""
    page = bled_page(shapes, SIZE, SIZE, service.with_bleed(SIZE))
    rasterise(page, 730, 730).save(tmp_path / "whole.png")
    whole = Picture(Box(0, 0, *page.size), Gallery(Files(tmp_path)).get("whole.png", NOWHERE, Report()))
    write_pdfx(tmp_path / "whole.pdf", [Page(page.size, [whole])], title="Whole", press=press, max_dpi=0)
    return max(ImageStat.Stat(ImageChops.difference(pdfs.render(path), pdfs.render(tmp_path / "whole.pdf"))).mean)


@pytest.mark.parametrize(
    "source",
    [
        veil(),
        '<circle cx="50" cy="50" r="45" fill="#fd8" fill-opacity=".5"/>',
        '<circle cx="50" cy="50" r="45" style="fill:#fd8;opacity:0.5"/>',
        GRADIENT,
    ],
    ids=["png", "fill-opacity", "opacity", "gradient"],
)
def test_clear_art_is_merged_with_what_lies_under_it(ordered, art, source, service, press, tmp_path):
    picture = Picture(Box(0, 0, 20, 20), art(source))
    shapes = [*GROUND, Group([Shared([picture])], 22, 2, rotate=40, scale=1.4)]
    path = ordered(shapes)
    assert len(pdfs.images(path)) == 1
    assert difference(path, shapes, service, press, tmp_path) < 2
    assert difference(path, GROUND, service, press, tmp_path) > 5


def test_flat_svg_stays_curves_and_an_opaque_image_keeps_its_pixels(ordered, art):
    flat = art('<circle cx="50" cy="50" r="45" fill="#fd8" opacity="1"/><rect width="9" height="9"/>')
    photo = art(Image.new("RGBA", (333, 222), (20, 10, 0, 255)))
    path = ordered([placed_art(flat, Box(0, 0, 20, 20)), Picture(Box(10, 20, 24, 16), photo)])
    assert pdfs.images(path) == [(333, 222)]


def test_the_same_art_on_the_same_ground_is_stored_once(ordered, art):
    picture = Picture(Box(10, 10, 20, 20), art(veil()))
    assert len(pdfs.images(ordered([*GROUND, picture], [*GROUND, picture], [picture]))) == 2


def test_type_under_the_clear_part_of_a_frame_stays_type(ordered, art):
    frame = Image.new("RGBA", (480, 480), (0, 0, 0, 0))
    ImageDraw.Draw(frame).rectangle((0, 0, 479, 479), outline="#14706e", width=30)
    text = Text(8, 22, "Under", bundled_font(), 20, "#101a33")
    framed, bare = (
        pdfs.render(ordered(shapes), dpi=254) for shapes in ([text, Picture(Box(0, 0, 40, 40), art(frame))], [text])
    )
    inside = (90, 90, 370, 370)
    assert ImageChops.difference(framed.crop(inside), bare.crop(inside)).getbbox() is None
    assert framed.getpixel((42, 230)) != bare.getpixel((42, 230))
