"""Small games for the checks."""

import pytest

from pnp.checks import pipeline
from pnp.checks.purpose import PLAY
from pnp.loading.game import read_game
from pnp.model.request import Request


@pytest.fixture
def check(write):
    """Loads and checks a game made of `toml` (from its line 2) and some lists: `check(toml, loot="name\\nGem")`."""

    def run(toml, **lists):
        for name, text in lists.items():
            write(f"game/{name}.csv", text)
        game = read_game(Request(str(write("game/game.toml", "format = 1\n" + toml).parent)))
        return pipeline.check(game, PLAY).diagnostics

    return run
