"""Black type and thin black lines print in black ink alone, over the other inks, as they blur when plates slip."""

from collections.abc import Iterator, Sequence

from pnp.draw.art import thumbnail
from pnp.draw.geometry import Box
from pnp.draw.paints import colours_of
from pnp.draw.separation import SOLID_BLACK, Separation
from pnp.draw.shapes import Black, Group, Path, Picture, Rect, Shadow, Shape, Text
from pnp.model.colour import WHITE, alpha_of, channels, over, with_alpha
from pnp.output.lowering.marks import Mark

_THIN = 1.0  # mm; the widest line
_SMALL = 8.0  # mm; the longest side of a symbol
_NEUTRAL = 16  # the most between a black line's channels, of 255
_SAMPLES = (4, 2)


def in_black(marks: Sequence[Mark], index: int, shape: Shape, press: Separation) -> Shape:
    """`shape`, which is the mark at `index` or stands for it, with what should print in black ink alone marked so."""
    mark = marks[index]

    def black(part: Shape) -> Shape:
        return Black([part], 1 + _colour_beneath(marks, index, press) <= press.limit / 255)

    def is_black(paint: object) -> bool:
        if not isinstance(paint, str) or len(paint) > 7 or press.cmyk(paint, True) != SOLID_BLACK:
            return False
        # An icon in a text takes the ink of its words. A navy line stays navy, like the shapes that it meets.
        return mark.setting.in_text or max(channels(paint)) - min(channels(paint)) <= _NEUTRAL

    if isinstance(shape, Text):
        return black(shape) if len(shape.colour) == 7 and press.cmyk(shape.colour, True) == SOLID_BLACK else shape
    if not isinstance(shape, Rect | Path):
        return shape
    stroke, sides = shape.stroke, mark.box[2:]
    fill_black = is_black(shape.fill)
    fill_fine = fill_black and (mark.setting.in_text or min(sides) <= _THIN or max(sides) <= _SMALL)
    line = bool(stroke and is_black(stroke.colour) and stroke.width * mark.setting.matrix.scale <= _THIN)
    if (fill_fine or not shape.fill) and (line or not stroke):
        return black(shape) if fill_fine or line else shape
    if line and shape.fill and not fill_black:
        inks = max(_colour_in(colour, press) for colour in colours_of(shape.fill))
        overprint = 1 + max(inks, _colour_beneath(marks, index, press)) <= press.limit / 255
        return Group([shape._replace(stroke=None), Black([shape._replace(fill=None)], overprint)])
    return shape


def _colour_beneath(marks: Sequence[Mark], index: int, press: Separation) -> float:
    """About the most cyan, magenta and yellow together under a mark, where 1 is a solid ink. Black would add to it."""
    box, layers = marks[index].box, []
    for at in reversed(range(index)):
        if isinstance(marks[at].shape, Text) or (overlap := marks[at].overlap(box)) == "none":
            continue
        colours = list(_colours(marks[at], box, overlap == "whole"))
        layers.append((colours, overlap == "whole"))
        if overlap == "whole" and all(len(colour) == 7 for colour in colours):
            break
    ink = 0.0
    for colours, whole in reversed(layers):
        mixed = [ink + (_colour_in(colour, press) - ink) * alpha_of(colour) for colour in colours]
        ink = max(mixed if whole else [ink, *mixed], default=ink)
    return ink


def _colour_in(colour: str, press: Separation) -> float:
    return sum(press.cmyk(colour[:7], False)[:3])


def _colours(mark: Mark, box: Box, only_fill: bool) -> Iterator[str]:
    shape = mark.shape
    if isinstance(shape, Rect | Path):
        yield from colours_of(shape.fill) if shape.fill else ()
        if shape.stroke and not only_fill:  # Black lines cross one another, and have no other ink.
            yield from (colour for colour in colours_of(shape.stroke.colour) if max(channels(colour)) > _NEUTRAL)
    elif isinstance(shape, Shadow):
        yield shape.colour
    elif isinstance(shape, Picture):
        yield from _picture_colours(shape, mark.setting.matrix.inverse().box(box))
    for inner in mark.inner:
        if isinstance(shape, Group) and inner.box.meets(box):
            faded = (with_alpha(each, alpha_of(each) * shape.opacity) for each in _colours(inner, box, False))
            yield from faded


def _picture_colours(picture: Picture, box: Box) -> Iterator[str]:
    """A few colours from the part that is in `box`, rounded so that few need separating."""
    small, part = thumbnail(picture.art), box.within(picture.box)
    if min(part[2:]) <= 0:
        part = picture.box
    across, down = small.width / picture.box.width, small.height / picture.box.height
    x, y = (part.x - picture.box.x) * across, (part.y - picture.box.y) * down
    window = x, y, min(small.width, x + part.width * across), min(small.height, y + part.height * down)
    levels = small.resize(_SAMPLES, box=window).tobytes()
    tint = channels(over(picture.tint, WHITE)) if picture.tint else (255, 255, 255)
    for at in range(0, len(levels), 4):
        colour = bytes(
            round(level * share / 255 / 17) * 17 for level, share in zip(levels[at : at + 3], tint, strict=True)
        )
        yield with_alpha("#" + colour.hex(), levels[at + 3] / 255)
