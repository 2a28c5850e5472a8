"""A drawing as a tree of elements: what each refers to, holds, outlines and covers.

Its tags and attributes have no namespaces, and its styles have become attributes (see `styles`).
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from lxml import etree

from pnp.draw import figures
from pnp.draw.geometry import IDENTITY, Box, Contour, Matrix, Outline, bounds
from pnp.draw.svg.path_data import outline_so_far
from pnp.draw.svg.values import View, diagonal, fitting, length, transform, view_box

Node: TypeAlias = Any
"""An lxml element."""

NAMESPACE = "http://www.w3.org/2000/svg"
SHAPES = frozenset({"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"})
GROUPS = frozenset({"svg", "g", "use", "symbol"})
GRADIENTS = frozenset({"linearGradient", "radialGradient"})
DEFINITIONS = GRADIENTS | {"defs", "symbol", "clipPath", "mask", "pattern", "marker", "filter"}
"""What is drawn only where something refers to it."""
MARKERS = ("marker-start", "marker-mid", "marker-end")
FONT_FILES = "data-fonts"
"""The attribute of a checked drawing's root that lists the paths of its fonts, as JSON."""
MAX_STEPS = 1_000_000
TOO_LONG = f"draws more than the limit of {MAX_STEPS:,} lines, curves and dashes"

_URL = re.compile(r"url\(#([^)]*)\)")
_LONGEST_CHAIN = 20


class OverLimit(Exception):
    """A drawing that would take too long or too much memory. Its text follows the file's name in a message."""


class Inside(NamedTuple):
    """What a group holds. `port` clips it in the group's coordinates, and `matrix` takes it to those."""

    children: list[Node]
    matrix: Matrix
    view: View
    port: Box | None = None


def as_bytes(root: Node) -> bytes:
    """The tree as an SVG file."""
    return f'<svg xmlns="{NAMESPACE}"'.encode() + bytes(etree.tostring(root, encoding="utf-8")).removeprefix(b"<svg")


def root_of(svg: bytes) -> Node:
    """Undoes `as_bytes`."""
    bare = svg.replace(f' xmlns="{NAMESPACE}"'.encode(), b"", 1)
    return etree.fromstring(bare, etree.XMLParser(resolve_entities=False, huge_tree=True))


def remove(node: Node) -> None:
    """Takes an element out, and leaves the text that follows it."""
    parent, before = node.getparent(), node.getprevious()
    if parent.tag in ("text", "tspan", "textPath"):
        if before is None:
            parent.text = (parent.text or "") + (node.tail or "")
        else:
            before.tail = (before.tail or "") + (node.tail or "")
    parent.remove(node)


def inherited(node: Node, name: str, default: str = "") -> str:
    """A property as it stands on an element, or on its nearest ancestor that has it."""
    values = (each.get(name) for each in (node, *node.iterancestors()))
    return next((value for value in values if value not in (None, "inherit")), default)


def styled(node: Node, style: Mapping[str, str]) -> Mapping[str, str]:
    """`style`, with what the element says of the properties in it."""
    own = {name: value for name, value in node.items() if name in style and value != "inherit"}
    return {**style, **own} if own else style


class Tree:
    """Answers are remembered, so make a new one after changing the elements."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.by_id: dict[str, Node] = {node.get("id"): node for node in reversed(root.xpath("//*[@id]"))}
        self._outlines: dict[tuple[Node, View], Outline] = {}
        self._steps = 0
        self._extents: dict[tuple[Node, View, Node], Box | None] = {}
        self._matrices: dict[Node, Matrix] = {}

    def target(self, value: str | None) -> Node | None:
        """The element that "#id" or "url(#id)" names."""
        if not value:
            return None
        found = _URL.search(value)
        return self.by_id.get(found[1] if found else value[1:] if value[0] == "#" else "")

    def targets(self, node: Node) -> Iterator[Node]:
        """All that an element's own attributes refer to."""
        for name, value in node.items():
            names = [value[1:]] * value.startswith("#") if name == "href" else _URL.findall(value)
            yield from (self.by_id[each] for each in names if each in self.by_id)

    def merged(self, node: Node) -> tuple[dict[str, str], list[Node]]:
        """The attributes and children of a gradient, pattern or filter, with those that it borrows through `href`."""
        attributes, children = dict(node.items()), list(node)
        for _ in range(_LONGEST_CHAIN):
            if (node := self.target(node.get("href"))) is None:
                break
            attributes, children = dict(node.items()) | attributes, children or list(node)
        return attributes, children

    def matrix(self, node: Node) -> Matrix:
        """From an element's coordinates to its parent's."""
        if (text := node.get("transform")) is None:
            return IDENTITY
        if node not in self._matrices:
            self._matrices[node] = transform(text)
        return self._matrices[node]

    def inside(self, node: Node, view: View, parent: Node = None) -> Inside:
        """`parent` is what draws the group, since a `use` gives its own size to a symbol."""
        if node.tag == "use":
            used, shift = self.target(node.get("href")), box_of(node, view)
            shown = used is not None and (used.tag == "symbol" or used.tag not in DEFINITIONS)
            return Inside([used] * shown, Matrix(e=shift.x, f=shift.y), view)
        children = [child for child in node if child.tag not in DEFINITIONS]
        if node.tag not in ("svg", "symbol") or node is self.root:
            return Inside(children, IDENTITY, view)
        port = box_of(node, view, Box(0, 0, *view))
        if parent is not None and parent.tag == "use":
            port = Box(*port[:2], *box_of(parent, view, port)[2:])
        if min(port[2:]) <= 0:
            return Inside([], IDENTITY, view)
        box = view_box(node.get("viewBox")) or Box(0, 0, *port[2:])
        clip = None if node.get("overflow") in ("visible", "auto") else port
        return Inside(children, fitting(box, port, node.get("preserveAspectRatio")), box[2:], clip)

    def outline(self, node: Node, view: View) -> Outline:
        """Of one of the SHAPES. Raises OverLimit, or OverflowError for a number that is too large."""
        key = node, (0, 0) if node.tag in ("path", "polyline", "polygon") else view
        if key not in self._outlines:
            self._outlines[key] = outline = _outline(node, view)
            self._steps += sum(len(contour.steps) for contour in outline)
            if self._steps > MAX_STEPS:
                raise OverLimit(TOO_LONG)
        return self._outlines[key]

    def extent(self, node: Node, view: View, parent: Node = None) -> Box | None:
        """Round what an element draws, in its own coordinates, with the handles of curves but without strokes.

        That of text is a guess. None if it draws nothing.
        """
        key = node, view, parent if node.tag in ("svg", "symbol") else None
        if key not in self._extents:
            self._extents[key] = self._extent(node, view, parent)
        return self._extents[key]

    def _extent(self, node: Node, view: View, parent: Node) -> Box | None:
        if node.tag in SHAPES:
            outline = self.outline(node, view)
            return bounds(outline) if outline else None
        if node.tag == "text":
            (x, y, _, _), size = box_of(node, view), length(inherited(node, "font-size"), 16, 16)
            return Box(x, y - size, 0.6 * size * len("".join(node.itertext()).strip()), 1.3 * size)
        if node.tag not in GROUPS:
            return box_of(node, view, Box(0, 0, *view))
        children, matrix, view, _ = self.inside(node, view, parent)
        boxes = ((child, self.extent(child, view, node)) for child in children if child.get("display") != "none")
        return around(self.matrix(child).then(matrix).box(box) for child, box in boxes if box)


def around(boxes: Iterable[Box]) -> Box | None:
    """The box round some boxes, if there are any."""
    corners = tuple(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom)))
    return bounds(figures.polyline(corners)) if corners else None


def box_of(node: Node | Mapping[str, str], view: View, default: Box | None = None) -> Box:
    """An element's x, y, width and height."""
    sides = zip(Box._fields, view * 2, default or (0, 0, 0, 0), strict=True)
    return Box(*(length(node.get(name), whole, usual) for name, whole, usual in sides))


def _outline(node: Node, view: View) -> Outline:
    def size(name: str, default: float = 0.0) -> float:
        return length(node.get(name), diagonal(view) if name == "r" else view["y" in name], default)

    if node.tag == "path":
        return outline_so_far(node.get("d", ""), MAX_STEPS + 2)
    if node.tag == "line":
        return figures.polyline([(size("x1"), size("y1")), (size("x2"), size("y2"))])
    if node.tag in ("polyline", "polygon"):
        points = re.split("[a-df-zA-DF-Z]", node.get("points", ""), maxsplit=1)[0]
        lines = outline_so_far(f"M{points}", MAX_STEPS + 2)
        return tuple(line._replace(closed=node.tag == "polygon") for line in lines)
    rx, ry = (size("r"), size("r")) if node.tag == "circle" else (size("rx", -1), size("ry", -1))
    rx, ry = rx if rx >= 0 else ry, ry if ry >= 0 else rx
    if node.tag != "rect":
        return figures.ellipse(Box(size("cx") - rx, size("cy") - ry, 2 * rx, 2 * ry)) if min(rx, ry) > 0 else ()
    x, y, width, height = box_of(node, view)
    if min(width, height) <= 0:
        return ()
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    if min(rx, ry) <= 0:
        return figures.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    # Dashes start where the top edge does, and so the first corner goes last.
    ((steps, _),) = figures.transformed(figures.rounded(Box(0, 0, width / rx, height / ry), 1), x, y, rx, ry)
    return (Contour((steps[1][-2:], *steps[2:], *steps[:2]), True),)
