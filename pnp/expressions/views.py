"""What expressions see of a game. A view shows only the names that it lists, so no Python object leaks through."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from pnp.expressions.budget import spend
from pnp.model.deck import Card, Deck, Value
from pnp.model.game import Game


class View:
    """Named values. A hyphen in a name may be written as an underscore: `decks.time_lord`."""

    def __init__(self, what: str, values: Mapping[str, Any]) -> None:
        self.what, self._values = what, values

    def __getitem__(self, name: str) -> Any:
        return self._values[name if name in self._values else str(name).replace("_", "-")]

    def names(self) -> list[str]:
        return list(self._values)

    def __contains__(self, name: object) -> bool:
        return name in self.names()

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values.values())

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return self.what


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


def cell(value: Value, text: str) -> Value:
    """`value`, made to print as `text`."""
    if value is None or isinstance(value, str) or (isinstance(value, int) and text == str(value)):
        return value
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
        if name in card.fields:
            return cell(card.fields[name], card.texts[name])
        return card.number if name == "number" else card[name]

    def names(self) -> list[str]:
        return list(dict.fromkeys(["name", "count", "number", *self.card.fields]))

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


class DeckView(View):
    """Some or all of a deck's rows. It iterates over them, and finds one by its name."""

    _NAMES = ("id", "title", "icon", "colour", "size", "cards", "names", "where", "total", "count", "values")

    def __init__(self, deck: Deck, cards: tuple[Card, ...] | None = None) -> None:
        self.deck, self.cards = deck, deck.cards if cards is None else cards
        self.what = f'the list "{deck.id}"'
        self._totals: dict[str, float] = {}

    @cached_property
    def _by_name(self) -> dict[str, Card]:
        """Kept, like the totals, as a check or a template may ask the same of every card."""
        return {card.name: card for card in reversed(self._each())}

    def _total(self, key: str) -> float:
        if key not in self._totals:
            self._totals[key] = sum(value for value in self._column(key) if isinstance(value, int | float))
        return self._totals[key]

    def __getitem__(self, name: str | int) -> Any:
        if isinstance(name, int):
            return CardView(self.cards[name])
        if name in ("id", "title", "icon", "colour"):
            return getattr(self.deck, name)
        methods: dict[str, Callable[..., Any]] = {
            "where": self._where,
            "total": self._total,
            "count": lambda wanted: sum(card.count for card in self._each() if card.name == wanted),
            "values": self._column,
        }
        if name in methods:
            return methods[name]
        if name == "size":
            return sum(card.count for card in self._each())
        if name == "cards":
            return list(self)
        if name == "names":
            return [card.name for card in self._each()]
        return CardView(self._by_name[name])

    def _each(self) -> tuple[Card, ...]:
        spend(len(self.cards) // 20)
        return self.cards

    def _column(self, key: str) -> list[Value]:
        """The filled cells of one column, once for each copy."""
        self._require(key)
        spend(sum(card.count for card in self.cards) // 10)
        return [card[key] for card in self._each() if card[key] is not None for _ in range(card.count)]

    def _where(self, condition: str | None = None, /, **equal: Value) -> DeckView:
        from pnp.expressions.compiled import matches

        for key in equal:
            self._require(key)
        spend(len(self.cards) // 2 * len(equal) + 20 * len(condition or ""))
        kept = [card for card in self._each() if all(card[key] == value for key, value in equal.items())]
        return DeckView(self.deck, tuple(card for card in kept if condition is None or matches(condition, card)))

    def _require(self, key: str) -> None:
        from pnp.expressions.compiled import unknown

        known = ["name", "count", *(column.key for column in self.deck.columns)]
        if key not in known:
            raise unknown(self.what, key, known)

    def names(self) -> list[str]:
        return [*self._NAMES, *(card.name for card in self.cards[:500])]

    def __contains__(self, name: object) -> bool:
        return str(name) in self._by_name

    def __iter__(self) -> Iterator[Any]:
        return (CardView(card) for card in self._each())

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        return self.deck.title


def struct_view(what: str, struct: Any, **more: Any) -> View:
    """The plain fields of a definition from game.toml."""
    fields = {name: getattr(struct, name) for name in struct.__struct_fields__}
    return View(what, {name: v for name, v in fields.items() if isinstance(v, str | int | float | None)} | more)


def game_scope(game: Game) -> dict[str, Any]:
    """The names that every expression may use."""
    about = ("id", "title", "subtitle", "summary", "players", "needs", "credits", "notice", "icon")
    pieces = {
        key: View(
            f'the pieces "{key}"',
            {"count": sum(piece.count for piece in group), "items": [struct_view("a piece", p) for p in group]},
        )
        for key, group in game.pieces.items()
    }
    return {
        "game": View("the game", {name: getattr(game, name) for name in about} | {"variants": game.request.variants}),
        "params": View("[parameters]", game.params),
        "colours": View("the theme", game.colours),
        "decks": View("[decks]", {key: DeckView(deck) for key, deck in game.decks.items()}),
        "units": DeckView(game.units),
        "boards": View(
            "[boards]",
            {key: struct_view(f'the board "{key}"', b, id=key, **b.facts()) for key, b in game.boards.items()},
        ),
        "pieces": View("[pieces]", pieces),
    }
