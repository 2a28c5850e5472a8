"""Pieces as a screen shows them: no tabs, folds or cut lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pnp.draw.geometry import Outline
from pnp.draw.shapes import Face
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
    sides: tuple[Face, ...]
    """Of a die, in order. Its front is the first of them."""

    @property
    def outline(self) -> Outline | None:
        """Of its front; None where that fills its rectangle."""
        return self.front.outline.path if self.front.outline else None


def screen_pieces(pieces: Sequence[PrintedPiece]) -> Iterator[ScreenPiece]:
    """One for each design, and one for each copy of a numbered design."""
    totals, seen = Counter(each.id for each in pieces if each.number in (None, 1)), Counter[str]()
    for each in pieces:
        piece = each.piece
        seen[each.id] += each.number in (None, 1)
        words = [f"{seen[each.id]:02}", slug(piece.label)] if totals[each.id] > 1 else []
        part, title = "-".join(filter(None, [slug(each.id), *words])), piece.label or each.id
        if each.number:
            part, title = f"{part}-{each.number:0{len(str(piece.count))}}", f"{title} {each.number}"
        yield ScreenPiece(each.id, part, title, piece, each.count, each.front, each.back, each.sides)
