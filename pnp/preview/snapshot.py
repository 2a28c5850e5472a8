"""One load of the game, checked in small steps so that pictures can be drawn between them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from pnp.checks import check_game, root_causes
from pnp.components.whole import lay_out
from pnp.diagnostics import Diagnostic, PnpError, Report
from pnp.draw.studio import Studio
from pnp.draw.text.block import Block
from pnp.loading.game import read_game
from pnp.model.game import DOCUMENTS, Game
from pnp.model.request import Request
from pnp.preview.shelves import Shelf, board_shelf, deck_shelf, document_shelf, piece_shelf
from pnp.units import PAPER_SIZES


class _Interrupted(BaseException):
    """Not an Exception, which layout might take for a fault of the game."""


class _YieldingStudio(Studio):
    """Every long piece of layout sets text often, so that is where it can be broken off."""

    must_stop: Callable[[], bool]

    def block(self, *arguments: Any, **options: Any) -> Block:
        if self.must_stop():
            raise _Interrupted
        return super().block(*arguments, **options)


class Snapshot:
    def __init__(self, request: Request, revision: int, earlier: "Snapshot | None", needed: Callable[[], bool]) -> None:
        """What cannot be read now is shown as `earlier` had it. A long step gives way whenever `needed()` holds."""
        self.revision, self.report = revision, Report()
        self.game: Game | None = None
        self.title: str = earlier.title if earlier else request.game
        self.shelves: dict[str, Shelf] = dict(earlier.shelves) if earlier else {}
        self.checking = True
        self._needed, self._in_long_step = needed, False
        with self.surviving():
            self._load(request)
        self._steps = self._check()

    def _load(self, request: Request) -> None:
        self.game = game = read_game(request)
        self.title = game.title
        self.report.extend(game.diagnostics)
        self.studio = _YieldingStudio(game, self.report)
        self.studio.must_stop = lambda: self._in_long_step and self._needed()
        shelves = {}
        for deck in game.lists.values():
            key = f"deck:{deck.id}"
            unread = not deck.cards and self.report.failed and key in self.shelves
            shelves[key] = self.shelves[key] if unread else deck_shelf(self.studio, deck, self.revision)
        self.shelves = shelves | {key: shelf for key, shelf in self.shelves.items() if shelf.kind != "cards"}

    @property
    def stale(self) -> bool:
        """Whether some of what is shown comes from an earlier save."""
        shelves = [shelf for shelf in self.shelves.values() if shelf.kind == "cards" or not self.checking]
        return any(shelf.revision != self.revision for shelf in shelves if shelf.items)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return root_causes(self.game, self.report) if self.game else list(self.report)

    def step(self) -> bool:
        """Do a little more checking. True where that changed the shelves, or was the last step."""
        changed = None
        with self.surviving():
            changed = next(self._steps, None)
        self.checking = changed is not None
        return changed is not False

    def _check(self) -> Iterator[bool]:
        if not self.game:
            return
        components = lay_out(self.studio, PAPER_SIZES["a4"])
        for make in (board_shelf, piece_shelf):
            yield from self._shelve(partial(make, components, self.revision))
        check_game(self.game, self.report)
        yield True
        for shelf in list(self.shelves.values()):
            for item in shelf.items if shelf.kind == "cards" and shelf.revision == self.revision else ():
                with self.surviving():
                    item.front()
                    if item.back:
                        item.back()
                yield False
        yield True
        for role in DOCUMENTS:
            yield from self._shelve(partial(document_shelf, components, role, self.revision))

    def _shelve(self, make: Callable[[], Shelf]) -> Iterator[bool]:
        shelf = None
        while shelf is None:
            self._in_long_step = True
            try:
                with suppress(_Interrupted):
                    shelf = make()
            finally:
                self._in_long_step = False
            yield shelf is not None and self._put(shelf)

    def _put(self, shelf: Shelf) -> bool:
        if shelf.items or not (self.report.failed and shelf.id in self.shelves):
            self.shelves[shelf.id] = shelf
        return bool(shelf.items)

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
