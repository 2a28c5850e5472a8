"""The checks of print, made on the shapes of any component: resolution, safe zone, contrast and smallest type.

A missing glyph or text that is cut off changes what is drawn, so those are reported where the text is set.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from pnp.checks.contrast import Grounds, faint
from pnp.checks.survey import Ground, Mark, Survey, SurveyedText
from pnp.diagnostics import Diagnostic, Place, Report, clipped
from pnp.draw.cut_line import CutLine
from pnp.draw.geometry import Point
from pnp.draw.shapes import Face, Page, Picture
from pnp.draw.text.style import SMALLEST
from pnp.model.deck import Card
from pnp.template.misuse import is_bundled
from pnp.units import INCH, LEAST_DPI, SHARP_DPI


class FaceChecks:
    """Text that a designer's template places gets warnings. What pnp places gets notes, unless it cannot be read."""

    def __init__(self, report: Report, own_looks: bool = False) -> None:
        """With `own_looks`, what a bundled template places counts as placed by pnp, which keeps to no safe zone."""
        self._report, self._survey, self._own_looks = report, Survey(), own_looks

    def check(self, face: Face | Page, safe: float, place: Place, card: Card | None = None) -> None:
        """`safe` is how far inside the trim text must stay. `place` is for findings that no element answers for."""
        marks = self._survey.marks(face.shapes)
        grounds = Grounds(len(marks))
        told: set[tuple[str, str]] = set()
        add = grounds.add
        for mark in marks:
            if type(mark) is Ground and type(mark.shape) is not Picture:
                add(mark)
                continue
            own = self._own_looks and mark.source is not None and is_bundled(mark.source.place)
            if own:
                mark = replace(mark, source=None)
            for found in self._findings(mark, face, 0 if self._own_looks and not mark.source else safe, grounds):
                if mark.source:
                    found = mark.source.blamed(found, None if found.code == "small-type" else card)
                elif (found.code, found.severity) in told and isinstance(mark, SurveyedText):
                    continue  # A board or a page has hundreds of runs in one style.
                else:
                    told.add((found.code, found.severity))
                    about = f'"{clipped(mark.text, 30)}": ' if isinstance(mark, SurveyedText) else ""
                    found = Diagnostic(found.severity, found.code, about + found.message, place, found.hint)
                self._report.extend([found])

    def _findings(self, mark: Mark, face: Face | Page, safe: float, grounds: Grounds) -> list[Diagnostic]:
        if isinstance(mark, Ground):
            grounds.add(mark)
            return list(_soft(mark))
        unsafe, dim, small = _unsafe(mark, face, safe), faint(mark, grounds), _small(mark)
        return list(filter(None, (unsafe, dim, small))) if unsafe or dim or small else []


def _soft(ground: Ground) -> Iterator[Diagnostic]:
    if isinstance(ground.shape, Picture) and ground.shape.art.kind == "raster" and min(ground.box[2:]) > 0:
        box, art = ground.shape[:2]
        width, height = (side * ground.matrix.scale / INCH for side in box[2:])
        if (dpi := round(min(art.width / width, art.height / height))) < LEAST_DPI:
            message = f"{art.path.name} prints at {dpi} dpi, under the {SHARP_DPI} that looks sharp"
            needed = f"{math.ceil(width * SHARP_DPI)} × {math.ceil(height * SHARP_DPI)}"
            hint = f"use a picture of at least {needed} pixels, or accept it with --allow low-resolution"
            yield Diagnostic("warning", "low-resolution", message, hint=hint)


def _unsafe(text: SurveyedText, face: Face | Page, safe: float) -> Diagnostic | None:
    box, size = text.box, face.size
    nearest = min(box.x, box.y, size.width - box.x - box.width, size.height - box.y - box.height)
    if type(face) is Face and face.outline:
        nearest = min(nearest, _clearance(face.outline, tuple(text.corners), safe))
    if nearest >= safe - 0.01:
        return None
    where = f"comes within {nearest:.1f} mm of" if nearest > 0 else "runs over"
    hint = f"keep it {safe:g} mm inside the edge" if safe else "make the piece larger, or the text shorter"
    return Diagnostic(
        "warning" if text.source or nearest < 0 else "note", "unsafe-text", f"text {where} the cut", hint=hint
    )


@lru_cache(maxsize=1024)
def _clearance(outline: CutLine, corners: tuple[Point, ...], safe: float) -> float:
    """How far inside the outline a text lies, in tenths of a millimetre and up to `safe`; negative if it crosses."""
    margins = (safe, *(tenths / 10 for tenths in range(math.ceil(safe * 10) - 1, -1, -1)))
    return next((margin or 0.01 for margin in margins if outline.holds(corners, margin)), -1.0)


def _small(text: SurveyedText) -> Diagnostic | None:
    if text.size >= SMALLEST - 0.05:
        return None
    message = f"text prints at {text.size:.1f} pt, under the {SMALLEST:g} pt that a home printer keeps legible"
    return Diagnostic("note", "small-type", message, hint="raise its size or min_size")
