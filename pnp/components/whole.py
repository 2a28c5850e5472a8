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
from pnp.model.document import shares_of
from pnp.progress import Progress
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.components.documents.pages import PageFormat
    from pnp.components.pieces import PrintedPiece
    from pnp.draw.studio import Studio


Made = TypeVar("Made")


class Components:
    """A part that cannot be laid out is left out, with its errors in the studio's report, so one run finds them all."""

    def __init__(self, studio: Studio, paper: Size, progress: Progress, booklet: bool = False) -> None:
        """With `booklet` the rulebook is one, whatever its table says."""
        self.studio = studio
        self.booklet = booklet
        self.paper = paper
        self.progress = progress
        self.layouts = DeckLayouts(studio)
        self._cards: dict[Deck, list[PrintedCard]] = {}
        self._documents: dict[tuple[str, PageFormat | None], list[Page]] = {}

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

    def is_booklet(self, name: str) -> bool:
        return self.studio.game.document_table(name).booklet or (self.booklet and name == "rules")

    def document(self, name: str, page: PageFormat | None = None) -> list[Page]:
        """The pages of one of the game's `document_names`, in reading order; none where the game lacks the file.

        `page` stands over the size and margins that its table and the paper give, as for a printer's own product.
        """
        if (name, page) not in self._documents:
            self._documents[name, page] = self.attempt(lambda: self._typeset(name, page))
        return self._documents[name, page]

    def _typeset(self, name: str, page: PageFormat | None) -> list[Page]:
        game = self.studio.game
        if (path := game.document(name)) is None:
            return []
        from pnp.components.documents import document_pages
        from pnp.components.documents.pages import PageFormat

        self.progress("Typesetting", len(self._documents), max(len(game.document_names), len(self._documents) + 1))
        table, folded = game.document_table(name), self.is_booklet(name)
        if page is None and (table.size or table.margins or folded):
            size = table.size_on(self.paper) or (shares_of(self.paper)["half"] if folded else self.paper)
            page = PageFormat(size, table.margins, 4 if folded else 1)
        one_page = name == "reference" and not folded if table.one_page is None else table.one_page
        return document_pages(self.studio, path, page or self.paper, one_page=one_page, layouts=self.layouts)

    def reads_leftwards(self, name: str) -> bool:
        """Whether a document is written from right to left."""
        from pnp.components.documents.wording import reads_leftwards

        path = self.studio.game.document(name)
        return path is not None and reads_leftwards(self.studio.game.files.read_text(path))

    def attempt(self, make: Callable[[], list[Made]]) -> list[Made]:
        """What `make` gives, or nothing, with its errors reported."""
        try:
            with sharing():
                return make()
        except PnpError as error:
            self.studio.report.extend(error.diagnostics)
            return []
