"""Finds which card an option or a text stands for."""

import re
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pnp.table import Card, Game

_MOST_NAMES = 2000
_REMEMBERED = 20_000
_LONGEST = 200
_NUMBER = re.compile(r"(?<![\w.])-\d{1,9}(?:\.\d{1,9})?|\d{1,9}(?:\.\d{1,9})?")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
"""Part of how Python prints an object that has no words of its own. It differs from run to run."""


class Naming(NamedTuple):
    """A question or a label, taken apart so that those written as f-strings can be told to be of one kind."""

    pattern: str
    """With "@" for the first card that it names, and "#" for each number."""
    card: Card | None
    numbers: tuple[float, ...]


class Names:
    """The cards and units of a game by name. A name that stands in several lists means the first."""

    def __init__(self, game: Game) -> None:
        cards = [card for deck in game.lists.values() for card in deck if card.name][:_MOST_NAMES]
        self._cards = {card.name: card for card in reversed(cards)}
        # A card called "7" must not be found in "Bid 7".
        longest_first = sorted((name for name in self._cards if not name.isdecimal()), key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")
        self._read: dict[str, Naming] = {}

    def read(self, text: str) -> Naming:
        if text not in self._read:
            if len(self._read) > _REMEMBERED:
                self._read.clear()
            rest = _ADDRESS.sub("", text[:_LONGEST])
            if match := self._pattern.search(rest):
                rest = f"{rest[: match.start()]}@{rest[match.end() :]}"
            numbers = tuple(map(float, _NUMBER.findall(rest)))
            self._read[text] = Naming(_NUMBER.sub("#", rest), self._cards[match[0]] if match else None, numbers)
        return self._read[text]


@lru_cache(maxsize=8)
def names_in(game: Game) -> Names:
    return Names(game)


def parts_of(option: Any) -> tuple[Any, ...]:
    """The items of a tuple, a list, a dict or a dataclass; of anything else, itself alone."""
    if isinstance(option, tuple | list):
        return tuple(option[:8])
    if isinstance(option, dict):
        return tuple(option.values())[:8]
    if is_dataclass(option) and type(option).__module__.partition(".")[0] != "pnp":
        return tuple(getattr(option, field.name, None) for field in fields(option) if field.name[0] != "_")
    return (option,)
