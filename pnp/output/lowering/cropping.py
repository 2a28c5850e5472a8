"""The pixels of a Crop."""

import math

from PIL import Image, ImageChops

from pnp.draw.profiles import in_srgb
from pnp.model.colour import WHITE, channels, over
from pnp.output.lowering.recipes import Crop
from pnp.output.lowering.sizing import capped

_FILTER, _SUPPORT = Image.Resampling.BICUBIC, 2
"""And how many pixels it reads to each side. Lanczos takes a third longer, and draws a halo round a hard edge."""


def cropped(crop: Crop, keep_cmyk: bool) -> Image.Image:
    """As L, RGB or RGBA in sRGB. With `keep_cmyk`, CMYK art that has no tint keeps its own inks."""
    art, window, pixels = crop[:3]
    across, down = pixels[0] / window.width, pixels[1] / window.height
    if art.raster:
        image, profile = art.raster.pixels(min(art.width / across, art.height / down) * 1.001)
    else:
        from pnp.draw.svg.pixels import svg_pixels

        image, profile = svg_pixels(art.svg, *capped((_whole(across), _whole(down)))), None
    if max(window[2:]) > 2:  # Many copies are laid side by side, so each is made small first.
        tile = min(image.width, _whole(across)), min(image.height, _whole(down))
        image = image.resize(tile, _FILTER, reducing_gap=2)
    image = _resampled(image, crop)
    if image.mode == "CMYK" and keep_cmyk and not crop.tint:
        return image
    image = in_srgb(image, profile)
    if crop.tint:
        image = image.convert("RGB") if image.mode == "L" else image
        tint = (*channels(over(crop.tint, WHITE)), 255)[: len(image.mode)]
        image = ImageChops.multiply(image, Image.new(image.mode, image.size, tint))
    return image


def _whole(pixels: float) -> int:
    return max(1, math.ceil(pixels - 1e-3))


def _resampled(image: Image.Image, crop: Crop) -> Image.Image:
    window, (width, height) = crop.window, image.size
    edges = window.x * width, window.y * height, window.right * width, window.bottom * height
    left, top, right, bottom = (round(edge) if abs(edge - round(edge)) < 0.01 else edge for edge in edges)
    if width == 1:  # Every copy of one pixel is the same.
        left, right = 0, 1
    if height == 1:
        top, bottom = 0, 1
    exact = (right - left, bottom - top) == crop.pixels and left % 1 == top % 1 == 0
    margin = 0 if exact else _SUPPORT * max(1, (right - left) / crop.pixels[0], (bottom - top) / crop.pixels[1])
    x, y = 0, 0
    if exact or left < 0 or right > width:
        x = math.floor(left - margin)
        image = _extended(image, x, math.ceil(right + margin), crop.tiled, 0)
    if exact or top < 0 or bottom > height:
        y = math.floor(top - margin)
        image = _extended(image, y, math.ceil(bottom + margin), crop.tiled, 1)
    if exact:
        return image
    return image.resize(crop.pixels, _FILTER, (left - x, top - y, right - x, bottom - y), reducing_gap=2)


def _extended(image: Image.Image, start: int, end: int, tiled: bool, axis: int) -> Image.Image:
    """From `start` to `end` along an axis, 0 being across, of the image repeated or mirrored without end."""
    length = image.size[axis]
    if (start, end) == (0, length):
        return image
    made = Image.new(image.mode, (image.width, end - start) if axis else (end - start, image.height))
    for copy in range(start // length, -(-end // length)):
        first, last = max(0, start - copy * length), min(length, end - copy * length)
        at, mirrored = copy * length + first - start, copy % 2 and not tiled
        if mirrored:
            first, last = length - last, length - first
        part = image.crop((0, first, image.width, last) if axis else (first, 0, last, image.height))
        if mirrored:
            part = part.transpose(Image.Transpose.FLIP_TOP_BOTTOM if axis else Image.Transpose.FLIP_LEFT_RIGHT)
        made.paste(part, (0, at) if axis else (at, 0))
    return made
