"""Three bots with different styles, so that a claim about balance need not rest on one way to play."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from pnp.model.geometry import Space
from pnp.table import Card, Choice

from .areas import Area
from .battle import Attack, Battle, Figure, Weapon
from .moves import COLUMN, ELSEWHERE, MOVE, ROW
from .rules import ACT, ATTACK

CAUTION = 0.5
"""What the wary bot counts harm to itself at, against harm to the enemy. At 1 it wins less."""
SLACK = 100
"""The risk that it runs to gain ground, on the scale of `worth`."""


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


def share(battle: Battle, figure: Figure, attack: Attack) -> float:
    """The share of the target's defeat that all of a figure's attacks bring."""
    return float(min(1.0, progress(battle, *attack) * figure.card["attacks"]))


def threatened(battle: Battle, enemy: Figure) -> Area:
    """The squares that a figure could attack in one turn, if nothing stood in its way."""
    return battle.areas.within(enemy.square, enemy.speed + max((weapon.range for weapon in enemy.weapons), default=0))


def sheltered(battle: Battle, area: Area, enemies: Iterable[Figure]) -> Area:
    """The part of `area` that the worst of these enemies cannot attack in one turn."""
    for enemy in sorted(enemies, key=menace, reverse=True):
        area = area & ~threatened(battle, enemy) or area
    return area


def nearest_enemy(battle: Battle, figure: Figure) -> Space:
    squares = (enemy.square for enemy in battle.band(1 - figure.seat))
    return min(squares, key=lambda square: battle.grid.span(figure.square, square))


class Sensible:
    """Shoots at what hurts it most, from the square where it can be hurt least. With nothing to shoot, it advances."""

    def __init__(self) -> None:
        self._square: Space | None = None
        """Where the move under way will end. None while setting up."""

    def __call__(self, choice: Choice[Any]) -> Any:
        battle: Battle = choice.view
        options = choice.options
        if choice.question == ACT:
            return max(options, key=lambda figure: self.urgency(battle, figure))
        if choice.question == MOVE:
            self._square = self.destination(battle, choice.about)
            return next((move for move in options if move.square is self._square), ELSEWHERE)
        if choice.question == ATTACK:
            return max(filter(None, options), key=lambda attack: self.worth(battle, choice.about, attack))
        if choice.question == COLUMN:
            return self._square.column if self._square else options[len(options) // 2]
        assert choice.question == ROW
        return self._square or self.post(battle, options)

    def post(self, battle: Battle, squares: Sequence[Space]) -> Space:
        """Where a figure sets up: as far back as it may."""
        return max(squares, key=lambda square: abs(2 * square.row + 1 - battle.grid.rows))

    def worth(self, battle: Battle, figure: Figure, attack: Attack) -> float:
        """An enemy that has yet to act is worth more, since its defeat also costs it this round's turn."""
        return share(battle, figure, attack) * (1 + menace(attack.target)) * (1.0 if attack.target.acted else 1.3)

    def best_attack(self, battle: Battle, figure: Figure) -> tuple[float, Area]:
        """The worth of the figure's best attack this turn, and the squares that allow it."""
        reach, best = battle.reach(figure), (0.0, 0)
        for enemy in battle.band(1 - figure.seat):
            for weapon in figure.weapons:
                if stands := reach & battle.stands(weapon, enemy):
                    best = max(best, (self.worth(battle, figure, Attack(weapon, enemy)), stands))
        return best

    def urgency(self, battle: Battle, figure: Figure) -> tuple[float, float]:
        """With nothing to shoot at, the least dangerous figure goes first and draws the enemy out."""
        return self.best_attack(battle, figure)[0], -menace(figure)

    def destination(self, battle: Battle, figure: Figure) -> Space:
        nearest = nearest_enemy(battle, figure)
        value, stands = self.best_attack(battle, figure)
        return self.stand(battle, figure, stands, nearest) if value else self.advance(battle, figure, nearest)

    def stand(self, battle: Battle, figure: Figure, stands: Area, nearest: Space) -> Space:
        """The square to attack from. `nearest` is that of the nearest enemy."""
        safest = sheltered(battle, stands, battle.band(1 - figure.seat))
        return battle.areas.nearest(battle.areas.farthest(safest, nearest), figure.square)

    def advance(self, battle: Battle, figure: Figure, nearest: Space) -> Space:
        """Where a figure goes that can attack nobody."""
        return battle.areas.nearest(battle.reach(figure), nearest)


class Wary(Sensible):
    """Weighs each attack against the fire that it would draw, and holds back from a bad exchange.

    Its caution halves after every four moves in a row that attack nobody, so two of them do not wait for ever.
    A figure with no gun can only charge.
    """

    def __init__(self) -> None:
        super().__init__()
        self._idle = 0

    def risks(self, battle: Battle, figure: Figure) -> list[tuple[float, Area]]:
        """The figure's reach in parts, each with how much better a target it makes there than its friends do."""
        parts = [(0.0, battle.reach(figure))]
        for enemy in battle.band(1 - figure.seat):
            fire = threatened(battle, enemy)
            harm = {
                friend: max(
                    (self.worth(battle, enemy, Attack(weapon, friend)) for weapon in enemy.weapons), default=0.0
                )
                for friend in battle.band(figure.seat)
                if friend is figure or fire & battle.areas.bit[friend.square]
            }
            extra = max(0.0, harm.pop(figure) - max(harm.values(), default=0.0)) * (0.5 if enemy.acted else 1.0)
            parts = [
                part for risk, area in parts for part in ((risk + extra, area & fire), (risk, area & ~fire)) if part[1]
            ]
        return parts

    def destination(self, battle: Battle, figure: Figure) -> Space:
        if all(weapon.kind == "melee" for weapon in figure.weapons):
            return super().destination(battle, figure)
        caution = CAUTION * 0.5 ** (self._idle // 4)
        risks, nearest = self.risks(battle, figure), nearest_enemy(battle, figure)
        plans = [(-caution * risk, False, area) for risk, area in risks]
        for enemy in battle.band(1 - figure.seat):
            for weapon in figure.weapons:
                gain, stands = self.worth(battle, figure, Attack(weapon, enemy)), battle.stands(weapon, enemy)
                plans += [(gain - caution * risk, True, area & stands) for risk, area in risks if area & stands]
        best, attacks, _ = max(plans)
        area = reduce(or_, (area for value, _, area in plans if value >= best - (0 if attacks else SLACK)))
        self._idle = 0 if attacks else self._idle + 1
        return self.stand(battle, figure, area, nearest) if attacks else battle.areas.nearest(area, nearest)


class Bold(Sensible):
    """Sets up at the front, never gives ground, and picks off whoever is easiest to defeat."""

    def post(self, battle: Battle, squares: Sequence[Space]) -> Space:
        return min(squares, key=lambda square: abs(2 * square.row + 1 - battle.grid.rows))

    def worth(self, battle: Battle, figure: Figure, attack: Attack) -> float:
        return share(battle, figure, attack)

    def stand(self, battle: Battle, figure: Figure, stands: Area, nearest: Space) -> Space:
        return battle.areas.nearest(stands, figure.square)


BOTS = {"sensible": Sensible, "wary": Wary, "bold": Bold}
