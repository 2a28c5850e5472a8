"""What any element may have done to it once it is drawn: a flip, a turn, a shadow, opacity and blending."""

from collections.abc import Sequence

from msgspec import Struct

from pnp.draw.geometry import Box, Matrix
from pnp.draw.paints import Gradient, Paint
from pnp.draw.shapes import Group, Shadow, Shape
from pnp.draw.source import Source
from pnp.model.colour import BLACK
from pnp.template.schema import Fill, Props


class Drawn(Struct):
    shapes: Sequence[Shape] = ()
    box: Box | None = None
    """What a filled shape or a picture covers."""
    ground: str | None = None
    """The colour that it leaves there; "" for anything but one flat, opaque colour."""
    ink: Box | None = None
    """Where the letters of a text lie."""
    content: str = ""
    """Changes when a file that was drawn changes."""


def paint_of(fill: Fill | None, box: Box) -> Paint | None:
    """A gradient spans the element's box."""
    if fill is None or isinstance(fill, str):
        return fill
    return Gradient.across(box, fill.stops, fill.angle) if fill.kind == "linear" else Gradient.outwards(box, fill.stops)


def flat(fill: Fill | None, otherwise: str = BLACK) -> str:
    """A colour; for a gradient, the one in its middle."""
    return (
        (fill or otherwise)
        if fill is None or isinstance(fill, str)
        else Gradient(fill.kind, fill.stops, Matrix()).at(0.5)
    )


def flipped(shapes: Sequence[Shape], box: Box, flip: str) -> Sequence[Shape]:
    """Mirrored about the middle of `box`."""
    if flip == "none":
        return shapes
    across, down = (-1 if flip in (way, "both") else 1 for way in ("horizontal", "vertical"))
    x, y = box.centre
    return [Group(shapes, matrix=Matrix(across, 0, 0, down, x - across * x, y - down * y))]


def finished(drawn: Drawn, source: Source, props: Props, box: Box) -> Drawn:
    """The element, labelled with its source, and with its effects. A shadow falls the same way however it is turned."""
    if not drawn.shapes or not props.opacity:
        return Drawn(content=drawn.content)
    halo = props.outline or props.shadow
    labelled = Source(source.kind, source.place, source.element, source.columns, box, drawn.ink, halo and halo.colour)
    shapes: Sequence[Shape] = (Group(drawn.shapes, source=labelled),)
    covered, ground = drawn.box, drawn.ground
    reach = _reach(props, covered or drawn.ink or box) if props.shadow else box
    if props.rotate:
        x, y = box.centre
        shapes = [Group([Group(shapes, -x, -y)], x, y, props.rotate)]
        turn = Matrix(e=-x, f=-y).then(Matrix.placing(x, y, props.rotate))
        covered, reach = covered and turn.box(covered), turn.box(reach)
    if props.shadow:
        shapes = [Shadow(shapes, reach, *props.shadow), *shapes]
    if props.opacity < 1 or props.blend != "normal":
        shapes, ground = [Group(shapes, opacity=props.opacity, blend=props.blend)], ground and ""
    return Drawn(shapes, covered, ground, drawn.ink, drawn.content)


def _reach(props: Props, covered: Box) -> Box:
    """Round all that an element may paint. Letters hang out of their lines, and the corners of a stroke out of it."""
    letters = props.size * 0.15 + (props.outline.width if props.outline else 0) if props.text else 0
    return covered.grown(letters + (2 * props.stroke_width if props.stroke else 0))
