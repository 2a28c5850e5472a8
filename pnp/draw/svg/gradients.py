"""SVG's gradients as pnp's."""

from pnp.draw.geometry import Box, Matrix
from pnp.draw.paints import Gradient, Paint, Stop
from pnp.draw.svg.tree import Node, Tree, inherited
from pnp.draw.svg.values import View, diagonal, length, onto, share, transform
from pnp.model.colour import BLACK, alpha_of, with_alpha


def faded(colour: str, alpha: float) -> str:
    """The colour, with its alpha multiplied."""
    return with_alpha(colour, alpha_of(colour) * alpha)


def gradient_of(node: Node, tree: Tree, box: Box, view: View, alpha: float) -> Paint | None:
    """What a gradient paints on a shape with this box. Raises ValueError for one that repeats or is lit off centre."""
    attributes, children = tree.merged(node)
    stops = _stops([child for child in children if child.tag == "stop"], alpha)
    if len({colour for _, colour in stops}) < 2:
        return stops[0][1] if stops else None
    placing = transform(attributes.get("gradientTransform"))
    if attributes.get("gradientUnits") != "userSpaceOnUse":
        if min(box.width, box.height) <= 0:
            raise ValueError("a gradient is fitted to a shape with no area")
        view, placing = (1, 1), placing.then(onto(box))

    def given(name: str, default: str) -> float:
        whole = diagonal(view) if name.endswith("r") else view["y" in name]
        return length(attributes.get(name), whole, length(default, whole))

    if node.tag == "linearGradient":
        x, y = given("x1", "0"), given("y1", "0")
        across, down = given("x2", "100%") - x, given("y2", "0") - y
    else:
        x, y, across, down = given("cx", "50%"), given("cy", "50%"), given("r", "50%"), 0
        focus = abs(given("fx", repr(x)) - x) + abs(given("fy", repr(y)) - y) + given("fr", "0")
        if focus > abs(across) / 500 or across < 0:
            raise ValueError("a radial gradient has its focus off its centre")
    if attributes.get("spreadMethod", "pad") != "pad":
        raise ValueError("a gradient repeats")
    if not (across or down):
        return stops[-1][1]
    matrix = Matrix(across, down, -down, across, x, y).then(placing)
    return Gradient("linear" if node.tag == "linearGradient" else "radial", stops, matrix)


def _stops(nodes: list[Node], alpha: float) -> tuple[Stop, ...]:
    stops: list[Stop] = []
    for node in nodes:
        colour, opacity = node.get("stop-color", BLACK), node.get("stop-opacity")
        if "inherit" in (colour, opacity):
            raise ValueError("a gradient's stop inherits its colour")
        if colour == "currentColor":
            colour = inherited(node, "color", BLACK)
        offset = max(share(node.get("offset"), 0), stops[-1][0] if stops else 0)
        stops.append((offset, faded(colour, share(opacity) * alpha)))
    if not stops:
        return ()
    # Past an end goes the colour of the last span that has a length, so a hard edge there needs a sliver.
    inner = [(min(max(offset, 1e-4), 1 - 1e-4), colour) for offset, colour in stops[1:-1]]
    (first, start), (last, end) = stops[0], stops[-1]
    head = [(0.0, start)] + [(min(first, 1 - 1e-4), start)] * (first > 0)
    tail = [(max(last, 1e-4), end)] * (last < 1) + [(1.0, end)]
    return (*head, *inner, *tail)
