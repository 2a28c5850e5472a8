"""Compresses pixels: photographs as JPEG, and all else without loss."""

import struct
from io import BytesIO

from PIL import Image

from pnp.draw.separation import Separation, jpeg_ink_over
from pnp.output.lowering.encoded import Encoded, Form

_QUALITY, _PRESS_QUALITY = 92, 95
_LEAST_JPEG = 128 * 128
_INK_MARGINS = (10, 24, 48)
"""JPEG moves each ink a little, so the total is kept this far under the limit, in levels of 255. Each is tried."""
_FRINGE = 8  # pixels


def encoded(image: Image.Image, form: Form, lossless: bool, press: Separation | None = None) -> Encoded:
    """`image` is L, RGB or RGBA in sRGB, or else CMYK for a `press`."""
    lossless = lossless or image.width * image.height < _LEAST_JPEG
    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    if alpha and alpha.getextrema()[0] == 255:
        image, alpha = image.convert("RGB"), None
    if form == "web" and (alpha or lossless):
        return Encoded(image.size, 3, "png", _png(image))
    if alpha:
        image = _colours(image, alpha)
    if form == "raw":
        return Encoded(image.size, len(image.mode), "raw", image.tobytes(), alpha.tobytes() if alpha else b"")
    mask = _rows(alpha) if alpha else b""
    if press:
        return _inks(image, press, lossless)._replace(alpha=mask)
    if lossless:
        return Encoded(image.size, len(image.mode), "rows", _rows(image), mask)
    return Encoded(image.size, len(image.mode), "jpeg", _jpeg(image, _QUALITY), mask)


def _inks(image: Image.Image, press: Separation, lossless: bool) -> Encoded:
    for margin in () if lossless else _INK_MARGINS:
        inks, held_back = press.separated(image, margin)
        if not jpeg_ink_over(data := _jpeg(inks, _PRESS_QUALITY), press.limit, press.cache):
            return Encoded(image.size, 4, "jpeg", data, held_back=held_back)
    inks, held_back = press.separated(image)
    return Encoded(image.size, 4, "rows", _rows(inks), held_back=held_back)


def _colours(image: Image.Image, alpha: Image.Image) -> Image.Image:
    """Without alpha. Wholly clear pixels take the colour nearby, since viewers smooth theirs into the edge."""
    nearby = image.reduce(_FRINGE).convert("RGB")
    nearby = nearby.resize((nearby.width * _FRINGE, nearby.height * _FRINGE), Image.Resampling.NEAREST)
    nearby = nearby.crop((0, 0, *image.size))
    nearby.paste(image.convert("RGB"), mask=alpha.point([0] + [255] * 255))
    return nearby


def _jpeg(image: Image.Image, quality: int) -> bytes:
    """Colour keeps its full resolution, or a red line would smear."""
    file = BytesIO()
    image.info = {}
    image.save(file, "JPEG", quality=quality, subsampling=0)
    return file.getvalue()


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=4, icc_profile=None)
    return file.getvalue()


def _rows(image: Image.Image) -> bytes:
    """A PNG's own pixel data, which PDF reads with a predictor. Four inks pass for RGBA."""
    png = _png(Image.frombytes("RGBA", image.size, image.tobytes()) if image.mode == "CMYK" else image)
    parts, at = [], 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            parts.append(png[at + 8 : at + 8 + length])
        at += length + 12
    return b"".join(parts)
