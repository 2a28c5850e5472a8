"""Every copy of every piece, sorted into runs of like things to cut out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pnp.components.brush import Brush
from pnp.components.pieces.printed import Net, PrintedPiece
from pnp.sheets.packing import PieceRun, fits
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

CAPTION = 3.0
"""The strip above a part that holds its name."""

_CLEAR = 0.4
"""Between the bleeds of neighbours."""


class PieceNet(NamedTuple):
    net: Net
    hints: tuple[str, ...]
    """What its sheet must say of how to make it up."""
    caption: str = ""


class PieceBatch(NamedTuple):
    run: PieceRun
    items: Sequence[PieceNet]


def batches(
    studio: Studio, nets: Sequence[tuple[PrintedPiece, Net]], room: Size, bleed: float, butt: bool
) -> list[PieceBatch]:
    """Nets of one kind, size and outline make one run, and the parts of each copy of a large piece make another.

    With `butt`, rectangles share their cuts, unless their backs differ at the edge and would show a printer's drift.
    """
    alike: dict[object, list[PieceNet]] = {}
    parted: list[PieceBatch] = []
    gap = 2 * bleed + _CLEAR
    for printed, net in nets:
        face, hint = net.face, "stickers" if printed.piece.stickers else printed.piece.kind
        if fits(face.size, room):
            key = hint, face.size, face.outline and face.outline.digest
            alike.setdefault(key, []).extend([PieceNet(net, (hint,))] * printed.count)
        else:
            parted += [_together(list(_parts(studio, printed, net, hint, room)), gap)] * printed.count
    found = []
    for items in alike.values():
        face, edges = items[0].net.face, {item.net.back.edge for item in items if item.net.back}
        shared = butt and face.outline is None and len(edges) <= 1 and None not in edges
        found.append(PieceBatch(PieceRun(face.size, len(items), 0 if shared else gap), items))
    return found + parted


def glued_sides(studio: Studio, printed: PrintedPiece, net: Net, room: Size, bleed: float) -> list[PieceBatch]:
    """A two-sided piece that is too large to print back to back, as a front and a back to glue together."""
    words, items = studio.game.words, list[PieceNet]()
    for face, side in ((net.face, words("front")), (net.back, words("back"))):
        if face:
            items += _parts(studio, printed, Net(face), "glued", room, side)
    return [_together(items, 2 * bleed + _CLEAR)] * printed.count


def _parts(
    studio: Studio, printed: PrintedPiece, net: Net, hint: str, room: Size, side: str = ""
) -> Iterator[PieceNet]:
    from pnp.sheets.splitting import split

    name = " ".join(filter(None, [printed.piece.label or printed.id, str(printed.number or "")]))
    name, room = f"{name} · {side}" if side else name, Size(room.width - CAPTION, room.height - CAPTION)
    if fits(net.face.size, room):
        yield PieceNet(net, (hint,), name)
        return
    parts = split(Brush(studio, printed.place), net, name, room)
    for number, part in enumerate(parts, 1):
        which = studio.game.words("part {number} of {total}", number=number, total=len(parts))
        yield PieceNet(part, (hint, "split"), f"{name} · {which}")


def _together(items: list[PieceNet], gap: float) -> PieceBatch:
    width, height = map(max, zip(*(item.net.face.size for item in items), strict=True))
    return PieceBatch(PieceRun(Size(width, height + CAPTION), len(items), gap, together=True), items)
