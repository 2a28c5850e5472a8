"""Makes the pixels of bitmaps, on every core and through the cache."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import cache, cached_property
from threading import Lock
from typing import TYPE_CHECKING

from pnp.draw.geometry import Box, Matrix
from pnp.draw.shapes import Group, Page, Shape
from pnp.model.colour import alpha_of, channels
from pnp.output.lowering.encoded import Encoded, Form
from pnp.output.lowering.recipes import Composite, Crop, Original, Recipe, Recipes, Silhouette
from pnp.output.lowering.sizing import Resolution, Sizing
from pnp.output.pdfium import render
from pnp.progress import Progress, no_progress
from pnp.resources import usable_cores
from pnp.units import Pixels, Size

if TYPE_CHECKING:
    from PIL.Image import Image

    from pnp.cache import Cache
    from pnp.draw.separation import Separation
    from pnp.workers import Allowance

Fetch = Callable[[Sequence[str]], Generator[Encoded, None, None]]
"""Gives the pixels for each of some keys in turn."""

_PIXELS_AT_ONCE = 8_000_000
"""Being made, by all threads together. Each takes up to 30 bytes on its way."""
_MOST_THREADS = 32
_KEPT_BYTES = 16_000_000
_MOST_RAW_CACHED = 1_500_000
"""Bytes. Larger bare pixels would crowd the cache, and what is drawn from them is kept there in their place."""


class Bitmaps:
    """For one run. The results are the same whatever the number of `threads` and the state of the cache.

    `as_pdf` writes lowered pages whose bitmaps are raw; it is how shapes become pixels.
    """

    def __init__(self, as_pdf: Callable[[Sequence[Page], Fetch], bytes], threads: int | None = None) -> None:
        self.recipes = Recipes()
        self._as_pdf, self._threads = as_pdf, min(threads or usable_cores(), _MOST_THREADS)
        self._kept: OrderedDict[str, Encoded] = OrderedDict()
        self._lock = Lock()
        self.caches_all = False
        """For the preview, which draws the same art again at every save."""

    def lowered(self, pages: Sequence[Page], resolution: Resolution) -> Sequence[Page]:
        """With a Bitmap for every Picture and Shadow. No pixels are made yet."""
        return Sizing(self.recipes, resolution).lowered(pages)

    def fitted(self, page: Page, pixels: Pixels, max_dpi: float = 0) -> Page:
        """Lowered, to be drawn over exactly this many pixels."""
        grid = Matrix(pixels[0] / page.size.width, 0, 0, pixels[1] / page.size.height)
        return self.lowered([page], Resolution(max_dpi, grid))[0]

    def each(
        self, keys: Sequence[str], form: Form, press: Separation | None = None, progress: Progress = no_progress
    ) -> Generator[Encoded, None, None]:
        """The pixels for each key in turn. Raises PnpError if a picture has gone or changed since it was checked."""
        if not keys:
            return
        from pnp.workers import in_order

        memory = self._memory

        def make(key: str) -> Encoded:
            recipe = self.recipes[key]
            width, height = recipe.art.traits().size if isinstance(recipe, Original) else recipe.pixels
            with memory.taking(width * height):
                return self.one(key, form, press)

        progress("Preparing pictures", 0, len(keys))
        with closing(in_order(make, keys, min(self._threads, len(keys)))) as results:
            for done, result in enumerate(results, 1):
                progress("Preparing pictures", done, len(keys))
                if press and result.held_back:
                    press.held_back = True
                yield result

    def one(self, key: str, form: Form, press: Separation | None = None) -> Encoded:
        recipe, name = self.recipes[key], self.cache_key(f"{form} {press.digest if press else ''} {key}")
        with self._lock:
            if name in self._kept:
                self._kept.move_to_end(name)
                return self._kept[name]
        if isinstance(recipe, Original) and not press:
            return self._made(recipe, form, press)
        if stored := self.cache.get(name):
            result = Encoded.unpacked(stored)
        else:
            result = self._made(recipe, form, press)
            if form != "raw" or len(result.data) <= _MOST_RAW_CACHED or self.caches_all:
                self.cache.put(name, result.packed())
        if form != "pdf":  # A frame is asked for again with every card.
            with self._lock:
                self._kept[name] = result
                while sum(len(kept.data) + len(kept.alpha) for kept in self._kept.values()) > _KEPT_BYTES:
                    self._kept.popitem(last=False)
        return result

    def drawn(self, shapes: Sequence[Shape], box: Box, pixels: Pixels, clear: bool) -> Image:
        """What shows in `box`: as RGBA if `clear`, and otherwise as RGB on white."""
        page = self.fitted(Page(Size(box.width, box.height), [Group(shapes, -box.x, -box.y)]), pixels)
        pdf = self._as_pdf([page], lambda keys: (self.one(key, "raw") for key in keys))
        (image,) = render(pdf, [pixels], clear)
        return image

    def cache_key(self, name: str) -> str:
        """`name`, and the versions of the libraries that pixels depend on."""
        return f"{_versions()} {name}"

    @cached_property
    def cache(self) -> Cache:
        from pnp.cache import Cache

        return Cache()

    @cached_property
    def _memory(self) -> Allowance:
        from pnp.workers import Allowance

        return Allowance(_PIXELS_AT_ONCE)

    def _made(self, recipe: Recipe, form: Form, press: Separation | None) -> Encoded:
        from pnp.output.lowering.encoding import encoded

        if isinstance(recipe, Composite):
            return encoded(self.drawn(*recipe[:3], clear=False), form, recipe.lossless, press)
        if isinstance(recipe, Silhouette):
            return encoded(self._silhouette(recipe), form, True, press)
        from pnp.draw.decoding import open_image
        from pnp.output.lowering.cropping import cropped

        art, traits = recipe.art, recipe.art.traits()
        with art.reading():
            if isinstance(recipe, Original):
                if art.raster and not press:
                    with open_image(art.path) as stored:
                        return Encoded(traits.size, len(stored.mode), "jpeg", art.raster.contents())
                recipe = Crop(art, Box(0, 0, 1, 1), traits.size)
            image = cropped(recipe, keep_cmyk=press is not None)
        return encoded(image, form, recipe.lossless or traits.flat, press)

    def _silhouette(self, recipe: Silhouette) -> Image:
        from PIL import Image, ImageFilter

        alpha = self.drawn(*recipe[:3], clear=True).getchannel("A")
        if recipe.deviation:
            alpha = alpha.filter(ImageFilter.GaussianBlur(recipe.deviation))
        image = Image.new("RGB", recipe.pixels, channels(recipe.colour))
        image.putalpha(alpha.point([round(level * alpha_of(recipe.colour)) for level in range(256)]))
        return image


@cache
def _versions() -> str:
    from importlib.metadata import version

    return " ".join(map(version, ("pillow", "pypdfium2", "resvg-py")))
