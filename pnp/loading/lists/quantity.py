"""Which column gives the number of copies, if any does, judged from its header and its cells together."""

import re
from collections import Counter
from collections.abc import Sequence

from pnp.loading.lists import words
from pnp.loading.lists.evidence import Candidate, Verdict, weigh
from pnp.loading.lists.grid import quoted
from pnp.loading.lists.profile import ColumnProfile
from pnp.loading.lists.table import Field
from pnp.loading.lists.values import parse_count

# What a header is worth. A column must beat ONE_OF_EACH to be taken.
PLAIN_WORD, _PHRASE, _LIKELY_WORD, _NUM, ONE_OF_EACH, _POSSIBLE_WORD = 6, 5, 4, 3, 2, 1
_PLAUSIBLE_COPIES = 40
_USUAL_COPIES = 12
_MOST_NEIGHBOURS = 100
_TIMES = re.compile(r"[x×] ?\d+|\d+ ?[x×]", re.IGNORECASE)

Quantity = Candidate[Field | None]


def weigh_quantity(columns: Sequence[ColumnProfile], *, in_game: bool) -> Verdict[Field | None]:
    """The column of copies, or None for one of each. The runner-up is the best that would print other cards.

    In a game folder, templates and rules name the columns, so only a header that says so can make one the quantity.
    """
    nothing: Quantity = Candidate(None, [(ONE_OF_EACH, "no column looks like a number of copies")])
    neighbours = columns[:_MOST_NEIGHBOURS]
    found = [_candidate(column, neighbours, in_game) for column in columns]
    candidates = [nothing, *(candidate for candidate in found if candidate)]
    best = weigh(candidates).choice
    copies = _copies(best.option)
    return weigh([best, *(other for other in candidates if other is not best and _copies(other.option) != copies)])


def _copies(field: Field | None) -> list[int | None] | None:
    """What a column would print, with None for one of each."""
    if field is None or set(field.cells) <= {"", "1"}:
        return None
    counts = {text: parse_count(text) for text in set(field.cells)}
    return [counts[text] for text in field.cells]


def _candidate(column: ColumnProfile, columns: Sequence[ColumnProfile], in_game: bool) -> Quantity | None:
    if column.word in words.COUNTS:
        candidate: Quantity = Candidate(column.field, [(PLAIN_WORD, "its header means the number of copies")])
        candidate.add(-3, "it is empty", when=not any(column.field.cells))
        candidate.add(-2.5, "it holds no numbers", when=any(column.field.cells) and not column.holds_counts)
        if column.holds_counts and words.CARDS.search(column.word) and not _speaks_of_deck(column):
            _weigh_as_stat(candidate, column, columns, in_game)
        return candidate
    points, reason = _header(column, columns)
    times = bool(column.texts) and all(map(_TIMES.fullmatch, column.texts))
    if not (points or times) or not column.holds_counts:
        return None
    candidate = Candidate(column.field, [(points, reason)])
    candidate.add(2.5, "its cells are like 3x", when=times and points)
    candidate.add(1, "its cells are like 3x", when=times and not points)
    _weigh_cells(candidate, column, columns, points)
    if points < _PHRASE:
        _weigh_as_stat(candidate, column, columns, in_game and points == _LIKELY_WORD)
    if in_game and points < _LIKELY_WORD:
        candidate.add(min(0, ONE_OF_EACH - candidate.score), "its header does not say so")
    return candidate


def _header(column: ColumnProfile, columns: Sequence[ColumnProfile]) -> tuple[float, str]:
    """What a header that is no plain word for the quantity is worth, or a column's place where it has none."""
    tokens, word = set(column.tokens), column.word
    if not column.field.label:
        return _position(column, columns)
    if word in words.LIKELY_COUNTS:
        return _LIKELY_WORD, "its header often means the number of copies"
    if word == "num":
        return _NUM, "its header can mean the number of copies"
    if word in words.POSSIBLE_COUNTS:
        return _POSSIBLE_WORD, "its header can mean the number of copies"
    counting = tokens & (words.COUNTS | words.AMOUNTS)
    # "Number in deck" counts cards, and "deck number" tells them apart.
    numbering = column.tokens[:1] and column.tokens[0] in words.NUMBERS and _speaks_of_deck(column, or_cards=True)
    rest = tokens - counting - words.NUMBERS - words.OF_A_DECK - words.OF_CARDS - words.JOINERS
    if ((counting or numbering) and not rest) or words.COUNT_COMPOUND.fullmatch(word):
        return _PHRASE, "its header means the number of copies"
    if (counting or numbering) and tokens.isdisjoint(words.OF_A_RULE):
        if _speaks_of_deck(column) or (tokens & words.ONLY_COPIES and rest <= words.AT_THE_START):
            return _LIKELY_WORD - 0.5, "its header speaks of copies in a deck"
        if tokens & words.ONLY_COPIES:
            return ONE_OF_EACH, "its header speaks of a quantity"
    return (0.5, "") if counting or re.search("qty|quant|count|copies|number", word) else (0, "")


def _speaks_of_deck(column: ColumnProfile, or_cards: bool = False) -> bool:
    return any(token in words.OF_A_DECK or (or_cards and token in words.OF_CARDS) for token in column.tokens)


def _position(column: ColumnProfile, columns: Sequence[ColumnProfile]) -> tuple[float, str]:
    """People write the count first, or alone after the name. Elsewhere a number is as likely a cost."""
    if any(other.field.label for other in columns):
        return 0, ""
    if column is columns[0] and len(columns) > 1 and columns[1].kind in ("text", "pictures"):
        return _NUM + 0.5, "its small whole numbers stand before the names"
    if len(columns) == 2 and columns[0].kind in ("text", "pictures"):
        return ONE_OF_EACH + 0.5, "its small whole numbers are all that stands beside the names"
    return _POSSIBLE_WORD, "it holds small whole numbers"


def _weigh_cells(candidate: Quantity, column: ColumnProfile, columns: Sequence[ColumnProfile], header: float) -> None:
    cells = column.field.cells
    counts = [count for text in cells[:-1] if text and (count := parse_count(text)) is not None]
    last = parse_count(cells[-1]) if cells[-1] else None
    totalled = len(counts) > 2 and last == sum(counts)
    if last is not None and not totalled and (last <= _PLAUSIBLE_COPIES or not counts or header < _LIKELY_WORD):
        counts.append(last)
    if not counts:
        return
    large = max(counts) > _PLAUSIBLE_COPIES
    candidate.add(-2.5 if header >= _PHRASE else -4, f"it goes up to {max(counts):,}", when=large)
    if header >= _LIKELY_WORD:
        return
    told = header > _POSSIBLE_WORD and len(column.tokens) > 1
    candidate.add(-4, "it numbers the cards", when=_numbers_the_cards(counts) and not told)
    candidate.add(-3, "some cells are no whole numbers", when=any(parse_count(t) is None for t in column.texts))
    candidate.add(1.5, "its last row is the total", when=totalled)
    repeated = len(counts) > 3 and len(set(counts)) <= 0.75 * len(counts) and max(counts) <= _USUAL_COPIES
    ranks = any(other.word in words.SUITS for other in columns)
    if column.word in words.NUMBERS | {"x"} and repeated and not ranks and counts != sorted(counts):
        # A "Number" is often printed on the card. A "#" that repeats can hardly be anything but the copies.
        candidate.add(1.5 if column.field.label == "#" else 1, "its small numbers repeat")


def _numbers_the_cards(counts: list[int]) -> bool:
    """Whether numbers run 1, 2, 3, are nearly all different, or run through the same ranks again and again."""
    times = Counter(counts)
    rising = counts == sorted(counts) and len(times) == len(counts)
    if rising and (len(counts) > 3 or (len(counts) > 1 and counts[0] < 2 and counts[-1] - counts[0] < len(counts))):
        return True
    unbroken = max(times) - min(times) + 1 == len(times)
    usual = Counter(times.values()).most_common(1)[0][1]
    even = usual >= len(times) - 1 and max(times.values()) <= 2 * min(times.values())
    return (len(times) > 4 and unbroken and even) or (len(counts) > 7 and len(times) > 0.9 * len(counts))


def _weigh_as_stat(candidate: Quantity, column: ColumnProfile, columns: Sequence[ColumnProfile], settled: bool) -> None:
    """ "Cards" and "amount" may be what a card draws or gives. `settled` favours the quantity, for a game."""
    before = candidate.score
    zeros = column.texts.count("0")
    candidate.add(-2, "many of its cells are 0", when=3 * zeros >= len(column.texts) and zeros > 1)
    candidate.add(-0.5, "most of its cells are empty", when=column.filled < 0.5)
    signed = column.field.label.startswith("+") or any(text[0] in "+-−" for text in column.texts)
    candidate.add(-4, "it has signs, as a bonus does", when=signed)
    if _is_echoed(column, columns):
        candidate.add(-2.5, "the cards' text gives the same numbers")
    if sibling := next((other for other in columns if other is not column and _is_sibling(column, other)), None):
        candidate.add(-1 - bool(zeros), f"it is one of a set with {quoted(sibling.field.title)}")
    if settled:
        candidate.add(min(2.5, before - candidate.score))


def _is_echoed(column: ColumnProfile, columns: Sequence[ColumnProfile]) -> bool:
    """Whether each card's text has its number in it, as in "Draw 2 cards"."""
    rows = [(row, text) for row, text in enumerate(column.cells) if text.isdecimal() and text != "0"]
    # Small numbers are in many texts by chance, so it takes several cards, or some that have none.
    if len({text for _, text in rows}) < 2 or len(column.cells) == len(rows) < 4:
        return False
    prose = [other for other in columns if other.kind == "text" and (other.prose or other.word in words.PROSE)]
    echoes = sum(any(text in re.findall(r"\d+", other.cells[row]) for other in prose) for row, text in rows)
    return 10 * echoes >= 9 * len(rows)


def _is_sibling(column: ColumnProfile, other: ColumnProfile) -> bool:
    """Whether two headers are built alike, as nbCartes and nbActions are, or are Cards beside Actions or Buys."""
    if other.kind != "numbers" or not words.CARDS.search(column.word):
        return False
    if len(column.tokens) == 1:
        return other.word in words.BESIDE_DRAWN_CARDS
    shared = [a for a, b in zip(column.tokens, other.tokens, strict=False) if a == b and not words.CARDS.search(a)]
    return bool(shared) and len(column.tokens) == len(other.tokens)
