"""A sound file passes, and each way of breaking it is caught."""

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image, ImageCms

from pnp.draw.fonts import bundled_font
from pnp.draw.geometry import Box
from pnp.draw.shapes import Picture, Rect, Shared, Text
from pnp.output.press.order import bled_page
from pnp.output.press.pdfx import write_pdfx
from pnp.output.press.png_preflight import check_png
from pnp.output.press.preflight import check_pdf
from pnp.units import CARD_SIZES

POKER = CARD_SIZES["poker"]


@pytest.fixture
def sound(tmp_path, service, press, art):
    shapes = [
        Shared([Rect(Box(-6, -6 + 10 * row, 76, 10), "#101a33") for row in range(10)]),
        Picture(Box(5, 5, 2, 2), art(Image.new("RGB", (24, 24), "#300"))),
        Text(8, 22, "Words", bundled_font(), 9, "#ffffff"),
    ]
    page = bled_page(shapes, POKER, POKER, service.with_bleed(POKER))
    write_pdfx(tmp_path / "sound.pdf", [page, page], title="Sound", press=press, condition="CGATS TR 003")
    return tmp_path / "sound.pdf"


def paint(code, **resources):
    def change(pdf):
        pdf.pages[1].contents_add(code)
        for kind, thing in resources.items():
            pdf.pages[1].add_resource(thing(pdf) if callable(thing) else Dictionary(thing), Name(f"/{kind}"), Name.Z)

    return change


def image(data, space="/DeviceCMYK", bits=8, **more):
    entries = {"Subtype": Name.Image, "Width": 1, "Height": 1, "ColorSpace": Name(space), "BitsPerComponent": bits}
    return lambda pdf: pdf.make_stream(data, **entries, **{key: value(pdf) for key, value in more.items()})


def form(code, **more):
    return lambda pdf: pdf.make_stream(code, Subtype=Name.Form, BBox=[0, 0, 9, 9], **more)


def put(where, key, value):
    return lambda pdf: where(pdf).__setitem__(key, value(pdf) if callable(value) else value)


def drop(where, key):
    return lambda pdf: where(pdf).__delitem__(key)


def root(pdf):
    return pdf.Root


def info(pdf):
    return pdf.docinfo


def page(pdf):
    return pdf.pages[1].obj


def intent(pdf):
    return pdf.Root.OutputIntents[0]


def descriptor(pdf):
    return next(font for _, font in page(pdf).Resources.Font.items()).FontDescriptor


def screen_profile(pdf):
    return pdf.make_stream(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())


HEAVY_BLEND = {"/ColorSpace": Name.DeviceCMYK, "/Function": {"/C0": [0, 0, 0, 0], "/C1": [1, 1, 1, 0]}}
BREAKS = [
    ("not CMYK (page 2)", paint(b"1 0 0 rg")),
    ("not CMYK", paint(b"1 0 0 RG")),
    ("not CMYK", paint(b"/DeviceRGB cs 1 0 0 sc")),
    ("not CMYK", paint(b"/Z Do", XObject=form(b"0 0 1 rg"))),
    ("not CMYK", paint(b"/Z sh", Shading={"/ColorSpace": Name.DeviceRGB})),
    ("image that is not CMYK", paint(b"/Z Do", XObject=image(b"abc", "/DeviceRGB"))),
    ("image that is not CMYK", paint(b"BI /W 1 /H 1 /CS /RGB /BPC 8 ID abc\nEI")),
    ("16-bit", paint(b"/Z Do", XObject=image(bytes(8), bits=16))),
    ("ink passes 240%", paint(b".61 .4 .4 1 k")),
    ("ink passes 240%", paint(b"/DeviceCMYK CS 1 1 1 1 SC")),
    ("ink passes 240%", paint(b"/Z Do", XObject=image(b"\xff\xff\x80\x00"))),
    ("ink passes 240%", paint(b"/Z sh", Shading=HEAVY_BLEND)),
    ("transparency", paint(b"/Z gs", ExtGState={"/ca": 0.5})),
    ("transparency", paint(b"/Z gs", ExtGState={"/BM": Name.Multiply})),
    ("transparency", paint(b"/Z Do", XObject=image(bytes(4), SMask=image(b"a", "/DeviceGray")))),
    ("transparency group", put(page, "/Group", {"/S": Name.Transparency})),
    ("transfer curve", paint(b"/Z gs", ExtGState={"/TR": Name.Identity})),
    ("halftone", paint(b"/Z gs", ExtGState={"/HT": {"/HalftoneType": 6}})),
    ("does not hold", paint(b"/Z Do")),
    ("PostScript", put(root, "/Z", lambda pdf: pdf.make_stream(b"", Subtype=Name.PS))),
    ("JPEG 2000", put(root, "/Z", lambda pdf: pdf.make_stream(b"x", Filter=Name.JPXDecode))),
    ("is not embedded", drop(descriptor, "/FontFile2")),
    ("lacks its trim box", drop(page, "/TrimBox")),
    ("art box", put(page, "/ArtBox", [9, 9, 189, 261])),
    ("is cut to 63.85 × 88.9 mm", put(page, "/TrimBox", [9, 9, 190, 261])),
    ("mm of bleed all round", put(page, "/BleedBox", [4, 4, 194, 266])),
    ("not the size of its bleed box", put(page, "/MediaBox", [0, 0, 595, 842])),
    ("annotation", put(page, "/Annots", Array([Dictionary(Subtype=Name.Link, Rect=[0, 0, 9, 9])]))),
    ("1 page, not 2", lambda pdf: pdf.pages.__delitem__(0)),
    ("no Title", drop(info, "/Title")),
    ("no ModDate", drop(info, "/ModDate")),
    ("does not declare PDF/X-1a:2003", put(info, "/GTS_PDFXVersion", "PDF/X-3:2002")),
    ("trapped", put(info, "/Trapped", Name.Unknown)),
    ("0 PDF/X output intents", drop(root, "/OutputIntents")),
    ("no DestOutputProfile", drop(intent, "/DestOutputProfile")),
    ("not the profile of a CMYK press", put(intent, "/DestOutputProfile", screen_profile)),
    ("JavaScript", put(root, "/OpenAction", {"/S": Name.JavaScript, "/JS": "1"})),
    ("embedded file", lambda pdf: pdf.attachments.__setitem__("a.txt", b"a")),
    ("layers", put(root, "/OCProperties", Dictionary())),
]


def test_each_break_in_a_pdf_is_caught(sound, service, tmp_path):
    assert check_pdf(sound, [POKER] * 2, service) == []
    for words, change in BREAKS:
        with pikepdf.open(sound) as pdf:
            change(pdf)
            pdf.save(tmp_path / "broken.pdf")
        assert words in " ".join(check_pdf(tmp_path / "broken.pdf", [POKER] * 2, service))


def test_rich_black_at_the_very_limit_passes(sound, service, tmp_path):
    with pikepdf.open(sound) as pdf:
        paint(b".6 .4 .4 1 k 0 g")(pdf)
        pdf.save(tmp_path / "rich.pdf")
    assert check_pdf(tmp_path / "rich.pdf", [POKER] * 2, service) == []


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("later than 1.4", {"min_version": "1.6"}),
        ("cross-reference stream", {"object_stream_mode": pikepdf.ObjectStreamMode.generate}),
        ("encrypted", {"encryption": pikepdf.Encryption(owner="a", user="")}),
        ("encrypted", {"encryption": pikepdf.Encryption(owner="a", user="b")}),
    ],
)
def test_a_pdf_saved_wrongly_is_caught(sound, service, tmp_path, words, options):
    with pikepdf.open(sound) as pdf:
        pdf.save(tmp_path / "saved.pdf", **options)
    assert words in " ".join(check_pdf(tmp_path / "saved.pdf", [POKER] * 2, service))


def test_a_truncated_pdf_is_caught(sound, service, write):
    cut = write("cut.pdf", sound.read_bytes()[:-900])
    assert check_pdf(cut, [POKER] * 2, service) == ["it cannot be read as a PDF"]


@pytest.mark.parametrize(
    ("faults", "mode", "size", "options"),
    [
        ([], "RGB", (825, 1125), {}),
        (["it is 826 × 1125 pixels, not 825 × 1125"], "RGB", (826, 1125), {}),
        (["it is not opaque RGB"], "RGBA", (825, 1125), {}),
        (["it is not opaque RGB"], "RGB", (825, 1125), {"transparency": (0, 0, 0)}),
        (["it is a TIFF, not a PNG", "it is not opaque RGB"], "CMYK", (825, 1125), {"format": "TIFF"}),
        (["it is not marked as 300 dpi"], "RGB", (825, 1125), {"dpi": (72, 72)}),
    ],
)
def test_images_are_read_back(tmp_path, faults, mode, size, options):
    Image.new(mode, size).save(tmp_path / "card.png", **{"dpi": (300, 300), **options})
    assert check_png(tmp_path / "card.png", (825, 1125), 300) == faults


def test_a_truncated_image_is_caught(tmp_path, write):
    Image.new("RGB", (825, 1125)).save(tmp_path / "card.png", dpi=(300, 300))
    cut = write("cut.png", (tmp_path / "card.png").read_bytes()[:-200])
    assert check_png(cut, (825, 1125), 300) == ["it cannot be read as an image"]
