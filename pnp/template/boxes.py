"""Where an element's keys put it."""

from pnp.diagnostics import Place, fault
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box, Outline
from pnp.template.schema import Props
from pnp.units import Size

_TOUCHING = 0.01


def box_of(props: Props, frame: Box) -> Box:
    """Within the face, or within the group or stack that holds it."""
    x, width = stretch(props.left, props.right, props.width, frame.width)
    y, height = stretch(props.top, props.bottom, props.height, frame.height)
    return Box(frame.x + x, frame.y + y, width, height)


def stretch(near: float | None, far: float | None, length: float | None, whole: float) -> tuple[float, float]:
    """A start and a length. With a length alone, it is centred; with no length, it runs to the edges."""
    if length is None:
        return near or 0.0, max(0.0, whole - (near or 0.0) - (far or 0.0))
    if near is None:
        near = (whole - length) / 2 if far is None else whole - far - length
    return near, max(0.0, length)


def bled(box: Box, size: Size, bleed: float) -> Box:
    """The box, run out by `bleed` on each side where it touches the trim."""
    left, top = (side - bleed if side < _TOUCHING else side for side in (box.x, box.y))
    right = box.right + bleed if box.right > size.width - _TOUCHING else box.right
    bottom = box.bottom + bleed if box.bottom > size.height - _TOUCHING else box.bottom
    return Box(left, top, right - left, bottom - top)


def square_in(box: Box) -> Box:
    side, (x, y) = min(box.width, box.height), box.centre
    return Box(x - side / 2, y - side / 2, side, side)


def edge_of(props: Props, box: Box, place: Place) -> Box | Outline:
    """The box, with round corners where the element has a radius."""
    if len(props.radius) not in (0, 1, 4):
        raise fault("bad-value", "radius takes one length or four", place, "list four clockwise from the top left")
    if not props.radius:
        return box
    return rounded(box, props.radius if len(props.radius) == 4 else props.radius[0])
