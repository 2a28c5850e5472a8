"""Values as an expression meets them. A view shows only the names that it lists, so no Python object leaks through."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from jinja2 import UndefinedError

from pnp.diagnostics import Cause, suggest
from pnp.model.deck import Card, Value
from pnp.model.wording import shown


class UnknownName(UndefinedError):
    """An expression names something that does not exist. `what` is the thing that lacks it, as a message calls it."""

    def __init__(self, what: str, known: Iterable[str], cause: Cause) -> None:
        super().__init__(f'{what} has no "{cause.name}"')
        self.cause = cause
        self.hint = suggest(cause.name, names) if (names := list(known)) else "check the name"


def unknown_entry(table: str, name: str, known: Iterable[str]) -> UnknownName:
    """For a name that a table of game.toml lacks; with no `table`, one that they all lack."""
    return UnknownName(f"[{table}]" if table else "the game", known, Cause("entry", name, table))


def unknown_field(deck_id: str, name: str, known: Iterable[str]) -> UnknownName:
    """For a card or a column that a list lacks."""
    return UnknownName(f'the list "{deck_id}"', known, Cause("field", name, deck_id))


class View:
    """Named values. A hyphen in a name may be written as an underscore: `decks.time_lord`."""

    def __init__(self, what: str, values: Mapping[str, Any]) -> None:
        self.what, self._values = what, values

    def __getitem__(self, name: str) -> Any:
        return self._values[name if name in self._values else str(name).replace("_", "-")]

    def names(self) -> list[str]:
        return list(self._values)

    def unknown(self, name: str) -> UnknownName:
        """The error for a name that it lacks."""
        return UnknownName(self.what, self.names(), Cause(name=name))

    def __contains__(self, name: object) -> bool:
        return name in self.names()

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values.values())

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return self.what


class TableView(View):
    """A table of game.toml, such as [decks]."""

    def __init__(self, table: str, values: Mapping[str, Any]) -> None:
        super().__init__(f"[{table}]", values)
        self._table = table

    def unknown(self, name: str) -> UnknownName:
        return unknown_entry(self._table, name, self.names())


class _Typed:
    """A number that prints as it was typed: +10, 007 or 1,5."""

    text: str

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__


class _TypedInt(_Typed, int):
    pass


class _TypedFloat(_Typed, float):
    pass


class _TypedText(_Typed, str):
    """Text from a workbook, which compares as plain words and prints with its bold and italic."""


def cell(value: Value, text: str) -> Value:
    """`value`, made to print as `text`."""
    if value is None or (not isinstance(value, float) and text == str(value)):
        return value
    typed: _TypedInt | _TypedFloat | _TypedText
    if isinstance(value, str):
        typed = _TypedText(value)
    else:
        typed = _TypedInt(value) if isinstance(value, int) else _TypedFloat(value)
    typed.text = text
    return typed


class CardView(View):
    """A card's columns, with `name`, `count` and `number`. A column called "number" comes first."""

    def __init__(self, card: Card) -> None:
        self.card = card

    @property
    def what(self) -> str:  # type: ignore[override]
        return f'the list "{self.card.deck}"'

    def __getitem__(self, name: str) -> Any:
        card = self.card
        if name in card.wordings:
            value = card[name]
            return card.wordings[name] if isinstance(value, str) else cell(value, shown(card.wordings[name]))
        if name in card.fields:
            return cell(card.fields[name], card.texts[name])
        return card.number if name == "number" else card[name]

    def names(self) -> list[str]:
        return list(dict.fromkeys(["name", "count", "number", *self.card.fields]))

    def unknown(self, name: str) -> UnknownName:
        return unknown_field(self.card.deck, name, self.names())

    def __iter__(self) -> Iterator[Any]:
        return iter(self.names())

    def __len__(self) -> int:
        return len(self.names())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardView) and other.card is self.card

    def __hash__(self) -> int:
        return hash(self.card)

    def __repr__(self) -> str:
        return f"{self.card.deck} {self.card.number}"

    def __str__(self) -> str:
        return self.card.name
