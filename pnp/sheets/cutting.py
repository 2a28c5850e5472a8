"""What a cutting machine needs of a sheet: where to cut, and the marks by which it finds the print."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from pnp.draw.figures import polyline
from pnp.draw.geometry import Box, Outline
from pnp.draw.shapes import Page, Path, Rect, Shape, Stroke
from pnp.model.colour import BLACK
from pnp.sheets.furniture import LINE_HEIGHT, MARGIN, SCALE_BAR, scale_bar, sheet_label
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

Cutter = Literal["silhouette", "svg"]

CUTTER_BLEED = 1.0
"""Round each piece, unless --bleed says otherwise. No two pieces share a cut, which a machine would make twice."""
MARK_INSET, MARK_LENGTH, MARK_THICKNESS = 10.0, 5.0, 1.0
"""A Silhouette's registration marks, in millimetres, as its software must be told them."""
CLEAR_OF_MARKS = 25.0
"""From the side of the paper to any words in the top or bottom margin."""

_SQUARE = 5.0
_CORNER = MARK_INSET + MARK_LENGTH + 2
"""The corner of the paper in which nothing but a mark prints."""


class Cuts(NamedTuple):
    """The lines of one sheet's front, in the page's coordinates."""

    page: Size
    outlines: Outline
    """A closed one for each piece."""
    folds: Outline = ()


class Printout(NamedTuple):
    """Sheets to print and cut."""

    fronts: list[Page]
    backs: list[Page]
    """One for each front, or none where sheets are printed on one side."""
    cuts: list[Cuts]
    """One for each front, or none without a cutter."""
    folded: bool = False
    """Whether each front holds its backs too, across a fold."""

    @property
    def pages(self) -> list[Page]:
        """In the order that they are printed."""
        return (
            [page for sheet in zip(self.fronts, self.backs, strict=True) for page in sheet]
            if self.backs
            else self.fronts
        )


def least_margins(cutter: Cutter | None, bleed: float) -> list[tuple[float, float]]:
    """The ways to keep cuts from the paper's edge, each as a margin at the sides and one at the top and bottom.

    The corners are clear of registration marks if either pair of margins is wide.
    """
    if cutter != "silhouette":
        return [(MARGIN, MARGIN)]
    narrow, wide = MARK_INSET + 1 + bleed, _CORNER + bleed
    return [(narrow, wide), (wide, narrow)]


def registration(page: Size) -> list[Shape]:
    """A Silhouette's marks: a filled square at the top left, and an L at the top right and the bottom left."""
    near, right, bottom, arm = MARK_INSET, page.width - MARK_INSET, page.height - MARK_INSET, MARK_LENGTH
    corners = polyline([(right - arm, near), (right, near), (right, near + arm)])
    corners += polyline([(near, bottom - arm), (near, bottom), (near + arm, bottom)])
    return [Rect(Box(near, near, _SQUARE, _SQUARE), BLACK), Path(corners, None, Stroke(BLACK, MARK_THICKNESS))]


def between_marks(studio: Studio, page: Size, label: str) -> list[Shape]:
    """A sheet's label at the top and its scale bar at the foot, well away from the registration marks."""
    room = page.width - 2 * CLEAR_OF_MARKS
    bar = [scale_bar(studio, CLEAR_OF_MARKS, page.height - MARGIN - LINE_HEIGHT)] if room >= SCALE_BAR.width else []
    return [sheet_label(studio, label, CLEAR_OF_MARKS, MARGIN, room), *bar]
