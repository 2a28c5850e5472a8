"""The one way from a loaded game to its diagnostics: check the data, lay out the faces, check the faces."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pnp.checks.causes import root_causes
from pnp.checks.data import check_data
from pnp.checks.keywords import check_keywords
from pnp.checks.purpose import Purpose
from pnp.checks.service import check_board_size, in_a_size_made, page_format
from pnp.checks.translations import check_translations
from pnp.codes import CODES
from pnp.diagnostics import Diagnostic, Place, PnpError, Report
from pnp.model.deck import UNITS, Deck
from pnp.model.document import document_role
from pnp.model.game import Game
from pnp.progress import Progress, no_progress
from pnp.resources import shown

if TYPE_CHECKING:
    from pnp.checks.faces import FaceChecks
    from pnp.components.whole import Components


def check(game: Game, purpose: Purpose, progress: Progress | None = None) -> Review:
    """Finds all that is wrong with a game for a purpose, in one run, and raises for none of it.

    The review holds the diagnostics, and the components as they were laid out, ready to be placed and written.
    """
    review = Review(game, purpose, progress)
    for step in review.steps():
        review.run(step)
    return review


class Review:
    """The checks of one game for one purpose. Whoever goes on to place or write it adds to `report`."""

    def __init__(self, game: Game, purpose: Purpose, progress: Progress | None = None) -> None:
        self.game, self.purpose, self.report = game, purpose, Report(game.diagnostics)
        self.progress = progress or no_progress
        self._rows_checked = Counter[Deck]()
        if purpose.use != "play" and not self.report.over_limit:
            from pnp.components.wide import with_room

            self.game = with_room(game, purpose.service.makes if purpose.service else lambda _: True, self.report)

    @cached_property
    def components(self) -> Components:
        from pnp.components.whole import Components
        from pnp.draw.studio import Studio

        studio = Studio(self.game, self.report, self.purpose.low_ink, self.purpose.safe)
        return Components(studio, self.purpose.paper, self.progress, self.purpose.booklet)

    @cached_property
    def decks(self) -> list[Deck]:
        """Those that hold a wanted card, each in the size that it will be made in."""
        purpose, lists = self.purpose, self.game.lists.values()
        decks = [deck for deck in lists if any(purpose.takes(role_of(deck), card) for card in deck)]
        service = purpose.service
        return [in_a_size_made(service, self.game, deck, self.report) for deck in decks] if service else decks

    def steps(self) -> Iterator[Callable[[], None]]:
        """The work, for `run`. A step that `progress` breaks off by raising goes on when it is run again."""
        if self.report.over_limit or (self.game.bare and self.purpose.use == "play"):
            return
        yield partial(check_data, self.game.as_written, self.report)
        if self.purpose.use == "play":
            return
        yield from (partial(self._cards, deck) for deck in self.decks)
        others = {"boards": self._boards, "pieces": self._pieces}
        yield from (step for role, step in others.items() if self.purpose.takes(role))
        documents = [name for name in self.game.document_names if self.purpose.takes(document_role(name))]
        yield from (partial(self._document, name) for name in documents)
        yield self._pictures
        yield self._fonts
        yield partial(check_keywords, self.game, self.report)
        yield partial(check_translations, self.game, documents, self.report)

    def run(self, step: Callable[[], object]) -> None:
        """Errors that the step raises are reported, so that the next can still be run."""
        try:
            step()
        except PnpError as error:
            self.report.extend(error.diagnostics)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """All that has been found, less what only follows from an error, each with its severity for this purpose."""
        return list(Report(map(self.judged, root_causes(self.game, self.report))))

    def judged(self, found: Diagnostic) -> Diagnostic:
        """What the game allows is a note. A warning is an error when strict, or where it stops an order."""
        code = CODES[found.code]
        if found.code in self.game.allowed and code.may_be_allowed(found.severity):
            return replace(found, severity="note")
        if found.severity == "warning" and (self.purpose.strict or (self.purpose.service and code.stops_order)):
            return replace(found, severity="error")
        return found

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)

    def raise_errors(self) -> None:
        """Raises PnpError, with every diagnostic, if any is an error."""
        if self.failed:
            raise PnpError(self.diagnostics)

    @cached_property
    def _faces(self) -> FaceChecks:
        from pnp.checks.faces import FaceChecks

        return FaceChecks(self.report)

    def _cards(self, deck: Deck) -> None:
        rows, safe = self.components.cards(deck), self.purpose.safe
        self._pictures()
        backs = set()
        for index in range(self._rows_checked[deck], len(rows)):
            self.progress("Checking cards", index, len(rows))
            row = rows[index]
            self._faces.check(row.front, safe, row.card.place, row.card)
            if row.back and row.back not in backs:
                backs.add(row.back)
                self._faces.check(row.back, safe, row.card.place, row.card)
            self._rows_checked[deck] = index + 1
        if deck.tooltip:
            from pnp.components.descriptions import tooltips

            tooltips(self.components.studio, deck)

    def _boards(self) -> None:
        """At home a board is trimmed by hand along its frame, so it has no safe zone."""
        service = self.purpose.service
        for board_id, face in self.components.boards.items():
            place = self.game.origin.place("boards", board_id)._replace(detail=f'board "{board_id}"')
            self._faces.check(face, service.safe if service else 0, place)
            if service:
                check_board_size(service, self.game, board_id, face.size, self.report)

    def _pieces(self) -> None:
        from pnp.checks.faces import FaceChecks

        own_looks = FaceChecks(self.report, own_looks=True)
        for made in self.components.pieces:
            checks = self._faces if made.piece.kind == "card" else own_looks
            for face in made.faces:
                checks.check(face, made.piece.safe_zone(self.purpose.safe), made.place)

    def _document(self, name: str) -> None:
        for page in self.components.document(name, page_format(self.purpose.service, self.game, name)):
            self._faces.check(page, self.purpose.safe, Place(shown(self.game.document(name) or self.game.folder)))

    def _pictures(self) -> None:
        self.components.studio.gallery.decode(self.report, self.progress)

    def _fonts(self) -> None:
        from pnp.draw.embedding import font_program

        for font in self.components.studio.fonts.others:
            if font.measured:
                self.run(partial(font_program, font, font.measured))


def role_of(deck: Deck) -> str:
    return "stat-blocks" if deck.id == UNITS else "cards"
