"""`pnp.build`, and the names of editions."""

import re

import pytest

import pnp
from pnp.kits.editions import safe_name
from tests.paper import card_list

GAME = 'format = 1\ntitle = "Trial"\n[parameters]\nhand = 5\n[decks.deck]\n[variants.short]\n[variants.fold]\n'


@pytest.fixture
def game(write):
    write("trial/deck.csv", card_list(1, backs=True))
    return write("trial/game.toml", GAME).parent


def test_build_returns_the_kit_and_reports_progress(game, tmp_path):
    calls = []
    kit = pnp.build(
        game, out=tmp_path / "out", paper="letter", layout="fold", ink="low", progress=lambda *a: calls.append(a)
    )
    assert kit.decks == {"deck": 1}
    assert kit.files[-1].path == tmp_path / "out/trial/letter-fold-low-ink/trial-cards.pdf"
    assert calls[-1][1] == calls[-1][2] == sum(file.pages for file in kit.files)


def test_wrong_options_and_wrong_games_raise(game, write, tmp_path):
    with pytest.raises(ValueError, match='did you mean "fold"'):
        pnp.build(game, out=tmp_path / "out", layout="folded")
    with pytest.raises(ValueError, match="--service"):
        pnp.build(game, out=tmp_path / "out", service="print-shop", bleed=2)
    with pytest.raises(pnp.PnpError):
        pnp.build(write("bad.csv", "name,count\nOne,many\n"), out=tmp_path / "out")


def test_no_edition_replaces_another(game, tmp_path):
    options = [
        {},
        {"paper": "200x300"},
        {"layout": "fold"},
        {"flip": "short"},
        {"manual_duplex": True},
        {"reverse_backs": True},
        {"bleed": 1.5},
        {"bleed": 1.5, "marks": "guides"},
        {"back_offset": (1, -2)},
        {"back_offset": (-1, 2)},
        {"boards": "fit"},
        {"box": True},
        {"box": True, "card_thickness": 0.5},
        {"combine": True},
    ]
    loading = [
        {"variants": ["short"]},
        {"variants": ["fold"]},
        {"settings": {"hand": 4}},
        {"settings": {"hand": -4}},
        {"settings": {"deck[Card 1].name": "../a/b: c?"}},
        {"card_size": "tarot"},
        {"template": "party"},
    ]
    kits = [pnp.build(game, out=tmp_path, **each) for each in options]
    kits += [pnp.build(pnp.load(game, **each), out=tmp_path) for each in loading]
    folders = {kit.files[0].path.parent for kit in kits}
    assert len(folders) == len(kits)
    assert all(folder.parent == tmp_path / "trial" and re.fullmatch(r"[a-z0-9_-]+", folder.name) for folder in folders)
    assert tmp_path / "trial" / "a4-short" in folders


def test_safe_names_are_short_and_stay_apart():
    texts = ["a b", "a-b", "A-b", "a/b", "..", "", "nul", "語" * 200, "語" * 201]
    names = [safe_name(text) for text in texts]
    assert len(set(names)) == len(texts)
    assert all(re.fullmatch(r"\w[\w-]*", name) and len(name.encode()) < 70 and name != "nul" for name in names)
