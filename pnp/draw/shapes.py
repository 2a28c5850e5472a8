"""The neutral shapes that layout yields and every exporter draws.

Lengths are millimetres from the top left, with y running down. Type sizes are points. Angles are degrees,
clockwise as seen on the page. A paint of None draws nothing. Shapes are never changed once made.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct

from pnp.draw.figures import rounded
from pnp.draw.geometry import Box, Contour, Matrix, Outline
from pnp.draw.paints import Blend, Paint
from pnp.draw.source import Source
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.art import Art
    from pnp.draw.cut_line import CutLine
    from pnp.draw.font import Font, Glyph


class Stroke(NamedTuple):
    colour: Paint
    width: float = 0.2
    dash: tuple[float, ...] = ()
    round: bool = False
    """Round ends and corners, whatever `cap` and `join` say."""
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "miter"
    miter_limit: float = 10.0


class Rect(NamedTuple):
    box: Box
    fill: Paint | None = None
    stroke: Stroke | None = None


class Path(NamedTuple):
    """`pnp.draw.figures` makes the outlines of circles, rounded boxes, arcs and polygons."""

    contours: tuple[Contour, ...]
    fill: Paint | None = None
    stroke: Stroke | None = None
    even_odd: bool = False
    """Filled by the even-odd rule, and not the non-zero one."""


class Text(Struct, frozen=True):
    """A run in one font, with its left end at `x` on the baseline `y`. `text` is in the order of reading."""

    x: float
    y: float
    text: str
    font: Font
    size: float
    colour: str
    """A wholly clear run is still there to search and copy."""
    tracking: float = 0.0
    """Extra space after each character, in ems."""
    kerning: tuple[float, ...] = ()
    """Extra space after each character, in ems: one figure for each, or none at all."""
    glyphs: tuple[Glyph, ...] = ()
    """Where the run was shaped: what prints, from left to right, with tracking and kerning in its advances."""
    rtl: bool = False

    @property
    def ems(self) -> float:
        """Its width."""
        if self.glyphs:
            return sum(glyph.advance for glyph in self.glyphs)
        return self.font.advance(self.text) + sum(self.kerning) + self.tracking * (len(self.text) - 1)

    def placed(self) -> Iterator[tuple[int, float, float]]:
        """Each glyph's id in the font, and its origin in ems from the run's own. Shaped or not, this is what prints."""
        pen = 0.0
        for glyph in self.glyphs:
            yield glyph.id, pen + glyph.x, glyph.y
            pen += glyph.advance
        for index, char in enumerate("" if self.glyphs else self.text):
            yield self.font.glyph(char), pen, 0.0
            pen += self.font.advance(char) + self.tracking + (self.kerning[index] if self.kerning else 0)


class Picture(NamedTuple):
    """Art as pixels, upright and stretched over `box`. A clipping group crops it. Make one with `draw.placing`."""

    box: Box
    art: Art
    spread: Box | None = None
    """A larger area, which the art fills by being mirrored at the edges of `box`."""
    tiled: bool = False
    """It fills `spread` by being repeated, and not mirrored."""
    tint: str | None = None
    """Multiplies its colours, as strongly as the tint's alpha says. Its own alpha stays."""


class Group(Struct, frozen=True):
    """Children are clipped, mapped by `matrix`, scaled, turned about the origin and then moved to (`x`, `y`)."""

    children: Sequence[Shape]
    x: float = 0.0
    y: float = 0.0
    rotate: float = 0.0
    scale: float = 1.0
    clip: Box | tuple[Contour, ...] | None = None
    source: Source | None = None
    """What the children came from. Writers pass it by."""
    matrix: Matrix | None = None
    """For a flip, a stretch or a skew."""
    opacity: float = 1.0
    blend: Blend = "normal"
    """With either, the children are drawn together on a clear sheet, and that is laid over what lies beneath."""

    @property
    def layered(self) -> bool:
        return self.opacity < 1 or self.blend != "normal"

    @property
    def placement(self) -> Matrix:
        """From the children's coordinates to the group's own."""
        placed = Matrix.placing(self.x, self.y, self.rotate, self.scale)
        return self.matrix.then(placed) if self.matrix else placed


@dataclass(frozen=True, slots=True, eq=False)
class Shared:
    """Shapes that are drawn many times. An exporter stores each Shared object once."""

    children: Sequence[Shape]
    content: bytes = b""
    """The digest of the file that they were read from, if any."""
    picture: Picture | None = None
    """The SVG art that they draw, for whatever judges art as a whole. Writers pass it by."""


class Shadow(NamedTuple):
    """The shadow alone that `children` would cast. Whoever wants them seen draws them after it."""

    children: Sequence[Shape]
    box: Box
    """Round all that the children paint."""
    offset: tuple[float, float]
    blur: float
    """As in CSS: the edge fades over twice this, as by a Gaussian blur with a deviation of half of it."""
    colour: str


class Bitmap(NamedTuple):
    """Finished pixels, stretched over `box`. Only `output.lowering` makes these, of all that a writer cannot draw."""

    box: Box
    key: str


class Black(NamedTuple):
    """Type and lines that a press prints in black ink alone. Only `output.lowering` makes these."""

    children: Sequence[Shape]
    overprint: bool
    """The other inks go on beneath them, so that no paper shows where the plates slip."""


Shape = Rect | Path | Text | Picture | Group | Shared | Shadow | Bitmap | Black


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """One side of a card, board or piece, with the top left of its trim at the origin."""

    size: Size
    shapes: Sequence[Shape]
    edge: str | None = None
    """The colour all round the trim, where it is one flat colour."""
    fingerprint: str = ""
    """Equal for cards that print alike but for their running number. Their font and icon files follow a "+"."""
    outline: CutLine | None = None
    """Where it is cut; None for a plain rectangle. `size` is its bounding box."""
    drawn_by: object = None
    """The template and the card that drew it, for `template.placements`; None where no one template did."""

    def cut(self, by: float = 0.0) -> Outline:
        """The cut line of any face; with `by`, its bleed outline, or if that is negative its safe outline."""
        return self.outline.grown(by) if self.outline else rounded(Box(0, 0, *self.size).grown(by), 0)

    def placed(self, x: float = 0.0, y: float = 0.0, bleed: float = 0.0, rotate: float = 0.0) -> Group:
        """The face with its origin at (`x`, `y`), cut to `bleed` beyond its trim."""
        clip = self.cut(bleed) if self.outline else Box(0, 0, *self.size).grown(bleed)
        return Group(self.shapes, x, y, rotate, clip=clip)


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
