"""Brings a drawing down to what is drawn, and spells out what resvg would read otherwise than a browser does."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree

from pnp.diagnostics import quoted
from pnp.draw.geometry import IDENTITY, Box, Matrix, Outline, flattened
from pnp.draw.svg.parsing import MAX_DEPTH, MAX_ELEMENTS, TOO_DEEP, TOO_MANY
from pnp.draw.svg.tree import DEFINITIONS, GRADIENTS, GROUPS, MARKERS, SHAPES, Node, OverLimit, Tree, inherited, remove
from pnp.draw.svg.values import View, diagonal, length, lengths, transform, written

_UNDRAWN = ("foreignObject", "flowRoot", "meshgradient", "hatch")
_KNOWN = SHAPES | GROUPS | DEFINITIONS | {"a", "switch", "stop", "image", "text", "tspan", "textPath", *_UNDRAWN}
_REFERENCES = {"clip-path": {"clipPath"}, "mask": {"mask"}, "filter": {"filter"}} | {m: {"marker"} for m in MARKERS}
_PAINTS = GRADIENTS | {"pattern", "meshgradient", "hatch"}
_ORIGINS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_IN_STYLE = ("mix-blend-mode", "isolation", "font-kerning")
"""resvg, like a browser, reads these only as CSS."""


def prune(root: Node) -> None:
    """Removes editors' notes, what is hidden and what nothing refers to. Raises OverLimit."""
    _drop_unknown(root)
    tree = Tree(root)
    for node in root.iter():
        if "id" in node.attrib and tree.by_id[node.get("id")] is not node:
            del node.attrib["id"]
        _drop_dead_references(node, tree)
    reached, waiting = set[Node](), [root]
    while waiting:
        if (node := waiting.pop()) not in reached:
            reached.add(node)
            waiting += tree.targets(node)
            waiting += (child for child in node if child.tag not in DEFINITIONS and child.get("display") != "none")
            if (parent := node.getparent()) is not None and node.tag in DEFINITIONS:
                waiting += (used for each in (parent, *parent.iterancestors()) for used in tree.targets(each))
    holders = {holder for node in reached if node.getparent() not in reached for holder in node.iterancestors()}
    for node in list(root.iterdescendants()):
        if node not in reached and node not in holders:
            remove(node)
    _count(Tree(root), root, 0, {})


def _drop_unknown(node: Node) -> None:
    for name in node.keys():  # noqa: SIM118
        if name.startswith(("data-", "on")):
            del node.attrib[name]
    chosen = False
    for child in list(node):
        if not (child.tag in _KNOWN or child.tag.startswith("fe")):
            remove(child)
            continue
        if child.tag not in DEFINITIONS:
            languages = child.attrib.pop("systemLanguage", "en").replace(",", " ").split()
            fits = (
                any(each.partition("-")[0] == "en" for each in languages) and "requiredExtensions" not in child.attrib
            )
            child.attrib.pop("requiredFeatures", None)
            if not fits or (node.tag == "switch" and (chosen or child.tag == "foreignObject")):
                child.set("display", "none")
            else:
                chosen = True
        _drop_unknown(child)
    if node.tag in ("a", "switch"):
        node.tag = "g" if next(node.iterancestors("text"), None) is None else "tspan"
        node.attrib.pop("href", None)


def _drop_dead_references(node: Node, tree: Tree) -> None:
    for name, value in node.items():
        if name == "href":
            node.set(name, value.strip())
        elif value.startswith("url(#"):
            kind = getattr(tree.target(value), "tag", None)
            if name in ("fill", "stroke") and kind not in _PAINTS:
                node.set(name, value.partition(")")[2].strip())
            elif name in _REFERENCES and kind not in _REFERENCES[name]:
                node.set(name, "none")


def _count(tree: Tree, node: Node, depth: int, known: dict[Node, tuple[int, int]]) -> tuple[int, int]:
    """How many elements one stands for, with each `use` in full, and how deep they go. Later walks rely on both."""
    if node not in known and depth <= MAX_DEPTH:
        used = tree.target(node.get("href")) if node.tag == "use" else None
        inner = [_count(tree, child, depth + 1, known) for child in (*node, used) if child is not None]
        known[node] = 1 + sum(count for count, _ in inner), max((1 + deep for _, deep in inner), default=0)
    if depth > MAX_DEPTH or depth + known[node][1] > MAX_DEPTH:
        raise OverLimit(TOO_DEEP)
    if known[node][0] > MAX_ELEMENTS:
        raise OverLimit(TOO_MANY)
    return known[node]


def spell_out(root: Node, view: View) -> None:
    """Every transform becomes one matrix about the origin, and every dash and stroke a length in user units."""
    for node in root.iter():
        for name in ("transform", "gradientTransform", "patternTransform"):
            if name in node.attrib:
                try:
                    node.set(name, written(transform(node.get(name), view)))
                except ValueError:
                    del node.attrib[name]
        if style := [f"{name}:{node.get(name)}" for name in _IN_STYLE if node.get(name, "").replace("-", "").isalpha()]:
            node.set("style", ";".join(style))
    tree = Tree(root)
    for node in reversed(root.xpath("//*[@transform-origin or @transform-box]")):
        _turn_about_origin(node, tree, view)
    tree = Tree(root)
    for node in root.xpath("//*[@pathLength or @vector-effect='non-scaling-stroke']"):
        if node.tag in SHAPES:
            _rescale_stroke(node, tree, view)


def _turn_about_origin(node: Node, tree: Tree, view: View) -> None:
    words = node.attrib.pop("transform-origin", "0 0").lower().split()[:2] or ["0", "0"]
    own = node.attrib.pop("transform-box", "view-box") != "view-box"
    if "transform" not in node.attrib:
        return
    words += ["center"] * (2 - len(words))
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        words.reverse()
    box = (tree.extent(node, view) if own else None) or Box(0, 0, *view)
    x, y = (box[at] + length(_ORIGINS.get(word, word), box[at + 2]) for at, word in enumerate(words))
    node.set("transform", written(Matrix(e=-x, f=-y).then(transform(node.get("transform"))).then(Matrix(e=x, f=y))))


def _rescale_stroke(node: Node, tree: Tree, view: View) -> None:
    """A stroke that is not to scale keeps the width that it has where the drawing is shown at its own size."""
    factor = 1.0
    if node.attrib.pop("vector-effect", None) == "non-scaling-stroke":
        matrix = IDENTITY
        for each in (node, *node.iterancestors()):
            matrix = matrix.then(tree.matrix(each))
        zoom = length(tree.root.get("width"), 0) / view[0] or 1
        factor = 1 / (matrix.scale * zoom or 1)
        node.set("stroke-width", repr(length(inherited(node, "stroke-width"), diagonal(view), 1) * factor))
    if (claimed := length(node.attrib.pop("pathLength", None))) > 0:
        factor = _distance(tree.outline(node, view)) / claimed
    for name in ("stroke-dasharray", "stroke-dashoffset"):
        if (value := inherited(node, name, "none")) != "none":
            node.set(name, " ".join(repr(each * factor) for each in lengths(value, diagonal(view))))


def _distance(outline: Outline) -> float:
    lines = ([*flattened(contour, 16), *contour.steps[: contour.closed]] for contour in outline)
    return sum(math.dist(*pair) for line in lines for pair in pairwise(line))


def lay_background(root: Node, box: Box) -> None:
    """The root's CSS background becomes its first shape."""
    if (colour := root.attrib.pop("background-color", "inherit")) != "inherit":
        sides = {name: repr(side) for name, side in box._asdict().items()}
        root.insert(0, etree.Element("rect", sides | {"fill": colour, "fill-opacity": "1", "stroke": "none"}))


def left_out(root: Node) -> Iterator[str]:
    """Names what the drawing shows elsewhere, and resvg cannot draw."""
    for node in root.iter():
        if node.tag in ("meshgradient", "hatch"):
            yield f"a <{node.tag}>"
        elif node.tag in _UNDRAWN and (words := " ".join((node.text or "").split())):
            yield f"a <{node.tag}> that holds {quoted(words, 30)}"
        for name in ("clip-path", "mask", "fill", "stroke", "filter"):
            value = node.get(name, "")
            if re.match(r"url\((?!#)" if name in ("fill", "stroke", "filter") else r"(?!url\(#)[\w-]+\(", value):
                yield f"{name}={quoted(value)}"
