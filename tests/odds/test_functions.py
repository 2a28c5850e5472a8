"""The odds that expressions may ask for, against figures worked out separately for the bundled games."""

from fractions import Fraction
from functools import cache

import pytest

import pnp
from pnp.diagnostics import PnpError
from pnp.expressions.compiled import Expression
from pnp.expressions.views import game_scope
from pnp.odds.scope import odds_scope


@cache
def scope(game_id, *variants):
    game = pnp.load(game_id, variants=variants)
    return game_scope(game) | odds_scope(game)


def ask(source, game="keys-of-chronos", *variants):
    return Expression(source, bare=True)(scope(game, *variants))


@pytest.mark.parametrize(
    ("source", "figure"),
    [
        ("draw(decks.mission, 6, distinct='name').exactly(6)", "1024/33649"),
        ("draw('mission', 6, distinct='name').exactly(2)", "15/4807"),
        ("draw(decks.mission, 6, distinct='name').exactly(5)", "11520/33649"),
        ("draw(decks.item, 2, sum='energy').at_least(11)", "1/130"),
        ("draw(decks.item, 3, sum='energy').at_least(11)", "1977/4940"),
        ("draw(decks.item, 4, sum='energy').at_least(11)", "43607/45695"),
        ("draw(decks.item, 5, sum='energy').at_least(11)", "1"),
        ("draw(decks.monster.where('energy'), 1, sum='energy').mean", "157/27"),
        ("draw(decks.key, 1, where='name == params.blank').exactly(1)", "2/5"),
        ("duel(chance('d12 <= 1'), chance('d12 <= 5'))", "7/62"),
        ("duel(chance('d12 <= 7'), chance('die <= m', die='d' ~ params.die, m=5))", "49/74"),
        ("duel(chance('d12 <= 13'), fraction(5, 12))", "1"),
        ("duel(1, 1)", "0"),
        ("chance('d10!o + lead > d10', lead=-18)", "1/1000"),
        ("chance('d10!o + lead == d10', lead=-8)", "9/500"),
        ("chance('d10!o + lead < d10', lead=3)", "21/100"),
        ("chance('d10!o + d10 - 10 > d10')", "407/2000"),
        ("roll('(d20 + 30 >= 40) * 25').mean", "55/4"),
        ("tries(2, chance('d20 + 25 >= 32')).at_least(1)", "91/100"),
        ("tries(3, 0.7).at_least(2)", "98/125"),
        ("streak(chance('d6 < 5'), 6).exactly(3)", "8/81"),
        ("streak(chance('d6 < 5'), 6).exactly(6)", "64/729"),
        ("2 * streak(chance('d6 < 2'), 6).mean", "9331/23328"),
        ("streak(chance('d6 < 3'), 6, rerolls=1).at_most(0)", "8/9"),
        ("2 * streak(chance('d6 < 5'), 6, rerolls=1).mean", "5320/2187"),
        ("roll('10 - d6!').at_most(3)", "1/6"),
    ],
)
def test_exact_figures(source, figure):
    found = ask(source)
    assert isinstance(found, Fraction)
    assert str(found) == figure


def test_variants_change_the_odds():
    assert ask("draw(decks.mission, 6, distinct='name').exactly(6)", "keys-of-chronos", "as-published") == 0


def test_a_twist_lies_at_the_bottom_of_the_marauders():
    assert ask("""draw(decks.marauder, 1, where="type == 'twist'").exactly(1)""", "dr-who") == Fraction(17, 45)


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("chance('2d6')", "bad-expression"),
        ("chance('2d > 3')", "bad-dice"),
        ("chance('d6 > n', n=none)", "empty-value"),
        ("chance('d6 > n', n=1.5)", "bad-expression"),
        ("duel(2, 0.5)", "bad-expression"),
        ("fraction(1, 0)", "bad-expression"),
        ("draw('mision', 1)", "unknown-name"),
        ("draw(decks.key, 41)", "bad-draw"),
        ("roll('d6').chances", "unknown-name"),
        ("roll('1000d1000')", "limit"),
        ("roll('2000d6')", "limit"),
        ("tries(5000, 0.5)", "limit"),
        ("tries(200, fraction(1, 7 ** 300))", "limit"),
    ],
)
def test_misuse(source, code):
    with pytest.raises(PnpError) as raised:
        ask(source)
    assert [found.code for found in raised.value.diagnostics] == [code]
