"""A document's palette, and its type at one size."""

from dataclasses import dataclass
from typing import NamedTuple

from pnp.draw.studio import Studio
from pnp.draw.text.style import SMALLEST, Style
from pnp.model.colour import WHITE, darkened, luminance, mix
from pnp.units import POINT

USUAL_SIZE = 9.5
LEADING = 1.34


class Palette(NamedTuple):
    """Pages are white whatever the theme, so each colour that carries text is darkened until it reads."""

    ink: str
    muted: str
    accent: str
    hairline: str
    tint: str | None
    """Behind panels and alternate table rows; None in low ink."""


def palette_of(studio: Studio) -> Palette:
    colours = studio.game.colours
    accent = darkened(colours["accent"], 5.5)
    tint = colours["paper"] if 0.85 < luminance(colours["paper"]) < 0.97 else mix(accent, WHITE, 0.94)
    return Palette(
        darkened(colours["ink"], 10),
        darkened(colours["muted"], 6),
        accent,
        mix(accent, WHITE, 0.65),
        None if studio.low_ink else tint,
    )


@dataclass(frozen=True)
class Look:
    studio: Studio
    palette: Palette
    size: float
    tallest: float
    """The most that one unbroken strip may take, in millimetres."""
    rtl: bool = False
    """Whether it is read from right to left, so that its columns, lists and tables start at the right."""

    @property
    def em(self) -> float:
        return self.size * POINT

    @property
    def zoom(self) -> float:
        """Pictures grow and shrink with the type."""
        return self.size / USUAL_SIZE

    def style(self, share: float = 1.0, colour: str | None = None) -> Style:
        size = max(SMALLEST, round(self.size * share, 2))
        return Style(size, colour or self.palette.ink, align="right" if self.rtl else "start", leading=LEADING)

    def left(self, inset: float, size: float, width: float) -> float:
        """The left edge of a thing of `size` that stands `inset` from the side of `width` at which lines start."""
        return width - inset - size if self.rtl else inset

    def display(self, share: float, colour: str) -> Style:
        return self.style(share, colour)._replace(font="display", bold=True, upper=True, tracking=0.05, leading=1.2)
