"""How a game ended."""

from collections.abc import Sequence
from typing import NamedTuple


class Outcome(NamedTuple):
    reason: str
    """A few words, the same for every game that ends this way: endings are counted by it."""
    winners: Sequence[int] = ()
    """Seats. With none, the game is a draw or a loss for all."""
    scores: Sequence[float] = ()
    """One for each seat, where the game ranks its players. Higher is better."""
    deadlock: bool = False
    """True where play stopped because nobody could ever win."""

    @property
    def places(self) -> list[int]:
        """Each seat's place by score, from 1. Ties share the place."""
        return [1 + sum(other > score for other in self.scores) for score in self.scores]


UNFINISHED = Outcome("unfinished")
"""What `play` returns when `table.rounds()` runs out."""
