"""How text is set."""

from typing import Literal, NamedTuple

Align = Literal["left", "centre", "right", "start", "end", "justify"]
"""The start is the left, or the right in right-to-left text. A justified paragraph's last line is at the start."""
VAlign = Literal["top", "middle", "bottom"]
Direction = Literal["auto", "ltr", "rtl"]

ALIGNED = {"left": 0.0, "centre": 0.5, "right": 1.0, "start": 0.0, "end": 1.0, "justify": 0.0}
ALIGNED |= {"top": 0.0, "middle": 0.5, "bottom": 1.0}
"""The share of the spare room that lies left of a left-to-right line, or above a block."""

SMALLEST = 5.5
"""Points: the least that a home printer keeps legible."""
ICON_WIDTH = 1.1
"""Ems, of an icon or an emoji in a line."""
HALF_CAP = 0.34
"""Ems from the middle of a line to its baseline, which centres capitals and figures."""


class Typography(NamedTuple):
    """The options that most text does without."""

    features: tuple[tuple[str, int], ...] = ()
    """OpenType features, each with its value: 0 is off and 1 is on."""
    underline: bool = False
    strike: bool = False
    hyphenate: bool = False
    curly_quotes: bool = False
    direction: Direction = "auto"
    language: str | None = None
    """Where it is not the game's."""


USUAL = Typography()


class Style(NamedTuple):
    size: float = 9.0
    colour: str = "#000000"
    font: str = "body"
    bold: bool = False
    italic: bool = False
    align: Align = "start"
    leading: float = 1.2
    """The distance between baselines, in ems."""
    tracking: float = 0.0
    """Extra space between letters, in ems."""
    upper: bool = False
    typography: Typography = USUAL

    @property
    def kerned(self) -> bool:
        """Kerning shows in titles. In small text it would only make the file larger."""
        return self.font != "body" or self.size >= 11
