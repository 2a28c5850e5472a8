"""PDF/X-1a has no transparency, so a picture that can be seen through is merged with what lies under it."""

import hashlib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from pnp.draw.art import Art
from pnp.draw.figures import polygon
from pnp.draw.geometry import Box, Contour, Outline
from pnp.draw.shapes import Group, Page, Picture, Shape, Shared
from pnp.output.png import rasterise
from pnp.units import Pixels, Size, pixels_at

_SVG_SHARPNESS = 2
_MOST_PIXELS = 60_000_000
_CELL = 8  # pixels; how closely a merged picture is cut round what it covers
_MOST_CELLS = 256


@dataclass(frozen=True, eq=False)
class _Merged(Art):
    png: bytes = b""

    def image(self) -> Image.Image:
        return Image.open(BytesIO(self.png), formats=["PNG"])


class Flattener:
    def __init__(self, dpi: int) -> None:
        self._dpi = dpi
        self._clear: dict[Art | Shared, bool] = {}
        self._merged: dict[str, Art] = {}

    def opaque(self, shapes: Sequence[Shape]) -> Sequence[Shape]:
        """The same drawing on white paper, with no transparency in it."""
        return self._flattened(shapes, [], 1.0) if any(map(self._has_clear, shapes)) else shapes

    def _has_clear(self, shape: Shape) -> bool:
        if isinstance(shape, Group):
            return any(map(self._has_clear, shape.children))
        if isinstance(shape, Shared):
            if shape not in self._clear:
                self._clear[shape] = any(map(self._has_clear, shape.children))
            return self._clear[shape]
        if not isinstance(shape, Picture):
            return False
        if shape.art not in self._clear:
            self._clear[shape.art] = _is_clear(shape.art)
        return self._clear[shape.art]

    def _flattened(self, shapes: Sequence[Shape], under: list[Shape], scale: float) -> list[Shape]:
        """`under` is all that was drawn before, in the same coordinates; `scale` takes those to the paper's."""
        made = list(shapes)
        for index, shape in enumerate(shapes):
            if not self._has_clear(shape):
                continue
            below = [*under, *shapes[:index]]
            if isinstance(shape, Picture):
                made[index] = self._merge(shape, below, scale)
            elif isinstance(shape, Shared):
                made[index] = Group(self._flattened(shape.children, below, scale))
            elif isinstance(shape, Group) and shape.scale:
                undone = Group([Group(below, -shape.x, -shape.y)], rotate=-shape.rotate, scale=1 / shape.scale)
                made[index] = shape._replace(children=self._flattened(shape.children, [undone], scale * shape.scale))
        return made

    def _merge(self, picture: Picture, below: list[Shape], scale: float) -> Shape:
        box, art = picture[:2]
        if box.width <= 0 or box.height <= 0:
            return Group([])
        paper = Size(box.width * scale, box.height * scale)

        def drawn(shapes: list[Shape], pixels: Pixels) -> Image.Image:
            return rasterise(Page(paper, [Group([Group(shapes, -box.x, -box.y)], scale=scale)]), *pixels)

        cover = None
        if art.kind == "svg":
            image = drawn([*below, picture], _capped(pixels_at(paper, self._dpi * _SVG_SHARPNESS)))
        else:
            top = art.image()
            # The art keeps its own pixels, unless what shows through would then be coarser than the service asks.
            least = _capped(pixels_at(paper, self._dpi))
            if least[0] > top.width + 1 or least[1] > top.height + 1:
                top = top.resize(least, Image.Resampling.BICUBIC)
            image = drawn(below, top.size)
            image.paste(top, mask=top)
            cover = _covered(top.getchannel("A"), box)
        merged = Picture(box, self._stored(image, art))
        return merged if cover is None else Group([merged] if cover else [], clip=cover or None)

    def _stored(self, image: Image.Image, source: Art) -> Art:
        """The same art on the same ground is stored once."""
        digest = f"{hashlib.sha256(image.tobytes()).hexdigest()}-{image.width}"
        if digest not in self._merged:
            file = BytesIO()
            image.save(file, "PNG", compress_level=1)
            self._merged[digest] = _Merged(source.path, digest, "raster", *image.size, png=file.getvalue())
        return self._merged[digest]


def _is_clear(art: Art) -> bool:
    image = art.image()
    return image.mode == "RGBA" and image.getchannel("A").getextrema()[0] != 255


def _capped(pixels: Pixels) -> Pixels:
    shrink = max(1, math.sqrt(pixels[0] * pixels[1] / _MOST_PIXELS))
    return math.ceil(pixels[0] / shrink), math.ceil(pixels[1] / shrink)


def _covered(alpha: Image.Image, box: Box) -> Outline:
    """Strips that hold all of a picture that is not wholly clear. Outside them, type and lines stay as curves."""
    cell = max(_CELL, math.ceil(max(alpha.size) / _MOST_CELLS))
    # Shrinking a float image keeps a lone pixel from rounding away.
    shrunk = alpha.convert("F").reduce(cell).point(lambda level: level * cell * cell + 0.5).convert("L")
    across, down = box.width * cell / alpha.width, box.height * cell / alpha.height
    cells, strips = shrunk.tobytes(), list[Contour]()
    for row in range(shrunk.height):
        # Rows overlap a little, so that no renderer finds a crack between them.
        top, bottom = box.y + down * (row - 0.1), box.y + down * (row + 1.1)
        for run in re.finditer(rb"[^\0]+", cells[row * shrunk.width : (row + 1) * shrunk.width]):
            left, right = box.x + across * run.start(), box.x + across * run.end()
            strips += polygon([(left, top), (right, top), (right, bottom), (left, bottom)])
    return tuple(strips)
