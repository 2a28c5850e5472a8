"""A table that notes each blind deal, with the cards that might have come instead: a shuffle is an experiment."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from pnp.table import Card, Pile, Table


class Deal(NamedTuple):
    seat: int
    card: Card
    among: dict[Card, int]
    """The copies that could as well have come, this one included."""
    own: bool
    """Whether it came from a seat's own deck, so that the seat had it already."""


class _Shuffle:
    """The cards of one shuffle that no seat has been given yet."""

    def __init__(self, source: TracedPile) -> None:
        self.source = source
        self.in_source = dict(Counter(source._cards))
        self.anywhere = dict(self.in_source)
        """With those that were laid out elsewhere, as on the spaces of a board."""


class TracedPile(Pile):
    """Knows which shuffle each of its cards came from, for as long as that card has gone to no seat."""

    __slots__ = ("_shuffles", "_table", "owned")

    def __init__(self, table: TracedTable, cards: list[Card], seat: int | None, refill: Pile | None) -> None:
        super().__init__(cards, seat, refill, table._chance, table._drawn)
        self._table = table
        self._shuffles: list[_Shuffle | None] = [None] * len(cards)
        self.owned = seat is not None or (refill is not None and refill.seat is not None)

    def shuffle(self) -> None:
        for card, earlier in zip(self._cards, self._shuffles, strict=True):
            if earlier:
                earlier.anywhere[card] -= 1
        super().shuffle()
        self._shuffles = [_Shuffle(self)] * len(self._cards)

    def shuffle_unseen(self) -> None:
        """Gives another order to the cards that have lain here since the last shuffle."""
        unseen = sum(1 for shuffle in self._shuffles if shuffle and shuffle.source is self)
        self._cards[:unseen] = sorted(self._cards[:unseen], key=lambda _: self._table._chance())

    def __getitem__(self, index: Any) -> Any:
        self._table.looked_at = (self, self._table._steps) if index == -1 else None
        return self._cards[index]

    @property
    def top(self) -> Card | None:
        return self[-1] if self._cards else None

    def draw(self, to: Any, by: int | None = None) -> Card | None:
        card = super().draw(to, by)
        if card:
            seat = to.seat if by is None else by
            if seat is None and len(set(self._table.sides)) == 1:
                seat = 0  # What no seat draws is drawn by a lone side.
            if seat is not None:
                self._table.hold(seat, card)
            self._send(card, self._shuffles.pop(), to, seat, blind=True)
        return card

    def move(self, card: Card, to: Any) -> None:
        index = next((index for index in range(len(self._cards) - 1, -1, -1) if self._cards[index] is card), 0)
        # Rules may deal with `deck.move(deck.top, hand)`.
        blind = index == len(self._cards) - 1 and self._table.looked_at == (self, self._table._steps)
        super().move(card, to)
        shuffle = self._shuffles.pop(index)
        if to.seat is not None and self.seat is None:
            self._table.hold(to.seat, card)
        self._send(card, shuffle, to, to.seat, blind=blind and shuffle is not None and shuffle.source is self)

    def move_all(self, to: Any) -> None:
        cards, shuffles, self._shuffles = self._cards, self._shuffles, []
        super().move_all(to)
        for card, shuffle in zip(cards, shuffles, strict=True):
            if to.seat is not None and self.seat is None:
                self._table.hold(to.seat, card)
            self._send(card, shuffle, to, None, blind=False)

    def _send(self, card: Card, shuffle: _Shuffle | None, to: TracedPile, seat: int | None, *, blind: bool) -> None:
        """Books a card that has left this pile for `to`."""
        unseen = shuffle is not None and blind and seat is None and to is not shuffle.source
        to._shuffles.append(shuffle if unseen else None)
        if shuffle is None:
            return
        if blind and seat is not None:
            among = shuffle.in_source if shuffle.source is self else shuffle.anywhere
            self._table.deals.append(Deal(seat, card, among.copy(), shuffle.source.owned))
        if shuffle.source is self:
            shuffle.in_source[card] -= 1
        if not unseen:
            shuffle.anywhere[card] -= 1


class TracedTable(Table):
    """Plays exactly as a Table does."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.deals: list[Deal] = []
        self.held: set[tuple[str, Card]] = set()
        """Each side, and the cards that it has been dealt or has taken."""
        self.gains: list[tuple[int, Card]] = []
        """The same by seat, in order."""
        self.looked_at: tuple[Pile, int] | None = None
        """The pile whose top card the rules last asked for, and when."""

    def _lay_pile(self, cards: list[Card], seat: int | None, refill: Pile | None) -> Pile:
        pile = TracedPile(self, cards, seat, refill)
        self._piles.append(pile)
        return pile

    def hold(self, seat: int, card: Card) -> None:
        if seat in self.seats:
            self.held.add((self.sides[seat], card))
            self.gains.append((seat, card))
