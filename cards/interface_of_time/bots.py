"""A bot that shoots at what hurts it most, from the square where it can be hurt least."""

from functools import lru_cache
from typing import Any

from pnp.model.geometry import Space
from pnp.table import Card, Choice

from .areas import Area
from .battle import Attack, Battle, Figure, Weapon
from .moves import COLUMN, ELSEWHERE, MOVE, ROW
from .rules import ACT, ATTACK


@lru_cache(maxsize=1024)
def outcomes(weapon: Weapon, target: Card, die: int, divisor: int) -> tuple[tuple[float, int], ...]:
    """The chance of each amount of damage from one attack."""

    def chance(needed: int) -> float:
        return min(1.0, max(0.0, (die + 1 - needed) / die))

    hit = chance(target["armor"] - weapon.bonus)
    saved = 0.0 if weapon.dc is None else chance(weapon.dc - target["save"])
    return (hit * (1 - saved), weapon.damage), (hit * saved, weapon.damage // divisor)


def progress(battle: Battle, weapon: Weapon, target: Figure) -> float:
    """The share of the target's defeat that one attack brings, on average. Damage beyond its Health is wasted."""
    params = battle.game.params
    chances = outcomes(weapon, target.card, params["die"], params["save_divisor"])
    return sum(chance / -(-target.health // damage) for chance, damage in chances if damage)


def menace(figure: Figure) -> float:
    """A rough measure of the harm that a figure does in a turn."""
    best = max((weapon.damage * max(1, weapon.bonus) * weapon.range**0.25 for weapon in figure.weapons), default=0.0)
    return float(best * figure.card["attacks"])


def worth(battle: Battle, figure: Figure, attack: Attack) -> float:
    """An enemy that has yet to act is worth more, since its defeat also costs it this round's turn."""
    share: float = min(1.0, progress(battle, *attack) * figure.card["attacks"])
    return share * (1 + menace(attack.target)) * (1.0 if attack.target.acted else 1.3)


def best_attack(battle: Battle, figure: Figure) -> tuple[float, Area]:
    """The worth of the figure's best attack this turn, and the squares that allow it."""
    reach, best = battle.reach(figure), (0.0, 0)
    for enemy in battle.band(1 - figure.seat):
        for weapon in figure.weapons:
            if stands := reach & battle.stands(weapon, enemy):
                best = max(best, (worth(battle, figure, Attack(weapon, enemy)), stands))
    return best


def sheltered(battle: Battle, figure: Figure, area: Area) -> Area:
    """The part of `area` that the worst enemies cannot attack in one turn."""
    for enemy in sorted(battle.band(1 - figure.seat), key=menace, reverse=True):
        threat = enemy.speed + max((weapon.range for weapon in enemy.weapons), default=0)
        area = area & ~battle.areas.within(enemy.square, threat) or area
    return area


def destination(battle: Battle, figure: Figure) -> Space:
    areas, here = battle.areas, figure.square
    nearest = min((enemy.square for enemy in battle.band(1 - figure.seat)), key=lambda s: battle.grid.span(here, s))
    value, stands = best_attack(battle, figure)
    if value:
        return areas.nearest(areas.farthest(sheltered(battle, figure, stands), nearest), here)
    return areas.nearest(battle.reach(figure), nearest)


class Sensible:
    def __init__(self) -> None:
        self._square: Space | None = None
        """Where the move under way will end. None while setting up."""

    def __call__(self, choice: Choice[Any]) -> Any:
        battle: Battle = choice.view
        options = choice.options
        if choice.question == ACT:
            # With nothing to shoot at, the least dangerous figure goes first and draws the enemy out.
            return max(options, key=lambda figure: (best_attack(battle, figure)[0], -menace(figure)))
        if choice.question == MOVE:
            self._square = destination(battle, choice.about)
            return next((move for move in options if move.square is self._square), ELSEWHERE)
        if choice.question == ATTACK:
            return max(filter(None, options), key=lambda attack: worth(battle, choice.about, attack))
        if choice.question == COLUMN:
            return self._square.column if self._square else options[len(options) // 2]
        assert choice.question == ROW
        return self._square or max(options, key=lambda square: abs(2 * square.row + 1 - battle.grid.rows))


BOTS = {"sensible": Sensible}
