"""Where everything on a board falls, at true size or reduced."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from pnp.diagnostics import BadValue, quoted, suggest
from pnp.draw.figures import polar, polyline
from pnp.draw.geometry import Box, Outline, Point
from pnp.model.board import Board
from pnp.model.extent import unit_length
from pnp.model.game import Game
from pnp.model.geometry import Emblem, Feature, Space, Spot
from pnp.model.geometry.addresses import Cell, parse_block
from pnp.model.wording import written
from pnp.units import MAX_BLEED, Size

# With these, 15 one-inch squares and their coordinates just span two sheets of A4.
_RAIL = 6.5
_BANNER = 9.0
_FRAME = 13.0
_NAMED = 36.0
_HEX_HEIGHT = 2 / math.sqrt(3)


@dataclass(frozen=True)
class BoardPlan:
    """The frame shrinks with `scale` only as far as its lettering allows. A `diagram` has no title.

    A template may draw on the frame, so under one the frame keeps its place.
    """

    board: Board
    scale: float = 1.0
    diagram: bool = False

    @classmethod
    def within(cls, board: Board, room: Size, diagram: bool) -> BoardPlan:
        """The largest plan, up to true size, that fits `room`."""
        low, high = 0.0, 1.0
        scale = high
        for _ in range(24):
            size = cls(board, scale, diagram).size
            if size.width <= room.width and size.height <= room.height:
                low = scale
            else:
                high = scale
            scale = (low + high) / 2
        return cls(board, max(low, 0.001), diagram)

    @cached_property
    def cell(self) -> Size:
        """A space, or one unit of an open table or of a map."""
        if self.board.is_map:
            return Size(self.scale, self.scale)
        if self.board.kind == "open":
            side = unit_length(self.board.unit) * self.scale
            return Size(side, side)
        return Size(*(side * self.scale for side in self.board.cell_size))

    @property
    def side(self) -> float:
        return min(self.cell)

    @property
    def ruled(self) -> bool:
        """Whether the frame carries coordinates."""
        return self.board.coordinates != "none"

    @cached_property
    def rail(self) -> float:
        """The frame's breadth."""
        if not self.board.framed:
            return 0.0
        if self.board.is_map:
            return min(_FRAME, min(self.board.extent) / 16) * self.scale
        if self.ruled:
            return max(_RAIL * self.scale, 4.2)
        if self.board.template:
            return _FRAME * self.scale
        return 1.2 if self.diagram else max(_FRAME * self.scale, 6.5)

    @cached_property
    def banner(self) -> float:
        """The strip above a frame with coordinates, which holds the title."""
        board = self.board
        titled = board.framed and self.ruled and board.title and (board.template or not self.diagram)
        return max(_BANNER * self.scale, 6.5) if titled else 0.0

    @property
    def slotted(self) -> bool:
        """Whether the spaces are places for cards, with gutters between them."""
        return self.board.kind == "square" and self.cell.width != self.cell.height

    @cached_property
    def margins(self) -> tuple[float, ...]:
        """Between the spaces and the frame, clockwise from the top."""
        if self.board.margins:
            return tuple(length * self.scale for length in self.board.margins)
        return (self.side * {"track": 0.16, "hex": 0.12}.get(self.board.kind, 0.05 if self.slotted else 0.0),) * 4

    @cached_property
    def field(self) -> Box:
        """The bounds of the spaces. A map's is the whole board, frame and all."""
        board, (width, height) = self.board, self.cell
        if board.is_map:
            return Box(0, 0, board.extent.width * width, board.extent.height * height)
        across: float = board.columns
        down: float = board.rows
        if board.kind == "open":
            across, down = board.surface.width, board.surface.depth
        elif board.flat_top:
            across = _HEX_HEIGHT * (0.75 * board.columns + 0.25)
            down = max(space.row + 1 + space.column % 2 / 2 for space in board.grid)
        elif board.kind == "hex":
            across = max(space.column + 1 + space.row % 2 / 2 for space in board.grid)
            down = _HEX_HEIGHT * (0.75 * board.rows + 0.25)
        top, _, _, left = self.margins
        return Box(self.rail + left, self.rail + top + self.banner, across * width, down * height)

    @property
    def window(self) -> Box:
        """All that lies inside the frame."""
        if self.board.is_map:
            return self.field.grown(-self.rail)
        (top, right, bottom, left), field = self.margins, self.field
        return Box(field.x - left, field.y - top, field.width + left + right, field.height + top + bottom)

    @property
    def inside(self) -> Box:
        """The window; or with no frame, the whole board and its bleed."""
        return self.window if self.board.framed else self.window.grown(MAX_BLEED)

    @property
    def size(self) -> Size:
        return Size(self.window.right + self.rail, self.window.bottom + self.rail)

    def point(self, x: float, y: float) -> Point:
        """A point given in spaces, or in an open table's unit."""
        return self.field.x + x * self.cell.width, self.field.y + y * self.cell.height

    def centre(self, cell: Cell) -> Point:
        column, row = cell
        if self.board.flat_top:
            return self.point(_HEX_HEIGHT * (0.75 * column + 0.5), row + 0.5 + column % 2 / 2)
        if self.board.kind == "hex":
            return self.point(column + 0.5 + row % 2 / 2, _HEX_HEIGHT * (0.75 * row + 0.5))
        return self.point(column + 0.5, row + 0.5)

    def box(self, cell: Cell) -> Box:
        (x, y), (width, height) = self.centre(cell), self.cell
        return Box(x - width / 2, y - height / 2, width, height)

    def spot(self, spot: Spot) -> Box:
        """Round a mark on an open table."""
        (x, y), width, depth = self.point(*spot.at), spot.width * self.side, spot.depth * self.side
        return Box(x - width / 2, y - depth / 2, width, depth)

    def block(self, at: str) -> Box:
        first, last = (self.box(cell) for cell in parse_block(at, self.board.columns, self.board.rows))
        left, right = min(first.x, last.x), max(first.right, last.right)
        top, bottom = min(first.y, last.y), max(first.bottom, last.bottom)
        return Box(left, top, right - left, bottom - top)

    @cached_property
    def places(self) -> list[tuple[str, Feature | Space, Box]]:
        """Every space, mark of an open table, or site of a map: its address, what it is, and its box."""
        board = self.board
        if board.kind == "open":
            return [(mark.name, mark, self.spot(Spot.of(mark))) for mark in board.marks]
        if board.is_map:
            return [(site.name, site, Box(*self.point(*site.at), 0, 0)) for site in board.network]
        return [(str(space), space, self.box(space.cell)) for space in board.grid]

    def finder(self, game: Game) -> Callable[[str], Box]:
        """Finds the first space of an untranslated name, or on a grid an address or a block. Raises BadValue."""
        named = {written(game.restored(what.name)): box for _, what, box in reversed(self.places) if what.name}
        addressed = self.board.kind != "open" and not self.board.is_map

        def find(where: str) -> Box:
            if where in named:
                return named[where]
            if addressed and (not named or any(map(str.isdigit, where))):
                return self.block(where)
            raise BadValue(f"the board has no space {quoted(where)}", suggest(where, named))

        return find

    def shows_name(self, emblem: Emblem) -> bool:
        """Reduced, small emblems all lose their names, and not only those whose names are long."""
        return self.scale == 1 or self.block(emblem.at).width >= _NAMED

    def corners(self, cell: Cell, inset: float = 0.0) -> list[Point]:
        """Clockwise."""
        if self.board.kind == "hex":
            radius = (self.side / 2 - inset) * _HEX_HEIGHT
            first = 0 if self.board.flat_top else -90
            return [polar(*self.centre(cell), radius, first + 60 * turn) for turn in range(6)]
        box = self.box(cell).grown(-inset)
        return [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]

    def edges(self, cells: Iterable[Cell], inner: bool = False) -> Outline:
        """The border of a group of spaces, and with `inner` the lines between them too, each once."""
        seen: Counter[tuple[Point, ...]] = Counter()
        for cell in cells:
            # The small nudge keeps a shared corner from rounding two ways.
            points = [(round(x + 1e-7, 3), round(y + 1e-7, 3)) for x, y in self.corners(cell)]
            seen.update(tuple(sorted(pair)) for pair in zip(points, points[1:] + points[:1], strict=True))
        return tuple(part for ends, times in seen.items() if inner or times == 1 for part in polyline(ends))
