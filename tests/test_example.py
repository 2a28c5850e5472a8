"""The illustrated example game of the docs."""

from pathlib import Path

import pytest

from tests.pdfs import text_of

GAME = Path(__file__).parents[1] / "docs/examples/far-post"


@pytest.mark.parametrize("options", [[], ["--ink", "low"], ["--service", "drivethrucards"]], ids=" ".join)
def test_it_builds_with_no_warning_and_its_text_can_be_found(pnp, options):
    run = pnp("build", "--game", GAME, *options, "--strict", "--json")
    assert (run.status, run.json["decks"]["places"]) == (0, 18)
    text = " ".join(text_of(file["path"]) for file in run.json["files"] if file["role"] == "cards")
    assert (text.count("Gannet Light"), text.count("The keeper answers every one.")) == (5, 5)


def test_its_german_edition_is_whole(pnp):
    run = pnp("build", "--game", GAME, "--lang", "de", "--strict", "--json")
    text = " ".join(text_of(file["path"]) for file in run.json["files"] if file["role"] == "cards")
    assert (run.status, text.count("Der Wärter beantwortet jeden."), text.count("Deliver")) == (0, 5, 0)
