import pytest
from PIL import Image, ImageCms

from pnp.diagnostics import PnpError
from pnp.draw.separation import Separation, peak_ink
from pnp.loading.service import BUNDLED
from pnp.model.colour import channels

NAVY = "#101a33"
LEVELS = [*range(0, 256, 8), 255]
GAMUT = Image.frombytes(
    "RGB", (33 * 33, 33), bytes(v for r in LEVELS for g in LEVELS for b in LEVELS for v in (r, g, b))
)


def proofed(press, colour):
    inks = tuple(round(level * 255) for level in press.cmyk(colour, False))
    return press.proof(Image.new("CMYK", (1, 1), inks)).getpixel((0, 0))


@pytest.mark.parametrize(("file", "limit"), [("swop-240.icc", 240), ("fogra39-300.icc", 300)])
def test_a_bundled_profile_keeps_its_limit_unaided_and_credits_its_data(file, limit):
    press = Separation(BUNDLED / file, limit)
    assert limit - 25 < peak_ink(press.image(GAMUT)) / 2.55 <= limit
    assert not press.held_back
    assert "Source of the characterization data" in ImageCms.getProfileCopyright(str(BUNDLED / file))


@pytest.mark.parametrize("colour", [NAVY, "#a8302f", "#14706e", "#663d96", "#fbf7ec", "#e9c46a"])
def test_the_themes_colours_survive_the_press(press, colour):
    assert proofed(press, colour) == pytest.approx(channels(colour), abs=10)


def test_paper_takes_no_ink(press):
    assert press.cmyk("#ffffff", False) == press.cmyk("#ffffff", True) == (0, 0, 0, 0)


@pytest.mark.parametrize("colour", ["#000000", NAVY, "#24180f"])
def test_near_black_text_is_solid_black_ink(press, colour):
    assert press.cmyk(colour, True) == (0, 0, 0, 1)
    assert sum(press.cmyk(colour, False)) > 1.5


def test_muted_text_is_a_tint_of_black_and_coloured_text_keeps_its_colour(press):
    *coloured, black = press.cmyk("#4a5270", True)
    assert coloured == [0, 0, 0]
    assert 0.7 < black < 0.9
    assert press.cmyk("#a8302f", True) == press.cmyk("#a8302f", False)


@pytest.mark.parametrize("limit", [240, 180, 100])
def test_a_heavier_profile_is_held_to_the_limit(limit):
    free, held = (Separation(BUNDLED / "fogra39-300.icc", most) for most in (300, limit))
    assert peak_ink(held.image(GAMUT)) * 100 <= limit * 255
    assert held.held_back
    assert held.cmyk("#e0c0a0", False) == free.cmyk("#e0c0a0", False)
    assert max(proofed(held, "#000000")) < 45


def test_profiles_that_pdfx_cannot_carry_are_refused(write, tmp_path):
    good = (BUNDLED / "swop-240.icc").read_bytes()
    screen = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    cases = {
        "is not an ICC profile": b"hello",
        "not the profile of a CMYK press": screen,
        "version 4": good[:8] + b"\x04" + good[9:],
        "cannot convert": good[:2000],
    }
    for words, data in cases.items():
        with pytest.raises(PnpError, match=words):
            Separation(write("own.icc", data), 240)
    with pytest.raises(PnpError, match="there is no file"):
        Separation(tmp_path / "absent.icc", 240)
