"""Type as outlines, for what a font cannot do: an edge round the letters, or a gradient in them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat

from pnp.draw.figures import transformed
from pnp.draw.font import Font
from pnp.draw.geometry import Outline
from pnp.draw.shapes import Group, Path, Shape, Shared, Stroke, Text
from pnp.units import POINT

_EM = 10.0
"""The size at which a letter's outline is stored, large enough that rounding does not show."""


def _letters(text: Text) -> Iterator[tuple[str, float]]:
    """Each character that leaves ink, and how many ems along the run it starts."""
    x = 0.0
    for char, kern in zip(text.text, text.kerning or repeat(0.0), strict=False):
        if char != " ":
            yield char, x
        x += text.font.advance(char) + text.tracking + kern


def glyph_outlines(text: Text) -> Outline:
    """The letters of a run, where they print."""
    em = text.size * POINT
    placed = (transformed(text.font.outline(char), text.x + x * em, text.y, em, em) for char, x in _letters(text))
    return tuple(contour for outline in placed for contour in outline)


def drawn_letters(text: Text, fill: str | None, edge: Stroke | None = None) -> Shape:
    """A run as filled or stroked outlines, which no search finds. Each letter is stored once."""
    scale = text.size * POINT / _EM
    edge = edge and edge._replace(width=round(edge.width / scale, 3))
    letters = [Group([_letter(text.font, char, fill, edge)], x * _EM) for char, x in _letters(text)]
    return Group(letters, text.x, text.y, scale=scale)


@lru_cache(maxsize=4096)
def _letter(font: Font, char: str, fill: str | None, edge: Stroke | None) -> Shared:
    return Shared([Path(transformed(font.outline(char), 0, 0, _EM, _EM), fill, edge)])
