"""How a board larger than the paper is divided among sheets."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pnp.draw.geometry import Box
from pnp.model.geometry.addresses import address
from pnp.sheets.furniture import LINE_HEIGHT, MARGIN
from pnp.sheets.seams import Axis
from pnp.units import Size

MAX_SHEETS = 400

FOOTER = LINE_HEIGHT + 1.6
"""The strip of each sheet that holds its label and scale bar."""

# Neighbouring sheets repeat a strip of the board. It is as wide as the sheets allow, between these millimetres.
LEAST_OVERLAP = 6.0
_MOST_OVERLAP = 12.0
_TURNING = 0.5
"""Turning the paper has to gain more than a near miss."""


class Tile(NamedTuple):
    column: int
    row: int
    printed: Box
    """The part of the board on this sheet."""
    kept: Box
    """The part that shows once the board is assembled."""

    @property
    def name(self) -> str:
        return address((self.column, self.row))


class Tiling(NamedTuple):
    board: Size
    paper: Size
    across: tuple[float, ...]
    """Where the upright seams lie."""
    down: tuple[float, ...]

    @property
    def columns(self) -> int:
        return len(self.across) + 1

    @property
    def rows(self) -> int:
        return len(self.down) + 1

    @property
    def sheets(self) -> int:
        return self.columns * self.rows

    def tiles(self) -> list[Tile]:
        """In reading order."""
        room = printable(self.paper)
        across = list(_spans(self.board.width, room.width, self.across))
        down = _spans(self.board.height, room.height, self.down)
        return [
            Tile(column, row, Box(x, y, width, height), Box(kept_x, kept_y, kept_width, kept_height))
            for row, (y, height, kept_y, kept_height) in enumerate(down)
            for column, (x, width, kept_x, kept_width) in enumerate(across)
        ]


def printable(paper: Size) -> Box:
    """What the margins and the footer leave of a sheet."""
    return Box(MARGIN, MARGIN, paper.width - 2 * MARGIN, paper.height - 2 * MARGIN - FOOTER)


def plan_tiling(board: Size, paper: Size) -> Tiling:
    """Even shares, on the way up of the paper that takes fewer sheets, and then the shorter seams."""

    def cost(option: Tiling) -> tuple[int, float]:
        return option.sheets, (option.columns - 1) * board.height + (option.rows - 1) * board.width

    return min(_even(board, paper), _even(board, paper.turned()), key=cost)


def _even(board: Size, paper: Size) -> Tiling:
    sides = zip(board, printable(paper)[2:], strict=True)
    across, down = (_even_seams(length, room, _count(length, room)) for length, room in sides)
    return Tiling(board, paper, across, down)


def with_seams_moved(even: Tiling, axes: Sequence[Axis], spare: Size) -> Iterator[tuple[float, Tiling]]:
    """For each way up of the paper that takes no more sheets, the seams that do least harm, and that harm.

    Every sheet is left with `spare` width and height unused. A way up that cannot do that is passed by.
    """
    for option in (even, _even(even.board, even.paper.turned())):
        room, harm = printable(option.paper), 0.0 if option is even else _TURNING
        seams: list[tuple[float, ...]] = []
        for axis, places in enumerate((option.across, option.down) if option.sheets <= even.sheets else ()):
            # A sheet with room to spare repeats a wider strip.
            most = room[axis + 2] - (spare[axis] and spare[axis] + _MOST_OVERLAP - LEAST_OVERLAP)
            more, moved = axes[axis].best(places, option.board[axis], most, LEAST_OVERLAP / 2)
            harm, seams = harm + more, [*seams, tuple(moved)]
        if seams and math.isfinite(harm):
            yield harm, Tiling(option.board, option.paper, *seams)


def _count(length: float, room: float) -> int:
    return max(1, math.ceil((length - LEAST_OVERLAP) / max(room - LEAST_OVERLAP, 0.1) - 1e-9))


def _even_seams(length: float, room: float, count: int) -> tuple[float, ...]:
    """Those that give every sheet the same share, overlap included."""
    overlap = min(_MOST_OVERLAP, (count * room - length) / (count - 1)) if count > 1 else 0.0
    return tuple(n * (length - overlap) / count + overlap / 2 for n in range(1, count))


def _spans(length: float, room: float, seams: Sequence[float]) -> Iterator[tuple[float, float, float, float]]:
    """Where each sheet's share starts, its length, and the same for what is kept. It runs on past each seam."""
    for index, (start, end) in enumerate(pairwise((0.0, *seams, length))):
        before, after = index > 0, index < len(seams)
        strip = min(_MOST_OVERLAP / 2, (room - end + start) / max(1, before + after))
        yield start - strip * before, end - start + strip * (before + after), start, end - start
