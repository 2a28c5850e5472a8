"""Columns that a rule needs and the list lacks, and columns that nothing reads."""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from pnp.checks.wording import called, checked_by, quoted, rule_place
from pnp.diagnostics import PnpError, Report, closest
from pnp.model.deck import Deck
from pnp.model.game import Game
from pnp.resources import TEMPLATES, inside, read_text

_STANDARD = ("name", "count", "back")
_AUTOMATIC = ("plain", "party", "stats", "full-art")
_SOURCES = ("*.toml", "*.md", "*.py", "templates/**/*.toml")
_CARD_FIELD = re.compile(r"""\bcard(?:\.|\[["'])(\w+)""")
_MOST_FILES = 200


class _Readers:
    """The text of everything that might read a column. Python is only searched, never run."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def _own(self) -> str:
        folder = self._game.folder
        return _joined(folder, [path for pattern in _SOURCES for path in sorted(folder.glob(pattern))])

    @cached_property
    def _bundled(self) -> str:
        return _joined(TEMPLATES, sorted(TEMPLATES.glob("cards/*.toml")))

    @cached_property
    def card_fields(self) -> list[str]:
        return sorted(set(_CARD_FIELD.findall(self._own + self._bundled)))

    @cached_property
    def words(self) -> set[str]:
        return {*re.findall(r"\w+", self._own), *self.card_fields}

    def prints_every_column(self, deck: Deck) -> bool:
        return deck.template is None or deck.template in _AUTOMATIC or self._builds_on_automatic

    @cached_property
    def _builds_on_automatic(self) -> bool:
        return re.search(rf"""\bauto_|extends\s*=\s*["']({"|".join(_AUTOMATIC)})\b""", self._own) is not None


def _joined(folder: Path, paths: list[Path]) -> str:
    texts = []
    for path in paths[:_MOST_FILES]:
        with suppress(PnpError):  # Whatever needs the file reports it.
            texts.append(read_text(inside(folder, str(path.relative_to(folder)))))
    return "\n".join(texts)


def check_columns(game: Game, report: Report) -> None:
    readers = _Readers(game)
    for deck in game.lists.values():
        if deck.cards and not game.bare:
            strangers = {c.key: c.label for c in deck.columns if c.key not in deck.rules and c.key not in _STANDARD}
            for key in _missing(game, deck, strangers, readers, report):
                strangers.pop(key, None)
            _unread(deck, strangers, readers, report)


def _missing(game: Game, deck: Deck, strangers: dict[str, str], readers: _Readers, report: Report) -> list[str]:
    """Reports each rule that has no column, and gives the columns that look like slips for those."""
    present, slips = {"name", "count", *(column.key for column in deck.columns)}, []
    for key, rule in deck.rules.items():
        if key in present:
            continue
        place = checked_by(deck.place, rule_place(game, deck, key))
        if slip := _near(key, strangers) or closest(key, (name for name in strangers if name not in readers.words)):
            message = f"{called(deck)} has a column {quoted(strangers[slip])}, and lacks {quoted(key)}"
            report.error("unknown-column", message, place, f'did you mean "{key}"?')
            slips.append(slip)
            continue
        message, hint = f"{called(deck)} has no column {quoted(key)}", "add the column, or take out its rule"
        if rule.required:
            report.error("missing-column", message, place, rule.hint or hint)
        else:
            report.warning("missing-column", message, place, hint)
    return slips


def _unread(deck: Deck, strangers: dict[str, str], readers: _Readers, report: Report) -> None:
    present = {column.key for column in deck.columns}
    for key, label in strangers.items():
        if key in readers.words:
            continue
        automatic = readers.prints_every_column(deck)
        # Every count is 1 where the list has no column for it.
        known = [*deck.rules, *(["count"] if deck.size == len(deck.cards) else [])]
        known += [] if automatic else [name for name in (*readers.card_fields, "back") if name not in present]
        keep = f"if it is meant, declare it in game.toml as fields.{key} = {{}}"
        if meant := _near(key, known):
            message = f"{called(deck)} has a column {quoted(label)}, which is not declared"
            report.warning("unknown-column", message, deck.place, f'did you mean "{meant}"? Or {keep}')
        elif deck.rules and not automatic:
            message = f"{called(deck)} has a column {quoted(label)}, which nothing declares, prints or reads"
            report.warning("unknown-column", message, deck.place, keep)


def _near(word: str, known: Iterable[str]) -> str | None:
    """Stricter than `closest`, as a wrong guess here makes a diagnostic and not only a hint."""
    alike = [name for name in known if name[:1] == word[:1] and abs(len(name) - len(word)) < 2]
    return next(iter(get_close_matches(word, alike, n=1, cutoff=0.75)), None)
