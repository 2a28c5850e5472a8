"""Black type and thin black lines print in black ink alone, over the other inks, as they blur when plates slip."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops

from pnp.draw.art import Art, thumbnail
from pnp.draw.geometry import Box, bounds
from pnp.draw.paints import Paint, colours_of
from pnp.draw.separation import SOLID_BLACK, Separation
from pnp.draw.shapes import Black, Group, Path, Picture, Rect, Shadow, Shape, Text
from pnp.model.colour import WHITE, alpha_of, channels, over
from pnp.output.lowering.marks import PageMark

_THIN = 1.0  # mm; the widest line
_SMALL = 8.0  # mm; the longest side of a symbol
_NEUTRAL = 16  # the most between a black line's channels, of 255
_DETAIL = 0.5
"""How much more ink a photograph's details are taken to have than its thumbnail shows."""


class _Coat(NamedTuple):
    ink: float
    """Cyan, magenta and yellow together, where 1 is one solid ink."""
    alpha: float


class BlackInk:
    """Black overprints only where the inks beneath leave room for it within the limit."""

    def __init__(self, press: Separation) -> None:
        self._press, self._room = press, press.limit / 255 - 1
        self._maps: dict[tuple[Art, str | None], Image.Image] = {}

    def marked(self, marks: Sequence[PageMark], index: int, shape: Shape) -> Shape:
        """`shape`, which is the mark at `index` or stands for it, with its parts in black ink alone made Black."""
        mark = marks[index]
        if isinstance(shape, Text) and self._is_solid(shape.colour):
            # Letters keep inside their box, and off the icons beside them.
            return Black([shape], self._beneath(marks, index, mark.box.grown(-min(mark.box[2:]) / 6)) <= self._room)
        if not isinstance(shape, Rect | Path):
            return shape
        stroke, scale, in_text = shape.stroke, mark.setting.matrix.scale, mark.setting.in_text
        black_fill = self._is_black(shape.fill, in_text)
        fine_fill = black_fill and (in_text or _is_fine(shape, scale))
        line = stroke is not None and stroke.width * scale <= _THIN and self._is_black(stroke.colour, in_text)
        if (fine_fill and (line or not stroke)) or (line and not shape.fill):
            return Black([shape], self._beneath(marks, index, mark.box) <= self._room)
        if line and shape.fill and not black_fill:
            ink = max(self._beneath(marks, index, mark.box), *(coat.ink for coat in self._paint(shape.fill)))
            return Group([shape._replace(stroke=None), Black([shape._replace(fill=None)], ink <= self._room)])
        return shape

    def _is_solid(self, colour: str) -> bool:
        return len(colour) == 7 and self._press.cmyk(colour, True) == SOLID_BLACK

    def _is_black(self, paint: Paint | None, in_text: bool) -> bool:
        """An icon in a text takes the ink of its words. A navy line stays navy, like the shapes that it meets."""
        if not isinstance(paint, str) or not self._is_solid(paint):
            return False
        return in_text or max(channels(paint)) - min(channels(paint)) <= _NEUTRAL

    def _beneath(self, marks: Sequence[PageMark], index: int, box: Box) -> float:
        """About the most ink, besides black, that the marks before `index` leave in a box."""
        layers = []
        for at in reversed(range(index)):
            if isinstance(marks[at].shape, Text) or (overlap := marks[at].overlap(box)) == "none":
                continue
            coats, whole = list(self._coats(marks[at], box, overlap == "whole")), overlap == "whole"
            layers.append((coats, whole))
            if whole and all(coat.alpha == 1 for coat in coats):
                break
        ink = 0.0
        for coats, whole in reversed(layers):
            mixed = [ink + (coat.ink - ink) * coat.alpha for coat in coats]
            ink = max(mixed if whole else [ink, *mixed], default=ink)
        return ink

    def _coats(self, mark: PageMark, box: Box, only_fill: bool) -> Iterator[_Coat]:
        shape, in_text = mark.shape, mark.setting.in_text
        if isinstance(shape, Rect | Path):
            # Black lines cross one another, and a letter's outline lies on the next, with no other ink in them.
            if shape.fill and (only_fill or not (in_text and self._is_black(shape.fill, in_text))):
                yield from self._paint(shape.fill)
            if shape.stroke and not only_fill and not self._is_black(shape.stroke.colour, in_text):
                yield from self._paint(shape.stroke.colour)
        elif isinstance(shape, Shadow):
            yield from self._paint(shape.colour)
        elif isinstance(shape, Picture):
            yield from self._picture(shape, mark.setting.matrix.inverse().box(box))
        elif isinstance(shape, Group):
            for inner in mark.inner:
                for ink, alpha in self._coats(inner, box, False) if inner.overlap(box) != "none" else ():
                    yield _Coat(ink, alpha * shape.opacity)

    def _paint(self, paint: Paint) -> Iterator[_Coat]:
        for colour in colours_of(paint):
            yield _Coat(sum(self._press.cmyk(colour[:7], False)[:3]), alpha_of(colour))

    def _picture(self, picture: Picture, box: Box) -> Iterator[_Coat]:
        inks, (x, y, width, height) = self._map(picture), picture.box
        if picture.box.encloses(box):  # Beyond it, any part may be mirrored or repeated.
            across, down = inks.width / width, inks.height / height
            left, top = min(inks.width - 1, int((box.x - x) * across)), min(inks.height - 1, int((box.y - y) * down))
            right, bottom = math.ceil((box.right - x) * across), math.ceil((box.bottom - y) * down)
            inks = inks.crop((left, top, min(inks.width, max(right, left + 1)), min(inks.height, max(bottom, top + 1))))
        levels = inks.tobytes()
        ink = max(levels[::2]) * 3 / 255 + _DETAIL * (not picture.art.traits().flat)
        yield from (_Coat(ink, alpha / 255) for alpha in (min(levels[1::2]), max(levels[1::2])))

    def _map(self, picture: Picture) -> Image.Image:
        """Its thumbnail as LA: the mean of the three coloured inks, and alpha."""
        key = picture.art, picture.tint
        if key not in self._maps:
            small = thumbnail(picture.art)
            tint = Image.new("RGB", small.size, over(picture.tint or WHITE, WHITE))
            inks = self._press.separated(ImageChops.multiply(small.convert("RGB"), tint))[0]
            mean = Image.merge("RGB", inks.split()[:3]).convert("L", (1 / 3, 1 / 3, 1 / 3, 0))
            self._maps[key] = Image.merge("LA", (mean, small.getchannel("A")))
        return self._maps[key]


def _is_fine(shape: Rect | Path, scale: float) -> bool:
    """Whether each part of it is a thin bar or a small symbol, as those of a QR code are."""
    parts = [shape.box] if isinstance(shape, Rect) else [bounds((contour,)) for contour in shape.contours]
    sides = (sorted(abs(side) * scale for side in part[2:]) for part in parts)
    return all(short <= _THIN or long <= _SMALL for short, long in sides)
