"""Boxes and outlines, in millimetres from the top left with y running down."""

from __future__ import annotations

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


Point = tuple[float, float]

Outline = tuple[Contour, ...]
