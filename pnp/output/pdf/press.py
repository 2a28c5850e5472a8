"""What a PDF needs to know of a printing press."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from PIL.Image import Image


class Press(Protocol):
    def cmyk(self, colour: str, text: bool) -> tuple[float, float, float, float]:
        """The inks for an sRGB colour, each from 0 to 1."""

    def image(self, image: "Image") -> "Image":
        """An RGB image as CMYK."""
