"""The goodies' bot: it weighs each pace against the Angels in reach, and shares out the watching."""

import math
from collections.abc import Sequence
from typing import Any

from pnp.model.geometry import Point, Spot
from pnp.table import Choice

from . import angels, asking, goodies
from .dice import AGAIN, EYES_OPEN, KEEP, REROLL, Failure
from .scene import Angel, Facing, Goody, Scene
from .ways import Move, goody_way, length, nearest_door, offset

# Each weight is a share of one goody's life.
_INCH = 0.15
"""An inch gained. Every turn's delay brings another Angel."""
_ARRIVAL = 0.1
_ROAMING = 0.15
"""An Angel that can touch nobody this turn, but moves freely."""
_LEFT_TO_FRIENDS = 0.3
"""The risk from an Angel in reach that only others can watch."""


def blink_chance(scene: Scene, inches: float) -> float:
    return float((scene.blink_target(inches) - 1) / scene.params["die"])


def blinks_to_cross(scene: Scene, gap: float) -> int:
    return max(1, math.ceil(gap / float(scene.params["blink_move"])))


def nearest_gap(scene: Scene, angel: Angel) -> float:
    return min(scene.gap(angel.at, goody.at) for goody in scene.goodies)


def risk(scene: Scene, goody: Goody, move: Move) -> float:
    """Roughly, the chance of being touched at the end of this move."""
    near = sorted(
        ((gap, angel) for angel in scene.angels if (gap := scene.gap(move.end, angel.at)) <= scene.angel_speed),
        key=lambda pair: pair[0],
    )
    safe, watching = 1.0, False
    for gap, angel in near:
        if not watching and scene.surface.clear(move.end, angel.at):
            watching = True
            blink = blink_chance(scene, move.inches)
            safe *= 1 - blink ** (blinks_to_cross(scene, gap) + bool(goody.luck or goody.rerolls))
        else:
            safe *= 1 - _LEFT_TO_FRIENDS ** min(2, _friends_in_sight(scene, goody, angel) / 2)
    return 1 - safe


def _friends_in_sight(scene: Scene, goody: Goody, angel: Angel) -> int:
    return sum(scene.surface.clear(friend.at, angel.at) for friend in scene.goodies if friend is not goody)


def plan_facings(scene: Scene) -> dict[Goody, Facing]:
    """Each goody in turn takes the facing that helps most, given the others'. A second pass mends early choices."""
    gaps = {angel: nearest_gap(scene, angel) for angel in scene.angels}
    stakes = {
        a: (1.0, blinks_to_cross(scene, gap)) if gap <= scene.angel_speed else (_ROAMING, 2) for a, gap in gaps.items()
    }
    loose = dict.fromkeys(scene.angels, 1.0)
    """The chance that all of an Angel's watchers blink once."""
    plan: dict[Goody, Facing] = {}
    for goody in sorted(scene.goodies, key=lambda goody: len(scene.outlooks[goody])) * 2:
        blink = max(0.01, blink_chance(scene, goody.moved))
        for angel in plan[goody].angels if goody in plan else ():
            loose[angel] /= blink
        gains = {a: stake * loose[a] ** blinks * (1 - blink**blinks) for a, (stake, blinks) in stakes.items()}
        plan[goody] = max(scene.outlooks[goody], key=lambda facing: sum(gains[angel] for angel in facing.angels))
        for angel in plan[goody].angels:
            loose[angel] *= blink
    return plan


def threats(scene: Scene) -> list[Angel]:
    """The Angels that may be able to touch somebody, now that the blinks are known."""
    near = ((angel, nearest_gap(scene, angel)) for angel in scene.angels)
    return [angel for angel, gap in near if gap <= scene.angel_speed and 0 < scene.allowance(angel) >= gap]


def lookout(scene: Scene, visitor: Goody, feared: list[Angel]) -> Point | None:
    """A place behind one of the feared Angels, in line with as many of the others as can be."""
    best, most = None, 0
    for angel in feared:
        bearings = [scene.surface.bearing(other.at, angel.at) for other in feared if other is not angel]
        for bearing in (*bearings, 0, 90, 180, 270):
            x, y = offset(angel.at, bearing, 3 * scene.base)
            if scene.fits(visitor, point := (round(x), round(y))):
                seen = max(sum(a in feared for a in facing.angels) for facing in scene.facings(point))
                best, most = (point, seen) if seen > most else (best, most)
                if most >= min(2, len(feared)):
                    return best
    return best


class GoodyBot:
    def __init__(self) -> None:
        self._outlooks: object = None
        self._plan: dict[Goody, Facing] = {}
        self._place: Point = (0, 0)

    def __call__(self, choice: Choice[Any]) -> Any:
        scene: Scene = choice.view
        options, about = choice.options, choice.about
        match choice.question:
            case goodies.MOVE:
                return self._move(scene, about, options)
            case goodies.FACE:
                return self._face(scene, about, options)
            case goodies.ENTER:
                return goodies.YES
            case goodies.OPEN:
                return max(options[1:], key=lambda piece: -math.dist(piece.at, scene.tardis.at))
            case goodies.BREACH:
                return self._breach(scene, about, options[1:])
            case goodies.GRENADE_BEFORE | goodies.GRENADE_AFTER:
                return self._grenade(scene, about, options[1:], choice.question == goodies.GRENADE_AFTER)
            case goodies.VISIT:
                place = lookout(scene, about, threats(scene))
                self._place = place or self._place
                return goodies.YES if place else goodies.NO
            case asking.ACROSS | asking.DOWN:
                return self._place[choice.question == asking.DOWN]
            case angels.DODGE:
                return goodies.ONWARD
        assert choice.question == REROLL
        return AGAIN if self._matters(scene, about) else KEEP

    @staticmethod
    def _move(scene: Scene, goody: Goody, options: Sequence[Move]) -> Move:
        def worth(move: Move) -> float:
            gained = math.dist(goody.at, scene.tardis.at) - math.dist(move.end, scene.tardis.at)
            return _INCH * max(gained, move.inches) + _ARRIVAL * scene.at_tardis(move.end) - risk(scene, goody, move)

        return max((move for move in options if move.purpose not in (goodies.ELSEWHERE, goodies.JUMP)), key=worth)

    def _face(self, scene: Scene, goody: Goody, options: Sequence[Facing]) -> Facing:
        if goody in scene.visitors:
            feared = {angel for angel in scene.angels if nearest_gap(scene, angel) <= scene.angel_speed}
            loose = {angel for angel in feared if all(g.blinks or g is goody for g in scene.watchers(angel))}
            return max(options, key=lambda facing: len(loose.intersection(facing.angels)))
        if self._outlooks is not scene.outlooks:
            self._outlooks, self._plan = scene.outlooks, plan_facings(scene)
        return self._plan[goody]

    @staticmethod
    def _breach(scene: Scene, goody: Goody, pieces: Sequence[Spot]) -> Spot | None:
        door = nearest_door(scene, goody)
        for piece in pieces:
            share = piece.entry(goody.at, door, scene.radius)
            if share is not None:
                past = share * math.dist(goody.at, door) + max(piece.width, piece.depth) + scene.base
                round_it, _ = goody_way(scene, scene.surface, goody, door)
                if past <= goody.card["speed"] and length(round_it) > math.dist(goody.at, door) + scene.radius:
                    return piece
        return None

    @staticmethod
    def _grenade(scene: Scene, goody: Goody, targets: Sequence[Angel], moved: bool) -> Angel | None:
        """Thrown early, it spares a watcher for the most turns."""
        angel = min(targets, key=lambda angel: scene.gap(angel.at, goody.at))
        return angel if moved or scene.gap(angel.at, goody.at) <= scene.angel_speed else None

    @staticmethod
    def _matters(scene: Scene, failure: Failure) -> bool:
        """A token is worth spending on a blink that would bring an Angel within a step of somebody."""
        goody = failure.goody
        if goody.luck or failure.purpose != EYES_OPEN:
            return True
        inches = (goody.blinks + 2) * scene.params["blink_move"]
        rolled = scene.goodies[: scene.goodies.index(goody)]
        for angel in scene.angels:
            if nearest_gap(scene, angel) <= min(inches, scene.angel_speed):
                watchers = scene.watchers(angel)
                if goody in watchers and all(other.blinks for other in watchers if other in rolled):
                    return True
        return False
