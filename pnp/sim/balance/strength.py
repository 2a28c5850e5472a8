"""Each card's strength, and whether it stands apart from the rest."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist, median
from typing import Literal, NamedTuple

from pnp.model.game import Game
from pnp.sim.balance.design import NOTHING, Design, How
from pnp.sim.balance.prices import Curve, cost_columns, cost_of, line_weights, rough_curve
from pnp.sim.balance.regression import Regression
from pnp.sim.balance.trial import Sums
from pnp.sim.stats import Z95
from pnp.sim.tally import Thing, thing
from pnp.table import Card

FALSE_ALARMS = 0.02
"""At most how often any card of a fair game is called an outlier."""

UNFIELDED = "the rules count no use of such a unit"

_LEAST_EDGE = 0.02
"""A smaller edge is not worth a designer's time, however sure."""
_SPREADS = 2.5
"""An outlier lies this many times further out than the other cards usually do."""
_BEYOND = 1.645
"""Standard errors that leave one chance in twenty."""
_FEWEST_LOTS = 15
_KINDS = ("type", "kind", "category", "class")
_BLIND = 5.0
"""Standard errors by which the count of a card that is dealt blind never strays."""


@dataclass(frozen=True)
class CardStrength:
    deck: str
    name: str
    strength: float
    """The change in the chance of winning from getting this card in place of a usual one of its cost."""
    low: float
    high: float
    effect: float
    """The same in place of a usual card of any cost."""
    usual: float
    """The effect of a usual card of its cost."""
    cost: float | None
    fair_cost: float | None
    """The cost of a usual card with this effect; None if none is like it, or cost does not clearly buy effect."""
    how: How
    trials: int
    """How often it came by lot."""
    tolerance: float
    """The strength up to which a card is like the others."""
    outlier: Literal["strong", "weak"] | None
    by_bot: Mapping[str, float] = field(default_factory=dict)
    """Its strength with each competent bot."""

    @property
    def key(self) -> Thing:
        return self.deck, self.name

    def to_json(self) -> dict[str, object]:
        return {**vars(self), "by_bot": dict(self.by_bot)}


class Ranking(NamedTuple):
    cards: tuple[CardStrength, ...]
    """The strongest first."""
    unmeasured: Mapping[Thing, str]
    """The other cards, each with the reason."""


class _Entry(NamedTuple):
    card: Card | None
    """None for taking nothing, which anchors the curve where cards are few."""
    column: int
    cost: float | None
    worth: float
    error: float


def ranking(game: Game, design: Design, sums: Sums, cost: str | None = None) -> Ranking:
    """`cost` names the column of costs; by default it is found by its name."""
    fit, groups = Regression(sums), []
    unmeasured: dict[Thing, str] = {}
    for deck in game.lists.values():
        unmeasured |= dict.fromkeys(map(thing, deck), "no seat takes, draws or fields such a card")
    for decks in design.groups:
        entries = []
        for deck in (game.lists[key] for key in decks if key in game.lists):
            keys = cost_columns(deck, cost)
            columns = {design.columns.get(thing(card), -1): card for card in deck}
            seen = design.how[deck.id] == "dealt" and any(fit.drift(index) > _BLIND for index in columns if index >= 0)
            for card in deck:
                idle = design.how[deck.id] == "fielded" and card.name not in design.owners
                why = UNFIELDED if idle else "too few were seen"
                unmeasured[thing(card)] = "the deck is not dealt blind" if seen else why
            entries += [
                _Entry(card, index, cost_of(card, keys) if keys else None, fit.worths[index], fit.error(index))
                for index, card in columns.items()
                if index >= 0 and sums.lots[index] >= _FEWEST_LOTS and not seen
            ]
        if len(entries) > 1:
            groups.append(entries)
    if not sums.yy or (len(set(design.sides)) == 1 and sums.yy < 1):
        reasons = {key: "every game has the same result" for key in design.columns if key in unmeasured}
        return Ranking((), unmeasured | reasons)
    sure = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / max(1, sum(map(len, groups))))
    cards = [card for entries in groups for card in _Group(entries, design, sums, fit).strengths(sure)]
    for measured in cards:
        del unmeasured[measured.key]
    return Ranking(tuple(sorted(cards, key=lambda card: -card.strength)), unmeasured)


def _kind_of(card: Card | None) -> object:
    return next((card.get(key) for key in _KINDS if card and card.get(key) is not None), None)


class _Group:
    """Cards that are alternatives to each other."""

    def __init__(self, entries: list[_Entry], design: Design, sums: Sums, fit: Regression) -> None:
        self._design, self._sums, self._fit, self._cards = design, sums, fit, entries
        self._priced = len({entry.cost for entry in entries}) > 1
        nothing = design.columns[NOTHING]
        taken = entries[0].card and design.how[entries[0].card.deck] == "taken"
        few = len(entries) < 5 or len({entry.cost for entry in entries}) < 3
        if self._priced and taken and few and sums.lots[nothing] >= _FEWEST_LOTS:
            entries = [*entries, _Entry(None, nothing, 0, fit.worths[nothing], fit.error(nothing))]
        self._priced &= len(entries) > 2
        costs = [entry.cost or 0 if self._priced else 0 for entry in entries]
        self._curve = rough_curve(costs, [entry.worth for entry in entries])
        gaps = {entry: entry.worth - self._curve.at(cost) for entry, cost in zip(entries, costs, strict=True)}
        self._usual = self._less_suspects(gaps)
        variance = sum(gaps[entry] ** 2 - entry.error**2 for entry in self._usual) / len(self._usual)
        # Leaving suspects out makes the rest look more alike than they are, so all have a say through their median.
        typical = (1.48 * median(map(abs, gaps.values()))) ** 2 - median(entry.error for entry in gaps) ** 2
        self._spread = math.sqrt(max(0.0, variance, typical if len(gaps) > 2 else 0.0))
        """How far the usual cards truly lie from the curve, chance aside."""

    @staticmethod
    def _less_suspects(gaps: Mapping[_Entry, float]) -> list[_Entry]:
        """Leaves out the cards, a third at most, that lie far off. Of two, that is the rarer, or else the stronger."""
        if len(gaps) == 2:
            return [max(gaps, key=lambda entry: (entry.card.count if entry.card else 0, -entry.worth))]
        sizes = sorted(map(abs, gaps.values()))
        usual = 1.48 * sizes[(len(sizes) - 1) // 2]
        far = [entry for entry, gap in gaps.items() if entry.card and abs(gap) > 2 * max(usual, entry.error)]
        suspects = sorted(far, key=lambda entry: -abs(gaps[entry]))[: max(1, len(gaps) // 3)]
        return [entry for entry in gaps if entry not in suspects]

    def strengths(self, sure: float) -> Iterator[CardStrength]:
        """An outlier is `sure` standard errors from 0, and very likely beyond its tolerance."""
        whole, middling = self._curve_of(self._usual)[0], median(other.worth for other in self._usual if other.card)
        dearest = max(entry.cost or 0 for entry in self._cards)
        for entry in self._cards:
            card = entry.card
            assert card
            others = [other for other in self._usual if other is not entry]
            others = others or [other for other in self._cards if other is not entry]
            curve, slope_error = self._curve_of(others)
            strength, error = self._against(entry, others, sloped=curve.slope > 0)
            cost = entry.cost or 0
            # A dear card may be a bargain by design, so it must be worth far more than its price.
            slack = curve.at(max(cost + min(1.0, self._step), 1.5 * cost)) - curve.at(cost)
            tolerance = max(_LEAST_EDGE, _SPREADS * self._spread, slack)
            apart = abs(strength) > max(sure * error, tolerance + _BEYOND * error)
            apart &= entry not in self._usual and card.deck not in self._design.starting
            apart &= not self._like_its_kind(entry, tolerance)
            fair = curve.cost_for(entry.worth) if curve.slope > 3 * slope_error else None
            yield CardStrength(
                card.deck,
                card.name,
                strength,
                strength - Z95 * error,
                strength + Z95 * error,
                entry.worth - middling,
                whole.at(cost) - middling,
                entry.cost,
                fair if fair is not None and 0 < fair <= 1.25 * dearest else None,
                self._design.how[card.deck],
                self._sums.lots[entry.column],
                tolerance,
                None if not apart else "strong" if strength > 0 else "weak",
            )

    def _like_its_kind(self, entry: _Entry, tolerance: float) -> bool:
        """Whether the other cards of its type lie as far out as it does, as hazards do among treasures."""

        def gap(one: _Entry) -> float:
            return one.worth - self._curve.at(one.cost or 0)

        kind = _kind_of(entry.card)
        peers = [gap(other) for other in self._cards if other is not entry and kind and _kind_of(other.card) == kind]
        return bool(peers) and abs(gap(entry) - median(peers)) < min(tolerance, abs(gap(entry)) / 2)

    @property
    def _step(self) -> float:
        costs = [entry.cost or 0 for entry in self._cards]
        return (max(costs) - min(costs)) / 2

    def _shares(self, others: Sequence[_Entry], at: float, *, sloped: bool) -> dict[int, float]:
        costs = [self._curve.bent(other.cost or 0) for other in others]
        weights = [1 / (other.error**2 + self._spread**2) for other in others]
        shares = line_weights(costs, weights, self._curve.bent(at), sloped=sloped and self._priced)
        return {other.column: share for other, share in zip(others, shares, strict=True)}

    def _against(self, entry: _Entry, others: Sequence[_Entry], *, sloped: bool) -> tuple[float, float]:
        shares = self._shares(others, entry.cost or 0, sloped=sloped)
        return self._fit.contrast({entry.column: 1.0} | {key: -share for key, share in shares.items()}, entry.column)

    def _curve_of(self, others: Sequence[_Entry]) -> tuple[Curve, float]:
        """The least-squares curve through some cards, and the standard error of its slope."""
        free, one = self._shares(others, 0, sloped=True), self._shares(others, 1, sloped=True)
        slope, error = self._fit.contrast({key: one[key] - free[key] for key in free}, others[0].column)
        start = sum(share * self._fit.worths[key] for key, share in free.items())
        if slope <= 0:
            level = self._shares(others, 0, sloped=False)
            start = sum(share * self._fit.worths[key] for key, share in level.items())
        return Curve(start, max(0.0, slope), self._curve.power), error
