"""Dr Who as it is printed: the published counts and totals, each card's wording, and the documents."""

import re
from collections import Counter
from itertools import product

import pytest

import pnp as package
from pnp.draw.icon_art import simple_icon
from tests import pdfs


@pytest.fixture(scope="module")
def game():
    return package.load("dr-who")


def powers(deck, *types):
    return Counter(card["power"] for card in deck.copies() if card["type"] in types and card["power"] is not None)


def built(pnp, *options):
    run = pnp("build", "--game", "dr-who", "--strict", "--json", *options)
    assert (run.status, run.json["diagnostics"]) == (0, [])
    return {file["role"]: file["path"] for file in run.json["files"]}


def test_the_marauder_deck_is_as_published(game):
    deck = game.decks["marauder"]
    assert powers(deck, "marauder") == {1: 6, 2: 3, 3: 3, 4: 3, 5: 2, 6: 1, 7: 3, 8: 2, 10: 5}
    assert powers(deck, "twist") == {2: 9, 4: 3, 6: 5}
    assert (deck.size, sum(card["power"] for card in deck.copies())) == (45, 196)


def test_the_time_lord_deck_is_as_published(game):
    deck = game.decks["time-lord"]
    assert powers(deck, "power", "companion") == {2: 6, 3: 17, 4: 6, 5: 3, 7: 1, 9: 1, 10: 4}
    assert (deck.size, sum(card.get("power", 0) for card in deck.copies())) == (48, 158)
    assert Counter(card["type"] for card in deck) == {"power": 34, "companion": 5, "effect": 9}


def test_every_card_has_an_icon_and_a_line_of_its_own(game):
    cards = [card for deck in game.decks.values() for card in deck]
    for field in ("name", "icon", "flavour"):
        assert len({card[field] for card in cards} - {None}) == 93


def test_the_kit(pnp):
    files = built(pnp)
    cards = pdfs.text_of(files["cards"])
    for wording in (
        "Add 2 to your total in one mission, or 10 instead against Entropy.",
        "Add a d10 to your total in one mission. If it is lost, you lose 1 extra life.",
        "Remove 1 plot token from every Marauder.",
        "Remove all plot tokens from one Marauder.",
        "Play straight after you lose a mission and survive. Gain 1 action segment.",
    ):
        assert cards.count(wording) == 1
    assert (cards.count("COMPANION"), cards.count("PLOT TWIST")) == (5 + 3, 17)  # Three have it in their names.
    # The first five sheets are the Marauder deck.
    assert len({pdfs.render(files["cards"], page, 30).crop((20, 25, 230, 325)).tobytes() for page in (1, 7, 9)}) == 1
    [pieces] = pdfs.page_texts(files["pieces"])
    assert (pieces.count("LIFE"), pieces.count("EACH ROUND")) == (40, 4)

    rows = re.findall(r"([+−]?\d+) ([\d.]+)% ([\d.]+)% ([\d.]+)% ([\d.]+)%", pdfs.text_of(files["reference"]))
    assert len(rows) == 30
    throws = [(a + (b if a == 10 else 0)) - c for a, b, c in product(range(1, 11), repeat=3)]
    for lead, *printed in rows:
        margins = [throw + int(lead.replace("−", "-")) for throw in throws]
        helped = sum(margin + die > 0 for margin in margins for die in range(1, 11)) / 10
        exact = sum(m > 0 for m in margins), margins.count(0), sum(m < 0 for m in margins), helped
        assert [float(figure) for figure in printed] == pytest.approx([n / 10 for n in exact], abs=0.051)


def test_a_twist_shows_its_bonus_in_the_top_of_the_card(pnp):
    cards = built(pnp, "--only", "card:Nova Bomb")["cards"]
    ink = pdfs.characters(cards)
    top = (297 - 3 * 88.9) / 2
    assert "".join(char[0] for char in ink if top < char[2] and char[4] < top + 18) == "+4TWISTNOVABOMB"


def test_the_documents_follow_a_variant_and_a_setting(pnp):
    options = "--paper", "letter", "--ink", "low", "--only", "role:rules", "--only", "role:pieces"
    files = built(pnp, *options, "--variant", "cards-after-roll", "--set", "lives=5")
    rules = pdfs.text_of(files["rules"])
    assert rules.index("Roll a d10 for yourself") < rules.index("Play any number of")
    assert "5 life counters" in rules and "commit" not in rules
    assert "Roll, then play cards." in pdfs.text_of(files["pieces"])


def test_every_printed_rule_follows_the_hard_game(pnp):
    only = [word for role in ("rules", "reference", "pieces") for word in ("--only", f"role:{role}")]
    files = built(pnp, "--variant", "hard", *only)
    rules, reference, pieces = (pdfs.text_of(files[role]) for role in ("rules", "reference", "pieces"))
    assert "+3 with 2 players, +6 with 3, +10 with 4" in rules and "Play up to 2 Power and Companion cards" in rules
    assert "Ice Warriors and Earth Invasion go to your Victory pile. The cards that you played do not" in rules
    assert "up to 2 cards" in reference and "3 with 2 players, 6 with 3, 10 with 4" in reference
    assert "Play up to 2, then roll" in pieces and "Twists + bonus" in pieces


def test_the_usual_rulebook_offers_the_hard_game_with_its_real_numbers(pnp):
    hard = package.load("dr-who", variants=["hard"]).params
    _, two, three, four = hard["marauder_bonus"]
    rules = pdfs.text_of(built(pnp, "--only", "role:rules")["rules"])
    assert f"+{two} with 2 players, +{three} with 3 and +{four} with 4" in rules
    assert f"may play up to {hard['mission_cards']} cards" in rules


def test_every_picture_is_a_simple_icon_which_keeps_the_build_quick(game):
    files = list((game.files.folder / "icons").iterdir())
    assert len(files) > 93
    assert [file.name for file in files if not simple_icon(file.read_text(), False)] == []
