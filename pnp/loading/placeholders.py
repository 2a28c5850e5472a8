"""`{power}` in a cell: the card's own cell of that column, or a parameter. It is looked up, and nothing is run."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

from pnp.diagnostics import Cause, PnpError, Report, clipped, fault, quoted, suggest
from pnp.expressions.sandbox import as_text
from pnp.loading.lists import parse_value
from pnp.loading.lists.values import column_key
from pnp.model.deck import Card, Deck
from pnp.model.wording import Wording, join, shown, wording, written

_BRACES = re.compile(r"(\{\{|\}\}|\{[^{}]*\})")
_LONGEST = 20_000
_DEEPEST = 8


def with_placeholders(deck: Deck, params: Mapping[str, Any], report: Report, amounts: bool = False) -> Deck:
    """The deck with its placeholders filled, on both sides of a translated cell. A card's name stays its identity.

    With `amounts`, the placeholders in a row's name are left for the rules text to fill, as a keyword's are.
    """

    def filled(card: Card) -> Card:
        cells = {key: card.wording(key) for key in ("name", *card.texts)}
        if not (keys := [key for key, cell in cells.items() if re.search("[{}]", written(cell) + shown(cell))]):
            return card
        kept = re.findall(r"\{\w+\}", card.name) if amounts else ()
        row, done = _Row(card, cells, params, kept), {}
        for key in keys:
            try:
                done[key] = row.cell(key)
            except PnpError as error:
                report.extend(error.diagnostics)
        texts = {key: written(cell) for key, cell in done.items() if key != "name"}
        if "name" in done:
            done["name"] = wording(card.name, done["name"], done["name"])
        return replace(
            card,
            texts={**card.texts, **texts},
            fields={**card.fields, **{key: parse_value(text) for key, text in texts.items()}},
            wordings={**card.wordings, **{key: cell for key, cell in done.items() if type(cell) is Wording}},
        )

    return deck.with_cards(filled)


class _Row:
    def __init__(self, card: Card, cells: Mapping[str, str], params: Mapping[str, Any], kept: Container[str]) -> None:
        self._card, self._cells, self._params, self._kept = card, cells, params, kept
        self._done: dict[str, str] = {}
        self._open: list[str] = []

    def cell(self, key: str) -> str:
        if key not in self._done:
            if key in self._open or len(self._open) > _DEEPEST:
                chain = " → ".join([*self._open, key])
                raise self._fault("limit", f"placeholders loop, or pass {_DEEPEST} deep: {chain}", "write one out")
            self._open.append(key)
            try:
                cell = self._cells[key]
                text = self._filled(written(cell))
                other = self._filled(shown(cell)) if type(cell) is Wording else None
                self._done[key] = text if other is None else wording(text, other, other, cell)
            finally:
                self._open.pop()
        return self._done[key]

    def _filled(self, text: str) -> str:
        parts = _BRACES.split(text)
        parts[1::2] = map(self._value, parts[1::2])
        if sum(len(shown(part)) + len(part) for part in parts) > 2 * _LONGEST:
            raise self._fault("limit", f"it is over the limit of {_LONGEST:,} characters when filled", "shorten it")
        return join(parts)

    def _value(self, braces: str) -> str:
        if braces in ("{{", "}}") or braces in self._kept:
            return braces if braces in self._kept else braces[0]
        name = braces[1:-1].strip()
        if (key := column_key(name)) in self._cells:
            if not (cell := self.cell(key)):
                raise self._fault("empty-value", f"{braces} names an empty cell", f"fill in the card's {key}")
            return cell
        if key == "count":
            return str(self._card.count)
        for spelling in (name, key):
            if spelling in self._params:
                return as_text(self._params[spelling])
        hint = suggest(key, [*self._cells, *self._params]) + "; for a brace that prints, write {{ or }}"
        message = f"{clipped(braces, 60)} names no column and no parameter"
        raise self._fault("unknown-placeholder", message, hint, Cause("field", key, self._card.deck))

    def _fault(self, code: str, message: str, hint: str, cause: Cause | None = None) -> PnpError:
        message = f"{quoted(self._card.name)}, {self._open[-1]}: {message}"
        return fault(code, message, self._card.place, hint, cause or Cause())
