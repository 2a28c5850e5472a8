"""Turns any value that rules may show a seat into named numbers and words.

A fact is named by its path, such as `view.players.mine.coins`. Only public attributes are read, and never those of the
table, the game or anything that can be called, so a stray reference in a view gives nothing away.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum
from numbers import Real
from random import Random
from types import ModuleType
from typing import Any

from msgspec import Struct

from pnp.model.board import Board
from pnp.model.deck import Deck
from pnp.model.geometry import Grid, Surface
from pnp.table import Card, Game, Pile, Space, Table

Point = tuple[float, float]

MOST_ITEMS = 200
"""Of a longer collection, only the length is read."""
_DEEPEST = 5
_MOST_FIELDS = 40
_MOST_POSITIONS = 16
_LONGEST_WORD = 32
_LARGEST = 1e9
_REMEMBERED = 50_000
_UNREAD = (Table, Game, Deck, Board, Grid, Surface, Random, ModuleType, type, bytes)
_OF_A_PIECE = frozenset({int, float, bool, str, Card, Space})
_OWNERS = ("seat", "owner", "player")


class Facts:
    """`words` counts each `path=word`. `places` holds board positions, and `tables` what can be looked up by a key."""

    __slots__ = ("changeable", "numbers", "places", "tables", "visits", "words")

    def __init__(self) -> None:
        self.numbers: dict[str, float] = {}
        self.words: dict[str, float] = {}
        self.places: dict[str, list[Point]] = {}
        self.tables: dict[str, Any] = {}
        self.changeable = False
        """Whether the value could give other facts later, so that these must not be kept."""
        self.visits = 0
        """How many values were read that could not be remembered, as a measure of the work."""

    def add(self, other: "Facts") -> None:
        """Facts of one name add up, so a hand has a total for each field and a count for each word."""
        numbers, words = self.numbers, self.words
        for name, number in other.numbers.items():
            numbers[name] = numbers[name] + number if name in numbers else number
        for name, number in other.words.items():
            words[name] = words[name] + number if name in words else number
        if other.places:
            for name, points in other.places.items():
                self.places[name] = self.places.get(name, []) + points
        if other.tables:
            self.tables.update(other.tables)
        if other.changeable:
            self.changeable = True
            self.visits += other.visits

    def say(self, path: str, word: str) -> None:
        name = f"{path}={word}"
        self.words[name] = self.words.get(name, 0) + 1


def point_of(value: Any) -> Point | None:
    """The position of a space, or of a pair of numbers."""
    if type(value) is Space:
        return value.column, value.row
    if isinstance(value, tuple) and len(value) == 2 and all(isinstance(part, int | float) for part in value):
        return (value[0], value[1]) if abs(value[0]) + abs(value[1]) < _LARGEST else None
    return None


def fields_of(value: Any) -> Iterable[tuple[str, Any]]:
    """The public attributes of a named tuple, a dataclass or a plain object. Properties are not run."""
    if isinstance(value, tuple):
        return zip(getattr(value, "_fields", ()), value, strict=False)
    names = getattr(value, "__dict__", None) or [
        name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ())
    ]
    return [(name, getattr(value, name, None)) for name in names if name[0] != "_"][:_MOST_FIELDS]


def _telling_columns(deck: Deck) -> list[str]:
    """Text that differs on almost every card, such as its flavour, says no more than the card's name."""
    keys = []
    for key, _ in deck.columns[:_MOST_FIELDS]:
        values = [card[key] for card in deck]
        texts = {value for value in values if isinstance(value, str)}
        if len(values) < 6 or len(texts) < 0.75 * len(values):
            keys.append(key)
    return keys


class Shape(Struct, frozen=True):
    """What a survey found out about the paths of a game's views."""

    uneven: frozenset[str] = frozenset()
    """Lists whose length changes, so that their items stand neither for seats nor for positions."""
    idle: frozenset[str] = frozenset()
    """Paths under which nothing varies, which are passed over."""


class Reader:
    """Reads values as one seat sees them."""

    def __init__(self, game: Game, seat: int, players: int, shape: Shape) -> None:
        self._seat, self._players, self._idle, self._uneven = seat, players, shape.idle, shape.uneven
        self._columns = {key: _telling_columns(deck) for key, deck in game.all_lists.items()}
        self.lengths: dict[str, set[int]] = {}
        """The lengths that it has met at each path."""
        self._known: dict[tuple[str, type, Any], Facts] = {}
        self._within: set[int] = set()
        self._ways: dict[type, Callable[[Any, str, int, Facts], None]] = {}

    def facts(self, value: Any, path: str, depth: int = 0) -> Facts:
        """The facts of one value. They may be shared, so the caller must not change them."""
        key = (path, type(value), value)
        try:
            return self._known[key]
        except KeyError:
            hashable = True
        except Exception:  # A game's own __hash__ or __eq__ may raise anything.
            hashable = False
        found = Facts()
        (self._ways.get(key[1]) or self._way(value))(value, path, depth, found)
        if hashable and not found.changeable:
            self._remember(key, found)
        return found

    def _remember(self, key: tuple[str, type, Any], facts: Facts) -> None:
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        self._known[key] = facts

    def _read(self, value: Any, path: str, depth: int, found: Facts) -> None:
        if path in self._idle or depth > _DEEPEST:
            return
        kind = type(value)
        found.visits += 1
        if kind is int and -_LARGEST < value < _LARGEST:
            found.numbers[path] = found.numbers.get(path, 0) + value
        elif kind is Card or isinstance(value, tuple):
            found.add(self.facts(value, path, depth))
        else:
            (self._ways.get(kind) or self._way(value))(value, path, depth, found)

    def _way(self, value: Any) -> Callable[[Any, str, int, Facts], None]:
        ways: list[tuple[bool, Callable[[Any, str, int, Facts], None]]] = [
            (value is None or isinstance(value, str | Enum), self._word),
            (isinstance(value, Real), self._number),
            (isinstance(value, Card), self._card),
            (isinstance(value, Space), self._space),
            (isinstance(value, _UNREAD) or callable(value), lambda *_: None),
            (isinstance(value, Mapping), self._mapping),
            (isinstance(value, tuple) and hasattr(value, "_fields"), self._record),
            (isinstance(value, Pile | set | frozenset), self._unordered),
            (isinstance(value, Collection), self._sequence),
        ]
        way = self._ways[type(value)] = next((way for fits, way in ways if fits), self._record)
        return way

    def _word(self, value: Any, path: str, depth: int, found: Facts) -> None:
        word = value.name if isinstance(value, Enum) else str(value)
        if len(word) <= _LONGEST_WORD:
            found.say(path, word)

    def _number(self, value: Any, path: str, depth: int, found: Facts) -> None:
        if -_LARGEST < value < _LARGEST:
            found.numbers[path] = found.numbers.get(path, 0) + float(value)

    def _card(self, card: Card, path: str, depth: int, found: Facts) -> None:
        found.say(path, card.name)
        for key in self._columns.get(card.deck, ()):
            self._read(card.fields.get(key), f"{path}.{key}", 0, found)

    def _space(self, space: Space, path: str, depth: int, found: Facts) -> None:
        found.places[path] = [*found.places.get(path, ()), (space.column, space.row)]
        found.say(f"{path}.kind", space.name or space.symbol)

    def _record(self, value: Any, path: str, depth: int, found: Facts) -> None:
        if not isinstance(value, tuple) and not path.startswith("view") and self._owner(value) is not None:
            self._piece(value, path, depth, found)
            return
        found.changeable |= not isinstance(value, tuple)
        if id(value) in self._within:  # A player may point to the game, and the game back to the player.
            return
        self._within.add(id(value))
        for name, part in fields_of(value):
            self._read(part, f"{path}.{name}", depth + 1, found)
        self._within.discard(id(value))

    def _mapping(self, value: Mapping[Any, Any], path: str, depth: int, found: Facts) -> None:
        found.changeable = True
        found.tables[path] = value
        if len(value) > MOST_ITEMS or point_of(next(iter(value), None)):
            return
        if len(value) == self._players > 1 and all(seat in value for seat in range(self._players)):
            self._by_seat([value[seat] for seat in range(self._players)], path, depth, found)
            return
        for key, part in value.items():
            if isinstance(key, str | int | Card | Enum):
                self._read(part, f"{path}.{str(key)[:_LONGEST_WORD].replace('=', ':')}", depth + 1, found)
            else:
                self._read(part, f"{path}.each", depth + 1, found)

    def _unordered(self, value: Collection[Any], path: str, depth: int, found: Facts) -> None:
        """The order of a pile is never read, as it may lie face down. That of a set differs between runs."""
        found.changeable = True
        self._read(len(value), f"{path}.size", depth, found)
        if len(value) <= MOST_ITEMS:
            parts = [self.facts(item, path, depth + 1) for item in value]
            for part in sorted(parts, key=lambda part: (list(part.words), list(part.numbers.values()))):
                found.add(part)

    def _sequence(self, value: Collection[Any], path: str, depth: int, found: Facts) -> None:
        found.changeable |= not isinstance(value, tuple)
        if len(value) > MOST_ITEMS:
            self._read(len(value), f"{path}.size", depth, found)
            return
        items, even = list(value), path not in self._uneven
        self.lengths.setdefault(path, set()).add(len(items))
        kinds = {type(item) for item in items} - {type(None)}
        found.tables[path] = items
        if even and (point := point_of(value)):
            found.places[path] = [*found.places.get(path, ()), point]
        plain = kinds <= {int, float, bool, str}
        mixed = isinstance(value, tuple) and len(kinds) > 1
        if ((plain and even) or mixed) and len(items) <= _MOST_POSITIONS:
            for index, item in enumerate(items):
                self._read(item, f"{path}.{index}", depth + 1, found)
        if mixed and not kinds <= {int, float, bool}:
            return
        self._read(len(items), f"{path}.size", depth, found)
        if even and len(items) == self._players > 1 and not kinds & {Card, str}:
            self._by_seat(items, path, depth, found)
        elif kinds and kinds <= {int, float, bool}:
            numbers = [item for item in items if item is not None and abs(item) < _LARGEST] or [0]
            for name, number in (("sum", math.fsum(numbers)), ("most", max(numbers)), ("last", numbers[-1])):
                self._read(number, f"{path}.{name}", depth, found)
        else:
            for item in items:
                owner = None if plain or type(item) is Card else self._owner(item)
                side = "" if owner is None else ".mine" if owner == self._seat else ".rivals"
                if owner is None or isinstance(item, tuple | dict):
                    self._read(item, path + side, depth + 1, found)
                else:
                    self._piece(item, path + side, depth + 1, found)
            if f"{path}.mine.size" in found.numbers:
                _add_leads(path, found)

    def _piece(self, piece: Any, path: str, depth: int, found: Facts) -> None:
        """One of the many things that seats own, such as a figure: its own numbers, words and place."""
        found.changeable, found.visits = True, found.visits + 4
        parts = tuple([pair for pair in fields_of(piece) if type(pair[1]) in _OF_A_PIECE or point_of(pair[1])])
        if (facts := self._known.get((path, object, parts))) is None:
            facts = Facts()
            facts.numbers[f"{path}.size"] = 1
            for name, part in parts:
                if type(part) is Card:
                    facts.say(f"{path}.{name}", part.name)
                else:
                    self._read(part, f"{path}.{name}", depth + 1, facts)
            facts.tables.clear()
            self._remember((path, object, parts), facts)
        found.add(facts)

    def _owner(self, item: Any) -> int | None:
        for name in _OWNERS:
            seat = item.get(name) if type(item) is dict else getattr(item, "__dict__", {}).get(name)
            if seat is None and name in getattr(item, "_fields", ()):
                seat = getattr(item, name)
            if type(seat) is int:
                return seat
        return None

    def _by_seat(self, items: list[Any], path: str, depth: int, found: Facts) -> None:
        """One item for each seat: the seat's own, the highest of each number among its rivals, and its lead."""
        mine, rivals = Facts(), Facts()
        self._read(items[self._seat], f"{path}.mine", depth + 1, mine)
        for seat, item in enumerate(items):
            if seat != self._seat:
                rival = Facts()
                self._read(item, f"{path}.rivals", depth + 1, rival)
                highest = {
                    name: max(number, rivals.numbers.get(name, number)) for name, number in rival.numbers.items()
                }
                rivals.add(rival)
                rivals.numbers.update(highest)
        found.add(mine)
        found.add(rivals)
        _add_leads(path, found)


def _add_leads(path: str, found: Facts) -> None:
    """For each of the seat's own numbers under `path`, how far it is ahead of its rivals'."""
    numbers, mine = found.numbers, f"{path}.mine"
    for name in [name for name in numbers if name.startswith(mine)]:
        tail = name[len(mine) :]
        if (theirs := numbers.get(f"{path}.rivals{tail}")) is not None:
            numbers[f"{path}.lead{tail}"] = numbers[name] - theirs
