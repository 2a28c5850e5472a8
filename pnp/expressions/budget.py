"""Limits on the work that one expression may do."""

import threading
from collections.abc import Iterable, Iterator
from typing import Any

MAX_BYTES = 1_000_000
MAX_STEPS = 1_000_000


class OverBudget(Exception):
    """An expression passed a limit, which the message names."""


class _Budget(threading.local):
    steps = 0
    depth = 0


budget = _Budget()


def spend(steps: int = 1) -> None:
    budget.steps += steps
    if budget.steps > MAX_STEPS:
        raise OverBudget("it takes more than the limit of a million steps")


def afford(size: float) -> None:
    """Refuse before a value of about `size` bytes is built."""
    if size > MAX_BYTES:
        raise OverBudget("it builds more than the limit of 1 MB")


def weight(value: object) -> int:
    """Roughly the length of `value` as text. Gives up at the limit, so shared nested lists cannot stall it."""
    if isinstance(value, str):
        return len(value)
    total, waiting = 0, [value]
    while waiting and total <= MAX_BYTES:
        item = waiting.pop()
        if isinstance(item, list | tuple | set | frozenset):
            total += len(item)
            waiting.extend(item)
        elif isinstance(item, dict):
            total += len(item)
            waiting.extend(item.items())
        elif isinstance(item, str | range):
            total += len(item)
        else:
            total += 1 + item.bit_length() // 3 if isinstance(item, int) else 1
    return total


def weighed(value: Any) -> Any:
    """`value`, once it is known to be small enough and has been paid for."""
    size = weight(value)
    afford(size)
    spend(1 + size // (1000 if isinstance(value, str) else 4))
    return value


def stepped(items: Iterable[Any]) -> Iterator[Any]:
    """`items`, at a step each."""
    for item in items:
        spend()
        yield item


def joined(parts: Iterable[str], separator: str = "") -> str:
    kept, size = [], 0
    for part in parts:
        size += len(part) + len(separator)
        afford(size)
        kept.append(part)
    return separator.join(kept)
