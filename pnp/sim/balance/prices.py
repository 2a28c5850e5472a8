"""What a card of some cost is usually worth in a game, judged from the other cards."""

import re
from collections.abc import Sequence
from itertools import combinations
from statistics import median
from typing import NamedTuple

from pnp.model.deck import UNITS, Card, Deck

_COST = re.compile(r"(\w+_)?(cost|price)(_\w+)?|mana")
_POWERS = (1.0, 1.5, 2.0)
_ENOUGH_TO_BEND = 6
_FEW = 7
_MOST_PAIRED = 80


def cost_columns(deck: Deck, named: str | None) -> list[str]:
    """The keys of the columns that make up a card's cost: the one `named`, or else those that are called so."""
    keys = [key for key, label in deck.columns if named and named.casefold() in (key, label.casefold())]
    if named is None:
        keys = [key for key, _ in deck.columns if _COST.fullmatch(key) or (deck.id == UNITS and key == "points")]
    return [key for key in keys if any(isinstance(card[key], int | float) for card in deck)]


def cost_of(card: Card, keys: Sequence[str]) -> float:
    return sum(card[key] for key in keys if isinstance(card[key], int | float))


class Curve(NamedTuple):
    """Worth against cost. It never falls, and may bend upwards, as dear cards often give more for each coin."""

    start: float
    slope: float
    power: float

    def bent(self, cost: float) -> float:
        return float(cost**self.power) if cost > 0 else cost

    def at(self, cost: float) -> float:
        return self.start + self.slope * self.bent(cost)

    def cost_for(self, worth: float) -> float:
        """The cost at which the curve reaches a worth, and never below 0. The slope must not be 0."""
        return float(max(0.0, (worth - self.start) / self.slope) ** (1 / self.power))


def rough_curve(costs: Sequence[float], worths: Sequence[float]) -> Curve:
    """A curve that a few wild cards cannot pull away: Theil and Sen's line, against the power of cost that fits.

    Among few cards even one can pull it, so there each is also left out in turn.
    """
    points = list(zip(costs, worths, strict=True))
    subsets, powers = [points], _POWERS if len(points) >= _ENOUGH_TO_BEND else _POWERS[:1]
    if 3 < len(points) <= _FEW:
        subsets += [list(rest) for rest in combinations(points, len(points) - 1) if len({cost for cost, _ in rest}) > 1]

    def misfit(curve: Curve) -> float:
        """The wildest card is forgiven, unless it is the dearest and the curve could bend to meet it."""
        gaps = sorted((abs(worth - curve.at(cost)), cost) for cost, worth in points)
        wildest = gaps[-1][0] / 3 if gaps[-1][1] == max(costs) and len(powers) > 1 else 0
        return (sum(gap for gap, _ in gaps[:-1]) + wildest) * (1 + 0.05 * (curve.power - 1))

    return min((_median_line(subset, power) for subset in subsets for power in powers), key=misfit)


def _median_line(points: Sequence[tuple[float, float]], power: float) -> Curve:
    bent = [(Curve(0, 0, power).bent(cost), worth) for cost, worth in points]
    pairs = combinations(bent[:: 1 + len(bent) // _MOST_PAIRED], 2)
    slope = max(0.0, median([(b[1] - a[1]) / (b[0] - a[0]) for a, b in pairs if a[0] != b[0]] or [0.0]))
    return Curve(median(worth - slope * cost for cost, worth in bent), slope, power)


def line_weights(costs: Sequence[float], weights: Sequence[float], at: float, *, sloped: bool) -> list[float]:
    """The share of each card's worth in a weighted least-squares line's value `at` some cost. They add up to 1."""
    total = sum(weights)
    middle = sum(weight * cost for weight, cost in zip(weights, costs, strict=True)) / total
    spread = sum(weight * (cost - middle) ** 2 for weight, cost in zip(weights, costs, strict=True))
    lean = (at - middle) / spread if sloped and spread > 1e-9 * total else 0.0
    return [weight * (1 / total + lean * (cost - middle)) for weight, cost in zip(weights, costs, strict=True)]
