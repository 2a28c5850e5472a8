"""What one run serves: the game that is open, with the worker that draws it and the watch on its files."""

import secrets
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from pnp.loading.game import locate
from pnp.loading.web.links import is_address
from pnp.model.request import Request
from pnp.preview.watch import saves
from pnp.preview.worker import Worker


class Site:
    """The editor may open another game in place of the first, so a route asks for `worker` afresh each time."""

    def __init__(self, request: Request, editable: bool) -> None:
        """Raises PnpError if there is no such game. Nothing is read until `start`."""
        self.token = secrets.token_urlsafe(32) if editable else None
        """The secret that every write must bring. A preview has none, and takes no writes."""
        self._game = _Followed(request)

    @property
    def worker(self) -> Worker:
        return self._game.worker

    @property
    def request(self) -> Request:
        return self._game.request

    def start(self) -> None:
        """Loads the game, and from then on loads it again at every save."""
        self._game.start()

    def open(self, request: Request) -> None:
        """Serves another game, or the same one read otherwise. The page's event stream ends, and connects again."""
        game = _Followed(request)
        game.start()
        earlier, self._game = self._game, game
        earlier.close()

    def close(self) -> None:
        self._game.close()


class _Followed:
    def __init__(self, request: Request) -> None:
        self._source = Path(request.root or ".").absolute() if is_address(request.game) else locate(request.game)
        self.request, self.worker = request, Worker(request)
        self._stop, self._loaded = Event(), Event()
        self._thread = Thread(target=self._follow, daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._loaded.wait()  # The first load follows the start of the watch, so no save is missed.

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()
        self.worker.close()

    def _follow(self) -> None:
        try:
            with suppress(CancelledError):
                for paths in saves(self._source, self._stop):
                    self.worker.notice(paths)
                    self._loaded.set()
        finally:
            self._loaded.set()
