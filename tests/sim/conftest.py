import textwrap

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
