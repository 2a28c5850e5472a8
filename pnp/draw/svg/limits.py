"""What a drawing would cost to draw, worked out before anything draws it.

A small file can ask for hours of work, and resvg cannot be interrupted. Work is counted in rough milliseconds of
resvg's time for a picture of one megapixel, so the verdict is the same on every machine.
"""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from pnp.draw.geometry import Box, Matrix
from pnp.draw.svg.parsing import MAX_DEPTH, MAX_ELEMENTS, TOO_DEEP, TOO_MANY
from pnp.draw.svg.tree import (
    GROUPS,
    MARKERS,
    MAX_STEPS,
    SHAPES,
    TOO_LONG,
    Node,
    OverLimit,
    Tree,
    box_of,
    inherited,
    styled,
)
from pnp.draw.svg.values import View, diagonal, fitting, length, lengths, onto, transform, view_box

MAX_WORK = 20_000

_MOST_HELD = 120
"""Megapixels of layers and tiles at one time."""
_TOO_HEAVY = "passes the limit of work for its filters, masks, patterns, pictures and layers"
_SIDE = 1000
_FILL, _SHADING, _LAYER, _PICTURE = 1, 4, 6, 40
"""The work of covering a megapixel."""
_EDGE = 1e-4
"""The work of a pixel's length of outline."""
_PRIMITIVE, _HEAVY_PRIMITIVE, _OCTAVE, _SAMPLE = 30, 120, 80, 4
_HEAVY = ("feGaussianBlur", "feDropShadow", "feDiffuseLighting", "feSpecularLighting")
_STEPS_A_LETTER, _STEPS_A_DASH = 20, 4
_STYLE = {"fill": "#000000", "stroke": "none", "stroke-width": "1", "stroke-dasharray": "none"} | dict.fromkeys(
    MARKERS, "none"
)


class Cost(NamedTuple):
    elements: float = 0
    steps: float = 0
    """Lines, curves and dashes."""
    work: float = 0

    def plus(self, other: "Cost", times: float = 1) -> "Cost":
        return Cost(self[0] + other[0] * times, self[1] + other[1] * times, self[2] + other[2] * times)

    def checked(self) -> "Cost":
        """Raises OverLimit."""
        if self.elements > MAX_ELEMENTS:
            raise OverLimit(TOO_MANY)
        if self.steps > MAX_STEPS:
            raise OverLimit(TOO_LONG)
        if not self.work <= MAX_WORK:
            raise OverLimit(_TOO_HEAVY)
        return self


class _Spot(NamedTuple):
    """Where an element is drawn."""

    matrix: Matrix
    view: View
    sheet: Box
    """The pixels that are there to paint."""
    style: Mapping[str, str] = _STYLE
    held: float = 0
    path: tuple[Node, ...] = ()
    """The elements that lead to it."""
    times: float = 1


def cost_of(root: Node, box: Box, pictures: Mapping[Node, Cost]) -> Cost:
    """`box` is the view box, and `pictures` is what each picture costs every time that it shows. Raises OverLimit."""
    sheet = Box(0, 0, _SIDE, _SIDE)
    meter = _Meter(Tree(root), pictures)
    meter.visit(root, _Spot(fitting(box, sheet, None), box[2:], sheet))
    return meter.cost


def _megapixels(box: Box) -> float:
    return box.width * box.height / 1e6


class _Meter:
    def __init__(self, tree: Tree, pictures: Mapping[Node, Cost]) -> None:
        self._tree, self._pictures = tree, pictures
        self._sizes: dict[Node, tuple[int, float]] = {}
        self.cost = Cost()

    def _spend(self, spot: _Spot, elements: float = 0, steps: float = 0, work: float = 0) -> None:
        self.cost = self.cost.plus(Cost(elements, steps, work), spot.times).checked()
        if spot.held > _MOST_HELD:
            raise OverLimit(_TOO_HEAVY)

    def visit(self, node: Node, spot: _Spot) -> None:
        self._spend(spot, 1)
        if len(spot.path) > MAX_DEPTH:
            raise OverLimit(TOO_DEEP)
        tree, parent = self._tree, spot.path[-1] if spot.path else None
        if node.get("display") == "none" or (box := tree.extent(node, spot.view, parent)) is None:
            box = Box(0, 0, 0, 0)
        matrix = tree.matrix(node).then(spot.matrix)
        spot = spot._replace(matrix=matrix, style=styled(node, spot.style), path=(*spot.path, node))
        if node.tag not in GROUPS and spot.style["stroke"] != "none":
            box = box.grown(length(spot.style["stroke-width"], diagonal(spot.view)) / 2)
        spot = self._effects(node, box, spot)
        if node.tag in GROUPS:
            children, matrix, view, port = tree.inside(node, spot.view, parent)
            spot = self._layer(matrix.box(box), spot) if port else spot
            spot = spot._replace(matrix=matrix.then(spot.matrix), view=view)
            for child in children:
                self.visit(child, spot)
            return
        area = _megapixels(spot.matrix.box(box).within(spot.sheet))
        if node in self._pictures:
            self._spend(spot, *self._pictures[node])
            self._spend(spot, work=area * _PICTURE)
        elif node.tag in SHAPES:
            self._outline(node, spot)
            self._paints(box, area, spot)
        else:
            self._lettering(node, spot)
            self._paints(box, area, spot)
            for child in node:
                self.visit(child, spot)

    def _layer(self, box: Box, spot: _Spot) -> _Spot:
        """resvg draws a layer out to twice the picture's size beyond each of its edges."""
        sheet = spot.matrix.box(box).within(Box(0, 0, _SIDE, _SIDE).grown(2 * _SIDE))
        spot = spot._replace(sheet=sheet, held=spot.held + _megapixels(sheet))
        self._spend(spot, work=_LAYER * _megapixels(sheet))
        return spot

    def _effects(self, node: Node, box: Box, spot: _Spot) -> _Spot:
        if (filters := node.get("filter", "none")) != "none":
            for part in filters.split(")")[:-1]:
                spot = self._filter(self._tree.target(part + ")"), box, spot)
        elif length(node.get("opacity"), 1, 1) < 1 or "style" in node.attrib:
            spot = self._layer(box, spot)
        for name, units in (("clip-path", "clipPathUnits"), ("mask", "maskContentUnits")):
            if (cover := self._tree.target(node.get(name))) is not None:
                spot = self._layer(box, spot)
                inner = onto(box) if cover.get(units) == "objectBoundingBox" else Matrix()
                self._content(cover, list(cover), self._tree.matrix(cover).then(inner), box, spot)
        return spot

    def _content(self, holder: Node, children: list[Node], matrix: Matrix, box: Box, spot: _Spot) -> None:
        """Of a clip, mask, pattern or marker, which takes its style from where it is defined."""
        if len(spot.path) > MAX_DEPTH:
            raise OverLimit(TOO_DEEP)
        style = {name: inherited(holder, name, usual) for name, usual in _STYLE.items()}
        spot = self._effects(holder, box, spot._replace(style=style, path=(*spot.path, holder)))
        self._spend(spot, 1)
        for child in children:
            self.visit(child, spot._replace(matrix=matrix.then(spot.matrix)))

    def _filter(self, effect: Node | None, box: Box, spot: _Spot) -> _Spot:
        """`effect` is None for one of CSS's functions, such as blur()."""
        attributes, primitives = ({}, []) if effect is None else self._tree.merged(effect)
        if attributes.get("filterUnits") == "userSpaceOnUse":
            region = box_of(attributes, spot.view, Box(0, 0, *spot.view))
        else:
            region = onto(box).box(box_of(attributes, (1, 1), Box(-0.1, -0.1, 1.2, 1.2)))
        spot = self._layer(region, spot)
        area = _megapixels(spot.sheet)
        scale = spot.matrix.scale * (max(box[2:]) if attributes.get("primitiveUnits") == "objectBoundingBox" else 1)
        self._spend(spot._replace(held=spot.held + area * len(primitives) / 2), work=area * _HEAVY_PRIMITIVE / 2)
        for primitive in primitives:
            self._spend(spot, 1, work=area * (_primitive_work(primitive, scale) + _LAYER * len(primitive)))
            if primitive in self._pictures:
                self._spend(spot, *self._pictures[primitive])
            elif (shown := self._tree.target(primitive.get("href"))) is not None:
                self.visit(shown, spot)
        return spot

    def _outline(self, node: Node, spot: _Spot) -> None:
        steps, distance = self._size(node, spot.view)
        style, dashes = spot.style, 0.0
        if style["stroke"] != "none" and style["stroke-dasharray"] != "none":
            pattern = lengths(style["stroke-dasharray"], diagonal(spot.view))
            dashes = distance / sum(pattern) * len(pattern) / 2 if sum(pattern) > 0 else 0
        width = length(style["stroke-width"], diagonal(spot.view)) * (style["stroke"] != "none")
        edges = min((distance + 2 * width * (steps + dashes)) * spot.matrix.scale, (steps + dashes) * 2 * _SIDE)
        self._spend(spot, steps=steps + _STEPS_A_DASH * dashes, work=edges * _EDGE)
        for name in MARKERS:
            if (marker := self._tree.target(style[name])) is not None and marker not in spot.path:
                size = (length(marker.get(side), spot.view[0], 3) for side in ("markerWidth", "markerHeight"))
                port, own = Box(0, 0, *size), view_box(marker.get("viewBox"))
                zoom = 1 if marker.get("markerUnits") == "userSpaceOnUse" else length(style["stroke-width"], 1, 1)
                # Each is counted as if it stood in the middle of the picture.
                centred = Matrix.placing(_SIDE / 2, _SIDE / 2, 0, zoom * spot.matrix.scale)
                each = spot._replace(matrix=centred, times=spot.times * (steps if name == "marker-mid" else 1))
                inner = fitting(own, port, None) if own else Matrix()
                self._content(marker, list(marker), inner, port, self._layer(port, each))

    def _lettering(self, node: Node, spot: _Spot) -> None:
        letters = len((node.text or "").strip()) + sum(len((child.tail or "").strip()) for child in node)
        self._spend(spot, steps=_STEPS_A_LETTER * letters)
        if (
            node.tag == "textPath"
            and (guide := self._tree.target(node.get("href"))) is not None
            and guide.tag in SHAPES
        ):
            steps, distance = self._size(guide, spot.view)
            stretch = sum(map(abs, self._tree.matrix(guide)[:4])) * max(1, sum(map(abs, spot.matrix[:4])))
            # resvg measures the path to within a pixel, and seeks each letter's place along it.
            self._spend(spot, steps=steps, work=(distance * stretch + steps * len("".join(node.itertext()))) * _EDGE)

    def _size(self, node: Node, view: View) -> tuple[int, float]:
        """How many steps a shape has, and how far it is along them and their handles."""
        if node not in self._sizes:
            outline = self._tree.outline(node, view)
            lines = (
                [step[at : at + 2] for step in (*steps, *steps[:closed]) for at in range(0, len(step), 2)]
                for steps, closed in outline
            )
            distance = sum(math.dist(*pair) for line in lines for pair in pairwise(line))
            self._sizes[node] = sum(len(contour.steps) for contour in outline), distance
        return self._sizes[node]

    def _paints(self, box: Box, area: float, spot: _Spot) -> None:
        for name in ("fill", "stroke"):
            if (paint := spot.style[name]) == "none":
                continue
            if not paint.startswith("url(") or (server := self._tree.target(paint)) is None:
                self._spend(spot, work=area * _FILL * (name == "fill"))
                continue
            attributes, children = self._tree.merged(server)
            if server.tag != "pattern":
                self._spend(spot, steps=len(children), work=area * (_SHADING + len(children) / 4))
                continue
            own = attributes.get("patternUnits") != "userSpaceOnUse"
            tile = onto(box).box(box_of(attributes, (1, 1))) if own else box_of(attributes, spot.view)
            tile = Box(0, 0, *tile[2:])
            inner = (
                Matrix(box.width, d=box.height) if attributes.get("patternContentUnits", "")[:1] == "o" else Matrix()
            )
            if shown := view_box(attributes.get("viewBox")):
                inner = fitting(shown, tile, attributes.get("preserveAspectRatio"))
            a, b, c, d, _, _ = transform(attributes.get("patternTransform")).then(spot.matrix)
            matrix = Matrix(math.hypot(a, b), d=math.hypot(c, d))
            sheet = matrix.box(tile)
            tiled = spot._replace(matrix=matrix, sheet=sheet, held=spot.held + _megapixels(sheet))
            self._spend(tiled, work=area * _PICTURE + _megapixels(sheet))
            self._content(server, children, inner, tile, tiled)


def _primitive_work(primitive: Node, scale: float) -> float:
    """For a megapixel. `scale` is the pixels to one of its units."""

    def pair(name: str, default: float) -> tuple[float, float]:
        words = primitive.get(name, "").replace(",", " ").split() or [""]
        return abs(length(words[0], 1, default)), abs(length(words[-1], 1, default))

    if primitive.tag == "feTurbulence":
        return _PRIMITIVE + _OCTAVE * pair("numOctaves", 1)[0]
    if primitive.tag == "feConvolveMatrix":
        return _PRIMITIVE + 2 * _SAMPLE * math.prod(pair("order", 3))
    if primitive.tag == "feMorphology":
        return _PRIMITIVE + _SAMPLE / 2 * math.prod(1 + min(2 * radius * scale, _SIDE) for radius in pair("radius", 0))
    if primitive.tag in _HEAVY:
        return _HEAVY_PRIMITIVE + max(pair("stdDeviation", 0)) * scale / 100
    return _PRIMITIVE
