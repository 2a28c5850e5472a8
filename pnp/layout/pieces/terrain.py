"""Fold-up terrain: a roof with a wall on each side, and a glue tab at each corner."""

from zlib import crc32

from pnp.layout.boards.brush import Brush
from pnp.layout.figures import Point, polygon, rounded
from pnp.layout.pieces.printed import Net, cut_out, flat
from pnp.layout.shapes import Box, Contour, Group, Path, Rect, Shape, Stroke
from pnp.model.colour import WHITE, darkened, mix
from pnp.model.piece import Piece
from pnp.units import Size

_COURSE = 5.0
"""The height of a row of stones, about."""
GLUE = "#e2e2e2"


def terrain(brush: Brush, piece: Piece) -> Net:
    (width, depth), wall = piece.extent, piece.wall
    size, roof = Size(width + 2 * wall, depth + 2 * wall), Box(wall, wall, width, depth)
    tab = min(8.0, wall * 0.4, depth * 0.45)
    top = _roof(brush, piece)
    # Each wall hangs from one edge of the roof, so that it is upright once folded down.
    walls = (
        (roof.x, roof.bottom, 0, width),
        (roof.x, roof.y, 90, depth),
        (roof.right, roof.y, 180, width),
        (roof.right, roof.bottom, 270, depth),
    )
    shapes: list[Shape] = [Rect(Box(0, 0, *size), WHITE if brush.low_ink else GLUE), Group(top, wall, wall)]
    shapes += [Group(_wall(brush, piece, length, turn), x, y, turn) for x, y, turn, length in walls]
    quarter = [(wall, 0), (wall - tab, tab * 0.7), (wall - tab, wall - tab * 0.7), (wall, wall), (0, wall)]

    def mirrored(right: bool, bottom: bool) -> list[Point]:
        points = [(size.width - x if right else x, size.height - y if bottom else y) for x, y in quarter]
        return points[::-1] if right != bottom else points

    outline = polygon([*mirrored(False, False), *mirrored(False, True), *mirrored(True, True), *mirrored(True, False)])
    folds = [((x, 0.0), (x, size.height)) for x in (roof.x, roof.right)]
    folds += [((roof.x, y), (roof.right, y)) for y in (roof.y, roof.bottom)]
    return Net(cut_out(size, outline, shapes, folds), outline, flat(piece.extent, WHITE, top))


def _roof(brush: Brush, piece: Piece) -> list[Shape]:
    colour, box = brush.colour(piece.colour, "grey"), Box(0, 0, *piece.extent)
    side, strong = min(piece.extent), darkened(colour, 6)
    slab = box.grown(-min(3.0, side * 0.1))
    shapes: list[Shape] = [
        Rect(box, brush.tint(colour, 0.42)),
        Path(rounded(slab, 1.2), brush.tint(colour, 0.16), Stroke(strong, 0.3)),
    ]
    width, height = min(slab.width - 2, 46), min(slab.height - 2, 34)
    inner = Box(box.centre[0] - width / 2, box.centre[1] - height / 2, width, height)
    if box.height > 1.5 * box.width:
        turned = Box(-min(slab.height - 2, 46) / 2, -width / 2, min(slab.height - 2, 46), width)
        return [*shapes, Group(_sign(brush, piece, turned, strong), *box.centre, 270)]
    return [*shapes, *_sign(brush, piece, inner, strong)]


def _sign(brush: Brush, piece: Piece, box: Box, colour: str) -> list[Shape]:
    """A narrow roof has room for its name alone."""
    return brush.badge(piece.icon if box.height >= 12 or not piece.label else None, piece.label, box, colour)


def _wall(brush: Brush, piece: Piece, length: float, seed: int) -> list[Shape]:
    colour, height = brush.colour(piece.colour, "grey"), piece.wall
    courses = max(2, round(height / _COURSE))
    rise, across = height / courses, max(1, round(length / (_COURSE * 2.2)))
    run = length / across
    stones: dict[str, list[Contour]] = {}
    for row in range(courses):
        for column in range(across + row % 2):
            stone = Box((column - row % 2 / 2) * run, row * rise, run, rise).grown(-0.25)
            shade = 0.16 + crc32(f"{seed} {row} {column}".encode()) % 4 * 0.05 + 0.14 * (row == courses - 1)
            stones.setdefault(brush.tint(colour, shade), []).extend(rounded(stone, 0.7))
    edge = Stroke(mix(darkened(colour), WHITE, 0.5), 0.12) if brush.low_ink else None
    box = Box(0, 0, length, height)
    paths = [Path(tuple(contours), fill, edge) for fill, contours in stones.items()]
    return [Group([Rect(box, brush.tint(colour, 0.55)), *paths], clip=box)]
