"""Exact odds of a hand drawn from a shuffled deck."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from pnp.diagnostics import counted, fault
from pnp.expressions.compiled import Scope
from pnp.model.deck import Card, Deck
from pnp.odds.dealing import Kind, deal
from pnp.odds.distribution import Distribution, Meter, Outcome
from pnp.odds.worth import column_key, matching, no_column, worths


def draw_meter() -> Meter:
    return Meter("draw fewer cards, or ask about a field with fewer values; `pnp simulate --deck` deals sample hands")


def draw_odds(
    deck: Deck,
    draw: int,
    *,
    where: str | None = None,
    total: str | None = None,
    distinct: str | None = None,
    cards: Sequence[Card] | None = None,
    scope: Scope | None = None,
    meter: Meter | None = None,
) -> Distribution:
    """Of the drawn cards that match `where`: their number, their `total`, or the `distinct` values of a field.

    `total` is a field or an expression. `cards` is the pile, where that is only a part of the deck. Raises PnpError.
    """
    pile, meter = deck.cards if cards is None else cards, meter or draw_meter()
    size = sum(card.count for card in pile)
    check_draw(deck, size, draw, meter)
    meter.charge(len(pile))
    wanted = pile if where is None else matching(pile, where, scope or {})
    if total is not None:
        values = Counter({Fraction(0): size - sum(card.count for card in wanted)})
        for card, worth in zip(wanted, worths(deck, wanted, total, scope or {}), strict=True):
            values[worth] += card.count
        return _sum(+values, draw, meter)
    if distinct is None:
        return _count(sum(card.count for card in wanted), size, draw, meter)
    if (key := column_key(deck, distinct)) is None:
        raise no_column(deck, distinct)
    copies: Counter[object] = Counter()
    for card in wanted:
        if card[key] is not None:
            copies[card[key]] += card.count
    return _distinct(list(copies.values()), size, draw, meter)


def check_draw(deck: Deck, size: int, draw: int, meter: Meter) -> None:
    """Raises PnpError if a pile of `size` cards cannot give the draw, or has too many hands to count."""
    if not 0 <= draw <= size:
        message = f"cannot draw {counted(draw, 'card')} from the {deck.id} deck, which has {size:,}"
        raise fault("bad-draw", message, deck.place, f"draw from 0 to {size:,}")
    meter.charge(0, bits=(math.lgamma(size + 1) - math.lgamma(draw + 1) - math.lgamma(size - draw + 1)) / math.log(2))


def _count(hits: int, size: int, draw: int, meter: Meter) -> Distribution:
    """Each hypergeometric term follows from the last, which answers hands far larger than dealing could."""
    fewest, most = max(0, draw - (size - hits)), min(draw, hits)
    ways = math.comb(hits, fewest) * math.comb(size - hits, draw - fewest)
    meter.charge((most - fewest + 1) * (10 + math.comb(size, draw).bit_length() / 10))
    weights: dict[Outcome, int] = {}
    for found in range(fewest, most + 1):
        weights[found] = ways
        ways = ways * (hits - found) * (draw - found) // ((found + 1) * (size - hits - draw + found + 1))
    return Distribution.of(weights)


def _distinct(copies: list[int], size: int, draw: int, meter: Meter) -> Distribution:
    """A card with no twin is distinct whenever it is drawn, so all such cards make one kind."""
    lone, twins = copies.count(1), [Kind(number, 1, once=True) for number in copies if number > 1]
    if not twins:
        return _count(lone, size, draw, meter)
    return Distribution.of(dict(deal([Kind(size - sum(copies), 0), Kind(lone, 1), *twins], draw, meter).items()))


def _sum(values: Mapping[Fraction, int], draw: int, meter: Meter) -> Distribution:
    """Values become whole steps above the least, and a draw of over half the deck becomes one of the cards left."""
    size = sum(values.values())
    if not size:
        return Distribution.of({0: 1})
    least, scale = min(values), math.lcm(*(value.denominator for value in values))
    step = Fraction(math.gcd(*(int((value - least) * scale) for value in values)) or 1, scale)
    steps = {int((value - least) / step): number for value, number in values.items()}
    hand = min(draw, size - draw)
    weights = deal([Kind(number, value) for value, number in steps.items()], hand, meter)
    if hand < draw:
        whole = sum(value * number for value, number in steps.items())
        weights = {whole - left: weight for left, weight in weights.items()}
    outcomes = {least * draw + step * taken: weight for taken, weight in weights.items()}
    return Distribution.of({int(total) if total.denominator == 1 else total: w for total, w in outcomes.items()})
