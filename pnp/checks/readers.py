"""What a game's files mention, which tells a name that is meant from a slip."""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from pnp.diagnostics import PnpError
from pnp.files import Files
from pnp.model.deck import Deck
from pnp.model.game import Game
from pnp.resources import TEMPLATES

_AUTOMATIC = ("plain", "party", "stats", "full-art", "playtest", "fantasy", "modern", "columns")
_SOURCES = ("*.toml", "*.md", "*.py", "templates/**/*.toml")
_CARD_FIELD = re.compile(r"""\bcard(?:\.|\[["'])(\w+)""")
_MOST_FILES = 200


class Readers:
    """The text of everything that might read a name. Python is only searched, never run."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def _own(self) -> str:
        return _joined(self._game.files, self._game.folder, _SOURCES)

    @cached_property
    def _bundled(self) -> str:
        return _joined(self._game.files, TEMPLATES, ["cards/*.toml"])

    @cached_property
    def card_fields(self) -> list[str]:
        return sorted(set(_CARD_FIELD.findall(self._own + self._bundled)))

    @cached_property
    def words(self) -> set[str]:
        return {*re.findall(r"\w+", self._own), *self.card_fields}

    def mentions(self, name: str) -> bool:
        """Whether a name that a file defines stands anywhere else, in a file or as a cell."""
        spelt = "[_-]".join(map(re.escape, re.split("[_-]", name)))
        if len(re.findall(rf"(?i)(?<![\w-]){spelt}(?![\w-])", self._own)) > 1:
            return True
        texts = (text for deck in self._game.lists.values() for card in deck for text in card.texts.values())
        return any(text.lower() == name for text in texts)

    def prints_every_column(self, deck: Deck) -> bool:
        return deck.template is None or deck.template in _AUTOMATIC or self._builds_on_automatic

    @cached_property
    def _builds_on_automatic(self) -> bool:
        return re.search(rf"""\bauto_|extends\s*=\s*["']({"|".join(_AUTOMATIC)})\b""", self._own) is not None


def _joined(files: Files, home: Path, patterns: Iterable[str]) -> str:
    texts = []
    for name in [name for pattern in patterns for name in files.names(pattern, home)][:_MOST_FILES]:
        with suppress(PnpError):  # Whatever needs the file reports it.
            texts.append(files.search_text(home / name))
    return "\n".join(texts)


def near(word: str, known: Iterable[str]) -> str | None:
    """Stricter than `closest`, as a wrong guess here makes a diagnostic and not only a hint."""
    alike = [name for name in known if name[:1] == word[:1] and abs(len(name) - len(word)) < 2]
    return next(iter(get_close_matches(word, alike, n=1, cutoff=0.75)), None)
