"""Turns the pages of a PDF into PNG files. It is all that a helper process imports."""

import pickle
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pnp.output.pdfium import render
from pnp.units import Pixels

DONE = b"."


class PngSheet(NamedTuple):
    pixels: Pixels
    path: Path
    dpi: float
    masked: bool
    """Whether a second page follows, which is black where the image is not clear."""


def serve() -> None:
    """A helper's life: say that it is ready, draw a batch, and again, until its pipe closes."""
    while True:
        sys.stdout.buffer.write(DONE)
        sys.stdout.buffer.flush()
        draw(*pickle.load(sys.stdin.buffer))


def draw(pdf: bytes, sheets: Sequence[PngSheet]) -> None:
    from PIL.ImageOps import invert

    with closing(render(pdf, [sheet.pixels for sheet in sheets for _ in range(1 + sheet.masked)])) as images:
        for sheet in sheets:
            image = next(images)
            if sheet.masked:
                image.putalpha(invert(next(images).convert("L")))
            # Higher levels take half as long again, and save a twentieth of the size.
            image.save(sheet.path, "PNG", dpi=(sheet.dpi, sheet.dpi), compress_level=1)
