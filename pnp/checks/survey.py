"""Goes through a face's shapes, and lists its text, its pictures and the grounds that text may stand on."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from pnp.draw.art import Art, thumbnail
from pnp.draw.geometry import IDENTITY, Box, Matrix, Point, bounds, flattened, winding
from pnp.draw.paints import Paint, colour_at
from pnp.draw.shapes import Group, Path, Picture, Rect, Shape, Shared, Text
from pnp.draw.source import UNCHECKED, Source
from pnp.model.colour import WHITE, alpha_of, channels, over, with_alpha
from pnp.units import POINT

_CAP_HEIGHT = 0.68
_CURVE_PARTS = 4
_MOST_REMEMBERED = 4000
_COLOUR, _SIZE = attrgetter("colour"), attrgetter("size")


class _Frame(Struct, frozen=True, cache_hash=True):
    """What the groups round a shape do to it."""

    matrix: Matrix = IDENTITY
    clip: Box | None = None
    source: Source | None = None
    opacity: float | None = 1.0


_OUTERMOST = _Frame()


class Ground(Struct, eq=False):
    """A filled shape or a picture. `box` is round what shows of it on the face."""

    box: Box
    shape: Rect | Path | Picture
    paint: Paint | Art
    source: Source | None
    matrix: Matrix
    """From the shape's coordinates to the face's."""
    opacity: float | None
    """None where it is blended."""
    top: float = 0.0
    bottom: float = 0.0
    area: float = 0.0
    """Those of its box, which are asked for under every text."""
    _polygons: list[list[Point]] | None = None
    _covered: dict[Point, bool] = {}
    _colours: dict[Point, str] = {}

    def __post_init__(self) -> None:
        _, self.top, width, height = self.box
        self.bottom, self.area = self.top + height, width * height

    def covers(self, x: float, y: float) -> bool:
        """Whether it paints a point that is level with its box. A deck asks about the same few on every card."""
        shape, (left, _, width, _) = self.shape, self.box
        if not left <= x <= left + width:
            return False
        if not isinstance(shape, Path):
            return not self.matrix.b or _area(shape).holds(*self.matrix.inverse().point(x, y))
        if (covered := self._covered.get((x, y))) is None:
            if self._polygons is None:
                self._polygons = [list(flattened(contour, _CURVE_PARTS)) for contour in shape.contours]
            inner = self.matrix.inverse().point(x, y)
            turns = sum(winding(polygon, *inner) for polygon in self._polygons)
            covered = self._covered[x, y] = (turns % 2 if shape.even_odd else turns) != 0
        return covered

    def colour(self, x: float, y: float) -> str:
        """What it lays on a point that it covers, with its alpha."""
        if (x, y) not in self._colours:
            inner = self.matrix.inverse().point(x, y)
            shape = self.shape
            own = _pixel(shape, *inner) if isinstance(shape, Picture) else colour_at(shape.fill or WHITE, *inner)
            self._colours[x, y] = with_alpha(own, alpha_of(own) * (self.opacity or 0))
        return self._colours[x, y]


class SurveyedText(Struct, frozen=True):
    """The text of one element, or one loose run."""

    box: Box
    colours: tuple[str, ...]
    size: float
    """The least, in points as printed."""
    text: str
    """How it starts."""
    source: Source | None
    upright: Box
    matrix: Matrix
    """The text's own box, and what takes it to the face. `box` is round that, and so is larger if it is slanted."""

    @property
    def corners(self) -> list[Point]:
        x, y, width, height = self.upright
        return [self.matrix.point(*at) for at in ((x, y), (x + width, y), (x + width, y + height), (x, y + height))]


Mark = Ground | SurveyedText


class Survey:
    """What the faces of a deck share is gone through once."""

    def __init__(self) -> None:
        self._shared: dict[tuple[object, ...], list[Mark]] = {}

    def marks(self, shapes: Iterable[Shape]) -> list[Mark]:
        """In the order drawn, and in the face's own coordinates. What is marked UNCHECKED is left out."""
        found: list[Mark] = []
        self._walk(shapes, _OUTERMOST, found)
        return found

    def _walk(self, shapes: Iterable[Shape], frame: _Frame, found: list[Mark]) -> None:
        for shape in shapes:
            if type(shape) is Shared:
                if (marks := self._shared.get((shape, frame))) is None:
                    self._walk([shape.picture] if shape.picture else shape.children, frame, marks := [])
                    if len(self._shared) < _MOST_REMEMBERED:
                        self._shared[shape, frame] = marks
                found += marks
            elif type(shape) is Group:
                self._group(shape, frame, found)
            elif type(shape) is Text:
                if shape.text.strip():
                    found.append(_lettering([shape], _run_box(shape), frame))
            elif type(shape) is Picture:
                found.append(_ground(shape, shape.art, frame))
            elif isinstance(shape, Rect | Path) and shape.fill:
                found.append(_ground(shape, shape.fill, frame))

    def _group(self, group: Group, outer: _Frame, found: list[Mark]) -> None:
        matrix, clip, source, opacity = outer.matrix, outer.clip, group.source or outer.source, outer.opacity
        if group.x or group.y or group.rotate or group.scale != 1 or group.matrix:
            matrix = group.placement.then(matrix)
        if (source and source.kind == UNCHECKED) or (matrix is not IDENTITY and not matrix.scale):
            return
        if group.clip is not None:
            inner = matrix.box(group.clip if isinstance(group.clip, Box) else bounds(group.clip))
            clip = inner.within(clip) if clip else inner
        if group.opacity < 1 or group.blend != "normal":
            opacity = None if opacity is None or group.blend != "normal" else opacity * group.opacity
        frame = _Frame(matrix, clip, source, opacity)
        if not (group.source and group.source.ink):
            self._walk(group.children, frame, found)
        elif runs := [shape for shape in group.children if type(shape) is Text]:
            found.append(_lettering(runs, group.source.ink, frame))


def _lettering(runs: list[Text], box: Box, frame: _Frame) -> SurveyedText:
    """A clear run lies over outlines that are painted in a gradient, and has the colour of its middle."""
    matrix, source, opacity = frame.matrix, frame.source, frame.opacity
    colours = tuple(dict.fromkeys(map(_COLOUR, runs)))
    if opacity != 1 or max(map(len, colours)) > 7:
        colours = tuple(with_alpha(each, (alpha_of(each) or 1) * opacity) for each in colours) if opacity else ()
    size = min(map(_SIZE, runs))
    placed, size = (box, size) if matrix is IDENTITY else (matrix.box(box), size * matrix.scale)
    return SurveyedText(placed, colours, size, runs[0].text, source, box, matrix)


def _area(shape: Rect | Path | Picture) -> Box:
    if isinstance(shape, Path):
        return bounds(shape.contours)
    return (shape.spread or shape.box) if isinstance(shape, Picture) else shape.box


def _ground(shape: Rect | Path | Picture, paint: Paint | Art, frame: _Frame) -> Ground:
    matrix, clip = frame.matrix, frame.clip
    box = _area(shape) if matrix is IDENTITY else matrix.box(_area(shape))
    return Ground(box.within(clip) if clip else box, shape, paint, frame.source, matrix, frame.opacity)


def _pixel(picture: Picture, x: float, y: float) -> str:
    """From a thumbnail, so it is the mean of a patch about the size of a letter."""
    small, box = thumbnail(picture.art), picture.box
    shares = ((x - box.x) / box.width, (y - box.y) / box.height)
    column, row = (min(0.999, max(0.0, share % 1 if picture.tiled else share)) for share in shares)
    levels = small.crop((at := int(column * small.width), down := int(row * small.height), at + 1, down + 1)).tobytes()
    tint = (*channels(over(picture.tint or WHITE, WHITE)), 255)
    return "#" + bytes(level * share // 255 for level, share in zip(levels, tint, strict=True)).hex()


def _run_box(run: Text) -> Box:
    """From the baseline to the top of the capitals."""
    em = run.size * POINT
    return Box(run.x, run.y - _CAP_HEIGHT * em, run.ems * em, _CAP_HEIGHT * em)
