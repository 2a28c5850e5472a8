import io
import struct
import zlib

import pytest
from PIL import Image

from tests.pdfs import colour_at, images, page_texts
from tests.printing import print_cards, template_game

ART = '[[element]]\ntype = "image"\nleft = 10\ntop = 10\nwidth = 20\nheight = 20\nfile = "{{ card.art }}"\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def corner_marked(size=(300, 300), mode="RGB"):
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return image.convert(mode)


@pytest.fixture
def printed(write, tmp_path):
    def run(files, names=None, template=ART):
        for name, content in files.items():
            write(f"game/{name}", content)
        rows = "name,art\n" + "".join(f"C{index},{name}\n" for index, name in enumerate(names or files))
        return print_cards(template_game(write, template, rows), tmp_path)

    return run


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGB"), ("PNG", "P"), ("JPEG", "RGB"), ("WEBP", "RGB"), ("AVIF", "RGB")]
)
def test_each_format_prints(printed, kind, mode):
    result = printed({f"a.{kind.lower()}": encoded(corner_marked(mode=mode), kind)})
    assert colour_at(result.pdf, 14, 14) + colour_at(result.pdf, 26, 26) == pytest.approx(RED + BLUE, abs=12)
    assert result.codes == []


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_exif_rotation_is_followed(printed, kind):
    corners = {1: (14, 14), 2: (26, 14), 3: (26, 26), 4: (14, 26), 5: (14, 14), 6: (26, 14), 7: (26, 26), 8: (14, 26)}
    files = {}
    for orientation in corners:
        exif = Image.Exif()
        exif[0x0112] = orientation
        files[f"{orientation}.{kind.lower()}"] = encoded(corner_marked(), kind, exif=exif)
    pdf = printed(files).pdf
    assert all(colour_at(pdf, *corner, page)[0] > 240 for page, corner in enumerate(corners.values()))


def test_transparency_shows_what_is_under_it(printed):
    image = Image.new("RGBA", (300, 300), (0, 0, 0, 0))
    pdf = printed({"a.png": encoded(image, "PNG")}, template='background = "#f00"\n' + ART).pdf
    assert colour_at(pdf, 20, 20) == RED


@pytest.mark.parametrize(("fit", "above"), [("cover", BLUE), ("contain", WHITE)])
def test_fitting_and_cropping(printed, fit, above):
    pdf = printed({"a.png": encoded(Image.new("RGB", (600, 300), BLUE), "PNG")}, template=f'{ART}fit = "{fit}"').pdf
    assert [colour_at(pdf, *point) for point in ((20, 12), (20, 20), (8, 20))] == [above, BLUE, WHITE]


def test_a_picture_is_stored_once_under_any_path_and_a_jpeg_unchanged(printed):
    jpeg = encoded(corner_marked(), "JPEG")
    result = printed({"art/x/a.jpg": jpeg, "b.jpg": jpeg}, ["art/x/a.jpg", "art\\x\\a.jpg", "x/a.jpg", "b.jpg"])
    assert (result.codes, images(result.pdf)) == ([], [(300, 300)])
    assert jpeg in result.pdf.read_bytes()


def test_all_bad_art_is_named_in_one_run_and_marked(printed):
    good = encoded(corner_marked(), "PNG")
    files = {
        "wolf.png": good,
        "cut.png": good[:200],
        "small.png": encoded(corner_marked((100, 100)), "PNG"),
        "bad.svg": "<svg",
    }
    result = printed(files, ["wofl.png", "cut.png", "small.png", "bad.svg"])
    assert [(d.code, d.place.line) for d in result.diagnostics] == [
        ("missing-art", 2),
        ("missing-art", 3),
        ("missing-art", 5),
        ("low-resolution", 4),
    ]
    assert result.diagnostics[0].hint == 'did you mean "wolf.png"?'
    assert page_texts(result.pdf) == ["ART MISSING", "ART MISSING", "", "ART MISSING"]


@pytest.mark.parametrize("side", [12_500, 60_000])
def test_a_huge_image_is_refused_from_its_header(printed, side):
    small = encoded(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    assert printed({"a.png": small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]}).codes == [
        "limit"
    ]


def test_art_stays_inside_the_folder(printed, write):
    write("outside.png", encoded(corner_marked(), "PNG"))
    linking = SVG.format('<image href="../outside.png" width="10" height="10"/>')
    result = printed({"a.svg": linking}, ["../outside.png", "a.svg"])
    assert (result.codes, images(result.pdf)) == (["outside-folder", "missing-art"], [])


@pytest.mark.parametrize("mode", ["I;16", "I;16B"])
def test_sixteen_bit_grey_prints_in_either_byte_order(printed, mode):
    result = printed({"a.tiff": encoded(Image.frombytes(mode, (300, 300), b"\x80" * 180_000), "TIFF")})
    assert colour_at(result.pdf, 20, 20) == pytest.approx((128, 128, 128), abs=2)
