"""Pictures and shadows become bitmaps, cropped to what shows and no finer than it prints."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from pnp.draw.geometry import IDENTITY, Box, Matrix, bounds
from pnp.draw.shapes import Bitmap, Group, Page, Picture, Shadow, Shape, Shared
from pnp.output.lowering.recipes import Crop, Original, Recipes, Silhouette
from pnp.units import INCH, PRINT_DPI, Pixels

MOST_PIXELS = 60_000_000
"""Of a bitmap that is drawn, mirrored or tiled."""

_SLACK = 1.5
"""Art is reduced only where it is more than this many times finer than is asked for."""
_FINE_SVG_PIXELS = 8_000_000
"""SVG is drawn at twice the resolution, for crisp edges, while it then has no more than this."""
_LEAST_SHOWN = 0.5
"""A JPEG of which this share shows is stored whole and unchanged, as cropping would compress it a second time."""
_REPEATED_DPI = 1200
"""The most for art that is repeated many times, whose pixels would otherwise be without bound."""
_SHADOW_DPI, _SHADOW_PIXELS = 150, 16_000_000
_INSET = 0.02  # pixels. pdfium rounds an image's edges outwards.
_NOTHING = Group(())


class Resolution(NamedTuple):
    """How fine pictures are to be."""

    max_dpi: float = PRINT_DPI
    """0 keeps every pixel."""
    grid: Matrix | None = None
    """From the page to pixels, where the page is drawn as an image. Pictures are then made to fit its pixels."""


class _Use(NamedTuple):
    """Of one Picture or Shadow, wherever it stands."""

    matrix: Matrix
    """To the page, where it stands the largest."""
    shown: Box
    """Round all that shows of it, in its own coordinates."""


class Sizing:
    """For the pages of one file. Art that they show at about one size is stored once."""

    def __init__(self, recipes: Recipes, resolution: Resolution) -> None:
        self._recipes, self._resolution = recipes, resolution
        self._holds: dict[Shared, bool] = {}
        self._uses: dict[Picture, _Use] = {}
        self._shadows: dict[int, tuple[Shadow, float]] = {}
        self._made: dict[object, Shape] = {}

    def lowered(self, pages: Sequence[Page]) -> Sequence[Page]:
        pictured = [page for page in dict.fromkeys(pages) if self._any(page.shapes)]
        for page in pictured:
            self._survey(page.shapes, IDENTITY, Box(0, 0, *page.size))
        self._size_pictures()
        for key, (shadow, scale) in self._shadows.items():
            self._made[key] = self._shadow(shadow, scale)
        made = {page: replace(page, shapes=self._replaced(page.shapes)) for page in pictured}
        return [made.get(page, page) for page in pages]

    def _any(self, shapes: Iterable[Shape]) -> bool:
        for shape in shapes:
            if type(shape) is Group:
                if self._any(shape.children):
                    return True
            elif type(shape) is Shared:
                if (holds := self._holds.get(shape)) is None:
                    holds = self._holds[shape] = self._any(shape.children)
                if holds:
                    return True
            elif type(shape) is Picture or type(shape) is Shadow:
                return True
        return False

    def _survey(self, shapes: Iterable[Shape], matrix: Matrix, window: Box) -> None:
        """`window` is round what the page and the clips leave, in the page's coordinates."""
        for shape in shapes:
            if isinstance(shape, Picture):
                self._see(shape, matrix, window)
            elif isinstance(shape, Shadow):
                self._shadows[id(shape)] = shape, max(matrix.scale, self._shadows.get(id(shape), (shape, 0.0))[1])
            elif isinstance(shape, Shared) and self._any([shape]):
                self._survey(shape.children, matrix, window)
            elif isinstance(shape, Group) and (inner := shape.placement.then(matrix)).scale > 1e-9:
                clip = shape.clip if shape.clip is None or isinstance(shape.clip, Box) else bounds(shape.clip)
                self._survey(shape.children, inner, window if clip is None else inner.box(clip).within(window))

    def _see(self, picture: Picture, matrix: Matrix, window: Box) -> None:
        shown = (picture.spread or picture.box).within(matrix.inverse().box(window))
        if min(*shown[2:], *picture.box[2:], *window[2:]) <= 1e-9:
            return
        if earlier := self._uses.get(picture):
            shown = shown.joined(earlier.shown)
            matrix = matrix if matrix.scale > earlier.matrix.scale * 1.001 else earlier.matrix
        self._uses[picture] = _Use(matrix, shown)

    def _size_pictures(self) -> None:
        alike: dict[object, list[tuple[tuple[float, float], Picture]]] = defaultdict(list)
        for picture, use in self._uses.items():
            if fitted := self._on_grid(picture, use):
                self._made[picture] = _cut(fitted, picture)
            else:
                alike[picture.art.digest, picture.tint, _is_tiled(picture)].append((self._whole(picture, use), picture))
        for wanted in alike.values():
            wanted.sort(key=lambda each: -each[0][0] * each[0][1])
            while wanted:
                whole = wanted[0][0]
                near = [
                    all(0.999 <= most / own <= _SLACK for most, own in zip(whole, each, strict=True))
                    for each, _ in wanted
                ]
                self._crop([picture for (_, picture), joins in zip(wanted, near, strict=True) if joins], whole)
                wanted = [each for each, joins in zip(wanted, near, strict=True) if not joins]

    def _dpi(self) -> float:
        """The finest that is of use; infinite where every pixel is kept."""
        max_dpi, grid = self._resolution
        return min(max_dpi or math.inf, grid.scale * INCH if grid else math.inf)

    def _whole(self, picture: Picture, use: _Use) -> tuple[float, float]:
        """The pixels across and down that the whole of the art is to have."""
        art, dpi, (a, b, c, d, _, _) = picture.art, self._dpi(), use.matrix
        inches = picture.box.width * math.hypot(a, b) / INCH, picture.box.height * math.hypot(c, d) / INCH
        if picture.spread and picture.spread.width * picture.spread.height > 4 * picture.box.width * picture.box.height:
            dpi = min(dpi, _REPEATED_DPI)
        if art.kind == "svg":
            dpi = dpi if math.isfinite(dpi) else 2 * PRINT_DPI
            fine = not self._resolution.grid and inches[0] * inches[1] * (2 * dpi) ** 2 <= _FINE_SVG_PIXELS
            dpi = min(dpi * (1 + fine), math.sqrt(MOST_PIXELS / inches[0] / inches[1]))
            return inches[0] * dpi, inches[1] * dpi
        if max(art.width / inches[0], art.height / inches[1]) <= _SLACK * dpi * 1.0001:
            return art.width, art.height
        return min(art.width, inches[0] * dpi), min(art.height, inches[1] * dpi)

    def _crop(self, pictures: Sequence[Picture], whole: tuple[float, float]) -> None:
        """Gives them all one bitmap, which holds what each shows."""
        first, art = pictures[0], pictures[0].art
        window = _fraction(self._uses[first].shown, first.box)
        for picture in pictures[1:]:
            window = window.joined(_fraction(self._uses[picture].shown, picture.box))
        inside = min(window[:2]) > -1e-6 and max(window.right, window.bottom) < 1 + 1e-6
        native = art.kind == "raster" and whole == (art.width, art.height)
        keeps_all = not self._resolution.max_dpi
        shows_most = keeps_all or window.width * window.height >= _LEAST_SHOWN
        recipe: Crop | Original
        if native and inside and shows_most and not first.tint and art.traits().plain_jpeg:
            recipe, window = Original(art), Box(0, 0, 1, 1)
        else:
            across, down = (max(1, math.ceil(side - 1e-6)) for side in whole)
            left, right = _span(window.x, window.right, across)
            top, bottom = _span(window.y, window.bottom, down)
            window = Box(left / across, top / down, (right - left) / across, (bottom - top) / down)
            most = max(MOST_PIXELS, 2 * across * down)
            # Where a whole tile is less than a pixel, there are fewer pixels than tiles.
            width, height = (right - left) * min(1, whole[0]), (bottom - top) * min(1, whole[1])
            pixels = capped((math.ceil(width), math.ceil(height)), most)
            recipe = Crop(art, window, pixels, _is_tiled(first), first.tint, keeps_all and not art.traits().plain_jpeg)
        key = self._recipes.bitmap(window, recipe).key
        for picture in pictures:
            x, y, width, height = picture.box
            box = Matrix(width, 0, 0, height, x, y).box(window)
            self._made[picture] = _cut(Bitmap(box, key), picture)

    def _on_grid(self, picture: Picture, use: _Use) -> Bitmap | None:
        """A bitmap whose pixels are those of the image being drawn, so that it is resampled once, and well."""
        max_dpi, grid = self._resolution
        if grid is None or 0 < max_dpi < grid.scale * INCH * 0.99:
            return None
        matrix, art = use.matrix.then(grid), picture.art
        if not matrix.square:
            return None
        whole, shown = matrix.box(picture.box), matrix.box(use.shown)
        turn = -1 if abs(matrix.b) > abs(matrix.a) else 1
        across, down = whole[2:][::turn]
        if across * down > MOST_PIXELS if art.kind == "svg" else min(art.width / across, art.height / down) < 0.99:
            return None
        if min(across, down) < 1:
            return None
        (left, right), (top, bottom) = _span(shown.x, shown.right, 1, 0), _span(shown.y, shown.bottom, 1, 0)
        snapped, back = Box(left, top, right - left, bottom - top), matrix.inverse()
        width, height = (right - left, bottom - top)[::turn]
        window = Box(*(round(value, 7) + 0.0 for value in _fraction(back.box(snapped), picture.box)))
        recipe = Crop(art, window, (width, height), _is_tiled(picture), picture.tint)
        return self._recipes.bitmap(back.box(snapped.grown(-_INSET)), recipe)

    def _shadow(self, shadow: Shadow, scale: float) -> Shape:
        deviation, dpi = max(0.0, shadow.blur) / 2, self._dpi()
        sharp = dpi if self._resolution.grid else 2 * (dpi if math.isfinite(dpi) else PRINT_DPI)
        soft = max(_SHADOW_DPI * scale, 3 * INCH / deviation) if deviation else math.inf
        density = min(sharp * scale, soft) / INCH
        box = shadow.box.grown(3 * deviation + 1 / density)
        if min(shadow.box[2:]) < 0 or not shadow.children:
            return _NOTHING
        pixels = capped((math.ceil(box.width * density), math.ceil(box.height * density)), _SHADOW_PIXELS)
        recipe = Silhouette(shadow.children, box, pixels, shadow.colour, deviation * pixels[0] / box.width)
        return self._recipes.bitmap(box._replace(x=box.x + shadow.offset[0], y=box.y + shadow.offset[1]), recipe)

    def _replaced(self, shapes: Iterable[Shape]) -> list[Shape]:
        made: list[Shape] = []
        for shape in shapes:
            if isinstance(shape, Picture | Shadow):
                made.append(self._made.get(shape if isinstance(shape, Picture) else id(shape), _NOTHING))
            elif isinstance(shape, Group) and self._any(shape.children):
                made.append(structs.replace(shape, children=self._replaced(shape.children)))
            elif isinstance(shape, Shared) and self._any([shape]):
                if shape not in self._made:
                    self._made[shape] = Shared(self._replaced(shape.children))
                made.append(self._made[shape])
            else:
                made.append(shape)
        return made


def capped(pixels: Pixels, most: int = MOST_PIXELS) -> Pixels:
    """The same shape, with no more than about `most` pixels, and no side longer than a JPEG's may be."""
    shrink = max(1, math.sqrt(pixels[0] * pixels[1] / most), max(pixels) / 65_000)
    return max(1, math.ceil(pixels[0] / shrink)), max(1, math.ceil(pixels[1] / shrink))


def _is_tiled(picture: Picture) -> bool:
    return picture.tiled and picture.spread is not None


def _fraction(part: Box, whole: Box) -> Box:
    x, y, width, height = whole
    return Box((part.x - x) / width, (part.y - y) / height, part.width / width, part.height / height)


def _span(start: float, end: float, count: int, margin: int = 1) -> tuple[int, int]:
    """The pixels that hold a stretch, where 0 to 1 is `count` of them. A margin is added, but not at the art's end."""
    first, last = math.floor(start * count + 1e-3), math.ceil(end * count - 1e-3)
    first, last = first - margin * (first != 0), last + margin * (last != count)
    return first, max(last, first + 1)


def _cut(bitmap: Bitmap, picture: Picture) -> Shape:
    area = picture.spread or picture.box
    return bitmap if area.grown(1e-6).encloses(bitmap.box) else Group([bitmap], clip=area)
