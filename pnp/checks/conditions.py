"""Asking a designer's expressions about a card, and quoting the figures that they read."""

import re
from fractions import Fraction
from typing import Any

from pnp.diagnostics import PnpError
from pnp.expressions.compiled import Expression, Scope
from pnp.expressions.sandbox import as_text
from pnp.expressions.values import CardView
from pnp.model.deck import Card

_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_PIECE = re.compile(rf"{_STRING}|[(\[{{]|[)\]}}]|[<>=!]=|[<>]|\b(?:and|or|not|in|is|if|else)\b")
_MOST_FIGURES = 6


def scope_of(expression: Expression, scope: Scope, card: Card | None) -> dict[str, Any]:
    """The scope with those of a card's fields that the expression reads, or with all if it reads an unknown name."""
    if card is None:
        return dict(scope)
    view = CardView(card)
    names = view.names()
    if all(name in scope or name in names or name == "card" for name in expression.names):
        names = [name for name in names if name in expression.names]
    # A column may be called "units" or "roll". The game's meaning wins where the name is used as a list or function.
    fields = {name: view[name] for name in names if not (name in scope and _used_as_object(name, expression.source))}
    return {**scope, **fields, "card": view}


def _used_as_object(name: str, source: str) -> bool:
    return re.search(rf"(?<![\w.]){re.escape(name)}\s*[(\[.]", source) is not None


def holds(condition: Expression, scope: Scope, card: Card | None = None) -> bool:
    """A condition that compares or adds an empty cell does not hold."""
    try:
        return bool(condition(scope_of(condition, scope, card)))
    except PnpError as error:
        if error.diagnostics[0].code == "empty-value":
            return False
        raise


class Figures:
    """The operands of an assertion's comparisons, for a message such as "energy is 12, params.die is 12"."""

    def __init__(self, source: str) -> None:
        self._operands = []
        for operand in dict.fromkeys(_operands(source.strip().removeprefix("{{").removesuffix("}}"))):
            try:
                expression = Expression(operand, bare=True)
            except PnpError:
                continue
            if expression.names - {"defined", "none"}:
                self._operands.append(expression)

    def __call__(self, scope: Scope, card: Card | None) -> str:
        said = []
        for operand in self._operands[:_MOST_FIGURES]:
            try:
                value = operand(scope_of(operand, scope, card))
            except PnpError:
                continue
            if not isinstance(value, bool) and isinstance(value, int | float | Fraction | str | list | None):
                said.append(f"{operand.source} is {_shown(value)}")
        return ", ".join(said)


def _shown(value: object) -> str:
    if isinstance(value, Fraction) and value.denominator > 1:
        return f"{value} ({float(value):.4g})" if value.denominator < 10**9 else f"{float(value):.6g}"
    text = "empty" if value is None else f'"{value}"' if isinstance(value, str) else as_text(value)
    return text if len(text) <= 80 else text[:79] + "…"


def _operands(source: str) -> list[str]:
    """The stretches between the comparisons and the words of logic that stand outside all brackets."""
    parts, start, depth = [], 0, 0
    for piece in _PIECE.finditer(source):
        depth += (piece[0] in "([{") - (piece[0] in ")]}")
        if depth == 0 and piece[0][0] not in "'\")]}":
            parts.append(source[start : piece.start()])
            start = piece.end()
    return [" ".join(part.split()) for part in [*parts, source[start:]] if part.strip()]
