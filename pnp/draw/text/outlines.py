"""Type as outlines, for what a font cannot do: an edge round the letters, or a gradient in them."""

from functools import lru_cache

from pnp.draw.figures import transformed
from pnp.draw.font import Font
from pnp.draw.geometry import Outline
from pnp.draw.shapes import Group, Path, Shape, Shared, Stroke, Text
from pnp.model.colour import alpha_of
from pnp.units import POINT

_EM = 10.0
"""The size at which a letter's outline is stored, large enough that rounding does not show."""


def glyph_outlines(text: Text) -> Outline:
    """The letters of a run, where they print."""
    em = text.size * POINT
    font, left, baseline = text.font, text.x, text.y
    placed = (
        transformed(font.glyph_outline(id), left + x * em, baseline + y * em, em, em) for id, x, y in text.placed()
    )
    return tuple(contour for outline in placed for contour in outline)


def drawn_letters(text: Text, fill: str | None, edge: Stroke | None = None) -> Shape:
    """A run as filled or stroked outlines, which no search finds. Each letter is stored once."""
    scale = text.size * POINT / _EM
    edge = edge and edge._replace(width=round(edge.width / scale, 3))
    shared = ((_letter(text.font, glyph, fill, edge), x, y) for glyph, x, y in text.placed())
    letters = [Group([letter], x * _EM, y * _EM) for letter, x, y in shared if letter]
    return Group(letters, text.x, text.y, scale=scale)


@lru_cache(maxsize=4096)
def _letter(font: Font, glyph: int, fill: str | None, edge: Stroke | None) -> Shared | None:
    """None where it would leave no ink."""
    outline = font.glyph_outline(glyph)
    inked = outline and (edge or (fill and alpha_of(fill)))
    return Shared([Path(transformed(outline, 0, 0, _EM, _EM), fill, edge)]) if inked else None
