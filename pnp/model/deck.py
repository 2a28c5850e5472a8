"""Cards and decks. The units of a game are a deck too, with the id `units`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pnp.diagnostics import Place
from pnp.model.check import FieldRule
from pnp.model.shape import CutShape
from pnp.units import CARD_SIZES, Size

Value = int | float | str | None

UNITS = "units"
BACK = "back"
"""The key of the column that gives a card its own back."""
MAX_CARDS = 100_000
MAX_COPIES = 10_000


class Column(NamedTuple):
    """`key` is the header in lower case with underscores; `label` is the header as typed."""

    key: str
    label: str


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One row of a list. `fields` holds each cell's value and `texts` what prints; neither has name or count."""

    deck: str
    name: str
    count: int
    number: int
    """The row's position in its deck, from 1."""
    fields: Mapping[str, Value]
    texts: Mapping[str, str]
    place: Place

    @staticmethod
    def blank() -> "Card":
        """For a face that belongs to no list."""
        return Card("", "", 1, 1, {}, {}, Place())

    def __getitem__(self, key: str) -> Any:
        return self.name if key == "name" else self.count if key == "count" else self.fields[key]

    def get(self, key: str, default: Any = None) -> Any:
        """A field's value, or `default` where the cell is empty or the column absent."""
        value = self[key] if key in self.fields or key in ("name", "count") else None
        return default if value is None else value

    def __repr__(self) -> str:
        return f"Card({self.deck}: {self.name})"

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class Deck:
    id: str
    title: str
    cards: tuple[Card, ...] = ()
    """One for each row, in the list's order. A row with a count of 0 is left out."""
    columns: tuple[Column, ...] = ()
    """The list's own columns: all but the name and the count."""
    place: Place = field(default_factory=Place)
    """The list's header row."""
    card_size: Size = CARD_SIZES["poker"]
    template: str | None = None
    """None asks for the automatic layout."""
    back: str | None = None
    colour: str | None = None
    icon: str | None = None
    vars: Mapping[str, object] = field(default_factory=dict)
    rules: Mapping[str, FieldRule] = field(default_factory=dict)
    left_out: tuple[Card, ...] = ()
    """The rows with a count of 0, which a variant can bring in."""
    shape: CutShape | None = None
    """None for a plain rectangle."""

    @property
    def size(self) -> int:
        return sum(card.count for card in self.cards)

    def copies(self) -> list[Card]:
        """Every physical card: each row, `count` times."""
        return [card for card in self.cards for _ in range(card.count)]

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __getitem__(self, name: str) -> Card:
        for card in self.cards:
            if card.name == name:
                return card
        raise KeyError(name)
