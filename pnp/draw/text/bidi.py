"""The Unicode bidirectional algorithm (UAX #9): which way each character runs, and the order of a line's runs.

A level is even for left to right and odd for right to left. Comments name the standard's rules.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

_DEEPEST, _MOST_BRACKETS = 125, 63
_ISOLATES = ("LRI", "RLI", "FSI")
_EMBEDDINGS = ("LRE", "RLE", "LRO", "RLO")
_UNSEEN = frozenset((*_EMBEDDINGS, "PDF", "BN"))
_NEUTRAL = frozenset(("B", "S", "WS", "ON", "PDI", *_ISOLATES))
_STRONG = {"L": "L", "R": "R", "AL": "R", "EN": "R", "AN": "R"}
"""How each kind counts beside a neutral character."""


def levels_of(text: str, rtl: bool) -> list[int]:
    """The level of each character of one paragraph."""
    kinds = [unicodedata.bidirectional(char) or "L" for char in text]
    closers = _isolate_ends(kinds)
    resolved = list(kinds)
    embedded = _explicit(resolved, int(rtl), closers)
    levels = list(embedded)
    seen = [at for at, kind in enumerate(kinds) if kind not in _UNSEEN]
    before, after = dict(pairwise(reversed(seen))), dict(pairwise(seen))
    for sequence in _sequences(seen, embedded, closers):
        first, last, level = sequence[0], sequence[-1], embedded[sequence[0]]
        above = embedded[before[first]] if first in before else rtl
        below = embedded[after[last]] if last in after and kinds[last] not in _ISOLATES else rtl
        start, end = ("LR"[max(level, other) % 2] for other in (above, below))
        own = _weak([resolved[at] for at in sequence], start)
        _brackets(own, [text[at] for at in sequence], start, "LR"[level % 2])
        _neutrals(own, start, end, "LR"[level % 2])
        for at, kind in zip(sequence, own, strict=True):  # I1, I2
            levels[at] = level + (kind != "R" if level % 2 else 0 if kind == "L" else 1 if kind == "R" else 2)
    for at, kind in enumerate(kinds):
        if kind in _UNSEEN:
            levels[at] = levels[at - 1] if at else int(rtl)
    return levels


def visual_order(levels: Sequence[int]) -> list[int]:
    """The positions of a line's runs, from left to right (L2)."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        groups = groupby(order, lambda at: levels[at] >= level)  # noqa: B023 - It is used up at once.
        order = [at for deep, group in groups for at in (reversed(list(group)) if deep else group)]
    return order


def _isolate_ends(kinds: Sequence[str]) -> dict[int, int]:
    ends, waiting = {}, []
    for at, kind in enumerate(kinds):
        if kind in _ISOLATES:
            waiting.append(at)
        elif kind == "PDI" and waiting:
            ends[waiting.pop()] = at
    return ends


def _starts_rtl(kinds: Sequence[str], start: int, closers: dict[int, int]) -> bool:
    """Whether the first strong character inside the isolate at `start` runs from right to left (P2, P3)."""
    at, end = start + 1, closers.get(start, len(kinds))
    while at < end and kinds[at] not in ("L", "R", "AL"):
        at = closers.get(at, end) if kinds[at] in _ISOLATES else at + 1
    return at < end and kinds[at] != "L"


def _explicit(kinds: list[str], base: int, closers: dict[int, int]) -> list[int]:
    """The levels that control characters set (X1 to X8). An override changes `kinds`."""
    stack: list[tuple[int, str, bool]] = [(base, "", False)]
    levels = []
    lost_isolates = lost_embeddings = 0
    for at, kind in enumerate(kinds):
        if kind == "PDI" and lost_isolates:
            lost_isolates -= 1
        elif kind == "PDI" and any(isolate for _, _, isolate in stack):
            lost_embeddings = 0
            while not stack.pop()[2]:
                pass
        elif kind == "PDF" and not lost_isolates:
            if lost_embeddings:
                lost_embeddings -= 1
            elif len(stack) > 1 and not stack[-1][2]:
                stack.pop()
        level, override, _ = stack[-1]
        levels.append(level)
        if kind in _ISOLATES or kind in _EMBEDDINGS:
            rtl = _starts_rtl(kinds, at, closers) if kind == "FSI" else kind[0] == "R"
            deeper = (level + 1) | 1 if rtl else (level + 2) & ~1
            if deeper <= _DEEPEST and not lost_isolates and not lost_embeddings:
                stack.append((deeper, kind[0] if kind[2] == "O" else "", kind in _ISOLATES))
            elif kind in _ISOLATES:
                lost_isolates += 1
            elif not lost_isolates:
                lost_embeddings += 1
        if override:
            kinds[at] = override
    return levels


def _sequences(seen: Sequence[int], levels: Sequence[int], closers: dict[int, int]) -> list[list[int]]:
    """Runs of one level, joined across the isolates between them (X10)."""
    sequences: list[list[int]] = []
    waiting: dict[int, list[int]] = {}
    for _, group in groupby(seen, levels.__getitem__):
        run = list(group)
        sequence = waiting.pop(run[0], [])
        if not sequence:
            sequences.append(sequence)
        sequence += run
        if run[-1] in closers:
            waiting[closers[run[-1]]] = sequence
    return sequences


def _weak(kinds: list[str], start: str) -> list[str]:
    """Marks, numbers and their signs (W1 to W7)."""
    strong = start
    for at, kind in enumerate(kinds):
        if kind == "NSM":
            kind = kinds[at] = start if not at else "ON" if kinds[at - 1] in (*_ISOLATES, "PDI") else kinds[at - 1]
        if kind in ("L", "R", "AL"):
            strong = kind
        elif kind == "EN" and strong == "AL":
            kinds[at] = "AN"
    for at in range(1, len(kinds) - 1):
        beside = kinds[at - 1]
        if beside == kinds[at + 1] and (kinds[at], beside) in (("ES", "EN"), ("CS", "EN"), ("CS", "AN")):
            kinds[at] = beside
    for first, last in _stretches(kinds, frozenset(["ET"])):
        if "EN" in (kinds[first - 1] if first else "", *kinds[last : last + 1]):
            kinds[first:last] = ["EN"] * (last - first)
    strong = start
    for at, kind in enumerate(kinds):
        if kind in ("L", "R", "AL"):
            strong = kinds[at] = _STRONG[kind]
        elif kind in ("ES", "ET", "CS"):
            kinds[at] = "ON"
        elif kind == "EN" and strong == "L":
            kinds[at] = "L"
    return kinds


def _stretches(kinds: Sequence[str], wanted: frozenset[str]) -> Iterator[tuple[int, int]]:
    at = 0
    for inside, length in [(inside, len(list(group))) for inside, group in groupby(kinds, wanted.__contains__)]:
        if inside:
            yield at, at + length
        at += length


def _closer_of(char: str) -> str | None:
    """The bracket that closes `char`, where that opens one. Unicode puts it next, or next but one."""
    if unicodedata.category(char) != "Ps" or not unicodedata.mirrored(char):
        return None
    return next((near for step in (1, 2) if unicodedata.category(near := chr(ord(char) + step)) == "Pe"), None)


def _brackets(kinds: list[str], chars: Sequence[str], start: str, outer: str) -> None:
    """Both brackets of a pair run one way (N0)."""
    pairs: list[tuple[int, int]] = []
    waiting: list[tuple[str, int]] = []
    for at, char in enumerate(chars):
        if kinds[at] != "ON":
            continue
        if closer := _closer_of(char):
            if len(waiting) == _MOST_BRACKETS:
                break
            waiting.append((closer, at))
        elif any(char == wanted for wanted, _ in waiting):
            while (opened := waiting.pop())[0] != char:
                pass
            pairs.append((opened[1], at))
    for first, last in sorted(pairs):
        inside = {_STRONG[kind] for kind in kinds[first + 1 : last] if kind in _STRONG}
        if not inside:
            continue
        earlier = (_STRONG[kinds[at]] for at in range(first - 1, -1, -1) if kinds[at] in _STRONG)
        way = outer if outer in inside else next(earlier, start)
        for at in (first, last):
            kinds[at] = way
            while (at := at + 1) < len(kinds) and unicodedata.bidirectional(chars[at]) == "NSM":
                kinds[at] = way


def _neutrals(kinds: list[str], start: str, end: str, outer: str) -> None:
    """Spaces and punctuation run as both their neighbours do, or else as the text round them (N1, N2)."""
    for first, last in _stretches(kinds, _NEUTRAL):
        before = _STRONG[kinds[first - 1]] if first else start
        after = _STRONG[kinds[last]] if last < len(kinds) else end
        kinds[first:last] = [before if before == after else outer] * (last - first)
