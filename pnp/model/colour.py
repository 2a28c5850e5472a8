"""Colours are sRGB, written #rrggbb, or #rrggbbaa where they are translucent."""

import re
from collections.abc import Mapping
from functools import lru_cache

from pnp.diagnostics import BadValue, Cause, quoted, suggest

BLACK = "#000000"
WHITE = "#ffffff"

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")


def parse_colour(text: str, named: Mapping[str, str], translucent: bool = False) -> str:
    """A colour from #rgb, #rrggbb or a name in `named`; if `translucent`, with alpha too. Raises BadValue."""
    word = text.strip().lower()
    if word in named:
        return named[word]
    if not _HEX.fullmatch(word):
        raise BadValue(
            f"{quoted(text)} is neither #rrggbb nor a named colour", suggest(word, named), Cause("value", text)
        )
    colour = word if len(word) > 5 else "#" + "".join(digit * 2 for digit in word[1:])
    if len(colour := with_alpha(colour, alpha_of(colour))) > 7 and not translucent:
        hint = f"write {colour[:7]}; only a template's own colours and fade() can be translucent"
        raise BadValue(f'"{text}" is translucent, and this colour must be opaque', hint, Cause("value", text))
    return colour


def alpha_of(colour: str) -> float:
    """From 0, which is clear, to 1."""
    return int(colour[7:], 16) / 255 if len(colour) > 7 else 1.0


def with_alpha(colour: str, alpha: float) -> str:
    """The colour at another alpha. An opaque one is written with none."""
    level = round(min(1.0, max(0.0, alpha)) * 255)
    return colour[:7] if level == 255 else f"{colour[:7]}{level:02x}"


def over(colour: str, ground: str) -> str:
    """How a colour looks on an opaque ground."""
    return colour if len(colour) == 7 else mix(ground, colour[:7], alpha_of(colour))


def channels(colour: str) -> tuple[int, int, int]:
    """Red, green and blue, from 0 to 255."""
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


@lru_cache(maxsize=4096)
def mix(first: str, second: str, share: float = 0.5) -> str:
    """`first` with `share` of `second` stirred in."""
    share = min(1.0, max(0.0, share))
    pairs = zip(channels(first), channels(second), strict=True)
    mixed = "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)
    return with_alpha(mixed, alpha_of(first) + (alpha_of(second) - alpha_of(first)) * share)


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
