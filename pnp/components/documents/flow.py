"""Breaks a document into columns and pages. It knows only heights, and nothing of what it places."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Shape

_HAIR = 1e-6
_HOLE = 22.0
"""Millimetres left empty at the foot of a column, past which a picture floats."""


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
    opens: bool = False
    """Whether it starts a paragraph, a list or the like, so that a picture may come before it."""
    floats: bool = False
    """Whether it may wait for the next column while the text goes on."""
    panel: Panel | None = None
    header: Sequence[Slice] = ()
    """What is repeated above it where it starts a column."""
    stretch: Callable[[float], Iterable[Shape]] | None = None
    """Draws it at a greater height. The slices that have this share whatever their page has to spare."""


@dataclass
class ColumnSection:
    """Slices that flow through the same number of columns."""

    columns: int
    slices: list[Slice] = field(default_factory=list)
    new_page: bool = False


class Tier(NamedTuple):
    """The part of a band that lies on one page."""

    across: int
    """How many columns it has room for."""
    columns: list[list[Slice]]

    @property
    def height(self) -> float:
        return max(map(height_of, self.columns))


def _advance(previous: Slice | None, this: Slice) -> float:
    """How much `this` adds to a column that ends with `previous`."""
    new = this.panel is not None and (previous is None or previous.panel is not this.panel)
    padding = 2 * this.panel.padding if this.panel and new else 0.0
    return this.height + padding + (this.gap if previous else 0.0)


def height_of(column: Sequence[Slice]) -> float:
    return sum(map(_advance, [None, *column], column))


def _fill(slices: Sequence[Slice], room: float, whole: float) -> tuple[list[Slice], list[Slice]]:
    """The slices that a column of height `room` takes, and the rest.

    A keep is broken only where even a `whole` column could not hold it. A picture that would leave a hole goes to
    the head of the rest, and whole paragraphs from after it take its place.
    """
    used, previous, end, floated = height_of(slices[0].header), None, 0, 0
    for index, part in enumerate(slices):
        if floated and part.floats:
            break
        if used + _advance(previous, part) > room + _HAIR:
            if part.floats and 0 < end == index and room - used > _HOLE:
                floated = index
                continue
            end = max(index, 1) if not end and room >= whole else end
            break
        used, previous = used + _advance(previous, part), part
        last = index + 1 == len(slices)
        if last or (not part.keep and (not floated or slices[index + 1].opens)):
            end = index + 1
    if end <= floated or not floated:
        return list(slices[:end]), list(slices[end:])
    return [*slices[:floated], *slices[floated + 1 : end]], [slices[floated], *slices[end:]]


def _pour(slices: list[Slice], count: int, room: float, whole: float) -> tuple[list[list[Slice]], list[Slice]]:
    columns: list[list[Slice]] = []
    while len(columns) < count and slices:
        column, slices = _fill(slices, room, whole)
        if not column:
            break
        columns.append(column)
    return columns, slices


def _balanced(slices: list[Slice], count: int, room: float, whole: float) -> tuple[list[list[Slice]], list[Slice]]:
    """As many slices as there is room for, in the shortest columns that hold them; and the rest."""
    columns, rest = _pour(slices, count, room, whole)
    taken = {id(part) for column in columns for part in column}
    slices = [part for part in slices[: len(taken) + 1] if id(part) in taken]
    low, high = height_of(slices) / count * 0.8, room
    while count > 1 and high - low > 0.5:
        middle = (low + high) / 2
        shorter, left = _pour(slices, count, middle, whole)
        low, high, columns = (middle, high, columns) if left else (low, middle, shorter)
    return [[*column[0].header, *column] for column in columns], rest


def paginate(bands: Iterable[ColumnSection], first: float, later: float, between: float) -> list[list[Tier]]:
    """The tiers of each page, given the height free on the first page and on later ones, and the gap between tiers."""
    pages: list[list[Tier]] = [[]]
    room = first
    for band in bands:
        slices, turn = band.slices, band.new_page and bool(pages[-1])
        while slices:
            if turn:
                pages.append([])
                room = later
            whole = later if pages[-1] else room
            columns, slices = _balanced(slices, band.columns, room, whole)
            if columns:
                pages[-1].append(Tier(band.columns, columns))
                room -= pages[-1][-1].height + between
            turn = True
    return pages


def stretches(page: Sequence[Tier]) -> int:
    """How many slices of a page can stretch. Those in a band of several columns cannot."""
    return sum(part.stretch is not None for tier in page if tier.across == 1 for part in tier.columns[0])


def stretched(page: list[Tier], spare: float) -> list[Tier]:
    """The page with its `spare` height shared among those slices."""
    if spare <= 0 or not (count := stretches(page)):
        return page

    def grown(part: Slice) -> Slice:
        height = part.height + spare / count
        return replace(part, height=height, draw=partial(part.stretch, height)) if part.stretch else part

    return [tier._replace(columns=[list(map(grown, tier.columns[0]))]) if tier.across == 1 else tier for tier in page]


def welded(slices: Sequence[Slice]) -> Slice:
    """Slices without panels, as one."""
    height = height_of(slices)
    return Slice(height, lambda: column_shapes(slices, Box(0, 0, 0, height)))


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
