"""What is wrong with a definition. The model knows which key is at fault, and the loader knows that key's line."""

from collections.abc import Iterator
from contextlib import contextmanager


class Flaw(ValueError):
    """A "message; hint" about `key`, a path within the table. It may only follow from a fault in the key `uses`."""

    def __init__(self, text: str, *key: str | int, code: str = "bad-value", uses: str = "") -> None:
        super().__init__(text)
        self.key, self.code, self.uses = key, code, uses


class Flaws(ValueError):
    """Gathers the flaws of one table, to be raised together."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Flaw] = []

    def __str__(self) -> str:
        return "\n".join(map(str, self.found))

    def add(self, text: str, *key: str | int, code: str = "bad-value", uses: str = "") -> None:
        """One gap may break many routes in the same way, and is told once."""
        if all(str(flaw) != text for flaw in self.found):
            self.found.append(Flaw(text, *key, code=code, uses=uses))

    @contextmanager
    def at(self, *key: str | int) -> Iterator[None]:
        """Keeps what the block raises. A flaw that names no key is put down to this one."""
        try:
            yield
        except ValueError as error:
            for flaw in flaws_in(error):
                self.add(str(flaw), *(flaw.key or key), code=flaw.code, uses=flaw.uses)

    def raise_any(self) -> None:
        if self.found:
            raise self


def flaws_in(error: ValueError) -> list[Flaw]:
    return error.found if isinstance(error, Flaws) else [error if isinstance(error, Flaw) else Flaw(str(error))]
