"""Cards and decks. The units of a game are a deck too, with the id `units`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pnp.diagnostics import Place
from pnp.model.check import FieldRule
from pnp.model.keywords import unmarked
from pnp.model.shape import CutShape
from pnp.model.wording import shown
from pnp.units import CARD_SIZES, Size

Value = int | float | str | None

UNITS = "units"
BACK = "back"
"""The key of the column that gives a card its own back."""
MAX_CARDS = 100_000
MAX_COPIES = 10_000

RULES_WORDS = (
    "text card_text rules rules_text rule effect effects description desc body content ability abilities texte texto "
    "testo tekst effekt effet effets efecto efeito effetto beschreibung descripcion descricao descrizione contenu opis "
    "текст описание эффект 効果 説明 效果 描述"
)
"""The headers of a column of rules text."""
FLAVOUR_WORDS = "flavour flavor flavour_text flavor_text flavourtext flavortext quote lore snark fluff"


class Column(NamedTuple):
    """`key` is the header in lower case with underscores; `label` is the header as typed."""

    key: str
    label: str


class Settled(NamedTuple):
    """One thing that was settled in reading a list."""

    what: Literal["sheet", "name", "count"]
    chosen: str | None
    """A sheet's name or a column's header. None where no column has the role."""
    why: str
    runner_up: str | None = None
    sure: bool = True


class Reading(NamedTuple):
    """How a deck's list was read: enough to tell the user, and to read it the same way again."""

    form: str = ""
    """In words, as "UTF-8, separated by commas, header on line 1"."""
    sheet: str | None = None
    encoding: str | None = None
    header: bool = True
    choices: tuple[Settled, ...] = ()
    separator: str | None = None
    """Of separated text, and empty where that has one column. None for any other kind of list."""
    cells: tuple[tuple[Column, int], ...] = ()
    """Every column that was read, the name and the count too, with its place in a row, from 0."""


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
    wordings: Mapping[str, str] = field(default_factory=dict)
    """The cells, and the name, that print otherwise than they are written; see `pnp.model.wording`."""

    @staticmethod
    def blank() -> "Card":
        """For a face that belongs to no list."""
        return Card("", "", 1, 1, {}, {}, Place())

    def __getitem__(self, key: str) -> Any:
        return self.name if key == "name" else self.fields.get(key, self.count) if key == "count" else self.fields[key]

    def wording(self, key: str) -> str:
        """The text of a cell or of the name, as a Wording where it prints otherwise."""
        return self.wordings[key] if key in self.wordings else self.name if key == "name" else self.texts[key]

    def shown(self, key: str) -> str:
        """The text of a cell or of the name in the language in force, without the marks of its keywords."""
        return unmarked(shown(self.wording(key)))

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
    own_title: str | None = None
    """The title as it is written, where `title` is a translation."""
    table: tuple[str | int, ...] = ()
    """For a list that prints no cards, its keys in game.toml."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """Those that stood in a workbook's cells, by the file names that its cards have for them."""
    reading: Reading = field(default_factory=Reading)
    sets: int | None = None
    """For a deck that each player has a copy of, how many are printed. `cards` and `size` are those of one."""
    tooltip: str | None = None
    """What a virtual table shows for a card, with expressions."""

    @property
    def printed_size(self) -> int:
        return self.size * (self.sets or 1)

    @property
    def size(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def path(self) -> tuple[str | int, ...]:
        """Its keys in game.toml."""
        return self.table or ((UNITS,) if self.id == UNITS else ("decks", self.id))

    @property
    def rows(self) -> tuple[Card, ...]:
        """Its cards, and the rows that are left out."""
        return self.cards + self.left_out

    def with_cards(self, change: Callable[[Card], Card]) -> "Deck":
        """The deck with each card changed. The rows that are left out stay as they are."""
        return replace(self, cards=tuple(map(change, self.cards)))

    def with_keys(self, keys: Mapping[str, str | None]) -> "Deck":
        """The deck with some columns given other keys, or with None taken out."""
        kept = {column.key: new for column in self.columns if (new := keys.get(column.key, column.key))}

        def changed(card: Card) -> Card:
            fields = {new: card.fields[old] for old, new in kept.items()}
            return replace(card, fields=fields, texts={new: card.texts[old] for old, new in kept.items()})

        columns = tuple(Column(kept[key], label) for key, label in self.columns if key in kept)
        return replace(self.with_cards(changed), columns=columns, left_out=tuple(map(changed, self.left_out)))

    def copies(self) -> list[Card]:
        """Every physical card: each row, `count` times."""
        return list(self._copies)

    @cached_property
    def _copies(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards for _ in range(card.count))

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __getitem__(self, name: str) -> Card:
        for card in self.cards:
            if card.name == name:
                return card
        raise KeyError(name)
