"""What each card adds to a total: one of its fields, or an expression over them, worked out exactly."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from pnp.diagnostics import Cause, PnpError, fault, quoted, suggest
from pnp.expressions.budget import sharing
from pnp.expressions.compiled import Scope, card_scope, condition, matches
from pnp.model.deck import Card, Deck

_INEXACT = re.compile(r"/|\d\.\d")


class Exact(Fraction):
    """A fraction that takes a decimal as it is written, so that 0.1 + 0.2 is 0.3."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def _exactly(operation: Callable[[Any, Any], Any], *, swapped: bool = False) -> Callable[[Exact, Any], Any]:
    def method(self: Exact, other: Any) -> Any:
        if not isinstance(other, int | float | Fraction):
            return NotImplemented
        pair = Fraction(self), as_fraction(other)
        result = operation(*(pair[::-1] if swapped else pair))
        return Exact(result) if isinstance(result, Fraction) else result

    return method


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod"):
    setattr(Exact, f"__{_name}__", _exactly(getattr(operator, _name)))
    setattr(Exact, f"__r{_name}__", _exactly(getattr(operator, _name), swapped=True))
for _name in ("eq", "lt", "le", "gt", "ge"):
    setattr(Exact, f"__{_name}__", _exactly(getattr(operator, _name)))


def as_fraction(number: float | Fraction) -> Fraction:
    """A float counts as it is written, so 0.1 is 1/10."""
    return Fraction(repr(float(number))) if isinstance(number, float) else Fraction(number)


def operand(number: float | Fraction, source: str) -> int | Exact:
    """A number as the expression `source` should get it: whole where nothing in the expression could round it."""
    exact = as_fraction(number)
    return int(exact) if exact.denominator == 1 and not _INEXACT.search(source) else Exact(exact)


def column_key(deck: Deck, field: str) -> str | None:
    """The key of the column that `field` names, by its key or its header. Raises PnpError for a lone unknown word."""
    keys = {"name": "name", "count": "count"} | {
        name.casefold(): column.key for column in deck.columns for name in column
    }
    key = keys.get(field.strip().casefold())
    if key is None and re.fullmatch(r"[^\W\d][\w ]*|", field.strip()) and " if " not in field:
        raise no_column(deck, field)
    return key


def no_column(deck: Deck, field: str) -> PnpError:
    known = ["name", "count", *(column.key for column in deck.columns)]
    message = f'the list "{deck.id}" has no "{field}"'
    return fault("unknown-name", message, deck.place, suggest(field, known), Cause("field", field, deck.id))


@sharing()
def worths(deck: Deck, cards: Sequence[Card], total: str, scope: Scope) -> list[Fraction]:
    """Each card's value of `total`, in which an empty cell is 0. Raises PnpError where that is not a number."""
    key = column_key(deck, total)
    found = []
    for card in cards:
        value = card.get(key, 0) if key else _worked_out(card, total, scope)
        if not isinstance(value, int | float | Fraction) or abs(value) == float("inf") or value != value:
            message = f'cannot add up {key or total}: "{card.name}" has {quoted(value)} there'
            raise fault("wrong-type", message, card.place, "write a number, or ask for the distinct values")
        found.append(as_fraction(value))
    return found


def _worked_out(card: Card, source: str, scope: Scope) -> Any:
    cells = {
        name: operand(value or 0, source) if value is None or isinstance(value, int | float) else value
        for name, value in card_scope(card).items()
    }
    try:
        return condition(source)({**scope, **cells}) or 0
    except PnpError as error:
        raise _on_card(error, card, source) from None


@sharing()
def matching(cards: Sequence[Card], where: str, scope: Scope) -> list[Card]:
    """The cards of which a condition holds. Its error names the card that it failed on."""
    names, kept = condition(where).names, []
    used = {name: scope[name] for name in names if name in scope}
    for card in cards:
        try:
            if matches(where, card, used):
                kept.append(card)
        except PnpError as error:
            raise _on_card(error, card, where) from None
    return kept


def _on_card(error: PnpError, card: Card, source: str) -> PnpError:
    found = error.diagnostics[0]
    if found.code != "bad-expression" or found.message.startswith("cannot read"):
        return error
    names = condition(source).names
    cells = ", ".join(f"{key} is {value!r}" for key, value in card_scope(card).items() if key in names)
    return fault("bad-expression", found.message, card.place, f'on "{card.name}", {cells or "look"}')
