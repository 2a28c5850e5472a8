# ruff: noqa: E501
"""What a press file keeps as type and curves, and in which inks."""

from dataclasses import replace

import msgspec
import pikepdf
import pytest
from PIL import Image, ImageChops, ImageFilter

from pnp.draw.figures import circle, rounded
from pnp.draw.fonts import bundled_font
from pnp.draw.geometry import Box, Matrix
from pnp.draw.paints import Gradient
from pnp.draw.separation import Separation, peak_ink
from pnp.draw.shapes import Group, Path, Picture, Rect, Shadow, Shared, Stroke, Text, line
from pnp.loading.service import BUNDLED
from pnp.output.pdfium import render
from pnp.output.png import rasterise
from pnp.output.press.order import bled_page
from pnp.output.press.pdfx import write_pdfx
from pnp.output.press.preflight import check_pdf
from pnp.units import Size
from tests import pdfs
from tests.paintings import frame, painted, painting, stored

SIZE, BLED, PANEL = Size(40, 40), Box(-6, -6, 52, 52), Box(4, 15, 32, 15)
BLACK_INK = (0, 0, 0, 1)
CREAM = Rect(BLED, "#f0e0b0")
FADE = Gradient.across(PANEL, ((0, "#802000"), (1, "#80200000")), 0)


def words(colour="#000000"):
    return Text(8, 25, "Words", bundled_font(), 20, colour)


@pytest.fixture
def x4(service):
    return replace(service, profile=msgspec.structs.replace(service.profile, standard="PDF/X-4"))


@pytest.fixture
def ordered(tmp_path, service):
    def write(shapes, service=service, name="order.pdf"):
        press = Separation(service.icc, service.profile.ink_limit, standard=service.profile.standard)
        write_pdfx(tmp_path / name, [bled_page(shapes, SIZE, SIZE, service.with_bleed(SIZE))], title="A", press=press)
        assert check_pdf(tmp_path / name, [SIZE], service) == []
        return tmp_path / name

    return write


@pytest.fixture
def ground(art):
    return Picture(Box(0, 0, *SIZE), art(painting((480, 480))), BLED)


@pytest.fixture
def looks_right(ordered, art, service):
    """Whether an order looks like the RGB page, once that has been through the same press as one picture."""

    def check(path, shapes, most=36):
        page = bled_page(shapes, SIZE, SIZE, service.with_bleed(SIZE))
        whole = Picture(Box(0, 0, *SIZE).grown(service.bleed), art(rasterise(page, 548, 548)))
        images = [next(render(each.read_bytes(), [(548, 548)])) for each in (path, ordered([whole], name="whole.pdf"))]
        return max(ImageChops.difference(*images).filter(ImageFilter.BoxBlur(6)).tobytes()) < most

    return check


def test_a_painting_its_frame_and_a_panel_make_one_picture_under_type(ordered, art, ground, looks_right):
    title = Text(8, 10, "Title", bundled_font(), 14, "#ffffff")
    shapes = [
        ground,
        Picture(Box(0, 0, *SIZE), art(frame()), BLED),
        Shadow([title], Box(8, 5, 15, 6), (0.5, 0.5), 1, "#000000a0"),
        title,
        Path(rounded(PANEL, 2), "#fff6e0cc", Stroke("#000000", 0.3)),
        words(),
    ]
    path = ordered(shapes)
    assert [kind for kind, _ in stored(path)] == ["/DCTDecode"]
    assert painted(path) == [("text", (0, 0, 0, 0), False), ("stroke", BLACK_INK, False), ("text", BLACK_INK, True)]
    assert looks_right(path, shapes, 50)  # Black ink alone is the lighter.


@pytest.mark.parametrize(
    ("shapes", "kinds"),
    [
        ([Rect(PANEL, "#0040a080"), words("#ffffff80")], ["fill", "text"]),
        ([Rect(PANEL, FADE)], ["shading"]),
        ([Group([words("#a02000")], opacity=0.5)], ["text"]),
        ([Path(rounded(PANEL, 3), "#ffffff"), Group([Path(circle(20, 22, 4), "#008000")], opacity=0.3)], ["fill", "fill"]),
        ([Rect(PANEL, "#00000000", Stroke(FADE._replace(stops=((0, "#ff0000"), (1, "#008000"))), 2))], ["stroke"]),
    ],
)  # fmt: skip
def test_what_is_translucent_on_a_flat_colour_needs_no_pixels(ordered, looks_right, shapes, kinds):
    path = ordered([CREAM, *shapes])
    assert ([kind for kind, _, _ in painted(path)][1:], stored(path)) == (kinds, [])
    assert looks_right(path, [CREAM, *shapes])


@pytest.mark.parametrize(
    "shapes",
    [
        [Rect(PANEL, FADE), words("#ffffff")],
        [words("#ffffff80")],
        [words("#a02000"), Rect(Box(0, 0, 18, 40), "#ffffff80")],
        [Group([Rect(PANEL, "#ffffff"), words("#a02000")], opacity=0.6)],
        [Group([Rect(PANEL, "#ffc000")], blend="multiply"), words("#ffffff")],
        [Rect(PANEL, "#ffffff80"), Rect(Box(10, 10, 9, 25), "#a02000"), Path(circle(18, 20, 9), "#0040a080"), words("#ffffff")],
        [Group([Shared([Rect(PANEL, "#ffffffa0"), words("#a02000")])], 45, 5, 30, 0.9, circle(20, 20, 14), matrix=Matrix(-1))],
    ],
)  # fmt: skip
def test_transparency_over_a_painting_is_flattened_and_its_words_are_found_once(ordered, ground, looks_right, shapes):
    path = ordered([ground, *shapes])
    assert pdfs.text_of(path) == "Words"
    assert looks_right(path, [ground, *shapes])
    assert not looks_right(path, [ground])


@pytest.mark.parametrize(
    ("shape", "alone"),
    [
        (line(0, 5, 40, 5, Stroke("#000000", 0.25)), True),
        (Rect(Box(0, 5, 40, 0.4), "#111111"), True),
        (Rect(PANEL, "#ffffff", Stroke("#000000", 0.5)), True),
        (Shared([Path(circle(9, 9, 2), "#000000")]), True),
        (Path(circle(9, 9, 2) + circle(30, 30, 2), "#000000"), True),
        (line(0, 5, 40, 5, Stroke("#000000", 3)), False),
        (line(0, 5, 40, 5, Stroke("#101a33", 0.25)), False),
        (Rect(PANEL, "#000000"), False),
    ],
)
def test_thin_black_lines_are_in_black_ink_alone_and_overprint(ordered, shape, alone):
    _, inks, overprints = painted(ordered([CREAM, shape]))[-1]
    assert (inks == BLACK_INK, overprints) == (alone, alone)


def test_only_solid_black_overprints_and_not_past_the_ink_limit(ordered, art):
    red = Picture(BLED, art(Image.new("RGB", (99, 99), "#c01010")))
    assert painted(ordered([CREAM, words("#101a33")]))[-1] == ("text", BLACK_INK, True)
    assert painted(ordered([CREAM, words("#777777")]))[-1][2] is False
    beside = Rect(Box(3, 20, 5, 5), "#c01010")
    assert painted(ordered([CREAM, beside, words()]))[-1] == ("text", BLACK_INK, True)
    for dark in (Rect(BLED, "#c01010"), red):
        assert painted(ordered([dark, words()]))[-1] == ("text", BLACK_INK, False)
        assert painted(ordered([dark, Rect(PANEL, "#ffffffcc"), words()]))[-1] == ("text", BLACK_INK, True)


def test_a_dark_photograph_stays_within_the_limit_as_a_jpeg(art, tmp_path):
    press = Separation(BUNDLED / "fogra39-300.icc", 240)
    dark = Picture(BLED, art(painting((600, 600)).point(lambda level: level % 40)))
    for _ in range(2):  # The second comes from the cache.
        press.held_back = False
        write_pdfx(tmp_path / "a.pdf", [bled_page([dark], SIZE, SIZE, SIZE)], title="A", press=press)
        ((kind, inks),) = stored(tmp_path / "a.pdf")
        assert (kind, press.held_back) == ("/DCTDecode", True)
        assert 215 < peak_ink(inks) / 2.55 <= 240


def test_the_preflight_measures_a_jpeg(ordered, ground, service):
    strict = replace(service, profile=msgspec.structs.replace(service.profile, ink_limit=100))
    assert check_pdf(ordered([ground]), [SIZE], strict) == ["its ink passes 100% (page 1)"]


def test_pdfx4_keeps_transparency_live(ordered, art, ground, x4, service, looks_right):
    shapes = [ground, Picture(Box(0, 0, *SIZE), art(frame())), Rect(PANEL, FADE), words("#ffffff80")]
    path = ordered(shapes, x4)
    assert [kind for kind, _, _ in painted(path)] == ["shading", "text"]
    assert [kind for kind, _ in stored(path)] == ["/DCTDecode", "/FlateDecode"]
    assert looks_right(path, shapes, 70)  # Colours are brought within the press's reach before they are mixed.
    assert path.read_bytes() == ordered(shapes, x4, "again.pdf").read_bytes()
    assert {"it uses transparency (page 1)", "it is PDF 1.6, later than 1.4"} <= set(check_pdf(path, [SIZE], service))
    assert "it does not declare PDF/X-4" in check_pdf(ordered(shapes), [SIZE], x4)


def test_pdfx4_flattens_a_blend_mode(ordered, art, x4, looks_right):
    cream, veil = Picture(BLED, art(Image.new("RGB", (99, 99), "#f0e0b0"))), Rect(Box(0, 0, 20, 40), "#00000080")
    shapes = [cream, veil, Group([Rect(PANEL, "#4080c0")], blend="difference")]
    assert len(stored(path := ordered(shapes, x4))) == 2
    assert looks_right(path, shapes)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda pdf, facts: facts.pop("xmpMM:DocumentID"), "its XMP has no xmpMM:DocumentID"),
        (lambda pdf, facts: facts.update({"dc:title": "B"}), "its XMP and its document information differ in Title"),
        (lambda pdf, facts: pdf.pages[0].Group.__setitem__("/CS", pikepdf.Name.DeviceRGB), "it blends in colours that are not CMYK"),
        (lambda pdf, facts: pdf.pages[0].contents_add(b"1 0 0 rg"), "it uses colour that is not CMYK (page 1)"),
    ],
)  # fmt: skip
def test_each_way_of_breaking_pdfx4_is_caught(ordered, x4, tmp_path, change, fault):
    with pikepdf.open(ordered([CREAM], x4)) as pdf:
        with pdf.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False) as facts:
            change(pdf, facts)
        pdf.save(tmp_path / "broken.pdf")
    assert check_pdf(tmp_path / "broken.pdf", [SIZE], x4) == [fault]
