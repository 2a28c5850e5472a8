"""Fold-up terrain: a roof with a wall on each side, and a glue tab at each corner."""

from collections.abc import Iterator
from random import Random

from pnp.components.brush import Brush
from pnp.components.faces import Blank
from pnp.components.pieces.looks import PieceLook
from pnp.components.pieces.printed import GLUE, Made, Net, creases, flat
from pnp.draw.cut_line import CutLine
from pnp.draw.figures import polar, polygon, rounded
from pnp.draw.geometry import Box, Contour, Outline, Point
from pnp.draw.shapes import Face, Group, Path, Rect, Shape, Stroke
from pnp.model.colour import WHITE, darkened, mix
from pnp.model.piece import Piece
from pnp.units import Size

_COURSE = 5.0
"""The height of a row of stones, about."""
_LEAF = 4.2


def terrain(look: PieceLook) -> Made:
    """A template draws the roof, and another may draw each wall."""
    brush, piece = look.brush, look.piece
    (width, depth), wall = piece.extent, piece.wall
    size, roof = Size(width + 2 * wall, depth + 2 * wall), Box(wall, wall, width, depth)
    tab = min(8.0, wall * 0.4, depth * 0.45)
    if piece.template:
        top = look.face("template", "", Blank(piece.extent))
    else:
        top = flat(piece.extent, WHITE, _roof(brush, piece))
    # Each wall hangs from one edge of the roof, so that it is upright once folded down.
    walls = (
        (roof.x, roof.bottom, 0, width),
        (roof.x, roof.y, 90, depth),
        (roof.right, roof.y, 180, width),
        (roof.right, roof.bottom, 270, depth),
    )
    shapes: list[Shape] = [Rect(Box(0, 0, *size), WHITE if brush.low_ink else GLUE), top.placed(wall, wall)]
    shapes += [Group(_wall(look, Size(length, wall), turn), x, y, turn) for x, y, turn, length in walls]
    quarter = [(wall, 0), (wall - tab, tab * 0.7), (wall - tab, wall - tab * 0.7), (wall, wall), (0, wall)]

    def mirrored(right: bool, bottom: bool) -> list[Point]:
        points = [(size.width - x if right else x, size.height - y if bottom else y) for x, y in quarter]
        return points[::-1] if right != bottom else points

    outline = polygon([*mirrored(False, False), *mirrored(False, True), *mirrored(True, True), *mirrored(True, False)])
    folds = [((x, 0.0), (x, size.height)) for x in (roof.x, roof.right)]
    folds += [((roof.x, y), (roof.right, y)) for y in (roof.y, roof.bottom)]
    net = Face(size, shapes, outline=CutLine("drawn", size, outline))
    return Made(top, None, (Net(net, creases(folds), bleeds=False),))


def _wall(look: PieceLook, size: Size, seed: int) -> list[Shape]:
    box = Box(0, 0, *size)
    if look.piece.walls:
        return [Group(look.face("walls", "", Blank(size)).shapes, clip=box)]
    return _covered(look.brush, look.piece, box, seed)


def _roof(brush: Brush, piece: Piece) -> list[Shape]:
    colour, box = brush.colour(piece.colour, "grey"), Box(0, 0, *piece.extent)
    side, strong = min(piece.extent), darkened(colour, 6)
    slab = box.grown(-min(3.0, side * 0.1))
    ground: list[Shape] = [Rect(box, brush.tint(colour, 0.42))]
    if piece.pattern == "leaves":
        ground = _covered(brush, piece, box, 1)
        width, depth = min(slab.width, 28), min(slab.height, 28)
        slab = Box(box.centre[0] - width / 2, box.centre[1] - depth / 2, width, depth)
    shapes = [
        *ground,
        Path(rounded(slab, 1.2), brush.tint(colour, 0.16), Stroke(strong, 0.3)),
    ]
    width, height = min(slab.width - 2, 56), min(slab.height - 2, 52)
    inner = Box(box.centre[0] - width / 2, box.centre[1] - height / 2, width, height)
    if box.height > 1.5 * box.width:
        turned = Box(-min(slab.height - 2, 56) / 2, -width / 2, min(slab.height - 2, 56), width)
        return [*shapes, Group(_sign(brush, piece, turned, strong), *box.centre, 270)]
    return [*shapes, *_sign(brush, piece, inner, strong)]


def _sign(brush: Brush, piece: Piece, box: Box, colour: str) -> list[Shape]:
    """A narrow roof has room for its name alone."""
    return brush.badge(piece.icon if box.height >= 12 or not piece.label else None, piece.label, box, colour)


def _covered(brush: Brush, piece: Piece, box: Box, seed: int) -> list[Shape]:
    """`box` filled with the piece's pattern, in a few shades of its colour."""
    colour, chance = brush.colour(piece.colour, "grey"), Random(seed)
    if piece.pattern == "plain":
        return [Rect(box, brush.tint(colour, 0.3))]
    shades: dict[str, list[Contour]] = {}
    for outline in _leaves(box, chance) if piece.pattern == "leaves" else _stones(box):
        shades.setdefault(brush.tint(colour, 0.16 + chance.randrange(4) * 0.06), []).extend(outline)
    edge = Stroke(mix(darkened(colour), WHITE, 0.5), 0.12) if brush.low_ink else None
    paths = [Path(tuple(contours), fill, edge) for fill, contours in shades.items()]
    return [Group([Rect(box, brush.tint(colour, 0.55)), *paths], clip=box)]


def _stones(box: Box) -> Iterator[Outline]:
    courses, across = max(2, round(box.height / _COURSE)), max(1, round(box.width / (_COURSE * 2.2)))
    rise, run = box.height / courses, box.width / across
    for row in range(courses):
        for column in range(across + row % 2):
            yield rounded(Box((column - row % 2 / 2) * run, row * rise, run, rise).grown(-0.25), 0.7)


def _leaves(box: Box, chance: Random) -> Iterator[Outline]:
    for row in range(int(box.height / _LEAF) + 2):
        for column in range(int(box.width / _LEAF) + 2):
            x, y, angle = (column - row % 2 / 2) * _LEAF, row * _LEAF, chance.uniform(0, 180)
            stalk, tip = polar(x, y, _LEAF * 0.68, angle), polar(x, y, -_LEAF * 0.68, angle)
            left, right = polar(x, y, _LEAF * 0.45, angle + 90), polar(x, y, _LEAF * 0.45, angle - 90)
            yield (Contour((stalk, (*left, *left, *tip), (*right, *right, *stalk)), True),)
