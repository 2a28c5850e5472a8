"""Picture files become pixels, at their own size or smaller."""

import os
import struct
import zlib
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import BinaryIO, NamedTuple
from warnings import catch_warnings

from PIL import Image, ImageChops

MAX_PIXELS = 150_000_000
UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
"""What Pillow's readers raise on a damaged file."""

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_EXIF_ORIENTATION = 0x0112
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_ON_ITS_SIDE = (5, 6, 7, 8)
_QUIET = Lock()  # Warnings' filters belong to the whole process.
_STRIP = 32  # rows
_SAMPLES, _STRIDE, _FLAT_SHARE = 160, 3, 0.25


class TooLarge(Exception):
    """A picture of more than MAX_PIXELS."""


class Decoded(NamedTuple):
    image: Image.Image
    """Upright, of mode L, LA, RGB, RGBA or CMYK, and in the file's own colours. It has alpha only if it uses it."""
    profile: bytes | None
    size: tuple[int, int]
    """Of the whole picture, upright."""
    jpeg: bool
    turned: bool
    """Whether the file stores it another way up."""


def open_image(source: Path | BytesIO) -> Image.Image:
    """Opens without decoding. Raises TooLarge, or one of UNREADABLE."""
    try:
        with _QUIET, catch_warnings(action="ignore"):  # MAX_PIXELS is the limit, and not Pillow's lower one.
            image = Image.open(source, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise TooLarge from None
    if image.width * image.height > MAX_PIXELS:
        image.close()
        raise TooLarge
    return image


def decode(source: Path | BytesIO, shrink: int = 1) -> Decoded:
    """With each side divided by `shrink`, a power of two. Raises TooLarge, or one of UNREADABLE."""
    with open_image(source) as stored:
        (width, height), jpeg = stored.size, stored.format in ("JPEG", "MPO")
        if jpeg and shrink > 1 and min(width, height) >= shrink:
            stored.draft(None, (width // shrink, height // shrink))
            shrink //= round(width / stored.width)
        try:
            stored.load()
        except MemoryError:  # A damaged file may claim a chunk of gigabytes, for which Pillow asks.
            raise ValueError("it needs more memory than is free") from None
        if not jpeg:
            width, height = stored.size  # A TIFF is turned as it is loaded.
        orientation, profile = stored.getexif().get(_EXIF_ORIENTATION), stored.info.get("icc_profile")
        image = _reduced(stored, max(1, shrink))
    if image.mode.endswith("A") and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert(image.mode[:-1])
    if orientation in _UPRIGHT:
        image = image.transpose(_UPRIGHT[orientation])
    image.info = {}
    size = (height, width) if orientation in _ON_ITS_SIDE else (width, height)
    return Decoded(image, profile if isinstance(profile, bytes) else None, size, jpeg, orientation in _UPRIGHT)


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 256).convert("L")
    mode = "CMYK" if image.mode == "CMYK" else "L" if image.mode in ("1", "L", "LA", "F") else "RGB"
    mode += "A" * image.has_transparency_data
    return image if image.mode == mode else image.convert(mode)


def _reduced(image: Image.Image, shrink: int) -> Image.Image:
    """In a plain mode. Whatever needs a copy is done by strips, as a palette's colours take four times its room."""
    if shrink == 1:
        image = _plain(image)
        return image.copy() if image.readonly else image  # Read-only pixels may be the file's own.
    mode = _plain(image.crop((0, 0, 1, 1))).mode
    if mode == image.mode and not mode.endswith("A"):  # With alpha, Pillow would first copy the whole picture.
        return image.reduce(shrink)
    small = Image.new(mode, (-(-image.width // shrink), -(-image.height // shrink)))
    for top in range(0, image.height, _STRIP * shrink):
        strip = image.crop((0, top, image.width, min(image.height, top + _STRIP * shrink)))
        small.paste(_plain(strip).reduce(shrink), (0, top // shrink))
    return small


def glance(path: Path) -> tuple[tuple[int, int], bool]:
    """The upright size that a file's header gives, and whether the file is seen to be whole without being decoded."""
    with open_image(path) as stored, path.open("rb") as file:
        # A PNG's own getexif would decode it.
        on_its_side = Image.Image.getexif(stored).get(_EXIF_ORIENTATION) in _ON_ITS_SIDE
        whole = {"PNG": _png_is_whole, "JPEG": _jpeg_is_whole, "WEBP": _webp_is_whole}.get(stored.format or "")
        return (stored.height, stored.width) if on_its_side else stored.size, bool(whole and whole(file))


def _png_is_whole(file: BinaryIO) -> bool:
    """Every checksum holds, and no late chunk can turn the picture."""
    begun = False
    file.seek(8)
    while len(head := file.read(8)) == 8:
        left, kind = struct.unpack(">I4s", head)
        begun |= kind == b"IDAT"
        if begun and kind != b"IDAT":
            return bool(kind == b"IEND")
        checksum = zlib.crc32(kind)
        while left and (block := file.read(min(left, 1 << 20))):
            checksum, left = zlib.crc32(block, checksum), left - len(block)
        if file.read(4) != checksum.to_bytes(4):
            break
    return False


def _jpeg_is_whole(file: BinaryIO) -> bool:
    file.seek(-2, os.SEEK_END)
    return file.read() == b"\xff\xd9"


def _webp_is_whole(file: BinaryIO) -> bool:
    return int.from_bytes(file.read(8)[4:], "little") + 8 == file.seek(0, os.SEEK_END)


def is_flat(image: Image.Image) -> bool:
    """Whether a good share of what shows lies in runs of one exact colour, as in drawings and lettering."""
    reach = 2 * _STRIDE
    width, height = image.width - reach, image.height - reach
    if min(width, height) < _SAMPLES:
        return True

    def samples(x: int, y: int) -> Image.Image:
        return image.resize((_SAMPLES, _SAMPLES), Image.Resampling.NEAREST, (x, y, x + width, y + height))

    first = samples(0, 0)
    changes = []
    for x, y in ((_STRIDE, 0), (0, _STRIDE)):
        near, far = (ImageChops.difference(first, samples(x * n, y * n)) for n in (1, 2))
        change = Image.new("L", first.size)
        for band in ImageChops.lighter(near, far).split():
            change = ImageChops.lighter(change, band)
        changes.append(change)
    counts: list[int] = ImageChops.darker(*changes).histogram(
        first.getchannel("A") if image.mode.endswith("A") else None
    )
    return counts[0] >= _FLAT_SHARE * sum(counts)
