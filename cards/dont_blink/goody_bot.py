"""The goodies' bot: it follows the turn's plan, and spends each special rule when it first helps."""

import math
from collections.abc import Sequence
from typing import Any

from pnp.model.geometry import Point, Spot
from pnp.table import Choice

from . import angels, asking, goodies
from .dice import AGAIN, EYES_OPEN, KEEP, REROLL, Failure
from .planning import GO_IN, Plan, Step
from .scene import HAIR, Angel, Facing, Goody, Scene
from .watch import post, share_watch
from .ways import Move, goody_way, length, nearest_door, offset


def nearest_gap(scene: Scene, angel: Angel) -> float:
    return min(scene.gap(angel.at, goody.at) for goody in scene.goodies)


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
    def __init__(self, wary: bool) -> None:
        self._wary = wary
        self._steps: dict[Goody, Step] = {}
        self._planned: object = None
        self._outlooks: object = None
        self._watch: dict[Goody, Facing] = {}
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
                return goodies.YES if self._step(scene, about).move.purpose == GO_IN else goodies.NO
            case asking.DIRECTION:
                return self._steps[about].heading
            case asking.DISTANCE:
                return int(self._steps[about].move.inches)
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

    def _step(self, scene: Scene, goody: Goody) -> Step:
        """The plan is made once a turn. The last turn's outlooks tell one turn from the next."""
        if self._planned is not scene.outlooks or goody not in self._steps:
            self._planned, self._steps = scene.outlooks, Plan(scene, self._wary).steps
        return self._steps[goody]

    def _move(self, scene: Scene, goody: Goody, options: Sequence[Move]) -> Move:
        wanted = self._step(scene, goody).move
        if wanted.purpose == goodies.ELSEWHERE:
            return next(move for move in options if move.purpose == goodies.ELSEWHERE)
        # Earlier moves may have changed what is on offer.
        named = [move for move in options if move.purpose not in (goodies.ELSEWHERE, goodies.JUMP)]
        return min(named, key=lambda move: math.dist(move.end, wanted.end))

    def _face(self, scene: Scene, goody: Goody, options: Sequence[Facing]) -> Facing:
        if goody in scene.visitors:
            feared = {angel for angel in scene.angels if nearest_gap(scene, angel) <= scene.angel_speed}
            loose = {angel for angel in feared if all(g.blinks or g is goody for g in scene.watchers(angel))}
            return max(options, key=lambda facing: len(loose.intersection(facing.angels)))
        if self._outlooks is not scene.outlooks:
            posts = {one: post(scene, one, one.at, one.moved) for one in scene.goodies}
            self._outlooks, self._watch = scene.outlooks, share_watch(scene, posts, passes=2).facings
        return self._watch[goody]

    @staticmethod
    def _breach(scene: Scene, goody: Goody, pieces: Sequence[Spot]) -> Spot | None:
        door = nearest_door(scene, goody)
        for piece in pieces:
            share = piece.entry(goody.at, door, scene.radius)
            if share is not None:
                past = share * math.dist(goody.at, door) + max(piece.width, piece.depth) + scene.base
                round_it, _ = goody_way(scene, scene.surface, goody, door)
                if past <= goody.card["speed"] and length(round_it) > math.dist(goody.at, door) + HAIR:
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
