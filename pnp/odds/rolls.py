"""Exact odds of dice."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import icepool

from pnp.dice import COMPARISONS, ENDLESS, OPERATIONS, Bounds, Dice, Number, Operation, Roll, Successes, joined_bounds
from pnp.odds.distribution import Distribution, Meter

_NEGLIGIBLE = 1e9
"""An exploding die is followed until going on is less likely than one in this many."""
_DEEPEST = 200
"""icepool recurses once for each explosion, and for each die of a sum."""


@dataclass(frozen=True)
class _Part:
    """The odds of a part of a roll. `die` covers all but the `tail`, whose outcomes lie within `beyond`."""

    die: icepool.Die[int]
    tail: Fraction = Fraction(0)
    beyond: Bounds | None = None
    true_mean: Fraction | None = None
    """The mean with the tail counted in, where a formula gives it."""

    @property
    def bounds(self) -> Bounds:
        low, high = self.die.min_outcome(), self.die.max_outcome()
        return (min(low, self.beyond[0]), max(high, self.beyond[1])) if self.beyond else (low, high)

    @property
    def mean(self) -> Fraction | None:
        return self.true_mean if self.tail else self.die.mean()


def roll_odds(roll: Roll, meter: Meter | None = None) -> Distribution:
    """Raises PnpError where the roll is too large."""
    part = _part(roll, meter or roll_meter(), 0)
    unit = (1 - part.tail) / part.die.denominator()
    chances = {outcome: weight * unit for outcome, weight in part.die.items() if weight}
    floor, ceiling = (int(end) if abs(end) < math.inf else None for end in part.beyond or (-math.inf, math.inf))
    mean = part.mean
    return Distribution(dict(chances.items()), part.die.mean() if mean is None else mean, part.tail, floor, ceiling)


def roll_meter() -> Meter:
    return Meter("use fewer or smaller dice")


def _part(roll: Roll, meter: Meter, reach: int) -> _Part:
    """`reach` is a value that the roll is compared with, which exploding dice are followed past."""
    match roll:
        case Number(value):
            return _Part(icepool.Die([value]))
        case Dice():
            return _total(roll, meter, reach)
        case Successes():
            return _successes(roll, meter)
        case Operation(sign, left, right):
            reach += sum(abs(side.value) for side in (left, right) if isinstance(side, Number) and _shifts(sign, reach))
            return _joined(sign, _part(left, meter, reach), _part(right, meter, reach), meter)


def _shifts(sign: str, reach: int) -> bool:
    return sign in COMPARISONS or sign == "min" or (reach > 0 and sign in "+-")


def _one_die(dice: Dice, meter: Meter, reach: int) -> tuple[icepool.Die[int], int | None]:
    """One of the dice. An endless one has the least value of its cut-off throws as its top outcome, given too."""
    sides, endless = dice.sides, dice.explosions == ENDLESS
    depth = dice.explosions
    if endless:
        depth = max(math.ceil(math.log(_NEGLIGIBLE, sides)) - 1, min(reach // sides, _DEEPEST))
    meter.charge((depth + 1) * sides * (depth + 30), bits=(depth + 1) * dice.count * math.log2(sides))
    if sides == 1:  # It always explodes, which icepool refuses to follow.
        return icepool.Die([depth + 1]), None
    die = icepool.d(sides).explode(depth=depth) if depth else icepool.d(sides)
    if not endless:
        return die, None
    top = die.max_outcome()
    return die.map({top: top + 1}), top + 1


def _charge_pool(dice: Dice, faces: int, meter: Meter) -> None:
    if dice.keep is None or dice.keep == dice.count:
        meter.charge(faces**2 * dice.count * (dice.count - 1) / 2 * (1 + dice.count / 500))
    else:
        meter.charge(faces * dice.count * (dice.keep + 1) * (faces * (dice.keep + 1) / 4 + dice.count) / 2)


def _many(count: int, die: icepool.Die[int]) -> icepool.Die[int]:
    return count @ die if count <= _DEEPEST else _many(count // 2, die) + _many(count - count // 2, die)


def _total(dice: Dice, meter: Meter, reach: int) -> _Part:
    if dice.count == 0 or dice.keep == 0:
        return _Part(icepool.Die([0]))
    die, cut = _one_die(dice, meter, reach)
    _charge_pool(dice, len(die), meter)
    tail = 1 - (1 - die.probability(cut)) ** dice.count if cut else Fraction(0)
    if cut:
        die = icepool.Die({outcome: weight for outcome, weight in die.items() if outcome != cut})
    if dice.keep is None or dice.keep == dice.count:
        total, kept = _many(dice.count, die), dice.count
    else:
        total, kept = (die.lowest if dice.lowest else die.highest)(dice.count, dice.keep), dice.keep
    if not cut:
        return _Part(total)
    floor = kept if dice.lowest and kept < dice.count else cut + kept - 1
    mean = Fraction(dice.count * dice.sides * (dice.sides + 1), 2 * (dice.sides - 1)) if kept == dice.count else None
    return _Part(total, tail, (floor, math.inf), mean)


def _successes(roll: Successes, meter: Meter) -> _Part:
    dice = roll.dice
    # Only the side of the target on which a die falls matters, so three faces stand for all.
    die = _one_die(dice, meter, abs(roll.target))[0].map(lambda face: (face > roll.target) - (face < roll.target))
    good = [side for side in die.outcomes() if COMPARISONS[roll.sign](side, 0)]
    if dice.keep is None:
        meter.charge(2 * dice.count**2)
        return _Part(_many(dice.count, die.map(lambda side: int(side in good))))
    meter.charge(dice.count**2 * (dice.keep + 1))
    pool = die.pool(dice.count)
    return _Part((pool.lowest if dice.lowest else pool.highest)(dice.keep).keep_outcomes(good).size())


def _joined(sign: str, left: _Part, right: _Part, meter: Meter) -> _Part:
    pairs = len(left.die) * len(right.die)
    bits = left.die.denominator().bit_length() + right.die.denominator().bit_length()
    meter.charge(pairs * (1 + bits / 500) + 10 * len(left.die), outcomes=pairs if sign == "*" else 0, bits=bits)
    operation = OPERATIONS[sign]
    die = left.die.binary_operator(right.die, lambda a, b: int(operation(a, b)))
    tail = 1 - (1 - left.tail) * (1 - right.tail)
    if not tail:
        return _Part(die)
    cases = [(left.beyond, right.bounds), (left.bounds, right.beyond)]
    ends = [end for first, second in cases if first and second for end in joined_bounds(sign, first, second)]
    low, high = min(ends), max(ends)
    if low == high:
        shares = [tail.denominator - tail.numerator, tail.numerator]
        return _Part(icepool.Die([die, int(low)], times=shares).simplify())
    first, second = left.mean, right.mean
    if first is None or second is None or sign not in ("+", "-", "*"):
        return _Part(die, tail, (low, high))
    return _Part(die, tail, (low, high), {"+": first + second, "-": first - second, "*": first * second}[sign])
