"""Cards of one size, imposed on sheets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from pnp.diagnostics import NOWHERE, Place, Report
from pnp.draw.cut_line import CutLine
from pnp.draw.figures import transformed
from pnp.draw.geometry import Box, Contour
from pnp.draw.lines import CUT
from pnp.draw.shapes import Face, Group, Page, Path, Shape, Shared
from pnp.model.colour import WHITE
from pnp.sheets import margins
from pnp.sheets.block import CardBlock
from pnp.sheets.cutting import CUTTER_BLEED, Cuts, between_marks, registration
from pnp.sheets.grid import Setup, SheetGrid, plan_grid

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

_SHAPE_BLEED = 1.5
"""Round a shaped card, unless --bleed says otherwise."""


class Copy(NamedTuple):
    """One physical card."""

    front: Face
    back: Face | None
    deck: str
    """The deck's title, for the sheet's label."""


class Sheets(NamedTuple):
    grid: SheetGrid
    fronts: list[Page]
    backs: list[Page]
    """One for each front, or none where sheets are printed on one side."""
    cuts: list[Cuts]
    """One for each front, or none without a cutter."""


def impose(studio: Studio, copies: Sequence[Copy], setup: Setup, place: Place = NOWHERE) -> Sheets:
    """Copies of one size and outline, in order, with no gaps. Where none has a back, the sheets hold fronts only."""
    if not any(copy.back for copy in copies):
        setup = replace(setup, layout="fronts")
    first = copies[0].front
    setup = _suited(setup, first.outline)
    grid = plan_grid(first.size, setup, place)
    lane = margins.find_lane(grid)
    _note_hard_cuts(studio.report, copies, grid, setup)
    marks = margins.cut_marks(grid, lane, setup.marks)
    registered = setup.cutter == "silhouette"
    beside = registration(grid.page) if registered else margins.scale(studio, grid, lane)
    front_marks = Shared([*marks, *margins.fold_line(studio, grid, lane), *beside])
    guide = None if setup.cutter else _guide(first, grid)
    slots, outlines = grid.slots(), [transformed(first.cut(), x, y, 1, 1)[0] for x, y, _, _ in grid.slots()]

    def label(text: str) -> list[Shape]:
        return between_marks(studio, grid.page, text) if registered else margins.label(studio, grid, lane, text)

    back_marks: list[Shape] = [Shared(marks)] if marks else []
    front_block, back_block = CardBlock(grid, back=False), CardBlock(grid, back=True)
    stored = _stored_once(copies)
    sheets, words = Sheets(grid, [], [], []), studio.game.words
    starts = range(0, len(copies), grid.capacity)
    for number, start in enumerate(starts, 1):
        held = copies[start : start + grid.capacity]
        decks = ", ".join(dict.fromkeys(copy.deck for copy in held))
        which = words("sheet {number} of {total}", number=number, total=len(starts))
        name = " · ".join([*dict.fromkeys([studio.game.title, decks]), which])
        front = front_block.shapes([(slot, stored.get(copy.front, copy.front)) for slot, copy in enumerate(held)])
        backs = [(grid.behind(slot), stored.get(copy.back, copy.back)) for slot, copy in enumerate(held)]
        if setup.layout == "fold":
            front += back_block.shapes(backs)
        side = words("front and back") if setup.layout == "fold" else words("front")
        front += [Group([guide], *slot[:2]) for slot in slots[: len(held)]] if guide else []
        front += [front_marks, *label(f"{name} · {side}")]
        if setup.cutter:
            sheets.cuts.append(Cuts(grid.page, tuple(outlines[: len(held)])))
        sheets.fronts.append(Page(grid.page, front))
        if setup.layout == "duplex":
            back = [*back_block.shapes(backs), *back_marks, *label(f"{name} · {words('back')}")]
            sheets.backs.append(shifted(Page(grid.page, back), setup.back_offset))
    return sheets


def _suited(setup: Setup, outline: CutLine | None) -> Setup:
    """Only cards with straight sides can share their cuts, and only under a knife that a person holds."""
    curved = outline is not None and outline.kind != "rounded"
    if curved or setup.cutter:
        setup = replace(setup, bleed=setup.bleed or (CUTTER_BLEED if setup.cutter else _SHAPE_BLEED))
    if setup.cutter == "silhouette" or (curved and setup.marks == "ticks"):
        setup = replace(setup, marks="none")
    return setup


def _guide(face: Face, grid: SheetGrid) -> Shared | None:
    """The line to cut a shape by, in black and white to show on any bleed. It lies just outside the shape.

    Of butted cards with round corners it is the corners alone.
    """
    if face.outline is None:
        return None
    lines = [face.cut(CUT.width * share) for share in (0.5, 1.5)]
    if not grid.bleed:
        pairs = (pairwise(line[0].steps) for line in lines)
        lines = [tuple(Contour((start[-2:], step)) for start, step in each if len(step) == 6) for each in pairs]
    shapes = [Path(lines[1], None, CUT._replace(colour=WHITE)), Path(lines[0], None, CUT)]
    return Shared(shapes if grid.bleed else [Group(shapes, clip=Box(0, 0, *face.size))])


def _note_hard_cuts(report: Report, copies: Sequence[Copy], grid: SheetGrid, setup: Setup) -> None:
    if setup.marks == "ticks" and grid.cramped:
        message = f"some cut marks of the {grid.card} cards lie so near the paper's edge that a printer may drop them"
        hint = "--marks crosses" if setup.bleed else "--bleed 1 --marks crosses"
        report.note("marks-near-edge", message, hint=f"{hint} puts marks between the cards as well")
    edges = {copy.front.edge for copy in copies}
    if not setup.bleed and min(len(copies), grid.capacity) > 1 and (len(edges) > 1 or None in edges):
        message = (
            f"the {grid.card} cards have no one border colour, so a cut that drifts shows a strip of the next card"
        )
        report.note("butted-edges", message, hint="--bleed 2 gives each card bleed of its own")


def shifted(page: Page, offset: tuple[float, float]) -> Page:
    """The page with all that is on it moved right and up."""
    return replace(page, shapes=[Group(page.shapes, offset[0], -offset[1])]) if any(offset) else page


def _stored_once(copies: Sequence[Copy]) -> dict[Face | None, Face]:
    """For each face that is used more than once, the same face as one Shared shape."""
    uses = Counter(face for copy in copies for face in copy[:2] if isinstance(face, Face))
    return {
        face: replace(face, shapes=[Shared(face.shapes)])
        for face, number in uses.items()
        if number > 1 and len(face.shapes) > 1
    }
