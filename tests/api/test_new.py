import json
import tomllib

import jsonschema
import openpyxl
import pytest
from PIL import Image

from pnp import load
from pnp.api.schemas import game_schema, service_schema, template_schema, theme_schema
from pnp.resources import GAMES, TEMPLATES, bundled_games
from tests.loading.lists.books import xlsx


def contents(game):
    return {
        key: [(card.name, card.count, card.fields, card.texts) for card in deck.cards + deck.left_out]
        for key, deck in game.lists.items()
    }


def test_the_starter_builds_validates_and_simulates(pnp, tmp_path):
    assert pnp("new", "games/deep_dive").status == 0
    game = ("--game", "games/deep_dive", "--json")
    assert load(tmp_path / "games/deep_dive").title.lower() == "deep dive"
    assert pnp("validate", *game, "--strict").json["diagnostics"] == []
    assert pnp("build", *game).json["decks"] == {"sea": 27}
    assert pnp("simulate", *game, "--games", 20, "--variant", "quick").json["endings"] == {"most gold": 20}
    first = (tmp_path / "games/deep_dive/game.toml").read_text().splitlines()[0]
    assert json.loads((tmp_path / "games/deep_dive" / first.removeprefix("#:schema ")).read_text()) == game_schema()


def test_it_never_overwrites_and_leaves_nothing_when_it_fails(pnp, write, tmp_path):
    kept = write("mine/notes.txt", "mine")
    for target in ("mine", "mine/notes.txt"):
        assert pnp("new", target, "--json").found("folder-exists")
    assert list(kept.parent.iterdir()) == [kept]
    assert kept.read_text() == "mine"
    assert pnp("new", "other", "--from", write("bad.csv", "name,qty\nA,lots\n")).status == 1
    assert not (tmp_path / "other").exists()


def test_a_copy_of_a_bundled_game(pnp, tmp_path):
    assert pnp("new", "mine", "--from", "keys-of-chronos").status == 0
    copy = load(tmp_path / "mine")
    assert (copy.id, contents(copy)) == ("mine", contents(load("keys-of-chronos")))
    assert (tmp_path / "mine/NOTICE").is_file()
    assert pnp("simulate", "--game", "mine", "--games", 2).status == 0


def test_a_game_round_a_list_holds_the_same_cards_and_their_art(pnp, write, tmp_path):
    text = 'Titel;Anzahl;Kosten;Bild;Text;Text\nBär;2;1,5;pics\\a.png;x;y\nBär;1;2;;"a;\nb";\n;1;3;;z;\nAlt;0;4;;;\n'
    source = write("lists/Mein Spiel.csv", text.encode("cp1252"))
    (source.parent / "pics").mkdir()
    Image.new("RGB", (900, 900)).save(source.parent / "pics/a.png")
    assert pnp("new", "mine", "--from", source).status == 0
    assert contents(load(tmp_path / "mine")) == contents(load(source))
    built = pnp("build", "--game", "mine", "--strict", "--json")
    assert (built.status, built.json["decks"]) == (0, {"Mein-Spiel": 4})


def test_a_game_round_a_list_keeps_all_that_the_list_printed_with(pnp, write, tmp_path):
    write("l/c.csv", "name,image,text\nOwl,owl,Pay :gem:.\nFox,Fox.JPG,\nAnt,ant.png,\n")
    write("l/c.de.po", 'msgid "Owl"\nmsgstr "Eule"\n')
    used = ["Images/owl.png", "Images/fox.jpg", "Images/ant.png", "icons/as-drawn/gem.png"]
    for name in (*used, "Images/unused.png"):
        (tmp_path / "l" / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (9, 9)).save(tmp_path / "l" / name)
    written = pnp("new", "g", "--from", "l/c.csv", "--json").json["written"]
    assert {name[2:] for name in written if "schemas" not in name} == {*used, "game.toml", "c.csv", "de.po"}
    (missing,) = pnp("validate", "--game", "g", "--json").found("missing-art")
    assert '"fox.jpg"' in missing["hint"]


def test_a_game_round_a_workbook_has_a_deck_for_each_sheet(pnp, tmp_path):
    book = openpyxl.Workbook()
    for title in ("Größe", "Units"):
        for row in (["Name", "Qty"], ["A", 2]):
            (book[title] if title in book else book.create_sheet(title)).append(row)
    book.save(tmp_path / "cards.xlsx")
    assert pnp("new", "mine", "--from", "cards.xlsx").status == 0
    assert {key: deck.size for key, deck in load(tmp_path / "mine").decks.items()} == {"größe": 2, "unit-cards": 2}


def test_the_choices_are_written_down_so_that_no_edit_moves_them(pnp, write, tmp_path):
    source = write("loot.csv", ",,,Gives,\nid,type,Num,Heat,Power\nLamp,Tool,4,x,\nRope,Tool,2,,x\n")
    assert pnp("new", "mine", "--from", source).status == 0
    table = tomllib.loads((tmp_path / "mine/game.toml").read_text())["decks"]["loot"]
    assert (table["name_column"], table["count_column"]) == ("id", "Num")
    write("mine/loot.csv", (tmp_path / "mine/loot.csv").read_text().replace("4", "1"))
    deck = load(tmp_path / "mine").decks["loot"]
    assert ([(card.name, card.count) for card in deck], deck.columns[1].label) == (
        [("Lamp", 1), ("Rope", 2)],
        "Gives Heat",
    )


def test_several_sheets_are_asked_for_by_flags_or_in_python(pnp, tmp_path):
    rows = [["Name", "Qty"], ["A", 2]]
    xlsx(Ships=rows, Crew=rows, Events=rows).save(path := tmp_path / "cards.xlsx")
    both = ("--sheet", "Ships", "--sheet", "Crew")
    run = pnp("build", "--game", path, *both, "--json")
    assert (run.json["decks"], run.found("option-repeated")) == ({"ships": 2, "crew": 2}, [])
    assert pnp("new", "mine", "--from", path, *both).status == 0
    assert list(load(tmp_path / "mine").decks) == list(load(path, sheet=["Ships", "Crew"]).decks) == ["ships", "crew"]
    assert list(load(path, sheet="Crew").decks) == ["crew"]


def faults(schema, text):
    jsonschema.Draft7Validator.check_schema(schema)
    return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(tomllib.loads(text))]


def test_the_schemas_accept_every_bundled_file():
    games = [folder / "game.toml" for folder in (*bundled_games().values(), TEMPLATES / "starter")]
    games += GAMES.parent.glob("docs/examples/*/game.toml")
    templates = [*TEMPLATES.glob("cards/*.toml"), *GAMES.glob("*/templates/*.toml")]
    templates += GAMES.parent.glob("docs/examples/*/templates/*.toml")
    themes, services = (list(TEMPLATES.glob(f"{kind}/*.toml")) for kind in ("themes", "services"))
    kinds = {game_schema: games, template_schema: templates, theme_schema: themes, service_schema: services}
    for make, paths in kinds.items():
        schema = make()
        found = {path: faults(schema, path.read_text(encoding="utf-8")) for path in paths}
        assert found == {path: [] for path in paths}


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        (game_schema, 'titel = "x"'),
        (game_schema, "[decks.a]\ntemplat = 1"),
        (game_schema, '[decks.a.fields.b]\ntype = "whole"'),
        (game_schema, '[pieces.a]\nkind = "pawn"'),
        (game_schema, '[boxes.a]\nholds = ["a"]\nsleves = true'),
        (game_schema, '[release]\ninks = ["grey"]'),
        (game_schema, '[tables.a.fields.b]\ntype = "whole"'),
        (template_schema, '[[element]]\nalign = "middle"'),
        (template_schema, "[[element]]\nlefft = 1"),
    ],
)
def test_the_schemas_find_slips(schema, text):
    assert len(faults(schema(), text)) == 1


@pytest.mark.parametrize("schema", [game_schema, template_schema, theme_schema, service_schema])
def test_the_schemas_describe_every_key(schema):
    def bare(part):
        if isinstance(part, dict):
            yield from (key for key, value in part.get("properties", {}).items() if not value.get("description"))
        for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
            yield from bare(inner)

    assert list(bare(schema())) == []
