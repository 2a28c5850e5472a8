"""Slips that would print a kit unlike the one that was meant."""

import pytest

DECK = "[decks.c]\n"
SIGIL = DECK + 'template = "sigil"\nback = "sigil-back"\n'
OWN = DECK + 'template = "own"\n'
RECT = '[[element]]\nid = "a"\ntype = "rect"\n'


@pytest.fixture
def found(pnp, write):
    def run(toml, files):
        for name, text in {"c.csv": "name\nAnt\nBee\n", "game.toml": toml, **files}.items():
            write(f"g/{name}", text)
        return [d for d in pnp("validate", "--game", "g", "--json").json["diagnostics"] if d["severity"] != "note"]

    return run


def own(text):
    return {"templates/own.toml": text}


@pytest.mark.parametrize(
    ("toml", "files", "code", "place", "hint"),
    [
        (DECK, {"loot.csv": "name\nGem"}, "unused-file", ("loot.csv", None), "[decks.loot] to"),
        (DECK, {"Units.csv": "name\nGem"}, "unused-file", ("Units.csv", None), '[units] with file = "Units.csv"'),
        (DECK, {"rules.md": "# Rules"}, "unused-file", ("rules.md", None), "rulebook.md"),
        (DECK, {"refrence.md": "# Aid"}, "unused-file", ("refrence.md", None), "reference.md"),
        ('icon = "anchr"\n' + DECK, {}, "unknown-icon", ("game.toml", 1), '"anchor"'),
        (SIGIL + 'icon = "anchr"', {}, "unknown-icon", ("game.toml", 4), '"anchor"'),
        (SIGIL + 'vars.kind_icon = "anchr"', {}, "unknown-icon", ("game.toml", 4), '"anchor"'),
        (SIGIL + 'vars.accent = "reed"', {}, "bad-expression", ("game.toml", 4), '"red"'),
        (SIGIL + 'vars.text_height = "tall"', {}, "bad-expression", ("game.toml", 4), "check"),
        (SIGIL + 'vars.badge_lable = "Cost"', {}, "unused-name", ("game.toml", 4), '"badge_label"'),
        (SIGIL + "vars.width = 20", {}, "shadowed-name", ("game.toml", 4), "rename"),
        (OWN, own('extends = "sigil"\n[low]\nacent = "ink"'), "unused-name", ("templates/own.toml", 3), '"accent"'),
        (OWN, own("[vars]\ncard = 1"), "shadowed-name", ("templates/own.toml", 2), "rename"),
        (OWN, own(RECT + 'when = "card.count > 1"'), "bad-value", ("templates/own.toml", 4), "{{ card.count > 1 }}"),
        (OWN, own(RECT + "width = -5"), "bad-value", ("templates/own.toml", 4), "0 or more"),
        (SIGIL + 'vars.title = "{{ card.name.upper }}"', {}, "bad-expression", ("game.toml", 4), "check"),
        (SIGIL + 'vars.title = "The {{ card.name.upper }}"', {}, "bad-expression", ("game.toml", 4), "check"),
        (OWN, own(RECT * 2), "duplicate-id", ("templates/own.toml", 5), "rename"),
        (OWN, own(RECT + "after = 1"), "unknown-name", ("templates/own.toml", 1), "none"),
        (OWN, own(RECT + 'fil = 1\n[[element]]\ntype = "rect"\nafter = "a"'), "unknown-key", None, '"fill"'),
        (DECK + '[fonts]\ndispaly = "Play"', {}, "unused-name", ("game.toml", 3), '"display"'),
        (DECK + '[fonts]\nheading = "Play"', {}, "unused-name", ("game.toml", 3), "body and display"),
        (DECK + '[colours]\nboarder = "red"', {}, "unused-name", ("game.toml", 3), '"border"'),
        ('[pieces.p]\nkind = "card"\ntemplate = "sigil"\nvars.txt = "a"\n' + DECK, {}, "unused-name", None, '"text"'),
    ],
)
def test_a_slip_is_told_once_where_it_was_made(found, toml, files, code, place, hint):
    (told,) = [each for each in found(toml, files) if each["code"] == code or code != "shadowed-name"]
    assert told["code"] == code
    assert place is None or (told["file"].replace("\\", "/").removeprefix("g/"), told["line"]) == place
    assert hint in told["hint"]


@pytest.mark.parametrize(
    ("toml", "files"),
    [
        (DECK, {"_ideas.csv": "name\nGem", "README.md": "Mine", "notes.md": "Mine"}),
        (DECK + 'file = "c.csv"', {"c.tsv": "name\nGem"}),
        (DECK, {"rulebook.md": "# Rules", "old-rules.md": "# Rules"}),
        (SIGIL + 'vars = { back_title = "Ants", a = 1, badge = "{{ a }}" }', {}),
        (OWN, own("[vars]\ngap = 1") | {"templates/other.toml": 'extends = "own"\n[vars]\nx = "{{ gap }}"'}),
        (DECK + 'colour = "reds"\n[colours]\nreds = "#800"\nspare = "#123"', {}),
    ],
)
def test_what_is_meant_is_left_alone(found, toml, files):
    assert found(toml, files) == []


@pytest.mark.parametrize(
    "template",
    [
        '[[element]]\ntype = "rect"\nfor_each = "{{ range(500) }}"\n' * 40,
        '[[element]]\ntype = "text"\ntext = "{{ card.name * 300000 }}"',
        "[vars]\nv0 = [1]\n"
        + "".join(f"v{n + 1} = [" + f'"{{{{ v{n} }}}}", ' * 30 + "]\n" for n in range(12))
        + '[[element]]\ntype = "line"\npoints = "{{ v12 }}"',
    ],
    ids=["items", "text", "variables"],
)
def test_work_that_a_template_multiplies_is_refused_once(found, template):
    assert [each["code"] for each in found(OWN, own(template))] == ["limit"]


def test_a_stray_comma_is_one_fault_and_not_a_bad_quantity_too(pnp, write):
    write("cards.csv", "name,text,qty\nSling,Hit,2\nArmoury,Swords, shields,3\n")
    found = pnp("build", "--game", "cards.csv", "--json").json["diagnostics"]
    assert [(each["code"], each["line"]) for each in found if each["severity"] == "error"] == [("extra-cells", 3)]
