"""Draws one element that holds no others, from its Props."""

from collections.abc import Sequence

from pnp.diagnostics import BadValue, Place, fault
from pnp.draw import figures
from pnp.draw.geometry import Box, Outline, bounds
from pnp.draw.qr import qr_outline
from pnp.draw.shapes import Path, Rect, Shape, Stroke
from pnp.draw.sigil import sigil, stars
from pnp.draw.studio import Studio
from pnp.model.colour import BLACK, WHITE
from pnp.template.boxes import bled, edge_of, square_in
from pnp.template.effects import Drawn, finished, flat, flipped, paint_of
from pnp.template.element import Worked
from pnp.template.image import draw_image
from pnp.template.lettering import draw_text
from pnp.template.schema import Props
from pnp.units import MAX_BLEED, Size

_SMALLEST_MODULE = 0.3
"""Millimetres. A home printer's dots spread too far for a phone to read a finer QR code."""


def draw(studio: Studio, worked: Worked, box: Box, size: Size) -> Drawn:
    """The element in `box`, on a face of `size`."""
    own, source = worked.props[0], worked.element.source
    kind, place = source.kind, source.place
    if kind == "text":
        drawn = draw_text(studio, worked.paragraphs, worked.props, box, place)
    elif kind == "image":
        drawn = draw_image(studio, own, box, size, place)
    elif kind == "qr":
        drawn = _qr(studio, own, square_in(box), place)
    elif kind in ("icon", "sigil", "stars"):
        drawn = _ornament(studio, kind, own, box, place)
    else:
        drawn = figure(kind, own, box, size, place)
    return finished(drawn, source, own, box)


def figure(kind: str, props: Props, box: Box, size: Size, place: Place) -> Drawn:
    """A rect, ellipse, line, polygon or path. A gradient spans the box as it is placed, without its bleed."""
    dash = props.dash if min(props.dash, default=0) >= 0 and sum(props.dash) > 0.1 else ()
    fill, line = paint_of(props.fill, box), paint_of(props.stroke, box)
    stroke = Stroke(line, max(0.05, props.stroke_width), dash) if line else None
    shapes: Sequence[Shape]
    if kind == "rect":
        box = bled(box, size, MAX_BLEED) if props.bleed else box
        edge = edge_of(props, box, place)
        shapes = [Rect(edge, fill, stroke) if isinstance(edge, Box) else Path(edge, fill, stroke)]
    elif kind == "ellipse":
        shapes = [Path(figures.ellipse(box), fill, stroke)]
    else:
        outline = _path(props, box, place) if kind == "path" else _points(kind, props, box, place)
        box, frame = bounds(outline), box
        fill = paint_of(props.fill, box)
        shapes = flipped([Path(outline, fill, stroke, props.even_odd)], frame, props.flip)
    if fill is None:
        return Drawn(shapes, box)
    return Drawn(shapes, box, fill if isinstance(fill, str) and len(fill) == 7 and kind != "path" else "")


def _points(kind: str, props: Props, box: Box, place: Place) -> Outline:
    lengths = props.points or ((0, 0, box.width, box.height) if kind == "line" else ())
    if len(lengths) < 4 or len(lengths) % 2:
        raise fault("bad-value", "points must be two or more [x, y] pairs", place, "as in [[0, 0], [10, 0], [5, 8]]")
    points = [(box.x + x, box.y + y) for x, y in zip(lengths[::2], lengths[1::2], strict=True)]
    return (figures.polyline if kind == "line" else figures.polygon)(points)


def _path(props: Props, box: Box, place: Place) -> Outline:
    """In lengths from the top left of the box; or with a view box, stretched so that it fills the box."""
    if not props.view_box:
        return figures.transformed(props.d, box.x, box.y, 1, 1)
    if len(props.view_box) not in (2, 4) or min(props.view_box[-2:]) <= 0:
        hint = "write [width, height] or [x, y, width, height], as the drawing's viewBox has them"
        raise fault("bad-value", "view_box needs a width and a height above 0", place, hint)
    x, y, width, height = (0.0, 0.0, *props.view_box)[-4:]
    across, down = box.width / width, box.height / height
    return figures.transformed(props.d, box.x - x * across, box.y - y * down, across, down)


def _qr(studio: Studio, props: Props, box: Box, place: Place) -> Drawn:
    if not props.text or not box.width:
        return Drawn()
    try:
        outline, module = qr_outline("\n".join(props.text), box)
    except BadValue as error:
        raise error.at(place, about="text") from None
    if module < _SMALLEST_MODULE:
        message = f"this QR code's squares are {module:.2f} mm, too fine to scan from paper"
        hint = f"make it {box.width * _SMALLEST_MODULE / module + 0.5:.0f} mm across, or shorten its text"
        studio.report.add("small-code", message, place, hint)
    return Drawn([Rect(box, paint_of(props.fill, box) or WHITE), Path(outline, paint_of(props.colour, box) or BLACK)])


def _ornament(studio: Studio, kind: str, props: Props, box: Box, place: Place) -> Drawn:
    colour = flat(props.colour, studio.game.colours["ink"])
    if kind == "stars":
        return Drawn([stars(props.seed, box, colour)])
    if kind == "sigil":
        moons = flat(props.fill) if props.fill else None
        return Drawn([sigil(props.seed, *box.centre, min(box.width, box.height) / 2, colour, moons)])
    if not props.icon:
        return Drawn()
    paint = paint_of(props.colour, square_in(box)) or colour
    icon = studio.icon(props.icon, box, paint, place)
    return Drawn(flipped([icon], box, props.flip), content=studio.icons.own.get(props.icon, ""))
