"""Bots that walk to the most promising space, and differ in which fights they dare and how much Energy they keep."""

from functools import lru_cache
from typing import Any

from pnp.table import Choice, Game, Space

from .view import BOARD, FIGHT, GO, KEEP, MOVE, PASS, SEARCH, SPEND, Site, View

UNKNOWN_KEY = 0.4
"""The worth of a key card still face down, where a needed key is worth 1."""
LAST_RESORT = 0.001


@lru_cache(maxsize=8)
def distances(game: Game) -> dict[Space, dict[Space, int]]:
    """From each space to every other, nearest first."""
    grid = game.boards[BOARD].grid
    return {space: grid.reach(space) for space in grid}


@lru_cache(maxsize=1024)
def win_chance(energy: int, monster: int, die: int) -> float:
    own, other = min(energy, die), min(monster, die)
    wins, losses = own * (die - other), other * (die - own)
    return wins / (wins + losses) if wins else 0.0


class Sensible:
    """Fights at even odds or better; where one loss ends the game, only when it cannot lose."""

    odds, odds_if_final = 0.5, 1.0
    reserve = 1.0
    """The share of the die that its Energy must still cover after it spends an item."""

    def __init__(self) -> None:
        self.goal: Space | None = None

    def __call__(self, choice: Choice[Any]) -> Any:
        if choice.question == SPEND:
            return self.spare_item(choice)
        if choice.question == GO:
            goal = self.goal or self.best_space(choice) or choice.options[0]
            return min(choice.options, key=distances(choice.game)[goal].__getitem__)
        if choice.options[0] == SEARCH:
            return SEARCH
        self.goal = self.best_space(choice)
        if self.goal is choice.view.doctors[choice.seat].space:
            return FIGHT
        return MOVE if self.goal and MOVE in choice.options else PASS

    def spare_item(self, choice: Choice[Any]) -> Any:
        """Its weakest item, if it can do without it or this is the last turn."""
        view: View = choice.view
        item = min(choice.options[1:], key=lambda card: card["energy"])
        left = view.doctors[choice.seat].energy - item["energy"]
        return item if left >= self.reserve * choice.game.params["die"] or not view.turns_left else KEEP

    def best_space(self, choice: Choice[Any]) -> Space | None:
        """The most worth for each action spent. Ties fall to chance, so that no corner is favoured."""
        view: View = choice.view
        me, sites, needs, params = view.doctors[choice.seat], view.sites, view.needs or (), choice.game.params
        dare = self.odds if len(view.doctors) > 1 or params["against_clock"] else self.odds_if_final
        stride, best, most = max(1, params["move"]), [], 0.0
        for space, steps in distances(choice.game)[me.space].items():
            actions = 1 - -steps // stride
            if most * actions > 1:
                break
            site = sites[space]
            if site.searched and not (site.monster or site.keys):
                continue
            worth = (
                self.worth(site, needs, me.energy, params["die"], dare) if site.searched else UNKNOWN_KEY
            ) / actions
            if worth > most:
                best, most = [space], worth
            elif worth == most > 0:
                best.append(space)
        return best[int(choice.random.random() * len(best))] if best else None

    def worth(self, site: Site, needs: tuple[str, ...], energy: int, die: int, dare: float) -> float:
        worth = UNKNOWN_KEY if not site.opened else 0.0
        for key in site.keys:
            if key in needs:
                worth = 1.0
        if not site.monster:
            return worth
        chance = win_chance(energy, site.monster["energy"], die)
        return worth if worth and chance >= dare else LAST_RESORT * chance


class Reckless(Sensible):
    """Fights whatever it finds."""

    odds, odds_if_final = 0.0, 0.0


class Patient(Sensible):
    """Fights only when it cannot lose, or has nothing else to do."""

    odds = 1.0


class Hasty(Sensible):
    """Against the Clock, spends items until its fights are a risk."""

    reserve = 0.75


BOTS = {"sensible": Sensible, "reckless": Reckless, "patient": Patient, "hasty": Hasty}
