"""`--bot learner`, on games that it has never seen. Each trains for a small part of the usual time."""

import json
import os
import subprocess
import sys
from functools import cache

import pytest

from pnp import load, simulate
from pnp.cache import cache_folder

CARDS = "name,count,worth / Ace,1,9 / Two,1,2 / Three,1,3 / Four,1,4"

DIVES = """
bank = 0
table.show(lambda seat: {"dive": table.round, "bank": bank})
for _ in table.rounds(2):
    pot = 0
    while (roll := table.roll(4)) > 1:
        pot += roll
        if table.choose(0, "You hold {}", ["Go on", "Stop"], about=pot) == "Stop":
            bank += pot
            break
return Outcome("rich", [0]) if bank >= 11 else Outcome("poor")
"""


@cache
def best(dive, bank, pot):
    """The chance of winning DIVES with perfect play, just before a roll."""

    def stop(total):
        return float(total >= 11) if dive == 2 or total >= 11 else best(2, total, 0)

    onward = (
        1 if bank + more >= 11 else max(stop(bank + more), best(dive, bank, more)) for more in range(pot + 2, pot + 5)
    )
    return (stop(bank) + sum(onward)) / 4


def rate(game, games=300, **options):
    return simulate(game, bots="learner", games=games, **options).wins[0].rate


def test_it_presses_its_luck_all_but_perfectly(card_game, train_for):
    train_for(1.5)
    game = card_game(CARDS, DIVES, players=1)
    assert simulate(game, bots="random", games=500).wins[0].rate < best(1, 0, 0) - 0.3
    assert rate(game, 1500) > best(1, 0, 0) - 0.03


SHAPES = """
from collections import namedtuple
from dataclasses import dataclass
Named = namedtuple("Named", "wanted")
@dataclass(slots=True)
class Data:
    wanted: object
class Plain:
    def __init__(self, wanted):
        self.wanted = wanted
"""


@pytest.mark.parametrize(
    ("options", "view"),
    [
        ("list(table.game.decks['main'])", "{'wanted': wanted}"),
        ("['north', 'east', 'south', 'west']", "Data(wanted)"),
        ("range(10, 14)", "Named(wanted)"),
        ("[('buy', card) for card in table.game.decks['main']]", "Plain([wanted[1]])"),
        ("range(4)", "[int(n == wanted) for n in range(4)]"),
        ("[Data(name) for name in 'abcd']", "{wanted.wanted}"),
    ],
)
def test_it_reads_any_kind_of_option_and_view(card_game, train_for, options, view):
    train_for(0.2)
    body = f"""
    options = {options}
    wanted = options[table.roll(4) - 1]
    table.show(lambda seat: {view})
    return Outcome("guessed", [0] * (table.choose(0, "Which?", options) == wanted))
    """
    assert rate(card_game(CARDS, body, players=1, above=SHAPES), 100) > 0.9


def test_it_cannot_peek(card_game, train_for):
    """The secret lies in a private attribute, in a function, on the table, atop a pile, and in the next die."""
    train_for(0.4)
    body = """
    deck = table.deck("main")
    secret = table.secret = deck.top
    view = Plain(None)
    view._secret, view.tell, view.table, view.deck = secret, lambda: secret, table, deck
    table.show(lambda seat: view)
    named = table.choose(0, "Which is on top?", list(table.game.decks["main"])) is secret
    called = table.choose(0, "Which number comes?", [1, 2, 3, 4]) == table.roll(4)
    found = table.choose(0, "Where is the Ace?", list(deck), label=lambda card: "a card").name == "Ace"
    for name, right in (("named", named), ("called", called), ("found", found)):
        table.count(name, right)
    return Outcome("guessed", [0] * (table.uniform(0, 3) < named + called + found))
    """
    figures = simulate(card_game(CARDS, body, players=1, above=SHAPES), bots="learner", games=600).figures
    assert figures == pytest.approx(dict.fromkeys(("named", "called", "found"), 0.25), abs=0.05)


def test_odd_values_in_a_view_do_no_harm(card_game, train_for):
    train_for(0.1)
    body = """
    loop = {"nan": float("nan"), "huge": 10**400, "text": "x" * 999, (1, 2): None, "long": list(range(999)), "": ()}
    loop["loop"], loop["more"] = loop, [object(), b"x", iter([1]), 1j, {None: [[], [None]]}, frozenset({(1, "a")})]
    table.show(lambda seat: loop)
    options = [None, [1], {"a": 1}, float("inf"), object(), "", *range(100)]
    return Outcome("won", [0] * (table.choose(0, f"{table.roll(9)}=?", options, about=loop) is None))
    """
    assert 0 <= rate(card_game(CARDS, body, players=1), 10) <= 1


def test_it_trains_once_and_alike_whatever_the_jobs(card_game, train_for, monkeypatch, tmp_path):
    train_for(0.05)
    game = card_game(CARDS, DIVES, players=1, more="[parameters]\nspare = 1")

    def run(cache, source=game, **options):
        monkeypatch.setenv("PNP_CACHE", str(tmp_path / cache))
        stages = set()
        result = simulate(source, bots="learner", games=40, progress=lambda stage, *_: stages.add(stage), **options)
        return result.to_json(), "Training the learner" in stages

    result, trained = run("first")
    (kept,) = cache_folder().iterdir()
    assert trained
    assert run("first") == (result, False)
    assert not run("first", seed=2)[1]
    assert run("second", jobs=3) == (result, True)
    assert [file.read_bytes() for file in cache_folder().iterdir()] == [kept.read_bytes()]
    kept.write_bytes(b"damaged")
    assert run("first") == (result, True)
    assert run("first", load(game, settings={"spare": 2}))[1]


def test_it_is_the_same_in_every_process(card_game, tmp_path):
    body = """
    hand = set(table.deck("main").deal(2, table.pile(0)))
    table.show(lambda seat: {"hand": hand, "names": {card.name for card in hand}})
    return Outcome("had it", [0] * (table.choose(0, "Which?", list(table.game.decks["main"])) in hand))
    """
    script = (
        "import sys, pnp, pnp.sim.training as t; t.FULL_WORK = 1e5; pnp.simulate(sys.argv[1], bots='learner', games=1)"
    )
    for salt in "12":
        names = {"PYTHONHASHSEED": salt, "PNP_CACHE": str(tmp_path / salt)}
        subprocess.run(
            [sys.executable, "-c", script, card_game(CARDS, body, players=1)], env=os.environ | names, check=True
        )
    assert len({file.read_bytes() for file in tmp_path.glob("[12]/*")}) == 1


def test_a_person_can_play_it_and_its_replay_needs_no_training(pnp, card_game, train_for, monkeypatch, tmp_path):
    train_for(0.1)
    game = card_game(CARDS, "bids = [table.choose(seat, 'Bid', 'ab') for seat in table.seats]\nreturn Outcome(bids[1])")
    first = pnp("play", "--game", game, "--bot", "learner", "--save", "s.json", "--json", input="a\n")
    assert json.loads((tmp_path / "s.json").read_text())["bots"] == ["learner"] * 2
    monkeypatch.delattr("pnp.sim.trained.with_learner")
    assert pnp("play", "--game", game, "--replay", "s.json", "--json").json == first.json


def test_a_games_own_learner_comes_first(card_game):
    body = "return Outcome(table.choose(0, 'Say', 'abc'))"
    game = card_game(CARDS, body, bots="BOTS = {'learner': lambda choice: 'c'}")
    assert simulate(game, bots="learner", games=9).endings == {"c": 9}


def test_a_fault_met_in_training_is_located(pnp, card_game):
    game = card_game(CARDS, "return Outcome(str(1 / table.choose(0, 'By', [0, 1])))")
    (error,) = pnp("simulate", "--game", game, "--bot", "learner", "--jobs", 1, "--json").found("rules-error")
    assert (error["line"], "in training" in error["message"]) == (4, True)
