"""Pages become a PDF. reportlab writes the file's structure; the drawing operators are written directly, for speed."""

from pnp.output.pdf.document import write_pdf
from pnp.output.pdf.press import Press

__all__ = ["Press", "write_pdf"]
