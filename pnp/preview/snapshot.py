"""The game as one save left it, checked in small steps so that pictures can be drawn between them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from pnp.checks.pipeline import Review
from pnp.checks.purpose import Purpose
from pnp.diagnostics import Diagnostic, PnpError, Report
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.model.request import Request
from pnp.preview.shelves import Shelf, board_shelf, deck_shelf, document_shelf, piece_shelf

_SLICE = 0.01
"""Seconds of work on a deck's cards, after which a step gives way."""


class _Interrupted(BaseException):
    """Not an Exception, which layout might take for a fault of the game."""


class Snapshot:
    def __init__(self, request: Request, revision: int, earlier: "Snapshot | None", needed: Callable[[], bool]) -> None:
        """What cannot be read now is shown as `earlier` had it. A long step gives way whenever `needed()` holds."""
        self.revision, self.report = revision, Report()
        self.game: Game | None = None
        self.title: str = earlier.title if earlier else request.game
        self.shelves: dict[str, Shelf] = dict(earlier.shelves) if earlier else {}
        self.checking = True
        self._review: Review | None = None
        self._needed, self._deadline = needed, 0.0
        with self.surviving():
            self._load(request)
        self._steps = self._check()

    def _load(self, request: Request) -> None:
        self._review = review = Review(read_game(request), Purpose("home"), self._between_rows)
        self.game = game = review.game
        self.title, self.report = game.title, review.report
        review.components.studio.pause = self._between_texts
        shelves = {}
        for deck in game.lists.values():
            key = f"deck:{deck.id}"
            unread = not deck.cards and self.report.failed and key in self.shelves
            shelves[key] = self.shelves[key] if unread else deck_shelf(review.components, deck, self.revision)
        self.shelves = shelves | {key: shelf for key, shelf in self.shelves.items() if shelf.kind != "cards"}

    def _between_rows(self, _stage: str, _done: int, _total: int) -> None:
        """Work on a deck goes on from the same row, so it gives way often."""
        if self._deadline and (time.monotonic() > self._deadline or self._needed()):
            raise _Interrupted

    def _between_texts(self) -> None:
        """A board or a document starts afresh, so it gives way only to a request."""
        if self._deadline and self._needed():
            raise _Interrupted

    @property
    def stale(self) -> bool:
        """Whether some of what is shown comes from an earlier save."""
        shelves = [shelf for shelf in self.shelves.values() if shelf.kind == "cards" or not self.checking]
        return any(shelf.revision != self.revision for shelf in shelves if shelf.items)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self._review.diagnostics if self._review else list(self.report)

    def step(self) -> bool:
        """Do a little more checking. True where that changed what the page shows, or was the last step."""
        changed = next(self._steps, None)
        self.checking = changed is not None
        return changed is not False

    def _check(self) -> Iterator[bool]:
        if not self._review:
            return
        components = self._review.components
        before = [partial(make, components, self.revision) for make in (board_shelf, piece_shelf)]
        after = [partial(document_shelf, components, name, self.revision) for name in self._review.game.document_names]
        shelving: list[Callable[[], None]] = [partial(self._shelve, make) for make in (*before, *after)]
        for step in (*shelving[: len(before)], *self._review.steps(), *shelving[len(before) :]):
            while not self._finished(step):
                yield False
            yield True

    def _finished(self, step: Callable[[], None]) -> bool:
        self._deadline = time.monotonic() + _SLICE
        try:
            with self.surviving():
                step()
        except _Interrupted:
            return False
        finally:
            self._deadline = 0.0
        return True

    def _shelve(self, make: Callable[[], Shelf]) -> None:
        shelf = make()
        if shelf.items or not (self.report.failed and shelf.id in self.shelves):
            self.shelves[shelf.id] = shelf

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """Whatever a half-saved file causes becomes a diagnostic, as the page must outlive it."""
        try:
            yield
        except PnpError as error:
            self.report.extend(error.diagnostics)
        except Exception as error:
            message = f"the preview could not be drawn: {type(error).__name__}: {error}"
            self.report.error("preview-failed", message, hint="save the file again, or run `pnp validate`")
