"""The `shape` of a deck or a piece, as its table gives it."""

import math
import re
from typing import Literal, NamedTuple, cast

from pnp.diagnostics import BadValue, closest, quoted
from pnp.units import Size, parse_length

ShapeKind = Literal["round", "hex", "triangle", "octagon", "rounded", "drawn"]

_NAMED = ("round", "hex", "triangle", "octagon")
_PLAIN = ("square", "rectangle")
_OTHER_WORDS = {"circle": "round", "oval": "round", "hexagon": "hex"}
_PATH_DATA = re.compile(r"[Mm]\s*[-+.\d]")
_HINT = 'use round, hex, triangle, octagon or square, a corner radius such as 3, or a file such as "tile.svg"'


class CutShape(NamedTuple):
    kind: ShapeKind
    radius: float = 0.0
    """Of the corners of a "rounded" shape, in millimetres."""
    drawing: str = ""
    """Of a "drawn" shape: the name of an SVG file, or path data."""

    @property
    def is_file(self) -> bool:
        return self.drawing.lower().endswith(".svg")

    def regular(self, width: float) -> Size:
        """Its size where only one length is given. A hex or a triangle then has equal sides."""
        return Size(width, width * math.sqrt(3) / 2 if self.kind in ("hex", "triangle") else width)


def parse_shape(value: str | float | None) -> CutShape | None:
    """None for a plain rectangle. Raises BadValue."""
    if isinstance(value, str):
        text = value.strip()
        word = _OTHER_WORDS.get(text.lower(), text.lower())
        if word in _PLAIN:
            return None
        if word in _NAMED:
            return CutShape(cast(ShapeKind, word))
        if word.endswith(".svg") or _PATH_DATA.match(text):
            return CutShape("drawn", drawing=text)
        if not re.match(r"[-.\d]", word):
            likely = closest(word, [*_NAMED, *_PLAIN])
            raise BadValue(f"{quoted(text)} is not a shape", f'did you mean "{likely}"?' if likely else _HINT)
    radius = parse_length(value or 0)
    if radius < 0:
        raise BadValue("a corner radius cannot be negative", _HINT)
    return CutShape("rounded", radius) if radius else None
