"""Limits on the work that one expression may do, and that many may do together. A step is about a microsecond."""

import math
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from pnp.model.wording import Wording, join

MAX_BYTES = 1_000_000
MAX_STEPS = 1_000_000
FREE_STEPS = 2000
"""What each run of an expression may take without drawing on the shared steps, so that no deck is too long."""
SHARED_STEPS = 10_000_000


class OverBudget(ValueError):
    """An expression passed a limit, which the message names."""


class _Budget(threading.local):
    steps = 0
    depth = 0
    most = MAX_STEPS
    shared: int | None = None
    """The shared steps that are left, while `sharing`."""


budget = _Budget()


@contextmanager
def sharing() -> Iterator[None]:
    """Bounds the costly expressions within it together, as a loop over cards or items multiplies their work."""
    outermost = budget.shared is None
    if outermost:
        budget.shared = SHARED_STEPS
    try:
        yield
    finally:
        if outermost:
            budget.shared, budget.most = None, MAX_STEPS


def settle() -> None:
    """After a run that took more than its free steps."""
    if budget.shared is not None:
        budget.shared = max(0, budget.shared - min(budget.steps, MAX_STEPS) + FREE_STEPS)
        budget.most = min(MAX_STEPS, FREE_STEPS + budget.shared)


def spend(steps: int = 1) -> None:
    budget.steps += steps
    if budget.steps > budget.most and budget.depth:
        if budget.most < MAX_STEPS:
            raise OverBudget("with the runs before it, it takes more than the limit of ten million steps in all")
        raise OverBudget("it takes more than the limit of a million steps")


def afford(size: float) -> None:
    """Refuse before a value of about `size` bytes is built."""
    if size > MAX_BYTES:
        raise OverBudget("it builds more than the limit of 1 MB")


def weight(value: object) -> int:
    """Roughly the length of `value` as text, paying for one pass over it.

    Gives up at the limit, so shared nested lists cannot stall it.
    """
    if isinstance(value, str):
        size = max(len(value), len(value.shown)) if type(value) is Wording else len(value)
        spend(1 + size // 200)
        return size
    total, steps, waiting = 0, 0, [value]
    while waiting and total <= MAX_BYTES:
        item = waiting.pop()
        steps += 1
        if isinstance(item, str):
            total += max(len(item), len(item.shown)) if type(item) is Wording else len(item)
        elif isinstance(item, list) and len(item) > 50 and (size := _flat_weight(item)):
            total, steps = total + size, steps + len(item) // 10
        elif isinstance(item, list | tuple | set | frozenset | dict):
            total += len(item)
            waiting.extend(item.items() if isinstance(item, dict) else item)
        elif isinstance(item, range):
            total += len(item)
        elif isinstance(item, int) or type(item) is Fraction:
            bits = item.numerator.bit_length() + item.denominator.bit_length()
            # Dividing, reducing and printing a number all take time by the square of its length.
            total, steps = total + 1 + bits // 3, steps + (bits // 400) ** 2
        elif isinstance(item, float) and not math.isfinite(item):
            raise ValueError("it gives a number that is too large to use")
        else:
            total += 1
    spend(steps + total // 200)
    return total


def _flat_weight(items: list[Any]) -> int:
    """The weight of a column of words or of small numbers, found quickly; 0 for any other list."""
    kinds = set(map(type, items))
    if kinds == {str}:
        return len(items) + sum(map(len, items))
    return 3 * len(items) if kinds == {int} and max(map(abs, items)) < 10**9 else 0


def weighed(value: Any) -> Any:
    """`value`, once it is known to be small enough and has been paid for."""
    afford(weight(value))
    return value


def read(value: Any) -> Any:
    """`value`, once a search through it has been paid for."""
    weight(value)
    return value


def stepped(items: Iterable[Any]) -> Iterator[Any]:
    """`items`, at a step each."""
    for item in items:
        spend()
        yield item


def joined(parts: Iterable[str], separator: str = "") -> str:
    kept, size = [], 0
    for part in parts:
        size += len(separator) + (max(len(part), len(part.shown)) if type(part) is Wording else len(part))
        afford(size)
        kept.append(part)
    return join(kept, separator)
