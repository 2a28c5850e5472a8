"""Two bots, each for either side."""

from typing import Any

from pnp.table import Choice

from .angel_bot import AngelBot
from .goody_bot import GoodyBot
from .scene import GOODIES


class Sensible:
    """Its Angels step out of sight. Its goodies step aside to find them, and keep watch from the TARDIS's door."""

    wary = True

    def __init__(self) -> None:
        self._goodies, self._angels = GoodyBot(self.wary), AngelBot(self.wary)

    def __call__(self, choice: Choice[Any]) -> Any:
        return self._goodies(choice) if choice.seat == GOODIES else self._angels(choice)


class Direct(Sensible):
    """Its goodies take the shortest way and go straight in. Its Angels wait near the TARDIS, and chase elsewhere."""

    wary = False


BOTS = {"sensible": Sensible, "direct": Direct}
