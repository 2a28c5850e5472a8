"""What expressions see of a game."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from pnp.expressions.budget import spend
from pnp.expressions.compiled import matches
from pnp.expressions.values import CardView, TableView, UnknownName, View, unknown_field
from pnp.model.deck import Card, Deck, Value
from pnp.model.game import Game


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
        for key in equal:
            self._require(key)
        spend(len(self.cards) // 2 * len(equal) + 20 * len(condition or ""))
        kept = [card for card in self._each() if all(card[key] == value for key, value in equal.items())]
        return DeckView(self.deck, tuple(card for card in kept if condition is None or matches(condition, card)))

    def _require(self, key: str) -> None:
        known = ["name", "count", *(column.key for column in self.deck.columns)]
        if key not in known:
            raise unknown_field(self.deck.id, key, known)

    def names(self) -> list[str]:
        return [*self._NAMES, *(card.name for card in self.cards[:500])]

    def unknown(self, name: str) -> UnknownName:
        return unknown_field(self.deck.id, name, self.names())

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
        "words": game.words.__call__,
        "params": TableView("parameters", game.params),
        "colours": View("the theme", game.colours),
        "decks": TableView("decks", {key: DeckView(deck) for key, deck in game.decks.items()}),
        "units": DeckView(game.units),
        "boards": TableView(
            "boards",
            {key: struct_view(f'the board "{key}"', b, id=key, **b.facts()) for key, b in game.boards.items()},
        ),
        "pieces": TableView("pieces", pieces),
    }
