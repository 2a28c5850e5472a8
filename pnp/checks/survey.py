"""Goes through a face's shapes, and lists its text, its pictures and the grounds that text may stand on."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pnp.draw.art import Art
from pnp.draw.geometry import IDENTITY, Box, Matrix, Outline, Point, bounds, flattened, winding
from pnp.draw.paints import Paint
from pnp.draw.shapes import Group, Path, Picture, Rect, Shape, Shared, Text
from pnp.draw.source import UNCHECKED, Source
from pnp.units import POINT

_CAP_HEIGHT = 0.68
_CURVE_PARTS = 4
_MOST_REMEMBERED = 2000


@dataclass(slots=True, eq=False)
class Ground:
    """A filled shape or a picture. `box` is round what shows of it on the face."""

    box: Box
    paint: Paint | Art
    source: Source | None
    own: Box | Outline
    """The shape in its own coordinates, which `matrix` takes to the face's."""
    matrix: Matrix = IDENTITY
    _polygons: list[list[Point]] | None = None
    _known: dict[Point, bool] = field(default_factory=dict)

    def covers(self, x: float, y: float) -> bool:
        """Whether it paints a point that lies in its box. A deck asks about the same few points on every card."""
        if isinstance(self.own, Box):
            return True
        if (x, y) not in self._known:
            if self._polygons is None:
                self._polygons = [list(flattened(contour, _CURVE_PARTS)) for contour in self.own]
            inner = self.matrix.inverse().point(x, y)
            self._known[x, y] = sum(winding(polygon, *inner) for polygon in self._polygons) != 0
        return self._known[x, y]


class Lettering(NamedTuple):
    """The text of one element, or one loose run."""

    box: Box
    colours: tuple[str, ...]
    size: float
    """The least, in points as printed."""
    text: str
    """How it starts."""
    source: Source | None


Mark = Ground | Lettering


class Survey:
    """What the faces of a deck share is gone through once."""

    def __init__(self) -> None:
        self._shared: dict[tuple[object, ...], list[Mark]] = {}

    def marks(self, shapes: Iterable[Shape]) -> list[Mark]:
        """In the order drawn, and in the face's own coordinates. What is marked UNCHECKED is left out."""
        found: list[Mark] = []
        self._walk(shapes, IDENTITY, None, None, found)
        return found

    def _walk(
        self, shapes: Iterable[Shape], matrix: Matrix, clip: Box | None, source: Source | None, found: list[Mark]
    ) -> None:
        for shape in shapes:
            if type(shape) is Shared:
                key = shape, matrix, clip, source
                if (marks := self._shared.get(key)) is None:
                    self._walk([shape.picture] if shape.picture else shape.children, matrix, clip, source, marks := [])
                    if len(self._shared) < _MOST_REMEMBERED:
                        self._shared[key] = marks
                found += marks
            elif type(shape) is Group:
                self._group(shape, matrix, clip, shape.source or source, found)
            elif type(shape) is Text:
                if not (source and source.ink) and shape.text.strip():
                    box = matrix.box(_run_box(shape))
                    found.append(Lettering(box, (shape.colour,), shape.size * matrix.scale, shape.text, source))
            elif type(shape) is Picture:
                found.append(_ground(shape.box, shape.art, source, matrix, clip))
            elif isinstance(shape, Rect | Path) and shape.fill:
                found.append(_ground(shape[0], shape.fill, source, matrix, clip))

    def _group(self, group: Group, matrix: Matrix, clip: Box | None, source: Source | None, found: list[Mark]) -> None:
        if (source and source.kind == UNCHECKED) or not group.scale:
            return
        if group.x or group.y or group.rotate or group.scale != 1 or group.matrix:
            matrix = group.placement.then(matrix)
        if group.source and group.source.ink:
            if runs := [shape for shape in group.children if type(shape) is Text]:
                box = group.source.ink if matrix is IDENTITY else matrix.box(group.source.ink)
                size = min([run.size for run in runs]) * matrix.scale
                found.append(Lettering(box, tuple({run.colour: 0 for run in runs}), size, runs[0].text, source))
            return
        if group.clip is not None:
            inner = matrix.box(group.clip if isinstance(group.clip, Box) else bounds(group.clip))
            clip = inner.within(clip) if clip else inner
        self._walk(group.children, matrix, clip, source, found)


def _ground(own: Box | Outline, paint: Paint | Art, source: Source | None, matrix: Matrix, clip: Box | None) -> Ground:
    box = own if isinstance(own, Box) else bounds(own)
    box = box if matrix is IDENTITY else matrix.box(box)
    return Ground(box.within(clip) if clip else box, paint, source, own, matrix)


def _run_box(run: Text) -> Box:
    """From the baseline to the top of the capitals."""
    em = run.size * POINT
    width = run.font.advance(run.text) + sum(run.kerning) + run.tracking * (len(run.text) - 1)
    return Box(run.x, run.y - _CAP_HEIGHT * em, width * em, _CAP_HEIGHT * em)
