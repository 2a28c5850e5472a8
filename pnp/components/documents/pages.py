"""A document's page: its size, and the frame that its text fills."""

from typing import NamedTuple

from pnp.diagnostics import Place, fault
from pnp.draw.geometry import Box
from pnp.units import Size

_LEAST_PAPER = 100
_LEAST_FRAME = 35
_FOOTER = 8.5
"""What the footer takes, under the text and inside the margin."""


class PageFormat(NamedTuple):
    """What a document is typeset for."""

    size: Size
    margins: tuple[float, ...] | None = None
    """Clockwise from the top. Nothing but a cover prints in them. By default they suit the size."""
    multiple: int = 1
    """Blank pages bring the count, covers included, up to a multiple of this: 4 for a booklet."""

    @classmethod
    def of_paper(cls, paper: Size, place: Place) -> "PageFormat":
        """A whole sheet of the paper in use. Raises PnpError where that is too small."""
        if min(paper) < _LEAST_PAPER:
            message = f"a document needs paper of at least {_LEAST_PAPER} mm each way, and this is {paper}"
            raise fault("limit", message, place, "use larger paper, or print the cards alone with --only role:cards")
        side = min(14.0, paper.width / 15)
        return cls(paper, (12.0, side, 8.5, side))

    def frame(self, footer: bool, place: Place) -> Box:
        """Raises PnpError where the margins leave too little."""
        width, height = self.size
        side = max(6.0, min(14.0, width / 14))
        top, right, bottom, left = self.margins or (max(6.0, min(12.0, height / 21)), side, min(8.5, side), side)
        frame = Box(left, top, width - left - right, height - top - bottom - _FOOTER * footer)
        if min(frame.width, frame.height) < _LEAST_FRAME:
            message = f"the margins of a page of {self.size} leave its text under {_LEAST_FRAME} mm one way"
            raise fault("limit", message, place, "make the margins smaller, or the page larger")
        return frame
