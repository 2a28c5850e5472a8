"""Colour, lettering and medallions in one manner for boards and pieces, in full and in low ink."""

from __future__ import annotations

from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pnp.diagnostics import Place
from pnp.draw.figures import circle
from pnp.draw.geometry import Box, Outline
from pnp.draw.shapes import Group, Path, Shape, Stroke
from pnp.draw.sigil import sigil
from pnp.draw.text.style import SMALLEST, Style
from pnp.model.colour import WHITE, channels, contrast, darkened, mix, readable_on
from pnp.units import POINT

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

_CAP_HEIGHT = 0.68
_LONGEST = 300


class Swatch(NamedTuple):
    """A patch of colour, and what reads on it."""

    fill: str
    edge: Stroke | None
    mark: str

    def over(self, outline: Outline) -> Path:
        return Path(outline, self.fill, self.edge)


def is_pale(colour: str) -> bool:
    return contrast(colour, WHITE) < 2


@lru_cache(maxsize=256)
def deepened(colour: str) -> str:
    """A shade of `colour` that reads on white. A pale colour keeps its hue, where adding black would grey it."""
    if is_pale(colour):
        hue, _, saturation = rgb_to_hls(*(channel / 255 for channel in channels(colour)))
        colour = "#" + "".join(f"{round(level * 255):02x}" for level in hls_to_rgb(hue, 0.45, min(saturation, 0.6)))
    return darkened(colour)


def square(x: float, y: float, side: float) -> Box:
    """A square about a centre."""
    return Box(x - side / 2, y - side / 2, side, side)


def heading(size: float, colour: str) -> Style:
    return Style(size, colour, "display", bold=True, align="centre", leading=1.08)


def banner(size: float, colour: str) -> Style:
    return heading(size, colour)._replace(upper=True, tracking=0.12)


def small_print(size: float, colour: str) -> Style:
    return Style(size, colour, align="centre", leading=1.1)


class Brush:
    """Draws one board or piece. Where `reduced`, as in a diagram, words too small to read are left out."""

    def __init__(self, studio: Studio, place: Place, reduced: bool = False) -> None:
        self.studio, self.place, self.reduced, self.low_ink = studio, place, reduced, studio.low_ink
        self.ink, self.night = self.colour("ink"), self.colour("border")

    def colour(self, name: str | None, otherwise: str = "accent") -> str:
        return self.studio.colour(name or otherwise, self.place)

    def solid(self, colour: str, line: float = 0.35) -> Swatch:
        """Flat colour, or in low ink its outline on white."""
        if self.low_ink:
            return Swatch(WHITE, Stroke(deepened(colour), line), deepened(colour))
        dark = darkened(deepened(colour), 9) if is_pale(colour) else self.night
        return Swatch(colour, None, readable_on(colour, dark))

    def tint(self, colour: str, share: float) -> str:
        """A wash of `colour`, which low ink leaves white."""
        return WHITE if self.low_ink else mix(WHITE, colour, share)

    def icon(self, name: str | None, box: Box, colour: str) -> list[Shape]:
        return [self.studio.icon(name, box, colour, self.place)] if name else []

    def line(self, text: str, x: float, y: float, style: Style) -> Shape:
        """One line whose capitals are centred on `y`."""
        return self.studio.label(text, x, y + style.size * POINT * _CAP_HEIGHT / 2, style, self.place)

    def fitted(self, text: str, box: Box, style: Style) -> list[Shape] | None:
        """`text` in the middle of `box`, as large as fits up to the style's size with no word broken, or None."""
        if not text.strip():
            return []
        if len(text) > _LONGEST:
            return None
        style = style._replace(size=max(style.size, SMALLEST))
        widest = max(self.studio.width(word, style) for word in text.split())
        size = min(style.size, style.size * box.width / max(widest, 0.01) - 0.05, box.height / POINT / _CAP_HEIGHT)
        while size >= SMALLEST:
            style = style._replace(size=size)
            if "\n" not in text and self.studio.width(text, style) <= box.width:
                x = {"left": box.x, "start": box.x, "right": box.right}.get(style.align, box.centre[0])
                return [self.line(text, x, box.centre[1], style)]
            block = self.studio.block(text, box.width, style, self.place)
            if block.height <= box.height:
                return [Group(block.shapes(box.x, box.centre[1] - block.height / 2))]
            size = max(SMALLEST, size * 0.94) if size > SMALLEST else 0
        return None

    def words(self, text: str, box: Box, style: Style) -> list[Shape]:
        """As `fitted`, but what does not fit at true size is reported."""
        shapes = self.fitted(text, box, style)
        if shapes is not None or self.reduced:
            return shapes or []
        smallest = style._replace(size=SMALLEST)
        return [self.studio.text(text, box, smallest, self.place, min_size=SMALLEST, valign="middle")]

    def badge(self, icon: str | None, label: str, box: Box, colour: str) -> list[Shape]:
        """An icon over its label, or whichever there is, filling `box`."""
        side = min(box.width, box.height)
        if not icon:
            short = len(label) <= 3
            return self.words(label, box, heading(side * (0.8 if short else 0.27) / POINT, colour))
        strip = max(box.height * 0.3, 2.3 * (2 if len(label) > box.width / 1.15 else 1))
        below = Box(box.x, box.bottom - strip, box.width, strip)
        words = self.words(label, below, heading(min(side * 0.2 / POINT, 14), colour)) if strip < box.height else []
        if not words:
            return self.icon(icon, square(*box.centre, side * 0.86), colour)
        above = box.height - strip
        return [*self.icon(icon, square(box.centre[0], box.y + above / 2, min(side, above) * 0.96), colour), *words]

    def medallion(
        self, seed: str, icon: str | None, x: float, y: float, radius: float, colour: str, ground: str
    ) -> list[Shape]:
        """An icon on a disc inside a sigil. `ground` is what lies behind it."""
        disc = self.solid(colour, max(0.2, radius / 70))
        fine = mix(colour, WHITE, 0.5)
        return [
            sigil(seed, x, y, radius, fine, ground),
            disc.over(circle(x, y, radius * 0.52)),
            *self.icon(icon, square(x, y, radius * 0.72), disc.mark),
        ]
