"""Pages as images of an exact pixel size. They pass through the PDF writer, so a PNG shows what a PDF prints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Group, Page
from pnp.units import Size

if TYPE_CHECKING:
    from PIL.Image import Image


def face_page(face: Face, bleed: float = 0.0) -> Page:
    """A page that is one face and `bleed` round it."""
    return Page(Size(face.size.width + 2 * bleed, face.size.height + 2 * bleed), [Group(face.shapes, bleed, bleed)])


def rasterise(page: Page, width_px: int, height_px: int) -> Image:
    """The page in RGB, stretched over exactly this many pixels."""
    from pnp.output.pdf import new_bitmaps

    bitmaps = new_bitmaps()
    bitmaps.caches_all = True
    return bitmaps.drawn(page.shapes, Box(0, 0, *page.size), (width_px, height_px), clear=False)
