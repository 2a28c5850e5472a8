"""What is wrong with a definition. The model knows which key is at fault, and the loader knows that key's line."""

from collections.abc import Iterator
from contextlib import contextmanager

from pnp.diagnostics import BadValue


class Flaw(BadValue):
    """A bad value at `key`, a path within the table. It may only follow from a fault in the key `uses`."""

    def __init__(self, message: str, hint: str, *key: str | int, code: str = "bad-value", uses: str = "") -> None:
        super().__init__(message, hint)
        self.key, self.code, self.uses = key, code, uses


class Flaws(ValueError):
    """Gathers the flaws of one table, to be raised together."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Flaw] = []

    def __str__(self) -> str:
        return "\n".join(map(str, self.found))

    def add(self, message: str, hint: str, *key: str | int, code: str = "bad-value", uses: str = "") -> None:
        """One gap may break many routes in the same way, and is told once."""
        if all((flaw.message, flaw.hint) != (message, hint) for flaw in self.found):
            self.found.append(Flaw(message, hint, *key, code=code, uses=uses))

    @contextmanager
    def at(self, *key: str | int) -> Iterator[None]:
        """Keeps what the block raises. A flaw that names no key is put down to this one."""
        try:
            yield
        except ValueError as error:
            for flaw in flaws_in(error):
                self.add(flaw.message, flaw.hint, *(flaw.key or key), code=flaw.code, uses=flaw.uses)

    def raise_any(self) -> None:
        if self.found:
            raise self


def flaws_in(error: ValueError) -> list[Flaw]:
    """Any error that a definition raises, as flaws."""
    if isinstance(error, Flaws):
        return error.found
    if isinstance(error, Flaw):
        return [error]
    return [Flaw(error.message, error.hint) if isinstance(error, BadValue) else Flaw(str(error), "")]
