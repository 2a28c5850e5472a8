"""Every piece of a game, drawn once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pnp.components.brush import Brush
from pnp.components.faces import FaceLayouts
from pnp.components.pieces.dice import die
from pnp.components.pieces.looks import PieceLook
from pnp.components.pieces.measures import arc_template, ruler
from pnp.components.pieces.printed import Made, Net, PrintedPiece
from pnp.components.pieces.standee import standee
from pnp.components.pieces.terrain import terrain
from pnp.diagnostics import PnpError, fault

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

MAX_PIECES = 5000

_OFFERED = {"label", "caption", "icon", "colour", "title"}
"""Variables that a piece may give whether or not its template reads them."""


def _flat(look: PieceLook) -> Made:
    """A token, a mat or a card."""
    piece, blank = look.piece, look.blank()
    front = look.face("template", piece.kind, blank)
    back = look.face("back", piece.kind, blank.behind, behind=True) if piece.back else None
    return Made(front, back, (Net(front, back=back),))


_DRAW: dict[str, Callable[[PieceLook], Made]] = {
    "standee": standee,
    "ruler": ruler,
    "arc": arc_template,
    "terrain": terrain,
    "die": die,
}


def lay_out_pieces(studio: Studio) -> list[PrintedPiece]:
    """One for each design, in the file's order. A design with a count of 0 is left out."""
    game = studio.game
    total = sum(piece.count for group in game.pieces.values() for piece in group)
    if total > MAX_PIECES:
        message = f"the game has {total:,} pieces, past the limit of {MAX_PIECES:,}"
        raise fault("limit", message, game.origin.place("pieces"), "lower their counts")
    printed: list[PrintedPiece] = []
    for key, group in game.pieces.items():
        layouts, items = FaceLayouts(studio, ("pieces", key)), game.piece_items.get(key)
        wanted = [(index, piece) for index, piece in enumerate(group) if piece.count]
        for index, piece in wanted:
            place = game.origin.place("pieces", key)._replace(detail=f'piece "{piece.label or key}"')
            try:
                printed += _designs(
                    PieceLook(Brush(studio, place), layouts, key, piece, 1, {"item": items[index]} if items else {})
                )
            except PnpError as error:
                studio.report.extend(error.diagnostics)
        if layouts.used:
            layouts.check_variables({name for _, piece in wanted for name in piece.vars} - _OFFERED)
    return printed


def _designs(look: PieceLook) -> Iterator[PrintedPiece]:
    """One design for all the copies, unless they are numbered or a template shows their `number`."""
    piece, draw = look.piece, _DRAW.get(look.piece.kind, _flat)
    copies = [draw(look)]
    if piece.count > 1 and (piece.numbered or piece.template or piece.back):
        second = draw(replace(look, number=2))
        if piece.numbered or _marks(second) != _marks(copies[0]):
            copies += [second, *(draw(replace(look, number=number)) for number in range(3, piece.count + 1))]
    apart = piece.numbered or len(copies) > 1
    for number, made in enumerate(copies, 1):
        yield PrintedPiece(
            look.id, piece, look.brush.place, piece.count // len(copies), number if apart else None, *made
        )


def _marks(made: Made) -> list[str]:
    return [face.fingerprint for face in (made.front, made.back, *made.sides) if face]
