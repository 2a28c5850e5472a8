"""The table for VirtualTabletop, and what it shares with that for Tabletop Simulator."""

import json
import zlib
from collections import Counter
from io import BytesIO
from itertools import combinations
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

import pnp as api
from pnp.kits import browser_table
from pnp.kits.plain_dice import plain_dice
from pnp.resources import bundled_games
from tests.pdfs import text_of

ODD = "<img src=x> ${id} [b]"
GAME = f"""title = "Isles"
players = [2, 3]
needs = ["2d8"]
[decks.crew]
title = "{ODD}"
per_player = true
card_size = "mini-landscape"
template = "face"
[decks.land]
shape = "hex"
card_size = "50x43.3mm"
[pieces.coin]
kind = "token"
label = "1"
count = 20
[pieces.wind]
kind = "die"
faces = ["N", "E", "S", "W", "/i", "?"]
"""
FACE = """format = 1
[[element]]
type = "text"
text = "{{ card.text }}"
left = 6
right = 6
top = 6
height = 14
[[element]]
type = "text"
text = "Gain {{ card.cost * 2 }} gold from the bank."
left = 6
right = 6
top = 22
height = 12
"""


@pytest.fixture
def export(pnp, write):
    write("isles/templates/face.toml", FACE)
    write("isles/crew.csv", f"name,count,text,cost,notes\n{ODD},2,**Row** on.,3,too weak\nCook,1,Stir.,1,\n")
    write("isles/land.csv", "name\nReef\n")

    def run(to, game=GAME):
        write("isles/game.toml", game)
        return pnp("export", "--game", "isles", "--to", to, "--json")

    return run


def file_of(run):
    assert run.status == 0, run.err
    return Path(run.json["files"][0]["path"])


def of_type(widgets, kind):
    return [widget for widget in widgets.values() if widget.get("type") == kind]


def assert_sound(widgets):
    """Nothing overlaps or lies off the table, and every reference leads somewhere."""
    boxes = {
        name: (each["x"], each["y"], each["x"] + each["width"], each["y"] + each["height"])
        for name, each in widgets.items()
        if "parent" not in each
    }
    assert [name for name, (a, b, c, d) in boxes.items() if not (0 <= a < c <= 1600 and 0 <= b < d <= 1000)] == []
    pairs = combinations(boxes.items(), 2)
    assert [(m, n) for (m, a), (n, b) in pairs if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]] == []
    for name, each in widgets.items():
        assert each["id"] == name
        if "parent" in each:
            outer = widgets[each["parent"]]
            inner = widgets[each["deck"]]["cardDefaults"] if "deck" in each else each
            assert all(each.get(at, 0) + inner[side] <= outer[side] for at, side in (("x", "width"), ("y", "height")))
        if "deck" in each:
            assert each["cardType"] in widgets[each["deck"]]["cardTypes"]
        for step in each.get("clickRoutine", ()):
            named = [step[key] for key in ("holder", "from", "to", "collection") if key in step]
            assert {one for n in named for one in ([n] if isinstance(n, str) else n)} <= {*widgets, "thisButton"}


@pytest.fixture
def laid_out(monkeypatch, tmp_path):
    """A game's widgets, with none of its images drawn."""

    def widgets_of(game):
        from pnp.kits.screen import export

        laid = {}
        monkeypatch.setattr(browser_table, "save_pngs", lambda *_: None)
        monkeypatch.setattr(
            browser_table, "write_vtt", lambda _, widgets, *__: laid.update({w["id"]: w for w in widgets})
        )
        export(game, "vtt", out=tmp_path / "out")
        return laid

    return widgets_of


@pytest.mark.parametrize("name", bundled_games())
def test_each_bundled_game_lies_whole_on_the_table(laid_out, name):
    widgets = laid_out(game := api.load(name))
    assert_sound(widgets)
    assert len(of_type(widgets, "card")) == sum(deck.size for deck in game.lists.values())
    assert [seat["index"] for seat in of_type(widgets, "seat")] == list(range(1, max(game.players) + 1))
    pieces = [each for key, each in widgets.items() if key.startswith("piece-") and "type" not in each]
    assert len(pieces) == sum(piece.count for group in game.pieces.values() for piece in group)
    assert len(of_type(widgets, "dice")[0]["faces"]) == game.params["die"]
    assert "Rulebook" in [each.get("name") for each in widgets.values() if "faces" in each]


def test_a_crowded_table_is_sound_and_an_overfull_one_is_refused(laid_out, write):
    write("g/main.csv", "name\nA\nB\n")
    table = "players = {}\n[decks.main]\nper_player = true\n"
    assert_sound(laid_out(api.load(write("g/game.toml", table.format(20)))))
    with pytest.raises(api.PnpError, match="do not all fit"):
        laid_out(api.load(write("g/game.toml", table.format(100))))


def test_the_file_is_as_the_server_reads_it(export):
    run = export("vtt")
    assert [file["role"] for file in run.json["files"]] == ["vtt"]
    first = file_of(run).read_bytes()
    assert sorted(path.name for path in file_of(run).parent.iterdir()) == ["isles-vtt.vtt", "manifest.json"]
    with ZipFile(BytesIO(first)) as archive:
        files = {f"/{name}": archive.read(name) for name in archive.namelist()}
    text = files.pop("/0.json").decode()
    for name, data in files.items():
        assert name == f"/assets/{(zlib.crc32(data) ^ 2**31) - 2**31}_{len(data)}"
    assert {word for word in text.split('"') if word.startswith("/assets/")} == set(files)
    widgets = json.loads(text)
    info = {"name": "Isles", "players": "2-3", "language": "en", "variant": ""}
    assert widgets.pop("_meta") == {"version": 16, "info": info}
    assert_sound(widgets)

    assert Counter(card["deck"] for card in of_type(widgets, "card")) == {
        **{f"deck-crew:player-{seat}": 3 for seat in (1, 2, 3)},
        "deck-land": 1,
    }
    assert widgets["deck-crew:player-2:deal"]["clickRoutine"][0]["to"] == ["seat-2"]
    assert widgets["deck-land:deal"]["clickRoutine"][0]["to"] == ["seat-1", "seat-2", "seat-3"]
    assert widgets["hand"]["childrenPerOwner"] is True
    assert [len(die["faces"]) for die in of_type(widgets, "dice")] == [6, 8, 8]
    for address in (widgets["deck-land"]["cardTypes"]["row-1"]["face"], widgets["piece-1:1:20"]["image"]):
        alpha = Image.open(BytesIO(files[address])).getchannel("A")
        assert (alpha.getpixel((1, 1)), alpha.getpixel((alpha.width // 2, alpha.height // 2))) == (0, 255)

    keys = set()
    json.loads(text, object_hook=lambda table: keys.update(k for k, v in table.items() if "<img" in str(v)))
    assert keys == {"name", "text"}
    assert file_of(export("vtt")).read_bytes() == first


@pytest.mark.parametrize(
    ("needs", "dice"),
    [
        ("one 6-sided die (two are handy)", {6: 1}),
        ("two red ten-sided dice and a d20", {10: 2, 20: 1}),
        ("3 dice, 2 pencils and a d4", {6: 3, 4: 1}),
        ("a pair of dice", {6: 2}),
        ("2W6", {6: 2}),
        ("400d6", {6: 12}),
        ("ten coins and a soldier", {}),
    ],
)
def test_needs_name_dice(write, needs, dice):
    game = api.load(write("g/game.toml", f'needs = ["{needs}"]\n[pieces.coin]\nkind = "token"'))
    assert plain_dice(game) == dice


def test_columns_name_dice_and_a_plain_piece_is_one_of_them(write):
    write("g/main.csv", "name,hit\nA,2d6+d6\nB,d6+d10\nC,3\nD,\n")
    game = api.load(write("g/game.toml", '[decks.main]\nfields.hit.type = "dice"\n[pieces.own]\nkind = "die"'))
    assert plain_dice(game) == {6: 2, 10: 1}


def decks_of(run):
    return [each for each in json.loads(file_of(run).read_bytes())["ObjectStates"] if each["Name"] == "DeckCustom"]


def test_tabletop_simulator_has_a_deck_for_each_player_that_says_what_it_prints(export):
    decks = decks_of(export("tts"))
    assert [deck["Nickname"][-8:] for deck in decks] == ["player 1", "player 2", "player 3"]
    cards = [card for deck in decks for card in deck["ContainedObjects"]]
    assert len({card["GUID"] for card in cards}) == 9
    assert all(each["SidewaysCard"] for each in (*decks, *cards))
    assert cards[0]["Description"] == "text: Row on.\nGain 6 gold from the bank."


def test_a_tooltip_takes_the_place_of_what_prints(export, write, pnp):
    game = GAME.replace("per_player = true", 'tooltip = "Costs **{{ card.cost }}**"')
    assert decks_of(export("tts", game))[0]["ContainedObjects"][0]["Description"] == "Costs 3"
    write("isles/game.toml", game.replace("card.cost", "card.cots"))
    errors = [each for each in api.validate("isles") if each.severity == "error"]
    assert [each.place.line for each in errors] == [6]


def test_per_player_prints_a_copy_for_each_and_leaves_the_odds_alone(export, write):
    write("isles/game.toml", GAME)
    game = api.load("isles")
    assert game.decks["crew"].size == 3
    kit = api.build(game, only=["deck:crew"])
    assert kit.decks == {"crew": 9} and text_of(kit.files[0].path).count("Stir.") == 3
    assert api.build(game, only=["deck:crew"], service="print-shop").decks == {"crew": 9}
    write("isles/game.toml", GAME.replace("players = [2, 3]\n", ""))
    assert "missing-key" in [each.code for each in api.validate("isles")]
