"""The bundled games pass, their sources' faults are found, and so are faults planted in copies."""

import re

import pytest

import pnp
from pnp.checks.data import check_data
from pnp.diagnostics import Report
from pnp.loading.game import read_game
from pnp.model.request import Request
from pnp.resources import bundled_games


def errors(diagnostics):
    return [found for found in diagnostics if found.severity == "error"]


@pytest.mark.parametrize("game_id", bundled_games())
def test_strict_passes_even_without_the_python(copy_game, game_id):
    folder = copy_game(game_id)
    for path in folder.glob("*.py"):
        path.unlink()
    assert errors(pnp.validate(folder, strict=True)) == []


@pytest.mark.parametrize(
    ("game_id", "faults"),
    [
        (
            "keys-of-chronos",
            [
                r'duplicate-name.*mission deck lists "Key 5" twice.*mission.csv:7.*did you mean "Key 6"',
                r'duplicate-name.*key deck lists "Key 5" twice.*key.csv:7.*did you mean "Key 6"',
                r"deck-size.*monster deck has 39 cards, and needs at least 40",
            ],
        ),
        (
            "interface-of-time",
            [
                r'missing-value.*"The Dragon of Oltan" has no speed',
                r'missing-value.*"Ladek Marine Robot" has no speed',
                r'missing-value.*"Andromedan" has no speed',
                r"missing-value.*no unit has a save",
                r'missing-value.*"Duke Charles" has no range',
            ],
        ),
        ("dont-blink", [r'unknown-name.*has no "Amy".*rulebook.md.*did you mean "Any"']),
    ],
)
def test_as_published_has_the_source_s_faults_and_no_others(game_id, faults):
    found = errors(pnp.validate(pnp.load(game_id, variants=["as-published"])))
    assert len(found) == len(faults), found
    for each, pattern in zip(found, faults, strict=True):
        assert re.search(pattern, str(each), re.DOTALL)


PLANTED = [
    ("keys-of-chronos", "item.csv", r"^TARDIS,.*\n", "", "deck-size", "39 cards"),
    ("keys-of-chronos", "mission.csv", r"^Key 3,.*\n", "", "deck-size", "with 4 players"),
    ("keys-of-chronos", "item.csv", r"^Bomb,1,3", "Bomb,1,three", "wrong-type", "Bomb"),
    ("keys-of-chronos", "item.csv", r"energy", "enrgy", "unknown-column", 'did you mean "energy"'),
    ("keys-of-chronos", "key.csv", r"(?s)^Key 2,4(.*)Blank,16", r"Key 2,3\1Blank,17", "short-supply", "Key 2"),
    ("keys-of-chronos", "key.csv", r"^Key 2,", "Key Two,", "short-supply", "Key Two"),
    ("keys-of-chronos", "monster.csv", r"^Rutans,1,5", "Rutans,1,12", "failed-check", "Rutans can never miss"),
    ("keys-of-chronos", "monster.csv", r"^Rutans,1,5", "Rutans,1,", "missing-value", "Rutans"),
    ("keys-of-chronos", "monster.csv", r"^Rutans,1", "Rutans,one", "bad-count", "one"),
    ("dr-who", "marauder.csv", r"^Entropy,", "Heat Death,", "broken-reference", "Entropy"),
    ("dr-who", "marauder.csv", r"^Entropy,.*\n", "", "broken-reference", "Entropy"),
    ("dr-who", "marauder.csv", r"^Davros,1,marauder,7", "Davros,1,marauder,high", "wrong-type", "Davros"),
    ("dr-who", "marauder.csv", r"^Davros,1,marauder", "Davros,1,maruader", "bad-choice", '"marauder"'),
    ("dr-who", "time-lord.csv", r"^Rassilon,1,power,10", "Rassilon,1,power,", "missing-value", "Rassilon"),
    ("lords-of-time", "moon.csv", r"^Kulan,4,2", "Kulan,4,two", "wrong-type", "Kulan"),
    ("lords-of-time", "moon.csv", r"^Kulan,4,2", "Kulan,4,-2", "out-of-range", "Kulan"),
    ("lords-of-time", "moon.csv", r"^Kulan,", "Juliet,", "duplicate-name", "Juliet"),
    ("lords-of-time", "game.toml", r'deck = "moon"', 'deck = "mon"', "unknown-name", '"moon"'),
    ("lords-of-time", "game.toml", r"^G  G  o  o  G", "G  G  o  .  G", "broken-track", "vortex"),
    ("interface-of-time", "units.csv", r",21,12,40,136,", ",21,fast,40,136,", "wrong-type", "Virtue"),
    ("interface-of-time", "units.csv", r",Darkness,12,", ",Darkness,,", "missing-value", '"Vice" has no range'),
    ("interface-of-time", "units.csv", r"^Andromedan,", "Aristocrat,", "unknown-name", "Andromedan"),
    ("dont-blink", "units.csv", r",strike,4,", ",strike,7,", "out-of-range", "Vastra"),
    ("dont-blink", "units.csv", r",strike,4,", ",strike,four,", "wrong-type", "Vastra"),
    ("dont-blink", "units.csv", r"^Amy,.*\n", "", "unknown-name", "Amy"),
]


LAID_OUT = {"enrgy", "Bomb,1,three", "Kulan,4,two", "G  G  o  .  G"}
"""Laying a game out is slow, so it is kept for the faults that its templates and documents would trip over."""


@pytest.mark.parametrize(("game_id", "file", "old", "new", "code", "words"), PLANTED)
def test_a_planted_fault_is_one_error(copy_game, game_id, file, old, new, code, words):
    path = copy_game(game_id) / file
    text, changes = re.subn(old, new, path.read_text(encoding="utf-8"), count=1, flags=re.MULTILINE)
    assert changes
    path.write_text(text, encoding="utf-8")
    game = read_game(Request(str(path.parent)))
    check_data(game, report := Report(game.diagnostics))
    (found,) = errors(pnp.validate(game) if new in LAID_OUT else report)
    assert found.code == code
    assert words in str(found)
    assert found.place.line


@pytest.mark.parametrize(
    ("game_id", "settings"),
    [
        ("keys-of-chronos", {"monster[Rutans].energy": 11, "monster[Rutans].count": 3, "monster[Blank].count": 11}),
        ("keys-of-chronos", {"item[Bomb].energy": 20, "hand_size": 4}),
        ("dr-who", {"marauder[Davros].power": 100, "marauder[Daleks].count": 3}),
        ("lords-of-time", {"moon[Kulan].fall_back": 20, "earth[Soldier].count": 9}),
        ("interface-of-time", {"units[Virtue].health": 1000, "units[Vice].armor": 5}),
        ("dont-blink", {"units[Rory].speed": 6, "escapes_to_win": 1}),
    ],
)
def test_a_designer_may_rebalance(game_id, settings):
    check_data(pnp.load(game_id, settings=settings), report := Report())
    assert errors(report) == []
