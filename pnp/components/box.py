"""A tuck box for a deck: one net to cut out, fold and glue."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pnp.components.box_art import BoxArt
from pnp.draw.figures import arc_steps
from pnp.draw.geometry import Box, Contour, Outline, Step
from pnp.draw.lines import CUT, FOLD
from pnp.draw.shapes import Face, Path, Shape
from pnp.model.deck import Deck
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

CLEARANCE = 1.5
"""Added to each of the deck's three sides, in mm."""
SHALLOWEST = 8.0
BLEED = 2.0


class BoxNet(NamedTuple):
    """From the left: a side, the front, a side, the back (which carries the lid) and a glue tab."""

    width: float
    height: float
    depth: float

    @property
    def tongue(self) -> float:
        return min(8 + 0.3 * self.depth, self.height / 3)

    @property
    def tab(self) -> float:
        return min(12, self.depth - 1)

    @property
    def size(self) -> Size:
        return Size(2 * self.width + 2 * self.depth + self.tab, self.tongue + 2 * self.depth + self.height)

    def walls(self) -> tuple[Box, Box, Box, Box]:
        width, height, depth = self
        top = self.tongue + depth
        return (
            Box(0, top, depth, height),
            Box(depth, top, width, height),
            Box(depth + width, top, depth, height),
            Box(2 * depth + width, top, width, height),
        )


def box_face(studio: Studio, deck: Deck, net: BoxNet, holds: str) -> Face:
    """The printed net with its cut and fold lines. `holds` says what goes in it, as in "54 cards"."""
    art = BoxArt(studio, deck, holds)
    left, front, right, back = net.walls()
    lid = Box(back.x, net.tongue, net.width, net.depth)
    bottom = Box(front.x, front.bottom, net.width, net.depth)
    outline = _outline(net)
    shapes: list[Shape] = [
        Path(outline, art.ground, CUT._replace(colour=art.ground, width=2 * BLEED, round=True)),
        art.front(front, _notch(net)),
        art.back(back),
        art.strip(left, -90),
        art.strip(right, 90),
        art.strip(lid, 180),
        art.strip(bottom, 0),
        art.glue(Box(back.right, back.y, net.tab, net.height), outline),
        art.glue(bottom._replace(x=back.x), outline),
        Path(_folds(net), None, FOLD._replace(colour=art.fold)),
        Path(outline, None, CUT._replace(colour=art.ink)),
    ]
    return Face(net.size, shapes)


def _notch(net: BoxNet) -> float:
    """The radius of the thumb notch, which the tongue must cover from behind."""
    return min(7, net.width / 6, net.tongue * 0.7)


def _outline(net: BoxNet) -> Outline:
    left, front, right, back = net.walls()
    top, foot = front.y, front.bottom
    dust = min(0.45 * net.width, max(10, 0.8 * net.depth), net.depth)
    corner = min(net.tongue - 1, net.width / 3)

    def flap(start: float, end: float, base: float, reach: float, taper: float) -> list[Step]:
        inward = taper if end > start else -taper
        return [(start, base), (start + inward, base + reach), (end - inward, base + reach), (end, base)]

    steps: list[Step] = [
        *flap(left.x, left.right, top, -dust, 2),
        *arc_steps(front.centre[0], top, _notch(net), 180, -180),
        *flap(right.x, right.right, top, -dust, 2),
        (back.x, net.tongue),
        *arc_steps(back.x + 0.5 + corner, corner, corner, 180, 90),
        *arc_steps(back.right - 0.5 - corner, corner, corner, 270, 90),
        (back.right, net.tongue),
        (back.right, top),
        (back.right + net.tab, top + 3),
        (back.right + net.tab, foot - 3),
        *flap(back.right, back.x, foot, net.depth - 1, 0.7),
        *flap(right.right, right.x, foot, dust, 2),
        *flap(front.right, front.x, foot, net.depth, 0),
        *flap(left.right, left.x, foot, dust, 2),
    ]
    return (Contour(tuple(steps), True),)


def _folds(net: BoxNet) -> Outline:
    left, front, right, back = net.walls()
    return (
        *(Contour(((wall.right, wall.y), (wall.right, wall.bottom))) for wall in net.walls()),
        Contour(((left.x, left.y), (front.x, left.y))),
        Contour(((right.x, right.y), (back.right, right.y))),
        Contour(((back.x, net.tongue), (back.right, net.tongue))),
        Contour(((left.x, left.bottom), (back.right, left.bottom))),
    )
