"""How text is set."""

from typing import Literal, NamedTuple

Align = Literal["left", "centre", "right"]
VAlign = Literal["top", "middle", "bottom"]

SMALLEST = 5.5
"""Points: the least that a home printer keeps legible."""


class Style(NamedTuple):
    size: float = 9.0
    colour: str = "#000000"
    font: str = "body"
    bold: bool = False
    italic: bool = False
    align: Align = "left"
    leading: float = 1.2
    """The distance between baselines, in ems."""
    tracking: float = 0.0
    """Extra space between letters, in ems."""
    upper: bool = False

    @property
    def kerned(self) -> bool:
        """Kerning shows in titles. In small text it would only make the file larger."""
        return self.font != "body" or self.size >= 11
