"""A page as a list of marks, each with where it lies, so that one can ask what is beneath another."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import structs

from pnp.draw.figures import rounded
from pnp.draw.geometry import IDENTITY, Box, Matrix, Outline, bounds, flattened, mapped, winding
from pnp.draw.paints import Paint, is_opaque
from pnp.draw.shapes import Black, Group, Page, Path, Picture, Rect, Shadow, Shape, Shared, Text
from pnp.units import POINT

Overlap = Literal["none", "part", "whole"]

_CURVE_PARTS = 6
_MOST_VARIANTS = 8
_MOST_REMEMBERED = 2000


class Setting(NamedTuple):
    """What the groups round a shape do to it. The clips are in the page's coordinates."""

    matrix: Matrix
    window: Box
    outlines: tuple[Outline, ...] = ()
    in_text: bool = False

    def inside(self, group: Group) -> Setting:
        matrix, window, outlines, in_text = self
        if group.x or group.y or group.rotate or group.scale != 1 or group.matrix:
            matrix = group.placement.then(matrix)
        if isinstance(group.clip, Box) and matrix.square:
            window = matrix.box(group.clip).within(window)
        elif group.clip is not None:
            outline = mapped(rounded(group.clip, 0) if isinstance(group.clip, Box) else group.clip, matrix)
            window, outlines = bounds(outline).within(window), (*outlines, outline)
        return Setting(matrix, window, outlines, in_text or bool(group.source and group.source.ink))


@dataclass(eq=False)
class PageMark:
    """A shape with no children, or a layered Group, whose children are its `inner` marks."""

    shape: Shape
    setting: Setting
    box: Box
    """Round what it paints on the page."""
    inner: Sequence[PageMark] = ()

    def placed(self) -> Shape:
        """In the page's coordinates, with its clips."""
        shape = Group([self.shape], matrix=self.setting.matrix)
        for outline in self.setting.outlines:
            shape = Group([shape], clip=outline)
        return Group([shape], clip=self.setting.window)

    def overlap(self, box: Box) -> Overlap:
        """How much of a box on the page it paints. "whole" means by its fill or picture. In doubt, "part"."""
        if not self.box.meets(box) or min(self.box[2:]) <= 0:
            return "none"
        found = {edge.overlap(box) for edge in self._edges}
        if "none" in found:
            return "none"
        solid = isinstance(self.shape, Rect | Path | Picture) and self.box.grown(1e-6).encloses(box)
        return "whole" if solid and "part" not in found else "part"

    @cached_property
    def _edges(self) -> list[_Edge]:
        shape, matrix = self.shape, self.setting.matrix
        edges = [_Edge(outline) for outline in self.setting.outlines]
        if isinstance(shape, Picture) and not matrix.square:
            edges.append(_Edge(mapped(rounded(shape.spread or shape.box, 0), matrix)))
        elif isinstance(shape, Path) or (isinstance(shape, Rect) and (shape.stroke or not matrix.square)):
            outline = shape.contours if isinstance(shape, Path) else rounded(shape.box, 0)
            reach = shape.stroke.width * matrix.scale * 0.75 if shape.stroke else 0.0
            rule = None if shape.fill is None else isinstance(shape, Path) and shape.even_odd
            edges.append(_Edge(mapped(outline, matrix), reach, rule))
        return edges

    @property
    def has_type(self) -> bool:
        return isinstance(self.shape, Text) or any(mark.has_type for mark in self.inner)


class _Edge:
    def __init__(self, outline: Outline, reach: float = 0.0, even_odd: bool | None = False) -> None:
        """`reach` is how far a stroke paints to each side. `even_odd` is None where nothing is filled."""
        self._polygons = [list(flattened(contour, _CURVE_PARTS)) for contour in outline]
        self._even_odd = even_odd
        self._sides = [
            Box(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)).grown(reach)
            for points in self._polygons
            for (x1, y1), (x2, y2) in pairwise(points + points[:1])
        ]

    def overlap(self, box: Box) -> Overlap:
        if any(map(box.meets, self._sides)):
            return "part"
        if self._even_odd is None:
            return "none"
        turns = sum(winding(points, *box.centre) for points in self._polygons)
        return "whole" if (turns % 2 if self._even_odd else turns) else "none"


class _Node(NamedTuple):
    shape: Shape
    children: Sequence[_Node]
    marks: Sequence[PageMark]


class Marks:
    """Takes pages apart, and puts them together again with changes. What pages share is gone through once."""

    def __init__(self) -> None:
        self._shared: dict[tuple[Shared, Setting], _Node] = {}
        self._variants: dict[Shared, list[Shared]] = {}

    def of(self, page: Page) -> Marked:
        return Marked(self, self._node(Group(page.shapes), Setting(IDENTITY, Box(0, 0, *page.size))))

    def _node(self, shape: Shape, setting: Setting) -> _Node:
        if isinstance(shape, Shared):
            if (node := self._shared.get((shape, setting))) is None:
                node = self._parent(shape, setting)
                if len(self._shared) < _MOST_REMEMBERED:
                    self._shared[shape, setting] = node
            return node
        if isinstance(shape, Rect | Path) and len(both := paints_of(shape)) == 2 and not all(map(is_opaque, both)):
            shape = Group([shape._replace(stroke=None), shape._replace(fill=None)])  # One may then stay a curve.
        if not isinstance(shape, Group):
            return _Node(
                shape, (), [PageMark(shape, setting, setting.matrix.box(_extent(shape)).within(setting.window))]
            )
        node = self._parent(shape, setting.inside(shape))
        if not shape.layered:
            return node
        box = reduce(Box.joined, [mark.box for mark in node.marks if min(mark.box[2:]) > 0] or [Box(0, 0, 0, 0)])
        return _Node(shape, (), [PageMark(shape, setting, box, node.marks)])

    def _parent(self, shape: Group | Shared, setting: Setting) -> _Node:
        children = [self._node(child, setting) for child in shape.children]
        return _Node(shape, children, [mark for child in children for mark in child.marks])

    def variant(self, shared: Shared, children: Sequence[Shape]) -> Shared:
        """`shared` with other children. Pages that change it alike go on sharing it."""
        known = self._variants.setdefault(shared, [])
        made = next((variant for variant in known if variant.children == children), None) or Shared(children)
        if made not in known:
            known[:] = [made, *known[:_MOST_VARIANTS]]
        return made


class Marked:
    """One page."""

    def __init__(self, marks: Marks, root: _Node) -> None:
        self._owner, self._root = marks, root
        self.marks = root.marks
        """In the order drawn."""

    def rebuilt(self, changes: Mapping[int, Shape], start: int = 0, end: int | None = None) -> list[Shape]:
        """The marks from `start` up to `end` in their groups, with the shapes in `changes` put for some."""
        end, changed = len(self.marks) if end is None else end, sorted(changes)

        def built(node: _Node, first: int) -> Shape:
            last, shape = first + len(node.marks), node.shape
            untouched = bisect_left(changed, first) == bisect_left(changed, last)
            if untouched and start <= first and last <= end:
                return shape
            if not node.children or not isinstance(shape, Group | Shared):
                return changes[first]
            children = _joined(among(node.children, first))
            if isinstance(shape, Group):
                return structs.replace(shape, children=children)
            return self._owner.variant(shape, children)

        def among(nodes: Iterable[_Node], first: int) -> Iterable[Shape]:
            for node in nodes:
                if node.marks and first < end and first + len(node.marks) > start:
                    yield built(node, first)
                first += len(node.marks)

        return _joined(among(self._root.children, 0))


def paints_of(shape: Rect | Path) -> list[Paint]:
    return [paint for paint in (shape.fill, shape.stroke and shape.stroke.colour) if paint]


def _joined(shapes: Iterable[Shape]) -> list[Shape]:
    """Neighbours in black go under one setting of the press."""
    made: list[Shape] = []
    for shape in shapes:
        last = made[-1] if made else None
        if isinstance(shape, Black) and isinstance(last, Black) and last.overprint == shape.overprint:
            made[-1] = Black([*last.children, *shape.children], shape.overprint)
        else:
            made.append(shape)
    return made


def _extent(shape: Shape) -> Box:
    """Round what a shape paints, in its own coordinates. For type it holds the usual letters, but no flourish."""
    if isinstance(shape, Text):
        em = shape.size * POINT
        width = shape.ems + shape.tracking
        box = Box(shape.x - 0.05 * em, shape.y - 0.9 * em, (width + 0.1) * em, 1.15 * em)
        return box.grown(0.4 * em) if shape.glyphs else box  # Shaped text may have stacked marks.
    if isinstance(shape, Picture):
        return shape.spread or shape.box
    if isinstance(shape, Shadow):
        x, y, width, height = shape.box.grown(1.5 * shape.blur + 0.1)
        return Box(x + shape.offset[0], y + shape.offset[1], width, height)
    if not isinstance(shape, Rect | Path):
        raise TypeError(f"a {type(shape).__name__} has been lowered already")
    box = IDENTITY.box(shape.box) if isinstance(shape, Rect) else bounds(shape.contours)
    if not shape.stroke:
        return box
    pointed = isinstance(shape, Path) and shape.stroke.join == "miter" and not shape.stroke.round
    return box.grown(shape.stroke.width * (max(1.5, shape.stroke.miter_limit) if pointed else 1.5) / 2)
