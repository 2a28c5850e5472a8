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
from pnp.model.keywords import Keyword
from pnp.model.wording import paired, wording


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
        if name == "title" and self.deck.own_title is not None:
            return wording(self.deck.own_title, self.deck.title)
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
            return [card.wording("name") for card in self._each()]
        return CardView(self._by_name[name])

    def _each(self) -> tuple[Card, ...]:
        spend(len(self.cards) // 20)
        return self.cards

    def _column(self, key: str) -> list[Value]:
        """The filled cells of one column, once for each copy."""
        self._require(key)
        spend(sum(card.count for card in self.cards) // 10)
        cells = [(CardView(card)[key] if key in card.wordings else card[key], card.count) for card in self._each()]
        return [value for value, count in cells if value is not None for _ in range(count)]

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


class LookUpView(DeckView):
    """A list that prints no cards. A row's name comes before all else, and a number is a name and no position."""

    def __getitem__(self, name: str | int) -> Any:
        if str(name) in self._by_name or isinstance(name, int):
            return CardView(self._by_name[str(name)])
        return super().__getitem__(name)


def _both(own: object, other: object, name: str) -> Any:
    """An attribute as it is written, with its translation as the side that prints."""
    value, translated = getattr(own, name), getattr(other, name)
    return value if value == translated else paired(value, translated)


def struct_view(what: str, struct: Any, written: Any = None, **more: Any) -> View:
    """The plain fields of a definition from game.toml. `written` is the same in the game's own language."""
    fields = {name: _both(written or struct, struct, name) for name in struct.__struct_fields__}
    return View(what, {name: v for name, v in fields.items() if isinstance(v, str | int | float | None)} | more)


def _keyword_view(keyword: Keyword) -> View:
    texts = {"name": keyword.listed(keyword.name), "reminder": keyword.listed(keyword.reminder)}
    return View("a keyword", texts | {"icon": keyword.icon})


def game_scope(game: Game) -> dict[str, Any]:
    """The names that every expression may use."""
    about = ("id", "title", "subtitle", "summary", "players", "needs", "credits", "notice", "icon", "version")
    own = game.as_written
    pieces = {
        key: View(
            f'the pieces "{key}"',
            {
                "count": sum(piece.count for piece in group),
                "items": [
                    struct_view("a piece", *pair) for pair in zip(group, own.pieces.get(key, group), strict=False)
                ],
            },
        )
        for key, group in game.pieces.items()
    }
    asked = {"variants": game.request.variants, "language": game.language}
    tables = {key: LookUpView(table) for key, table in game.tables.items()}
    return {
        "game": View("the game", {name: _both(own, game, name) for name in about} | asked),
        "words": game.words.__call__,
        "params": TableView("parameters", game.worded_params),
        "tables": TableView("tables", tables),
        "keywords": [_keyword_view(keyword) for keyword in game.keywords.alphabetical],
        "colours": View("the theme", game.colours),
        "decks": TableView("decks", {key: DeckView(deck) for key, deck in game.decks.items()}),
        "units": DeckView(game.units),
        "boards": TableView(
            "boards",
            {
                key: struct_view(f'the board "{key}"', b, own.boards.get(key), id=key, **b.facts())
                for key, b in game.boards.items()
            },
        ),
        "pieces": TableView("pieces", pieces),
    }
