"""Dice: a paper net to fold and glue, or stickers for a blank die."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pnp.components.faces import Blank
from pnp.components.pieces.looks import PieceLook
from pnp.components.pieces.printed import GLUE, Made, Net, creases
from pnp.components.pieces.solids import solid, unfolded
from pnp.draw.cut_line import CutLine, line_through
from pnp.draw.figures import polygon
from pnp.draw.geometry import Box, Point
from pnp.draw.shapes import Face, Group, Rect, Shape
from pnp.model.colour import WHITE

_STICKER = 0.85
"""A sticker's size over that of its face, which keeps it off a die's rounded edges."""
_OVERLAP = 0.05
"""So that no hairline of paper shows between faces."""


class _Field(NamedTuple):
    """A polygon as something to draw on."""

    line: CutLine
    origin: complex
    """Where the top left of its bounding box lies."""


def _point(at: complex) -> Point:
    return at.real, at.imag


def _field(points: Sequence[complex]) -> _Field:
    line, origin = line_through([_point(each) for each in points])
    return _Field(line, complex(*origin))


def die(look: PieceLook) -> Made:
    piece = look.piece
    count, size = len(piece.die_faces), piece.extent.width
    points = [point * size * (_STICKER if piece.stickers else 1) for point in solid(count).polygon]
    field = _field(points)
    sides = tuple(_d4_faces(look, points) if count == 4 else _results(look, points, count == 6))
    nets = tuple(map(Net, sides)) if piece.stickers else (_net(look, sides, field.origin),)
    return Made(sides[0], None, nets, sides)


def _results(look: PieceLook, points: Sequence[complex], square: bool = False) -> list[Face]:
    """Each result of the die, drawn in a polygon that is the same either side of its upright axis."""
    (line, origin), results = _field(points), look.piece.die_faces
    edges = list(pairwise([*points, points[0]]))
    axis = (complex(0, origin.imag + line.size.height * step / 200) for step in range(201))
    reach, middle = max((min(((at - a) / (b - a)).imag * abs(b - a) for a, b in edges), at.imag) for at in axis)
    labels = [str(result.label) for result in results]
    return [
        look.face(
            "template",
            "die-face",
            Blank(line.size, None if square else line),
            label=label,
            icon=result.icon,
            art=result.art,
            colour=result.colour or look.piece.colour or "accent",
            side=number,
            dotted=label in ("6", "9") and {"6", "9"} <= set(labels),
            middle=middle - origin.imag,
            reach=reach,
        )
        for number, (label, result) in enumerate(zip(labels, results, strict=True), 1)
    ]


def _d4_faces(look: PieceLook, points: Sequence[complex]) -> list[Face]:
    """A d4 lands with a corner up, so each face shows at each corner the result of that corner."""
    top, right, left = points
    third = [top, (top + right) / 2, 0j, (top + left) / 2]
    results, whole, corner = _results(look, third), _field(points), _field(third).origin
    wedge = polygon(_point(point * 4 + 1j * _OVERLAP) for point in third)
    faces = []
    for corners in solid(4).faces:
        shown = [results[number] for number in corners]
        shapes = [
            Group([Group(each.shapes, *_point(corner))], *_point(-whole.origin), 120 * turn, clip=wedge)
            for turn, each in enumerate(shown)
        ]
        edge = shown[0].edge if len({each.edge for each in shown}) == 1 else None
        faces.append(Face(whole.line.size, shapes, edge, "".join(each.fingerprint for each in shown), whole.line))
    return faces


def _net(look: PieceLook, sides: Sequence[Face], origin: complex) -> Net:
    """Turned to take the least paper. `origin` is the top left of a face, about its middle."""
    count = len(sides)
    net = unfolded(count, look.piece.extent.width)
    ways = [abs(b - a) / (b - a) for a, b in net.folds]
    way = min(ways, key=lambda way: round(math.prod(_field([point * way for point in net.outline]).line.size), 3))
    line, corner = _field([point * way for point in net.outline])
    shapes: list[Shape] = [Rect(Box(0, 0, *line.size), WHITE if look.brush.low_ink else GLUE)]
    for value, (turn, shift) in zip(solid(count).values, net.faces, strict=True):
        face, at = sides[value - 1], (origin * turn + shift) * way - corner
        paper = [] if face.edge else [Rect(Box(0, 0, *face.size), WHITE)]
        degrees = math.degrees(cmath.phase(turn * way))
        shapes.append(Group([*paper, *face.shapes], *_point(at), degrees, clip=face.cut(_OVERLAP)))
    folds = creases([_point(end * way - corner) for end in fold] for fold in net.folds)
    return Net(Face(line.size, shapes, outline=line), folds, bleeds=False)
