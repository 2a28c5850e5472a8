"""An icon's file as shapes: in whatever paint is asked for if it has one colour, and otherwise in its own."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import structs

from pnp.draw.art import Art
from pnp.draw.geometry import Box, Matrix, bounds, mapped
from pnp.draw.paints import Gradient, Paint, colours_of, moved
from pnp.draw.shapes import Group, Path, Picture, Shape
from pnp.draw.source import UNCHECKED, Source
from pnp.model.colour import BLACK, WHITE, alpha_of, channels, with_alpha

if TYPE_CHECKING:
    from PIL.Image import Image

DRAWN_AT = 24.0
"""Millimetres: large enough that an exporter's rounding does not show."""

_CURRENT = "#010203"
"""Stands for currentColor, and counts as the black that a browser shows for it."""
_ALIKE, _ALIKE_IN_PIXELS = 10, 28
"""Levels of 255 by which shades of one colour may differ."""
_STRAY = 0.002
"""The share of a picture's pixels that may be of another colour."""
_MOST_BLURRED = 0.3
"""The share of a figure's pixels that may lie between its colour and its backdrop's."""
_SAMPLE = 512


@dataclass(frozen=True)
class CurveIcon:
    shapes: Sequence[Shape]
    """In a square of DRAWN_AT."""
    inked: bool = True
    """Whether all of it takes the paint. If not, only what it draws in currentColor does."""
    as_released: bool = True
    """False where the file's own colours or backdrop count, which a stored fingerprint knows nothing of."""

    def painted(self, paint: Paint) -> Sequence[Shape]:
        """`paint` is in the coordinates of the square."""
        if self.inked and isinstance(paint, str) and alpha_of(paint) < 1 and not _is_one_coat(self.shapes):
            return [Group(self.painted(paint[:7]), opacity=alpha_of(paint))]  # Overlaps must not show darker.
        return [self._repainted(shape, paint) for shape in self.shapes]

    def _repainted(self, shape: Shape, paint: Paint) -> Shape:
        if isinstance(shape, Group):
            inner = moved(paint, shape.placement.inverse())
            return structs.replace(shape, children=[self._repainted(child, inner) for child in shape.children])
        assert isinstance(shape, Path)
        if shape.stroke:
            return shape._replace(stroke=shape.stroke._replace(colour=self._swapped(shape.stroke.colour, paint)))
        return shape._replace(fill=self._swapped(shape.fill or BLACK, paint))

    def _swapped(self, own: Paint, paint: Paint) -> Paint:
        if isinstance(own, str):
            return _faded(paint, alpha_of(own)) if self.inked or own[:7] == _CURRENT else own
        if not self.inked:
            return own
        colour = paint if isinstance(paint, str) else paint.at(0.5)
        return own._replace(
            stops=tuple((at, with_alpha(colour, alpha_of(colour) * alpha_of(c))) for at, c in own.stops)
        )


@dataclass(frozen=True)
class PixelIcon:
    art: Art
    box: Box
    """Where it lies in a square of DRAWN_AT."""
    stencil: str = ""
    """The SVG elements of a mask that is white where the paint goes. Empty if it keeps its own colours."""
    as_released = False

    @property
    def inked(self) -> bool:
        return bool(self.stencil)

    def painted(self, paint: Paint) -> Sequence[Shape]:
        """`paint` is in the coordinates of the square. `Icons` checks its resolution once, and not on every card."""
        art, box = self.art, self.box
        if self.stencil:
            from pnp.draw.svg.stencil import through_stencil

            svg = through_stencil(self.stencil, art.svg, box, paint)
            digest = hashlib.sha256(f"{art.digest} {paint}".encode()).hexdigest()
            art = Art(art.path, digest, "svg", box.width, box.height, svg=svg)
        elif b"currentColor" in art.svg:
            from pnp.draw.svg.stencil import with_current_colour

            colour = paint if isinstance(paint, str) else paint.at(0.5)
            digest = hashlib.sha256(f"{art.digest} {colour}".encode()).hexdigest()
            art = replace(art, digest=digest, svg=with_current_colour(art.svg, colour))
        return [Group([Picture(box, art)], source=Source(UNCHECKED))]


Icon = CurveIcon | PixelIcon


def centred(width: float, height: float) -> Box:
    """Where a drawing of these proportions lies in the square."""
    width, height = (side * DRAWN_AT / max(width, height) for side in (width, height))
    return Box((DRAWN_AT - width) / 2, (DRAWN_AT - height) / 2, width, height)


def cropped(shapes: Sequence[Shape], box: Box) -> Sequence[Shape]:
    """Clipped to the box, unless they plainly lie inside it."""
    roomy = box.grown(DRAWN_AT / 1000)

    def fits(shape: Shape) -> bool:
        if not isinstance(shape, Path):
            return False
        covered = bounds(shape.contours).grown(shape.stroke.width if shape.stroke else 0)
        return (
            min(covered.x - roomy.x, covered.y - roomy.y, roomy.right - covered.right, roomy.bottom - covered.bottom)
            > 0
        )

    return shapes if all(map(fits, shapes)) else [Group(shapes, clip=box)]


def icon_of(art: Art, as_drawn: bool) -> Icon:
    """With `as_drawn` it keeps its colour even if it has only one, and its backdrop too."""
    box = centred(art.width, art.height)
    if art.kind == "svg":
        from pnp.draw.curves import curves_of

        shapes = curves_of(art.svg, box, _CURRENT)
        if shapes is not None and (icon := _cropped_icon(shapes, box, as_drawn)):
            return icon
    return PixelIcon(art, box, "" if as_drawn else _stencil(art, box))


@lru_cache(maxsize=512)
def simple_icon(source: str, as_drawn: bool) -> CurveIcon | None:
    """What `icon_of` would give for an SVG file with this text, if it is simple enough to need no more reading."""
    from pnp.draw.simple_svg import simple_curves

    drawn = simple_curves(source, DRAWN_AT, _CURRENT)
    return drawn and _cropped_icon(*drawn, as_drawn)


def _cropped_icon(shapes: Sequence[Shape], box: Box, as_drawn: bool) -> CurveIcon | None:
    icon = CurveIcon(shapes, False, False) if as_drawn else _curve_icon(shapes, box)
    return icon and replace(icon, shapes=cropped(icon.shapes, box))


def _curve_icon(shapes: Sequence[Shape], box: Box) -> CurveIcon | None:
    """None for a figure with details in the colour of its backdrop, which only a stencil can cut out."""
    from pnp.draw.curves import paths_in

    paths = list(paths_in(shapes))
    paints = [path.stroke.colour if path.stroke else path.fill or BLACK for path, _ in paths]
    colours = [channels(colour) for paint in paints for colour in colours_of(paint) if alpha_of(colour)]
    if _spread(colours) <= _ALIKE:
        return CurveIcon(shapes)
    ground, figure = paints[0], {each for paint in paints[1:] for each in colours_of(paint)}
    if isinstance(ground, str) and alpha_of(ground) == 1 and _fills(*paths[0], box):
        others = [channels(colour) for colour in figure if _spread([channels(colour), channels(ground)]) > _ALIKE]
        if others and _spread(others) <= _ALIKE and _are_black_and_white(channels(ground), others[0]):
            return CurveIcon(_without(shapes, paths[0][0]), True, False) if len(others) == len(figure) else None
    return CurveIcon(shapes, False, False)


def _spread(colours: Iterable[Sequence[int]]) -> int:
    return max((max(levels) - min(levels) for levels in zip(*colours, strict=True)), default=0)


def _are_black_and_white(*pair: Sequence[int]) -> bool:
    dark, light = sorted(pair, key=sum)
    return max(dark) <= 48 and min(light) >= 232


def _fills(path: Path, matrix: Matrix, box: Box) -> bool:
    """Whether it is a filled rectangle that covers the box."""
    outline = mapped(path.contours, matrix)
    x, y, width, height = covered = bounds(outline)
    if (
        path.stroke
        or len(outline) != 1
        or min(a - b for a, b in zip(covered.within(box)[2:], box[2:], strict=True)) < -0.1
    ):
        return False
    corners = {
        (round((step[0] - x) / width, 2), round((step[1] - y) / height, 2), *step[2:]) for step in outline[0].steps
    }
    return corners == {(0, 0), (0, 1), (1, 0), (1, 1)}


def _without(shapes: Sequence[Shape], path: Path) -> list[Shape]:
    kept = (shape for shape in shapes if shape is not path)
    return [
        structs.replace(each, children=_without(each.children, path)) if isinstance(each, Group) else each
        for each in kept
    ]


def _is_one_coat(shapes: Sequence[Shape]) -> bool:
    return len(shapes) == 1 and (not isinstance(shapes[0], Group) or _is_one_coat(shapes[0].children))


def _faded(paint: Paint, alpha: float) -> Paint:
    if isinstance(paint, Gradient):
        return paint._replace(stops=tuple((at, with_alpha(each, alpha_of(each) * alpha)) for at, each in paint.stops))
    return with_alpha(paint, alpha_of(paint) * alpha)


def _stencil(art: Art, box: Box) -> str:
    """Judged by its pixels. Empty for an icon of several colours."""
    from PIL import Image

    from pnp.draw.svg import stencil
    from pnp.draw.svg.pixels import svg_pixels

    size = [max(1, round(side * _SAMPLE / DRAWN_AT)) for side in box[2:]]
    with art.reading():
        image = svg_pixels(art.svg, *size) if art.kind == "svg" else art.image().convert("RGBA")
    sample = image.resize((min(size[0], image.width), min(size[1], image.height)), Image.Resampling.NEAREST)
    if (levels := _levels(sample)) is None:
        return ""
    return stencil.of_drawing(art.svg, box, levels) if art.kind == "svg" else stencil.of_picture(image, box, levels)


def _levels(image: Image) -> tuple[int, int] | None:
    """The greens at which a stencil is shut and is open; equal where its alpha alone counts. None for neither."""
    counts: list[tuple[int, tuple[int, ...]]] = image.getcolors(image.width * image.height)  # type: ignore[assignment]
    # The colour of a nearly clear pixel is mostly rounding.
    faintest = max(pixel[3] for _, pixel in counts) / 3
    seen = [(count, pixel[:3]) for count, pixel in counts if pixel[3] > faintest]
    total = sum(count for count, _ in seen)

    def near(colour: Sequence[int]) -> int:
        return sum(count for count, pixel in seen if _spread([pixel, colour]) <= _ALIKE_IN_PIXELS)

    solid = sum(count for count, pixel in counts if pixel[3] > 250) >= image.width * image.height * (1 - _STRAY)
    if not seen or near(max(seen)[1]) >= total * (1 - _STRAY):
        return 0, 0
    corners = [image.getpixel((x, y)) for x in (0, image.width - 1) for y in (0, image.height - 1)]
    ground: Sequence[int] = sorted(corners)[1][:3]  # type: ignore[type-var, index]
    others = [(count, pixel) for count, pixel in seen if _spread([pixel, ground]) > 128]
    figure = max(others)[1] if others else channels(WHITE if sum(ground) < 384 else BLACK)
    grey = sum(count for count, pixel in seen if max(pixel) - min(pixel) <= _ALIKE_IN_PIXELS) >= total * (1 - _STRAY)
    sharp = total - near(ground) - near(figure) <= _MOST_BLURRED * total
    return (ground[1], figure[1]) if solid and grey and sharp and _are_black_and_white(ground, figure) else None
