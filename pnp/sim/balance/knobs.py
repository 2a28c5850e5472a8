"""The numbers that --adjust may change, and the values that each may take."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pnp.diagnostics import quoted, suggest
from pnp.loading.changes import CARD_KEY
from pnp.loading.lists import parse_value
from pnp.model.game import Game
from pnp.sim.changes import values_of
from pnp.sim.plan import BadOption
from pnp.sim.tally import Thing, thing

MOST_KNOBS = 500
_MOST_VALUES = 10_000
_FORM = 'write KEY=A..B, as in hand=4..7 or "market[*].cost=1..8"'


class Knob(NamedTuple):
    key: str
    """As --set takes it."""
    current: Any
    values: tuple[str, ...]
    """Numbers are in rising order."""
    card: Thing | None = None

    @property
    def numeric(self) -> bool:
        return _is_number(self.current) and all(_is_number(parse_value(value)) for value in self.values)

    @property
    def as_it_is(self) -> str:
        return str(self.current).lower() if isinstance(self.current, bool) else str(self.current)

    def paths(self, start: str | None) -> list[list[str | None]]:
        """The ways to go from a value, each in order of distance. None stands for the value as it is."""
        if not self.numeric:
            others = [value for value in self.values if value.casefold() != self.as_it_is.casefold()]
            return [[value] for value in (None, *others) if value != start]
        line = sorted([None, *(value for value in self.values if _amount(value) != self.current)], key=self._number)
        at = line.index(start)
        return [path for path in (line[at + 1 :], line[:at][::-1]) if path]

    def size(self, value: str | None) -> float:
        """How large a change is, as a share of the range allowed."""
        if not self.numeric:
            return float(value is not None)
        ends = [self._number(None), *map(_amount, self.values)]
        return abs(self._number(value) - ends[0]) / (max(ends) - min(ends) or 1)

    def _number(self, value: str | None) -> float:
        return float(self.current) if value is None else _amount(value)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _amount(value: str) -> float:
    """Of a number as a cell may write it, such as −2 or 1'000."""
    return float(parse_value(value) or 0)


def read_knobs(game: Game, adjustments: Iterable[str]) -> list[Knob]:
    """One for each key, and for `DECK[*].FIELD` one for each card with a value there. Raises BadOption."""
    knobs: dict[str, Knob] = {}
    for adjustment in adjustments:
        key, _, text = adjustment.rpartition("=")
        if not key.strip() or not text.strip():
            raise BadOption("--adjust", f"cannot read {quoted(adjustment)}; {_FORM}")
        values = tuple(dict.fromkeys(values_of(text, "--adjust", _MOST_VALUES, fine=True)))
        if all(_is_number(parse_value(value)) for value in values):
            values = tuple(sorted(values, key=_amount))
        match = CARD_KEY.fullmatch(key)
        found = (
            _of_cards(game, match[1], match[2].strip(), match[3], values)
            if match
            else [_of_parameter(game, key, values)]
        )
        knobs |= {knob.key: knob for knob in found}
    if len(knobs) > MOST_KNOBS:
        raise BadOption("--adjust", f"{len(knobs):,} numbers are over the limit of {MOST_KNOBS}; name some cards")
    return list(knobs.values())


def _of_parameter(game: Game, key: str, values: tuple[str, ...]) -> Knob:
    key = key.strip() if key.strip() in game.params else key.strip().replace("-", "_")
    if key not in game.params:
        hint = suggest(key, game.params) if game.params and "[" not in key else _FORM
        raise BadOption("--adjust", f"there is no parameter {quoted(key)}; {hint}")
    return Knob(key, game.params[key], values)


def _of_cards(game: Game, deck_id: str, name: str, field: str, values: tuple[str, ...]) -> list[Knob]:
    if deck_id not in game.lists:
        raise BadOption("--adjust", f'there is no deck "{deck_id}"; {suggest(deck_id, game.lists)}')
    deck = game.lists[deck_id]
    keys = {"count": "count"} | {text.casefold(): column.key for column in deck.columns for text in column}
    if field.casefold() not in keys:
        raise BadOption("--adjust", f'the list "{deck_id}" has no column "{field}"; {suggest(field, keys)}')
    key, rows = keys[field.casefold()], (*deck.cards, *deck.left_out)
    cards = [card for card in deck if card[key] is not None] if name == "*" else [c for c in rows if c.name == name]
    if not cards:
        hint = f"no card has a {field}" if name == "*" else suggest(name, (card.name for card in rows))
        raise BadOption("--adjust", f'the list "{deck_id}" has no "{name}"; {hint}')
    return [Knob(f"{deck_id}[{card.name}].{key}", card[key], values, thing(card)) for card in cards]


def settings_of(changes: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(f"{key}={value}" for key, value in sorted(changes.items()))


def variant_text(game: Game, changes: Sequence[str], description: str) -> str:
    """A table for game.toml that makes the changes, each given as --set takes it."""
    names = ("balanced" + (f"-{number}" if number > 1 else "") for number in range(1, len(game.variants) + 2))
    lines = [f"[variants.{next(name for name in names if name not in game.variants)}]"]
    lines.append(f"description = {_quoted(description)}")
    for key, _, value in (change.rpartition("=") for change in changes):
        bare = re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?|true|false", value)
        lines.append(
            f"set.{key if re.fullmatch('[A-Za-z0-9_-]+', key) else _quoted(key)} = {value if bare else _quoted(value)}"
        )
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    """JSON's escapes are TOML's too, but for the delete character."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
