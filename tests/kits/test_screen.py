"""`pnp export`, measured in the files that it writes."""

import csv
import io
import json
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat

from pnp.kits import screen as exporting

GAME = """format = 1
title = "Zoo"
[decks.animal]
[decks.keeper]
[boards.park]
kind = "square"
columns = 5
rows = 4
[pieces.food]
kind = "token"
label = "Food"
count = 3
[pieces.guest]
kind = "standee"
label = "Guest"
facing = true
numbered = true
count = 2
[pieces.view]
kind = "arc"
length = 3
angle = 60
[pieces.rock]
kind = "terrain"
size = "2x1in"
"""
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def export(pnp, write):
    write("zoo/game.toml", GAME)
    write("zoo/animal.csv", "name,count,text,back\nAnt,2,**Small**.,Insects\nBee,1,Busy.,Insects\nCat,3,Sly.,Mammals\n")
    write("zoo/keeper.csv", "name,count\nKim,1\n")

    def run(to, *options, game="zoo"):
        result = pnp("export", "--game", game, "--to", to, "--json", *options)
        assert result.status == 0, result.err
        files = {}
        for file in result.json["files"]:
            files.setdefault(file["role"], []).append(Path(file["path"]))
        return files

    return run


def loaded(path):
    with Image.open(path) as image:
        return image.copy()


def difference(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first.convert("RGB"), second.convert("RGB"))).mean)


def test_pngs_of_every_card_board_and_piece(export):
    files = export("png")
    assert [path.name for path in files["card-front"]] == [
        "zoo-card-front-animal-001-ant.png",
        "zoo-card-front-animal-002-bee.png",
        "zoo-card-front-animal-003-cat.png",
        "zoo-card-front-keeper-001-kim.png",
    ]
    assert {loaded(path).size for path in files["card-front"] + files["card-back"]} == {(750, 1050)}
    assert files["boards"] == [Path("out/zoo/png/zoo-boards-park.png")]
    pieces = {path.stem.removeprefix("zoo-pieces-"): loaded(path) for path in files["pieces"]}
    assert list(pieces) == ["food", "guest-1", "guest-1-back", "guest-2", "guest-2-back", "view", "rock"]
    assert (pieces["food"].getpixel((0, 0))[3], pieces["food"].getpixel((118, 118))[3]) == (0, 255)
    number = ImageChops.difference(pieces["guest-1"], pieces["guest-2"]).getbbox()
    assert max(number) < 90


def test_resolution_and_bleed_make_their_own_edition(export):
    front = export("png", "--dpi", "100", "--bleed", "3.175")["card-front"][0]
    assert (front.parent.name, loaded(front).size) == ("png-100dpi-bleed-3_175mm", (275, 375))


def test_a_vast_board_is_drawn_at_a_lower_resolution(export, monkeypatch):
    monkeypatch.setattr(exporting, "MAX_PIXELS", 1_000_000)
    files = export("png")
    width, height = loaded(files["boards"][0]).size
    assert 950_000 < width * height <= 1_000_000
    assert loaded(files["card-front"][0]).size == (750, 1050)


def test_svgs_need_no_font_and_no_other_file(export):
    files = export("svg")
    assert {role: len(paths) for role, paths in files.items()} == {
        role: len(paths) for role, paths in export("png", "--dpi", "30").items()
    }
    root = ElementTree.parse(files["card-front"][0]).getroot()
    assert (root.get("width"), root.get("height"), root.findtext(f"{SVG}title")) == ("63.5mm", "88.9mm", "Ant")
    assert root.find(f".//{SVG}text") is None
    ids = {f"#{element.get('id')}" for element in root.iter()}
    assert {use.get("{http://www.w3.org/1999/xlink}href") for use in root.iter(f"{SVG}use")} <= ids
    assert "Small" in {element.get("aria-label") for element in root.iter()}


def test_names_stay_text(export, write):
    names = ['"><script>x</script>', "../../up", "[b]R&D[/b]", "a" * 300]
    file = io.StringIO()
    csv.writer(file).writerows([["name"], *([name] for name in names)])
    write("odd.csv", file.getvalue())
    fronts = export("svg", game="odd.csv")["card-front"]
    for name, path in zip(names, fronts, strict=True):
        root = ElementTree.parse(path).getroot()
        assert (root.findtext(f"{SVG}title"), root.find(f".//{SVG}script")) == (name, None)
        assert path.parent == Path("out/odd/svg")
    (deck,) = json.loads(export("tts", game="odd.csv")["tts"][0].read_bytes())["ObjectStates"]
    nicknames = [card["Nickname"] for card in deck["ContainedObjects"]]
    assert [nickname.replace("\u200b", "") for nickname in nicknames] == names
    assert "[b]" not in nicknames[2]


def test_the_saved_object_holds_the_whole_game(export):
    files = export("tts")
    things = json.loads(files["tts"][0].read_bytes())["ObjectStates"]
    assert Counter(thing["Name"] for thing in things) == {
        "Custom_Tile": 4,
        "DeckCustom": 1,
        "CardCustom": 1,
        "Figurine_Custom": 2,
        "Custom_Token": 1,
        "BlockSquare": 1,
    }
    assert len({tuple(thing["Transform"][f"pos{axis}"] for axis in "XYZ") for thing in things}) == len(things)
    deck, lone = (next(thing for thing in things if thing["Name"] == kind) for kind in ("DeckCustom", "CardCustom"))
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]] == [100, 100, 101, 102, 102, 102]
    assert deck["ContainedObjects"][0]["Description"] == "text: Small."
    assert (lone["CardID"], deck["CustomDeck"]["1"]["UniqueBack"]) == (200, True)
    guids = [thing["GUID"] for thing in (*things, *deck["ContainedObjects"])]
    assert len(set(guids)) == len(guids)

    # The third card starts the second row, on both sheets.
    pngs = export("png")
    for key, wanted in (("FaceURL", pngs["card-front"][2]), ("BackURL", pngs["card-back"][1])):
        sheet = loaded(deck["CustomDeck"]["1"][key].removeprefix("file://"))
        assert sheet.size == (1500, 2100)
        assert difference(sheet.crop((0, 1050, 750, 2100)), loaded(wanted)) < 1


def test_a_long_deck_takes_several_sheets_within_the_ceiling(export, write):
    write("long.csv", "name\n" + "".join(f"Card {number}\n" for number in range(75)))
    files = export("tts", "--base-url", "https://example.com/my-game", game="long.csv")
    (deck,) = json.loads(files["tts"][0].read_bytes())["ObjectStates"]
    assert len(set(deck["DeckIDs"])) == 75
    for path, (number, sheet) in zip(files["sheet"], deck["CustomDeck"].items(), strict=True):
        assert sheet["FaceURL"] == f"https://example.com/my-game/{path.name}"
        width, height = loaded(path).size
        assert 3900 < max(width, height) <= 4096
        assert width % sheet["NumWidth"] == height % sheet["NumHeight"] == 0
        cells = [card % 100 for card in deck["DeckIDs"] if card // 100 == int(number)]
        assert max(cells) < sheet["NumWidth"] * sheet["NumHeight"] <= 70


@pytest.mark.parametrize(
    "options",
    [
        ("--to", "png", "--base-url", "https://example.com"),
        ("--to", "tts", "--base-url", "example.com"),
        ("--to", "svg", "--dpi", "100"),
        ("--to", "png", "--bleed", "nan"),
        ("--to", "png", "--jobs", "0"),
    ],
)
def test_options_that_make_no_sense_are_wrong_usage(pnp, options):
    assert pnp("export", "--game", "cards.csv", *options).status == 2


def test_errors_and_strict_warnings_write_nothing(pnp, write):
    write("bad.csv", "name,count\nAnt,-1\n")
    write("lost.csv", "name,art\nAnt,absent.png\n")
    assert pnp("export", "--game", "bad.csv", "--to", "png").status == 1
    assert pnp("export", "--game", "lost.csv", "--to", "svg", "--strict").status == 1
    assert not Path("out").exists()
