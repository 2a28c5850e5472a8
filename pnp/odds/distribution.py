"""The answer to a question of odds, and the limit on the work of finding it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from pnp.diagnostics import fault

Outcome = int | Fraction

MAX_WORK = 3_000_000
"""In products of two chances, of which a core does one or two million a second."""
MAX_OUTCOMES = 100_000
MAX_BITS = 10_000
"""Of a denominator. Python refuses to print a number much longer."""


@dataclass(frozen=True)
class Distribution:
    chances: Mapping[Outcome, Fraction]
    """In rising order. With `tail`, they add up to 1."""
    mean: Fraction
    tail: Fraction = Fraction(0)
    """The chance cut off an endless roll."""
    tail_floor: Outcome | None = None
    """No outcome in the tail is below this."""
    tail_ceiling: Outcome | None = None

    @classmethod
    def of(cls, weights: Mapping[Outcome, int | Fraction]) -> Distribution:
        total = sum(weights.values())
        chances = {outcome: Fraction(weights[outcome], total) for outcome in sorted(weights) if weights[outcome]}
        return cls(chances, Fraction(sum(outcome * weight for outcome, weight in weights.items()), total))

    def at_least(self, value: Outcome | float) -> Fraction:
        listed = sum((chance for outcome, chance in self.chances.items() if outcome >= value), Fraction(0))
        return listed + self.tail_from(value)

    def at_most(self, value: Outcome | float) -> Fraction:
        listed = sum((chance for outcome, chance in self.chances.items() if outcome <= value), Fraction(0))
        return listed + (self.tail if self.tail_ceiling is not None and self.tail_ceiling <= value else 0)

    def tail_from(self, value: Outcome | float) -> Fraction:
        """The tail, if all of it is known to lie at `value` or above."""
        return self.tail if self.tail_floor is not None and self.tail_floor >= value else Fraction(0)


class Meter:
    """Counts a question's work before it is done, so that a refusal comes at once."""

    def __init__(self, hint: str) -> None:
        self.used, self._hint = 0.0, hint

    def allows(self, work: float) -> bool:
        return self.used + work <= MAX_WORK

    def charge(self, work: float, *, outcomes: float = 0, bits: float = 0) -> None:
        if not self.allows(work) or outcomes > MAX_OUTCOMES or bits > MAX_BITS:
            raise fault("limit", "this question is too large: it passes the limit on exact odds", hint=self._hint)
        self.used += work
