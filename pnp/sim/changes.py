"""The changed games that --compare and --sweep ask for."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from pnp.loading.changes import CARD_KEY
from pnp.model.game import Game
from pnp.model.request import Request
from pnp.sim.plan import BadOption

UNCHANGED = "as it stands"
MAX_VALUES = 100

_NUMBER = r"\s*([+-]?\d{1,9}(?:\.\d{1,9})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_FORM = "write KEY=A..B, KEY=A..B:STEP or KEY=A,B,C"


class Change(NamedTuple):
    label: str
    request: Request
    players: int | None = None


def compared(game: Game, change: str) -> Change:
    """A variant by name, or one setting."""
    request = game.request
    if "=" not in change:
        return Change(change, replace(request, variants=(*request.variants, change)))
    key, _, value = change.partition("=")
    if key.strip() == "players" and "players" not in game.params:
        if not re.fullmatch(r"\s*[0-9]{1,9}\s*", value):
            raise BadOption("--sweep or --compare", f'"{value}" is not a number of players')
        return Change(change, request, int(value))
    return Change(change, replace(request, settings=(*request.settings, change)))


def card_changed(game: Game, label: str) -> tuple[str, str] | None:
    """The list and name of the one card that a change sets a field of, if it does."""
    match = CARD_KEY.fullmatch(label.rpartition("=")[0])
    return (match[1], match[2].strip()) if match and match[1] in game.lists and match[2].strip() != "*" else None


def swept(game: Game, sweep: str) -> list[Change]:
    key, _, values = sweep.rpartition("=")
    if not key.strip() or not values.strip():
        raise BadOption("--sweep", f'cannot read "{sweep}"; {_FORM}')
    return [compared(game, f"{key.strip()}={value}") for value in values_of(values, "--sweep", MAX_VALUES)]


def values_of(text: str, option: str, most: int, *, fine: bool = False) -> list[str]:
    """The values of A..B, A..B:STEP or A,B,C. The step is 1, or with `fine` the last decimal place of A or B."""
    if match := _RANGE.fullmatch(text):
        first, last, step = (Decimal(part or 1) for part in match.groups())
        if fine and not match[3]:
            step = Decimal(1).scaleb(-max(len(end.partition(".")[2]) for end in (match[1], match[2])))
        if not step:
            raise BadOption(option, "the step cannot be 0")
        step = abs(step) if last >= first else -abs(step)
        number = min(int((last - first) / step), most) + 1
        values = [f"{first + step * index:f}" for index in range(number)]
    elif ".." in text:
        raise BadOption(option, f'"{text}" is not a range of numbers; {_FORM}')
    else:
        values = [value.strip() for value in text.split(",")]
    if len(values) > most:
        raise BadOption(option, f'"{text[:40]}" is over the limit of {most:,} values; add a step: 0..1000:50')
    return values
