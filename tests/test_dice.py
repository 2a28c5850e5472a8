"""Dice notation, thrown with fixed faces."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.dice import TooManyDice, parse_dice


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("D20 − 2", [11], 9),
        ("d%", [100], 100),
        ("4d6kh3", [1, 6, 2, 5], 13),
        ("4d6dl1", [1, 6, 2, 5], 13),
        ("4d6dh", [1, 6, 2, 5], 8),
        ("2d20kl", [17, 4], 4),
        ("d6!", [6, 6, 2], 14),
        ("d10!o", [10, 10], 20),
        ("d6!=3", [3], 0),
        ("d6!==8", [6, 2], 1),
        ("d6 = 3", [3], 1),
        ("count(5d6 >= 5)", [5, 1, 6, 4, 5], 3),
        ("(d20 >= 11) * 2d6", [11, 2, 3], 5),
        ("1 + 2 * d4", [3], 7),
        ("-d6 / 2", [3], -2),
        ("max(d6, d8, 4)", [2, 3], 4),
        ("+3", [], 3),
    ],
)
def test_a_throw_uses_exactly_its_dice(text, faces, total):
    waiting = list(faces)
    assert parse_dice(text).throw(lambda sides: waiting.pop(0)) == total
    assert not waiting


def test_names_stand_for_numbers_and_for_dice():
    assert parse_dice("2 * weapon + bonus", weapon="d6+1", bonus=-3).throw(lambda sides: sides) == 11
    with pytest.raises(ValueError, match='did you mean "bonus"'):
        parse_dice("d6 + bonsu", bonus=1)


def test_an_exploding_die_fixed_at_its_top_face_ends():
    assert parse_dice("d6!").throw(lambda sides: sides) == 6006


@pytest.mark.parametrize(
    ("text", "bounds"),
    [("2d6+1", (3, 13)), ("d4-d6", (-5, 3)), ("4d6kh3", (3, 18)), ("d6!", (1, math.inf)), ("d6 > 6", (0, 0))],
)
def test_bounds(text, bounds):
    assert parse_dice(text).bounds() == bounds


@pytest.mark.parametrize(
    "text", ["", "2d", "d0", "d1!", "2d6+", "(d6", "d6)", "2d6kh3", "d6/0", "6/d6", "count(d6)", "1<d6<3", "1.5", "d²"]
)
def test_nonsense_gets_a_message_and_a_hint(text):
    with pytest.raises(ValueError, match=r"is not a roll of dice: .+; .+"):
        parse_dice(text)


@pytest.mark.parametrize("text", ["1001d6", "d10001", "d6+" * 100 + "1"])
def test_limits(text):
    with pytest.raises(TooManyDice, match="limit"):
        parse_dice(text)


@given(st.text("d16+-*/()!okhl<>= ", max_size=12))
def test_any_text_is_refused_or_thrown_within_its_bounds(text):
    try:
        roll = parse_dice(text)
    except ValueError:
        return
    low, high = roll.bounds()
    assert low <= roll.throw(lambda sides: (sides + 1) // 2) <= high
