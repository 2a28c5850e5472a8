"""What the bundled games share: one icon and one spelling for a character, and documents that follow the dice."""

import pytest

import pnp
from pnp.resources import bundled_games

ALIASES = {
    "Empress Miranda": "Miranda",
    "Lord Ferran": "Ferran",
    "Imperial Robot Marines": "Imperial Marine Robot",
    "Martians": "Ice Warriors",
}


def test_a_character_has_one_icon_in_every_deck():
    icons = {}
    for game in bundled_games():
        for deck in pnp.load(game).decks.values():
            for card in deck:
                icons.setdefault(ALIASES.get(card.name, card.name), set()).add(card["icon"])
    assert [name for name, used in icons.items() if len(used) > 1] == ["Blank"]
    assert [name for name in icons if name.startswith("Fitz")] == ["Fitz Kriener"]


@pytest.mark.parametrize("game", ["keys-of-chronos", "dr-who", "lords-of-time", "interface-of-time", "dont-blink"])
def test_the_die_to_bring_follows_the_parameter(game):
    assert pnp.load(game, settings={"die": 24}).needs[0].startswith("one 24-sided die")


def test_only_random_starts_need_a_second_die():
    needs = [pnp.load("interface-of-time", variants=names).needs for names in ([], ["random-start"])]
    assert needs == [("one 20-sided die",), ("one 20-sided die", "one 30-sided die")]
