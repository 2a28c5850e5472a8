"""Text that prints otherwise than it is written: translated, or with its keywords in bold.

A Wording *is* the written text to all that compares, looks up or seeds, so a card keeps its identity in every edition.
Only what sets type asks for the other side, with `printed`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

_ICON_NAME = re.compile(r"[a-z][a-z0-9-]*", re.IGNORECASE)


@dataclass(eq=False)
class Use:
    """Whether one text of a game, or one column of a list, has reached the page. Only then does it need translating."""

    printed: bool = False


class Wording(str):
    shown: str
    """What prints."""
    uses: frozenset[Use]
    """Of all the texts that went into it."""
    reminders: tuple[str, ...]
    """Those of its keywords."""

    def __add__(self, other: str) -> str:
        return join([self, other]) if isinstance(other, str) else NotImplemented

    def __radd__(self, other: str) -> str:
        return join([other, self]) if isinstance(other, str) else NotImplemented

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        text = written(self)[key]
        inside = isinstance(key, slice) or -len(self.shown) <= key.__index__() < len(self.shown)
        return wording(text, self.shown[key] if inside else "", self)

    def __str__(self) -> str:
        """Jinja2 passes all that it prints through `str`."""
        return self

    def __repr__(self) -> str:
        """Whatever remembers results by `repr` must keep two translations of one text apart."""
        return repr((written(self), self.shown, *self.reminders))


def wording(
    text: str, shows: str, *sources: object, uses: Sequence[Use] = (), reminders: Sequence[str] = ()
) -> Wording:
    """`text` that prints as `shows`, with the uses and reminders of whichever `sources` are Wordings."""
    parts = [source for source in sources if type(source) is Wording]
    made = Wording(written(text))
    made.shown = shown(shows)
    made.uses = frozenset(uses).union(*[part.uses for part in parts])
    made.reminders = tuple(dict.fromkeys([*[each for part in parts for each in part.reminders], *reminders]))
    return made


def written(text: str) -> str:
    """The side that identifies, as a plain string."""
    return str.__str__(text)


def shown(text: str) -> str:
    """The side that prints, for measuring it or for the terminal."""
    return text.shown if type(text) is Wording else text


def printed(text: str) -> str:
    """The side that prints, for putting it on a page. This is how the checks learn what needs a translation."""
    if type(text) is not Wording:
        return text
    for use in text.uses:
        use.printed = True
    return text.shown


def join(parts: Sequence[str], separator: str = "") -> str:
    """As `str.join`, on both sides. A part between colons names an icon, and so stays as it is written."""
    text = separator.join(parts)
    if type(separator) is not Wording and Wording not in map(type, parts):
        return text
    kept = list(parts)
    for index in range(1, 0 if separator else len(parts) - 1):
        if parts[index - 1].endswith(":") and parts[index + 1].startswith(":") and _ICON_NAME.fullmatch(parts[index]):
            kept[index] = written(parts[index])
    return wording(text, shown(separator).join(map(shown, kept)), separator, *kept)


def paired(original: Any, translated: Any, *sources: object, uses: Sequence[Use] = ()) -> Any:
    """Two results of the same work as one value. Whatever is not text is the original's."""
    if isinstance(original, str) and isinstance(translated, str):
        return wording(original, translated, translated, *sources, uses=uses)
    if type(original) in (list, tuple) and type(translated) is type(original):
        # A translation may split into more or fewer words, and then its words can only stand for themselves.
        pairs = zip(original if len(original) == len(translated) else translated, translated, strict=True)
        return type(original)(paired(first, second, *sources, uses=uses) for first, second in pairs)
    if isinstance(original, dict) and isinstance(translated, dict):
        return {key: paired(item, translated.get(key, item), *sources, uses=uses) for key, item in original.items()}
    return original


def on_both_sides(function: Callable[..., Any], *arguments: Any) -> Any:
    """What a function of text gives, where an argument may be a Wording."""
    if Wording not in map(type, arguments):
        return function(*arguments)
    result = function(*[written(each) if type(each) is Wording else each for each in arguments])
    if not isinstance(result, str | list):
        return result
    return paired(result, function(*[each.shown if type(each) is Wording else each for each in arguments]), *arguments)
