"""The games that come with pnp."""

from pnp.api.load import load
from pnp.model.game import Game
from pnp.resources import bundled_games


def bundled() -> list[Game]:
    """The games that `pnp list` shows, loaded."""
    return [load(f"bundled:{game_id}") for game_id in bundled_games()]
