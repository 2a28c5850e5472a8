import re
import textwrap
from pathlib import Path

import pytest

GAME = """format = 1
players = [1, 3]
[parameters]
need = 4
[decks.main]
fields.worth = { type = "integer" }
[variants.easy]
set = { need = 2 }
"""

RACE = """
for _ in table.rounds():
    for seat in table.seats:
        if table.roll(6) >= table.params["need"]:
            return Outcome("rolled high", [seat])
"""


@pytest.fixture
def small_game(write):
    """Writes the game `g`, whose `play` has the given body from line 3. By default the first to roll high wins."""

    def make(body=RACE, bots=None):
        write("g/game.toml", GAME)
        write("g/main.csv", "name,count,worth\nAce,1,9\nTwo,2,2\nThree,3,3\n")
        body = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
        if bots:
            write("g/bots.py", bots)
        return write("g/rules.py", f"from pnp.table import *\ndef play(table):\n{body}\n").parent

    return make


@pytest.fixture
def card_game(write):
    """Writes the game `name` with the deck `main`, whose `play` has the given body. `more` is added to game.toml."""

    def make(cards, body, *, bots=None, players=2, more="", name="c", above=""):
        write(f"{name}/game.toml", f"format = 1\nplayers = {players}\n{more}\n[decks.main]\n")
        write(f"{name}/main.csv", cards.replace(" / ", "\n") + "\n")
        if bots:
            write(f"{name}/bots.py", bots)
        body = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
        rules = f"from pnp.table import *\n{textwrap.dedent(above)}\ndef play(table):\n{body}\n"
        return write(f"{name}/rules.py", rules).parent

    return make


@pytest.fixture
def tutorial(write):
    """Writes the files of the rules tutorial, and gives its text."""
    page = (Path(__file__).parents[2] / "docs" / "rules-tutorial.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"^`([\w./]+)`\n\n```\w+\n(.*?)```", page, re.DOTALL | re.MULTILINE):
        write(name if "/" in name else f"fish-market/{name}", text)
    return page


@pytest.fixture
def train_for(monkeypatch):
    """Cuts a full training down to so many seconds of work."""
    return lambda seconds: monkeypatch.setattr("pnp.sim.training.FULL_WORK", seconds * 1_000_000)


@pytest.fixture
def unhurried(monkeypatch):
    """`balance` does all the work that it plans, however busy the machine is."""
    monkeypatch.setattr("pnp.sim.balance.bench._MARGIN", 1000)
