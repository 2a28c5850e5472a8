"""Pages become a PDF. reportlab writes the file's structure; the drawing operators are written directly, for speed."""

from pnp.output.pdf.document import WRITING, as_pdf, new_bitmaps, write_pdf

__all__ = ["WRITING", "as_pdf", "new_bitmaps", "write_pdf"]
