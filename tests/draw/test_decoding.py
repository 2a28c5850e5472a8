"""A picture's colours, its one decode, and the faults that are found on the way."""

import struct
import zlib

import pytest
from PIL import Image, ImageCms

from pnp.diagnostics import NOWHERE, PnpError, Report
from pnp.draw import raster
from pnp.draw.art import Gallery, thumbnail
from pnp.draw.geometry import Box
from pnp.draw.shapes import Page, Picture
from pnp.files import Files
from pnp.loading.service import BUNDLED
from pnp.output.pdf import write_pdf
from pnp.output.png import rasterise
from pnp.units import Size
from tests.paintings import as_file, painting, stored

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
SWAPPED = SRGB.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
"""It is still named sRGB, but its red is blue."""


@pytest.fixture
def load(write, tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE", str(tmp_path / "cache"))
    return lambda data: Gallery(Files(write("game/a", data).parent)).get("a", NOWHERE, Report())


def page(art):
    return Page(Size(20, 20), [Picture(Box(0, 0, 20, 20), art)])


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "P"), ("PNG", "RGB"), ("PNG", "RGBA"), ("JPEG", "RGB")])
def test_a_profile_is_followed(load, kind, mode):
    art = load(as_file(Image.new("RGB", (40, 40), "red").convert(mode), kind, icc_profile=SWAPPED))
    assert rasterise(page(art), 80, 80).getpixel((40, 40)) == pytest.approx((0, 0, 255), abs=6)
    assert thumbnail(art).getpixel((9, 9)) == pytest.approx((0, 0, 255, 255), abs=6)


@pytest.mark.parametrize("profile", [None, b"damaged", (BUNDLED / "fogra39-300.icc").read_bytes()], ids=range(3))
def test_cmyk_looks_as_it_prints_and_not_neon(load, profile):
    art = load(as_file(Image.new("CMYK", (40, 40), (255, 0, 255, 0)), "JPEG", icc_profile=profile))
    assert rasterise(page(art), 80, 80).getpixel((40, 40)) == pytest.approx((0, 158, 75), abs=20)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_cmyk_art_goes_to_a_press_in_its_own_inks(load, press, tmp_path, kind):
    image = Image.new("CMYK", (900, 900), (0, 0, 0, 255))
    image.paste((255, 0, 0, 0), (0, 0, 450, 900))
    write_pdf(tmp_path / "a.pdf", [page(load(as_file(image, kind)))], title="A", press=press)
    ((_, inks),) = stored(tmp_path / "a.pdf")
    assert inks.getpixel((20, 20)) + inks.getpixel((200, 20)) == pytest.approx((255, 0, 0, 0, 0, 0, 0, 255), abs=2)


def test_a_cold_build_decodes_once_and_a_warm_one_never(load, tmp_path, monkeypatch):
    data, decodes, decode = as_file(painting((900, 900)), compress_level=1), [], raster.decode
    monkeypatch.setattr(raster, "decode", lambda *arguments: decodes.append(1) or decode(*arguments))
    for _ in range(2):
        art = load(data)
        assert (thumbnail(art).mode, thumbnail(art).size) == ("RGBA", (64, 64))
        write_pdf(tmp_path / "a.pdf", [page(art)], title="A")
        assert len(decodes) == 1


def test_a_picture_that_changes_under_a_build_is_an_error(load, write, tmp_path):
    art = load(as_file(painting((600, 600))))
    write("game/a", as_file(painting((600, 600), seed=1)) + b" ")
    with pytest.raises(PnpError, match="changed while it was being read"):
        write_pdf(tmp_path / "a.pdf", [page(art)], title="A")


def short_of_rows():
    """Every chunk and checksum is right, but the rows in them make no sense."""
    whole, data = as_file(Image.new("RGB", (900, 1260))), b"IDAT" + b"\x78\x9c\xff\xff\xff\xff"
    return whole[:33] + struct.pack(">I", 6) + data + struct.pack(">I", zlib.crc32(data)) + whole[-12:]


@pytest.mark.parametrize(
    ("suffix", "damage", "severity"),
    [
        *((suffix, lambda data: data[: len(data) // 2], "warning") for suffix in ("png", "jpeg", "webp", "avif")),
        ("png", lambda data: data[:9000] + bytes(9000) + data[18000:], "warning"),
        ("png", lambda data: short_of_rows(), "error"),
    ],
)
def test_validate_finds_a_damaged_picture(pnp, write, suffix, damage, severity):
    good = as_file(painting((600, 840)), suffix, speed=10, method=0, compress_level=1)
    write(f"good.{suffix}", good)
    write(f"bad.{suffix}", damage(good))
    write("cards.csv", f"name,image\nA,good.{suffix}\nB,bad.{suffix}\n")
    found = pnp("validate", "--game", "cards.csv", "--json").found("missing-art")
    assert [each["severity"] for each in found] == [severity]
    assert (found[0]["file"], found[0]["line"]) == (("cards.csv", 3) if severity == "warning" else ("bad.png", None))


def test_a_picture_that_exhausts_memory_is_named(write, tmp_path, monkeypatch):
    def exhausted(_):
        raise MemoryError

    write("a.png", as_file(painting((9, 7))))
    monkeypatch.setattr("PIL.PngImagePlugin.PngImageFile.load_end", exhausted)
    assert Gallery(Files(tmp_path)).get("a.png", NOWHERE, report := Report()) is None
    assert ["more memory" in found.message for found in report] == [True]
