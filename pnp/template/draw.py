"""Draws one element from its Props."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from pnp.diagnostics import Place, fault
from pnp.draw import figures
from pnp.draw.geometry import Box, Outline
from pnp.draw.placing import placed_art
from pnp.draw.shapes import Group, Path, Picture, Rect, Shape, Stroke
from pnp.draw.sigil import sigil, stars
from pnp.draw.source import UNCHECKED, Source
from pnp.draw.studio import Studio
from pnp.draw.text.style import Style
from pnp.model.colour import WHITE, contrast, darkened, luminance
from pnp.template.schema import Colour, Props
from pnp.units import MAX_BLEED, Size

_TOUCHING = 0.01
_CLEAR_OF_PLATES = 0.25  # Of a picture's height: a title lies above this, and text below.
_USUAL_MIN_SIZE = 6.0


class Drawn(NamedTuple):
    shapes: Sequence[Shape] = ()
    box: Box | None = None
    """What a filled shape or a picture covers."""
    ground: str | None = None
    """The colour that it leaves there; "" for a picture."""
    ink: Box | None = None
    """Where the letters of a text lie."""
    content: str = ""
    """Changes when a file that was drawn changes."""


def draw(studio: Studio, source: Source, props: Sequence[Props], size: Size) -> Drawn:
    """`props` is the element's own, then one for each paragraph that follows it."""
    own, kind, place = props[0], source.kind, source.place
    x, width = _stretch(own.left, own.right, own.width, size.width)
    y, height = _stretch(own.top, own.bottom, own.height, size.height)
    box = Box(x, y, width, height)
    if kind == "text":
        drawn = _text(studio, props, box, place)
    elif kind == "image":
        drawn = _image(studio, own, box, size, place)
    elif kind in ("icon", "sigil", "stars"):
        drawn = _ornament(studio, kind, own, box, place)
    else:
        drawn = _figure(kind, own, _bled(box, size, MAX_BLEED) if own.bleed else box, place)
    if drawn.shapes:
        drawn = Drawn([Group(drawn.shapes, source=Source(*source[:4], box, drawn.ink))], *drawn[1:])
    return _turned(drawn, box, own.rotate) if own.rotate else drawn


def for_low_ink(kind: str, props: Props, ink: str) -> Props:
    """An element with no low-ink design of its own: fills become outlines, and pale marks take the ink colour."""
    if kind in ("rect", "ellipse", "polygon") and props.fill:
        outline = props.fill if luminance(props.fill) < 0.7 and not props.bleed else props.stroke
        return structs.replace(props, fill=Colour(WHITE), stroke=outline and Colour(darkened(outline, 2)))
    if kind == "stars":
        return structs.replace(props, colour=Colour(WHITE))
    pale = props.colour and contrast(props.colour, WHITE) < (1.3 if kind == "sigil" else 3)
    return structs.replace(props, colour=Colour(ink) if pale else props.colour, fill=props.fill and Colour(WHITE))


def _stretch(near: float | None, far: float | None, length: float | None, whole: float) -> tuple[float, float]:
    """A start and a length. With a length alone, it is centred; with no length, it runs to the edges."""
    if length is None:
        return near or 0.0, max(0.0, whole - (near or 0.0) - (far or 0.0))
    if near is None:
        near = (whole - length) / 2 if far is None else whole - far - length
    return near, max(0.0, length)


def _bled(box: Box, size: Size, bleed: float) -> Box:
    """The box, run out by `bleed` on each side where it touches the trim."""
    left, top = (side - bleed if side < _TOUCHING else side for side in (box.x, box.y))
    right = box.right + bleed if box.right > size.width - _TOUCHING else box.right
    bottom = box.bottom + bleed if box.bottom > size.height - _TOUCHING else box.bottom
    return Box(left, top, right - left, bottom - top)


def _outline(props: Props, box: Box, place: Place) -> Outline:
    if len(props.radius) not in (0, 1, 4):
        raise fault("bad-value", "radius takes one length or four", place, "list four clockwise from the top left")
    return figures.rounded(box, props.radius if len(props.radius) == 4 else max(props.radius, default=0))


def _figure(kind: str, props: Props, box: Box, place: Place) -> Drawn:
    dash = props.dash if min(props.dash, default=0) >= 0 and sum(props.dash) > 0.1 else ()
    stroke = Stroke(props.stroke, max(0.05, props.stroke_width), dash) if props.stroke else None
    shape: Shape
    if kind == "rect":
        shape = Path(_outline(props, box, place), props.fill, stroke) if props.radius else Rect(box, props.fill, stroke)
    elif kind == "ellipse":
        shape = Path(figures.ellipse(box), props.fill, stroke)
    else:
        lengths = props.points or ((0, 0, box.width, box.height) if kind == "line" else ())
        if len(lengths) < 4 or len(lengths) % 2:
            raise fault(
                "bad-value", "points must be two or more [x, y] pairs", place, "as in [[0, 0], [10, 0], [5, 8]]"
            )
        points = [(box.x + x, box.y + y) for x, y in zip(lengths[::2], lengths[1::2], strict=True)]
        shape = Path((figures.polyline if kind == "line" else figures.polygon)(points), props.fill, stroke)
        across, down = zip(*points, strict=True)
        box = Box(min(across), min(down), max(across) - min(across), max(down) - min(down))
    return Drawn([shape], box, props.fill) if props.fill else Drawn([shape])


def _ornament(studio: Studio, kind: str, props: Props, box: Box, place: Place) -> Drawn:
    colour = props.colour or studio.game.colours["ink"]
    if kind == "stars":
        return Drawn([stars(props.seed, box, colour)])
    if kind == "sigil":
        return Drawn([sigil(props.seed, *box.centre, min(box.width, box.height) / 2, colour, props.fill)])
    if not props.icon:
        return Drawn()
    return Drawn([studio.icon(props.icon, box, colour, place)], content=studio.icons.own.get(props.icon, ""))


def _text(studio: Studio, props: Sequence[Props], box: Box, place: Place) -> Drawn:
    ink = studio.game.colours["ink"]
    paragraphs = [
        (text, Style(p.size, p.colour or ink, p.font, p.bold, p.italic, p.align, p.leading, p.tracking, p.upper))
        for p in props
        for text in p.text
    ]
    if not paragraphs:
        return Drawn()
    fitted = studio.fitted(paragraphs, box, place, props[0].min_size or _USUAL_MIN_SIZE, props[0].valign)
    return Drawn(fitted.shapes, ink=fitted.ink)


def _image(studio: Studio, props: Props, box: Box, size: Size, place: Place) -> Drawn:
    if not props.file or not box.width or not box.height:
        return Drawn()
    art = studio.art(props.file, place)
    if art is None:
        return Drawn(studio.alarm(_within_safe(box, size, studio.safe), "Art missing", _CLEAR_OF_PLATES))
    frame = _bled(box, size, props.art_bleed) if props.bleed else box
    shapes: list[Shape] = []
    placed = _fitted(art.width, art.height, frame, props.fit)
    clip = _bled(box, size, MAX_BLEED) if props.bleed else box
    if props.bleed and props.fit != "contain":
        # Beyond the bleed that the art brings, an enlarged copy under it keeps a drifting knife off bare paper.
        shapes.append(Group([Picture(_fitted(art.width, art.height, clip, "cover"), art)], source=Source(UNCHECKED)))
    shapes.append(placed_art(art, placed))
    shapes = [Group(shapes, clip=_outline(props, clip, place) if props.radius else clip)]
    return Drawn(shapes, box, "", content=art.digest)


def _within_safe(box: Box, size: Size, safe: float) -> Box:
    x, y = max(box.x, safe), max(box.y, safe)
    return Box(x, y, min(box.right, size.width - safe) - x, min(box.bottom, size.height - safe) - y)


def _fitted(width: float, height: float, frame: Box, fit: str) -> Box:
    if fit == "stretch":
        return frame
    scale = (max if fit == "cover" else min)(frame.width / width, frame.height / height)
    return Box(frame.centre[0] - width * scale / 2, frame.centre[1] - height * scale / 2, width * scale, height * scale)


def _turned(drawn: Drawn, box: Box, angle: float) -> Drawn:
    """About the centre of its box."""
    x, y = box.centre
    shapes = [Group([Group(drawn.shapes, -x, -y)], x, y, angle)]
    if drawn.box is None:
        return drawn._replace(shapes=shapes)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    across, down = drawn.box.centre[0] - x, drawn.box.centre[1] - y
    width = abs(drawn.box.width * cos) + abs(drawn.box.height * sin)
    height = abs(drawn.box.width * sin) + abs(drawn.box.height * cos)
    covered = Box(x + across * cos - down * sin - width / 2, y + across * sin + down * cos - height / 2, width, height)
    return drawn._replace(shapes=shapes, box=covered)
