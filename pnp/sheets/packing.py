"""Packs runs of like pieces onto sheets, in straight rows.

Each run stands as a grid, and the room beside and below a grid is parted by straight cuts. So a ruler or a trimmer can
free every grid, and then every row, with cuts that go right across what is left of the sheet.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.diagnostics import BadValue
from pnp.draw.geometry import Box
from pnp.units import Size

_SLACK = 1e-6
_SMALLEST_SPACE = 5


class PieceRun(NamedTuple):
    """Pieces that take the same room."""

    size: Size
    pieces: int
    gap: float
    """Between neighbours; with 0 they share their cuts."""
    together: bool = False
    """Whether it starts a new sheet rather than be parted."""


class Slot(NamedTuple):
    run: int
    """An index into the runs given."""
    item: int
    """Which piece of the run."""
    box: Box
    turned: bool
    shared: tuple[bool, bool, bool, bool]
    """Whether a neighbour shares the cut at its left, top, right and bottom."""


class _Grid(NamedTuple):
    """The most of a run that a space takes one way up."""

    turned: bool
    columns: int
    rows: int

    @property
    def capacity(self) -> int:
        return self.columns * self.rows


class _Sheet(NamedTuple):
    slots: list[Slot]
    spaces: list[Box]


def fits(size: Size, room: Size) -> bool:
    """Either way up."""
    return min(size) <= min(room) + _SLACK and max(size) <= max(room) + _SLACK


def pack(runs: Sequence[PieceRun], room: Size, gap: float) -> list[list[Slot]]:
    """Each sheet's slots, with `gap` between one run and the next. Pieces are turned only where that saves a sheet."""
    if not all(fits(run.size, room) for run in runs):
        raise BadValue("a piece is larger than the sheet", "split it first")
    ways = ([way * (run.size.width - run.size.height) > 0 for run in runs] for way in (0, 1, -1))
    return min((_fill(runs, turns, room, gap) for turns in ways), key=len)


def _fill(runs: Sequence[PieceRun], turns: Sequence[bool], room: Size, gap: float) -> list[list[Slot]]:
    def height(number: int) -> float:
        upright = _grids(runs[number], Box(0, 0, *room), turns[number])[0]
        return runs[number].size[turns[number] != bool(upright.capacity)]

    sheets: list[_Sheet] = []
    for number in sorted(range(len(runs)), key=height, reverse=True):
        run, done = runs[number], 0
        while done < run.pieces:
            # The rest of a run that was parted goes on the next sheet.
            found = None if done else next(_places(sheets, run, turns[number], room), None)
            if found is None:
                sheets.append(_Sheet([], [Box(0, 0, *room)]))
                grids = _grids(run, sheets[-1].spaces[0], turns[number])
                found = sheets[-1], sheets[-1].spaces[0], max(grids, key=lambda g: min(g.capacity, run.pieces - done))
            done = _set(*found, run, number, done, gap)
    return [sheet.slots for sheet in sheets]


def _grids(run: PieceRun, space: Box, turned: bool) -> list[_Grid]:
    """The preferred way up, and then the other."""

    def along(room: float, side: float) -> int:
        return int((room + run.gap + _SLACK) // (side + run.gap))

    return [
        _Grid(way, along(space.width, run.size[way]), along(space.height, run.size[not way]))
        for way in (turned, not turned)
    ]


def _places(sheets: Sequence[_Sheet], run: PieceRun, turned: bool, room: Size) -> Iterator[tuple[_Sheet, Box, _Grid]]:
    """Spaces that take the whole run; and then the foot of the last sheet, if whole rows of it can start there."""
    for sheet in sheets:
        for space in sheet.spaces:
            yield from ((sheet, space, grid) for grid in _grids(run, space, turned) if grid.capacity >= run.pieces)
    for space in sheets[-1].spaces if sheets and not run.together else ():
        if space.width == room.width and (grid := _grids(run, space, turned)[0]).capacity:
            yield sheets[-1], space, grid


def _set(sheet: _Sheet, space: Box, grid: _Grid, run: PieceRun, number: int, done: int, gap: float) -> int:
    """Sets the run's next pieces at the top left of a space, and gives how many of the run are then set."""
    count = min(grid.capacity, run.pieces - done)
    columns, (width, height) = min(grid.columns, count), run.size.turned() if grid.turned else run.size
    for at in range(count):
        row, column = divmod(at, columns)
        box = Box(space.x + column * (width + run.gap), space.y + row * (height + run.gap), width, height)
        beside = (column > 0, row > 0, column + 1 < columns and at + 1 < count, at + columns < count)
        sheet.slots.append(Slot(number, done + at, box, grid.turned, (False,) * 4 if run.gap else beside))
    right, bottom = space.x + columns * (width + run.gap) - run.gap, box.bottom
    beside_it = Box(right + gap, space.y, space.right - right - gap, bottom - space.y)
    below_it = Box(space.x, bottom + gap, space.width, space.bottom - bottom - gap)
    at = sheet.spaces.index(space)
    sheet.spaces[at : at + 1] = [rest for rest in (beside_it, below_it) if min(rest[2:]) > _SMALLEST_SPACE]
    return done + count
