"""Open tables: free movement, terrain and sight.

Points are (x, y) from the top left in the table's own unit. Angles are degrees clockwise from the x axis.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush

from pnp.diagnostics import BadValue, quoted
from pnp.model.geometry.feature import Mark, Point, by_seat

# A figure that only touches terrain is not stopped by it.
_TOUCH = 1e-6


@dataclass(frozen=True, slots=True)
class Spot:
    """A point, a disc or an upright rectangle on the table."""

    at: Point
    width: float = 0.0
    depth: float = 0.0
    round: bool = False
    mark: Mark | None = None

    @classmethod
    def of(cls, mark: Mark) -> Spot:
        if isinstance(mark.at, str):
            raise BadValue(f"{quoted(mark.at)} is not a point on an open table", "write at = [x, y]")
        if isinstance(mark.size, tuple):
            return cls(mark.at, *mark.size, False, mark)
        return cls(mark.at, mark.size, mark.size, True, mark)

    @property
    def name(self) -> str:
        return self.mark.name if self.mark else ""

    def require_within(self, width: float, depth: float) -> None:
        (x, y), sides = self.at, (self.width, self.depth)
        if not (0 <= x <= width and 0 <= y <= depth and 0 <= min(sides) <= max(sides) <= max(width, depth)):
            raise BadValue(
                f"the mark at [{x:g}, {y:g}] does not fit the table",
                f"keep its centre and its size within {width:g} by {depth:g}",
            )

    def gap(self, point: Point) -> float:
        """How far `point` is from the edge: 0 on it or inside."""
        across, down = abs(point[0] - self.at[0]), abs(point[1] - self.at[1])
        if self.round:
            return max(0.0, math.hypot(across, down) - self.width / 2)
        return math.hypot(max(0.0, across - self.width / 2), max(0.0, down - self.depth / 2))

    def entry(self, start: Point, end: Point, radius: float = 0.0) -> float | None:
        """The share of the way at which a base of `radius` runs into this, or None. Corners count as square."""
        x, y = start[0] - self.at[0], start[1] - self.at[1]
        dx, dy = end[0] - start[0], end[1] - start[1]
        across, down = self.width / 2 + radius - _TOUCH, self.depth / 2 + radius - _TOUCH
        enter, leave = 0.0, 1.0
        for offset, move, half in ((x, dx, across), (y, dy, down)):
            if not move:
                if abs(offset) >= half:
                    return None
                continue
            middle, spread = -offset / move, half / abs(move)
            enter, leave = max(enter, middle - spread), min(leave, middle + spread)
            if enter >= leave:
                return None
        if not self.round:
            return enter
        outside = x * x + y * y - across * across
        if outside < 0:
            return 0.0
        square, toward = dx * dx + dy * dy, -(x * dx + y * dy)
        root = toward * toward - square * outside
        if toward <= 0 or root <= 0:
            return None
        share = (toward - math.sqrt(root)) / square
        return share if share < 1 else None

    def corners(self, radius: float) -> list[Point]:
        """Points by which a base of `radius` gets round this."""
        across, down = self.width / 2 + radius, self.depth / 2 + radius
        if self.round:
            side = across * math.tan(math.pi / 8)
            halves = [(across, side), (side, across)]
        else:
            halves = [(across, down)]
        return [(self.at[0] + a * x, self.at[1] + b * y) for x, y in halves for a in (-1, 1) for b in (-1, 1)]


class Surface:
    """An open table. Its `terrain` stops movement and sight."""

    def __init__(
        self, width: float, depth: float, spots: Iterable[Spot], terrain: Iterable[Spot] | None = None
    ) -> None:
        self.width, self.depth, self.spots = width, depth, tuple(spots)
        seats: dict[int, list[Spot]] = {}
        for spot in self.spots:
            if spot.mark and spot.mark.start:
                seats.setdefault(spot.mark.start, []).append(spot)
        self.starts = by_seat(seats)
        """The spots on which each seat or side may start."""
        self.goals = tuple(spot for spot in self.spots if spot.mark and spot.mark.goal)
        blocked = (spot for spot in self.spots if spot.mark and spot.mark.blocked)
        self.terrain = tuple(blocked if terrain is None else terrain)
        self._bounds = [
            (s.at[0] - s.width / 2, s.at[0] + s.width / 2, s.at[1] - s.depth / 2, s.at[1] + s.depth / 2, s)
            for s in self.terrain
        ]
        self._corners: dict[float, list[Point]] = {}
        self._links: dict[tuple[float, Point], list[Point]] = {}

    def named(self, name: str) -> tuple[Spot, ...]:
        return tuple(spot for spot in self.spots if spot.name == name)

    def with_terrain(self, terrain: Iterable[Spot]) -> Surface:
        """The same table with other terrain: pieces scattered afresh, or one taken away."""
        return Surface(self.width, self.depth, self.spots, terrain)

    @staticmethod
    def distance(first: Point, second: Point) -> float:
        return math.dist(first, second)

    @staticmethod
    def bearing(start: Point, end: Point) -> float:
        return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))

    def holds(self, point: Point, radius: float = 0.0) -> bool:
        """Whether a base of `radius` at `point` is wholly on the table."""
        least = radius - _TOUCH
        return least <= point[0] <= self.width - least and least <= point[1] <= self.depth - least

    def free(self, point: Point, radius: float = 0.0) -> bool:
        """Whether a base of `radius` can stand at `point`."""
        return self.holds(point, radius) and self.clear(point, point, radius)

    def clear(self, start: Point, end: Point, radius: float = 0.0) -> bool:
        """Whether a base of `radius` can go straight from `start` to `end` without meeting terrain."""
        (x, y), (to_x, to_y) = start, end
        left, right = (x - radius, to_x + radius) if x < to_x else (to_x - radius, x + radius)
        top, bottom = (y - radius, to_y + radius) if y < to_y else (to_y - radius, y + radius)
        for west, east, north, south, spot in self._bounds:
            if left < east and west < right and top < south and north < bottom:
                # Most of what lies near a long line lies wholly to one side of it.
                dx, dy = to_x - x, to_y - y
                reach = abs(dy) * (spot.width / 2 + radius) + abs(dx) * (spot.depth / 2 + radius)
                aside = abs(dx * (spot.at[1] - y) - dy * (spot.at[0] - x))
                if aside <= reach and spot.entry(start, end, radius) is not None:
                    return False
        return True

    def sees(self, eye: Point, target: Point, facing: float = 0.0, arc: float = 360.0, radius: float = 0.0) -> bool:
        """Whether a base of `radius` at `target` reaches into the arc, with no terrain between the two centres."""
        far = math.dist(eye, target)
        if arc < 360 and far > radius:
            off = abs((self.bearing(eye, target) - facing + 180) % 360 - 180)
            if off > arc / 2 + math.degrees(math.asin(radius / far)) + _TOUCH:
                return False
        return self.clear(eye, target)

    def path(self, start: Point, end: Point, radius: float = 0.0) -> tuple[Point, ...] | None:
        """A shortest way round the terrain by its corners, both ends included, or None where there is none."""
        if self.clear(start, end, radius):
            return start, end
        if not self.clear(end, end, radius):
            return None
        # A* that tests a leg from the start only when it comes up, as most never do.
        queue: list[tuple[float, float, Point, tuple[Point, ...]]] = []
        for corner in self._turns(radius):
            gone = math.dist(start, corner)
            heappush(queue, (gone + math.dist(corner, end), gone, corner, (start,)))
        done = set()
        while queue:
            _, gone, here, before = heappop(queue)
            if here in done or (len(before) == 1 and not self.clear(start, here, radius)):
                continue
            done.add(here)
            if self.clear(here, end, radius):
                return (*before, here, end)
            for there in self._linked(here, radius):
                if there not in done:
                    further = gone + math.dist(here, there)
                    heappush(queue, (further + math.dist(there, end), further, there, (*before, here)))
        return None

    def walk(self, start: Point, end: Point, reach: float, radius: float = 0.0) -> Point:
        """Where a base gets to by going up to `reach` along `path`. With no way round, it goes until stopped."""
        way = self.path(start, end, radius)
        if way is None:
            shares = (spot.entry(start, end, radius + _TOUCH) for spot in self.terrain)
            way = start, _between(start, end, min((share for share in shares if share is not None), default=1.0))
        here = start
        for there in way[1:]:
            leg = math.dist(here, there)
            if leg > reach:
                return _between(here, there, reach / leg) if reach > 0 else here
            here, reach = there, reach - leg
        return here

    def _turns(self, radius: float) -> list[Point]:
        if radius not in self._corners:
            corners = (corner for spot in self.terrain for corner in spot.corners(radius))
            self._corners[radius] = [corner for corner in corners if self.free(corner, radius)]
        return self._corners[radius]

    def _linked(self, corner: Point, radius: float) -> list[Point]:
        if (radius, corner) not in self._links:
            self._links[radius, corner] = [other for other in self._turns(radius) if self.clear(corner, other, radius)]
        return self._links[radius, corner]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
