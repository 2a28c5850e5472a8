"""Images and SVG art from the game's folder. Each file is read and checked once."""

from __future__ import annotations

import hashlib
import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pnp.diagnostics import Cause, Place, Report, closest, fault
from pnp.files import Files
from pnp.resources import shown

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".svgz")
MAX_PIXELS = 150_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_SVG_PIXELS = 2000
_EXIF_ORIENTATION = 0x0112


@dataclass(frozen=True, eq=False)
class Art:
    path: Path
    digest: str
    kind: Literal["raster", "svg"]
    width: float
    height: float
    """Upright: in pixels for a raster, and in its own units for SVG."""
    orientation: int = 1
    """As EXIF numbers it."""
    svg: bytes = b""
    """The drawing, with nothing in it that refers to another file."""

    def image(self) -> Image:
        """Its pixels, upright and in sRGB, as RGB or RGBA."""
        from PIL import ImageCms, ImageOps

        if self.kind == "svg":
            from pnp.draw.svg.pixels import svg_pixels

            shrink = max(self.width, self.height) / _SVG_PIXELS
            return svg_pixels(self.svg, max(1, round(self.width / shrink)), max(1, round(self.height / shrink)))
        with open_image(self.path) as stored:
            image = ImageOps.exif_transpose(stored)
        profile = image.info.get("icc_profile")
        if image.mode.startswith("I"):
            image = image.convert("I").point(lambda value: value / 256).convert("L")
        mode = "RGBA" if image.has_transparency_data else "RGB"
        if profile and image.mode in ("RGB", "RGBA", "CMYK") and b"sRGB" not in profile:
            try:
                srgb = ImageCms.createProfile("sRGB")
                image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
            except ImageCms.PyCMSError:
                return image.convert(mode)  # Viewers ignore a damaged profile too.
        return image.convert(mode)


def open_image(path: Path | io.BytesIO) -> Image:
    """Opens without decoding. MAX_PIXELS is the limit, so Pillow's lower warning is not wanted."""
    from PIL import Image

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return Image.open(path, formats=_FORMATS)


class Gallery:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._read: dict[Path, Art] = {}

    def get(self, name: str, place: Place, report: Report) -> Art | None:
        """Art by its path from the game's folder or its art/. Raises PnpError for what is worse than a warning."""
        tried = [self._files.path(name, place), self._files.path(f"art/{name.lstrip('/')}", place)]
        path = next((path for path in tried if path.is_file()), None)
        if path is None:
            report.warning(
                "missing-art",
                f"there is no file {shown(tried[0])}",
                place,
                self._hint(name, tried),
                Cause("value", name),
            )
            return None
        if path not in self._read:
            self._files.use(path, place)
            try:
                drawn = path.suffix.lower() in (".svg", ".svgz")
                self._read[path] = _svg(path, place, self._files, report) if drawn else _raster(path, place)
            except (OSError, ValueError, SyntaxError) as error:
                reason = str(error).partition(" " + repr(str(path)))[0].partition(" <_io.")[0]
                message = f"{shown(path)} cannot be read as a picture ({reason})"
                report.warning(
                    "missing-art", message, place, "save it again as PNG, JPEG, WebP or SVG", Cause("value", name)
                )
                return None
        return self._read[path]

    def _hint(self, name: str, tried: list[Path]) -> str:
        if "://" in name:
            return "pnp never downloads; save the picture in the game's folder and give its file name"
        nearby = [other.name for path in tried if path.parent.is_dir() for other in sorted(path.parent.iterdir())[:500]]
        likely = closest(tried[0].name, [other for other in nearby if other.lower().endswith(SUFFIXES)])
        return f'did you mean "{likely}"?' if likely else "give its path from the game's folder, or put it in art/"


def _measure(source: Path | io.BytesIO, path: Path, place: Place) -> tuple[int, int, int]:
    """The stored width and height and the orientation of a raster that is `path`, or is embedded in it."""
    from PIL.Image import DecompressionBombError

    too_big = fault("limit", f"{shown(path)} is over the limit of 150 megapixels", place, "scale it down")
    try:
        with open_image(source) as image:
            width, height = image.size
            if width * height > MAX_PIXELS:
                raise too_big
            image.draft(None, (64, 64))
            image.load()  # Finds a truncated file now, while its row is known.
            return width, height, image.getexif().get(_EXIF_ORIENTATION, 1)
    except DecompressionBombError:
        raise too_big from None


def _raster(path: Path, place: Place) -> Art:
    width, height, orientation = _measure(path, path, place)
    if orientation in (5, 6, 7, 8):
        width, height = height, width
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return Art(path, digest, "raster", width, height, orientation if orientation in range(1, 9) else 1)


def _svg(path: Path, place: Place, files: Files, report: Report) -> Art:
    from pnp.draw.svg.reading import read_svg

    drawing = read_svg(path, place, files, report, _measure)
    return Art(path, drawing.digest, "svg", drawing.width, drawing.height, svg=drawing.svg)
