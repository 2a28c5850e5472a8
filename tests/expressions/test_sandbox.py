from fractions import Fraction

import pytest

import pnp
from pnp.diagnostics import Place, PnpError
from pnp.expressions.budget import sharing
from pnp.expressions.compiled import Expression, matches
from pnp.expressions.values import CardView
from pnp.expressions.views import game_scope
from pnp.odds.functions import duel


def failure(source, scope=None, **options):
    with pytest.raises(PnpError) as caught:
        Expression(source, Place("t.toml", 3), **options)(scope or {})
    return caught.value.diagnostics[0]


@pytest.fixture
def deck(write):
    return pnp.load(write("d.csv", "name,count,power,items\nA,2,+10,x\nB,1,,y\nC,3,007,z\n")).decks["d"]


def test_a_lone_expression_keeps_its_type_and_text_is_a_string():
    assert Expression("{{ 2 + 3 }}")({}) == 5
    assert Expression("{{ 2 }} and {{ 6 / 2 }}{{ none }}")({}) == "2 and 3"


def test_a_cell_prints_as_typed_and_adds_as_a_number(deck):
    assert Expression("{{ card.power }} {{ card.power + 1 }}")({"card": CardView(deck["A"])}) == "+10 11"


def test_a_column_may_share_a_name_with_a_method(deck):
    assert Expression("{{ card.items }}")({"card": CardView(deck["B"])}) == "y"


def test_an_empty_cell_matches_no_comparison(deck):
    assert [card.name for card in deck if matches("power > 5", card)] == ["A", "C"]


def test_decks_count_copies():
    scope = game_scope(pnp.load("keys-of-chronos"))
    source = "[decks.monster.total('energy'), decks.monster.where('energy > 6').size, decks.key.count('Key 6')]"
    assert Expression(source, bare=True)(scope) == [157, 6, 4]


@pytest.mark.parametrize(
    "source",
    [
        "{{ 'x' * 10**7 }}",
        "{{ 9 ** (9 ** 9) }}",
        "{{ [[0] * 2000] * 2000 }}",
        "{{ range(10**9) | list }}",
        "{{ '%99999999d' % 1 }}",
        "{{ '%*d' | format(10**9, 1) }}",
        "{{ ('x' * 2000) | replace('x', 'y' * 2000) }}",
        "{{ range(2000) | join('y' * 2000) }}",
        "{% set r = range(2000) %}{% for a in r %}{% for b in r %}{% endfor %}{% endfor %}",
        "{% for a in range(200000) %}0123456789{% endfor %}",
        "{% set a = 'xx' %}" + "{% set a = a ~ a %}" * 30,
        "{% set a = [1] %}" + "{% set a = [a, a] %}" * 40,
        "{% set a = 99 %}" + "{% set a = a * a %}" * 40,
        "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}",
        "{{ " + "(" * 3000 + "1" + ")" * 3000 + " }}",
    ],
    ids=lambda source: source[:40],
)
def test_too_much_work_is_refused(source):
    assert failure(source).code == "limit"


@pytest.mark.parametrize(
    "work",
    [
        "text | wordcount",
        "text.count('b')",
        "text.strip('b' * 20000)",
        "text | trim('b' * 20000)",
        "'b' in text",
        "text is lower",
        "-1 in items",
        "-1 is in items",
        "items == items",
        "items[1:]",
        "items * 0",
        "items.count(1)",
        "big / (big - 1)",
        "duel(big, big)",
        "([big] * 20) | sum",
    ],
)
def test_a_loop_pays_for_the_size_of_what_it_works_on(work):
    scope = {"text": "a " * 100_000, "items": [0] * 50_000, "big": Fraction(7**3000, 7**3000 + 2), "duel": duel}
    assert failure(f"{{% for i in range(2000) %}}{{% set x = {work} %}}{{% endfor %}}", scope).code == "limit"


def test_costly_runs_share_one_budget_and_cheap_ones_go_on():
    costly, cheap = Expression("{{ range(900000) | length }}"), Expression("{{ range(100) | length }}")
    with sharing():
        assert [costly({}) for _ in range(11)] == [900_000] * 11
        with pytest.raises(PnpError, match="ten million steps in all"):
            costly({})
        assert cheap({}) == 100
    assert costly({}) == 900_000


@pytest.mark.parametrize("source", ["{{ 1e308 * 10 }}", "{{ 'nan' | float }}", "{{ [(1,)] | sum(none, ()) }}"])
def test_sums_give_only_usable_numbers(source):
    assert failure(source).code == "bad-expression"


@pytest.mark.parametrize(
    "source",
    [
        "{{ ''.__class__ }}",
        "{{ card.card }}",
        "{{ card['__init__'] }}",
        "{{ card.card.place }}",
        "{{ range.__globals__ }}",
        "{{ 'a'.ljust(10) }}",
        "{{ '{0}'.format(card) }}",
        "{{ card | attr('card') }}",
        "{{ [card] | map(attribute='card') | first }}",
        "{% include 'game.toml' %}",
    ],
)
def test_python_objects_and_files_are_out_of_reach(source, deck):
    assert failure(source, {"card": CardView(deck["A"])}).code in ("unknown-name", "bad-expression")


def test_an_unknown_name_gets_a_suggestion(deck):
    found = failure("{{ card.powr }}", {"card": CardView(deck["A"])})
    assert (found.code, found.place.line, found.hint) == ("unknown-name", 3, 'did you mean "power"?')


def test_a_document_names_the_line_at_fault():
    assert failure("one\ntwo\n\n{{ nothing }}\n", document=True).place.line == 4
    assert failure("one\n{% if %}\n", document=True).place.line == 2
