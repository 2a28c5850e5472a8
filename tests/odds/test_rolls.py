"""Odds of dice, against every possible throw."""

from collections import Counter
from fractions import Fraction

import pytest

from pnp.diagnostics import PnpError
from pnp.dice import parse_dice
from pnp.odds.rolls import roll_odds


def odds(text):
    return roll_odds(parse_dice(text))


def brute_force(text):
    """Throws the roll with every sequence of faces."""
    roll, found, waiting = parse_dice(text), Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        left = iter(faces)

        def die(sides, left=left):
            if (face := next(left, None)) is None:
                raise LookupError(sides)
            return face

        try:
            found[roll.throw(die)] += chance
        except LookupError as more:
            sides = more.args[0]
            waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(found)


@pytest.mark.parametrize(
    "text",
    [
        "2d6+1",
        "4d4kh3",
        "3d6kl2",
        "3d4dh1 - d3",
        "d10!o + 2 > d10",
        "2d4!o",
        "3d3!okh2",
        "count(4d4 >= 3)",
        "count(4d4kl2 != 2)",
        "count(3d4!okh2 > 4)",
        "(d6 >= 4) * 2d4",
        "(d6 - 4) / 2",
        "max(d4, d6) * min(d3, 2)",
        "0d6 + 3d6k0 + 7",
    ],
)
def test_against_brute_force(text):
    found, expected = odds(text), brute_force(text)
    assert found.chances == expected
    assert found.mean == sum(outcome * chance for outcome, chance in expected.items())
    assert found.tail == 0
    assert list(found.chances) == sorted(expected)


def test_an_endless_roll_reports_what_was_cut_off():
    found = odds("d6!")
    assert found.chances == {6 * n + face: Fraction(1, 6 ** (n + 1)) for n in range(12) for face in range(1, 6)}
    assert (found.tail, found.mean, found.at_least(13)) == (Fraction(1, 6**12), Fraction(21, 5), Fraction(1, 36))


@pytest.mark.parametrize("text", ["3d6!+1", "d6!-d6!", "d4! > d6!", "3d6!kh2", "2d6!kl", "10 - d8!", "d6! * d4"])
def test_the_tail_makes_up_the_whole(text):
    found = odds(text)
    assert 0 < found.tail < 1e-8
    assert sum(found.chances.values()) + found.tail == 1


@pytest.mark.parametrize(
    ("text", "chance"),
    [("d6! > 8", Fraction(1, 9)), ("d6! + 2 > 122", Fraction(1, 6**20)), ("d2! < d4", Fraction(7, 16))],
)
def test_a_tail_that_cannot_change_a_comparison_is_counted_in(text, chance):
    found = odds(text)
    assert (found.chances[1], found.tail) == (chance, 0)


def test_a_thousand_coins():
    assert odds("count(1000d2 == 1)").chances[0] == Fraction(1, 2**1000)


@pytest.mark.parametrize("text", ["1000d100", "100d100kh50", "d10000 * d10000", "500d6!", "1000d10000!kh3"])
def test_too_large_is_refused(text):
    with pytest.raises(PnpError, match=r"error\[limit\]"):
        odds(text)
