"""Sheets of pieces, with a line on how to make up each kind."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from pnp.components.pieces.printed import BLEED, Net, PrintedPiece
from pnp.diagnostics import fault
from pnp.draw.geometry import Box, Matrix, Outline, mapped
from pnp.draw.lines import FOLD
from pnp.draw.shapes import Face, Group, Page, Shape, Shared, line
from pnp.draw.text.style import Style
from pnp.model.catalogue import phrase
from pnp.model.colour import BLACK
from pnp.sheets.boards import footer
from pnp.sheets.cutting import CLEAR_OF_MARKS, CUTTER_BLEED, Cuts, Printout, between_marks, least_margins, registration
from pnp.sheets.furniture import MARGIN, TRUE_SIZE, sheet_label
from pnp.sheets.grid import Setup, turns_over_top
from pnp.sheets.impose import shifted
from pnp.sheets.packing import Slot, fits, pack
from pnp.sheets.piece_runs import CAPTION, PieceBatch, PieceNet, batches, glued_sides
from pnp.sheets.tiling import MAX_SHEETS, printable
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio
    from pnp.draw.text.block import Block

_APART = 1.6
"""Between the bleeds of two runs, and between the pieces and the hints."""
_BACK_BLEED = 1.5
"""Round a two-sided piece, whose back may drift."""
_FOLD_CLEARANCE = 4.0
_SEAM = 0.04
"""How far butted faces overlap, so that no hairline of paper shows between them."""
_SMALLEST_ROOM = 60
_HINTS = {
    "": phrase("Cut on solid lines and fold on dashed ones."),
    "standee": phrase(
        "**Standees:** fold at the head and glue back to back, splay the feet, and glue the square under both."
    ),
    "token": phrase("**Tokens:** back them with card before you cut."),
    "terrain": phrase("**Terrain:** fold the walls down and glue the tabs inside."),
    "arc": phrase("**Arcs:** hold the point to the figure."),
    "split": phrase("**Long pieces:** glue each part over the tab of the part before, edge to line."),
    "die": phrase("**Dice:** score every dashed line, fold, and glue each tab inside the edge that it meets."),
    "stickers": phrase("**Stickers:** print on label paper, and stick one on each side of a blank die."),
    "glued": phrase("**Large two-sided pieces:** glue the front and the back together."),
    "fold": phrase("**Fold the sheet** on the long dashed line, printed sides out. Glue it, let it dry, and then cut."),
}


def piece_sheets(studio: Studio, pieces: Sequence[PrintedPiece], setup: Setup) -> tuple[Printout, Printout]:
    """Every copy of every piece at true size: the sheets of one-sided pieces, and those of two-sided ones."""
    nets = [(printed, net) for printed in pieces for net in printed.nets]
    if setup.layout == "fronts":
        nets = [(printed, net._replace(back=None)) for printed, net in nets]
    backed = [(printed, net) for printed, net in nets if net.back]
    both = _Sheets(studio, setup, _kinds(backed) | ({"fold"} if setup.layout == "fold" else set()), two_sided=True)
    large = [(printed, net) for printed, net in backed if not fits(net.face.size, both.room)]
    single = [(printed, net) for printed, net in nets if not net.back]
    plain = _Sheets(studio, setup, _kinds(single) | ({"glued"} if large else set()))
    if large or not all(fits(net.face.size, plain.room) for _, net in single):
        plain = _Sheets(studio, setup, {*plain.kinds, "split"})
    glued = [batch for printed, net in large for batch in glued_sides(studio, printed, net, plain.room, plain.bleed)]
    small = [(printed, net) for printed, net in backed if fits(net.face.size, both.room)]
    return plain.filled(single, glued), both.filled(small, [])


def _kinds(nets: Iterable[tuple[PrintedPiece, Net]]) -> set[str]:
    return {"stickers" if printed.piece.stickers else printed.piece.kind for printed, _ in nets}


class _Sheets:
    """One file of pieces. `kinds` names every hint that a sheet of it may bear."""

    def __init__(self, studio: Studio, setup: Setup, kinds: set[str], two_sided: bool = False) -> None:
        self._studio, self._setup, self._two_sided, self.kinds = studio, setup, two_sided, kinds
        self._folded, self._registered = two_sided and setup.layout == "fold", setup.cutter == "silhouette"
        self._stored: dict[Face, Shared] = {}
        self._lines: dict[Face, Shared] = {}
        self.bleed = setup.bleed or (_BACK_BLEED if two_sided else CUTTER_BLEED if setup.cutter else BLEED)
        paper, self._foot = setup.paper, printable(setup.paper)
        across, down = least_margins(setup.cutter, self.bleed)[0]
        if self._registered:
            self._foot = self._foot._replace(x=CLEAR_OF_MARKS, width=paper.width - 2 * CLEAR_OF_MARKS)
        bottom = min(paper.height - down, self._foot.bottom - self._hints(kinds).height - _APART - self.bleed + BLEED)
        width = paper.width / 2 - across - _FOLD_CLEARANCE - self.bleed if self._folded else paper.width - 2 * across
        self._area = Box(across, down, width, bottom - down)
        self.room = Size(*self._area[2:])
        if min(self._area.height, paper.width - 2 * across) < _SMALLEST_ROOM:
            place = studio.game.origin.place("pieces")
            raise fault("limit", f"paper of {paper} is too small for the pieces", place, "choose larger paper")

    def filled(self, nets: Sequence[tuple[PrintedPiece, Net]], more: list[PieceBatch]) -> Printout:
        studio, setup, room = self._studio, self._setup, self.room
        runs = batches(studio, nets, room, self.bleed, butt=not (setup.bleed or setup.cutter)) + more
        place = studio.game.origin.place("pieces")
        too_many = fault("limit", f"the pieces pass the limit of {MAX_SHEETS} sheets", place, "lower their counts")
        if (
            sum(run.pieces * run.size.width * run.size.height for run, _ in runs)
            > MAX_SHEETS * room.width * room.height
        ):
            raise too_many
        sheets = pack([batch.run for batch in runs], room, 2 * self.bleed + _APART)
        if len(sheets) > MAX_SHEETS:
            raise too_many
        out = Printout([], [], [], self._folded)
        for number, slots in enumerate(sheets, 1):
            which = studio.game.words("Pieces · {number} of {total}", number=number, total=len(sheets))
            left = self._area.x + (room.width - max(slot.box.right for slot in slots)) / 2
            moved = (
                slot._replace(box=Box(left + slot.box.x, self._area.y + slot.box.y, *slot.box[2:])) for slot in slots
            )
            self._add(
                out, [(slot, runs[slot.run].items[slot.item]) for slot in moved], f"{which} · {studio.game.title}"
            )
        return out

    def _add(self, out: Printout, placed: Sequence[tuple[Slot, PieceNet]], label: str) -> None:
        setup, paper, words = self._setup, self._setup.paper, self._studio.game.words
        fronts: list[Shape] = []
        backs: list[Shape] = []
        marks: list[Shape] = []
        outlines: Outline = ()
        folds: Outline = ()
        for slot, (net, _, caption) in placed:
            box, turn = slot.box, 90 * slot.turned
            x, y = (box.right - CAPTION * bool(caption), box.y) if turn else (box.x, box.y + CAPTION * bool(caption))
            fronts.append(self._placed(net, net.face, Group((), x, y, turn), box, slot.shared))
            marks.append(Group([self._lines_of(net)], x, y, turn))
            if caption:
                at = box.right if turn else box.x
                marks.append(sheet_label(self._studio, caption, at, box.y, box.height if turn else box.width, turn))
            if net.back:
                # Behind a piece that is turned one way, its back is turned the other.
                left, top, right, bottom = slot.shared
                box = box._replace(x=paper.width - box.right)
                where = Group((), box.x, box.bottom if turn else box.y, -turn)
                backs.append(self._placed(net, net.back, where, box, (right, top, left, bottom)))
            if setup.cutter:
                outlines += mapped(net.face.cut(), Matrix.placing(x, y, turn))
                folds += mapped(net.folds, Matrix.placing(x, y, turn))
        hints = self._hints({hint for _, item in placed for hint in item.hints} | (self.kinds & {"fold"}))
        shapes = [*fronts, *marks, *hints.shapes(self._foot.x, self._foot.bottom - hints.height)]
        if self._folded:
            shapes += [*backs, line(paper.width / 2, MARGIN, paper.width / 2, self._area.bottom, FOLD)]
        elif self._two_sided:
            back: list[Shape] = [*backs, *self._furniture(f"{label} · {words('back')}")]
            back = [Group(back, *paper, 180)] if turns_over_top(paper, setup.flip) else back
            out.backs.append(shifted(Page(paper, back), setup.back_offset))
        shapes += registration(paper) if self._registered else []
        out.fronts.append(Page(paper, [*shapes, *self._furniture(f"{label} · {words(TRUE_SIZE)}")]))
        out.cuts.extend([Cuts(paper, outlines, folds)] if setup.cutter else [])

    def _placed(self, net: Net, face: Face, where: Group, box: Box, shared: Sequence[bool]) -> Shape:
        """A face with its bleed, but for the sides of its box where a neighbour shares the cut."""
        bleed = self.bleed * net.bleeds
        if face not in self._stored:
            self._stored[face] = Shared([face.placed(bleed=bleed)])
        placed = structs.replace(where, children=[self._stored[face]])
        if not any(shared):
            return placed
        left, top, right, bottom = (_SEAM if side else bleed for side in shared)
        return Group([placed], clip=Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom))

    def _lines_of(self, net: Net) -> Shared:
        """A machine needs no line to cut by, and one that was printed would show any drift."""
        if net.face not in self._lines:
            self._lines[net.face] = Shared([*net.fold_lines(), *(() if self._setup.cutter else net.cut_lines())])
        return self._lines[net.face]

    def _furniture(self, label: str) -> list[Shape]:
        return (between_marks if self._registered else footer)(self._studio, self._setup.paper, label)

    def _hints(self, kinds: Iterable[str]) -> Block:
        wanted = {*kinds} - {"token"} if self._setup.cutter else {"", *kinds}
        hints = [self._studio.game.words(text) for kind, text in _HINTS.items() if kind in wanted]
        return self._studio.block(" ".join(hints), self._foot.width, Style(6.5, BLACK))
