"""Where the seams of a tiled board do least harm: between its spaces, and clear of its words."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pnp.components.boards.plan import BoardPlan
from pnp.draw.geometry import IDENTITY, Box, Matrix
from pnp.draw.shapes import Group, Shape, Shared, Text
from pnp.model.geometry import Spot
from pnp.units import POINT

Obstacle = tuple[Box, float]
"""Something that a seam should miss, and the harm of one through its middle."""

_PLAIN, _MEANINGFUL, _WORDS = 1.0, 3.0, 4.0
_ROUND_A_SITE = 13.0
"""Millimetres that a site's disc, and the pieces on it, may take on each side."""
_PULL = 1e-4
"""The harm of each millimetre that a seam lies from its even place. It only settles ties."""


def obstacles(plan: BoardPlan, shapes: Sequence[Shape]) -> list[Obstacle]:
    """The spaces of a board at true size, and the text among its `shapes`."""
    board = plan.board
    if board.is_map:
        found = [(Box(*site.at, 0, 0).grown(_ROUND_A_SITE), _MEANINGFUL) for site in board.network]
    elif board.kind == "open":
        found = [(plan.spot(Spot.of(mark)), _PLAIN) for mark in board.marks]
    else:
        found = [(plan.box(s.cell), _MEANINGFUL if s.name or s.start or s.goal else _PLAIN) for s in board.grid]
        found += [(plan.block(emblem.at), _PLAIN) for emblem in board.emblems]
    return found + [(box.grown(0.5), _WORDS) for box in _lettering(shapes, IDENTITY)]


def _lettering(shapes: Iterable[Shape], matrix: Matrix) -> Iterator[Box]:
    for shape in shapes:
        if isinstance(shape, Text):
            em = shape.size * POINT
            width = shape.font.advance(shape.text) + shape.tracking * len(shape.text)
            yield matrix.box(Box(shape.x, shape.y - 0.75 * em, width * em, em))
        elif isinstance(shape, Group):
            yield from _lettering(shape.children, shape.placement.then(matrix))
        elif isinstance(shape, Shared):
            yield from _lettering(shape.children, matrix)


class Axis:
    """The obstacles as a seam across one axis meets them: 0 for the upright seams, and 1 for the level ones."""

    def __init__(self, found: Iterable[Obstacle], axis: int) -> None:
        spans: defaultdict[tuple[float, float], float] = defaultdict(float)
        for box, harm in found:
            if box[axis + 2] > 0:
                spans[round(box[axis], 2), round(box[axis] + box[axis + 2], 2)] += harm
        self._spans = spans

    def best(self, even: Sequence[float], length: float, room: float, strip: float) -> tuple[float, list[float]]:
        """The harm and the places of the seams that do least, in place of the `even` ones.

        A sheet holds `room` of the board's `length`, and must run on by `strip` past each of its seams.
        """
        inner, outer = room - 2 * strip + 1e-6, room - strip + 1e-6
        ways: list[tuple[float, float, list[float]]] = [(0.0, 0.0, [])]
        for index, place in enumerate(even):
            # No seam moves so far that a sheet is left with a sliver.
            reach = min(place, length - place, length / (len(even) + 1)) * 0.45
            low = max(place - reach, length - outer - (len(even) - 1 - index) * inner)
            high = min(place + reach, outer + index * inner)
            near = {span: harm for span, harm in self._spans.items() if span[0] <= high and span[1] >= low}
            edges = (edge for span in near for edge in span if low <= edge <= high)
            step = max(0.5, (high - low) / 150)
            tried = {place, *edges, *(low + n * step for n in range(int((high - low) / step) + 1))}
            onward = []
            for at in sorted(tried):
                before = next((way for way in ways if at - way[1] <= (inner if index else outer)), None)
                if before and low - 1e-6 <= at <= high + 1e-6:
                    harm = sum(harm * _depth(span, at) for span, harm in near.items() if span[0] < at < span[1])
                    onward.append((before[0] + harm + _PULL * abs(at - place), at, [*before[2], at]))
            ways = sorted(onward)
        return (ways[0][0], ways[0][2]) if ways else (math.inf, list(even))


def _depth(span: tuple[float, float], at: float) -> float:
    """From nearly nothing at the edge of a span to 1 in its middle."""
    return math.pow(2 * min(at - span[0], span[1] - at) / (span[1] - span[0]), 1.5)
