"""What every true-size sheet carries in its margins: a label, a scale bar, and lines to cut and fold by."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pnp.diagnostics import NOWHERE
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Rect, Shape
from pnp.draw.text.style import Style
from pnp.model.catalogue import phrase
from pnp.model.colour import BLACK
from pnp.units import INCH, Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

MARGIN = 5
"""The edge of the paper that a home printer may not reach, in mm."""

LABEL = Style(size=6, colour=BLACK)
LINE_HEIGHT = 2.2
"""The height of a label or a scale bar."""
SCALE_BAR = Size(92, LINE_HEIGHT)
TRUE_SIZE = phrase("print at 100%")


_BASELINE = 1.7
_WIDEST_LETTER = 2.5


def sheet_label(studio: Studio, text: str, x: float, y: float, width: float = 190, rotate: float = 0) -> Shape:
    """One small line with its top left at (`x`, `y`), about which it turns. Its middle gives way to fit `width`."""
    text = " ".join(text.split())
    shown, keep = text, min(len(text), int(width * 2)) // 2
    while keep > 1 and len(shown) * _WIDEST_LETTER > width and studio.width(shown, LABEL) > width:
        keep = min(keep - 1, keep * 9 // 10)
        shown = f"{text[:keep]}…{text[-keep:]}"
    return Group([studio.label(shown, 0, _BASELINE, LABEL, NOWHERE)], x, y, rotate)


def scale_bar(studio: Studio, x: float, y: float, rotate: float = 0) -> Shape:
    """A 50 mm bar and a 1 in bar, SCALE_BAR in size, with the top left at (`x`, `y`), about which it turns."""
    shapes: list[Shape] = []
    for left, length, parts, name in ((0, 50, 5, "50 mm"), (61, INCH, 4, "1 in")):
        step = length / parts
        shapes.append(Rect(Box(left, _BASELINE - 0.15, length, 0.15), BLACK))
        shapes += [Rect(Box(left + part * step, _BASELINE - 0.7, step, 0.7), BLACK) for part in range(0, parts, 2)]
        shapes += [Rect(Box(end, 0, 0.15, _BASELINE), BLACK) for end in (left, left + length - 0.15)]
        shapes.append(studio.label(name, left + length + 1, _BASELINE, LABEL, NOWHERE))
    return Group(shapes, x, y, rotate)
