"""Small games for the checks."""

import pytest

from pnp.checks import check_game
from pnp.diagnostics import Report
from pnp.loading.game import read_game
from pnp.model.request import Request


@pytest.fixture
def check(write):
    """Loads and checks a game made of `toml` (from its line 2) and some lists: `check(toml, loot="name\\nGem")`."""

    def run(toml, **lists):
        for name, text in lists.items():
            write(f"game/{name}.csv", text)
        game = read_game(Request(str(write("game/game.toml", "format = 1\n" + toml).parent)))
        report = Report(game.diagnostics)
        check_game(game, report)
        return list(report)

    return run
