"""pnp's own printed words, in the language in force. The English text is the key."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Phrase(str):
    """English text that remembers its message and values, so that a catalogue can translate it later."""

    message: str
    values: Mapping[str, object]


def phrase(message: str, /, **values: object) -> Phrase:
    """Marks a message where no game is at hand, or where the terminal shows the English too.

    `game.words(marked)` translates it, and any value that is a phrase itself.
    """
    marked = Phrase(_filled(message, values))
    marked.message, marked.values = message, values
    return marked


def _english_form(count: int) -> int:
    return int(count != 1)


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Call it: `words("Page {number}", number=2)`, or `words("{count} card", "{count} cards", count=3)`.

    A message with no translation prints in English. A placeholder with no value prints as it is written.
    """

    texts: Mapping[str, str] = field(default_factory=dict)
    plurals: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The forms of each counted message, by its English singular."""
    form: Callable[[int], int] = _english_form
    """Which of the forms a number takes."""

    def __call__(self, message: str, plural: str | None = None, /, **values: object) -> str:
        if isinstance(message, Phrase):
            values = {**message.values, **values}
            message = message.message
        values = {name: self(value) if isinstance(value, Phrase) else value for name, value in values.items()}
        if plural is None:
            return _filled(self.texts.get(message, message), values)
        count = values.get("count")
        if not isinstance(count, int):
            raise ValueError("words with a plural need a whole number, as in count=3")
        forms = self.plurals.get(message)
        text = forms[min(self.form(abs(count)), len(forms) - 1)] if forms else message if count == 1 else plural
        return _filled(text, values | {"count": self.number(count)})

    def number(self, value: int) -> str:
        """With the language's mark between thousands."""
        return f"{value:,}".replace(",", self(phrase("1,000")).strip("01"))

    def listed(self, items: Iterable[str]) -> str:
        """With commas, and the word for "and" before the last."""
        *first, last = [*items] or [""]
        return self(phrase("{first} and {last}", first=", ".join(first), last=last)) if first else last


def _filled(text: str, values: Mapping[str, object]) -> str:
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text) if values else text
