"""A goody's rolls, any of which may be re-rolled once."""

from typing import NamedTuple

from pnp.table import Table

from .scene import GOODIES, Goody

REROLL = "{}. Re-roll it?"
KEEP, AGAIN = "keep it", "re-roll"
EYES_OPEN = "not to blink"


class Failure(NamedTuple):
    goody: Goody
    purpose: str
    roll: int
    target: int

    def __str__(self) -> str:
        return f"{self.goody} needs {self.target}+ {self.purpose}, and rolls {self.roll}"


def passes(table: Table, goody: Goody, target: int, purpose: str) -> bool:
    die = table.params["die"]
    roll = table.roll(die)
    table.log("{} needs {}+ {}, and rolls {}", goody, target, purpose, roll)
    if roll >= target or not (goody.luck or goody.rerolls):
        return roll >= target
    if table.choose(GOODIES, REROLL, (AGAIN, KEEP), about=Failure(goody, purpose, roll, target)) == KEEP:
        return False
    if goody.luck:
        goody.luck = False
        spend(table, goody)
    else:
        goody.rerolls -= 1
        table.count("re-roll tokens spent")
    roll = table.roll(die)
    table.log("{} re-rolls: {}", goody, roll)
    return roll >= target


def spend(table: Table, goody: Goody) -> None:
    """Use the goody's special rule once."""
    goody.uses -= 1
    table.use(goody.card.get("ability", goody.card.name), GOODIES)


def ability_works(table: Table, goody: Goody) -> bool:
    spend(table, goody)
    return passes(table, goody, goody.card["roll"], f"for {goody.card.get('ability', 'the special rule')}")
