import pytest

import pnp as api
from pnp.files import Files
from pnp.loading.game import read_game
from pnp.loading.toml import read_toml
from pnp.model.request import Request

GAME = """format = 1
title = "Harbour"
players = [2, 4]

[parameters]
hand = 5
angle = 22.5
fast = false

[decks.crates]
colour = "teal"

[variants.long]
set = { hand = 7, "crates[Dock].count" = 9, "crates[Spare].count" = 1 }
unset = ["crates[Crane].cost"]
"""


@pytest.fixture
def folder(write):
    write("my_harbour/crates.csv", "name,count,cost\nDock,5,1\nSpare,0,4\nCrane,3,2\n")
    return write("my_harbour/game.toml", GAME).parent


def problems(folder, **request):
    return [
        (d.code, d.place.line) for d in read_game(Request(str(folder), **request)).diagnostics if d.severity == "error"
    ]


def test_a_folder_loads(folder):
    game = api.load(folder)
    assert (game.id, game.title, game.players) == ("my-harbour", "Harbour", (2, 3, 4))
    assert [(card.name, card.count, card["cost"], card.place.line) for card in game.decks["crates"]] == [
        ("Dock", 5, 1, 2),
        ("Crane", 3, 2, 4),
    ]


def test_a_variant_sets_and_unsets(folder):
    game = api.load(folder, variants=["long"])
    assert game.params["hand"] == 7
    assert [(card.name, card.count, card["cost"]) for card in game.decks["crates"]] == [
        ("Dock", 9, 1),
        ("Spare", 1, 4),
        ("Crane", 3, None),
    ]


def test_a_variant_may_be_for_other_numbers_of_players(folder, write):
    write("my_harbour/game.toml", GAME + "[variants.duel]\nplayers = 2\n")
    write("my_harbour/rules.py", "from pnp.table import Outcome\ndef play(table): return Outcome('over', [0])\n")
    assert [api.load(folder, variants=[name]).players for name in ("duel", "long")] == [(2,), (2, 3, 4)]
    assert [run.players for run in api.simulate(folder, games=1, compare="duel").runs] == [2, 2]
    write("my_harbour/game.toml", GAME + "[variants.duel]\nplayers = [3, 2]\n")
    assert problems(folder) == [("bad-value", 17)]


def test_settings_come_after_variants_and_keep_each_parameters_type(folder):
    settings = {"hand": "3", "angle": "45", "fast": "yes", "crates[*].cost": "+8"}
    game = api.load(folder, variants=["long"], settings=settings)
    assert game.params == {"hand": 3, "angle": 45, "fast": True}
    assert {(card["cost"], card.texts["cost"]) for card in game.decks["crates"]} == {(8, "+8")}


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ("hnad=3", "unknown-name"),
        ("hand=many", "bad-setting"),
        ("hand=2.5", "bad-setting"),
        ("fast=perhaps", "bad-setting"),
        ("crate[Dock].cost=1", "unknown-name"),
        ("crates[Dok].cost=1", "unknown-name"),
        ("crates[Dock].price=1", "unknown-name"),
        ("crates[Dock].count=-1", "bad-setting"),
        ("crates[Dock].count=10001", "limit"),
    ],
)
def test_a_bad_setting_is_an_error(folder, setting, code):
    assert problems(folder, settings=(setting,)) == [(code, None)]


def test_every_fault_is_found_in_one_run_with_its_line(folder, write):
    text = GAME.replace("title", "titel").replace("[2, 4]", '"two"').replace('"teal"', '"tael"')
    write("my_harbour/game.toml", text.replace("[Crane]", "[Crain]") + "[decks.ships]\n")
    assert problems(folder) == [
        ("unknown-key", 2),
        ("bad-value", 3),
        ("bad-colour", 11),
        ("missing-file", 16),
        ("unknown-name", 15),
    ]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("format = 1\ntitle = Harbour\n", "bad-toml", 2),
        ("format = 2\n", "unknown-format", 1),
        (b"\n\xe9", "bad-encoding", 2),
    ],
)
def test_an_unreadable_game_file(pnp, write, text, code, line):
    write("g/game.toml", text)
    run = pnp("show", "--game", "g", "--json")
    assert (run.status, run.found(code)[0]["line"]) == (1, line)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_game_files_saved_on_windows(folder, write, encoding):
    write("my_harbour/game.toml", GAME.replace("\n", "\r\n").encode(encoding))
    assert api.load(folder).title == "Harbour"


def test_keys_keep_their_lines_past_long_values(write):
    text = 'a = """\nb = 1\n[c]\n"""\nd = [\n  "]", # ]\n]\n[[e]]\nf = 1\n[[e]]\n"g.h".i = 2\n[e.j]\nk = 3\n'
    _, origin = read_toml(Files((path := write("t.toml", text)).parent), path)
    paths = [("d",), ("e", 0, "f"), ("e", 1, "g.h", "i"), ("e", 1, "j", "k"), ("e", 1, "absent"), ("b",)]
    assert [origin.place(*path).line for path in paths] == [5, 9, 11, 13, 10, None]


def test_lists_stay_inside_the_folder(folder, write):
    secret = write("secret.csv", "name\nHidden\n")
    (folder / "link.csv").symlink_to(secret)
    for name in ("../secret.csv", secret.as_posix(), "link.csv"):
        write("my_harbour/game.toml", f'[decks.crates]\nfile = "{name}"\n')
        assert problems(folder) == [("outside-folder", 2)]


def test_a_name_that_is_both_bundled_and_local_is_refused(pnp, write):
    write("keys-of-chronos/a.csv", "name\nMine\n")
    write("keys-of-chronos/game.toml", "[decks.a]\n")
    assert "./keys-of-chronos" in pnp("show", "--game", "keys-of-chronos", "--json").found("ambiguous-game")[0]["hint"]
    assert list(pnp("show", "--game", "./keys-of-chronos", "--json").json["decks"]) == ["a"]
    assert "monster" in pnp("show", "--game", "bundled:keys-of-chronos", "--json").json["decks"]


def test_an_unknown_game_gets_a_suggestion(pnp):
    run = pnp("show", "--game", "keys-of-kronos", "--json")
    assert (run.status, run.found("unknown-game")[0]["hint"]) == (1, 'did you mean "keys-of-chronos"?')


def test_a_games_own_theme_and_colours(folder, write):
    write("my_harbour/templates/themes/sea.toml", 'extends = "parchment"\n[colours]\nteal = "#0af"\n')
    write("my_harbour/game.toml", 'theme = "sea"\n[colours]\naccent = "teal"\n[decks.crates]\n')
    colours = api.load(folder).colours
    assert (colours["accent"], colours["border"]) == ("#00aaff", "#2b1d14")


def test_a_pasted_code_fence_is_named(pnp, write):
    run = pnp("show", "--game", write("game/game.toml", "```toml\n[decks.main]\n```\n"), "--json")
    assert "```" in run.found("bad-toml")[0]["hint"]
