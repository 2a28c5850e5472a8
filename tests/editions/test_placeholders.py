"""`placeholders = true`, and `[tables.ID]`."""

import pytest

import pnp as api

TOML = "[parameters]\nhand = 5\n[variants.big]\nset.hand = 7\n[decks.main]\nplaceholders = true\n"


@pytest.fixture
def text_of(game):
    def loaded(text, toml=TOML, **options):
        folder = game(toml, main_csv=f'name,count,Mana Cost,power,other,text\nOwl,2,,+3,{{power}}!,"{text}"\n')
        return api.load(folder, **options).decks["main"]["Owl"]["text"]

    return loaded


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("Deal {power} to {Name}, {count} times", "Deal +3 to Owl, 2 times"),
        ("Draw {hand}", "Draw 5"),
        ("{hand}", 5),
        ("Say {other}", "Say +3!"),
        ("{{power}} and { alone", "{power} and { alone"),
    ],
)
def test_what_is_filled(text_of, text, filled):
    assert text_of(text) == filled


def test_they_follow_settings_and_variants(text_of):
    assert text_of("{power} of {hand}", variants=["big"], settings={"main[Owl].power": 9}) == "9 of 7"


def test_braces_print_as_typed_without_the_key(text_of):
    assert text_of("{power} {{x}}", "[decks.main]") == "{power} {{x}}"


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("{powr}", "unknown-placeholder", 'did you mean "power"'),
        ("{power * 2}", "unknown-placeholder", "names no column"),
        ("{name.__class__}", "unknown-placeholder", "names no column"),
        ("{Mana Cost}", "empty-value", "names an empty cell"),
        ("{text}", "limit", "text → text"),
    ],
)
def test_a_bad_one_is_a_located_error(text_of, text, code, said):
    with pytest.raises(api.PnpError, match=said) as raised:
        text_of(text)
    errors = [each for each in raised.value.diagnostics if each.severity == "error"]
    assert [(each.code, each.place.line, each.message[:11]) for each in errors] == [(code, 2, '"Owl", text')]


def test_they_cannot_grow_without_limit(game):
    cells = ["x" * 50, *(f"{{c{n}}}" * 50 for n in range(5))]
    with pytest.raises(api.PnpError, match="over the limit"):
        api.load(game(TOML, main_csv=f"name,c0,c1,c2,c3,c4,c5\nOwl,{','.join(cells)}\n"))


def test_a_translation_takes_translated_cells_and_a_name_keeps_its_identity(game, lay_out):
    cards = (
        "name,name_de,power,prey,prey_de,text,text_de\nHit {power},Hieb {power},2,mice,Mäuse,Eat {prey},Friss {prey}\n"
    )
    folder = game(TOML + 'template = "sigil"', main_csv=cards)
    assert "Hit 2 Eat mice" in lay_out(folder).text("Hit {power}")
    assert "Hieb 4 Friss Mäuse" in lay_out(folder, lang="de", settings={"main[Hit {power}].power": 4}).text(
        "Hit {power}"
    )


TABLES = """[tables.factions]
fields.colour = { type = "colour" }
[tables.levels]
[decks.main]
template = "sigil"
fields.faction = { refers_to = "factions" }
vars.accent = "{{ tables.factions[card.faction].colour }}"
vars.text = "{{ card.faction }} {{ tables.levels[card.level].count }} {{ tables.levels[card.level].quantity }}"
[[checks]]
each = "factions"
assert = "decks.main.where(faction=name).size > 0"
"""
FILES = {
    "factions_csv": "name,colour,name_de\nFolk,green,Volk\n",
    "levels_csv": "name,count,quantity\n2,0,lots\n1,4,few\n",
    "main_csv": "name,faction,level\nOwl,Folk,1\nFox,Folk,2\n",
}


def test_a_table_is_looked_up_by_name_and_prints_nothing(game, lay_out, tmp_path):
    laid = lay_out(folder := game(TABLES, **FILES))
    assert ("Folk 4 few" in laid.text("Owl"), "Folk 0 lots" in laid.text("Fox"), laid.problems) == (True, True, [])
    assert api.build(folder, out=tmp_path, only=["role:cards"]).decks == {"main": 2}


def test_rules_and_settings_reach_a_table(game):
    loaded = api.load(game(TABLES, **FILES), settings={"levels[1].count": 9})
    assert (loaded.tables["factions"]["Folk"]["colour"], loaded.tables["levels"]["1"]["count"]) == ("green", 9)


def test_a_table_is_checked(game):
    files = FILES | {
        "factions_csv": "name,colour\nFolk,grean\nImps,red\n",
        "main_csv": "name,faction,level\nOwl,Flok,1\n",
    }
    found = {(each.code, each.place.line) for each in api.validate(game(TABLES, **files)) if each.severity == "error"}
    assert {("broken-reference", 2), ("wrong-type", 2), ("failed-check", 3)} <= found


def test_a_reference_takes_the_name_of_its_row(game, lay_out):
    assert "Volk 4" in lay_out(game(TABLES, **FILES), lang="de").text("Owl")


@pytest.mark.parametrize(("table", "said"), [("[tables.main]", "id of another list"), ("[tables.x]", "x.csv")])
def test_a_bad_table(game, table, said):
    with pytest.raises(api.PnpError, match=said):
        api.load(game(f"[decks.main]\n{table}", main_csv="name\nOwl\n"))
