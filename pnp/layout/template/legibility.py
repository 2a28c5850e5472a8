"""Whether a card's text will survive the knife, and can be read."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from pnp.diagnostics import Diagnostic
from pnp.layout.shapes import Box
from pnp.layout.template.draw import Drawn
from pnp.model.colour import WHITE, contrast
from pnp.units import Size

MIN_CONTRAST = 3.0

T = TypeVar("T")


def unsafe(ink: Box, size: Size, safe: float) -> Diagnostic | None:
    x, y, width, height = ink
    nearest = min(x, y, size[0] - x - width, size[1] - y - height)
    if nearest >= safe - 0.01:
        return None
    where = f"comes within {nearest:.1f} mm of" if nearest > 0 else "runs over"
    hint = f"keep its box {safe:g} mm inside the card's edge"
    return Diagnostic("warning", "unsafe-text", f"text {where} the cut", hint=hint)


def poor_contrast(marks: Sequence[tuple[T, Drawn]]) -> Iterator[tuple[T, Diagnostic]]:
    """Compares each text with the last ground under its middle. Text on a picture cannot be judged."""
    grounds: list[tuple[Box, str]] = []
    for owner, (_, box, ground, inks, _) in marks:
        if box is None:
            continue
        if ground is not None:
            grounds.append((box, ground))
            continue
        x, y = box[0] + box[2] / 2, box[1] + box[3] / 2
        under = WHITE
        for (left, top, width, height), colour in reversed(grounds):
            if top <= y <= top + height and left <= x <= left + width:
                under = colour
                break
        for ink in inks if under else ():
            if (ratio := contrast(ink, under)) < MIN_CONTRAST:
                message = f"{ink} text on {under} is hard to read: its contrast is {ratio:.1f} to 1"
                hint = f"change one colour, to reach {MIN_CONTRAST:g} to 1"
                yield owner, Diagnostic("warning", "low-contrast", message, hint=hint)
