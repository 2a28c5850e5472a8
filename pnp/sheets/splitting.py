"""Divides a piece that is larger than the paper into parts that join with glue tabs."""

import math
from itertools import product

from pnp.components.brush import Brush, small_print
from pnp.components.pieces.printed import GLUE, Net, folds_within
from pnp.draw.cut_line import line_through
from pnp.draw.figures import rounded, transformed
from pnp.draw.geometry import Box, bounds
from pnp.draw.polygons import Polygon, area, as_outline, intersection, points_of
from pnp.draw.shapes import Face, Group, Rect, Shape, Shared
from pnp.model.colour import BLACK
from pnp.units import Size

TAB = 10.0

# A ruler has a number at its very middle, so a join falls this far past it.
_OFF_CENTRE = 5.0
_LEAST_AREA = 0.5


def split(brush: Brush, net: Net, name: str, room: Size) -> list[Net]:
    """The parts in reading order. Each has a tab on its right and its foot wherever another part follows.

    A tab bears the piece's `name` and the part's number, which stay with it once it is cut out.
    """
    face, whole = net.face, [points_of(net.face.cut()[0])]
    ways = [(_divide(face.size.width, r.width), _divide(face.size.height, r.height)) for r in (room, room.turned())]
    (columns, width), (rows, height) = min(ways, key=lambda way: way[0][0] * way[1][0])
    pieces = []
    for row, column in product(range(rows), range(columns)):
        kept = Box(column * width, row * height, width, height)
        reach = kept._replace(width=width + TAB * (column < columns - 1), height=height + TAB * (row < rows - 1))
        pieces += [(each, kept) for each in _within(whole, reach) if _within([each], kept)]
    art, parts = Shared(face.shapes), []
    for number, (points, kept) in enumerate(pieces, 1):
        line, (x, y) = line_through(points)
        shapes: list[Shape] = [Group([art], clip=kept)]
        for tab in (Box(kept.right, kept.y, TAB, height + TAB), Box(kept.x, kept.bottom, width, TAB)):
            if inside := _within([points], tab):
                words = _tab_words(brush, bounds(as_outline(inside)), name, f"{number}/{len(pieces)}")
                shapes += [Rect(tab, GLUE), words]
        folds = transformed(folds_within(net.folds, kept), -x, -y, 1, 1)
        parts.append(Net(Face(line.size, [Group(shapes, -x, -y)], outline=line), folds, bleeds=False))
    return parts


def _divide(length: float, room: float) -> tuple[int, float]:
    """How many parts, and the length of all but the last."""
    if length <= room:
        return 1, length
    count = math.ceil(length / (room - TAB))
    return count, min(length / count + _OFF_CENTRE / (count - 1), room - TAB)


def _within(polygons: list[Polygon], window: Box) -> list[Polygon]:
    found = intersection(polygons, [points_of(rounded(window, 0)[0])])
    return [each for each in found if area(each) > _LEAST_AREA]


def _tab_words(brush: Brush, tab: Box, name: str, number: str) -> Shape:
    """As much as the tab has room for."""
    length, depth = max(tab[2:]) - 1, min(tab[2:]) - 1
    glue, room = brush.studio.game.words("Glue"), Box(-length / 2, -depth / 2, length, depth)
    tried = (
        brush.fitted(text, room, small_print(7, BLACK)) for text in (f"{glue}\n{name} {number}", f"{glue} {number}")
    )
    return Group(next(filter(None, tried), []), *tab.centre, 270 if tab.height > tab.width else 0)
