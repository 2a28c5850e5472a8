"""The illustrated example game of the docs."""

from pathlib import Path

import pytest

from tests.pdfs import text_of

GAME = Path(__file__).parents[1] / "docs/examples/far-post"


@pytest.mark.parametrize(
    "options", [[], ["--ink", "low"], ["--service", "drivethrucards", "--only", "deck:places"]], ids=" ".join
)
def test_it_builds_with_no_warning_and_its_text_can_be_found(pnp, options):
    run = pnp("build", "--game", GAME, *options, "--strict", "--json")
    assert (run.status, run.json["decks"]["places"]) == (0, 18)
    text = " ".join(text_of(file["path"]) for file in run.json["files"] if file["role"] == "cards")
    assert (text.count("Gannet Light"), text.count("The keeper answers every one.")) == (5, 5)


def test_its_german_edition_is_whole(pnp):
    run = pnp("build", "--game", GAME, "--lang", "de", "--strict", "--json")
    text = " ".join(text_of(file["path"]) for file in run.json["files"] if file["role"] == "cards")
    assert (run.status, text.count("Der Wärter beantwortet jeden."), text.count("Deliver")) == (0, 5, 0)


def test_its_other_components_print_from_their_own_templates(pnp):
    run = pnp("build", "--game", GAME, "--box", "--strict", "--json")
    texts = {
        Path(file["path"]).stem.removeprefix("far-post-"): text_of(file["path"])
        for file in run.json["files"]
        if file["path"].endswith(".pdf")
    }
    assert texts["cards-50x43_3mm-hex"].count("Gale") == 4
    assert texts["pieces-two-sided"].split().count("5") == 24
    assert ("Saffron Wells" in texts["boards"], "FAR POST" in texts["box"]) == (True, True)
    assert "12 Wind tiles" in texts["rules"]


def test_a_board_with_no_title_is_named_in_the_language_of_the_kit(pnp, write):
    write("g/rulebook.md", "# Spiel\n\n{{ show_components() }}\n")
    game = write("g/game.toml", 'language = "de"\n[boards.yard]\nkind = "square"\ncolumns = 3\nrows = 3\n')
    run = pnp("build", "--game", game, "--only", "role:rules", "--json")
    text = text_of(next(file["path"] for file in run.json["files"] if file["role"] == "rules"))
    assert ("yard" in text, "Spielplan" in text) == (False, True)


def test_a_shop_gets_its_tiles_under_a_plain_name(pnp):
    run = pnp("build", "--game", GAME, "--service", "print-shop", "--only", "role:cards", "--json")
    assert "far-post-cards-50x43_3mm-hex.pdf" in [Path(file["path"]).name for file in run.json["files"]]
