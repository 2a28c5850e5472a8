"""What fills a shape or a line: a colour, which may be translucent, or a gradient; and how it blends."""

import math
from itertools import pairwise
from typing import Literal, NamedTuple

from pnp.draw.geometry import Box, Matrix
from pnp.model.colour import alpha_of, mix

Blend = Literal[
    "normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light",
    "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity",
]  # fmt: skip
"""As CSS names them. PDF has the same ones."""

Stop = tuple[float, str]
"""A position from 0 to 1, and the colour there."""


class Gradient(NamedTuple):
    """A linear one runs from (0, 0) to (1, 0), and a radial one from (0, 0) out to the unit circle.

    `matrix` takes those to the coordinates of the shape that is painted. Past its ends, the end colours go on.
    """

    kind: Literal["linear", "radial"]
    stops: tuple[Stop, ...]
    """In order, with the first at 0 and the last at 1. Two at one position make a hard edge."""
    matrix: Matrix

    @staticmethod
    def across(box: Box, stops: tuple[Stop, ...], angle: float) -> "Gradient":
        """From corner to corner of a box, at an angle: 0 runs left to right, and 90 top to bottom."""
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        length, (x, y) = max(1e-3, abs(box.width * cos) + abs(box.height * sin)), box.centre
        return Gradient("linear", stops, Matrix.placing(x - cos * length / 2, y - sin * length / 2, angle, length))

    @staticmethod
    def outwards(box: Box, stops: tuple[Stop, ...]) -> "Gradient":
        """From the middle of a box to the ellipse that touches its sides."""
        return Gradient("radial", stops, Matrix(max(1e-3, box.width / 2), 0, 0, max(1e-3, box.height / 2), *box.centre))

    def at(self, position: float) -> str:
        """The colour at a position along it."""
        for (start, first), (end, second) in pairwise(self.stops):
            if position < end:
                return mix(first, second, (position - start) / (end - start)) if end > start else first
        return self.stops[-1][1]


Paint = str | Gradient
"""A colour is #rrggbb, or #rrggbbaa where it is translucent."""


def colour_at(paint: Paint, x: float, y: float) -> str:
    """What a paint puts at a point of its shape's coordinates."""
    if isinstance(paint, str):
        return paint
    along, across = paint.matrix.inverse().point(x, y)
    return paint.at(along if paint.kind == "linear" else math.hypot(along, across))


def colours_of(paint: Paint) -> tuple[str, ...]:
    return (paint,) if isinstance(paint, str) else tuple(colour for _, colour in paint.stops)


def is_opaque(paint: Paint) -> bool:
    if isinstance(paint, str):
        return alpha_of(paint) == 1
    return all(alpha_of(colour) == 1 for colour in colours_of(paint))


def moved(paint: Paint, matrix: Matrix) -> Paint:
    """The same paint, for a shape whose coordinates `matrix` has changed."""
    return paint if isinstance(paint, str) else paint._replace(matrix=paint.matrix.then(matrix))


def finer(stops: tuple[Stop, ...], steps: int) -> list[Stop]:
    """The same gradient with more stops: about `steps` of them over its length."""
    made = [stops[0]]
    for (start, first), (end, second) in pairwise(stops):
        count = max(1, round((end - start) * steps))
        made += [(start + (end - start) * n / count, mix(first, second, n / count)) for n in range(1, count + 1)]
    return made
