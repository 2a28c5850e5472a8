"""Keys that follow a shelf's items from one save to the next, so that the page never swaps one card for another."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

_LONGEST = 60


class Row(NamedTuple):
    name: str
    cells: tuple[str, ...] = ()


def keys_for(shelf: str, rows: Sequence[Row], earlier: Sequence[tuple[str, Row]] = ()) -> list[str]:
    """A different key for each row. `earlier` has the keys and rows of the save before.

    A row takes the key of an earlier one that is the same; or else has its name; or else has its other cells; or else
    stood between the same neighbours. Any other row is keyed by its name, so keys also last from run to run.
    """
    taken: dict[int, int] = {}
    likenesses: list[Callable[[Row], Hashable]] = [lambda row: row, lambda row: row.name, lambda row: row.cells]
    for likeness in likenesses:
        if len(taken) == min(len(rows), len(earlier)):
            break
        used, free = set(taken.values()), defaultdict[Hashable, deque[int]](deque)
        for before, (_, row) in enumerate(earlier):
            if before not in used and (like := likeness(row)):
                free[like].append(before)
        for index, row in enumerate(rows):
            if index not in taken and (alike := free.get(likeness(row))):
                taken[index] = alike.popleft()
    used = set(taken.values())
    for index in range(len(rows)):
        before = taken.get(index - 1, len(earlier)) + 1 if index else 0
        if index not in taken and before < len(earlier) and before not in used:
            taken[index] = before
            used.add(before)
    keys = {index: earlier[before][0] for index, before in taken.items()}
    spent, tried = set(keys.values()), Counter[str]()
    for index, row in enumerate(rows):
        stem = f"{shelf}/{row.name[:_LONGEST]}"
        while index not in keys:
            tried[stem] += 1
            if (key := stem + f"~{tried[stem]}" * (tried[stem] > 1)) not in spent:
                keys[index] = key
                spent.add(key)
    return [keys[index] for index in range(len(rows))]
