"""A bitmap's pixels, as a file stores them."""

import struct
from typing import Literal, NamedTuple

from pnp.units import Pixels

Form = Literal["pdf", "web", "raw"]
"""What they are for: a PDF that is kept, an SVG, or a PDF that is only drawn as an image and then dropped."""

Coding = Literal["jpeg", "png", "rows", "raw"]
"""A whole JPEG or PNG file; a PNG's filtered and compressed rows; or bare samples."""

_CODINGS: tuple[Coding, ...] = ("jpeg", "png", "rows", "raw")
_HEAD = struct.Struct(">2I2B?Q")


class Encoded(NamedTuple):
    size: Pixels
    channels: int
    """1 for grey, 3 for RGB and 4 for CMYK."""
    coding: Coding
    data: bytes
    alpha: bytes = b""
    """Raw where `data` is, and otherwise as rows. A whole PNG holds its own."""
    held_back: bool = False
    """Whether it asked a press for more ink than the limit."""

    def packed(self) -> bytes:
        head = _HEAD.pack(*self.size, self.channels, _CODINGS.index(self.coding), self.held_back, len(self.data))
        return b"".join([head, self.data, self.alpha])

    @staticmethod
    def unpacked(packed: bytes) -> "Encoded":
        width, height, channels, coding, held_back, length = _HEAD.unpack_from(packed)
        end = _HEAD.size + length
        return Encoded((width, height), channels, _CODINGS[coding], packed[_HEAD.size : end], packed[end:], held_back)
