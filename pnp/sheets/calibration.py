"""A two-sided sheet from which a person reads a printer's scale and drift.

The front has two plain lines and the back has two ladders of dashes. Each dash lies as far right of, or above, its
line as its number says. Seen from the back, the dash that a line shows through is therefore how far the back must
move, in the back page's own directions, whichever edge the sheet flips on.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pnp.diagnostics import NOWHERE
from pnp.draw.figures import circle, rounded
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Page, Path, Shape, Stroke, line
from pnp.draw.text.style import Style
from pnp.model.colour import BLACK
from pnp.sheets.grid import EDGES, Setup, turns_over_top
from pnp.sheets.impose import shifted
from pnp.units import INCH

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

SMALLEST_PAPER = 200
STEPS = tuple(step / 2 for step in range(-10, 11))

_SIGHT = Stroke(BLACK, 0.4)
_FINE = Stroke(BLACK, 0.15)
_FRAME = Stroke("#8a8f9c", 0.2)
_TITLE = Style(size=20, font="display", bold=True)
_HEADING = Style(size=11, font="display", bold=True)
_BODY = Style(size=9.5, leading=1.3)
_FIGURE = Style(size=7, align="centre")
_HALF_WIDTH = 80
_ROW, _COLUMN = 2.8, 7.2
_LADDER = (-77.0, -77.0 + _ROW * len(STEPS))
"""The top and bottom of the X ladder, from the middle of the page."""
_DOT = (50.0, -58.0)
_BANK_CARD = 85.6


def calibration_pages(studio: Studio, setup: Setup) -> list[Page]:
    """The front and the back. With a back offset the back is moved, and its numbers include the offset."""
    page = setup.paper
    turned = turns_over_top(page, setup.flip)
    sides = [_front(studio, setup, turned), _back(studio, setup)]
    front, back = (Page(page, [Group(shapes, page.width / 2, page.height / 2)]) for shapes in sides)
    return [front, shifted(back, setup.back_offset)]


def _front(studio: Studio, setup: Setup, turned: bool) -> list[Shape]:
    across, down = (1, -1) if turned else (-1, 1)
    top, words = -80 if turned else 14, studio.game.words
    steps = (
        (
            "1  " + words("Print both pages on one sheet"),
            words(
                "Choose **actual size** (100%) and double-sided, **flip on {edge}**. Use the printer, tray "
                "and card that the game will use. Without a duplex printer, turn the sheet over by hand on that edge.",
                edge=EDGES[setup.flip],
            ),
        ),
        (
            "2  " + words("Check the scale"),
            words(
                "Lay a ruler on both scales. If either is out by more than half a millimetre, the page was scaled: "
                "turn off “fit to page”, check the paper size and print it again. Then turn over."
            ),
        ),
    )
    return [
        _title(studio, setup, words("front")),
        line(0, down * _LADDER[0], 0, down * _LADDER[1], _SIGHT),
        line(-_HALF_WIDTH, 0, _HALF_WIDTH, 0, _SIGHT),
        Path(circle(across * _DOT[0], down * _DOT[1], 4), BLACK),
        *_steps(studio, steps, top),
        Group(_ruler(studio), -75, top + 43),
        line(-75, top + 60, -75 + _BANK_CARD, top + 60, _SIGHT),
        studio.label(
            words("No ruler? A bank card is as long as this line."), -73 + _BANK_CARD, top + 61, _BODY, NOWHERE
        ),
        Group(_ruler(studio), -88.5, 75, -90),
    ]


def _back(studio: Studio, setup: Setup) -> list[Shape]:
    (x, y), words = setup.back_offset, studio.game.words
    steps = (
        (
            "3  " + words("Read the drift"),
            words(
                "Hold the sheet against a window or a lamp, with **this side facing you** and upright. The front’s two "
                "lines show through. In each ladder, find the **dash that lies on the line**. Note its number and sign."
            ),
        ),
        (
            "4  " + words("Use it"),
            words(
                "Give both numbers to pnp build: if X is +1.5 and Y is −0.5, that is **--back-offset 1.5,-0.5**. "
                "To keep it, set PNP_BACK_OFFSET to the same. If both read 0, there is nothing to do."
            ),
        ),
    )
    ring = words("The front’s dot shows inside this ring. If it does not, the sheet was flipped on its other edge.")
    shapes = [
        _title(studio, setup, words("back")),
        Path(rounded(Box(-20, _LADDER[0] - 2, 40, _LADDER[1] - _LADDER[0] + 4), 2), None, _FRAME),
        Path(rounded(Box(-_HALF_WIDTH, -8, 2 * _HALF_WIDTH, 21), 2), None, _FRAME),
        studio.label(words("X: left and right"), -23, _LADDER[0] + 2, _HEADING._replace(align="right"), NOWHERE),
        studio.label(words("Y: up and down"), -_HALF_WIDTH, -10.5, _HEADING, NOWHERE),
        Path(circle(*_DOT, 11), None, _SIGHT),
        *studio.block(ring, 52, _BODY._replace(size=8, align="centre"), NOWHERE).shapes(_DOT[0] - 26, _DOT[1] + 13),
        *_steps(studio, steps, 22),
        studio.label("--back-offset", -_HALF_WIDTH, 66, _HEADING, NOWHERE),
        studio.label(",", -26.5, 67, _TITLE, NOWHERE),
    ]
    for left, name in ((-52, "X"), (-22, "Y")):
        shapes.append(Path(rounded(Box(left, 59, 24, 11), 1.5), None, _FRAME))
        shapes.append(studio.label(name, left + 2.5, 62.5, _FIGURE, NOWHERE))
    for index, step in enumerate(STEPS):
        style = _FIGURE._replace(bold=step == 0)
        row, column = _LADDER[0] + (index + 0.5) * _ROW, step * 2 * _COLUMN
        shapes += [
            line(step, row - _ROW * 0.4, step, row + _ROW * 0.4, _SIGHT),
            line(step + 1.2, row, 10, row, _FRAME),
            studio.label(_signed(x + step), 14.5, row + 0.85, style, NOWHERE),
            line(column - _COLUMN * 0.4, -step, column + _COLUMN * 0.4, -step, _SIGHT),
            line(column, 1.2 - step, column, 7.8, _FRAME),
            studio.label(_signed(y + step), column, 10.8, style, NOWHERE),
        ]
    return shapes


def _title(studio: Studio, setup: Setup, side: str) -> Shape:
    top = max(-100, 13 - setup.paper.height / 2)
    words, edge = studio.game.words, EDGES[setup.flip]
    if setup.paper.width > setup.paper.height:
        about = words("For landscape pages that flip on the {edge}.", edge=edge)
    else:
        about = words("For portrait pages that flip on the {edge}.", edge=edge)
    if any(setup.back_offset):
        offset = "{:g},{:g}".format(*setup.back_offset)
        about += " " + words("The back is already moved by {offset}, and its numbers include that.", offset=offset)
    title = studio.label(words("Printer calibration: {side}", side=side), -_HALF_WIDTH, top, _TITLE, NOWHERE)
    return Group([title, studio.label(about, -_HALF_WIDTH, top + 5.5, _BODY._replace(size=8), NOWHERE)])


def _steps(studio: Studio, steps: tuple[tuple[str, str], ...], top: float) -> list[Shape]:
    shapes: list[Shape] = []
    for left, (heading, text) in zip((-_HALF_WIDTH, 4), steps, strict=True):
        shapes.append(studio.label(heading, left, top + 4, _HEADING, NOWHERE))
        shapes += studio.block(text, _HALF_WIDTH - 4, _BODY, NOWHERE).shapes(left, top + 6.5)
    return shapes


def _ruler(studio: Studio) -> list[Shape]:
    """150 mm above a line and 6 inches below it."""
    shapes: list[Shape] = [line(0, 0, 6 * INCH, 0, _FINE)]
    for mm in range(151):
        shapes.append(line(mm, 0, mm, -(3.5 if mm % 10 == 0 else 2.5 if mm % 5 == 0 else 1.5), _FINE))
        if mm % 10 == 0:
            shapes.append(studio.label(f"{mm}" if mm < 150 else "150 mm", mm, -4.3, _FIGURE, NOWHERE))
    for eighth in range(6 * 8 + 1):
        at = eighth * INCH / 8
        shapes.append(line(at, 0, at, 3.5 if eighth % 8 == 0 else 2.5 if eighth % 4 == 0 else 1.5, _FINE))
        if eighth % 8 == 0:
            shapes.append(studio.label(f"{eighth // 8}" if eighth < 48 else "6 in", at, 6, _FIGURE, NOWHERE))
    return shapes


def _signed(number: float) -> str:
    return f"{round(number, 2):+g}".replace("-", "−") if round(number, 2) else "0"
