"""Expressions in documents: what they print, and how they fail."""

import pytest

from pnp.diagnostics import PnpError


def test_numbers_come_from_the_game(typeset):
    done = typeset("Deal **{{ params.hand }}** of the {{ decks.ship.size | counted('ship') }}.")
    assert "Deal 5 of the 5 ships." in done.text
    assert done.found == []


@pytest.mark.parametrize(
    "value",
    ["# Big", "a | b", "1. First", "- dash", "> quote", "[a](b)", "![a](b.png)", "`tick`", "&amp;", "_x_", "2*3*4",
     "{{ 7 * 7 }}", "<!-- hide", "---", "back\\slash", '"inch"'],
)  # fmt: skip
def test_a_value_stays_text(typeset, value):
    done = typeset("{{ v }}\n\n| Head | Next |\n|-|-|\n| {{ v }} | end |\n\n`{{ v }}` -->", v=value)
    assert done.text.count(value) == 3
    assert f"{value} end" in done.text
    assert done.found == []


def test_a_value_with_blank_lines_stays_in_its_cell(typeset):
    done = typeset("| A | B |\n|-|-|\n| left | {{ v }} |", v="top\n\n## under")
    assert done.find("##under")[1] == pytest.approx(done.find("top")[1], abs=0.5)


def test_a_value_cannot_forge_a_slot(typeset):
    assert typeset("{{ 'secret' }} {{ v }}", v="\ufdd099\ufdd1 \ufdd2").text.count("secret") == 1


def test_a_value_takes_the_markup_of_a_cell(typeset):
    done = typeset("{{ v }} :{{ icon }}: end", v="**Bold** :skull: *slant*", icon="anchor")
    assert "Bold slant end" in done.text


def test_macros_and_blocks_write_markdown(typeset):
    source = "{% macro row(a) %}\n| {{ a }} | x |\n{% endmacro %}\n{% set top %}## Top{% endset %}\n"
    done = typeset(source + "{{ top | trim }}\n\n| A | B |\n|-|-|\n{{ row('p|q') }}")
    assert "TOP A B p|q x" in done.text


def test_a_loop_may_number_a_list(typeset):
    done = typeset("{% for ship in decks.ship %}\n{{ loop.index }}. {{ ship.name }}\n{% endfor %}")
    assert "Cutter" in done.text and "1." not in done.text


def test_every_failing_expression_is_reported_with_its_line(typeset):
    done = typeset(
        "# Title\n{{ params.hnad }}\n\n{% if decks.boat.size %}\nx\n{% endif %}\n"
        "{% for ship in decks.ship %}\n{{ ship.sped }} {{ 1 / 0 }}\n{% endfor %}\n"
        "{% set best = decks.ship['Cuter'].speed %}\n{{ best + 1 }}\n{{ show_board('by') }}\n{{ 3 | nofilter }}"
    )
    assert done.pages == 0
    assert [line for _, line in done.faults] == [2, 4, 8, 8, 10, 12, 13]
    assert [found.hint for found in done.found[:3:2]] == ['did you mean "hand"?', 'did you mean "speed"?']


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("{{ 1 + }}", "bad-expression"),
        ("{{ show_cards('Cutter') }}", "bad-expression"),
        ("{{ show_cards(decks.ship['Yawl']) }}", "unknown-name"),
        ("{{ show_cards(decks.ship[0], height='tall') }}", "bad-expression"),
        ("{{ show_pieces('coin') }}", "unknown-name"),
        ("{{ show_components(notes={'boat': 'x'}) }}", "unknown-name"),
        ("{{ show_rulings }}", "bad-expression"),
        ("{{ 'see ' ~ show_rulings() }}", "bad-expression"),
        ("{{ columns(9) }}", "bad-expression"),
        ("{% include 'game.toml' %}", "bad-expression"),
        ("{% for n in range(9999) %}{{ 'x' * 9999 }}{% endfor %}", "limit"),
        ("{% for n in range(9999) %}{{ show_cards(decks.ship) }}{% endfor %}", "limit"),
        ("| A |\n|-|\n| one | two |", "bad-markdown"),
        ("## {{ show_rulings() }}", "bad-markdown"),
        ("    {{ show_rulings() }}", "bad-markdown"),
        ("> [!EXAMPEL]", "bad-markdown"),
        ("- {{ page_break() }}", "bad-markdown"),
        ("> " * 50 + "deep", "limit"),
        ("![](../../outside.png)", "outside-folder"),
        ("![](art/lost.png)", "missing-art"),
        ("An :ancor: here", "unknown-icon"),
    ],
)
def test_a_fault_names_its_line(typeset, source, code):
    done = typeset("{% for n in range(5) %}\nfiller\n\n{% endfor %}\n" + source)
    assert done.faults == [(code, 5 + source.count("\n"))]
    assert done.found[0].place.file.endswith("rulebook.md")
    assert done.found[0].hint


def test_too_many_pages_are_refused(typeset):
    with pytest.raises(PnpError, match="limit of 200 pages"):
        typeset("{% for n in range(300) %}\nx\n\n{{ page_break() }}\n\n{% endfor %}")
