"""Sets of squares as the bits of an integer.

A fast figure can reach some 600 squares, and shifting bits finds them a hundred times sooner than visiting each.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pnp.model.geometry import Grid, Space

Area = int


class Areas:
    """Takes all its adjacency from the board's own grid."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.bit = {space: 1 << number for number, space in enumerate(grid.spaces)}
        numbers = {space: number for number, space in enumerate(grid.spaces)}
        # For each shift that is a step, the squares from which it can be taken.
        self._steps: dict[int, Area] = {}
        for space in grid.spaces:
            for other in grid.neighbours(space):
                shift = numbers[other] - numbers[space]
                self._steps[shift] = self._steps.get(shift, 0) | self.bit[space]
        self.open = self.of(space for space in grid.spaces if not space.blocked)
        self.columns = [self.of(s for s in grid.spaces if s.column == column) for column in range(grid.columns)]
        self._rings: dict[Space, list[Area]] = {}

    def of(self, spaces: Iterable[Space]) -> Area:
        return sum(self.bit[space] for space in spaces)

    def squares(self, area: Area) -> Iterator[Space]:
        """In reading order."""
        while area:
            lowest = area & -area
            yield self.grid.spaces[lowest.bit_length() - 1]
            area ^= lowest

    def reach(self, start: Space, steps: int, taken: Area) -> Area:
        """Where a walk of up to `steps` can end, if it never enters a square that is `taken`."""
        area = self.bit[start]
        allowed = ~taken | area
        for _ in range(min(steps, len(self.bit))):
            area = self._grown(area) & allowed
        return area

    def within(self, centre: Space, steps: int) -> Area:
        """The squares no more than `steps` from `centre`, whatever stands between."""
        rings = self._rings_round(centre)
        return rings[min(steps, len(rings) - 1)]

    def nearest(self, area: Area, to: Space) -> Space:
        """The square of `area` that is the fewest steps from `to`, and of those the most directly in line."""
        closest = next((area & ring for ring in self._rings_round(to) if area & ring), area)
        return min(self.squares(closest), key=lambda s: (s.column - to.column) ** 2 + (s.row - to.row) ** 2)

    def farthest(self, area: Area, away_from: Space) -> Area:
        """The part of `area` that is the most steps from a square."""
        for ring in self._rings_round(away_from):
            if not area & ~ring:
                break
            area &= ~ring
        return area

    def _grown(self, area: Area) -> Area:
        grown = area
        for shift, able in self._steps.items():
            grown |= (area & able) << shift if shift > 0 else (area & able) >> -shift
        return grown

    def _rings_round(self, centre: Space) -> list[Area]:
        if centre not in self._rings:
            rings = self._rings[centre] = [self.bit[centre]]
            while (grown := self._grown(rings[-1])) != rings[-1]:
                rings.append(grown)
        return self._rings[centre]


@lru_cache(maxsize=4)
def areas_of(grid: Grid) -> Areas:
    return Areas(grid)
