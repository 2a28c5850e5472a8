"""Images and SVG art from the game's folder. Each file is read and checked once."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pnp.diagnostics import NOWHERE, Cause, Place, PnpError, Report, fault
from pnp.draw.art_search import ArtSearch
from pnp.files import Files
from pnp.progress import Progress
from pnp.resources import shown, usable_cores

if TYPE_CHECKING:
    from PIL.Image import Image

    from pnp.draw.raster import Raster, Scratch, Traits

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".svg", ".svgz")

_SAVE_AGAIN = "save it again as PNG, JPEG, WebP, AVIF or SVG"


@dataclass(frozen=True, eq=False)
class Art:
    path: Path
    digest: str
    kind: Literal["raster", "svg"]
    width: float
    height: float
    """Upright: in pixels for a raster, and in its own units for SVG."""
    svg: bytes = b""
    """The drawing, with nothing in it that refers to another file."""
    raster: Raster | None = None

    def image(self) -> Image:
        """All the pixels of a raster, upright and in sRGB. Raises PnpError if they cannot be decoded."""
        from pnp.draw.profiles import in_srgb

        assert self.raster
        with self.reading():
            return in_srgb(*self.raster.pixels())

    def traits(self) -> Traits:
        """SVG counts as flat and clear. Raises PnpError if it cannot be decoded."""
        with self.reading():
            return self.raster.traits() if self.raster else self._drawn

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A failure is an error at the file, since it is by now too late to mark the picture's place on the card."""
        from pnp.draw.decoding import UNREADABLE

        try:
            yield
        except UNREADABLE as error:
            raise fault("missing-art", _cannot_read(self.path, error), Place(shown(self.path)), _SAVE_AGAIN) from None

    @cached_property
    def _drawn(self) -> Traits:
        from pnp.cache import Cache
        from pnp.draw.raster import Traits, thumbnail_size
        from pnp.draw.svg.pixels import svg_pixels

        cache, key, size = Cache(), f"svg traits {self.digest}", thumbnail_size(self.width, self.height)
        if known := cache.get(key):
            return Traits.unpacked(known)
        traits = Traits(size, svg_pixels(self.svg, *size), flat=True, clear=True)
        cache.put(key, traits.packed())
        return traits


def thumbnail(art: Art) -> Image:
    """The whole of the art, upright, in sRGB and RGBA, and 64 pixels along its longer side. Do not change it.

    It is made by the one decode that checks the file, and kept in the cache, so a later build decodes nothing for it.
    Art that cannot be decoded, which `Gallery.decode` reports, gives one clear pixel.
    """
    from PIL.Image import new

    try:
        return art.traits().thumbnail
    except PnpError:
        return new("RGBA", (1, 1))


def _cannot_read(path: Path, error: Exception) -> str:
    reason = str(error).partition(" " + repr(str(path)))[0].partition(" <_io.")[0]
    return f"{shown(path)} cannot be read as a picture ({reason})"


class Gallery:
    def __init__(self, files: Files) -> None:
        self._files, self._search = files, ArtSearch(files, SUFFIXES)
        self._read: dict[Path, Art] = {}
        self._waiting: list[Art] = []

    def has(self, name: str) -> bool:
        """Whether a cell's text, which may be anything, is the name of a picture that exists."""
        try:
            path = self._search.find(name, NOWHERE)
        except (PnpError, OSError):
            return False
        return path is not None and path.suffix.lower() in SUFFIXES

    def get(self, name: str, place: Place, report: Report) -> Art | None:
        """Art from the game's folder or a folder of art. Raises PnpError for what is worse than a warning."""
        path = self._search.find(name, place)
        if path is None:
            report.warning(
                "missing-art",
                f"there is no file {shown(self._files.path(name, place))}",
                place,
                self._search.hint(name, place),
                Cause("value", name),
            )
            return None
        if path not in self._read:
            from pnp.draw.decoding import UNREADABLE, TooLarge

            self._files.use(path, place)
            try:
                drawn = path.suffix.lower() in (".svg", ".svgz")
                self._read[path] = _svg(path, place, self._files, report) if drawn else self._raster(path)
            except TooLarge:
                raise _too_large(path, place) from None
            except UNREADABLE as error:
                report.warning("missing-art", _cannot_read(path, error), place, _SAVE_AGAIN, Cause("value", name))
                return None
        return self._read[path]

    def decode(self, report: Report, progress: Progress) -> None:
        """Decodes, on every core, the pictures that `get` has only seen to be whole. One that fails is an error.

        Where `progress` raises, a later call goes on with the rest.
        """
        if not self._waiting:
            return
        from pnp.workers import in_order

        def failure(art: Art) -> PnpError | None:
            try:
                art.traits()
            except PnpError as error:
                return error
            return None

        arts = list(self._waiting)
        with closing(in_order(failure, arts, min(len(arts), usable_cores()))) as errors:
            for done, (art, error) in enumerate(zip(arts, errors, strict=True), 1):
                self._waiting.remove(art)
                if error:
                    report.extend(error.diagnostics)
                progress("Reading pictures", done, len(arts))

    @cached_property
    def _scratch(self) -> Scratch:
        from pnp.draw.raster import Scratch

        return Scratch()

    def _raster(self, path: Path) -> Art:
        from pnp.draw.raster import Raster

        raster = Raster(path, self._scratch)
        art = Art(path, raster.digest, "raster", *raster.size, raster=raster)
        if not raster.checked:
            self._waiting.append(art)
        return art


def _too_large(path: Path, place: Place) -> PnpError:
    return fault("limit", f"{shown(path)} is over the limit of 150 megapixels", place, "scale it down")


def _svg(path: Path, place: Place, files: Files, report: Report) -> Art:
    from pnp.draw.svg.reading import read_svg

    drawing = read_svg(path, place, files, report)
    return Art(path, drawing.digest, "svg", drawing.width, drawing.height, svg=drawing.svg)
