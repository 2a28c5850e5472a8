"""The low-ink edition of an element that has no design of its own for it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import structs

from pnp.diagnostics import Place
from pnp.draw.geometry import Box
from pnp.draw.paints import is_opaque
from pnp.draw.shapes import Group, Path, Rect, Shape, Shared
from pnp.draw.source import Source
from pnp.model.colour import WHITE, alpha_of, contrast, darkened, luminance
from pnp.template.effects import flat
from pnp.template.schema import Colour, Props, Ramp
from pnp.units import Size

_FILLED = ("rect", "ellipse", "polygon", "path", "group", "stack")
_PALE = 0.12
"""The opacity of a picture that is a background."""
_MOST_OF_A_FACE = 0.6
_SMALL_PRINT = 0.008
"""Of a face's area. A picture with no more text on it than this, such as a card number, is still the whole face."""


def for_low_ink(kind: str, props: Props, ink: str) -> Props:
    """Fills become outlines, pale marks take the ink colour, and washes, shadows and the edges of letters go."""
    props = structs.replace(props, shadow=None, outline=None)
    if kind in _FILLED and props.fill:
        fill, stroke = flat(props.fill), props.stroke and flat(props.stroke)
        fading = isinstance(props.fill, Ramp) and min(alpha_of(colour) for _, colour in props.fill.stops) < 0.3
        if fading or props.blend != "normal" or alpha_of(fill) * props.opacity < 0.3:
            return structs.replace(props, fill=None)
        outline = fill if luminance(fill) < 0.7 and not props.bleed else stroke
        return structs.replace(props, fill=Colour(WHITE), stroke=Colour(darkened(outline[:7], 2)) if outline else None)
    if kind == "stars":
        return structs.replace(props, colour=Colour(WHITE))
    colour = Colour(flat(props.colour)) if props.colour else None
    pale = colour and contrast(colour, WHITE) < (1.3 if kind == "sigil" else 3)
    return structs.replace(props, colour=Colour(ink) if pale else colour, fill=props.fill and Colour(WHITE))


def with_pale_backgrounds(shapes: Sequence[Shape], size: Size, images: Container[Place]) -> Sequence[Shape]:
    """A face with its backgrounds paled. `images` holds the places of the elements that may be.

    A picture is a background if text stands on it, or if it covers most of a face that has text anywhere over it.
    One with no text over it is an illustration, or the whole face, and stays.
    """
    drawn = list(_elements(shapes))
    backgrounds = frozenset(
        source
        for index, (source, _) in enumerate(drawn)
        if source.place in images and source.box and _is_background(source.box, drawn[index + 1 :], size)
    )
    return [_paled(shape, backgrounds) for shape in shapes] if backgrounds else shapes


def _elements(shapes: Iterable[Shape]) -> Iterator[tuple[Source, bool]]:
    """Each element in the order drawn, and whether it starts with an opaque fill."""
    for shape in shapes:
        if isinstance(shape, Group) and shape.source:
            first = shape.children[0]
            yield shape.source, isinstance(first, Rect | Path) and first.fill is not None and is_opaque(first.fill)
            if shape.source.kind in ("group", "stack"):
                yield from _elements(shape.children)
        elif isinstance(shape, Group | Shared):
            yield from _elements(shape.children)


def _is_background(picture: Box, above: Sequence[tuple[Source, bool]], size: Size) -> bool:
    face = size.width * size.height
    large = picture.width * picture.height >= _MOST_OF_A_FACE * face
    plates: list[Box] = []
    lettered = 0.0
    for source, filled in above:
        if source.ink and picture.holds(*source.ink.centre):
            if large or not any(plate.holds(*source.ink.centre) for plate in plates):
                lettered += source.ink.width * source.ink.height
        elif filled and source.box:
            plates.append(source.box)
    return lettered > (_SMALL_PRINT * face if large else 0)


def _paled(shape: Shape, backgrounds: frozenset[Source]) -> Shape:
    if isinstance(shape, Shared):
        return _paled_shared(shape, backgrounds)
    if not isinstance(shape, Group) or (shape.source and shape.source.kind not in ("image", "group", "stack")):
        return shape
    if shape.source in backgrounds:
        return structs.replace(shape, opacity=_PALE)
    return structs.replace(shape, children=[_paled(child, backgrounds) for child in shape.children])


@lru_cache(maxsize=512)
def _paled_shared(shared: Shared, backgrounds: frozenset[Source]) -> Shared:
    if backgrounds.isdisjoint(source for source, _ in _elements(shared.children)):
        return shared
    return Shared([_paled(child, backgrounds) for child in shared.children])
