"""Bots for `press-on`. The author's game offers no choice, so there they all play alike."""

from functools import lru_cache

from pnp.table import Choice, Game

from .rules import PRESS_ON, STOP


@lru_cache(maxsize=8)
def usual_fall(game: Game) -> float:
    falls = [card["fall_back"] for deck in game.decks.values() for card in deck.copies()]
    return float(sum(falls) / len(falls))


def sensible(choice: Choice[str]) -> str:
    """Presses on when one more roll gains more ground, on average, than it risks."""
    rolls, dangers = choice.about
    die = choice.game.params["die"]
    return PRESS_ON if (die + 1) / 2 > dangers / die * (rolls + 1) * usual_fall(choice.game) else STOP


def counter(choice: Choice[str]) -> str:
    """Follows the rulebook's tip: it adds its rolls to the coloured squares in reach, and presses on below six."""
    rolls, dangers = choice.about
    return PRESS_ON if rolls + dangers < choice.game.params["die"] else STOP


def timid(_: Choice[str]) -> str:
    return STOP


def reckless(_: Choice[str]) -> str:
    return PRESS_ON


BOTS = {"sensible": sensible, "counter": counter, "timid": timid, "reckless": reckless}
