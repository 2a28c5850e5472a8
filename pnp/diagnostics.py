"""A problem is one value: severity, code, message, place, hint and cause."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pnp.codes import ALLOWABLE, CODES, Severity


class RowLine(int):
    """A line of a CSV that a spreadsheet program shows as another row.

    The row rides on the line because programs unpack a `Place` into its three fields.
    """

    row: int


class Place(NamedTuple):
    """A file, and a line as the user's editor numbers it. `detail` follows them when printed."""

    file: str | None = None
    line: int | None = None
    detail: str = ""

    @property
    def row(self) -> int | None:
        return self.line.row if isinstance(self.line, RowLine) else None

    def __str__(self) -> str:
        where = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        where += f" (row {self.row})" if self.row else ""
        return ", ".join(part for part in (where, self.detail) if part)


NOWHERE = Place()

# Every list of keys, options, templates or codes is shorter than this. Only the names of cards or files are cut.
_MOST_CHOICES = 60
_NEAREST_CHOICES, _MOST_COMPARED = 12, 300


class Cause(NamedTuple):
    """What a diagnostic is about, for code that must tell one fault from another without reading its message.

    | kind | name | owner |
    |---|---|---|
    | entry | a deck, board, piece or parameter that does not exist | its table in game.toml, or "" for any |
    | field | a card or column that a list lacks | the deck's id |
    | member | what some other value lacks | |
    | name | a name that an expression does not know | |
    | operand | | (a value was of the wrong kind for a sum) |
    | part | an element or a column that a card does not show | |
    | rule | a column whose rule a cell breaks | the deck's id |
    | value | a colour, icon, file, font or other value as it was written | the key that was given it, if known |
    """

    kind: Literal["", "entry", "field", "member", "name", "operand", "part", "rule", "value"] = ""
    name: str = ""
    owner: str = ""
    reads: frozenset[str] = frozenset()
    """The names that a failing expression reads."""


NO_CAUSE = Cause()


@dataclass(frozen=True)
class Diagnostic:
    severity: Severity
    code: str
    message: str
    place: Place = NOWHERE
    hint: str | None = None
    cause: Cause = field(default=NO_CAUSE, compare=False, repr=False)

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        if where := str(self.place):
            lines.append(f"  {where}")
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(lines)

    def to_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "file": self.place.file,
            "line": self.place.line,
            **({"row": self.place.row} if self.place.row else {}),
            "hint": self.hint,
        }


class PnpError(Exception):
    """The game or its files have errors. `diagnostics` holds all that was found, warnings and notes too."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(str(found) for found in self.diagnostics if found.severity == "error")


def fault(
    code: str, message: str, place: Place = NOWHERE, hint: str | None = None, cause: Cause = NO_CAUSE
) -> PnpError:
    """One error, ready to raise."""
    return PnpError([Diagnostic("error", code, message, place, hint, cause)])


class BadValue(ValueError):
    """A value that cannot be used, raised where its place is not known. The caller adds that."""

    def __init__(self, message: str, hint: str = "", cause: Cause = NO_CAUSE) -> None:
        super().__init__(message, hint, cause)
        self.message, self.hint, self.cause = message, hint, cause

    def __str__(self) -> str:
        return f"{self.message}; {self.hint}" if self.hint else self.message

    def at(self, place: Place, code: str = "bad-value", about: str = "") -> PnpError:
        """The error, located. `about` is the key or cell that held the value, and leads the message."""
        message = f"{about}: {self.message}" if about else self.message
        return fault(code, message, place, self.hint or None, self.cause._replace(owner=about))


class Report:
    """Collects diagnostics in order, each once."""

    def __init__(self, found: Iterable[Diagnostic] = ()) -> None:
        self._found = dict.fromkeys(found)

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._found)

    def extend(self, found: Iterable[Diagnostic]) -> None:
        self._found.update(dict.fromkeys(found))

    def add(
        self,
        code: str,
        message: str,
        place: Place = NOWHERE,
        hint: str | None = None,
        cause: Cause = NO_CAUSE,
        severity: Severity | None = None,
    ) -> None:
        """Reports with the severity that the registry gives the code, unless `severity` chooses its other one."""
        self._found[Diagnostic(severity or CODES[code].severity, code, message, place, hint, cause)] = None

    def error(
        self, code: str, message: str, place: Place = NOWHERE, hint: str | None = None, cause: Cause = NO_CAUSE
    ) -> None:
        self.add(code, message, place, hint, cause, "error")

    def warning(
        self, code: str, message: str, place: Place = NOWHERE, hint: str | None = None, cause: Cause = NO_CAUSE
    ) -> None:
        self.add(code, message, place, hint, cause, "warning")

    def note(
        self, code: str, message: str, place: Place = NOWHERE, hint: str | None = None, cause: Cause = NO_CAUSE
    ) -> None:
        self.add(code, message, place, hint, cause, "note")

    def drain(self) -> list[Diagnostic]:
        """Take out all that has been found."""
        found = list(self._found)
        self._found.clear()
        return found

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self._found)

    @property
    def over_limit(self) -> bool:
        """Whether a limit was passed. Going on would do the very work that it refuses."""
        return any(found.code == "limit" and found.severity == "error" for found in self._found)

    def raise_errors(self) -> None:
        if self.failed:
            raise PnpError(self)


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    from difflib import get_close_matches

    by_fold = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold()[:200], by_fold, n=1)
    return by_fold[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A hint for an unknown word: the likely one, or else the choices. A long list keeps the nearest, and says so."""
    from difflib import get_close_matches

    names = list(known)
    if match := closest(word, names):
        return f'did you mean "{match}"?'
    if not names:
        return "there are none to choose from"
    if len(names) <= _MOST_CHOICES:
        return "choose from " + ", ".join(names)
    nearest = get_close_matches(word[:200], names[:_MOST_COMPARED], _NEAREST_CHOICES, cutoff=0)
    return f"choose from {', '.join(nearest)} and {len(names) - len(nearest):,} more"


def require_allowable(code: str) -> None:
    """Raises BadValue unless `code` is that of a warning which a game may allow."""
    if code not in CODES:
        raise BadValue(f"there is no diagnostic {quoted(code)}", suggest(code, ALLOWABLE))
    if code not in ALLOWABLE:
        why = "a note stops nothing" if CODES[code].severity == "note" else "mend what it reports"
        raise BadValue(f"{code} cannot be allowed", why)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: 1 card, 1,200 cards."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clipped(text: object, width: int) -> str:
    """Text on one line, no longer than `width`."""
    line = " ".join(str(text).split())
    return line if len(line) <= width else line[: width - 1] + "…"


def quoted(text: object, width: int = 60) -> str:
    """A user's text as a message gives it, clipped. A space at an end stays, as it may be the fault."""
    text = str(text)
    return f'"{" " * text.startswith(" ")}{clipped(text, width)}{" " * text[1:].endswith(" ")}"'
