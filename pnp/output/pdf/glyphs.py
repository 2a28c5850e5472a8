"""Shaped text in a PDF, such that viewers still search and copy it.

Each cluster, with its ligature or marks, is redrawn as one glyph of a new font, whose map gives the cluster's text.
Wrapping words in /ActualText would not do: for right-to-left words, PDFium and Poppler want it in opposite orders.
"""

from functools import cache

from reportlab.pdfbase import pdfdoc

from pnp.draw.embedding import embedding
from pnp.draw.figures import transformed
from pnp.draw.font import Font, Glyph, clusters
from pnp.draw.geometry import Outline
from pnp.draw.redrawn import drawn_font
from pnp.draw.shapes import Text
from pnp.output.pdf.canvas import BareCanvas, RawObject, stream
from pnp.output.pdf.fonts import subset_name, to_unicode

_METRICS = "/Flags 4/FontBBox[-1000 -600 2000 1400]/Ascent 900/Descent -250/CapHeight 700/ItalicAngle 0/StemV 80"
_MOST_CODES = 40_000
"""Of 65,535, which leaves room for the longest run."""
_FARTHEST = 6.0
"""Ems from a cluster's origin. A tower of marks is cut short there, as a glyph's coordinates have 16 bits."""
_LONGEST_TEXT = 64

_Parts = tuple[tuple[int, float, float], ...]
"""The glyphs of a cluster, each with its origin."""


class GlyphEncoder:
    def __init__(self, font: Font, name: str) -> None:
        self.font, self.name = font, name
        self._codes: dict[tuple[_Parts, str, float], int] = {}
        """By what each draws, its text and its width."""
        self._cluster = cache(self._encode)

    @property
    def full(self) -> bool:
        return len(self._codes) > _MOST_CODES

    def operators(self, run: Text) -> str:
        """What shows a run, inside a text object that is at its start."""
        codes = "".join([self._cluster(cluster, run.rtl) for cluster in clusters(run.glyphs)])
        return f"/{self.name} {run.size:g} Tf[{codes.replace('><', '')}]TJ "

    def _encode(self, glyphs: tuple[Glyph, ...], rtl: bool) -> str:
        """Viewers turn right-to-left text round a character at a time, so there each character has a code.

        The leftmost draws the whole cluster, and the others nothing.
        """
        parts, pen = [], 0.0
        for glyph in glyphs:
            x, y = (round(max(-_FARTHEST, min(_FARTHEST, at)), 4) for at in (pen + glyph.x, glyph.y))
            parts.append((glyph.id, x, y))
            pen += glyph.advance
        text = glyphs[0].text[:_LONGEST_TEXT] or " "
        texts = list(reversed(text)) if rtl else [text]
        natural = sum(self.font.glyph_advance(glyph.id) for glyph in glyphs)
        # Tracking goes into the width, as viewers take a gap between codes for a space.
        tracking = max(0.0, round(pen - natural, 1)) if text != " " else 0.0
        width = round(min(_FARTHEST, natural + tracking) / len(texts), 3)
        keys = [(() if at else tuple(parts), own, width) for at, own in enumerate(texts)]
        codes = "".join(f"<{self._codes.setdefault(key, len(self._codes) + 1):04X}>" for key in keys)
        shift = round((width * len(texts) - pen) * 1000, 1)  # PDF counts thousandths of an em, leftwards.
        return f"{codes}{shift:g}" if shift else codes

    def _outline(self, parts: _Parts) -> Outline:
        return tuple(
            contour for glyph, x, y in parts for contour in transformed(self.font.glyph_outline(glyph), x, y, 1, 1)
        )

    def embed(self, canvas: BareCanvas) -> None:
        with embedding(self.font):
            program = drawn_font([(self._outline(parts), width) for parts, _, width in self._codes], {})
        name = subset_name(self.font, program)
        file = canvas.add_object(stream(program, {"Length1": len(program)}), "Font")
        descriptor = canvas.add_object(
            RawObject(f"<</Type/FontDescriptor/FontName{name}{_METRICS}/FontFile2 @{file}>>"), "Font"
        )
        widths = " ".join(f"{width * 1000:.0f}" for _, _, width in self._codes)
        glyphs = RawObject(
            f"<</Type/Font/Subtype/CIDFontType2/BaseFont{name}/CIDToGIDMap/Identity/FontDescriptor @{descriptor}"
            f"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/W[1[{widths}]]>>"
        )
        texts = {code: text for (_, text, _), code in self._codes.items()}
        font = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": pdfdoc.PDFArray([canvas.reference(glyphs)]),
            "ToUnicode": canvas.reference(stream(to_unicode(texts, 4))),
        }
        canvas.add_font(self.name, pdfdoc.PDFDictionary(font))
