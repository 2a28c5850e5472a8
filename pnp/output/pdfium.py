"""A PDF's pages as pixels."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from threading import Lock
from typing import TYPE_CHECKING

from pnp.units import Pixels

if TYPE_CHECKING:
    from PIL.Image import Image

_PDFIUM = Lock()  # pdfium may be entered by one thread at a time.


def render(pdf: bytes, sizes: Sequence[Pixels], clear: bool = False) -> Generator[Image, None, None]:
    """The first pages, each at its own pixel size: as RGBA if `clear`, and otherwise as RGB on white."""
    import pypdfium2 as pdfium
    from pypdfium2 import raw

    kind, paper = (raw.FPDFBitmap_BGRA, 0) if clear else (raw.FPDFBitmap_BGR, 255)
    with _PDFIUM:
        document = pdfium.PdfDocument(pdf)
    try:
        for index, (width, height) in enumerate(sizes):
            with _PDFIUM:
                page = document[index]
                # Rendering by scale rounds 825.0000000000001 pixels up to 826, so the bitmap is sized here.
                bitmap = pdfium.PdfBitmap.new_native(width, height, kind, rev_byteorder=True)
                bitmap.fill_rect((paper,) * 4, 0, 0, width, height)
                raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER)
                image: Image = bitmap.to_pil()
                bitmap.close()
                page.close()
            yield image
    finally:
        with _PDFIUM:
            document.close()
