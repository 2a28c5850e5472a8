"""SVG as pnp's own shapes, where all that it draws is on the list of what those draw exactly."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from pnp.draw import figures
from pnp.draw.geometry import IDENTITY, Box, Contour, Matrix, Outline, bounds, mapped
from pnp.draw.paints import Gradient, Paint, colours_of, moved
from pnp.draw.shapes import Group, Path, Shape, Stroke
from pnp.draw.svg.gradients import faded, gradient_of
from pnp.draw.svg.styles import PROPERTIES
from pnp.draw.svg.tree import GRADIENTS, GROUPS, MARKERS, SHAPES, Node, Tree, inherited, root_of, styled
from pnp.draw.svg.values import View, diagonal, length, lengths, onto, share, view_box
from pnp.model.colour import BLACK, alpha_of

_INHERITED = {
    "color": BLACK,
    "fill": BLACK,
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "paint-order": "normal",
    "visibility": "visible",
} | dict.fromkeys(MARKERS, "none")
_DRAWN = {*_INHERITED, "clip-path", "clip-rule", "display", "opacity", "overflow", "transform"}
_NOT_FOR_SHAPES = ("font-", "text-", "stop-", "flood-", "alignment-", "baseline-", "dominant-", "letter-", "word-")
_IDLE = {name for name in PROPERTIES if name.startswith(_NOT_FOR_SHAPES)} | {
    "background-color", "color-interpolation-filters", "direction", "image-rendering", "isolation", "lighting-color",
    "mask-type", "shape-rendering", "unicode-bidi", "vector-effect", "white-space", "writing-mode",
}  # fmt: skip
"""Properties that do nothing to shapes with no filter, mask or blend."""
_OFF_LIST = PROPERTIES - _DRAWN - _IDLE
_CONVEX = ("rect", "circle", "ellipse")
_MOST_STEPS = 300_000
_MOST_CLIP_PARTS = 200
_REACH = 20
"""In sides of the drawing. A PDF reader loses its precision, or its way, far beyond the page."""
_SHORTEST_DASH = 0.05
_FINEST_LINE = 1 / 3000
"""Of the drawing's side. A PDF reader draws any line at least a pixel wide, and so shows one that is meant to fade."""


class _Spot(NamedTuple):
    """Where an element is drawn. `matrix` leads to the finished shapes' coordinates."""

    matrix: Matrix
    view: View
    style: Mapping[str, str]
    parent: Node = None


def curves_of(svg: bytes, box: Box, colour: str = BLACK) -> list[Shape] | None:
    """A drawing from `read_svg`, stretched over `box` but not clipped to it. None if any of it is off the list.

    `colour` is what currentColor means. Every point is given in the coordinates of `box`, so that a writer's
    rounding is the same for all of them.
    """
    root = root_of(svg)
    view = view_box(root.get("viewBox"))
    if view is None or "transform" in root.attrib:
        return None
    spot = _Spot(onto(view).inverse().then(onto(box)), view[2:], _INHERITED | {"color": colour})
    try:
        return _Converter(Tree(root), box).shapes(root, spot)
    except (ValueError, ArithmeticError):
        return None


def outline_of_art(svg: bytes, box: Box) -> Outline | None:
    """The contours of all that a drawing fills or strokes, stretched over `box`. None if it cannot be curves.

    Clips and the widths of strokes do not count, and overlapping shapes are not joined.
    """
    if (shapes := curves_of(svg, box)) is None:
        return None
    contours = (contour for path, matrix in paths_in(shapes) for contour in mapped(path.contours, matrix))
    # A shape with a fill and a stroke is two paths, which may differ in their last digits.
    return tuple({tuple(round(n, 4) for step in each.steps for n in step): each for each in contours}.values())


def paths_in(shapes: Sequence[Shape], matrix: Matrix = IDENTITY) -> Iterator[tuple[Path, Matrix]]:
    """Each path of what `curves_of` gave, in the order drawn, with the map to the drawing's coordinates."""
    for shape in shapes:
        if isinstance(shape, Path):
            yield shape, matrix
        elif isinstance(shape, Group):
            yield from paths_in(shape.children, shape.placement.then(matrix))


def tight_bounds(outline: Outline) -> Box:
    """Round the curves themselves, and not their handles."""
    from fontTools.misc.bezierTools import calcCubicBounds

    points = []
    for steps, _ in outline:
        for before, step in zip((steps[0], *steps), steps, strict=False):
            if len(step) == 6:
                left, top, right, bottom = calcCubicBounds(before[-2:], step[:2], step[2:4], step[4:])
                points += [(left, top), (right, bottom)]
            else:
                points.append((step[0], step[1]))
    return bounds(figures.polyline(points))


class _Converter:
    """Raises ValueError at the first thing that is off the list."""

    def __init__(self, tree: Tree, box: Box) -> None:
        self._tree, self._reach = tree, box.grown(_REACH * max(box.width, box.height))
        self._finest = _FINEST_LINE * max(box.width, box.height)
        self._steps = 0

    def shapes(self, node: Node, spot: _Spot) -> list[Shape]:
        if node.get("display") == "none":
            return []
        self._admit(node, SHAPES | GROUPS)
        matrix, opacity = self._tree.matrix(node).then(spot.matrix), share(node.get("opacity"))
        if not (matrix.scale and opacity):
            return []
        spot = spot._replace(matrix=matrix, style=styled(node, spot.style))
        shapes = self._figure(node, spot) if node.tag in SHAPES else self._group(node, spot)
        shapes = self._clipped(shapes, node, node, spot)
        if opacity == 1 or not shapes:
            return shapes
        only = shapes[0]
        if len(shapes) == 1 and isinstance(only, Path) and isinstance(only.fill, str) and not only.stroke:
            return [only._replace(fill=faded(only.fill, opacity))]
        return [Group(shapes, opacity=opacity)]

    def _admit(self, node: Node, tags: frozenset[str]) -> None:
        if node.tag not in tags:
            raise ValueError(node.tag)
        for name, value in node.items():
            if name in _OFF_LIST and value not in ("none", "normal"):
                raise ValueError(name)
            if value == "inherit" and name in ("opacity", "clip-path"):
                raise ValueError(name)

    def _group(self, node: Node, spot: _Spot) -> list[Shape]:
        children, matrix, view, port = self._tree.inside(node, spot.view, spot.parent)
        inner = _Spot(matrix.then(spot.matrix), view, spot.style, node)
        shapes = [shape for child in children for shape in self.shapes(child, inner)]
        return [Group(shapes, clip=self._placed(figures.rounded(port, 0), spot.matrix))] if port and shapes else shapes

    def _placed(self, outline: Outline, matrix: Matrix) -> Outline:
        self._steps += sum(len(contour.steps) for contour in outline)
        placed = mapped(outline, matrix)
        x, y, width, height = bounds(placed)
        reach = self._reach
        if (
            self._steps > _MOST_STEPS
            or x < reach.x
            or y < reach.y
            or x + width > reach.right
            or y + height > reach.bottom
        ):
            raise ValueError("it is too long or too large")
        return placed

    def _figure(self, node: Node, spot: _Spot) -> list[Shape]:
        style, matrix = spot.style, spot.matrix
        if style["visibility"] != "visible" or not (outline := self._tree.outline(node, spot.view)):
            return []
        if node.tag not in _CONVEX and any(style[name] != "none" for name in MARKERS):
            raise ValueError("marker")
        fill, line = self._paint("fill", outline, spot), self._paint("stroke", outline, spot)
        shapes: list[Shape] = []
        # A PDF reader shows a fill with no area as a hairline.
        if fill and (solid := tuple(filter(_has_area, outline))):
            shapes.append(Path(self._placed(solid, matrix), moved(fill, matrix), None, style["fill-rule"] == "evenodd"))
        if line and (stroke := _stroke(line, outline, spot)):
            if stroke.width < self._finest:
                raise ValueError("a line is too fine")
            a, b, c, d, _, _ = matrix
            zoom = matrix.scale
            if abs(a * c + b * d) + abs(a * a + b * b - c * c - d * d) < 1e-4 * zoom * zoom:
                shapes.append(Path(self._placed(outline, matrix), None, stroke._replace(colour=moved(line, matrix))))
            else:  # The pen is stretched with the line.
                even = Matrix(zoom, d=zoom, e=-outline[0].steps[0][0] * zoom, f=-outline[0].steps[0][1] * zoom)
                self._placed(outline, matrix)  # For its limits.
                path = Path(mapped(outline, even), None, stroke._replace(colour=moved(line, even)))
                shapes.append(Group([path], matrix=even.inverse().then(matrix)))
        order = [*style["paint-order"].split(), "fill", "stroke"]
        return shapes[::-1] if order.index("stroke") < order.index("fill") else shapes

    def _paint(self, name: str, outline: Outline, spot: _Spot) -> Paint | None:
        value, alpha = spot.style[name], share(spot.style[f"{name}-opacity"])
        if value == "none":
            return None
        paint: Paint | None
        if value.startswith(("#", "currentColor")):
            paint = faded(spot.style["color"] if value == "currentColor" else value, alpha)
        elif (server := self._tree.target(value)) is not None and server.tag in GRADIENTS:
            paint = gradient_of(server, self._tree, tight_bounds(outline), spot.view, alpha)
        else:
            raise ValueError(value)
        if isinstance(paint, Gradient) and not 1e-3 < paint.matrix.then(spot.matrix).scale < 1e5:
            raise ValueError("a gradient is too short or too long")
        return paint if paint and any(map(alpha_of, colours_of(paint))) else None

    def _clipped(self, shapes: list[Shape], holder: Node, node: Node, spot: _Spot) -> list[Shape]:
        """By the clip that `holder` names, which is `node` or a clip of it."""
        if not shapes or (clip := self._tree.target(holder.get("clip-path"))) is None:
            return shapes
        matrix = self._tree.matrix(clip)
        if clip.get("clipPathUnits") == "objectBoundingBox":
            self._admit(node, SHAPES)
            matrix = onto(tight_bounds(self._tree.outline(node, spot.view))).then(matrix)
        parts = [part for child in clip if (part := self._clip_part(child, matrix.then(spot.matrix), spot.view))]
        if len(parts) > _MOST_CLIP_PARTS:
            raise ValueError("a clip has too many parts")
        # Outlines add up to their union only where they are apart, or all run the same way round.
        for (first, convex), (second, also) in combinations(parts, 2):
            if not (convex and also) and min(bounds(first).within(bounds(second))[2:]) > 0:
                raise ValueError("the parts of a clip overlap")
        outline = tuple(contour for part, _ in parts for contour in part)
        return self._clipped([Group(shapes, clip=outline)], clip, node, spot) if outline else []

    def _clip_part(self, node: Node, matrix: Matrix, view: View) -> tuple[Outline, bool] | None:
        """Its outline, and whether that is convex and runs clockwise."""
        style = {name: inherited(node, name) for name in ("clip-rule", "visibility")}
        if node.tag == "use" and node.get("display") != "none" and node.get("clip-path", "none") == "none":
            inside = self._tree.inside(node, view)
            if not inside.children:
                return None
            node, matrix = inside.children[0], inside.matrix.then(self._tree.matrix(node)).then(matrix)
            style = dict(styled(node, style))
        if node.get("display") == "none" or style["visibility"] in ("hidden", "collapse"):
            return None
        self._admit(node, SHAPES)
        if node.get("clip-path", "none") != "none" or (style["clip-rule"] == "evenodd" and node.tag not in _CONVEX):
            raise ValueError("a clip is clipped, or has even-odd holes")
        matrix = self._tree.matrix(node).then(matrix)
        outline = self._placed(tuple(filter(_has_area, self._tree.outline(node, view))), matrix)
        return outline, node.tag in _CONVEX and matrix.a * matrix.d > matrix.b * matrix.c


def _has_area(contour: Contour) -> bool:
    """False for one that runs along a single straight line."""
    (x, y), across, down = contour.steps[0], 0.0, 0.0
    for step in contour.steps:
        for at in range(0, len(step), 2):
            dx, dy = step[at] - x, step[at + 1] - y
            if abs(across * dy - down * dx) > 1e-9 * (across * across + down * down):
                return True
            if not (across or down):
                across, down = dx, dy
    return False


def _stroke(paint: Paint, outline: Outline, spot: _Spot) -> Stroke | None:
    """With its lengths in the finished shapes' units."""
    style: Mapping[str, Any] = spot.style
    whole, zoom = diagonal(spot.view), spot.matrix.scale
    if (width := length(style["stroke-width"], whole, 1) * zoom) <= 0:
        return None
    dash = [] if style["stroke-dasharray"] == "none" else lengths(style["stroke-dasharray"], whole)
    dash = [each * zoom for each in dash] if sum(dash) else []
    if dash and (length(style["stroke-dashoffset"], whole) or any(0 < each < _SHORTEST_DASH for each in dash[1::2])):
        raise ValueError("dashes are shifted, or too close together")
    if dash and sum(dash) < _SHORTEST_DASH:
        raise ValueError("dashes are too fine")
    cap, limit = style["stroke-linecap"], length(style["stroke-miterlimit"], 1, 4)
    if cap != "butt" and any(max(bounds((contour,))[2:]) * zoom < 0.005 for contour in outline):
        raise ValueError("a line has no length, and PDF readers differ on its ends")
    return Stroke(paint, width, tuple(dash), False, cap, style["stroke-linejoin"], limit)
