"""Odds of draws, against every possible hand."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.diagnostics import Place, PnpError
from pnp.model.deck import Card, Column, Deck
from pnp.odds import dealing
from pnp.odds.draws import draw_odds
from pnp.odds.needs import need_odds, terms_of


def deck_of(rows):
    cards = (
        Card("test", f"Card {n}", count, n, {"power": value}, {"power": str(value)}, Place("test.csv", n + 1))
        for n, (value, count) in enumerate(rows, 1)
    )
    return Deck("test", "Test", tuple(cards), (Column("power", "Power"),))


def every_hand(deck, draw, score):
    hands = combinations([card["power"] for card in deck.copies()], draw)
    scores = Counter(score([value for value in hand if value is not None]) for hand in hands)
    return {outcome: Fraction(number, scores.total()) for outcome, number in scores.items()}


ROWS = st.lists(st.tuples(st.sampled_from([None, -2, 0, 1, 3, 4, 0.1, 2.5]), st.integers(1, 3)), min_size=1, max_size=5)


@pytest.mark.parametrize("quick", [0, 10**9], ids=["packed", "icepool"])
@given(rows=ROWS, draw=st.integers(0, 15))
def test_against_brute_force(quick, rows, draw):
    deck = deck_of(rows)
    draw %= deck.size + 1
    questions = [
        ({"where": "power > 1"}, lambda hand: sum(value > 1 for value in hand)),
        ({"total": "power"}, lambda hand: sum(Fraction(str(value)) for value in hand)),
        ({"total": "Power", "where": "power < 2"}, lambda hand: sum(Fraction(str(v)) for v in hand if v < 2)),
        ({"distinct": "power"}, lambda hand: len(set(hand))),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dealing, "_QUICK", quick)
        for question, score in questions:
            assert draw_odds(deck, draw, **question).chances == every_hand(deck, draw, score)


def test_seven_from_a_hundred_with_tens_of_thousands_of_totals():
    squares = [n * n for n in range(100)]
    found = draw_odds(deck_of((value, 1) for value in squares), 7, total="power")
    assert found.mean == Fraction(7 * sum(squares), 100)
    assert found.chances[sum(squares[-7:])] == Fraction(1, comb(100, 7))


def test_a_thousand_pairs():
    found = draw_odds(deck_of((value, 2) for value in range(1000)), 7, distinct="power")
    assert found.chances[7] == Fraction(comb(1000, 7) * 2**7, comb(2000, 7))


@pytest.mark.parametrize(
    ("rows", "draw", "question", "code", "line"),
    [
        ([(1, 2)], 3, {"total": "power"}, "bad-draw", None),
        ([(1, 2)], 1, {"total": "powr"}, "unknown-name", None),
        ([(1, 2)], 1, {"where": "powr > 1"}, "unknown-name", None),
        ([(1, 2)], 1, {"where": "power = 1"}, "bad-expression", None),
        ([(1, 2), ("X", 1)], 1, {"total": "power"}, "wrong-type", 3),
        ([(1, 2), ("X", 1)], 1, {"where": "power > 0"}, "bad-expression", 3),
        ([(3**n, 1) for n in range(100)], 7, {"total": "power"}, "limit", None),
        ([(n, 100) for n in range(500)], 400, {"distinct": "power"}, "limit", None),
        ([(n, 10_000) for n in range(10)], 50_000, {"where": "power > 4"}, "limit", None),
    ],
)
def test_refusals(rows, draw, question, code, line):
    with pytest.raises(PnpError) as raised:
        draw_odds(deck_of(rows), draw, **question)
    (found,) = raised.value.diagnostics
    assert (found.code, found.place.line) == (code, line)
    assert found.hint


def exact(value):
    return Fraction(str(value))


@given(rows=ROWS, draw=st.integers(0, 15), least=st.sampled_from([-1, 0.1, 0.2, 2.6, 4]))
def test_needs_and_expressions_against_brute_force(rows, draw, least):
    deck = deck_of(rows)
    draws = range(draw % (deck.size + 1), deck.size + 1)[:3]
    needs = {
        f"sum(power) >= {least} and count(power > 2) >= 1": lambda hand: (
            sum(map(exact, hand)) >= exact(least) and any(value > 2 for value in hand)
        ),
        f"sum(max(power, 0)) / 3 + 0.7 == 0.8 or not sum(power * 3) > {least} * count(name != ')')": None,
    }
    for need, holds in needs.items():
        for size, odds in zip(draws, need_odds(deck, draws, need), strict=True):

            def other(hand, size=size):
                total = sum(exact(value) for value in hand)
                return sum(exact(v) for v in hand if v > 0) == exact(0.3) or total * 3 <= exact(least) * size

            assert odds.chances == {0: 0, 1: 0} | every_hand(deck, size, holds or other)
    total = draw_odds(deck, draws[0], total="power / 3 + 0.1 if power > 0 else power")
    assert total.chances == every_hand(
        deck, draws[0], lambda hand: sum(exact(v) / 3 + exact(0.1) if v > 0 else exact(v) for v in hand)
    )


def test_a_need_too_large_to_count_is_refused():
    deck = deck_of([(number**3, 2) for number in range(200)])
    with pytest.raises(PnpError, match="limit"):
        need_odds(deck, [40], "sum(power) > 5")


def test_a_long_gap_in_a_need_is_passed_over_once():
    assert terms_of(" " * 500_000 + "x | sum(a) + sum(cost)")[1] == [("sum", "cost")]
