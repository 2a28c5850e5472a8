"""Counts the hands that reach each score."""

import math
from typing import NamedTuple

from pnp.odds.distribution import MAX_OUTCOMES, Meter

_QUICK = 300_000
_MAX_KINDS = 400
"""icepool recurses once for each kind."""


class Kind(NamedTuple):
    """Cards that score alike: `value` each, or with `once`, `value` for any number of them."""

    number: int
    value: int
    once: bool = False

    def score(self, taken: int) -> int:
        return self.value * (min(taken, 1) if self.once else taken)


def deal(kinds: list[Kind], hand: int, meter: Meter) -> dict[int, int]:
    """Each score, and the ways in which a hand reaches it. No value may be negative."""
    kinds = sorted((kind for kind in kinds if kind.number), key=lambda kind: kind.value)
    span = min(hand * kinds[-1].value, sum(kind.score(kind.number) for kind in kinds)) + 1
    scores = min(span, math.comb(hand + len(kinds) - 1, hand), 10**12)
    moves = (hand + 1) * sum(min(kind.number, hand) + 1 for kind in kinds)
    work = moves * (scores + 30) / 2 + max(kind.number for kind in kinds) ** 2
    if len(kinds) <= _MAX_KINDS and (work < _QUICK or span > MAX_OUTCOMES):
        meter.charge(work, outcomes=scores)
        return _with_icepool(kinds, hand)
    width = math.comb(sum(kind.number for kind in kinds), hand).bit_length() // 8 + 1
    meter.charge(moves + min(span, 10**12) * (moves * width * (1 + width / 16) / 1500 + 20), outcomes=span)
    return _packed(kinds, hand, span, width)


def _with_icepool(kinds: list[Kind], hand: int) -> dict[int, int]:
    import icepool

    class Score(icepool.MultisetEvaluator):  # type: ignore[misc]
        def initial_state(self, *_arguments: object) -> int:
            return 0

        def next_state(self, state: int, _order: object, index: int, taken: int) -> int:
            return state + kinds[index].score(taken)

    deck = icepool.Deck({index: kind.number for index, kind in enumerate(kinds)})
    return dict(Score()(deck.deal(hand)).items())


def _packed(kinds: list[Kind], hand: int, span: int, width: int) -> dict[int, int]:
    """For thousands of scores or kinds, where icepool is slow.

    One long integer holds the ways to reach every score, `width` bytes apiece, so adding a card to all is one shift.
    """
    ways = [1] + [0] * hand
    for kind in kinds:
        picks = [math.comb(kind.number, taken) for taken in range(min(kind.number, hand) + 1)]
        for held in range(hand, 0, -1):
            for taken in range(1, min(kind.number, held) + 1):
                ways[held] += ways[held - taken] * picks[taken] << 8 * width * kind.score(taken)
    packed = ways[hand].to_bytes(span * width, "little")
    found = (int.from_bytes(packed[score * width : (score + 1) * width], "little") for score in range(span))
    return {score: number for score, number in enumerate(found) if number}
