"""What a service sells besides plain cards, and which of those products holds a component at true size."""

import math
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from pnp.units import INCH, Size

Kind = Literal["deck", "tile", "chit", "mat", "board", "booklet"]
Count = Annotated[int, Meta(ge=1, le=100_000)]

_SLACK = 0.3
"""Millimetres by which a face may pass the cut: far less than a die's drift."""
_WORTH_ITS_SHAPE = 2.5
"""A product of the face's own shape is chosen over a smaller one until it has this many times the area."""
_HEX = math.sqrt(3) / 2


class Product(Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of a profile's `[products]`."""

    kind: Kind
    """What it can hold."""
    pixels: tuple[Count, Count]
    """Of its image, with bleed."""
    shape: Literal["rectangle", "round", "hex"] = "rectangle"
    """A hex is flat-topped."""
    use: Literal["pieces", "reference", "rules"] | None = None
    """What goes on it by default: sheets of pieces to cut by hand, the reference sheet or the rulebook."""
    most_pages: Count | None = None
    """Of a booklet."""


class Fit(NamedTuple):
    """A product as it is cut, with its name."""

    name: str
    product: Product
    cut: Size

    @staticmethod
    def of(name: str, product: Product, dpi: int, bleed: float) -> "Fit":
        width, height = (count / dpi * INCH - 2 * bleed for count in product.pixels)
        return Fit(name, product, Size(width, width * _HEX if product.shape == "hex" else height))

    def turns(self, size: Size, shape: str) -> bool:
        """Whether a face must be given a quarter turn to lie on it."""
        if self.product.shape == "round" or (self.product.shape == "hex" and shape != "hex"):
            return False
        upright = abs(size.width - size.height) < _SLACK or abs(self.cut.width - self.cut.height) < _SLACK
        return not upright and (size.width > size.height) != (self.cut.width > self.cut.height)

    def holds(self, size: Size, shape: str) -> bool:
        """A round or a hex product takes only its own shape; a rectangle takes any."""
        width, height = size.turned() if self.turns(size, shape) else size
        fits = width <= self.cut.width + _SLACK and height <= self.cut.height + _SLACK
        return fits and self.product.shape in ("rectangle", shape)

    def spare(self, size: Size) -> float:
        """The most by which a side of it passes that of a face, in millimetres."""
        return max(own - other for own, other in zip(sorted(self.cut), sorted(size), strict=True))


def nearest(fits: Iterable[Fit], size: Size, shape: str) -> Fit | None:
    """The smallest that holds a face, favouring its own shape; the first listed where two are alike."""

    def cost(fit: Fit) -> float:
        return round(fit.cut.width * fit.cut.height * (1 if fit.product.shape == shape else _WORTH_ITS_SHAPE))

    return min((fit for fit in fits if fit.holds(size, shape)), key=cost, default=None)
