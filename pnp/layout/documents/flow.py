"""Breaks a document into columns and pages. It knows only heights, and nothing of what it places."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from pnp.layout.shapes import Box, Group, Shape

_HAIR = 1e-6


@dataclass(frozen=True, eq=False)
class Panel:
    """What lies behind a run of slices, drawn afresh for each column that they reach."""

    draw: Callable[[Box], Iterable[Shape]]
    padding: float = 0.0


@dataclass(slots=True)
class Slice:
    """A strip that is never split: a line of text, or a picture. It draws with its top left at the origin."""

    height: float
    draw: Callable[[], Iterable[Shape]]
    gap: float = 0.0
    """The space above it, dropped at the top of a column."""
    give: float = 0.0
    """How far the gap may grow, to bring a column down to its foot."""
    keep: bool = False
    """Whether it stays with the next slice."""
    panel: Panel | None = None
    header: Sequence[Slice] = ()
    """What is repeated above it where it starts a column."""


@dataclass
class Band:
    """Slices that flow through the same number of columns."""

    columns: int
    slices: list[Slice] = field(default_factory=list)
    new_page: bool = False


class Tier(NamedTuple):
    """The part of a band that lies on one page."""

    count: int
    columns: list[list[Slice]]

    @property
    def height(self) -> float:
        return max(map(height_of, self.columns))


def _advance(previous: Slice | None, this: Slice) -> float:
    """How much `this` adds to a column that ends with `previous`."""
    opens = this.panel is not None and (previous is None or previous.panel is not this.panel)
    padding = 2 * this.panel.padding if this.panel and opens else 0.0
    return this.height + padding + (this.gap if previous else 0.0)


def height_of(column: Sequence[Slice]) -> float:
    return sum(map(_advance, [None, *column], column))


def _fill(slices: Sequence[Slice], start: int, room: float, whole: float) -> int:
    """Where a column of height `room` ends. A keep is broken only where even a `whole` column could not hold it."""
    used, previous, end = height_of(slices[start].header), None, start
    for index in range(start, len(slices)):
        used += _advance(previous, slices[index])
        if used > room + _HAIR:
            return max(index, start + 1) if end == start and room >= whole else end
        previous = slices[index]
        if not previous.keep:
            end = index + 1
    return len(slices)


def _pour(band: Band, start: int, room: float, whole: float) -> tuple[list[list[Slice]], int]:
    columns: list[list[Slice]] = []
    while len(columns) < band.columns and start < len(band.slices):
        end = _fill(band.slices, start, room, whole)
        if end == start:
            break
        columns.append([*band.slices[start].header, *band.slices[start:end]])
        start = end
    return columns, start


def _balanced(band: Band, start: int, end: int, room: float, whole: float) -> list[list[Slice]]:
    """The same slices, in the shortest columns that hold them."""
    low, high = 0.0, room
    while band.columns > 1 and high - low > 0.3:
        middle = (low + high) / 2
        low, high = (low, middle) if _pour(band, start, middle, whole)[1] >= end else (middle, high)
    return _pour(band, start, high, whole)[0]


def paginate(bands: Iterable[Band], first: float, later: float, between: float) -> list[list[Tier]]:
    """The tiers of each page, given the height free on the first page and on later ones, and the gap between tiers."""
    pages: list[list[Tier]] = [[]]
    room = first
    for band in bands:
        start, turn = 0, band.new_page and bool(pages[-1])
        while start < len(band.slices):
            if turn:
                pages.append([])
                room = later
            whole = later if pages[-1] else room
            columns, end = _pour(band, start, room, whole)
            if columns:
                tier = Tier(band.columns, _balanced(band, start, end, room, whole))
                pages[-1].append(tier)
                room -= tier.height + between
            start, turn = end, True
    return pages


def column_shapes(column: Sequence[Slice], box: Box) -> list[Shape]:
    """A column's shapes, with its gaps widened as far as they allow towards the foot of `box`."""
    give = sum(part.give for part in column[1:])
    share = min(1.0, max(0.0, box.height - height_of(column)) / give) if give else 0.0
    shapes: list[Shape] = []
    y = box.y - column[0].gap - share * column[0].give
    for panel, group in groupby(column, lambda part: part.panel):
        run, padding = list(group), panel.padding if panel else 0.0
        top = y + run[0].gap + share * run[0].give
        y += padding
        drawn: list[Shape] = []
        for part in run:
            y += part.gap + share * part.give
            drawn.append(Group(list(part.draw()), box.x, y))
            y += part.height
        y += padding
        shapes += [*(panel.draw(Box(box.x, top, box.width, y - top)) if panel else ()), *drawn]
    return shapes
