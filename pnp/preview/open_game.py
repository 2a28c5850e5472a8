"""One game while it is served: its worker, the watch on its files, and under `pnp edit` the changes to them."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TypeVar

from pnp.editing.draft import Draft
from pnp.editing.operations import Saved
from pnp.editing.refusal import CHANGED, Refused
from pnp.editing.session import Outcome, Session
from pnp.loading.game import locate
from pnp.loading.web.links import is_address
from pnp.model.game import Game
from pnp.model.request import Request
from pnp.preview.snapshot import Snapshot
from pnp.preview.watch import saves
from pnp.preview.worker import Worker

Result = TypeVar("Result")


class OpenGame:
    def __init__(self, request: Request, editable: bool) -> None:
        self.source = Path(request.root or ".").absolute() if is_address(request.game) else locate(request.game)
        self.request, self.worker, self.session = request, Worker(request), Session(self.source)
        self.bare = is_address(request.game) or not self.source.is_dir()
        self._editable = editable
        self._turn = Lock()
        """Held from a change to the files until they have been read again."""
        self._stop, self._loaded = Event(), Event()
        self._thread = Thread(target=self._follow, daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._loaded.wait()  # The first load follows the start of the watch, so no save is missed.

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()
        with self._turn:
            self.worker.close()

    def change(self, make: Callable[[Draft], None], revision: int | None, label: str, merge: str = "") -> Saved:
        """Saves what `make` does as one step, and reads the game again. A `revision` of None is the latest."""

        def step(snapshot: Snapshot) -> Outcome:
            seen = snapshot.revision if revision is None else revision
            return self.session.change(_game(snapshot), seen, label, merge, make)

        return self.write(step)

    def write(self, step: Callable[[Snapshot], Outcome]) -> Saved:
        with self._turn:
            try:
                outcome = self.worker.run(step)
            except Refused as error:
                if error.code == CHANGED:  # The watch may not have told of it yet, or may have missed it.
                    with self._loading():
                        self.worker.reload()
                raise
            if outcome.files:
                with self._loading():
                    self.worker.reload([self.session.folder.path / name for name in outcome.files])
            return Saved(self._revision(), *self.session.history.labels, *outcome)

    def read(self, look: Callable[[Draft], Result]) -> Result:
        """What `look` finds in the files as they are, through a draft that is never saved."""
        folder = self.session.folder
        return self.worker.run(lambda snapshot: look(Draft(_game(snapshot), folder, folder.read)))

    def _revision(self) -> int:
        return self.worker.run(lambda snapshot: snapshot.revision)

    @contextmanager
    def _loading(self) -> Iterator[None]:
        if self._editable:
            self.session.loading()
        yield
        if self._editable:
            self.session.loaded(self._revision())

    def _follow(self) -> None:
        try:
            with suppress(CancelledError):
                for paths in saves(self.source, self._stop):
                    with self._turn, self._loading():
                        self.worker.notice(paths)
                    self._loaded.set()
        finally:
            self._loaded.set()


def _game(snapshot: Snapshot) -> Game:
    if snapshot.game is None:
        raise Refused("unwritable", "the game cannot be read as it is saved", "mend its errors in a text editor first")
    return snapshot.game
