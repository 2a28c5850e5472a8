"""Where a picture is looked for."""

import difflib

import pytest

from pnp import load
from pnp.diagnostics import NOWHERE
from pnp.draw.art import SUFFIXES
from pnp.draw.art_search import ArtSearch
from pnp.files import Files

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'


@pytest.mark.parametrize("folder", [".", "art", "images", "Images", "img", "pics", "assets", "assets/img"])
def test_the_usual_folders(pnp, write, folder):
    write(f"{folder}/fox.svg", SVG)
    assert pnp("validate", "--game", write("cards.csv", "name,image\nFox,fox.svg\n"), "--strict").status == 0


def test_art_comes_before_the_other_folders(write, tmp_path):
    paths = [write(f"{folder}/fox.svg", SVG) for folder in ("images", "art", "img")]
    assert ArtSearch(Files(tmp_path), SUFFIXES).find("fox.svg", NOWHERE) == paths[1]


def test_root_lets_a_list_use_a_sibling_folder_and_no_more(pnp, write, tmp_path):
    for name in ("project/art/owl.svg", "project/images/fox.svg", "secret.svg"):
        write(name, SVG)
    path = write("project/data/cards.csv", "name,image\nOwl,../art/owl.svg\nFox,fox.svg\nBat,images/fox.svg\n")
    assert "--root" in pnp("validate", "--game", path, "--json").found("outside-folder")[0]["hint"]
    assert pnp("validate", "--game", path, "--root", "project", "--strict").status == 0
    assert pnp("new", "mine", "--from", path, "--root", "project").status == 0
    assert pnp("validate", "--game", "mine", "--strict").status == 0
    assert load(path, root=tmp_path / "project").decks["cards"].size == 3
    assert pnp("validate", "--game", path, "--root", "nowhere", "--json").found("missing-file")
    path.write_text("name,image\nSpy,../../secret.svg\n")
    assert pnp("validate", "--game", path, "--root", "project", "--json").found("outside-folder")


def test_root_opens_nothing_to_a_game_folder(pnp, write):
    write("owl.svg", SVG)
    write("game/main.csv", "name,image\nOwl,../owl.svg\n")
    run = pnp("build", "--game", write("game/game.toml", "[decks.main]\n"), "--root", ".", "--json")
    assert (len(run.found("option-ignored")), len(run.found("outside-folder"))) == (1, 1)


def test_a_linked_folder_of_art_is_not_followed_outside(write, tmp_path):
    write("elsewhere/fox.svg", SVG)
    write("game/cards.csv", "")
    (tmp_path / "game/images").symlink_to(tmp_path / "elsewhere")
    search = ArtSearch(Files(tmp_path / "game"), SUFFIXES)
    assert (search.find("fox.svg", NOWHERE), "did you mean" in search.hint("fox.png", NOWHERE)) == (None, False)


def test_hints_are_apt_and_take_a_bounded_number_of_comparisons(write, tmp_path, monkeypatch):
    for name in ("art/owl.png", "images/Red_Dragon.JPG", *(f"art/kept-{number}.png" for number in range(60))):
        write(name, "")
    search, compared = ArtSearch(Files(tmp_path), SUFFIXES), []
    assert "did you mean" not in search.hint("fox.png", NOWHERE)
    assert '"owl.png"' in search.hint("owls.png", NOWHERE)
    monkeypatch.setattr(difflib, "get_close_matches", lambda *arguments, n: compared.append(arguments) or [])
    for number in range(500):
        search.hint(f"gone-{number}.png", NOWHERE)
    assert len(compared) < 20
    assert '"Red_Dragon.JPG"' in search.hint("red dragon.png", NOWHERE)
