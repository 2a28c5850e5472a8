"""What changed between two readings of a deck, card by card."""

from collections import Counter
from typing import NamedTuple

from pnp.model.deck import Card, Deck


class Edit(NamedTuple):
    """One cell of a card that is in both. A column that only one has is empty in the other."""

    card: str
    column: str
    before: str
    after: str


class Differences(NamedTuple):
    added: list[str]
    removed: list[str]
    edits: list[Edit]
    size_before: int
    size_after: int

    @property
    def any(self) -> bool:
        return bool(self.added or self.removed or self.edits)


def differences(before: Deck | None, after: Deck) -> Differences:
    """Cards are matched by name, and those of one name in order. With nothing `before`, every card is added."""
    old, new = _by_name(before), _by_name(after)
    edits = []
    for key in (key for key in new if key in old):
        was, now = ({"count": str(card.count), **card.texts} for card in (old[key], new[key]))
        cells = ((column, was.get(column, ""), now.get(column, "")) for column in was | now)
        edits += [Edit(key[0], *cell) for cell in cells if cell[1] != cell[2]]
    added, removed = [key[0] for key in new if key not in old], [key[0] for key in old if key not in new]
    return Differences(added, removed, edits, before.size if before else 0, after.size)


def _by_name(deck: Deck | None) -> dict[tuple[str, int], Card]:
    seen: Counter[str] = Counter()
    cards = {}
    for card in deck.cards + deck.left_out if deck else ():
        seen[card.name] += 1
        cards[card.name, seen[card.name]] = card
    return cards
