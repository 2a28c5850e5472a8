"""The PDF file: its pages, boxes, bookmarks and viewer preferences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal

from pnp.draw.shapes import Page
from pnp.output.lowering.bitmaps import Bitmaps, Fetch
from pnp.output.lowering.lower import Abilities, lower
from pnp.output.pdf.canvas import BareCanvas
from pnp.output.pdf.painter import Painter
from pnp.progress import Progress, no_progress
from pnp.units import POINT, PRINT_DPI

if TYPE_CHECKING:
    from pnp.draw.separation import Separation

WRITING = "Writing pages"
"""The stage of progress that counts a file's pages."""

_DUPLEX = {None: "Simplex", "long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}


def write_pdf(
    target: Path | BinaryIO,
    pages: Iterable[Page],
    *,
    title: str,
    duplex: Literal["long", "short"] | None = None,
    press: Separation | None = None,
    max_dpi: float = PRINT_DPI,
    progress: Progress = no_progress,
) -> int:
    """Writes the pages, and says how many. With a `press` the colour is CMYK. The same pages give the same bytes.

    Pictures that are much finer than `max_dpi` are reduced to it; 0 keeps every pixel.
    """
    if isinstance(target, Path):
        with target.open("wb") as file:
            return write_pdf(file, pages, title=title, duplex=duplex, press=press, max_dpi=max_dpi, progress=progress)
    # A blend mode would work on inks, which gives other colours and can pass the ink limit.
    can = Abilities(press.standard == "PDF/X-4", blending=False, inks=press) if press else Abilities()
    bitmaps = new_bitmaps()
    lowered = lower(list(pages), can, bitmaps, max_dpi, progress)
    canvas = BareCanvas(target)
    canvas.setTitle(title)
    canvas.setCreator("pnp")
    canvas.setAuthor("")
    canvas.setSubject("")
    if press is None:  # These keys are newer than PDF/X-1a.
        canvas.setViewerPreference("PrintScaling", "None")
        canvas.setViewerPreference("Duplex", _DUPLEX[duplex])
    _write(canvas, lowered, partial(bitmaps.each, form="pdf", press=press, progress=progress), press, progress)
    return len(lowered)


def new_bitmaps(threads: int | None = None) -> Bitmaps:
    return Bitmaps(as_pdf, threads)


def as_pdf(pages: Sequence[Page], fetch: Fetch) -> bytes:
    """Lowered pages, as a file that is only to be drawn as images."""
    with BytesIO() as file:  # The canvas holds it, and lies in a cycle that may not be collected for long.
        _write(BareCanvas(file), pages, fetch, None, no_progress)
        return file.getvalue()


def _write(
    canvas: BareCanvas, pages: Sequence[Page], fetch: Fetch, press: Separation | None, progress: Progress
) -> None:
    painter = Painter(canvas, press)
    for count, page in enumerate(pages, 1):
        progress(WRITING, count - 1, len(pages))
        code, used = painter.paint(page.shapes)
        width, height = page.size.width / POINT, page.size.height / POINT
        canvas.setPageSize((width, height))
        trim = page.trim and (
            page.trim.x,
            page.size.height - page.trim.bottom,
            page.trim.right,
            page.size.height - page.trim.y,
        )
        canvas.setTrimBox(trim and tuple(side / POINT for side in trim))
        canvas.setBleedBox(trim and (0, 0, width, height))
        if page.bookmark:
            canvas.bookmarkPage(f"page{count}")
            canvas.addOutlineEntry(page.bookmark, f"page{count}")
        canvas.add_page(f"1 0 0 1 0 {height:.3f} cm\n{code}", used)
    painter.embed_fonts()
    with closing(fetch(painter.pictures.keys)) as painter.pictures.pixels:
        canvas.save()
