"""What a game is checked for, which decides what is laid out, how, and what stops the work."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from pnp.loading.service import Service
from pnp.model.deck import Card
from pnp.units import PAPER_SIZES, Size

HOME_SAFE = 3.0
"""How far inside a card's trim its text must stay for a knife at home, in mm."""

Wanted = Callable[[str, Card | None], bool]
"""Whether a role's card is wanted; or with None, a role that has no cards."""


def everything(role: str, card: Card | None) -> bool:
    return True


@dataclass(frozen=True)
class Purpose:
    use: Literal["home", "service", "screen", "play"]
    """Play needs sound data alone. The screen takes no documents, and a service only what it makes."""
    strict: bool = False
    paper: Size = PAPER_SIZES["a4"]
    """Of the documents, upright."""
    low_ink: bool = False
    service: Service | None = None
    wanted: Wanted = everything
    booklet: bool = False
    """Whether the rulebook is a booklet, whatever its table says."""

    @property
    def safe(self) -> float:
        return self.service.safe if self.service else HOME_SAFE

    def only(self, wanted: Wanted) -> "Purpose":
        """The same purpose, for less of the game."""
        return replace(self, wanted=lambda role, card: self.wanted(role, card) and wanted(role, card))

    def takes(self, role: str, card: Card | None = None) -> bool:
        """Whether a card, or a role with no cards, is laid out and checked."""
        if self.use == "play" or (self.use == "screen" and role in ("rules", "reference", "document")):
            return False
        made = card is not None or self.service is None or self.service.takes(role)
        return made and self.wanted(role, card)


PLAY = Purpose("play")
