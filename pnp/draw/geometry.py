"""Boxes and outlines, in millimetres from the top left with y running down."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

Step = tuple[float, ...]
"""One step of a path, told by its length: (x, y) draws a line, (x1, y1, x2, y2, x, y) a cubic curve."""


class Contour(NamedTuple):
    """A connected stretch of a path. The first step is where it starts."""

    steps: tuple[Step, ...]
    closed: bool = False


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> Box:
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def encloses(self, other: Box) -> bool:
        return self.holds(other.x, other.y) and self.holds(other.right, other.bottom)

    def meets(self, other: Box) -> bool:
        """Whether they overlap by more than an edge."""
        x, y, width, height = other
        return self.x < x + width and x < self.x + self.width and self.y < y + height and y < self.y + self.height

    def joined(self, other: Box) -> Box:
        """The box round both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def within(self, other: Box) -> Box:
        """The part that lies in `other`. Where there is none, its width or height is 0."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Box(x, y, max(0.0, min(self.right, other.right) - x), max(0.0, min(self.bottom, other.bottom) - y))


Point = tuple[float, float]

Outline = tuple[Contour, ...]


class Matrix(NamedTuple):
    """An affine map, as PDF and SVG write one: (x, y) goes to (a x + c y + e, b x + d y + f)."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    @staticmethod
    def placing(x: float, y: float, rotate: float = 0.0, scale: float = 1.0) -> Matrix:
        """Scales, turns clockwise by degrees about the origin, and then moves to (`x`, `y`)."""
        cos, sin = scale * math.cos(math.radians(rotate)), scale * math.sin(math.radians(rotate))
        return Matrix(cos, sin, -sin, cos, x, y)

    @property
    def scale(self) -> float:
        """How much it enlarges lengths; the mean, where it stretches one way more."""
        return math.sqrt(abs(self.a * self.d - self.b * self.c))

    @property
    def square(self) -> bool:
        """Whether an upright box stays one: it turns by quarters, if at all."""
        return max(abs(self.b), abs(self.c)) < 1e-9 or max(abs(self.a), abs(self.d)) < 1e-9

    def then(self, outer: Matrix) -> Matrix:
        """This map, followed by `outer`."""
        a, b, c, d, _, _ = outer
        turned = (a * self.a + c * self.b, b * self.a + d * self.b, a * self.c + c * self.d, b * self.c + d * self.d)
        return Matrix(*turned, *outer.point(self.e, self.f))

    def inverse(self) -> Matrix:
        """Raises ZeroDivisionError for a map that flattens everything to a line."""
        a, b, c, d, e, f = self
        area = a * d - b * c
        return Matrix(d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area)

    def point(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, box: Box) -> Box:
        """The upright box round where `box` goes."""
        x, y, width, height = box
        left, top = self.point(x, y)
        ax, by, cx, dy = self.a * width, self.b * width, self.c * height, self.d * height
        left, top = left + min(ax, 0) + min(cx, 0), top + min(by, 0) + min(dy, 0)
        return Box(left, top, abs(ax) + abs(cx), abs(by) + abs(dy))


IDENTITY = Matrix()


def mapped(outline: Outline, matrix: Matrix) -> Outline:
    """The outline with every point taken through `matrix`."""
    point = matrix.point

    def step_of(step: Step) -> Step:
        first = point(step[0], step[1])
        return first if len(step) == 2 else (*first, *point(step[2], step[3]), *point(step[4], step[5]))

    return tuple(Contour(tuple(map(step_of, contour.steps)), contour.closed) for contour in outline)


def bounds(outline: Outline) -> Box:
    """A box round an outline and the handles of its curves. An empty outline has an empty box."""
    numbers = [number for contour in outline for step in contour.steps for number in step] or [0.0, 0.0]
    across, down = numbers[::2], numbers[1::2]
    x, y = min(across), min(down)
    return Box(x, y, max(across) - x, max(down) - y)


def flattened(contour: Contour, parts: int) -> Iterator[Point]:
    """Points along a contour, with each curve as `parts` straight lines."""
    x = y = 0.0
    for step in contour.steps:
        if len(step) == 6:
            for t in (n / parts for n in range(1, parts)):
                a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                yield a * x + b * step[0] + c * step[2] + d * step[4], a * y + b * step[1] + c * step[3] + d * step[5]
        x, y = step[-2:]
        yield x, y


def winding(points: list[Point], x: float, y: float) -> int:
    """How many times a closed polygon goes round (`x`, `y`); 0 outside it."""
    turns = 0
    for (x1, y1), (x2, y2) in zip(points, points[1:] + points[:1], strict=True):
        if (y1 <= y) != (y2 <= y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            turns += 1 if y2 > y1 else -1
    return turns
