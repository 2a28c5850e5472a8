"""Divides a piece that is larger than the paper into parts that join with glue tabs."""

import math
from itertools import pairwise

from pnp.components.brush import Brush, small_print
from pnp.components.pieces.printed import GLUE
from pnp.draw.geometry import Box, Outline, Point, flattened
from pnp.draw.lines import CUT
from pnp.draw.shapes import Face, Group, Path, Rect, Shape
from pnp.model.colour import BLACK
from pnp.units import Size

TAB = 10.0

_CURVE_STEPS = 90
# A ruler has a number at its very middle, so a join falls this far past it.
_OFF_CENTRE = 5.0


def split(brush: Brush, face: Face, outline: Outline, room: Size) -> list[Face]:
    """The parts in reading order. Each has a tab on its right and its foot wherever another part follows."""
    ways = [(_divide(face.size.width, r.width), _divide(face.size.height, r.height)) for r in (room, room.turned())]
    (columns, width), (rows, height) = min(ways, key=lambda way: way[0][0] * way[1][0])
    parts = []
    for row in range(rows):
        for column in range(columns):
            kept = Box(column * width, row * height, width, height)
            tabs = []
            if column < columns - 1:
                tabs.append(Box(kept.right, kept.y, TAB, height))
            if row < rows - 1:
                tabs.append(Box(kept.x, kept.bottom, width, TAB))
            if part := _part(brush, face, outline, kept, tabs):
                parts.append(part)
    return parts


def _divide(length: float, room: float) -> tuple[int, float]:
    """How many parts, and the length of all but the last."""
    if length <= room:
        return 1, length
    count = math.ceil(length / (room - TAB))
    return count, min(length / count + _OFF_CENTRE / (count - 1), room - TAB)


def _part(brush: Brush, face: Face, outline: Outline, kept: Box, tabs: list[Box]) -> Face | None:
    right, bottom = max(box.right for box in (kept, *tabs)), max(box.bottom for box in (kept, *tabs))
    whole = Box(kept.x, kept.y, right - kept.x, bottom - kept.y)
    bounds = _bounds(outline, whole)
    if bounds is None or _bounds(outline, kept) is None:
        return None
    shapes: list[Shape] = [Group(face.shapes, clip=kept.grown(CUT.width / 2))]
    for tab in tabs:
        if inside := _bounds(outline, tab):
            shapes.append(Group([Path(outline, GLUE, CUT)], clip=tab.grown(CUT.width / 2)))
            word = brush.line(brush.studio.game.words("Glue"), 0, 0, small_print(7, BLACK))
            shapes.append(Group([word], *inside.centre, 270 if tab.height > tab.width else 0))
    shapes.append(Group([Rect(whole, None, CUT)], clip=outline))
    return Face(Size(bounds.width, bounds.height), [Group(shapes, -bounds.x, -bounds.y)])


def _bounds(outline: Outline, window: Box) -> Box | None:
    """The bounds of the outline's inside within `window`, found by clipping it against each side in turn."""
    points = list(flattened(outline[0], _CURVE_STEPS))
    for axis, limit, sign in ((0, window.x, 1), (0, window.right, -1), (1, window.y, 1), (1, window.bottom, -1)):
        clipped: list[Point] = []
        for here, there in pairwise([*points, *points[:1]]):
            near, far = (here[axis] - limit) * sign, (there[axis] - limit) * sign
            if near >= 0:
                clipped.append(here)
            if near * far < 0:
                share = near / (near - far)
                clipped.append((here[0] + (there[0] - here[0]) * share, here[1] + (there[1] - here[1]) * share))
        points = clipped
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return box if min(box.width, box.height) > 0.01 else None
