"""A problem is one value: severity, code, message, place and hint."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


class Place(NamedTuple):
    """A file, and a line as the user's editor numbers it. `detail` follows them when printed."""

    file: str | None = None
    line: int | None = None
    detail: str = ""

    def __str__(self) -> str:
        where = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return ", ".join(part for part in (where, self.detail) if part)


NOWHERE = Place()


@dataclass(frozen=True)
class Diagnostic:
    severity: Severity
    code: str
    message: str
    place: Place = NOWHERE
    hint: str | None = None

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
            "hint": self.hint,
        }


class PnpError(Exception):
    """The game or its files have errors. `diagnostics` holds all that was found, warnings and notes too."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(str(found) for found in self.diagnostics if found.severity == "error")


def fault(code: str, message: str, place: Place = NOWHERE, hint: str | None = None) -> PnpError:
    """One error, ready to raise."""
    return PnpError([Diagnostic("error", code, message, place, hint)])


class Report:
    """Collects diagnostics in order, each once."""

    def __init__(self, found: Iterable[Diagnostic] = ()) -> None:
        self._found = dict.fromkeys(found)

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._found)

    def extend(self, found: Iterable[Diagnostic]) -> None:
        self._found.update(dict.fromkeys(found))

    def error(self, code: str, message: str, place: Place = NOWHERE, hint: str | None = None) -> None:
        self._found[Diagnostic("error", code, message, place, hint)] = None

    def warning(self, code: str, message: str, place: Place = NOWHERE, hint: str | None = None) -> None:
        self._found[Diagnostic("warning", code, message, place, hint)] = None

    def note(self, code: str, message: str, place: Place = NOWHERE, hint: str | None = None) -> None:
        self._found[Diagnostic("note", code, message, place, hint)] = None

    def drain(self) -> list[Diagnostic]:
        """Take out all that has been found."""
        found = list(self._found)
        self._found.clear()
        return found

    def promote(self, codes: Container[str] | None = None) -> None:
        """Turn warnings into errors: those with one of `codes`, or all."""
        self._found = dict.fromkeys(
            replace(found, severity="error")
            if found.severity == "warning" and (codes is None or found.code in codes)
            else found
            for found in self._found
        )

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
    """A hint for an unknown word: the likely one, or else the choices."""
    names = list(known)
    if match := closest(word, names):
        return f'did you mean "{match}"?'
    if not names:
        return "there are none to choose from"
    return "choose from " + ", ".join(names[:12]) + (", …" if len(names) > 12 else "")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: 1 card, 1,200 cards."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clipped(text: object, width: int) -> str:
    """Text on one line, no longer than `width`."""
    line = " ".join(str(text).split())
    return line if len(line) <= width else line[: width - 1] + "…"
