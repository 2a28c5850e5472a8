"""A template's values as functions of the card. Each knows what it depends on, so that its results can be reused.

A card's scope is a plain dict. Beside each name that varies it holds a stamp, under "#" and the name: two cards with
equal stamps for a value's inputs get the same result.
"""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from operator import attrgetter, itemgetter, methodcaller
from typing import Any, NamedTuple

from pnp.diagnostics import PnpError, fault
from pnp.expressions.budget import MAX_BYTES, weight
from pnp.expressions.compiled import WHOLE_CARD, Expression, is_template
from pnp.expressions.sandbox import as_text
from pnp.expressions.translated import message_for, parts_of
from pnp.expressions.values import CardView
from pnp.loading.theme import MAX_DEPTH
from pnp.model.deck import Card
from pnp.model.game import Game
from pnp.model.keywords import Glossary
from pnp.model.translations import has_words
from pnp.model.wording import paired
from pnp.template.misuse import is_bundled
from pnp.template.read import Written

Scope = dict[str, Any]
Getter = Callable[[Scope], Any]

LOOP_NAMES = frozenset(["item", "index"])
MOST_REMEMBERED = 400
"""Results kept for one value or element. Past this they are unlikely to repeat."""

_ONE_NAME = re.compile(r"\{\{\s*(card\.)?([a-z_]\w*)\s*\}\}")
_FIELD = "card."
_FAILED = object()
_RULES = "text"
"""The variable that holds a card's rules text, where no column does."""


class Value(NamedTuple):
    get: Getter
    inputs: frozenset[str] = frozenset()
    """The names that decide it and vary: variables, loop names, and "card.FIELD"."""
    fields: frozenset[str] = frozenset()
    """The card's fields that it depends on, through variables too."""


def constant(value: Any) -> Value:
    return Value(lambda _scope: value)


def from_card(get: Callable[[Card], Any], fields: Iterable[str]) -> Value:
    """A variable that is worked out in Python."""
    read = frozenset(fields)
    return Value(lambda scope: get(scope["card"].card), frozenset(_FIELD + name for name in read), read)


@lru_cache(maxsize=1024)
def stamp_of(inputs: frozenset[str]) -> Callable[[Scope], Hashable]:
    names = [f"#{name}" for name in sorted(inputs)]
    return itemgetter(*names) if names else lambda _scope: ()


def failed(scope: Scope, inputs: Iterable[str]) -> bool:
    """Whether one of these could not be worked out. That has been reported."""
    return any(scope[f"#{name}"] is _FAILED for name in inputs)


def for_item(scope: Scope, item: Any, index: int) -> Scope:
    return {**scope, "item": item, "index": index, "#item": _stamp(item), "#index": index}


def _stamp(value: object) -> Hashable:
    """repr keeps 1, 1.0 and true apart, and a cell's repr is its text."""
    if type(value) is str:
        return value
    if type(value) is list and len(value) == 1 and type(value[0]) is str:  # Most rules text.
        return list, value[0]
    return (repr(value),)


class _Variable(NamedTuple):
    name: str
    stamp_name: str
    get: Getter
    inputs: frozenset[str]
    key: Callable[[Scope], Hashable]
    results: dict[Hashable, tuple[Any, Hashable]]


class Variables:
    """The names that one template sees for one deck. A variable is compiled when something first uses it."""

    def __init__(
        self, game: Game, fixed: Mapping[str, Any], sources: Mapping[str, Written | Callable[[], Value]]
    ) -> None:
        self.sources, self._game = sources, game
        self._fixed: Scope = {**fixed, **dict.fromkeys(sources), "card": CardView(Card.blank())}
        self._compiled: dict[str, Value] = {}
        self._varying: list[_Variable] = []
        self._fields: dict[str, Callable[[Card], Hashable]] = {}
        self._open: list[str] = []
        self._worded = bool(game.translations or game.keywords.keywords)

    def scope(self, card: Card, fail: Callable[[PnpError, Card], None]) -> Scope:
        scope = self._fixed.copy()
        scope["card"] = CardView(card)
        for name, read in self._fields.items():
            scope[name] = read(card)
        for name, stamp_name, get, inputs, key, results in self._varying:
            result = results.get(mark := key(scope))
            if result is None:
                try:
                    value = get(scope)
                    result = value, _stamp(value)
                except PnpError as error:
                    result = None, _FAILED
                    if not failed(scope, inputs):
                        fail(error, card)
                if len(results) < MOST_REMEMBERED:
                    results[mark] = result
            scope[name], scope[stamp_name] = result
        return scope

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """For compiling elements in the middle of a variable, whose loops and nesting are not theirs."""
        outer, self._open = self._open, []
        try:
            yield
        finally:
            self._open = outer

    def value(self, written: Written) -> Value:
        """A game's own text is worked out beside its translation, which gives the side that prints."""
        value, translations = self._as_written(written), self._game.translations
        if not translations or is_bundled(written.place) or not (message := message_for(*written, translations)):
            return value
        other = self._as_written(Written(*message.translation[:2])) if message.translation else value
        return Value(
            lambda scope: paired(value.get(scope), other.get(scope), uses=[message.use]),
            value.inputs | other.inputs,
            value.fields | other.fields,
        )

    def _as_written(self, written: Written) -> Value:
        source, place = written
        if isinstance(source, list | dict):
            return self._collection(written)
        if not is_template(source):
            return constant(source)
        simple = _ONE_NAME.fullmatch(source)
        if simple and simple[1] and simple[2] == "name":
            return self._watched(from_card(methodcaller("wording", "name"), ["name"]))
        if simple and not simple[1] and simple[2] in self.sources:
            return self._depending(itemgetter(simple[2]), [simple[2]], ())
        expression = Expression(source, place)
        return self._watched(self._depending(expression, expression.names, expression.card_fields))

    def _collection(self, written: Written) -> Value:
        source, place = written
        parts = [self.value(Written(item, place)) for item in (source.values() if isinstance(source, dict) else source)]

        nests = bool(self._open)  # Lists of variables that are lists grow by powers.

        def get(scope: Scope) -> Any:
            items = [part.get(scope) for part in parts]
            if nests and weight(items) > MAX_BYTES:
                raise fault("limit", "this variable builds more than the limit of 1 MB", place, "make it smaller")
            return dict(zip(source, items, strict=True)) if isinstance(source, dict) else items

        inputs = frozenset().union(*(part.inputs for part in parts))
        return Value(get, inputs, frozenset().union(*(part.fields for part in parts)))

    def _depending(self, get: Getter, names: Iterable[str], fields: Collection[str]) -> Value:
        inputs, read = [_FIELD + name for name in fields], [*fields]
        for name in sorted(names):
            if name not in self.sources:
                inputs += [name] if name in LOOP_NAMES and not self._open else []
            elif (value := self._variable(name)).inputs:
                inputs.append(name)
                read += value.fields
        return Value(get, frozenset(inputs), frozenset(read)) if inputs else Value(get)

    def _watched(self, value: Value) -> Value:
        for field in value.fields:
            self._fields[f"#{_FIELD}{field}"] = _reader(field, self._worded)
            self._fixed[f"#{_FIELD}{field}"] = None  # So that no card's scope has to grow.
        return value

    def _variable(self, name: str) -> Value:
        if name in self._compiled:
            return self._compiled[name]
        source = self.sources[name]
        if not isinstance(source, Written):
            value = self._watched(source())
        elif name in self._open or len(self._open) > MAX_DEPTH:
            message = f"variables loop, or pass the limit of {MAX_DEPTH} deep: {' → '.join([*self._open, name])}"
            raise fault("limit", message, source.place, "a variable cannot use itself; give one a new name")
        else:
            self._open.append(name)
            try:
                value = self.value(source)
            finally:
                self._open.pop()
            if name == _RULES and self._game.keywords.keywords and _has_own_words(source):
                value = _with_keywords(value, self._game.keywords)
        if value.inputs:
            self._varying.append(_Variable(name, f"#{name}", value.get, value.inputs, stamp_of(value.inputs), {}))
            self._fixed[f"#{name}"] = None
        else:
            self._fixed[name] = value.get(self._fixed)
        self._compiled[name] = value
        return value


def _has_own_words(written: Written) -> bool:
    return isinstance(written.value, str) and has_words(parts_of(written.value).text)


def _with_keywords(value: Value, glossary: Glossary) -> Value:
    return value._replace(get=lambda scope: glossary.marked(as_text(value.get(scope))))


def _reader(field: str, worded: bool) -> Callable[[Card], Hashable]:
    """With `worded`, two cells that are written alike may still print differently."""
    if worded:
        read = _reader(field, False)
        return lambda card: (read(card), repr(card.wordings if field == WHOLE_CARD else card.wordings.get(field)))
    if field == WHOLE_CARD:
        return lambda card: (card.name, card.count, card.number, *card.texts.values())
    if field in ("name", "count"):
        return attrgetter(field)
    return lambda card: card.texts.get(field, card.number if field == "number" else None)
