"""What lies round the cards of a sheet: cut marks, the fold line, and the lane that holds the label and scale bar."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pnp.draw.geometry import Contour
from pnp.draw.lines import CUT, FOLD
from pnp.draw.shapes import Path, Shape, Stroke
from pnp.model.colour import BLACK, WHITE
from pnp.sheets.furniture import LINE_HEIGHT, MARGIN, SCALE_BAR, scale_bar, sheet_label
from pnp.sheets.grid import Marks, SheetGrid

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

_CLEAR = 0.3
"""Between a mark and the bleed or the label."""
_TICK = 4.0
_SHORTEST_TICK = 1.5
_ARM = 3.0
_OVER_BLEED = (Stroke(WHITE, CUT.width), Stroke(BLACK, CUT.width, (0.6, 0.6)))
"""Black dashes on a white line show on bleed of any colour."""


class Lane(NamedTuple):
    """A strip in each of the two roomier margins: left and right where `sideways`, else top and bottom."""

    sideways: bool
    inset: float
    """From the paper's edge; less than the margin where cards leave no room, and negative where there is no lane."""
    crossed: bool = False
    """True where there is so little room that the marks run across it."""


def find_lane(grid: SheetGrid) -> Lane:
    across, down = grid.bare
    needed = 2 * _CLEAR + _SHORTEST_TICK + LINE_HEIGHT
    sideways = down < min(across, MARGIN + needed)
    room = across if sideways else down
    if room < needed:
        return Lane(sideways, room - _CLEAR - LINE_HEIGHT, crossed=True)
    return Lane(sideways, min(MARGIN, room - needed))


def label(studio: Studio, grid: SheetGrid, lane: Lane, text: str) -> list[Shape]:
    if lane.inset < 0:
        return []
    extent = grid.extent
    if lane.sideways:
        return [sheet_label(studio, text, lane.inset, extent.bottom, extent.bottom - MARGIN, -90)]
    return [sheet_label(studio, text, extent.x, lane.inset, extent.right - MARGIN)]


def scale(studio: Studio, grid: SheetGrid, lane: Lane) -> list[Shape]:
    """A scale bar opposite the label, where it fits."""
    extent, far = grid.extent, lane.inset + LINE_HEIGHT
    if lane.inset < 0 or (extent.bottom if lane.sideways else extent.right) - MARGIN < SCALE_BAR.width:
        return []
    if lane.sideways:
        return [scale_bar(studio, grid.page.width - far, extent.bottom, -90)]
    return [scale_bar(studio, extent.x, grid.page.height - far)]


def cut_marks(grid: SheetGrid, lane: Lane, marks: Marks) -> list[Shape]:
    """The marks of a full sheet, so that part-filled sheets can be cut in the same stack. None touches a card."""
    if marks == "none":
        return []
    ticks: list[Contour] = []
    inner: list[Contour] = []
    for axis in (0, 1):
        start, end, outermost = _run(grid, lane, axis)
        length = min(start - outermost, _TICK)
        for cut, outwards in _edges(grid, 1 - axis):
            if marks == "guides":
                beside = cut + outwards * CUT.width * 0.6
                inner.append(_stretch(axis, beside, outermost, grid.page[axis] - outermost))
                continue
            if length > 0:
                ticks += [_stretch(axis, cut, start - length, start), _stretch(axis, cut, end, end + length)]
            if grid.gutter and grid.turned == (axis == 1):
                # Once the sheet is folded, these are the only marks at that end of the cut.
                middle, clear = grid.page[axis] / 2, grid.gutter / 2 - grid.reach[axis] - _CLEAR
                ticks += [_stretch(axis, cut, middle + way * (clear - _TICK), middle + way * clear) for way in (-1, 1)]
            if marks == "crosses":
                arm = min(_ARM, grid.bleed)
                near = min(_CLEAR, arm / 3)
                inner += [_stretch(axis, cut, at + way * near, at + way * arm) for at, way in _edges(grid, axis)]
    shapes: list[Shape] = [Path(tuple(ticks), None, CUT)] if ticks else []
    return shapes + [Path(tuple(inner), None, stroke) for stroke in _OVER_BLEED if inner]


def fold_line(studio: Studio, grid: SheetGrid, lane: Lane) -> list[Shape]:
    if not grid.gutter:
        return []
    axis = 0 if grid.turned else 1
    outermost = _run(grid, lane, axis)[2]
    middle, extent = grid.page[1 - axis] / 2, grid.extent
    line = Path((_stretch(axis, middle, outermost, grid.page[axis] - outermost),), None, FOLD)
    words, beside = studio.game.words("Fold here, printed sides out"), middle - LINE_HEIGHT - 0.6
    if grid.turned:
        return [line, sheet_label(studio, words, extent.x + 2, beside, grid.card.width - 4)]
    return [line, sheet_label(studio, words, beside, extent.bottom - 2, grid.card.height - 4, -90)]


def _run(grid: SheetGrid, lane: Lane, axis: int) -> tuple[float, float, float]:
    """Along one axis: where a mark may stop before the bleed, where it may go on, and how near the edge it may come."""
    start = grid.extent[axis] - grid.reach[axis] - _CLEAR
    labelled = not lane.crossed and lane.sideways == (axis == 0)
    return start, grid.page[axis] - start, lane.inset + LINE_HEIGHT + _CLEAR if labelled else 0.0


def _edges(grid: SheetGrid, axis: int) -> list[tuple[float, int]]:
    """Each trim's place along one axis, with the way that leads off its card."""
    slots = grid.slots() + grid.slots(back=True)
    edges = {round(slot[axis], 6): -1 for slot in slots}
    return sorted((edges | {round(slot[axis] + grid.card[axis], 6): 1 for slot in slots}).items())


def _stretch(axis: int, at: float, start: float, end: float) -> Contour:
    return Contour(((start, at), (end, at)) if axis == 0 else ((at, start), (at, end)))
