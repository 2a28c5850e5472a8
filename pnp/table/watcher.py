"""Whoever follows a game as it is played. A simulation has no watcher, and so formats no text."""


class Watcher:
    """Keeps the whole log, secrets too, and every die."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.dice: list[int] = []

    def line(self, text: str, only: int | None) -> None:
        self.lines.append(text)

    def round(self, number: int) -> None:
        self.lines.append(f"Round {number}")

    def wait(self, seat: int, prompt: str) -> None:
        """The rules pause for a seat that has nothing to decide."""
