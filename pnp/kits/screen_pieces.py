"""Pieces as a screen shows them: no tabs, folds or cut lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pnp.draw.geometry import Contour
from pnp.draw.shapes import Face, Group
from pnp.kits.card_images import slug
from pnp.model.piece import Piece

if TYPE_CHECKING:
    from pnp.components.pieces import PrintedPiece


class ScreenPiece(NamedTuple):
    id: str
    part: str
    """What stands for it in a file name."""
    title: str
    piece: Piece
    copies: int
    front: Face
    back: Face | None
    """None where it has no back, or one like its front."""
    outline: tuple[Contour, ...] | None
    """None where it fills its rectangle."""


def screen_pieces(pieces: Sequence[PrintedPiece]) -> Iterator[ScreenPiece]:
    """One for each design, and one for each copy of a numbered design."""
    totals, seen = Counter(each.id for each in pieces), Counter[str]()
    for each in pieces:
        piece = each.piece
        seen[each.id] += 1
        words = [f"{seen[each.id]:02}", slug(piece.label)] if totals[each.id] > 1 else []
        part, title = "-".join(filter(None, [slug(each.id), *words])), piece.label or each.id
        back = None if each.back is each.front else each.back
        outline = each.outline if piece.kind in ("token", "arc") else None
        if each.number is None:
            yield ScreenPiece(each.id, part, title, piece, piece.count, each.front, back, outline)
            continue
        # Numbers are placed on the net, where a standee's front lies below a foot and the back.
        width, height = each.front.size
        above = width / 2 + height if piece.kind == "standee" else 0
        for copy in range(1, piece.count + 1):
            marks = Group(each.number(copy), 0, -above)
            front, behind = (Face(side.size, [*side.shapes, marks]) for side in (each.front, back or each.front))
            own = f"{part}-{copy:0{len(str(piece.count))}}"
            yield ScreenPiece(each.id, own, f"{title} {copy}", piece, 1, front, back and behind, outline)
