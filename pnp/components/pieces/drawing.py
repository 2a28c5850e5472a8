"""Every piece of a game, drawn once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pnp.components.brush import Brush
from pnp.components.pieces.measures import arc_template, ruler
from pnp.components.pieces.printed import Net, PrintedPiece, cut_out
from pnp.components.pieces.standee import standee
from pnp.components.pieces.terrain import terrain
from pnp.components.pieces.token import token
from pnp.diagnostics import PnpError, fault
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box
from pnp.model.piece import Piece

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

MAX_PIECES = 5000


def _card(brush: Brush, piece: Piece) -> Net:
    from pnp.components.cards import lay_out_face

    own = {"label": piece.label, "caption": piece.caption, "icon": piece.icon, "colour": piece.colour or "accent"}
    front = lay_out_face(brush.studio, str(piece.template), piece.extent, own | piece.vars, brush.place)
    outline = rounded(Box(0, 0, *front.size), 0)
    return Net(cut_out(front.size, outline, front.shapes), outline, front)


_DRAW = {"standee": standee, "token": token, "ruler": ruler, "arc": arc_template, "terrain": terrain, "card": _card}


def lay_out_pieces(studio: Studio) -> list[PrintedPiece]:
    """One for each design, in the file's order. A design with a count of 0 is left out."""
    game = studio.game
    total = sum(piece.count for group in game.pieces.values() for piece in group)
    if total > MAX_PIECES:
        message = f"the game has {total:,} pieces, past the limit of {MAX_PIECES:,}"
        raise fault("limit", message, game.origin.place("pieces"), "lower their counts")
    printed = []
    for key, group in game.pieces.items():
        for piece in (piece for piece in group if piece.count):
            place = game.origin.place("pieces", key)._replace(detail=f'piece "{piece.label or key}"')
            try:
                net = _DRAW[piece.kind](Brush(studio, place), piece)
            except PnpError as error:
                studio.report.extend(error.diagnostics)
            else:
                printed.append(PrintedPiece(**vars(net), id=key, piece=piece))
    return printed
