"""The net of a tuck box: its panels, its outline and its folds."""

from typing import NamedTuple

from pnp.draw.figures import arc_steps
from pnp.draw.geometry import Box, Contour, Outline, Step
from pnp.units import Size

CLEARANCE = 1.5
"""Added to each of the deck's three sides, in mm."""
SHALLOWEST = 8.0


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

    def panels(self) -> dict[str, tuple[Box, int]]:
        """Where each printed panel lies, and the degrees by which it is turned."""
        left, front, right, back = self.walls()
        lid, bottom = (
            Box(back.x, self.tongue, self.width, self.depth),
            Box(front.x, front.bottom, self.width, self.depth),
        )
        walls = {"front": (front, 0), "back": (back, 0), "left": (left, -90), "right": (right, 90)}
        return walls | {"top": (lid, 180), "bottom": (bottom, 0)}

    def glued(self) -> tuple[Box, Box]:
        """The side tab, and the flap that goes under the bottom."""
        back = self.walls()[3]
        return Box(back.right, back.y, self.tab, self.height), Box(back.x, back.bottom, self.width, self.depth)

    @property
    def notch(self) -> float:
        """The radius of the thumb notch, which the tongue must cover from behind."""
        return min(7, self.width / 6, self.tongue * 0.7)

    def outline(self) -> Outline:
        left, front, right, back = self.walls()
        top, foot = front.y, front.bottom
        dust = min(0.45 * self.width, max(10, 0.8 * self.depth), self.depth)
        corner = min(self.tongue - 1, self.width / 3)

        def flap(start: float, end: float, base: float, reach: float, taper: float) -> list[Step]:
            inward = taper if end > start else -taper
            return [(start, base), (start + inward, base + reach), (end - inward, base + reach), (end, base)]

        steps: list[Step] = [
            *flap(left.x, left.right, top, -dust, 2),
            *arc_steps(front.centre[0], top, self.notch, 180, -180),
            *flap(right.x, right.right, top, -dust, 2),
            (back.x, self.tongue),
            *arc_steps(back.x + 0.5 + corner, corner, corner, 180, 90),
            *arc_steps(back.right - 0.5 - corner, corner, corner, 270, 90),
            (back.right, self.tongue),
            (back.right, top),
            (back.right + self.tab, top + 3),
            (back.right + self.tab, foot - 3),
            *flap(back.right, back.x, foot, self.depth - 1, 0.7),
            *flap(right.right, right.x, foot, dust, 2),
            *flap(front.right, front.x, foot, self.depth, 0),
            *flap(left.right, left.x, foot, dust, 2),
        ]
        return (Contour(tuple(steps), True),)

    def folds(self) -> Outline:
        left, front, right, back = self.walls()
        return (
            *(Contour(((wall.right, wall.y), (wall.right, wall.bottom))) for wall in self.walls()),
            Contour(((left.x, left.y), (front.x, left.y))),
            Contour(((right.x, right.y), (back.right, right.y))),
            Contour(((back.x, self.tongue), (back.right, self.tongue))),
            Contour(((left.x, left.bottom), (back.right, left.bottom))),
        )
