"""Versions, and what --changed counts and says."""

import pytest

from tests.pdfs import text_of
from tests.printing import element

ROWS = "name,count,cost,note\nCinder Knight,2,3,a\nMend,3,1,b\nPot,1,2,c\n"
FACE = element("text", left=5, right=5, top=5, height=20, text='"{{ card.name }} {{ card.cost }}"')


@pytest.fixture
def build(pnp, write):
    def run(rows=ROWS, footer='""', version="0.4", changed=True, **keys):
        write("g/main.csv", rows)
        write("g/templates/own.toml", FACE + element("text", left=5, right=5, bottom=5, height=9, text=footer, **keys))
        write("g/game.toml", f'version = "{version}"\n[decks.main]\ntemplate = "own"\nback = "own"')
        return pnp("build", "--game", "g", "--json", *["--changed"] * changed)

    return run


def test_the_version_prints_on_cards_in_the_guide_and_in_the_rulebook(build, write):
    write("g/rulebook.md", "# Rules\n\nPlay.\n")
    files = {
        file["role"]: text_of(file["path"])
        for file in build(footer='"v{{ game.version }}"', changed=False).json["files"]
    }
    assert ["v0.4" in files["cards"], "Version 0.4" in files["guide"], "Version 0.4" in files["rules"]] == [True] * 3


@pytest.mark.parametrize("total", ["deck.size", "deck.cards | length"])
def test_the_version_and_the_total_are_no_change(build, total):
    footer = f'"{{{{ game.version }}}} {{{{ card.number }}}}/{{{{ {total} }}}}"'
    build(footer=footer, changed=False)
    run = build(ROWS.replace("Mend,", "Axe,1,4,d\nMend,"), footer, "0.5")
    assert ([(each["name"], each["text"]) for each in run.json["changes"]], run.json["remove"]) == (
        [("Axe", "new")],
        [],
    )
    assert "0.5 2/" in text_of(run.json["files"][0]["path"])


def test_an_exempt_element_is_no_change_and_its_neighbour_still_is(build):
    keys = {"footer": '"{{ card.note }}"', "compare": "false"}
    build(changed=False, **keys)
    assert build(ROWS.replace(",b", ",x"), **keys).json["changes"] == []
    assert [each["name"] for each in build(ROWS.replace("1,b", "9,b"), **keys).json["changes"]] == ["Mend"]


def test_what_changed_is_said_on_screen_in_json_and_on_a_sheet(build):
    build(changed=False)
    run = build("name,count,cost,note\nCinder Knight,2,5,a\nMend,1,1,b\n")
    knight, *others = run.json["changes"]
    assert (knight["add"], knight["remove"], knight["cells"]) == (2, 2, [{"column": "cost", "old": "3", "new": "5"}])
    assert [each["text"] for each in others] == ["count 3 → 1", "no longer in the deck"]
    assert "Cinder Knight: cost 3 → 5" in run.err
    (sheet,) = (file["path"] for file in run.json["files"] if file["role"] == "change-list")
    assert "Cinder Knight Main cost 3 → 5 2 2" in text_of(sheet)


def test_a_changed_template_is_a_change_of_look(build):
    build(changed=False)
    assert {each["text"] for each in build(footer='"New"').json["changes"]} == {"its look has changed"}
