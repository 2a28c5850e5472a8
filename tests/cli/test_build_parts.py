"""Builds of part of a kit, and of more than a kit: --only, --changed, --combine, --box and --all."""

import itertools
import shutil
from pathlib import Path

import pikepdf
import pytest

from pnp.resources import bundled_games
from tests.paper import around, card_list, drawn, files, snapshot
from tests.pdfs import page_sizes, page_texts, render, text_of

GAME = """format = 1
title = "Trial"
[decks.heroes]
[decks.traps]
[units]
[pieces.coin]
kind = "token"
label = "Coin"
"""


@pytest.fixture
def game(write):
    write("trial/heroes.csv", "name,count,back,power\nAnt,2,Hero,1\nBee,1,Hero,2\nCat,8,Hero,3\n")
    write("trial/traps.csv", "name,count\nPit,1\nNet,3\n")
    write("trial/units.csv", "name,speed\nGuard,4\n")
    write("trial/rulebook.md", "# Trial\n\nOne.\n\n{{ page_break() }}\n\nTwo.\n\n{{ page_break() }}\n\nThree.\n")
    return write("trial/game.toml", GAME).parent


def test_a_kit_has_the_parts_that_the_game_has(pnp, game):
    made = files(pnp("build", "--game", game, "--json"))
    assert list(made) == ["guide", "cards", "stat-blocks", "pieces", "rules"]
    assert "Guard" in text_of(made["stat-blocks"])
    assert "Guard" not in text_of(made["cards"])


@pytest.mark.parametrize(
    ("terms", "roles", "decks"),
    [
        (["deck:traps"], ["cards"], {"traps": 4}),
        (["card:ant", "card:Pit"], ["cards"], {"heroes": 2, "traps": 1}),
        (["card:Guard", "role:rules"], ["stat-blocks", "rules"], {}),
        (["role:box"], ["box"], {}),
        (["role:guide"], ["guide"], {}),
        (["role:combined"], ["combined"], {"heroes": 11, "traps": 4}),
    ],
)
def test_only_prints_what_it_names_and_leaves_the_full_kit_alone(pnp, game, terms, roles, decks):
    kit = files(pnp("build", "--game", game, "--json"))["cards"].parent
    before = snapshot(kit)
    run = pnp("build", "--game", game, *(part for term in terms for part in ("--only", term)), "--json")
    assert (list(files(run)), run.json["decks"]) == (roles, decks)
    assert snapshot(kit) == before


@pytest.mark.parametrize(("term", "hint"), [("deck:trap", "traps"), ("card:Bea", "Bee"), ("role:boards", "--only")])
def test_only_refuses_what_the_game_lacks(pnp, game, term, hint):
    run = pnp("build", "--game", game, "--only", term, "--json")
    assert run.status == 1
    assert hint in run.found("nothing-selected")[0]["hint"]


def test_changed_prints_the_difference_and_lists_what_to_take_out(pnp, write, game):
    kit = files(pnp("build", "--game", game, "--json"))["cards"].parent
    before = snapshot(kit)
    # A new first row shifts every running number; Ant gains a copy, Bee is edited, Cat loses two and Pit goes.
    write("trial/heroes.csv", "name,count,back,power\nElk,1,Hero,2\nAnt,3,Hero,1\nBee,1,Hero,3\nCat,6,Hero,3\n")
    write("trial/traps.csv", "name,count\nNet,3\n")
    run = pnp("build", "--game", game, "--changed", "--json")
    path = files(run)["changes"]
    assert [page_texts(path)[0].count(name) for name in ("Elk", "Ant", "Bee", "Cat", "Net")] == [1, 1, 1, 0, 0]
    assert [tuple(row.values()) for row in run.json["remove"]] == [
        ("heroes", "Bee", 1),
        ("heroes", "Cat", 2),
        ("traps", "Pit", 1),
    ]
    assert "2 × Cat" in run.err
    assert snapshot(kit) == before

    swapped = pnp("build", "--game", game, "--since", path.with_name("manifest.json"), "--json")
    assert (swapped.status, swapped.json["files"], swapped.json["remove"]) == (0, [], [])
    assert not path.exists()


def test_a_new_back_is_a_change(pnp, write):
    game = write("deck.csv", "name,back\nAnt,One\nBee,One\n")
    pnp("build", "--game", game)
    write("deck.csv", "name,back\nAnt,One\nBee,Two\n")
    run = pnp("build", "--game", game, "--changed", "--json")
    assert (run.json["decks"], [row["name"] for row in run.json["remove"]]) == ({"deck": 1}, ["Bee"])


def test_since_compares_with_a_kept_manifest_of_any_edition(pnp, game, tmp_path):
    kept = shutil.copy(files(pnp("build", "--game", game, "--json"))["cards"].with_name("manifest.json"), tmp_path)
    settings = ("--set", "heroes[Ant].power=2", "--set", "traps[Net].count=1")
    run = pnp("build", "--game", game, *settings, "--since", kept, "--only", "deck:heroes", "--json")
    assert (run.json["decks"], [row["name"] for row in run.json["remove"]]) == ({"heroes": 2}, ["Ant"])


def test_changes_need_the_manifest_of_a_full_build_of_the_game(pnp, write, game):
    partial = files(pnp("build", "--game", game, "--only", "deck:traps", "--json"))["cards"].parent
    other = files(pnp("build", "--game", write("other.csv", card_list(1)), "--json"))["cards"].parent
    broken = write("broken.json", '{"format": 1, "files": [], "fingerprints": {"a": [[1]]}}')
    for options in (["--changed"], *(["--since", path] for path in (partial, other, broken, "absent.json"))):
        run = pnp("build", "--game", game, *options, "--json")
        assert (run.status, len(run.found("no-baseline"))) == (1, 1)


def test_the_combined_file_keeps_its_sides_in_step(pnp, game):
    made = files(pnp("build", "--game", game, "--combine", "--json"))
    cards, blocks, pieces, rules = (page_texts(made[role]) for role in ("cards", "stat-blocks", "pieces", "rules"))
    assert len(rules) == 3
    assert page_texts(made["combined"]) == [*cards, *blocks, "", *pieces, "", *rules, ""]
    with pikepdf.open(made["combined"]) as pdf, pdf.open_outline() as outline:
        marks = [(item.title, pikepdf.Page(item.destination[0]).index) for item in outline.root]
    assert marks == [("Cards", 0), ("Stat blocks", 4), ("Pieces", 6), ("Rulebook", 8)]


def test_a_single_sided_kit_combines_without_blanks(pnp, game):
    run = pnp("build", "--game", game, "--combine", "--layout", "fronts", "--json")
    assert all(page_texts(files(run)["combined"]))
    assert run.json["files"][-1]["print"] == "single-sided"


@pytest.mark.parametrize(("cards", "thickness", "boxes"), [(5, 0.32, 1), (54, 0.32, 1), (54, 0.6, 1), (200, 0.3, 2)])
def test_a_box_holds_its_deck_and_fits_the_page(pnp, write, cards, thickness, boxes):
    game = write("deck.csv", f"name,count\nCard,{cards}\n")
    path = files(pnp("build", "--game", game, "--only", "role:box", "--card-thickness", thickness, "--json"))["box"]
    assert len(page_sizes(path)) == boxes
    lines, (width, height) = drawn(path)[0].lines, page_sizes(path)[0]
    upright = sorted({round(line.x, 2) for line in lines if not line.width and abs(line.height - 90.4) < 0.05})
    depth = max(8, cards / boxes * thickness + 1.5)
    assert [b - a for a, b in itertools.pairwise(upright)] == pytest.approx([65, depth, 65], abs=0.05)
    net = around([corner for line in lines for corner in (line[:2], (line.right, line.bottom))])
    assert min(net.x, net.y, width - net.right, height - net.bottom) >= 5


def test_a_low_ink_box_uses_under_a_fifth_of_the_ink(pnp, game):
    def ink(edition):
        path = files(pnp("build", "--game", game, "--only", "role:box", "--ink", edition, "--json"))["box"]
        return sum((255 - level) * pixels for level, pixels in enumerate(render(path).convert("L").histogram()))

    assert ink("low") < ink("full") / 5


def test_all_builds_each_bundled_game_that_has_the_part(pnp):
    run = pnp("build", "--all", "--only", "role:reference", "--json")
    assert [build["game"] for build in run.json["builds"]] == list(bundled_games())
    assert all(Path(file["path"]).is_file() for build in run.json["builds"] for file in build["files"])
