"""What helps to join a tiled board: marks along the seams, and a map with the steps."""

from collections.abc import Iterator

from pnp.components.boards.design import BoardBrush
from pnp.components.boards.drawing import draw
from pnp.components.boards.plan import BoardPlan
from pnp.components.brush import heading
from pnp.draw.figures import polygon, rounded
from pnp.draw.geometry import Box
from pnp.draw.lines import CUT
from pnp.draw.shapes import Group, Path, Rect, Shape, Shared, Stroke, line
from pnp.draw.text.style import Style
from pnp.model.catalogue import phrase
from pnp.model.colour import BLACK, WHITE
from pnp.sheets.tiling import Tile, Tiling, printable
from pnp.units import Size

# The assembly guide shares the board's sheets where it finds this much room, and otherwise takes its own.
_GUIDE = (Size(150, 42), Size(55, 180))
SPARE_FOR_GUIDE = (Size(0, 54), Size(63, 0))
"""What a sheet must leave unused for those, with the gaps round them."""
_STEPS = (
    phrase("Print at 100%, and check the scale bar with a ruler."),
    phrase("Where a sheet has a black line along its top or left, cut the line off."),
    phrase(
        "Start with A1 and work along each row. Glue each sheet over the striped edges of those before it, "
        "with its ticks on the arrowheads."
    ),
    phrase("Cut round the finished board."),
)


def seams(tiling: Tiling, tile: Tile) -> Iterator[Shape]:
    """Marks in the strips that are cut off or covered. Only a short tick is left on the finished board."""
    kept, printed = tile.kept, tile.printed
    # Each edge is drawn as if it ran along the x axis, with the waste above it.
    edges = (
        (tile.row > 0, True, kept.x, kept.y, 0, kept.width, kept.y - printed.y),
        (tile.column < tiling.columns - 1, False, kept.right, kept.y, 90, kept.height, printed.right - kept.right),
        (tile.row < tiling.rows - 1, False, kept.right, kept.bottom, 180, kept.width, printed.bottom - kept.bottom),
        (tile.column > 0, True, kept.x, kept.bottom, 270, kept.height, kept.x - printed.x),
    )
    for joined, cut, x, y, angle, length, waste in edges:
        if joined:
            yield Group(list(_cut_edge(length, waste) if cut else _glued_edge(length, waste)), x, y, angle)


def _cut_edge(length: float, waste: float) -> Iterator[Shape]:
    yield Rect(Box(-waste, -0.75, length + 2 * waste, 0.75), WHITE)
    yield Rect(Box(-waste, -0.25, length + 2 * waste, 0.25), BLACK)
    for x in _mark_places(length):
        yield from (line(x, -waste, x, 1.2, Stroke(WHITE, 0.5)), line(x, -waste, x, 1.2, CUT))


def _glued_edge(length: float, waste: float) -> Iterator[Shape]:
    """The picture runs on a little past the seam, so that a slight gap does not show."""
    clear = waste - 1.2
    yield Rect(Box(0, -waste, length + 2 * waste, clear), WHITE)
    stripes = (
        polygon([(x, -waste), (x + 1, -waste), (x + 1 + clear, -1.2), (x + clear, -1.2)])
        for x in range(0, int(length - clear), 4)
    )
    yield Path(tuple(stripe[0] for stripe in stripes), "#c8c8c8")
    for x in _mark_places(length):
        yield Path(polygon([(x, -0.3), (x - 1.8, -waste), (x + 1.8, -waste)]), BLACK, Stroke(WHITE, 0.2))
        yield from (line(x, -0.3, x, 1.2, Stroke(WHITE, 0.5)), line(x, -1, x, 1.2, CUT))


def _mark_places(length: float) -> tuple[float, float]:
    return length * 0.15, length * 0.85


def room_for_guide(tiling: Tiling) -> Box | None:
    """The spare part of as many sheets as can be, below the board or beside it, where that is large enough."""
    shares = {Size(*tile.printed[2:]) for tile in tiling.tiles()}
    widths, heights = (sorted(set(sides), reverse=True) for sides in zip(*shares, strict=True))
    largest = (Size(widths[min(n, len(widths) - 1)], heights[min(n, len(heights) - 1)]) for n in range(len(shares)))
    return next(filter(None, (_spare(printable(tiling.paper), used) for used in largest)), None)


def leaves_free(tiling: Tiling, tile: Tile, box: Box) -> bool:
    """Whether a sheet's share of the board keeps clear of the room for the guide."""
    room = printable(tiling.paper)
    return room.x + tile.printed.width + 4 < box.x or room.y + tile.printed.height + 4 < box.y


def _spare(room: Box, used: Size) -> Box | None:
    below = Box(room.x, room.y + used.height + 8, room.width, room.height - used.height - 12)
    beside = Box(room.x + used.width + 8, room.y, room.width - used.width - 8, room.height - 4)
    roomy = (box for box in (below, beside) for least in _GUIDE if box.width >= least[0] and box.height >= least[1])
    return next(roomy, None)


class Guide:
    """A small picture of the board with its sheets named, and the steps that join them."""

    def __init__(self, brush: BoardBrush, tiling: Tiling, title: str, box: Box, plan: BoardPlan) -> None:
        alone, wide = min(box.width, box.height) > 150, box.width > box.height * 1.3
        room = Size(box.width, box.height * 0.62)
        if wide:
            room = Size(box.width * 0.55, box.height if alone else min(box.height, 52))
        self._brush, self._box, self._full, self._small = brush, box, plan, BoardPlan.within(plan.board, room, False)
        face, size = draw(brush, self._small), 10.0 if alone else 8.0
        shapes: list[Shape] = [face.placed(box.x, box.y)]
        shapes += [shape for tile in tiling.tiles() for shape in self._tile(tile, WHITE, BLACK)]
        finished = Size(*map(round, plan.size))
        words = brush.studio.game.words
        about = words(
            "{sheets} sheets, {across} across and {down} down, make a board of {size}.",
            sheets=tiling.sheets,
            across=tiling.columns,
            down=tiling.rows,
            size=finished,
        )
        steps = [f"**{number}.** {words(step)}" for number, step in enumerate(_STEPS, 1)]
        paragraphs = [(title, heading(size * 1.5, brush.ink)._replace(align="left"))]
        paragraphs += [(text, Style(size, brush.ink)) for text in (about, *steps)]
        x, y = (box.x + face.size.width + 6, box.y) if wide else (box.x, box.y + face.size.height + 6)
        for text, style in paragraphs:
            block = brush.studio.block(text, box.right - x, style, brush.place)
            shapes += block.shapes(x, y)
            y += block.height + size * 0.14
        self._shared = Shared(shapes)

    def shapes(self, current: Tile | None = None) -> list[Shape]:
        """With the `current` sheet picked out."""
        return [self._shared, *(self._tile(current, BLACK, WHITE) if current else ())]

    def _on_map(self, at: float, axis: int) -> float:
        """The small board's frame is broader for its size, so a seam is placed by the spaces that it crosses."""
        full, small = self._full, self._small
        if not 0.01 < at < full.size[axis] - 0.01:
            return self._box[axis] + (small.size[axis] if at > 0.01 else 0)
        return self._box[axis] + small.field[axis] + (at - full.field[axis]) * small.scale

    def _tile(self, tile: Tile, fill: str, mark: str) -> list[Shape]:
        x, y = self._on_map(tile.kept.x, 0), self._on_map(tile.kept.y, 1)
        box = Box(x, y, self._on_map(tile.kept.right, 0) - x, self._on_map(tile.kept.bottom, 1) - y)
        side = min(box.width * 0.9, box.height * 0.9, 9)
        tag = Box(box.centre[0] - side / 2, box.centre[1] - side / 3, side, side / 1.5)
        return [
            Rect(box, None, Stroke(WHITE, 0.7)),
            Rect(box, None, Stroke(BLACK, 0.25)),
            Path(rounded(tag, side / 6), fill, Stroke(mark, 0.25)),
            *self._brush.words(tile.name, tag.grown(-0.3), heading(side * 1.3, mark)),
        ]
