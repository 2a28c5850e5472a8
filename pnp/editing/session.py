"""One run of the editor on one game: its edits, their history, and what has changed behind its back."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import NamedTuple

from pnp.editing.draft import Draft
from pnp.editing.folder import Change, Folder
from pnp.editing.history import History, Step
from pnp.editing.refusal import CHANGED, Refused, changed_outside
from pnp.model.game import Game


class Outcome(NamedTuple):
    files: tuple[str, ...]
    """The names of those that changed."""
    created: tuple[str, ...] = ()


class Session:
    """Call `loading` before each reading of the game, and `loaded` after it. It is for one thread at a time."""

    def __init__(self, source: Path) -> None:
        """`source` is a game's folder, or a bare list."""
        self._list = None if source.is_dir() else source
        self.folder = Folder(source.parent if self._list else source)
        self.history = History(self.folder)
        self._digests: dict[str, bytes | None] = {}
        """Of each file, as it was last read or written."""
        self._changed: dict[str, float] = {}
        """For each file, the first revision that shows its latest change from outside."""
        self._shifted: float = 0
        """The first revision that shows every element and card at its present index and line."""
        self._revision = 0

    def loading(self) -> None:
        paths = [self._list] if self._list else self.folder.texts()
        for name in filter(None, map(self.folder.name_of, {*paths, *map(Path, self._digests)})):
            with suppress(Refused):
                self._note(name, self.folder.read(name))

    def loaded(self, revision: int) -> None:
        if revision == self._revision:
            return
        self._revision = revision
        self._changed = {name: revision if at == inf else at for name, at in self._changed.items()}
        self._shifted = revision if self._shifted == inf else self._shifted

    def change(self, game: Game, revision: int, label: str, merge: str, make: Callable[[Draft], None]) -> Outcome:
        """Saves what `make` does to a draft, as one step. `revision` is the one that the designer saw."""
        make(draft := Draft(game, self.folder, lambda name: self._as_seen(name, revision)))
        if draft.counts_places and revision < self._shifted:
            raise Refused(CHANGED, "things have been added or moved since this was shown", "try again")
        if changes := draft.changes():
            self.history.do(Step(label[:200], changes, merge))
        self._record(changes, draft.shifts_places)
        return Outcome(tuple(changes), tuple(draft.created))

    def undo(self) -> Outcome:
        self._record(changes := self.history.undo(), shifts=True)
        return Outcome(tuple(changes))

    def redo(self) -> Outcome:
        self._record(changes := self.history.redo(), shifts=True)
        return Outcome(tuple(changes))

    def _record(self, changes: dict[str, Change], shifts: bool) -> None:
        self._digests |= {name: _digest(change.after) for name, change in changes.items() if name in self._digests}
        self._shifted = inf if shifts and changes else self._shifted

    def _note(self, name: str, data: bytes | None) -> None:
        digest = _digest(data)
        if self._digests.setdefault(name, digest) != digest:
            self._digests[name], self._changed[name] = digest, inf

    def _as_seen(self, name: str, revision: int) -> bytes | None:
        self._note(name, data := self.folder.read(name))
        if self._changed.get(name, -inf) > revision:
            raise changed_outside(name)
        return data


def _digest(data: bytes | None) -> bytes | None:
    return None if data is None else sha256(data).digest()
