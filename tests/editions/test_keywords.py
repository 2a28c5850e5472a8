"""Keywords: bold in rules text, with their reminders."""

import pytest

import pnp as api
from pnp.diagnostics import Place
from pnp.model.keywords import Glossary, Keyword

KEYWORDS = """name,reminder,icon,also
Flying,Only fliers block it.,feather,
Strike,It deals damage.,,
First strike,It hits before others.,,
Armour {n},Prevent {n} damage.,,
Stun,It skips a turn.,,"Stunned, Stuns"
Sword,A blade.,,
"""
TOML = '[keywords]\nfile = "keywords.csv"\n[decks.main]\n'
OWN = """format = 1
[[element]]
type = "text"
left = 5
right = 5
top = 5
height = {height}
text = "{{{{ card.name }}}}: {{{{ card.text }}}}"
then = [{{ text = "{{{{ card.flavour }}}}" }}]
"""


@pytest.fixture
def card(game, lay_out):
    def laid(text, name="Owl", toml=TOML, more="", **files):
        cards = f'name,text,flavour\n{name},"{text}",Flying is fun\n{more}'
        return lay_out(game(toml, **{"keywords_csv": KEYWORDS, "main_csv": cards, **files}))

    return laid


@pytest.mark.parametrize(
    ("text", "bold"),
    [
        ("It gains flying now", ["flying"]),
        ("It has First strike too", ["First strike"]),
        ("A lucky strike", ["strike"]),
        ("Strikers and highflying things", []),
        ("Pay 1 :sword: now", []),
        ("It is stunned now", ["stunned"]),
        ("Gain Armour 12 now", ["Armour 12"]),
        ("Gain *Flying* now", ["Flying"]),
        ("Find the Flying Carpet now", []),
    ],
)
def test_what_is_bold(card, text, bold):
    assert card(text, more="Flying Carpet,,\n").bold("Owl") == bold


def test_reminders_end_the_rules_once_each_before_the_flavour(card):
    text = card("Armour 2 and Flying and flying").text("Owl")
    assert text.endswith("(Armour 2: Prevent 2 damage.) (Flying: Only fliers block it.) Flying is fun")


def test_a_template_of_ones_own_sets_keywords_in_the_text_alone(card):
    laid = card("Stun a foe", "Strike", TOML + 'template = "own"', templates__own_toml=OWN.format(height=60))
    assert laid.bold("Strike") == ["Stun"]
    assert laid.text("Strike") == "Strike: Stun a foe (Stun: It skips a turn.) Flying is fun"


def test_a_tight_card_drops_the_reminder_with_a_note(card):
    laid = card("Stun a foe", toml=TOML + 'template = "own"', templates__own_toml=OWN.format(height=8.5))
    assert laid.text("Owl") == "Owl: Stun a foe Flying is fun"
    assert [(each.severity, each.place.line) for each in laid.found("dropped-reminder")] == [("note", 2)]
    assert not laid.problems


def test_a_decks_text_variable_is_rules_text(card):
    laid = card("Stun it", toml=TOML + 'template = "sigil"\nvars.text = "It is flying. {{ card.text }}"')
    assert laid.bold("Owl") == ["flying", "Stun"]
    assert laid.text("Owl").count("It skips a turn") == 1
    assert not [each for each in laid.found("unused-keyword") if "Flying" in each.message]


def test_the_options(card):
    laid = card("Stun a flying foe", toml="[keywords]\nreminders = false\nmatch_case = true\n[decks.main]")
    assert (laid.bold("Owl"), "skips" in laid.text("Owl")) == (["Stun"], False)
    assert card("Stun", toml='[keywords]\ncolumns = ["flavour"]\n[decks.main]').bold("Owl") == ["Flying"]
    with pytest.raises(api.PnpError, match='did you mean "text"'):
        card("Stun", toml='[keywords]\ncolumns = ["txt"]\n[decks.main]')


def test_the_cell_itself_is_unchanged(game):
    loaded = api.load(game(TOML, keywords_csv=KEYWORDS, main_csv="name,text\nOwl,Flying\n"))
    assert loaded.decks["main"]["Owl"]["text"] == "Flying"


def test_a_script_without_spaces(game):
    loaded = api.load(game(TOML, keywords_csv="name,reminder\n飛行,x\n", main_csv="name,text\nOwl,これは飛行を持つ\n"))
    assert loaded.decks["main"]["Owl"].wording("text").shown == "これは<B>飛行</B>を持つ"


def test_near_misses_and_unused_keywords_are_notes(card):
    laid = card("Flyng and Armour. It strikes. Stun a string of stars. Frist strike")
    near = [each.message.split('"')[3] for each in laid.found("near-keyword")]
    assert sorted(near) == ["Armour", "Flyng", "strikes"]
    unused = {each.message.split('"')[1]: each.place.line for each in laid.found("unused-keyword")}
    assert unused == {"Flying": 2, "First strike": 4, "Armour {n}": 5, "Sword": 7}
    assert not laid.problems
    assert not laid.found("foreign-markup")


def test_faults_in_the_list_are_located(card):
    laid = card("x", keywords_csv="name,reminder,icon\nStun,a,no-such-icon\nStun,b,\n")
    assert {(each.code, each.place.line) for each in laid.review.diagnostics if each.severity == "error"} == {
        ("unknown-icon", 2),
        ("duplicate-name", 3),
    }
    with pytest.raises(api.PnpError, match="cannot be a keyword"):
        card("x", keywords_csv="name,reminder\n{n},a\n")


def test_the_rulebook_lists_them(game, pdf_text, tmp_path):
    rules = "{{ show_keywords() }}\n\n{% for k in keywords %}{{ k.name }}; {% endfor %}"
    kit = api.build(game(TOML, keywords_csv=KEYWORDS, main_csv="name\nOwl\n", rulebook_md=rules), out=tmp_path)
    assert "Armour N: Prevent N damage. First strike: It hits before others." in pdf_text(kit, "rules")
    assert "Armour N; First strike; Flying; Strike; Stun; Sword;" in pdf_text(kit, "rules")


def test_a_new_reminder_changes_only_its_cards(game, tmp_path):
    cards = "name,text\nOwl,Flying\nFox,Stun\n"
    api.build(game(TOML, keywords_csv=KEYWORDS, main_csv=cards), out=tmp_path)
    kit = api.build(game(TOML, keywords_csv=KEYWORDS.replace("a turn", "a go")), out=tmp_path, changed=True)
    assert [removal.name for removal in kit.remove] == ["Fox"]


GERMAN = "name,reminder,name_de,reminder_de,also_de\nStun,It skips a turn.,Betäuben,Es setzt aus.,betäube\n"


def test_keywords_are_matched_in_the_language_in_force(game, lay_out):
    cards = "name,text,text_de\nOwl,Stun it,Betäube es\nFox,Stun it,Lähme es\nElk,Stun me,\n"
    laid = lay_out(game(TOML, keywords_csv=GERMAN, main_csv=cards), lang="de")
    assert laid.text("Owl").endswith("Betäube es (Betäuben: Es setzt aus.)")
    assert laid.bold("Owl") == ["Betäube"]
    assert laid.text("Elk").endswith("Stun me (Stun: It skips a turn.)")
    assert [each.message for each in laid.found("translation-differs")] == [
        '"Fox", text: the translation lacks the keyword "Stun"'
    ]


def test_many_amounts_do_not_stall_on_a_long_number():
    name = "{a}{b}{c}{d}{e}{f}{g}{h}{i}x"
    glossary = Glossary((Keyword(name, "", "", (name,), Place()),))
    assert (glossary.keywords_in("1" * 200), len(glossary.keywords_in("+1" * 9 + "x"))) == ([], 1)
