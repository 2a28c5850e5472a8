"""Tracks, square grids and hex grids: spaces, and the steps between them."""

from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from pnp.diagnostics import BadValue, quoted, suggest
from pnp.model.extent import require_between
from pnp.model.flaws import Flaw, Flaws
from pnp.model.geometry.addresses import GAP, PLAIN, Cell, address, parse_address, parse_block
from pnp.model.geometry.feature import Feature, Mark, by_seat

Pattern = Literal["sides", "diagonals", "hex", "flat-hex"]

_MOST_COVERED = 50_000
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))


@dataclass(frozen=True, slots=True, eq=False)
class Space:
    """One space, with what its legend entry and the marks over it say. Columns and rows count from 0."""

    column: int
    row: int
    symbol: str
    feature: Feature
    """Its legend entry."""
    marks: tuple[Mark, ...]
    name: str
    deck: str | None
    start: int | None
    goal: bool
    blocked: bool

    @property
    def cell(self) -> Cell:
        return self.column, self.row

    def __repr__(self) -> str:
        return address(self.cell)


def _space(cell: Cell, symbol: str, feature: Feature, marks: Sequence[Mark]) -> Space:
    """Later marks prevail over earlier ones, and those over the legend."""
    layers = [*reversed(marks), feature]
    return Space(
        *cell,
        symbol,
        feature,
        tuple(marks),
        name=next((layer.name for layer in layers if layer.name), ""),
        deck=next((layer.deck for layer in layers if layer.deck), None),
        start=next((layer.start for layer in layers if layer.start), None),
        goal=any(layer.goal for layer in layers),
        blocked=any(layer.blocked for layer in layers),
    )


class Grid:
    """`grid["C5"]` and `grid[2, 4]` are one space. Raises ValueError where the definition cannot be a board."""

    def __init__(
        self,
        symbols: Sequence[Sequence[str]],
        pattern: Pattern,
        legend: Mapping[str, Feature],
        marks: Sequence[Mark] = (),
        routes: Sequence[str] = (),
    ) -> None:
        self.columns, self.rows, self.pattern = len(symbols[0]), len(symbols), pattern
        flaws = Flaws()
        self._spaces = self._read(symbols, {PLAIN: Feature(), **legend}, marks, flaws)
        self.spaces = tuple(self._spaces.values())
        """Every space, blocked ones too, in reading order."""
        self._neighbours = {space: self._touching(space) for space in self.spaces}
        self._plain = len(self.spaces) == self.columns * self.rows and not any(s.blocked for s in self.spaces)
        ways = []
        for index, route in enumerate(routes):
            with flaws.at("routes", index):
                ways.append(self._route(route))
        flaws.raise_any()
        self.routes = tuple(ways)
        """Each seat's way round a track, from its start to its end."""
        self.goals = tuple(space for space in self.spaces if space.goal)
        self.starts = self._starts()
        """The spaces on which each seat may start."""

    def __getitem__(self, where: str | Cell) -> Space:
        return self._spaces[parse_address(where, self.columns, self.rows) if isinstance(where, str) else where]

    def get(self, column: int, row: int) -> Space | None:
        """The space there, or None for a gap or off the board."""
        return self._spaces.get((column, row))

    def __iter__(self) -> Iterator[Space]:
        return iter(self.spaces)

    def __len__(self) -> int:
        return len(self.spaces)

    def named(self, name: str) -> tuple[Space, ...]:
        """The spaces whose legend entry, or any mark over them, has this name."""
        return tuple(s for s in self.spaces if any(layer.name == name for layer in (s.feature, *s.marks)))

    def neighbours(self, space: Space) -> tuple[Space, ...]:
        """The open spaces one step away."""
        return self._neighbours[space]

    def span(self, first: Space, second: Space) -> int:
        """Steps from one space to the other as the crow flies, over gaps and blocked spaces."""
        across, down = second.column - first.column, second.row - first.row
        if self.pattern == "hex":
            across -= second.row // 2 - first.row // 2
        elif self.pattern == "flat-hex":
            down -= second.column // 2 - first.column // 2
        if self.pattern in ("hex", "flat-hex"):
            return max(abs(across), abs(down), abs(across + down))
        return max(abs(across), abs(down)) if self.pattern == "diagonals" else abs(across) + abs(down)

    def distance(self, first: Space, second: Space) -> int | None:
        """The fewest steps from one space to the other, or None where there is no way."""
        return self.span(first, second) if self._plain else self.reach(first).get(second)

    def reach(self, start: Space, steps: int | None = None, avoid: Container[Space] = ()) -> dict[Space, int]:
        """Each space within `steps` of `start` and its distance, nearest first, never entering one in `avoid`."""
        found, queue = {start: 0}, deque([start])
        while queue:
            here = queue.popleft()
            far = found[here] + 1
            if steps is not None and far > steps:
                break
            for there in self._neighbours[here]:
                if there not in found and there not in avoid:
                    found[there] = far
                    queue.append(there)
        return found

    def path(self, start: Space, end: Space, avoid: Container[Space] = ()) -> tuple[Space, ...] | None:
        """A shortest walk, both ends included, or None where there is no way."""
        far = self.reach(start, avoid=avoid)
        if end not in far:
            return None
        walk = [end]
        while walk[-1] is not start:
            walk.append(next(iter(self._nearer(walk[-1], far)), start))
        return tuple(reversed(walk))

    def _nearer(self, space: Space, far: Mapping[Space, int]) -> list[Space]:
        return [other for other in self._neighbours[space] if far.get(other) == far[space] - 1]

    def _read(
        self, symbols: Sequence[Sequence[str]], legend: Mapping[str, Feature], marks: Sequence[Mark], flaws: Flaws
    ) -> dict[Cell, Space]:
        over: dict[Cell, list[Mark]] = {}
        covered = 0
        for index, mark in enumerate(marks):
            with flaws.at("marks", index, "at"):
                cells = self._under(mark, symbols) if covered <= _MOST_COVERED else []
                covered += len(cells)
                for cell in cells:
                    over.setdefault(cell, []).append(mark)
        with flaws.at("marks"):
            require_between("the number of spaces under marks", covered, 0, _MOST_COVERED)
        spaces, known = {}, dict(legend)
        for row, line in enumerate(symbols):
            for column, symbol in enumerate(line):
                if symbol == GAP:
                    continue
                if symbol not in known:
                    known[symbol] = Feature()
                    where, hint = address((column, row)), suggest(symbol, [GAP, *legend])
                    message = f"{quoted(symbol, 20)} at {where} of the map is not in the legend"
                    flaws.add(message, f"add it, or {hint}", "map", uses="legend")
                spaces[column, row] = _space((column, row), symbol, known[symbol], over.get((column, row), ()))
        if not spaces:
            raise BadValue("the map has no spaces", f'"{GAP}" is a gap, and "{PLAIN}" a plain space')
        return spaces

    def _under(self, mark: Mark, symbols: Sequence[Sequence[str]]) -> list[Cell]:
        if not isinstance(mark.at, str) or mark.size:
            raise BadValue("a mark on a grid has an address and no size", 'write at = "C5" or at = "A1:C5"')
        (left, top), (right, bottom) = parse_block(mark.at, self.columns, self.rows)
        cells = [(c, r) for c in range(left, right + 1) for r in range(top, bottom + 1) if symbols[r][c] != GAP]
        if not cells:
            raise BadValue(f'the mark at "{mark.at}" is on no space', "move it, or make it an emblem")
        return cells

    def _touching(self, space: Space) -> tuple[Space, ...]:
        steps: tuple[Cell, ...] = _SIDES + _CORNERS if self.pattern == "diagonals" else _SIDES
        if self.pattern == "hex":
            lean = 1 if space.row % 2 else -1
            steps += ((lean, -1), (lean, 1))
        elif self.pattern == "flat-hex":
            lean = 1 if space.column % 2 else -1
            steps += ((-1, lean), (1, lean))
        near = (self.get(space.column + across, space.row + down) for across, down in steps)
        return tuple(other for other in near if other and not other.blocked)

    def _route(self, text: str) -> tuple[Space, ...]:
        stops = []
        for word in text.split():
            space = self.get(*parse_address(word, self.columns, self.rows))
            if space is None or space.blocked:
                message = f"a route passes {word}, which is not an open space"
                raise Flaw(message, "close the gap, or name another space", code="broken-track")
            stops.append(space)
        if len(set(stops)) < 2:
            raise BadValue("a route needs a start and an end", 'list the spaces that it passes, as "A1 E1 E5"')
        route = stops[:1]
        for start, end in pairwise(stops):
            far = self.reach(end)
            if start not in far:
                message = f"no track joins {start} to {end}"
                raise Flaw(message, "spaces of a track must touch side to side", code="broken-track")
            while route[-1] is not end:
                onward = self._nearer(route[-1], far)
                if len(onward) > 1:
                    hint = f"look for a gap in the track, or add {onward[0]} or {onward[1]} to the route"
                    raise Flaw(f"two ways from {start} to {end} are equally short", hint, code="broken-track")
                route += onward
        return tuple(route)

    def _starts(self) -> tuple[tuple[Space, ...], ...]:
        seats: dict[int, list[Space]] = {}
        for space in self.spaces:
            if space.start and not space.blocked:
                seats.setdefault(space.start, []).append(space)
        for seat, route in enumerate(self.routes, 1):
            if route[0] not in seats.setdefault(seat, [route[0]]):
                message = f"route {seat} begins at {route[0]} but seat {seat} starts at {seats[seat][0]}"
                raise Flaw(message, "list the routes in seat order", "routes", seat - 1)
        return by_seat(seats, "marks" if any(space.marks for space in self.spaces) else "legend")
