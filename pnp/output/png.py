"""Pages as images of an exact pixel size. They pass through the PDF writer, so a PNG shows what a PDF prints."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING

from pnp.draw.shapes import Face, Group, Page
from pnp.units import Pixels, Size

if TYPE_CHECKING:
    from PIL.Image import Image


_PDFIUM = Lock()  # pdfium may be entered by one thread at a time.


def face_page(face: Face, bleed: float = 0.0) -> Page:
    """A page that is one face and `bleed` round it."""
    return Page(Size(face.size.width + 2 * bleed, face.size.height + 2 * bleed), [Group(face.shapes, bleed, bleed)])


def rasterise(page: Page, width_px: int, height_px: int) -> Image:
    """The page in RGB, stretched over exactly this many pixels."""
    (image,) = render(as_pdf([page]), [(width_px, height_px)])
    return image


def as_pdf(pages: Iterable[Page]) -> bytes:
    from pnp.output.pdf import write_pdf

    file = BytesIO()
    write_pdf(file, pages, title="Image")
    return file.getvalue()


def render(pdf: bytes, sizes: Sequence[Pixels]) -> Generator[Image, None, None]:
    """The first pages of a PDF, each at its own pixel size."""
    import pypdfium2 as pdfium
    from pypdfium2 import raw

    with _PDFIUM:
        document = pdfium.PdfDocument(pdf)
    try:
        for index, (width, height) in enumerate(sizes):
            with _PDFIUM:
                page = document[index]
                # Rendering by scale rounds 825.0000000000001 pixels up to 826, so the bitmap is sized here.
                bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
                bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
                raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER)
                image: Image = bitmap.to_pil()
                bitmap.close()
                page.close()
            yield image
    finally:
        with _PDFIUM:
            document.close()
