"""The PDF file: its pages, boxes, bookmarks and viewer preferences."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, Literal

from pnp.draw.shapes import Page
from pnp.output.pdf.canvas import BareCanvas
from pnp.output.pdf.painter import Painter
from pnp.output.pdf.press import Press
from pnp.units import POINT

_DUPLEX = {None: "Simplex", "long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}


def write_pdf(
    target: Path | BinaryIO,
    pages: Iterable[Page],
    *,
    title: str,
    duplex: Literal["long", "short"] | None = None,
    press: Press | None = None,
) -> int:
    """Writes the pages, and says how many. With a `press` the colour is CMYK. The same pages give the same bytes."""
    if isinstance(target, Path):
        with target.open("wb") as file:
            return write_pdf(file, pages, title=title, duplex=duplex, press=press)
    canvas = BareCanvas(target)
    canvas.setTitle(title)
    canvas.setCreator("pnp")
    canvas.setAuthor("")
    canvas.setSubject("")
    if press is None:  # These keys are newer than PDF/X-1a.
        canvas.setViewerPreference("PrintScaling", "None")
        canvas.setViewerPreference("Duplex", _DUPLEX[duplex])
    painter = Painter(canvas, press)
    count = 0
    for count, page in enumerate(pages, 1):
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
    canvas.save()
    return count
