"""What a game says in another language, and a record of every text that an edition looked for there."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pnp.diagnostics import Place
from pnp.model.wording import Use, printed, shown, wording

OWN_WORDS = "pnp's own words"
"""The context in a game's .po file under which it corrects or supplies pnp's catalogue."""

MARKUP = re.compile(r"</?[a-z][^<>]{0,60}>|:[a-z][a-z0-9]*(?:-[a-z0-9]+)*:|\{[^{}]{1,80}\}", re.IGNORECASE)
"""A tag, an icon or a placeholder."""
_WORD = r"[^\W\d_]{2}|[\u3040-\u9fff\uac00-\ud7af]"
_PICTURE = re.compile(r"\.(png|jpe?g|webp|gif|bmp|tiff?|svg)$", re.IGNORECASE)
_NO_LANGUAGE = re.compile(r"(https?://|www\.)\S+|#[0-9a-f]{3,8}|[a-z]{1,5}[-_]?\d+", re.IGNORECASE)


class Translation(NamedTuple):
    text: str
    place: Place
    source: str = ""
    """Where it stands, as a sentence names it, unless that is the .po file: "the column text_de"."""


@dataclass(eq=False)
class Message:
    """One text of the game, at one place."""

    text: str
    place: Place
    context: str = ""
    """The key of a cell's column, or else what kind of text it is; most have none."""
    translation: Translation | None = None
    use: Use = field(default_factory=Use)
    deck: str = ""
    card: str | None = None
    """The name of a cell's card. None for what is no cell."""
    needed: bool = True
    """False for what reads the same in every language, such as a number."""

    @property
    def key(self) -> str:
        """A cell as --set names it, and any other text as itself."""
        return self.text if self.card is None else f"{self.deck}[{self.card}].{self.context}"

    @property
    def wording(self) -> str:
        return wording(self.text, self.translation.text if self.translation else self.text, uses=[self.use])


@dataclass(eq=False)
class Translations:
    """Like a game's files, it keeps a record that grows as the game is laid out."""

    given: Mapping[tuple[str, str], Translation] = field(default_factory=dict)
    """From game.toml, by context and original text."""
    filed: Mapping[tuple[str, str], Translation] = field(default_factory=dict)
    """From the .po file, likewise."""
    labels: Mapping[str, Translation] = field(default_factory=dict)
    """Columns' headers, by their keys."""
    allowed: frozenset[str] = frozenset()
    """The keys of messages whose translations are meant to differ from them."""
    cells: list[Message] = field(default_factory=list)
    _settled: dict[str, str] = field(default_factory=dict)
    _texts: dict[tuple[str, str, Place], Message] = field(default_factory=dict)

    def find(self, text: str, context: str = "") -> Translation | None:
        keys = ((context, text), ("", text))
        return next((known[key] for known in (self.given, self.filed) for key in keys if key in known), None)

    def message(self, text: str, place: Place, context: str = "", needed: bool | None = None) -> Message:
        """The record of a text that is no cell. `needed` overrides what `has_words` says of it."""
        if (key := (context, text, place)) not in self._texts:
            needed = has_words(text) if needed is None else needed
            self._texts[key] = Message(text, place, context, self.find(text, context), needed=needed)
        return self._texts[key]

    def worded(self, text: str, place: Place, context: str = "") -> str:
        """Plain text with its translation as the side that prints."""
        return self.message(text, place, context).wording if text else text

    def label(self, key: str, text: str, place: Place) -> str:
        """As `worded`, for the header of the column with the key."""
        message = self.message(text, place, "column header")
        message.translation = self.labels.get(key, message.translation)
        return message.wording if text else text

    def settled(self, text: str) -> str:
        """What a Wording prints, as plain text for a board's or a piece's definition. `restored` undoes this."""
        if shown(text) != text:
            self._settled.setdefault(shown(text), text)
        return printed(text)

    def restored(self, value: Any) -> Any:
        """The value with each settled text a Wording again, so that a template can compare it with its original."""
        if type(value) is dict:
            return {key: self.restored(item) for key, item in value.items()}
        if type(value) is list:
            return [self.restored(item) for item in value]
        return self._settled.get(value, value) if type(value) is str else value

    def __iter__(self) -> Iterator[Message]:
        return iter([*self._texts.values(), *self.cells])


def names_picture(text: str) -> bool:
    return bool(_PICTURE.search(text[-6:]))


def has_words(text: str) -> bool:
    """Whether it is in a language at all, unlike a number, dice, one letter, a code, an address or a file's name."""
    if names_picture(text) or _NO_LANGUAGE.fullmatch(text):
        return False
    return bool(re.search(_WORD, MARKUP.sub(" ", text)))
