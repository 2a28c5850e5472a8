"""Three careful bots, one that will not co-operate, and one that spends everything at once."""

from typing import Any

from pnp.table import Choice

from . import view as ask
from .careful import Careful

sensible = Careful(sure=0.79).answer


def reckless(choice: Choice[Any]) -> Any:
    """Throws its whole hand at the oldest Marauder at every chance."""
    if choice.question == ask.COMMIT:
        return choice.options[-1]
    if choice.question in (ask.ACT, ask.LAST_CALL):
        missions = [action for action in choice.options if action.kind == "mission"]
        return missions[0] if missions else choice.options[-1]
    return sensible(choice)


BOTS = {
    "sensible": sensible,
    "wary": Careful(sure=0.85).answer,
    "bold": Careful(sure=0.72).answer,
    "loner": Careful(sure=0.79, sociable=False).answer,
    "reckless": reckless,
}
