"""The chance that a hand meets a need over several totals at once, such as `sum(coins) >= 5 and count(ship) >= 1`."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pnp.diagnostics import fault
from pnp.expressions.compiled import Scope, condition
from pnp.model.deck import Card, Deck
from pnp.odds.distribution import Distribution, Meter
from pnp.odds.draws import check_draw, draw_meter
from pnp.odds.worth import matching, operand, worths

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|(?P<call>(?:[.|]\s*)?\b(?:sum|count)\s*\()|[()]""")
_FORM = "write it as in \"sum(coins) >= 5 and count(type == 'ship') >= 1\""
_A_STEP = 3
"""The work of adding some copies of a card to one set of totals."""
_A_VERDICT = 40
"""The work of running the need on one set of totals."""


class Term(NamedTuple):
    """One `sum(…)` or `count(…)` of a need."""

    function: str
    source: str


def terms_of(need: str) -> tuple[str, list[Term]]:
    """The need with the inside of each term quoted, and its different terms. Raises PnpError if it has none."""
    pieces, terms = [], []
    start, depth, function = 0, 0, ""
    for token in _TOKEN.finditer(need):
        if not depth and token["call"] and token["call"][0] not in ".|":
            pieces.append(need[start : token.end()])
            start, depth, function = token.end(), 1, token["call"].strip("( \t\r\n")
        elif depth and token[0][-1] in "()":
            depth += 1 if token[0][-1] == "(" else -1
            if not depth:
                terms.append(Term(function, need[start : token.start()].strip()))
                pieces.append(repr(terms[-1].source))
                start = token.start()
    if depth or not terms or not all(term.source for term in terms):
        reason = 'a ")" is missing' if depth else "it needs sum(…) or count(…), with something inside"
        raise fault("bad-expression", f"cannot read the need `{need[:120]}`: {reason}", hint=_FORM)
    return "".join([*pieces, need[start:]]), list(dict.fromkeys(terms))


def need_odds(
    deck: Deck, draws: Sequence[int], need: str, *, where: str | None = None, scope: Scope | None = None
) -> list[Distribution]:
    """For each size of hand, the chances of 1 (the need is met) and 0. Only cards that match `where` count.

    Raises PnpError.
    """
    meter, scope = draw_meter(), scope or {}
    for draw in (min(draws), max(draws)):
        check_draw(deck, deck.size, draw, meter)
    quoted, terms = terms_of(need)
    counting = deck.cards if where is None else matching(deck.cards, where, scope)
    columns = [_values(deck, counting, term, scope) for term in terms]
    scales = [math.lcm(*(value.denominator for value in column)) for column in columns]
    kinds: Counter[tuple[int, ...]] = Counter({(0,) * len(terms): deck.size - sum(card.count for card in counting)})
    for card, values in zip(counting, zip(*columns, strict=True), strict=True):
        kinds[tuple(int(value * scale) for value, scale in zip(values, scales, strict=True))] += card.count
    hands = _hands(kinds, max(draws), meter)
    reached = {totals for draw in draws for totals in hands[draw]}
    meter.charge(_A_VERDICT * len(reached))
    met = {
        totals: _holds(quoted, dict(zip(terms, map(Fraction, totals, scales), strict=True)), scope)
        for totals in sorted(reached)
    }
    found = []
    for draw in draws:
        ways = sum(number for totals, number in hands[draw].items() if met[totals])
        chance = Fraction(ways, math.comb(deck.size, draw))
        found.append(Distribution({0: 1 - chance, 1: chance}, chance))
    return found


def _values(deck: Deck, cards: Sequence[Card], term: Term, scope: Scope) -> list[Fraction]:
    if term.function == "sum":
        return worths(deck, cards, term.source, scope)
    kept = set(matching(cards, term.source, scope))
    return [Fraction(card in kept) for card in cards]


def _holds(quoted: str, totals: dict[Term, Fraction], scope: Scope) -> bool:
    functions = {
        name: lambda source, name=name: operand(totals[Term(name, source)], quoted) for name in ("sum", "count")
    }
    verdict = condition(quoted)({**scope, **functions})
    if not isinstance(verdict, bool):
        raise fault("bad-expression", "a need must be true or false, and this one gives a value", hint=_FORM)
    return verdict


def _hands(kinds: Counter[tuple[int, ...]], most: int, meter: Meter) -> list[dict[tuple[int, ...], int]]:
    """For each size of hand up to `most`, the ways to reach each set of totals."""
    width = len(next(iter(kinds)))
    hands: list[dict[tuple[int, ...], int]] = [{(0,) * width: 1}, *({} for _ in range(most))]
    for values, copies in kinds.items():
        meter.charge(_A_STEP * sum((1 + len(hand)) * min(copies, most - held) for held, hand in enumerate(hands)))
        for held in range(most - 1, -1, -1):
            for taken in range(1, min(copies, most - held) + 1 if hands[held] else 0):
                picks, step, fuller = math.comb(copies, taken), [value * taken for value in values], hands[held + taken]
                for totals, ways in hands[held].items():
                    key = tuple(map(int.__add__, totals, step))
                    fuller[key] = fuller.get(key, 0) + ways * picks
    return hands
