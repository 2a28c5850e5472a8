"""How a board larger than the paper is divided among sheets."""

import math
from typing import NamedTuple

from pnp.draw.geometry import Box
from pnp.model.geometry.addresses import address
from pnp.sheets.furniture import LINE_HEIGHT, MARGIN
from pnp.units import Size

MAX_SHEETS = 400

FOOTER = LINE_HEIGHT + 1.6
"""The strip of each sheet that holds its label and scale bar."""

# Neighbouring sheets repeat a strip of the board. It is as wide as the sheets allow, between these millimetres.
LEAST_OVERLAP = 6.0
_MOST_OVERLAP = 12.0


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
    columns: int
    rows: int

    @property
    def sheets(self) -> int:
        return self.columns * self.rows

    def tiles(self) -> list[Tile]:
        """In reading order."""
        room = printable(self.paper)
        across = _spans(self.board.width, room.width, self.columns)
        down = _spans(self.board.height, room.height, self.rows)
        return [
            Tile(column, row, Box(x, y, width, height), Box(kept_x, kept_y, kept_width, kept_height))
            for row, (y, height, kept_y, kept_height) in enumerate(down)
            for column, (x, width, kept_x, kept_width) in enumerate(across)
        ]


def printable(paper: Size) -> Box:
    """What the margins and the footer leave of a sheet."""
    return Box(MARGIN, MARGIN, paper.width - 2 * MARGIN, paper.height - 2 * MARGIN - FOOTER)


def plan_tiling(board: Size, paper: Size) -> Tiling:
    """The way up of the paper that takes fewer sheets, and then the shorter seams."""

    def tiling(sheet: Size) -> Tiling:
        room = printable(sheet)
        return Tiling(board, sheet, _count(board.width, room.width), _count(board.height, room.height))

    def cost(option: Tiling) -> tuple[int, float]:
        return option.sheets, (option.columns - 1) * board.height + (option.rows - 1) * board.width

    return min(tiling(paper), tiling(paper.turned()), key=cost)


def _count(length: float, room: float) -> int:
    return max(1, math.ceil((length - LEAST_OVERLAP) / max(room - LEAST_OVERLAP, 0.1) - 1e-9))


def _spans(length: float, room: float, count: int) -> list[tuple[float, float, float, float]]:
    """Equal spans: where each starts, its length, and the same for what is kept. A seam halves the overlap."""
    overlap = min(_MOST_OVERLAP, (count * room - length) / (count - 1)) if count > 1 else 0.0
    step = (length - overlap) / count
    seams = [0.0, *(n * step + overlap / 2 for n in range(1, count)), length]
    return [(n * step, step + overlap, seams[n], seams[n + 1] - seams[n]) for n in range(count)]
