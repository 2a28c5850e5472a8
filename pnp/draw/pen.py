"""Collects an outline from anything that draws by the fontTools pen protocol."""

from pnp.draw.figures import transformed
from pnp.draw.geometry import Contour, Outline, Point, Step


class Pen:
    def __init__(self, across: float = 1.0, down: float = 1.0) -> None:
        self._scale = across, down
        self._contours: list[list[Step]] = []

    def moveTo(self, point: Point) -> None:
        self._contours.append([tuple(point)])

    def lineTo(self, point: Point) -> None:
        self._contours[-1].append(tuple(point))

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self._contours[-1].append((*first, *second, *end))

    def qCurveTo(self, control: Point, end: Point) -> None:
        def handle(point: Step) -> Point:
            return (point[0] + 2 * control[0]) / 3, (point[1] + 2 * control[1]) / 3

        self.curveTo(handle(self._contours[-1][-1][-2:]), handle(end), end)

    def closePath(self) -> None:
        """Every contour is filled, so every one is closed."""

    endPath = closePath

    def outline(self) -> Outline:
        return transformed(tuple(Contour(tuple(steps), True) for steps in self._contours), 0, 0, *self._scale)
