"""The outline along which a face is cut, and the bleed and safe outlines that follow it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from itertools import product

from pnp.draw.figures import ellipse, polygon, rounded
from pnp.draw.geometry import Box, Matrix, Outline, Point, mapped, winding
from pnp.model.shape import CutShape, ShapeKind
from pnp.units import Size

_MOST_REMEMBERED = 200
_OCTAGON_CORNER = 1 / (2 + math.sqrt(2))
_SEARCH_GRID, _SEARCH_ROUNDS = 4, 5
_SLACK = 0.03


@dataclass(frozen=True, eq=False)
class CutLine:
    """One closed line that does not cross itself. Its bounding box is `size`, with the top left at the origin."""

    kind: ShapeKind
    size: Size
    path: Outline
    radius: float = 0.0
    """Of the corners of a "rounded" one."""
    _grown: dict[float, Outline] = field(default_factory=dict, repr=False)
    _boxes: dict[tuple[float, float], Box] = field(default_factory=dict, repr=False)

    @cached_property
    def digest(self) -> str:
        """Equal for lines that cut alike."""
        steps = [[round(value, 2) + 0.0 for value in step] for step in self.path[0].steps]
        return blake2b(repr(steps).encode(), digest_size=8).hexdigest()

    @cached_property
    def points(self) -> list[Point]:
        """The line as a polygon."""
        from pnp.draw.polygons import points_of

        return points_of(self.path[0])

    @cached_property
    def mirrored(self) -> CutLine:
        """The same line as the back of the face has it, once the face is turned over like a page."""
        if self.kind != "drawn":
            return self
        return CutLine("drawn", self.size, mapped(self.path, Matrix(-1, 0, 0, 1, self.size.width, 0)))

    def grown(self, by: float) -> Outline:
        """The bleed outline; or where `by` is negative the safe outline, which may be in parts, or empty."""
        if not by:
            return self.path
        if by not in self._grown:
            if len(self._grown) >= _MOST_REMEMBERED:
                self._grown.popitem()
            self._grown[by] = self._offset(by)
        return self._grown[by]

    def _offset(self, by: float) -> Outline:
        box = Box(0, 0, *self.size).grown(by)
        if min(box.width, box.height) <= 0:
            return ()
        if self.kind == "rounded":
            return rounded(box, max(0.0, self.radius + by))
        if self.kind == "round" and box.width == box.height:
            return ellipse(box)
        from pnp.draw.polygons import as_outline, offset

        return as_outline(offset(self.points, by))

    def holds(self, corners: Sequence[Point], margin: float) -> bool:
        """Whether a polygon lies `margin` or more inside the line."""
        from pnp.draw.polygons import lies_in, points_of

        return lies_in(list(corners), [points_of(contour) for contour in self.grown(_SLACK - margin)])

    def inner(self, margin: float, ratio: float) -> Box:
        """The largest upright box, `ratio` times as wide as tall, that lies `margin` inside the line.

        Where there is no room it is empty.
        """
        if (margin, ratio) not in self._boxes:
            self._boxes[margin, ratio] = self._largest_box(margin, ratio)
        return self._boxes[margin, ratio]

    def _largest_box(self, margin: float, ratio: float) -> Box:
        from pnp.draw.polygons import area, points_of, thinned

        width, height = self.size
        best = x, y = width / 2, height / 2
        parts = [points_of(contour) for contour in self.grown(-margin)]
        if not parts:
            return Box(x, y, 0, 0)
        # Squeezed by the ratio, the box is a square.
        whole = max(parts, key=lambda part: abs(area(part)))
        points = [(px / ratio, py) for px, py in (thinned(whole, _SLACK) if self.kind == "drawn" else whole)]

        def reach(at: Point) -> float:
            return _half_square(points, at[0] / ratio, at[1])

        spread = range(-_SEARCH_GRID, _SEARCH_GRID + 1)
        across, down = (side / (2 * _SEARCH_GRID + 1) for side in self.size)
        for _ in range(_SEARCH_ROUNDS if self.kind in ("drawn", "triangle") else 0):
            tried = [(best[0] + i * across, best[1] + j * down) for i, j in product(spread, spread)]
            best = max(tried, key=lambda at: reach(at) - 0.01 * math.dist(at, (x, y)))
            across, down, spread = across / 2.5, down / 2.5, range(-2, 3)
        half = max(0.0, reach(best) - _SLACK)
        return Box(best[0] - half * ratio, best[1] - half, 2 * half * ratio, 2 * half)


def _half_square(points: list[Point], x: float, y: float) -> float:
    """Half the side of the largest upright square about a point that stays inside a polygon."""
    if not winding(points, x, y):
        return 0.0
    least = math.inf
    for (x1, y1), (x2, y2) in zip(points, points[1:] + points[:1], strict=True):
        a, b, dx, dy = x1 - x, y1 - y, x2 - x1, y2 - y1
        least = min(least, max(abs(a), abs(b)))
        for sign in (1, -1):  # Between its ends, an edge comes nearest where it meets a diagonal of the square.
            if (slope := dx - sign * dy) and 0 < (share := (sign * b - a) / slope) < 1:
                least = min(least, abs(a + share * dx))
    return least


def named_line(shape: CutShape, size: Size) -> CutLine:
    """The line of any shape but a drawn one. A hex that is wider than tall is flat-topped."""
    width, height = size
    box = Box(0, 0, width, height)
    if shape.kind == "rounded":
        radius = min(shape.radius, min(size) / 2)
        return CutLine("rounded", size, rounded(box, radius), radius)
    if shape.kind == "round":
        return CutLine("round", size, ellipse(box))
    shares: Sequence[Point] = [(0.5, 0), (1, 1), (0, 1)]
    if shape.kind == "hex":
        pointed = [(0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)]
        shares = [(y, 1 - x) for x, y in pointed] if width > height else pointed
    elif shape.kind == "octagon":
        near, far = _OCTAGON_CORNER, 1 - _OCTAGON_CORNER
        shares = [(near, 0), (far, 0), (1, near), (1, far), (far, 1), (near, 1), (0, far), (0, near)]
    return CutLine(shape.kind, size, polygon((x * width, y * height) for x, y in shares))


def line_through(points: Sequence[Point]) -> tuple[CutLine, Point]:
    """A polygon as a line, and where the top left of its bounding box lay."""
    across, down = zip(*points, strict=True)
    left, top = min(across), min(down)
    size = Size(max(across) - left, max(down) - top)
    return CutLine("drawn", size, polygon((x - left, y - top) for x, y in points)), (left, top)
