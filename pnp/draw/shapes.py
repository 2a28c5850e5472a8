"""The neutral shapes that layout yields and every exporter draws.

Lengths are millimetres from the top left, with y running down. Type sizes are points. Angles are degrees,
clockwise as seen on the page. Colours are #rrggbb, and None draws nothing. Shapes are never changed once made.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pnp.draw.geometry import Box, Contour
from pnp.draw.source import Source
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.art import Art
    from pnp.draw.font import Font


class Stroke(NamedTuple):
    colour: str
    width: float = 0.2
    dash: tuple[float, ...] = ()
    round: bool = False
    """Round ends and corners."""


class Rect(NamedTuple):
    box: Box
    fill: str | None = None
    stroke: Stroke | None = None


class Path(NamedTuple):
    """Filled by the non-zero rule. `pnp.draw.figures` makes circles, rounded boxes, arcs and polygons."""

    contours: tuple[Contour, ...]
    fill: str | None = None
    stroke: Stroke | None = None


class Text(NamedTuple):
    """A run in one font, starting at `x` on the baseline `y`."""

    x: float
    y: float
    text: str
    font: Font
    size: float
    colour: str
    tracking: float = 0.0
    """Extra space after each character, in ems."""
    kerning: tuple[float, ...] = ()
    """Extra space after each character, in ems: one figure for each, or none at all."""


class Picture(NamedTuple):
    """An image or SVG art, upright and stretched over `box`. A clipping group crops it."""

    box: Box
    art: Art


class Group(NamedTuple):
    """Children are clipped, scaled, turned about the origin and then moved to (`x`, `y`), in that order."""

    children: Sequence[Shape]
    x: float = 0.0
    y: float = 0.0
    rotate: float = 0.0
    scale: float = 1.0
    clip: Box | tuple[Contour, ...] | None = None
    source: Source | None = None
    """What the children came from. Writers pass it by."""


@dataclass(frozen=True, slots=True, eq=False)
class Shared:
    """Shapes that are drawn many times. An exporter stores each Shared object once."""

    children: Sequence[Shape]
    content: bytes = b""
    """The digest of the file that they were read from, if any."""


Shape = Rect | Path | Text | Picture | Group | Shared


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """One side of a card, board or piece, with the top left of its trim at the origin."""

    size: Size
    shapes: Sequence[Shape]
    edge: str | None = None
    """The colour all round the trim, where it is one flat colour."""
    fingerprint: str = ""
    """Equal for cards that print alike but for their running number. Their font and icon files follow a "+"."""

    def placed(self, x: float = 0.0, y: float = 0.0, bleed: float = 0.0, rotate: float = 0.0) -> Group:
        """The face with its origin at (`x`, `y`), cut to `bleed` beyond its trim."""
        return Group(self.shapes, x, y, rotate, clip=Box(0, 0, *self.size).grown(bleed))


@dataclass(frozen=True, slots=True, eq=False)
class Page:
    size: Size
    shapes: Sequence[Shape]
    trim: Box | None = None
    """Where a press cuts. A page with a trim has bleed out to its edge."""
    bookmark: str | None = None


def line(x1: float, y1: float, x2: float, y2: float, stroke: Stroke) -> Path:
    """A straight line between two points."""
    return Path((Contour(((x1, y1), (x2, y2))),), None, stroke)
