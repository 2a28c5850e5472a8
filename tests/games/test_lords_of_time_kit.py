"""The Lords of Time's lists and board against the published figures, and its kit."""

from collections import Counter
from fractions import Fraction

import pytest

from pnp.api.load import load_request
from pnp.model.request import Request
from tests.pdfs import text_of

WORLDS = ["earth", "moon", "throneworld", "a2756"]


@pytest.fixture(scope="module")
def game():
    return load_request(Request("lords-of-time"))


def test_each_world_has_the_published_cards(game):
    assert list(game.decks) == WORLDS
    for deck in game.decks.values():
        falls = [card["fall_back"] for card in deck.copies()]
        assert [card.count for card in deck] == [4] * 7
        assert Counter(falls) == {2: 16, 3: 8, 4: 4}
        assert Fraction(sum(falls), deck.size) == Fraction(18, 7)


def test_every_card_has_its_own_icon_portrait_and_line(game):
    cards = [card for deck in game.decks.values() for card in deck]
    assert all(card["stand_in"] for card in cards)
    assert len({card["flavour"] for card in cards}) == len(cards) == 28
    assert len({card["icon"] for card in cards}) == len({card["art"] for card in cards}) == 26
    assert len({card.name for card in cards}) == 26


def test_the_board_is_one_quarter_turned_four_times(game):
    grid = game.boards["vortex"].grid
    lap = grid.routes[0][:56]
    assert len(grid) == 56 + 4 * 2 + 1
    for seat, route in enumerate(grid.routes):
        assert route[:56] == lap[14 * seat :] + lap[: 14 * seat]
        assert len(route) == 59 and route[-1].goal and not any(space.deck for space in route[56:])
        assert [step for step, space in enumerate(route) if space.deck == WORLDS[seat]] == [0, 2, 5, 6, 7, 10]
    assert [space.cell for space in lap[:4]] == [(6, 2), (6, 1), (6, 0), (7, 0)]
    assert Counter(len(grid.neighbours(space)) for space in lap) == {2: 52, 3: 4}


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ((), "must reach it by an exact roll", "draw again."),
        (("--variant", "short", "--variant", "chained", "--paper", "letter", "--ink", "low"), "Any roll", "stay put"),
        (("--variant", "press-on", "--set", "night_board=true", "--box"), "luck and nerve", "pure luck"),
    ],
)
def test_the_kit_builds_strictly_and_follows_its_variant(pnp, options, said, unsaid):
    run = pnp("build", "--game", "lords-of-time", "--strict", "--json", *options)
    assert (run.status, run.json["diagnostics"]) == (0, [])
    files = {file["role"]: file for file in run.json["files"]}
    assert (files["boards"]["pages"], files["pieces"]["pages"], files["reference"]["pages"]) == (4, 1, 1)
    rules = text_of(files["rules"]["path"])
    assert said in rules and unsaid not in rules
    assert all(words in rules for words in ("reconstruction", "Discard", "estimate", "favoured"))
    assert ("for each roll" in text_of(files["cards"]["path"])) == ("press-on" in options)
    assert text_of(files["boards"]["path"]).count("OTHERS DRAW") >= 4
    assert all(name in text_of(files["pieces"]["path"]) for name in ("The Doctor", "Sabbath", "Miranda", "Silver"))
