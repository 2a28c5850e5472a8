"""Piles of cards. A card can only move from one pile to another, so none is ever lost or made."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import repeat, starmap
from typing import overload

from pnp.model.deck import Card

Event = tuple[Card | str, int | None]
"""What was drawn or used, and by which seat."""


class Pile(Sequence[Card]):
    """A deck, hand, discard pile or place on the table. `Table.deck` and `Table.pile` make them.

    It iterates from the bottom card to the top one, so a hand reads in the order it was drawn.
    """

    __slots__ = ("_cards", "_drawn", "_random", "_refill", "seat")

    def __init__(
        self, cards: list[Card], seat: int | None, refill: Pile | None, random: Callable[[], float], drawn: list[Event]
    ) -> None:
        self.seat = seat
        self._cards, self._refill, self._random, self._drawn = cards, refill, random, drawn

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(tuple(self._cards))  # A copy, so that a loop may move the cards it visits.

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> list[Card]: ...
    def __getitem__(self, index: int | slice) -> Card | list[Card]:
        return self._cards[index]

    def __str__(self) -> str:
        return ", ".join(card.name for card in self._cards) or "nothing"

    def __repr__(self) -> str:
        return f"Pile({self})"

    @property
    def top(self) -> Card | None:
        return self._cards[-1] if self._cards else None

    def shuffle(self) -> None:
        # Python promises the same numbers in every release only for random(), which random.shuffle does not use.
        # The key is a fresh number for each card, made with no Python call: next() takes the card as a default.
        self._cards.sort(key=partial(next, starmap(self._random, repeat(()))))

    def draw(self, to: Pile, by: int | None = None) -> Card | None:
        """Move the top card onto `to`, and count it as drawn by `by`, or else by the seat that owns `to`.

        An empty deck first takes back its refill pile, shuffled. With no card there either, the result is None.
        """
        if not self._cards:
            if not self._refill:
                return None
            self._refill.move_all(self)
            self.shuffle()
        card = self._cards.pop()
        to._cards.append(card)
        self._drawn.append((card, to.seat if by is None else by))
        return card

    def deal(self, number: int, to: Pile) -> list[Card]:
        """Draw `number` cards onto `to`, or as many as there are."""
        cards: list[Card] = []
        while len(cards) < number and (card := self.draw(to)):
            cards.append(card)
        return cards

    def move(self, card: Card, to: Pile) -> None:
        """Put the topmost copy of `card` on `to`. This does not count as a draw."""
        cards = self._cards
        for index in range(len(cards) - 1, -1, -1):
            if cards[index] is card:
                to._cards.append(cards.pop(index))
                return
        raise ValueError(f"{card} is not in this pile, which holds {self}")

    def move_all(self, to: Pile) -> None:
        cards, self._cards = self._cards, []
        to._cards += cards
