"""Whether a card's text will survive the knife, and can be read."""

from collections.abc import Sequence

from pnp.diagnostics import Diagnostic
from pnp.draw.geometry import Box
from pnp.model.colour import WHITE, contrast
from pnp.units import Size

MIN_CONTRAST = 3.0

Ground = tuple[float, float, float, float, str]
"""Left, top, right, bottom, and a colour or "" for a picture."""


def unsafe(ink: Box, size: Size, safe: float) -> Diagnostic | None:
    x, y, width, height = ink
    nearest = min(x, y, size[0] - x - width, size[1] - y - height)
    if nearest >= safe - 0.01:
        return None
    where = f"comes within {nearest:.1f} mm of" if nearest > 0 else "runs over"
    hint = f"keep its box {safe:g} mm inside the card's edge"
    return Diagnostic("warning", "unsafe-text", f"text {where} the cut", hint=hint)


def poor_contrast(ink: Box, colours: Sequence[str], grounds: Sequence[Ground]) -> Diagnostic | None:
    """Compares a text with the last ground under its middle. Text on a picture cannot be judged."""
    x, y = ink[0] + ink[2] / 2, ink[1] + ink[3] / 2
    under = WHITE
    for left, top, right, bottom, ground in reversed(grounds):
        if top <= y <= bottom and left <= x <= right:
            under = ground
            break
    for colour in colours if under else ():
        if (ratio := contrast(colour, under)) < MIN_CONTRAST:
            message = f"{colour} text on {under} is hard to read: its contrast is {ratio:.1f} to 1"
            hint = f"change one colour, to reach {MIN_CONTRAST:g} to 1"
            return Diagnostic("warning", "low-contrast", message, hint=hint)
    return None
