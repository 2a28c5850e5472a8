"""The game as one save left it, checked in small steps so that pictures can be drawn between them."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from pnp.checks.pipeline import Review
from pnp.checks.purpose import Purpose
from pnp.diagnostics import Diagnostic, PnpError, Report
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.model.request import Request
from pnp.preview.damage import Damage, damage_to, has_blank_face, misread
from pnp.preview.shelves import Shelf, ShelfItem
from pnp.preview.shelving import Maker, Shelving

_SLICE = 0.01
"""Seconds of work on a deck's cards, after which a step gives way."""


class _Interrupted(BaseException):
    """Not an Exception, which layout might take for a fault of the game."""


class Faults(NamedTuple):
    """The diagnostics of one item."""

    found: list[Diagnostic]
    earlier: bool
    """Whether they are those of an earlier save, as the checks of this one have not finished."""


class Snapshot:
    """Only the worker's thread may use it. `game` and `review` are None where the game could not be read at all."""

    def __init__(self, request: Request, revision: int, earlier: "Snapshot | None", needed: Callable[[], bool]) -> None:
        """What cannot be read now is shown as `earlier` had it. A long step gives way whenever `needed()` holds."""
        self.revision, self.report = revision, Report()
        self.game: Game | None = None
        self.review: Review | None = None
        self.title: str = earlier.title if earlier else request.game
        self.checking = True
        self._shelves: dict[str, Shelf] = dict(earlier._shelves) if earlier else {}
        self._damage: dict[str, Damage] = dict(earlier._damage) if earlier else {}
        self._carried = {key: faults.found for key, faults in earlier.faults().items()} if earlier else {}
        self._order = list(self._shelves)
        self._unmade: dict[str, Maker] = {}
        self._needed, self._deadline = needed, 0.0
        with self.surviving():
            self._load(request)
        self._steps = self._check()

    def _load(self, request: Request) -> None:
        review = Review(read_game(request), Purpose("home"), self._between_rows)
        self.review, self.game, self.title, self.report = review, review.game, review.game.title, review.report
        review.components.studio.pause = self._between_texts
        self._unmade = Shelving(review.components, self.revision).makers()
        lost = [key for key in self._order if key not in self._unmade and misread(review.game)]
        self._order = list(self._unmade)
        for key in lost:
            self._order.insert(min(list(self._shelves).index(key), len(self._order)), key)
        self._shelves = {key: self._shelves[key] for key in self._order if key in self._shelves}

    def shelves(self, decks_now: bool = True) -> list[Shelf]:
        """Those that have items, in order. Any that the checks have not yet reached are an earlier save's.

        With `decks_now`, the decks are not left to the checks.
        """
        for key in [key for key in self._unmade if decks_now and key.startswith("deck:")]:
            self.shelf(key)
        return [self._shelves[key] for key in self._order if key in self._shelves and self._shelves[key].items]

    def shelf(self, shelf_id: str) -> Shelf | None:
        """As this save has it, made at once if need be; or, where this save has harmed it, as it last was."""
        if shelf_id in self._unmade:
            with self.surviving():
                self._shelve(shelf_id)
            self._unmade.pop(shelf_id, None)
        return self._shelves.get(shelf_id)

    def find(self, key: str) -> tuple[Shelf, ShelfItem] | None:
        """The item with a key, and its `shelf`. It is of this save only if the shelf's revision is this one's."""
        shelf = self.shelf(key.partition("/")[0])
        return (shelf, shelf.items[shelf.positions[key]]) if shelf and key in shelf.positions else None

    def _shelve(self, shelf_id: str) -> None:
        assert self.game
        earlier, before = self._shelves.get(shelf_id), self.report.drain()
        try:  # The report is emptied meanwhile, as it would not tell twice of a template that two shelves share.
            shelf = self._unmade[shelf_id](earlier)
            blank = has_blank_face(shelf, earlier)
        finally:
            met = self.report.drain()
            self.report.extend([*before, *met])
        damage = damage_to(shelf, earlier, self.game, met, blank)
        if shelf.kind == "pages" and not shelf.items and self.report.failed:
            damage = Damage.ALL  # The checks may have typeset it, and met its errors, already.
        if not (earlier and earlier.items) or damage <= self._damage[shelf_id]:
            self._shelves[shelf_id], self._damage[shelf_id] = shelf, damage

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
        return any(map(self.is_stale, self.shelves(decks_now=False)))

    def is_stale(self, shelf: Shelf) -> bool:
        """Whether it is kept from an earlier save because this one has harmed it."""
        return shelf.revision != self.revision and shelf.id not in self._unmade

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self.review.diagnostics if self.review else list(self.report)

    def faults(self) -> dict[str, Faults]:
        """For each item that has any, by its key. Until the checks finish, an item keeps those of the save before."""
        lines = defaultdict(list)
        for found in self.diagnostics:
            if found.place.line:
                lines[found.place[:2]].append(found)
        faults = {}
        for shelf in self._shelves.values() if lines or self._carried else ():
            current = shelf.revision == self.revision  # An earlier save's cards stood on other lines.
            carried = self._carried if self.checking or not current else {}
            for item in shelf.items:
                file, first = item.place[:2]
                own = range(first, max(first, item.last_line) + 1) if first and current else ()
                found_now = [found for line in own for found in lines.get((file, line), ()) if item.owns(found)]
                if item.key in carried and all(found.severity == "note" for found in found_now):
                    faults[item.key] = Faults(carried[item.key], True)
                elif found_now:
                    faults[item.key] = Faults(found_now, False)
        return faults

    def step(self) -> bool:
        """Do a little more checking. True where that changed what the page shows, or was the last step."""
        changed = next(self._steps, None)
        self.checking = changed is not None
        return changed is not False

    def _check(self) -> Iterator[bool]:
        if not self.review:
            return
        # The cards' faults matter most, so the slow documents wait for them.
        first = [key for key in self._unmade if key.startswith("deck:") or key in ("boards", "pieces")]
        shelving = {key: partial(self.shelf, key) for key in self._unmade}
        steps: list[Callable[[], object]] = [shelving.pop(key) for key in first]
        steps += [*self.review.steps(), *shelving.values()]
        for step in steps:
            while not self._finished(step):
                yield False
            yield True

    def _finished(self, step: Callable[[], object]) -> bool:
        self._deadline = time.monotonic() + _SLICE
        try:
            with self.surviving():
                step()
        except _Interrupted:
            return False
        finally:
            self._deadline = 0.0
        return True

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
