"""Everything that a game prints, laid out once and only when asked for."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from pnp.components.cards import DeckLayouts, PrintedCard
from pnp.diagnostics import PnpError
from pnp.draw.shapes import Face, Page
from pnp.expressions.budget import sharing
from pnp.model.deck import Deck
from pnp.model.game import DOCUMENTS
from pnp.progress import Progress
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.components.pieces import PrintedPiece
    from pnp.draw.studio import Studio


Made = TypeVar("Made")


class Components:
    """A part that cannot be laid out is left out, with its errors in the studio's report, so one run finds them all."""

    def __init__(self, studio: Studio, paper: Size, progress: Progress) -> None:
        self.studio = studio
        self.paper = paper
        self.progress = progress
        self.layouts = DeckLayouts(studio)
        self._cards: dict[Deck, list[PrintedCard]] = {}
        self._documents: dict[str, list[Page]] = {}

    def cards(self, deck: Deck) -> list[PrintedCard]:
        """One for each row of a deck, or of the units."""
        if deck not in self._cards:
            self._cards[deck] = self.attempt(lambda: self._lay_out(deck))
        return self._cards[deck]

    def _lay_out(self, deck: Deck) -> list[PrintedCard]:
        total = sum(len(other.cards) for other in self.studio.game.lists.values())
        before = sum(len(other.cards) for other in self._cards)
        return self.layouts[deck].cards(lambda row: self.progress("Laying out cards", before + row, total))

    @property
    def decks(self) -> dict[str, list[PrintedCard]]:
        return {deck_id: self.cards(deck) for deck_id, deck in self.studio.game.decks.items()}

    @property
    def stat_blocks(self) -> list[PrintedCard]:
        return self.cards(self.studio.game.units)

    @property
    def board_ids(self) -> list[str]:
        """The boards that are printed, and are not only diagrams."""
        return [board_id for board_id, board in self.studio.game.boards.items() if board.print]

    @cached_property
    def boards(self) -> dict[str, Face]:
        return {board_id: face for board_id in self.board_ids for face in self._board(board_id)}

    def _board(self, board_id: str) -> list[Face]:
        from pnp.components.boards import board_face

        return self.attempt(lambda: [board_face(self.studio, board_id)])

    @cached_property
    def pieces(self) -> list[PrintedPiece]:
        if not self.studio.game.pieces:
            return []
        from pnp.components.pieces import lay_out_pieces

        return self.attempt(lambda: lay_out_pieces(self.studio))

    def document(self, role: str) -> list[Page]:
        """The pages of "rules" or "reference"; none where the game lacks the file."""
        if role not in self._documents:
            self._documents[role] = self.attempt(lambda: self._typeset(role))
        return self._documents[role]

    def _typeset(self, role: str) -> list[Page]:
        if (path := self.studio.game.document(role)) is None:
            return []
        from pnp.components.documents import document_pages

        self.progress("Typesetting", len(self._documents), len(DOCUMENTS))
        return document_pages(self.studio, path, self.paper, one_page=role == "reference", layouts=self.layouts)

    @property
    def documents(self) -> dict[str, list[Page]]:
        """The pages of each document that the game has, by role."""
        return {role: pages for role in DOCUMENTS if (pages := self.document(role))}

    def attempt(self, make: Callable[[], list[Made]]) -> list[Made]:
        """What `make` gives, or nothing, with its errors reported."""
        try:
            with sharing():
                return make()
        except PnpError as error:
            self.studio.report.extend(error.diagnostics)
            return []
