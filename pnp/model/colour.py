"""Colours are opaque sRGB, written #rrggbb. With no transparency, every page is ready for a press."""

import re
from collections.abc import Mapping
from functools import lru_cache

from pnp.diagnostics import BadValue, Cause, suggest

BLACK = "#000000"
WHITE = "#ffffff"

_HEX = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6})")


def parse_colour(text: str, named: Mapping[str, str]) -> str:
    """A colour from #rgb, #rrggbb or a name in `named`. Raises BadValue."""
    word = text.strip().lower()
    if word in named:
        return named[word]
    if not _HEX.fullmatch(word):
        raise BadValue(
            f'"{text[:60]}" is neither #rrggbb nor a named colour', suggest(word, named), Cause("value", text)
        )
    return word if len(word) == 7 else "#" + "".join(digit * 2 for digit in word[1:])


def channels(colour: str) -> tuple[int, int, int]:
    """Red, green and blue, from 0 to 255."""
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


@lru_cache(maxsize=4096)
def mix(first: str, second: str, share: float = 0.5) -> str:
    """`first` with `share` of `second` stirred in."""
    share = min(1.0, max(0.0, share))
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def luminance(colour: str) -> float:
    """Relative luminance as WCAG 2 defines it: 0 is black and 1 is white."""
    levels = [value / 255 for value in channels(colour)]
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=4096)
def contrast(first: str, second: str) -> float:
    """The WCAG 2 contrast ratio, from 1 to 21."""
    dark, light = sorted((luminance(first), luminance(second)))
    return (light + 0.05) / (dark + 0.05)


def readable_on(ground: str, dark: str = BLACK, light: str = WHITE) -> str:
    """Whichever of `dark` and `light` reads better on `ground`."""
    return light if contrast(ground, light) >= min(4.5, contrast(ground, dark)) else dark


def darkened(colour: str, ratio: float = 4.5) -> str:
    """`colour`, darkened just enough to reach a contrast of `ratio` with white."""
    shades = (mix(colour, BLACK, step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, WHITE) >= ratio)
