"""A PDF holds pictures at the size that they print."""

import pytest
from PIL import Image, ImageChops, ImageDraw

from pnp.diagnostics import NOWHERE, Report
from pnp.draw.art import Gallery
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Page, Picture, Shared
from pnp.files import Files
from pnp.output.pdf import write_pdf
from pnp.output.png import rasterise
from pnp.units import Size
from tests.paintings import as_file, frame, painting, stored

INCH = Box(0, 0, 25.4, 25.4)


@pytest.fixture
def held(tmp_path):
    def run(*pages, **options):
        write_pdf(tmp_path / "a.pdf", [Page(Size(60, 60), shapes) for shapes in pages], title="A", **options)
        return [(kind, image.size) for kind, image in stored(tmp_path / "a.pdf")]

    return run


@pytest.mark.parametrize(
    ("side", "max_dpi", "kept"), [(200, 300, 200), (450, 300, 450), (460, 300, 300), (460, 150, 150), (460, 600, 460)]
)
def test_a_picture_is_reduced_only_past_one_and_a_half_times(held, art, side, max_dpi, kept):
    assert held([Picture(INCH, art(painting((side, side))))], max_dpi=max_dpi) == [("/DCTDecode", (kept, kept))]


def test_a_limit_of_nothing_keeps_every_pixel(held, art, tmp_path):
    image = painting((900, 900))
    held([Picture(INCH, art(image))], max_dpi=0)
    assert stored(tmp_path / "a.pdf")[0][1].tobytes() == image.tobytes()


def test_only_what_shows_is_stored(held, art):
    picture = Picture(Box(0, 0, 50.8, 50.8), art(painting((600, 600))))
    assert held([Group([picture], clip=Box(25.4, 0, 25.4, 12.7))]) == [("/DCTDecode", (301, 151))]
    assert held([Group([picture], 60 - 25.4)]) == [("/DCTDecode", (301, 600))]
    assert held([Group([picture], 70)]) == []


def test_uses_of_one_size_share_a_picture_and_a_miniature_has_its_own(held, art):
    shared = Shared([Picture(INCH, art(painting((900, 900))))])
    halves = [Group([shared], clip=Box(x, 0, 12.7, 25.4)) for x in (0, 12.7)]
    assert held(halves, [Group([shared], 5, 5, scale=0.8)]) == [("/DCTDecode", (300, 300))]
    assert held([Group([shared], scale=0.2)]) == [("/FlateDecode", (60, 60))]


def lettered():
    image = painting((900, 900))
    image.paste("#fff6e0", (0, 500, 900, 900))
    ImageDraw.Draw(image).text((40, 600), "Draw two cards", "black", font_size=90)
    return image


@pytest.mark.parametrize(
    ("image", "kind"),
    [
        (lettered(), "/FlateDecode"),
        (frame((900, 900)), "/FlateDecode"),
        (Image.linear_gradient("L").resize((900, 900)), "/FlateDecode"),
        (painting((900, 900)).convert("L"), "/DCTDecode"),
        (Image.merge("RGBA", [*painting((900, 900)).split(), frame((900, 900)).getchannel("A")]), "/DCTDecode"),
    ],
    ids=["lettering", "frame", "gradient", "grey photograph", "cut-out"],
)
def test_flat_art_stays_lossless_and_photographs_do_not(held, art, image, kind):
    assert held([Picture(INCH, art(image))]) == [(kind, (300, 300))]


def test_an_image_takes_art_of_its_own_size_pixel_for_pixel(art):
    image = painting((300, 300))
    for turn, place in ((0, (0, 0)), (90, (25.4, 0))):
        drawn = rasterise(Page(Size(25.4, 25.4), [Group([Picture(INCH, art(image))], *place, turn)]), 300, 300)
        assert ImageChops.difference(drawn, image.rotate(-turn)).getbbox() is None


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_the_bytes_depend_on_neither_the_cache_nor_the_cores(write, tmp_path, monkeypatch, kind):
    write("game/a", as_file(painting((2400, 2400)), kind, compress_level=1))
    write("game/b", as_file(frame()))

    def built(cache, cores=2):
        monkeypatch.setenv("PNP_CACHE", str(cache))
        monkeypatch.setattr("pnp.output.lowering.bitmaps.usable_cores", lambda: cores)
        gallery = Gallery(Files(tmp_path / "game"))
        pictures = [Picture(INCH, gallery.get(name, NOWHERE, Report()), INCH.grown(3)) for name in "ab"]
        write_pdf(tmp_path / "a.pdf", [Page(Size(30, 30), pictures)], title="A")
        return (tmp_path / "a.pdf").read_bytes()

    cold = built(tmp_path / "cache")
    with monkeypatch.context() as warm:
        warm.setattr("pnp.draw.raster.decode", None)
        assert built(tmp_path / "cache") == cold
    entries = sorted((tmp_path / "cache").iterdir(), key=lambda entry: entry.stat().st_size)
    for entry in entries[-1:]:  # The traits are known, so no working copy is made.
        entry.write_bytes(entry.read_bytes()[:-9])
    assert built(tmp_path / "cache") == cold
    assert built(write("a file", "") / "cache", cores=1) == cold
