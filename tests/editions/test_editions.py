"""A game in another language: what prints, what stays, and what is reported."""

import pytest

import pnp as api
from pnp.draw.shapes import Group, Shared, Text

CARDS = """name,type,cost,text,Name (de),type_de,Text (de),text_fr
Owl,Creature,2,Draw 2 cards.,Eule,Kreatur,Ziehe 2 Karten.,Piochez 2 cartes.
Gale,Spell,1,Deal 1 :sword:.,Sturm,Zauber,Füge 1 :sword: zu.,
"""
TOML = """language = "en"
[decks.main]
back = "sigil-back"
{deck}
[languages.fr]
[languages.de]
title = "Wald"
decks.main = "Markt"
labels.cost = "Kosten"
{german}
"""
ELEMENT = 'format = 1\n[[element]]\ntype = "text"\nleft = 5\nright = 5\ntop = 5\nheight = 60\ntext = """{}"""\n'


@pytest.fixture
def wood(game):
    return lambda deck="", german="", **files: game(
        TOML.format(deck=deck, german=german), **{"main_csv": CARDS, **files}
    )


def drawing(shapes):
    """Everything but the type."""
    for shape in shapes:
        if isinstance(shape, Group | Shared):
            yield from drawing(shape.children)
        elif not isinstance(shape, Text):
            yield shape


def test_each_edition_prints_its_own_columns_alone(wood, lay_out):
    english, german = lay_out(wood()), lay_out(wood(), lang="de")
    assert english.text("Owl") == "CREATURE 2 COST Owl Draw 2 cards."
    assert german.text("Owl") == "KREATUR 2 KOSTEN Eule Ziehe 2 Karten."
    assert english.problems == german.problems == []
    assert lay_out(wood(), lang="de-AT").text("Owl") == german.text("Owl")


@pytest.mark.parametrize("template", ["plain", "sigil"])
def test_sigils_colours_and_icons_stay(wood, lay_out, template):
    english, german = (lay_out(wood(f'template = "{template}"'), lang=lang).face("Gale") for lang in ("en", "de"))
    ours, theirs = (list(drawing(face.shapes)) for face in (english, german))
    icon_in_text = 1
    assert len(ours) == len(theirs) > 20
    assert sum(one != other for one, other in zip(ours, theirs, strict=True)) <= icon_in_text


def test_a_game_that_declares_no_language_prints_every_column(game, lay_out):
    assert "Kreatur" in lay_out(game("[decks.main]", main_csv=CARDS)).text("Owl")


@pytest.mark.parametrize(
    ("source", "prints"),
    [
        ("{{ card.type }}", "Zauber"),
        ("{% if card.type == 'Spell' %}{{ card }}{% endif %}", "Sturm"),
        ("{{ card.cost if card.type | lower in ['spell'] else 0 }}", "1"),
        ("{{ card.cost if card.text.startswith('Deal') else 0 }}", "1"),
        ("{{ decks.main['Owl'].name | upper }} {{ card.name[:2] }}", "EULE St"),
        ("{{ card.name ~ '/' + card.type }} {{ '%s!' % card.name }}", "Sturm/Zauber Sturm!"),
        ("{{ {'Spell': 7, 'Creature': 8}[card.type] }} {{ deck.where(type='Creature') | listed }}", "7 Eule"),
        (
            "{{ deck.names | listed }}; {{ deck | map(attribute='type') | map('lower') | join('+') }}",
            "Eule und Sturm; kreatur+zauber",
        ),
        ("{{ card.text.split()[0] }} {{ card.type | length }}", "Füge 6"),
        ("{{ game.title }} {{ deck.title }} {{ 1 if deck.title == 'Main' }} {{ game.language }}", "Wald Markt 1 de"),
    ],
)
def test_expressions_compare_the_original_and_print_the_translation(wood, lay_out, source, prints):
    laid = lay_out(wood('template = "own"', templates__own_toml=ELEMENT.format(source)), lang="de")
    assert (laid.text("Gale"), laid.problems) == (prints, [])


def test_a_cell_that_names_an_icon_or_a_file_stays_and_needs_no_translation(wood, lay_out):
    cards = "name,item,item_de,mark\nOwl,sword,Schwert,shield\n"
    own = ELEMENT.format(":{{ card.item }}: {{ card.item }} :{{ card.mark }}:")
    laid = lay_out(wood('template = "own"', main_csv=cards, templates__own_toml=own), lang="de")
    assert (laid.text("Owl"), laid.problems) == ("Schwert", [])


def test_a_picture_can_be_replaced(wood):
    loaded = api.load(wood(main_csv="name,art,art_de\nOwl,a.png,b.png\n"), lang="de")
    assert loaded.decks["main"]["Owl"]["art"] == "b.png"


def test_cells_written_alike_may_be_translated_apart(wood, lay_out):
    laid = lay_out(wood(main_csv="name,text,text_de\nAa,Bank,Ufer\nBb,Bank,Geldhaus\n"), lang="de")
    assert (laid.text("Aa")[-4:], laid.text("Bb")[-8:]) == ("Ufer", "Geldhaus")


def test_a_templates_fixed_words(wood, lay_out):
    own = ELEMENT.format("{{ label }}: {{ 'big' if label == 'Range' else 0 }} {{ card.cost }}")
    deck = 'template = "own"\nvars.label = "Range"'
    laid = lay_out(wood(deck, templates__own_toml=own), lang="de")
    assert sorted((each.place.file[-9:], each.place.line) for each in laid.found("untranslated")) == [
        ("/own.toml", 8),
        ("game.toml", 7),
    ]
    words = """words."Range" = "Weite"
words."{{ label }}: {{ 'big' if label == 'Range' else 0 }} {{ card.cost }}" = \
"{{ card.cost }} {{ 'groß' if label == 'Range' else 0 }} {{ label }}"
"""
    laid = lay_out(wood(deck, words), lang="de")
    assert (laid.text("Owl"), laid.problems) == ("2 groß Weite", [])
    laid = lay_out(wood(deck, words.replace("'groß' if label == 'Range'", "'groß' if label == 'Weite'")), lang="de")
    assert "lacks `'Range'` and adds `'Weite'`" in laid.found("translation-differs")[0].message


def test_an_untranslated_cell_falls_back_and_stops_an_order(wood, lay_out):
    folder = wood(main_csv=CARDS.replace("Ziehe 2 Karten.", ""))
    laid = lay_out(folder, lang="de")
    assert laid.text("Owl").endswith("Draw 2 cards.")
    [found] = laid.found("untranslated")
    assert (found.severity, found.message[:12], found.place.line) == ("warning", '"Owl", text:', 2)
    ordered = api.validate(folder, lang="de", service="makeplayingcards")
    assert [each.code for each in ordered if each.severity == "error"] == ["untranslated"]


@pytest.mark.parametrize(
    ("original", "translation", "differs"),
    [
        ("Draw 2", "Ziehe 3", "lacks 2 and adds 3"),
        ("Gain +1", "Erhalte -1", "lacks +1 and adds −1"),
        ("Pay :sword: :sword:", "Zahle :sword:", "lacks :sword:"),
        ("Pay {cost}", "Zahle {name}", "lacks {cost} and adds {name}"),
        ("Pay 🔴", "Zahle 🔵", "lacks 🔴 and adds 🔵"),
        ("Pay 1,000 or 1.5, -2 on 2-4", "Bei 2 bis 4: −2, zahle 1,5 oder 1.000", None),
        ("Roll 2d6", "Wirf ٢W6", None),
    ],
)
def test_a_translation_that_says_something_else(wood, lay_out, original, translation, differs):
    laid = lay_out(wood(main_csv=f'name,name_de,text,text_de\nOwl,Eule,"{original}","{translation}"\n'), lang="de")
    expected = [f'"Owl", text: the translation {differs}'] if differs else []
    assert [each.message for each in laid.found("translation-differs")] == expected


def test_a_difference_stops_an_order_unless_it_is_allowed(wood):
    def errors(folder, **options):
        found = api.validate(folder, lang="de", service="makeplayingcards", **options)
        return [each.code for each in found if each.severity == "error"]

    cards = CARDS.replace("Ziehe 2", "Ziehe zwei")
    assert errors(wood(main_csv=cards)) == ["translation-differs"]
    assert errors(wood(main_csv=cards), allow=["translation-differs"]) == []
    assert errors(wood(german='allow = ["main[Owl].text"]', main_csv=cards)) == []


def test_a_setting_names_the_original_and_never_keeps_a_stale_translation(wood, lay_out):
    laid = lay_out(wood(), lang="de", settings={"main[Owl].cost": 7, "main[Owl].text": "Fly."})
    assert laid.text("Owl") == "KREATUR 7 KOSTEN Eule Fly."
    assert len(laid.found("untranslated")) == 1
    laid = lay_out(wood(), lang="de", settings={"main[Owl].text": "Fly.", "main[Owl].text_de": "Flieg."})
    assert (laid.text("Owl")[-6:], laid.problems) == ("Flieg.", [])


def test_changed_is_kept_for_each_language_and_names_the_original(wood, tmp_path):
    def changed(lang):
        return [removal.name for removal in api.build(folder, out=tmp_path, lang=lang, changed=True).remove]

    folder = wood()
    for lang in ("en", "de"):
        api.build(folder, out=tmp_path, lang=lang)
    wood(main_csv=CARDS.replace("Sturm", "Orkan"))
    assert (changed("en"), changed("de")) == ([], ["Gale"])
    wood(main_csv=CARDS.replace("Creature,2", "Creature,3"))
    assert changed("en") == changed("de") == ["Owl"]


PARTS = """[boards.map]
kind = "square"
title = "Glade"
columns = 2
rows = 2
template = "over"
marks = [{ at = "1,1", name = "Pond" }]
[pieces.wounds]
kind = "token"
label = "Wound"
[[checks]]
assert = "pieces.wounds.items[0].label == 'Wound' and decks.main['Owl'].type == 'Creature'"
"""
PARTS_IN_GERMAN = 'pieces.wounds.label = "Wunde"\nboards.map = { title = "Lichtung", marks = [{ name = "Teich" }] }'


def test_boards_pieces_and_documents(wood, pdf_text, tmp_path):
    over = ELEMENT.format("{{ spaces[0].name if spaces[0].name == 'Pond' and space('Pond').width }}!").replace(
        "height = 60", 'height = 5\ncolour = "white"'
    )
    folder = wood(PARTS, PARTS_IN_GERMAN, rulebook_md="English {{ decks.main['Owl'].text }}", templates__over_toml=over)
    kit = api.build(folder, out=tmp_path, lang="de")
    assert [each.message[:11] for each in kit.diagnostics if each.severity != "note"] == ["rulebook.md"]
    assert "Teich!" in pdf_text(kit, "boards")
    assert "Wunde" in pdf_text(kit, "pieces")
    assert "MARKT" in pdf_text(kit, "cards")
    (folder / "rulebook.de.md").write_text(
        "Deutsch {{ decks.main['Owl'].text }}\n\n{{ show_cards(decks.main['Gale']) }}"
    )
    rules = pdf_text(api.build(folder, out=tmp_path, lang="de", strict=True), "rules")
    assert ("Deutsch Ziehe 2 Karten." in rules, "Sturm" in rules) == (True, True)
    assert api.load(folder, lang="de").as_written.boards["map"].marks[0].name == "Pond"


def test_a_language_has_its_own_fonts(wood):
    folder = wood(german='fonts.display = "Fira Sans"')
    assert [api.load(folder, lang=lang).fonts.get("display") for lang in ("de", "fr")] == ["Fira Sans", None]


@pytest.mark.parametrize(
    ("german", "said"),
    [
        ('decks.mian = "x"', 'did you mean "main"'),
        ('needs = ["x"]', "does not match"),
        ('titel = "x"', 'did you mean "title"'),
        ("[languages.Deutsch]", "not a language tag"),
    ],
)
def test_a_bad_language_table_is_an_error_in_every_edition(wood, german, said):
    with pytest.raises(api.PnpError, match=said) as raised:
        api.load(wood(german=german))
    assert [each.place.line for each in raised.value.diagnostics if each.severity == "error"] == [12]


def test_odd_columns(wood, lay_out):
    cards = "name,name_de,text_en,text_de,flavor_de,name_it,card_id\nOwl,Eule,Hoot,Huhu,Oh je,Uhu,7\n"
    laid = lay_out(wood(main_csv=cards), lang="de")
    assert laid.text("Owl").endswith("Eule Huhu Card ID: 7")
    assert [(each.severity, each.message.split('"')[1]) for each in laid.found("language-column")] == [
        ("note", "name_it"),
        ("warning", "flavor_de"),
    ]
    assert "Hoot" in lay_out(wood(main_csv=cards)).text("Owl")


def test_a_bare_list(write, lay_out):
    laid = lay_out(write("cards.csv", CARDS), lang="de")
    assert laid.text("Owl") == "KREATUR 2 COST Eule Ziehe 2 Karten."
    assert any('column header "Cost"' in each.message for each in laid.found("untranslated"))
    laid = lay_out(write("karten.csv", "name,text\nEule,Ziehe 2 Karten.\n"), lang="de")
    assert (laid.problems, len(laid.found("untranslated"))) == ([], 1)


def test_a_region_of_the_games_own_language_needs_only_what_differs(game, lay_out):
    laid = lay_out(
        game('language = "en"\n[decks.main]', main_csv="name,text,text_en-US\nOwl,Grey,Gray\n"), lang="en-US"
    )
    assert (laid.text("Owl")[-8:], laid.problems) == ("Owl Gray", [])


def test_the_other_commands(pnp, wood):
    game = ["--game", wood(), "--lang", "de"]
    owl = pnp("show", *game, "--json").json["decks"]["main"]["cards"][0]
    assert (owl["name"], owl["fields"]["text"], owl["translated"]["text"]) == (
        "Owl",
        "Draw 2 cards.",
        "Ziehe 2 Karten.",
    )
    assert "Eule" in pnp("show", *game).out
    assert pnp("odds", *game, "--draw", "1", "--where", "type == 'Spell'").status == 0
    files = pnp("export", *game, "--to", "tts", "--json").json["files"]
    with open(next(file["path"] for file in files if file["path"].endswith(".json")), encoding="utf-8") as saved:  # noqa: PTH123
        assert '"Nickname": "Eule"' in saved.read()


def test_bots_play_the_same_game_in_any_language(pnp):
    for command in (["simulate", "--games", "3", "--jobs", "1"], ["play", "--watch"]):
        runs = [pnp(*command, "--game", "lords-of-time", "--seed", "1", *lang) for lang in ([], ["--lang", "fr"])]
        assert runs[0].status == 0
        assert runs[0].out == runs[1].out


@pytest.mark.parametrize(
    "header", ["Name (de),Name", "name_de,name", "Name (de),Title", "name_de,name_en", "Creature (de),Creature"]
)
def test_a_translation_never_wins_the_title(wood, lay_out, header):
    folder = wood(main_csv=f"{header},cost\nEule,Owl,1\nFuchs,Fox,2\n")
    english, german = (lay_out(folder, lang=lang, settings={"main[Owl].cost": 5}) for lang in ("en", "de"))
    assert (english.text("Owl"), german.text("Owl")) == ("O MAIN 5 COST Owl", "E MARKT 5 KOSTEN Eule")
    assert not german.found("language-column") + german.found("untranslated")


def test_a_declared_document_and_its_title(wood, pdf_text, tmp_path):
    folder = wood("[documents.lore]", lore_md="Old.", lore_de_md="Alt.")
    assert [each.message[:6] for each in api.validate(folder, lang="de") if each.code == "untranslated"] == ['"Lore"']
    kit = api.build(wood("[documents.lore]", 'words.Lore = "Sagen"'), out=tmp_path, lang="de", strict=True)
    assert "Alt. Wald · Sagen" in pdf_text(kit, "document")
