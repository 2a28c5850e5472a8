"""What one run serves: the game that is open, and the secret that lets its page write."""

import secrets

from pnp.model.request import Request
from pnp.preview.building import Builder
from pnp.preview.canvas.cutouts import Masks
from pnp.preview.open_game import OpenGame
from pnp.preview.worker import Worker


class Site:
    """The editor may open another game in place of the first, so a route asks for `worker` afresh each time."""

    def __init__(self, request: Request, editable: bool) -> None:
        """Raises PnpError if there is no such game. Nothing is read until `start`."""
        self.token = secrets.token_urlsafe(32) if editable else None
        """The secret that every write must bring. A preview has none, and takes no writes."""
        self.game = OpenGame(request, editable)
        self.builder = Builder()
        self.masks: Masks = {}

    @property
    def worker(self) -> Worker:
        return self.game.worker

    @property
    def request(self) -> Request:
        return self.game.request

    def start(self) -> None:
        """Loads the game, and from then on loads it again at every save."""
        self.game.start()

    def open(self, request: Request) -> None:
        """Serves another game, or the same one read otherwise. The page's event stream ends, and connects again."""
        game = OpenGame(request, editable=True)
        if game.source == self.game.source:
            game.session.history = self.game.session.history
        game.start()
        earlier, self.game = self.game, game
        earlier.close()

    def close(self) -> None:
        self.builder.close()
        self.game.close()
