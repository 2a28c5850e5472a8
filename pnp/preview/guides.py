"""The outlines that the page draws over a side."""

from dataclasses import dataclass
from functools import cached_property

from pnp.draw.figures import rounded
from pnp.draw.geometry import Box, Outline
from pnp.draw.shapes import Face


@dataclass(frozen=True, eq=False)
class Guides:
    """Lengths are millimetres. All the cards of a deck share one."""

    blank: Face
    """Only its size and its outline matter."""
    bleed: float = 0.0
    """How much of the bleed its picture holds."""
    safe: float = 0.0
    corner: float = 0.0
    """The radius that a plain rectangle's corners are shown with, once cut."""
    is_cut: bool = True

    @cached_property
    def outlines(self) -> dict[str, str | None]:
        """SVG path data for the `bleed`, the `trim`, the `safe` zone, and the `shape` that is left once it is cut.

        A page has no `trim`, and `safe` is None where there is no such zone.
        """
        blank = self.blank
        return {
            "shape": _path(blank.cut() if blank.outline else rounded(Box(0, 0, *blank.size), self.corner)),
            "bleed": _path(blank.cut(self.bleed)),
            "trim": _path(blank.cut()) if self.is_cut else None,
            "safe": _path(blank.cut(-self.safe)) if 0 < 2 * self.safe < min(blank.size) else None,
        }


def _path(outline: Outline) -> str:
    """Every point is absolute and written "x,y", so that the page can scale it with one pattern."""
    parts = []
    for contour in outline:
        for index, step in enumerate(contour.steps):
            points = (f"{round(x, 3):g},{round(y, 3):g}" for x, y in zip(step[::2], step[1::2], strict=True))
            parts.append(("M" if not index else "L" if len(step) == 2 else "C") + " ".join(points))
        parts.append("Z")
    return "".join(parts)
