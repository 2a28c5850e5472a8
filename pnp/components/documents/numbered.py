"""Pictures with numbers on them: a card with call-outs, and a game set up on the table."""

from collections.abc import Iterable, Iterator, Sequence

from pnp.components.documents.look import Look
from pnp.components.documents.parts import Anatomy, Laid
from pnp.components.documents.pictures import miniature
from pnp.diagnostics import Place
from pnp.draw.figures import circle, polyline, rounded
from pnp.draw.geometry import IDENTITY, Box, Matrix, Point
from pnp.draw.shapes import Face, Group, Path, Shape, Shared, Stroke
from pnp.model.colour import WHITE
from pnp.units import POINT, Size

_PILE, _DEEPEST = 0.9, 5
"""Millimetres between the layers of a pile, and how many are drawn."""


def parts_of(face: Face) -> dict[str, Box]:
    """Where each element lies, by its id; and by each column that it shows, with text before anything else."""
    drawn = list(_elements(face.shapes, IDENTITY))
    by_column = {key: box for group, box in sorted(drawn, key=_is_text) if group.source for key in group.source.columns}
    return by_column | {group.source.element: box for group, box in drawn if group.source and group.source.element}


def _is_text(found: tuple[Group, Box]) -> tuple[bool, int]:
    source = found[0].source
    return (bool(source.ink), -len(source.columns)) if source else (False, 0)


def _elements(shapes: Iterable[Shape], matrix: Matrix) -> Iterator[tuple[Group, Box]]:
    for shape in shapes:
        if isinstance(shape, Shared):
            yield from _elements(shape.children, matrix)
        elif isinstance(shape, Group):
            inner = shape.placement.then(matrix)
            if shape.source and (box := shape.source.ink or shape.source.box):
                yield shape, inner.box(box)
            yield from _elements(shape.children, inner)


def _radius(look: Look) -> float:
    return 0.66 * look.em


def _pin(look: Look, number: int, at: Point, place: Place) -> Shape:
    """Like the number of a step, in a white ring that sets it off from any picture."""
    accent, solid, radius = look.palette.accent, bool(look.palette.tint), _radius(look)
    style = look.style(0.84, WHITE if solid else accent)._replace(bold=True, align="centre")
    return Group(
        [
            Path(circle(*at, radius + 0.4), WHITE),
            Path(circle(*at, radius), accent if solid else WHITE, Stroke(accent, 0.2)),
            look.studio.label(str(number), at[0], at[1] + 0.34 * style.size * POINT, style, place),
        ]
    )


def anatomy_face(look: Look, figure: Anatomy, room: Size, place: Place) -> Face:
    """The card between two columns of numbers, each with a line to the part that it names."""
    face, radius = figure.face, _radius(look)
    gutter, pitch = 2 * radius + 4, 2 * radius + 1.2
    scale = max(0.01, min(1.0, (room.width - 2 * gutter) / face.size.width, room.height / face.size.height))
    width, height = (side * scale for side in face.size)
    trim, placing = Box(0, 0, *face.size), Matrix.placing(gutter, 0, 0, scale)
    boxes = [placing.box(box.within(trim)) for box in figure.parts]
    sides: tuple[list[int], list[int]] = ([], [])
    texts = [placing.box(box) for group, box in _elements(face.shapes, IDENTITY) if _is_text((group, box))[0]]
    for index, box in enumerate(boxes):
        # A line comes from the side where it crosses no words, or else the nearer one, or else the emptier.
        level = [text for text in texts if text.y - 1 < box.centre[1] < text.bottom + 1]
        crossed = sum(text.right <= box.x for text in level) - sum(text.x >= box.right for text in level)
        lean = int((box.centre[0] - gutter - width / 2) / (width / 8))
        sides[(crossed or lean or len(sides[0]) - len(sides[1])) > 0].append(index)
    height = max(height, pitch * max(map(len, sides)))
    shapes = [miniature(look, face, gutter, 0, scale)]
    for right, indices in enumerate(sides):
        indices.sort(key=lambda index: boxes[index].centre[1])
        levels = _spread([boxes[index].centre[1] for index in indices], pitch, height)
        x, edge = (2 * gutter + width - radius - 0.5, gutter + width) if right else (radius + 0.5, gutter)
        for index, y in zip(indices, levels, strict=True):
            box = boxes[index]
            end = (box.right if right else box.x) + (1 if right else -1) * bool(box.width), box.centre[1]
            leader = polyline([(x, y), (edge, end[1]), end])
            shapes += [Path(leader, None, Stroke(WHITE, 0.7, round=True)), Path(circle(*end, 0.8), WHITE)]
            shapes.append(Path(leader, None, Stroke(look.palette.accent, 0.25, round=True)))
            shapes += [Path(circle(*end, 0.5), look.palette.accent), _pin(look, index + 1, (x, y), place)]
    return Face(Size(width + 2 * gutter, height), shapes)


def _spread(levels: Sequence[float], pitch: float, height: float) -> list[float]:
    """Rising levels, moved until they are `pitch` apart and within `height`."""
    spread: list[float] = []
    for level in levels:
        spread.append(max(level, spread[-1] + pitch if spread else pitch / 2))
    return [min(level, height - pitch * (len(spread) - index - 0.5)) for index, level in enumerate(spread)]


def _bounds(thing: Laid) -> Box:
    width, height = thing.face.size
    box = Matrix.placing(*thing.at, thing.turn).box(Box(-width / 2, -height / 2, width, height))
    depth = _PILE * (min(thing.count, _DEEPEST) - 1)
    return box._replace(width=box.width + depth, height=box.height + depth)


def setup_face(look: Look, things: Sequence[Laid], room: Size, place: Place) -> Face:
    """The components at one scale on a tinted table. Those with a label are numbered at their top left."""
    boxes, rim = [_bounds(thing) for thing in things], _radius(look) + 1.5
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    whole = Size(max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)
    scale = min(1.0, *(max(1.0, free - 2 * rim) / side for free, side in zip(room, whole, strict=True)))
    size = Size(*(side * scale + 2 * rim for side in whole))
    placing = Matrix.placing(rim - left * scale, rim - top * scale, 0, scale)
    cloth = Path(rounded(Box(0, 0, *size).grown(-0.1), 2), look.palette.tint, Stroke(look.palette.hairline, 0.2))
    shapes: list[Shape] = [cloth]
    for thing in things:
        x, y = (-side * scale / 2 for side in thing.face.size)
        small = Shared([miniature(look, thing.face, x, y, scale)])
        for layer in reversed(range(min(thing.count, _DEEPEST))):
            shapes.append(Group([small], *placing.point(*(at + layer * _PILE for at in thing.at)), thing.turn))
    labelled = (placing.box(box) for thing, box in zip(things, boxes, strict=True) if thing.label)
    for number, box in enumerate(labelled, 1):
        clear = _radius(look) * 0.6 * (min(box.width, box.height) < 5 * _radius(look))  # It must not hide a token.
        shapes.append(_pin(look, number, (max(box.x - clear, rim - 1), max(box.y - clear, rim - 1)), place))
    return Face(size, shapes)
