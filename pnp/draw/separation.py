"""Turns sRGB into press inks through an ICC profile, within an ink limit."""

import hashlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import PIL
from PIL import Image, ImageCms, ImageMath

from pnp.cache import Cache
from pnp.diagnostics import NOWHERE, Place, fault
from pnp.loading.service import Standard
from pnp.model.colour import channels, luminance
from pnp.resources import shown

Inks = tuple[float, float, float, float]

SOLID_BLACK: Inks = (0, 0, 0, 1)

_MAX_PROFILE = 50_000_000
_INTENT = ImageCms.Intent.RELATIVE_COLORIMETRIC
_FLAGS = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.HIGHRESPRECALC
_FEW_PIXELS = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOOPTIMIZE
"""A table of four inks would take a fifth of a second to work out."""

# Text this dark and this near to grey prints in black ink alone: a spread between channels, out of 255,
# and the luminances of L* 45 and L* 20. Text darker than the last is solid, with no screen to roughen it.
_NEAR_GREY, _DARK, _SOLID = 48, 0.145, 0.03
_STRIP = 256  # rows of an image worked on at once, which bounds the memory that sums take


class Separation:
    """A press as `write_pdf` uses it. Flat colours and images take the same path, so they meet without a seam."""

    def __init__(self, icc: Path, ink_limit: int, place: Place = NOWHERE, standard: Standard = "PDF/X-1a") -> None:
        """`ink_limit` is the most that the four inks may add up to, in per cent."""
        place = place if place.file else Place(shown(icc))
        self.path, self.standard = icc, standard
        self.icc = _read_profile(icc, place, standard)
        try:
            press, screen = ImageCms.ImageCmsProfile(BytesIO(self.icc)), ImageCms.createProfile("sRGB")
            self._to_press = ImageCms.buildTransform(screen, press, "RGB", "CMYK", _INTENT, flags=_FLAGS)
            self._to_screen = ImageCms.buildTransform(press, screen, "CMYK", "RGB", _INTENT, flags=_FEW_PIXELS)
        except (OSError, ImageCms.PyCMSError):
            hint = "the file is damaged; ask the printer for it again"
            raise fault("bad-icc", f"{shown(icc)} cannot convert colours", place, hint) from None
        self.description = (press.profile.profile_description or icc.stem).strip()
        self.held_back = False
        """Whether any colour so far asked for more ink than the limit."""
        self.limit = ink_limit * 255 // 100
        """Where a solid ink is 255."""
        self.digest = f"{hashlib.sha256(self.icc).hexdigest()} {self.limit}"
        self.cache = Cache()
        self._inks: dict[tuple[str, bool], Inks] = {}
        ramp = Image.frombytes("CMYK", (256, 1), bytes(level for black in range(256) for level in (0, 0, 0, black)))
        greys = self.proof(ramp).tobytes()
        self._black_ramp = [luminance("#" + greys[at : at + 3].hex()) for at in range(0, len(greys), 3)]

    def cmyk(self, colour: str, text: bool) -> Inks:
        if (colour, text) not in self._inks:
            self._inks[colour, text] = self._separate(colour, text)
        return self._inks[colour, text]

    def _separate(self, colour: str, text: bool) -> Inks:
        levels, light = channels(colour), luminance(colour)
        spread = max(levels) - min(levels)
        # Small type in four inks blurs at the least slip between them.
        if text and (spread == 0 or (spread <= _NEAR_GREY and light <= _DARK)):
            nearest = min(range(256), key=lambda black: abs(self._black_ramp[black] - light))
            return 0, 0, 0, 1 if light <= _SOLID else nearest / 255
        cyan, magenta, yellow, black = self.image(Image.new("RGB", (1, 1), levels)).tobytes()
        return cyan / 255, magenta / 255, yellow / 255, black / 255

    def image(self, image: Image.Image) -> Image.Image:
        inks, held_back = self.separated(image)
        self.held_back |= held_back
        return inks

    def separated(self, image: Image.Image, margin: int = 0) -> tuple[Image.Image, bool]:
        """The inks for an image, kept `margin` under the limit, and whether they had passed the limit itself.

        An image in CMYK keeps its own inks.
        """
        inks = image
        if image.mode != "CMYK":
            inks = self._to_press.apply(image if image.mode == "RGB" else image.convert("RGB"))
        inks.info.clear()
        held = _held_within(inks, self.limit - margin)
        return held, held is not inks and ink_over(inks, self.limit) is not None

    def proof(self, inks: Image.Image) -> Image.Image:
        """What a CMYK image looks like off this press, in sRGB."""
        return self._to_screen.apply(inks)


def peak_ink(inks: Image.Image) -> int:
    """The highest sum of a CMYK image's four channels, each from 0 to 255."""
    totals = (
        ImageMath.lambda_eval(lambda v: v["c"] + v["m"] + v["y"] + v["k"], **_bands(strip))
        for _, strip in _strips(inks)
    )
    return max(int(total.getextrema()[1]) for total in totals)


def ink_over(inks: Image.Image, limit: int) -> tuple[int, int, int, int] | None:
    """A box round the pixels of a CMYK image whose four channels add up to more than `limit`, if there are any."""
    # The mean of each four bytes is quick to take, and is a quarter of their sum to within rounding.
    means = Image.frombuffer("L", (4 * inks.width, inks.height), inks.tobytes()).reduce((4, 1))
    if 4 * means.getextrema()[1] + 2 <= limit:  # type: ignore[operator]
        return None
    box = means.point([255 * (4 * mean + 2 > limit) for mean in range(256)]).getbbox()
    return box if box and peak_ink(inks.crop(box)) > limit else None


def jpeg_ink_over(jpeg: bytes, limit: int, cache: Cache) -> bool:
    """Whether a CMYK JPEG passes the limit anywhere. The answer for these very bytes is kept, to save a decode."""
    key = f"ink {PIL.__version__} {limit} {hashlib.sha256(jpeg).hexdigest()}"
    if (known := cache.get(key)) is None:
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as inks:
            known = b"over" if ink_over(inks, limit) else b"within"
        cache.put(key, known)
    return known == b"over"


def _held_within(inks: Image.Image, limit: int) -> Image.Image:
    """A CMYK image with no more than `limit` of ink anywhere: the same image, where it has no more already."""
    held = inks
    for top, strip in _strips(inks):
        if box := ink_over(strip, limit):
            held = inks.copy() if held is inks else held
            held.paste(_thinned(strip.crop(box), limit), (box[0], top + box[1]))
    return held


def _strips(image: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    for top in range(0, image.height, _STRIP):
        yield top, image.crop((0, top, image.width, min(image.height, top + _STRIP)))


def _bands(inks: Image.Image) -> dict[str, Image.Image]:
    return dict(zip("cmyk", inks.split(), strict=True))


def _thinned(inks: Image.Image, limit: int) -> Image.Image:
    """Trades the grey that cyan, magenta and yellow make together for black, then thins the three by what is left."""
    bands = _bands(inks)
    grey = ImageMath.lambda_eval(
        lambda v: v["min"](
            v["min"](v["max"](v["c"] + v["m"] + v["y"] + v["k"] - limit, 0) / 2, 255 - v["k"]),
            v["min"](v["min"](v["c"], v["m"]), v["y"]),
        ),
        **bands,
    )
    black = ImageMath.lambda_eval(lambda v: v["k"] + v["grey"], grey=grey, **bands)
    coloured = ImageMath.lambda_eval(
        lambda v: v["max"](v["c"] + v["m"] + v["y"] - v["grey"] * 3, 1), grey=grey, **bands
    )
    thinned = [
        ImageMath.lambda_eval(
            lambda v: (v["ink"] - v["grey"]) * v["min"](v["coloured"], limit - v["black"]) / v["coloured"],
            ink=bands[name],
            grey=grey,
            coloured=coloured,
            black=black,
        )
        for name in "cmy"
    ]
    return Image.merge("CMYK", [band.convert("L") for band in (*thinned, black)])


def profile_fault(icc: bytes, standard: Standard = "PDF/X-1a") -> str | None:
    """Why the standard cannot carry this as its output profile, if it cannot."""
    if icc[36:40] != b"acsp":
        return "is not an ICC profile"
    if icc[16:20] != b"CMYK" or icc[12:16] != b"prtr":
        return "is not the profile of a CMYK press"
    versions = (2,) if standard == "PDF/X-1a" else (2, 4)
    if icc[8] not in versions:
        return (
            f"is an ICC version {icc[8]} profile, and {standard} takes only version {' or '.join(map(str, versions))}"
        )
    return None


def _read_profile(path: Path, place: Place, standard: Standard) -> bytes:
    if not path.is_file():
        raise fault("missing-file", f"there is no file {shown(path)}", place, "check the ICC profile's name and folder")
    if path.stat().st_size > _MAX_PROFILE:
        raise fault("limit", f"{shown(path)} is over the limit of 50 MB for an ICC profile", place, "check the file")
    icc = path.read_bytes()
    if reason := profile_fault(icc, standard):
        hint = "ask the printer for their CMYK output profile in ICC version 2, or use the default one"
        raise fault("bad-icc", f"{shown(path)} {reason}", place, hint)
    return icc
