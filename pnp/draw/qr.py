"""QR codes as shapes."""

import re

from pnp.diagnostics import BadValue
from pnp.draw.figures import polygon
from pnp.draw.geometry import Box, Outline

QUIET_ZONE = 4
"""Modules of bare ground that a reader needs all round."""


def qr_outline(text: str, box: Box) -> tuple[Outline, float]:
    """The dark modules, with their quiet zone filling the square `box`; and a module's side. Raises BadValue."""
    import segno

    try:
        # `make` might choose Micro QR, which phones do not read.
        rows = segno.make_qr(text, error="m", encoding=None if text.isascii() else "utf-8").matrix
    except ValueError:
        raise BadValue(f"{len(text):,} characters are more than a QR code holds", "use a shorter address") from None
    side = box.width / (len(rows) + 2 * QUIET_ZONE)
    outline: Outline = ()
    for number, row in enumerate(rows):
        top = box.y + (number + QUIET_ZONE) * side
        for run in re.finditer(b"\x01+", bytes(row)):
            left, right = (box.x + (at + QUIET_ZONE) * side for at in run.span())
            outline += polygon([(left, top), (right, top), (right, top + side), (left, top + side)])
    return outline, side
