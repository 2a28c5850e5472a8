"""A template's values as functions of the card. Each knows what it depends on, so that its results can be reused."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from pnp.diagnostics import fault
from pnp.expressions.compiled import WHOLE_CARD, Expression, is_template
from pnp.expressions.views import CardView
from pnp.layout.template.read import Written
from pnp.loading.theme import MAX_DEPTH
from pnp.model.deck import Card

LOOP_NAMES = frozenset(["item", "index"])
MOST_REMEMBERED = 400
"""Results kept for one value or element. Past this they are unlikely to repeat."""

_ONE_NAME = re.compile(r"\{\{\s*(card\.)?([a-z_]\w*)\s*\}\}")
_FIELD = "card."


class Value(NamedTuple):
    get: Callable[["CardScope"], Any]
    inputs: frozenset[str] = frozenset()
    """The names in the scope that decide it and vary: variables, loop names, and "card.FIELD"."""
    fields: frozenset[str] = frozenset()
    """The card's fields that it depends on, through variables too."""


def from_card(get: Callable[[Card], Any], fields: Iterable[str]) -> Value:
    """A variable that is worked out in Python."""
    read = frozenset(fields)
    return Value(lambda scope: get(scope.card), frozenset(_FIELD + name for name in read), read)


class Variables:
    """The names that one template sees for one deck."""

    def __init__(self, fixed: Mapping[str, Any], sources: Mapping[str, Written | Callable[[], Value]]) -> None:
        self.fixed, self.sources = fixed, sources
        self.compiled: dict[str, Value] = {}
        self._open: list[str] = []

    def value(self, written: Written) -> Value:
        source, place = written
        if isinstance(source, list | dict):
            return self._collection(written)
        if not is_template(source):
            return Value(lambda _scope: source)
        simple = _ONE_NAME.fullmatch(source)
        if simple and simple[1] and simple[2] == "name" and "card" not in self.fixed:
            return from_card(lambda card: card.name, ["name"])
        if simple and not simple[1] and simple[2] in self.sources:
            return self._depending(itemgetter(simple[2]), [simple[2]], ())
        expression = Expression(source, place)
        return self._depending(expression, expression.names, () if "card" in self.fixed else expression.card_fields)

    def _collection(self, written: Written) -> Value:
        source, place = written
        parts = [self.value(Written(item, place)) for item in (source.values() if isinstance(source, dict) else source)]

        def get(scope: CardScope) -> Any:
            items = [part.get(scope) for part in parts]
            return dict(zip(source, items, strict=True)) if isinstance(source, dict) else items

        inputs = frozenset().union(*(part.inputs for part in parts))
        return Value(get, inputs, frozenset().union(*(part.fields for part in parts)))

    def _depending(self, get: Callable[["CardScope"], Any], names: Iterable[str], fields: Iterable[str]) -> Value:
        used = {name: self._variable(name) for name in sorted(names) if name in self.sources}
        inputs = {name for name, value in used.items() if value.inputs} | {_FIELD + name for name in fields}
        inputs |= LOOP_NAMES.intersection(names) - used.keys()
        return Value(get, frozenset(inputs), frozenset(fields).union(*(value.fields for value in used.values())))

    def _variable(self, name: str) -> Value:
        if name not in self.compiled:
            source = self.sources[name]
            if not isinstance(source, Written):
                self.compiled[name] = source()
            elif name in self._open or len(self._open) > MAX_DEPTH:
                message = f"variables loop, or pass the limit of {MAX_DEPTH} deep: {' → '.join([*self._open, name])}"
                raise fault("limit", message, source.place, "a variable cannot use itself; give one a new name")
            else:
                self._open.append(name)
                try:
                    value = self.value(source)
                finally:
                    self._open.pop()
                self.compiled[name] = _remembering(value) if isinstance(value.get, Expression) else value
        return self.compiled[name]


def _remembering(value: Value) -> Value:
    results: dict[tuple[object, ...], Any] = {}
    inputs, work = sorted(value.inputs - LOOP_NAMES), value.get

    def get(scope: CardScope) -> Any:
        key = scope.key(inputs)
        if key in results:
            return results[key]
        result = work(scope)
        if len(results) < MOST_REMEMBERED:
            results[key] = result
        return result

    return value._replace(get=get, inputs=frozenset(inputs))


class CardScope(dict[str, Any]):
    """The names for one card. Each is worked out when it is first used."""

    __slots__ = ("card", "variables")

    def __init__(self, variables: Variables, card: Card) -> None:
        self.variables, self.card = variables, card

    def __missing__(self, name: str) -> Any:
        variables, card = self.variables, self.card
        if name in variables.compiled:
            value = variables.compiled[name].get(self)
        elif name in variables.fixed:
            return variables.fixed[name]
        elif name == "card":
            value = CardView(card)
        else:
            field = name.removeprefix(_FIELD)
            if field == WHOLE_CARD:
                value = (card.name, card.count, card.number, card.texts)
            else:
                value = card.texts[field] if field in card.texts else getattr(card, field, None)
        self[name] = value
        return value

    def __contains__(self, name: object) -> bool:
        variables = self.variables
        return name == "card" or name in variables.compiled or name in variables.fixed or super().__contains__(name)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(["card", *self.variables.sources, *self.variables.fixed]))

    def key(self, inputs: Iterable[str]) -> tuple[object, ...]:
        """Equal keys give equal results. repr keeps +1, 1.0 and true apart."""
        return tuple([value if type(value := self[name]) is str else (repr(value),) for name in inputs])

    def for_item(self, item: Any, index: int) -> "CardScope":
        scope = CardScope(self.variables, self.card)
        scope.update(self.items(), item=item, index=index)
        return scope
