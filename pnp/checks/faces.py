"""The checks of print, made on the shapes of any component: resolution, safe zone, contrast and smallest type.

A missing glyph or text that is cut off changes what is drawn, so those are reported where the text is set.
"""

import math
from collections.abc import Iterator

from pnp.checks.contrast import Grounds, faint
from pnp.checks.survey import Ground, Lettering, Mark, Survey
from pnp.diagnostics import Diagnostic, Place, Report, clipped
from pnp.draw.shapes import Face, Page, Picture
from pnp.draw.text.style import SMALLEST
from pnp.model.deck import Card
from pnp.units import INCH, LEAST_DPI, SHARP_DPI, Size


class FaceChecks:
    """Text that a designer's template places gets warnings. What pnp places gets notes, unless it cannot be read."""

    def __init__(self, report: Report) -> None:
        self._report, self._survey = report, Survey()

    def check(self, face: Face | Page, safe: float, place: Place, card: Card | None = None) -> None:
        """`safe` is how far inside the trim text must stay. `place` is for findings that no element answers for."""
        marks = self._survey.marks(face.shapes)
        grounds = Grounds(len(marks))
        told: set[tuple[str, str]] = set()
        for mark in marks:
            for found in self._findings(mark, face.size, safe, grounds):
                if mark.source:
                    found = mark.source.blamed(found, None if found.code == "small-type" else card)
                elif (found.code, found.severity) in told and isinstance(mark, Lettering):
                    continue  # A board or a page has hundreds of runs in one style.
                else:
                    told.add((found.code, found.severity))
                    about = f'"{clipped(mark.text, 30)}": ' if isinstance(mark, Lettering) else ""
                    found = Diagnostic(found.severity, found.code, about + found.message, place, found.hint)
                self._report.extend([found])

    def _findings(self, mark: Mark, size: Size, safe: float, grounds: Grounds) -> list[Diagnostic]:
        if isinstance(mark, Ground):
            grounds.add(mark)
            return list(_soft(mark)) if type(mark.shape) is Picture else []
        return [found for found in (_unsafe(mark, size, safe), faint(mark, grounds), _small(mark)) if found]


def _soft(ground: Ground) -> Iterator[Diagnostic]:
    if isinstance(ground.shape, Picture) and ground.shape.art.kind == "raster" and min(ground.box[2:]) > 0:
        box, art = ground.shape[:2]
        width, height = (side * ground.matrix.scale / INCH for side in box[2:])
        if (dpi := round(min(art.width / width, art.height / height))) < LEAST_DPI:
            message = f"{art.path.name} prints at {dpi} dpi, under the {SHARP_DPI} that looks sharp"
            needed = f"{math.ceil(width * SHARP_DPI)} × {math.ceil(height * SHARP_DPI)}"
            hint = f"use a picture of at least {needed} pixels, or accept it with --allow low-resolution"
            yield Diagnostic("warning", "low-resolution", message, hint=hint)


def _unsafe(text: Lettering, size: Size, safe: float) -> Diagnostic | None:
    x, y, width, height = text.box
    nearest = min(x, y, size[0] - x - width, size[1] - y - height)
    if nearest >= safe - 0.01:
        return None
    where = f"comes within {nearest:.1f} mm of" if nearest > 0 else "runs over"
    hint = f"keep it {safe:g} mm inside the edge" if safe else "make the piece larger, or the text shorter"
    return Diagnostic(
        "warning" if text.source or nearest < 0 else "note", "unsafe-text", f"text {where} the cut", hint=hint
    )


def _small(text: Lettering) -> Diagnostic | None:
    if text.size >= SMALLEST - 0.05:
        return None
    message = f"text prints at {text.size:.1f} pt, under the {SMALLEST:g} pt that a home printer keeps legible"
    return Diagnostic("note", "small-type", message, hint="raise its size or min_size")
