"""Art, placed in a box. All that prints a picture comes through here."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

from pnp.draw.art import Art
from pnp.draw.geometry import Box, Matrix
from pnp.draw.shapes import Group, Picture, Shape, Shared

_DRAWN_AT = 200.0
"""Millimetres along a drawing's longer side: large enough that a writer's rounding does not show on a board."""
_MOST_COPIES = 49
_OVERLAP = 0.05
"""Millimetres that a mirrored copy reaches under its neighbour, so that no hairline of paper shows between them."""


def placed_art(art: Art, box: Box, spread: Box | None = None, tiled: bool = False, tint: str | None = None) -> Shape:
    """The whole of the art, stretched over `box`. The rest is as for a Picture.

    SVG that pnp's shapes draw exactly becomes curves, which are stored once however often they are placed.
    """
    picture = Picture(box, art, spread, tiled, tint)
    if art.kind != "svg" or tint or (tiled and spread) or min(box.width, box.height) <= 2 * _OVERLAP:
        return picture
    columns = _cells(box.x, box.width, *((spread.x, spread.right) if spread else (box.x, box.right)))
    rows = _cells(box.y, box.height, *((spread.y, spread.bottom) if spread else (box.y, box.bottom)))
    if len(columns) * len(rows) > _MOST_COPIES or (curves := _curves(_Drawing(art.svg, art))) is None:
        return picture
    own = _own_box(art)
    copies: list[Shape] = []
    for column in sorted(columns, key=abs, reverse=True):
        for row in sorted(rows, key=abs, reverse=True):
            across, x = _mirrored(column, box.x, box.width)
            down, y = _mirrored(row, box.y, box.height)
            copies.append(Group([curves], matrix=Matrix(across / own.width, 0, 0, down / own.height, x, y)))
    return Group(copies, clip=spread)


@dataclass(frozen=True)
class _Drawing:
    """Equal for the same drawing under any name."""

    svg: bytes
    art: Art = field(compare=False)


def _own_box(art: Art) -> Box:
    return Box(0, 0, *(side * _DRAWN_AT / max(art.width, art.height) for side in (art.width, art.height)))


@lru_cache(maxsize=256)
def _curves(drawing: _Drawing) -> Shared | None:
    from pnp.draw.curves import curves_of

    shapes = curves_of(drawing.svg, box := _own_box(drawing.art))
    return None if shapes is None else Shared([Group(shapes, clip=box)], picture=Picture(box, drawing.art))


def _cells(start: float, side: float, first: float, last: float) -> range:
    """The copies that reach from `first` to `last` in one direction. The art itself is number 0."""
    return range(math.floor((first - start) / side + 1e-6), math.ceil((last - start) / side - 1e-6))


def _mirrored(cell: int, start: float, side: float) -> tuple[float, float]:
    """The length of a copy, which is negative if it is flipped, and where its own start lies."""
    near = start + cell * (side - _OVERLAP)
    return (-side, near + side) if cell % 2 else (side, near)
