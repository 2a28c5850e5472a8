"""The odds that checks and documents may ask for. Every chance is a Fraction."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import comb

from pnp.diagnostics import NOWHERE, BadValue, Cause, PnpError, fault
from pnp.dice import TooManyDice, parse_dice
from pnp.expressions.budget import spend
from pnp.expressions.values import View, unknown_entry
from pnp.expressions.views import DeckView, game_scope
from pnp.model.game import Game
from pnp.odds.distribution import Distribution, Meter
from pnp.odds.draws import draw_meter, draw_odds
from pnp.odds.worth import as_fraction

Number = int | float | Fraction

_MAX_TRIES = 200
_WORK_A_STEP = 20
_STEPS_TO_ASK = 100


def bad_dice(error: BadValue) -> PnpError:
    """What `parse_dice` raised, as a diagnostic."""
    return error.at(NOWHERE, "limit" if isinstance(error, TooManyDice) else "bad-dice")


def roll(dice: str | int, /, **names: int | str) -> View:
    return _view(_rolled(dice, names))


def chance(dice: str, /, **names: int | str) -> Fraction:
    """The chance that a comparison of dice holds."""
    odds = _rolled(dice, names)
    if not set(odds.chances) <= {0, 1}:
        raise ValueError(f'chance needs a comparison, such as "{dice} >= 4"')
    return odds.at_least(1)


def _rolled(dice: str | int, names: dict[str, int | str]) -> Distribution:
    from pnp.odds.rolls import roll_meter, roll_odds

    values = {name: value if isinstance(value, str) else _whole(value, name) for name, value in names.items()}
    try:
        parsed = parse_dice(str(dice), **values)
    except BadValue as error:
        raise bad_dice(error) from None
    return _metered(roll_meter(), lambda meter: roll_odds(parsed, meter))


def draw(
    game: Game,
    deck: DeckView | str,
    cards: int,
    /,
    where: str | None = None,
    sum: str | None = None,
    distinct: str | None = None,
) -> View:
    if isinstance(deck, str) and deck not in game.lists:
        raise unknown_entry("decks", deck, game.lists)
    pile = DeckView(game.lists[deck]) if isinstance(deck, str) else deck
    if not isinstance(pile, DeckView):
        raise ValueError(f"draw needs a deck first, and was given {pile}")
    if sum is not None and distinct is not None:
        raise ValueError("draw takes sum or distinct, not both")
    ask = partial(draw_odds, pile.deck, _whole(cards, "the number of cards"), cards=pile.cards, scope=game_scope(game))
    return _view(_metered(draw_meter(), lambda meter: ask(where=where, total=sum, distinct=distinct, meter=meter)))


def tries(times: int, chance: Number) -> View:
    """The number of successes in so many separate tries."""
    times, hit = _times(times, "the number of tries"), _chance(chance)
    _afford_powers(hit, times)
    return _view(Distribution.of({n: comb(times, n) * hit**n * (1 - hit) ** (times - n) for n in range(times + 1)}))


def streak(chance: Number, most: int, rerolls: int = 0) -> View:
    """How often in a row something happens, counted up to `most`. The first `rerolls` times are thrown again."""
    again, most, rerolls = _chance(chance), _times(most, "most"), _times(rerolls, "rerolls")
    _afford_powers(again, most + rerolls)
    reaches = [Fraction(1), *(again ** (length + rerolls) for length in range(1, most + 1)), Fraction(0)]
    return _view(Distribution.of({length: reaches[length] - reaches[length + 1] for length in range(most + 1)}))


def duel(first: Number, second: Number) -> Fraction:
    """The chance that the first side wins, where both try at once until just one succeeds."""
    mine, theirs = _chance(first), _chance(second)
    win, lose = mine * (1 - theirs), theirs * (1 - mine)
    return win / (win + lose) if win else Fraction(0)


def fraction(numerator: Number, denominator: Number = 1) -> Fraction:
    if _exact(denominator) == 0:
        raise ValueError("a fraction cannot be over 0")
    return _exact(numerator) / _exact(denominator)


def _metered(meter: Meter, ask: Callable[[Meter], Distribution]) -> Distribution:
    odds = ask(meter)
    spend(_STEPS_TO_ASK + int(meter.used / _WORK_A_STEP))
    return odds


def _view(odds: Distribution) -> View:
    def asked(question: Callable[[Fraction], Fraction]) -> Callable[[Number], Fraction]:
        def answer(value: Number) -> Fraction:
            spend(len(odds.chances))
            return question(_exact(value))

        return answer

    return View(
        "a set of odds",
        {
            "mean": odds.mean,
            "min": min(odds.chances),
            "max": max(odds.chances),
            "outcomes": list(odds.chances),
            "tail": odds.tail,
            "exactly": asked(lambda value: odds.chances.get(value, Fraction(0))),
            "at_least": asked(odds.at_least),
            "at_most": asked(odds.at_most),
        },
    )


def _exact(value: Number) -> Fraction:
    if value is None:
        raise TypeError("NoneType is not a number")
    if not isinstance(value, Number):
        raise BadValue(f'"{value}" is not a number', cause=Cause("operand"))
    return as_fraction(value)


def _whole(value: Number, what: str) -> int:
    if _exact(value).denominator != 1:
        raise ValueError(f"{what} must be a whole number, and is {value}")
    return int(value)


def _times(value: Number, what: str) -> int:
    if not 0 <= (times := _whole(value, what)) <= _MAX_TRIES:
        raise fault("limit", f"{what} is {times}, outside the limit of 0 to {_MAX_TRIES}", hint="ask about fewer")
    return times


def _chance(value: Number) -> Fraction:
    if not 0 <= (exact := _exact(value)) <= 1:
        raise ValueError(f"a chance runs from 0 to 1, and this one is {value}")
    return exact


def _afford_powers(chance: Fraction, highest: int) -> None:
    bits = chance.denominator.bit_length() * highest
    Meter("ask about fewer tries, or a simpler chance").charge(0, bits=bits)
    spend(highest * (40 + bits // 100))
