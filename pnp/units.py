"""Lengths. Everything is millimetres but type, which is points."""

import re
from typing import NamedTuple

from pnp.diagnostics import BadValue, Cause, quoted

INCH = 25.4
PRINT_DPI, MOST_DPI = 300, 4800
POINT = INCH / 72
MAX_BLEED = 6.0
"""How far past its trim a face's background reaches. Whoever places the face clips it to the bleed wanted."""
SAME_SIZE = 0.1
"""Sides that differ by no more are one size to a print service."""
SHARP_DPI = 300
LEAST_DPI = 285
"""No eye tells this from 300, and art that is sized by hand often falls a few pixels short."""


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{round(self.width, 2):g} × {round(self.height, 2):g} mm"


CARD_SIZES = {
    "poker": Size(63.5, 88.9),
    "euro-poker": Size(63, 88),
    "bridge": Size(57.15, 88.9),
    "mini": Size(44.45, 63.5),
    "tarot": Size(69.85, 120.65),
    "square": Size(88.9, 88.9),
    "small-square": Size(63.5, 63.5),
    "jumbo": Size(88.9, 139.7),
}

PAPER_SIZES = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "a3": Size(297, 420),
    "legal": Size(215.9, 355.6),
    "tabloid": Size(279.4, 431.8),
}

_UNITS = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": INCH, '"': INCH, "pt": POINT}
_LENGTH = re.compile(r'\s*(-?\d{1,6}(?:\.\d*)?|-?\.\d+)\s*(mm|cm|in|"|pt|)\s*')
_SIDES = (10, 2000)


def parse_length(value: str | float, unit: str = "") -> float:
    """Millimetres from a number, or from text such as "2.5in". Raises BadValue."""
    if not isinstance(value, str):
        return float(value)
    match = _LENGTH.fullmatch(value.lower())
    if not match:
        raise BadValue(
            f"{quoted(value)} is not a length",
            "write millimetres, or a number with mm, cm, in or pt",
            Cause("value", value),
        )
    return float(match[1]) * _UNITS[match[2] or unit]


def parse_size(text: str, named: dict[str, Size]) -> Size:
    """A size by name (with "-landscape" to turn it), or as "63x88" or "2.5x3.5in". Raises BadValue."""
    name = text.strip().lower()
    if name in named:
        return named[name]
    if name.removesuffix("-landscape") in named:
        return named[name.removesuffix("-landscape")].turned()
    sides = re.split("[x×]", name)
    last = _LENGTH.fullmatch(sides[-1])
    if len(sides) != 2 or not last or not _LENGTH.fullmatch(sides[0]):
        raise BadValue(
            f"{quoted(text)} is not a size", f"use {', '.join(named)}, or WIDTHxHEIGHT as in 63x88mm or 2.5x3.5in"
        )
    size = Size(parse_length(sides[0], last[2]), parse_length(sides[1]))
    if not _SIDES[0] <= min(size) <= max(size) <= _SIDES[1]:
        raise BadValue(f'"{text}" is {size}, and a side must be {_SIDES[0]} to {_SIDES[1]} mm', 'add "in" for inches')
    return size


def size_among(size: Size, named: dict[str, Size], slack: float = 1e-6) -> str | None:
    """The name of the size whose sides are each within `slack` of this one's."""
    alike = (
        name for name, other in named.items() if max(abs(a - b) for a, b in zip(size, other, strict=True)) <= slack
    )
    return next(alike, None)


def size_name(size: Size, named: dict[str, Size], rough: bool = False) -> str:
    """As `parse_size` reads it: poker, a4-landscape or 63.5x88mm. With `rough`, to a tenth of a millimetre."""
    for suffix, way in (("", size), ("-landscape", size.turned())):
        if name := size_among(way, named, SAME_SIZE) if rough else size_among(way, named):
            return name + suffix
    return "x".join(f"{round(side, 1) if rough else side:g}" for side in size) + "mm"


Pixels = tuple[int, int]


def pixels_at(size: Size, dpi: float) -> Pixels:
    """The pixels that `size` takes at `dpi`; at least one each way."""
    return max(1, round(size.width / INCH * dpi)), max(1, round(size.height / INCH * dpi))
