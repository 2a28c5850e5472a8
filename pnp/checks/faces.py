"""The checks of print, made on the shapes of any component: resolution, safe zone, contrast and smallest type.

A missing glyph or text that is cut off changes what is drawn, so those are reported where the text is set.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

from pnp.checks.survey import Ground, Lettering, Mark, Survey
from pnp.codes import Severity
from pnp.diagnostics import Diagnostic, Place, Report, clipped
from pnp.draw.art import Art
from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Page
from pnp.draw.source import Source
from pnp.draw.text.style import SMALLEST
from pnp.model.colour import WHITE, contrast
from pnp.model.deck import Card
from pnp.units import INCH, LEAST_DPI, SHARP_DPI, Size

MIN_CONTRAST = 3.0
_UNREADABLE = 1.5
_ORNAMENTS = ("icon", "sigil", "stars")
_LEAST_SHARE = 0.2
"""Of a text's area. What is smaller is a speck behind it, and not its ground."""
_MANY_MARKS, _CELL = 300, 20.0


class FaceChecks:
    """Text that a designer's template places gets warnings. What pnp places gets notes, unless it cannot be read."""

    def __init__(self, report: Report) -> None:
        self._report, self._survey = report, Survey()

    def check(self, face: Face | Page, safe: float, place: Place, card: Card | None = None) -> None:
        """`safe` is how far inside the trim text must stay. `place` is for findings that no element answers for."""
        marks = self._survey.marks(face.shapes)
        grounds = _Cells() if len(marks) > _MANY_MARKS else _Grounds()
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

    def _findings(self, mark: Mark, size: Size, safe: float, grounds: "_Grounds") -> list[Diagnostic]:
        if isinstance(mark, Ground):
            grounds.add(mark)
            return [] if type(mark.paint) is str else list(_soft(mark))
        return [found for found in (_unsafe(mark, size, safe), _faint(mark, grounds), _small(mark)) if found]


class _Grounds:
    def __init__(self) -> None:
        self._all: list[Ground] = []
        self.add = self._all.append

    def near(self, x: float, y: float) -> list[Ground]:
        return self._all

    def under(self, text: Box) -> Ground | None:
        """The last ground under the middle of a text."""
        x, y, least = text[0] + text[2] / 2, text[1] + text[3] / 2, _LEAST_SHARE * text[2] * text[3]
        for ground in reversed(self.near(x, y)):
            left, top, width, height = ground.box
            if (
                top <= y <= top + height
                and left <= x <= left + width
                and width * height > least
                and ground.covers(x, y)
            ):
                return ground
        return None


class _Cells(_Grounds):
    """Grounds sorted into squares, since a large board has thousands of them and as many labels."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], list[Ground]] = defaultdict(list)
        self.add = self._sort

    def _sort(self, ground: Ground, /) -> None:
        box = ground.box
        for column in range(int(box.x // _CELL), int(box.right // _CELL) + 1):
            for row in range(int(box.y // _CELL), int(box.bottom // _CELL) + 1):
                self._cells[column, row].append(ground)

    def near(self, x: float, y: float) -> list[Ground]:
        return self._cells[int(x // _CELL), int(y // _CELL)]


def _soft(ground: Ground) -> Iterator[Diagnostic]:
    art, box = ground.paint, ground.own
    if isinstance(art, Art) and isinstance(box, Box) and art.kind == "raster" and min(ground.box[2:]) > 0:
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
    return Diagnostic(_severity(text.source, nearest < 0), "unsafe-text", f"text {where} the cut", hint=hint)


def _faint(text: Lettering, grounds: _Grounds) -> Diagnostic | None:
    ground = grounds.under(text.box)
    under = ground.paint if ground else WHITE
    for colour in text.colours:
        if isinstance(under, str) and (ratio := contrast(colour, under)) < MIN_CONTRAST:
            message = f"{colour} text on {under} is hard to read: its contrast is {ratio:.1f} to 1"
            hint = f"change one colour, to reach {MIN_CONTRAST:g} to 1"
            ornament = ground and ground.source and ground.source.kind in _ORNAMENTS
            severity = _severity(None if ornament else text.source, ratio < _UNREADABLE)
            return Diagnostic(severity, "low-contrast", message, hint=hint)
    return None


def _small(text: Lettering) -> Diagnostic | None:
    if text.size >= SMALLEST - 0.05:
        return None
    message = f"text prints at {text.size:.1f} pt, under the {SMALLEST:g} pt that a home printer keeps legible"
    return Diagnostic("note", "small-type", message, hint="raise its size or min_size")


def _severity(source: Source | None, unreadable: bool) -> Severity:
    return "warning" if source or unreadable else "note"
