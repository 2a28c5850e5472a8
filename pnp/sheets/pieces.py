"""Sheets of pieces, with a line on how to make up each kind."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from pnp.components.brush import Brush
from pnp.components.pieces.printed import PrintedPiece
from pnp.diagnostics import fault
from pnp.draw.shapes import Face, Group, Page, Shape, Shared
from pnp.draw.text.style import Style
from pnp.model.catalogue import phrase
from pnp.model.colour import BLACK
from pnp.sheets.boards import footer
from pnp.sheets.furniture import TRUE_SIZE
from pnp.sheets.packing import fits, pack
from pnp.sheets.splitting import split
from pnp.sheets.tiling import MAX_SHEETS, printable
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio
    from pnp.draw.text.block import Block

_GAP = 1.6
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
}


class _Item(NamedTuple):
    size: Size
    shapes: Sequence[Shape]
    hints: tuple[str, ...]


def piece_pages(studio: Studio, pieces: Sequence[PrintedPiece], paper: Size) -> list[Page]:
    """Every copy of every piece at true size, on few sheets."""
    if not pieces:
        return []
    place, area = studio.game.origin.place("pieces"), printable(paper)
    kinds = {printed.piece.kind for printed in pieces}
    room = Size(area.width, area.height - _hints(studio, kinds, area.width).height - _GAP)
    if not all(fits(printed.face.size, room) for printed in pieces):
        room = Size(area.width, area.height - _hints(studio, {*kinds, "split"}, area.width).height - _GAP)
    if min(room) < _SMALLEST_ROOM:
        raise fault("limit", f"paper of {paper} is too small for the pieces", place, "choose larger paper")
    items = [item for printed in pieces for item in _items(Brush(studio, place), printed, room)]
    too_many = fault("limit", f"the pieces pass the limit of {MAX_SHEETS} sheets", place, "lower their counts")
    if sum(item.size.width * item.size.height for item in items) > MAX_SHEETS * room.width * room.height:
        raise too_many
    sheets = pack([item.size for item in items], room, _GAP)
    if len(sheets) > MAX_SHEETS:
        raise too_many
    pages = []
    for number, slots in enumerate(sheets, 1):
        left = area.x + (room.width - max(slot.box.right for slot in slots)) / 2
        shapes: list[Shape] = [
            Group(items[item].shapes, left + (box.right if turned else box.x), area.y + box.y, 90 * turned)
            for item, box, turned in slots
        ]
        hints = _hints(studio, {hint for slot in slots for hint in items[slot.item].hints}, area.width)
        which = studio.game.words("Pieces · {number} of {total}", number=number, total=len(sheets))
        label = f"{which} · {studio.game.title} · {studio.game.words(TRUE_SIZE)}"
        shapes += [*hints.shapes(area.x, area.bottom - hints.height), *footer(studio, paper, label)]
        pages.append(Page(paper, shapes))
    return pages


def _hints(studio: Studio, kinds: Iterable[str], width: float) -> Block:
    wanted = {"", *kinds}
    hints = [studio.game.words(text) for kind, text in _HINTS.items() if kind in wanted]
    return studio.block(" ".join(hints), width, Style(6.5, BLACK))


def _items(brush: Brush, printed: PrintedPiece, room: Size) -> Iterator[_Item]:
    kind = printed.piece.kind
    for net in printed.nets:
        for face in filter(None, (net.face, net.back)):
            lined = replace(printed, nets=(net._replace(face=face),)).face
            if fits(face.size, room):
                yield from [_Item(face.size, [Shared(lined.shapes)], (kind,))] * printed.count
            else:
                parts = split(brush, Face(face.size, [Shared(lined.shapes)]), face.cut(), room)
                yield from [_Item(part.size, part.shapes, (kind, "split")) for part in parts] * printed.count
