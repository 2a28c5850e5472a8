"""Outlines of common figures. Angles are degrees clockwise from three o'clock."""

import math
from collections.abc import Iterable

from pnp.draw.geometry import Box, Contour, Outline, Point, Step


def polar(x: float, y: float, radius: float, angle: float) -> Point:
    return x + radius * math.cos(math.radians(angle)), y + radius * math.sin(math.radians(angle))


def arc_steps(x: float, y: float, radius: float, start: float, sweep: float) -> list[Step]:
    """A step to the arc's start, then its curves."""
    parts = max(1, math.ceil(abs(sweep) / 90))
    turn = sweep / parts
    handle = radius * 4 / 3 * math.tan(math.radians(turn) / 4)
    steps: list[Step] = [polar(x, y, radius, start)]
    for part in range(parts):
        begin, end = start + part * turn, start + (part + 1) * turn
        here, there = polar(x, y, radius, begin), polar(x, y, radius, end)
        steps.append((*polar(*here, handle, begin + 90), *polar(*there, handle, end - 90), *there))
    return steps


def arc(x: float, y: float, radius: float, start: float, sweep: float) -> Outline:
    return (Contour(tuple(arc_steps(x, y, radius, start, sweep))),)


def sector(x: float, y: float, radius: float, start: float, sweep: float) -> Outline:
    return (Contour(((x, y), *arc_steps(x, y, radius, start, sweep)), True),)


def circle(x: float, y: float, radius: float) -> Outline:
    return (Contour(tuple(arc_steps(x, y, radius, 0, 360)), True),)


def ellipse(box: Box) -> Outline:
    return transformed(circle(0, 0, 0.5), *box.centre, box.width, box.height)


def rounded(box: Box, radius: float | tuple[float, ...]) -> Outline:
    """A box with round corners: one radius, or four, clockwise from the top left."""
    radii = radius if isinstance(radius, tuple) else (radius,) * 4
    corners = ((box.x, box.y, 1, 1), (box.right, box.y, -1, 1), (box.right, box.bottom, -1, -1))
    steps: list[Step] = []
    for turn, ((x, y, across, down), wanted) in enumerate(
        zip((*corners, (box.x, box.bottom, 1, -1)), radii, strict=True)
    ):
        r = min(wanted, box.width / 2, box.height / 2)
        steps += arc_steps(x + across * r, y + down * r, r, 180 + 90 * turn, 90) if r > 0 else [(x, y)]
    return (Contour(tuple(steps), True),)


def polygon(points: Iterable[Point]) -> Outline:
    return (Contour(tuple(points), True),)


def polyline(points: Iterable[Point]) -> Outline:
    return (Contour(tuple(points)),)


def transformed(outline: Outline, x: float, y: float, across: float, down: float) -> Outline:
    """The outline scaled by `across` and `down`, then moved by (`x`, `y`)."""

    def moved(step: Step) -> Step:
        if len(step) == 2:
            return x + step[0] * across, y + step[1] * down
        x1, y1, x2, y2, x3, y3 = step
        return x + x1 * across, y + y1 * down, x + x2 * across, y + y2 * down, x + x3 * across, y + y3 * down

    return tuple(Contour(tuple(map(moved, contour.steps)), contour.closed) for contour in outline)
