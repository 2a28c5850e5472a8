"""The goodies' plan for a turn: who goes in, and where the others move.

A goody's move decides which Angels it can see and which can reach it, so the moves are weighed together.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pnp.model.geometry import Point

from .asking import COMPASS
from .goodies import ELSEWHERE, JUMP_HOME, STAY, paces
from .scene import Angel, Goody, Scene
from .watch import Post, post, share_watch
from .ways import Move, first_touch, least_way, nearest_door, offset, turn

# Each weight is a share of one goody's life.
_INCH = 0.035
"""An inch still to go. Every turn's delay brings another Angel."""
_OUTSIDE = 0.6
"""Not yet touching the TARDIS."""
_LINGER = 0.1
"""Staying at the door to keep watch, when one could go in."""
_WORRY = 0.15
"""An Angel that may do less harm than this is not worth a step aside."""

_SPARE_HASTE, _SPARE_LIFE = 0.3, 0.6
"""What is left of those weights for the hindmost, whom the goodies can win without."""
_FEARED, _TRIES = 3, 2
"""How many Angels are answered in a turn, and how many steps aside each goody weighs for each."""

GO_IN = "go in"


class Step(NamedTuple):
    move: Move
    cost: float
    """Of the way that is left."""
    heading: str = ""
    """A point of the compass, where the move is not one of those on offer."""


class Plan:
    """Everyone runs flat out, unless going slower spares more than it costs. The result is `steps`.

    `wary` goodies also leave the shortest way: to find a hidden Angel, to get two in one arc, or to keep out of reach.
    Their hindmost hang back to watch, and those at the door may wait there.
    """

    def __init__(self, scene: Scene, wary: bool) -> None:
        self._scene, self._wary = scene, wary
        behind = sorted(scene.goodies, key=lambda goody: -scene.tardis.gap(goody.at) * (not goody.can("jump")))
        spare = len(scene.escaped) + len(behind) - scene.params["escapes_to_win"]
        self._spare = behind[:spare] if wary and 0 < spare < len(behind) else []
        self._asides: dict[Goody, list[Step]] = {}
        options = {goody: self._direct(goody) for goody in scene.goodies}
        self.steps = {goody: steps[0] for goody, steps in options.items()}
        self._posts: dict[Goody, Post] = {}
        for goody, step in self.steps.items():
            self._posts = self._posts_with(goody, step)
        self._watch = share_watch(scene, self._posts)
        unanswered = list(scene.angels)
        for _ in range(min(_FEARED, len(unanswered)) if wary else 0):
            unanswered.remove(angel := max(unanswered, key=self._watch.risks.__getitem__))
            for goody in behind:
                self._answer(goody, angel)
        for goody in behind:
            for step in options[goody][1:]:
                self._try(goody, step)

    def _posts_with(self, goody: Goody, step: Step) -> dict[Goody, Post]:
        posts = dict(self._posts)
        if step.move.purpose == GO_IN:
            posts.pop(goody, None)
        else:
            one = post(self._scene, goody, step.move.end, step.move.inches)
            posts[goody] = one._replace(prize=one.prize * _SPARE_LIFE) if goody in self._spare else one
        return posts

    def _try(self, goody: Goody, step: Step) -> None:
        """Takes the step if it spares more than it costs."""
        extra = step.cost - self.steps[goody].cost
        if extra < self._watch.harm:
            posts = self._posts_with(goody, step)
            if (watch := share_watch(self._scene, posts)).harm + extra < self._watch.harm:
                self.steps[goody], self._posts, self._watch = step, posts, watch

    def _cost(self, goody: Goody, inches_left: float) -> float:
        return (_OUTSIDE + _INCH * inches_left) * (_SPARE_HASTE if goody in self._spare else 1)

    def _step(self, goody: Goody, move: Move, door: Point, heading: str = "") -> Step:
        if self._scene.at_tardis(move.end):
            return Step(move, 0.0, heading)
        return Step(
            move, self._cost(goody, least_way(self._scene.surface, move.end, door, self._scene.radius)), heading
        )

    def _direct(self, goody: Goody) -> list[Step]:
        """The moves along the shortest way, the quickest first."""
        scene = self._scene
        if scene.at_tardis(goody.at):
            steps = [Step(Move(GO_IN, goody.at, 0.0), 0.0), Step(Move(STAY, goody.at, 0.0), _LINGER)]
            safe = len(scene.escaped) + sum(scene.at_tardis(other.at) for other in scene.goodies)
            needed = safe < min(scene.params["escapes_to_win"], len(scene.escaped) + len(scene.goodies))
            in_time = len(scene.angels) + scene.params["new_angels"] <= scene.params["angel_limit"]
            return steps if self._wary and needed and in_time else steps[:1]
        door = nearest_door(scene, goody)
        if goody.can("jump") and scene.fits(goody, door):
            return [Step(Move(JUMP_HOME, door, scene.params["jump_counts_as"]), 0.0)]
        return [self._step(goody, move, door) for move in reversed(paces(scene, scene.surface, goody))]

    def _answer(self, goody: Goody, angel: Angel) -> None:
        """Tries the cheapest steps aside that do something about this Angel."""
        if self.steps[goody].move.purpose not in (GO_IN, JUMP_HOME) and self._watch.risks[angel] >= _WORRY:
            for step in islice(self._helpful(goody, angel), _TRIES):
                self._try(goody, self._step(goody, step.move, nearest_door(self._scene, goody), step.heading))

    def _helpful(self, goody: Goody, angel: Angel) -> Iterator[Step]:
        scene, now = self._scene, self._posts[goody]
        dearest = self.steps[goody].cost + self._watch.risks[angel]
        blind = not any(angel in facing.angels for facing in now.facings)
        charges = [other for other in self._watch.facings[goody].angels if other is not angel]
        charge = min(charges, key=lambda other: math.dist(other.at, scene.tardis.at), default=None)
        hunted = angel in now.threats and sum(angel in other.threats for other in self._posts.values()) <= 2
        for step in self._steps_aside(goody) if blind or charge or hunted else ():
            if step.cost >= dearest:
                return
            end = step.move.end
            sees = scene.surface.clear(end, angel.at) if blind else charge and self._in_one_arc(end, angel, charge)
            if (sees or (hunted and scene.gap(end, angel.at) > scene.angel_speed)) and self._is_open(goody, end):
                yield step

    def _steps_aside(self, goody: Goody) -> list[Step]:
        """The longest move in each band, every way. The cheapest come first, by the way left as the crow flies."""
        if goody not in self._asides:
            scene, steps = self._scene, []
            for inches in sorted({min(int(band), goody.card["speed"]) for band in scene.params["moves"]} - {0}):
                for heading, bearing in COMPASS.items():
                    end = offset(goody.at, bearing, inches)
                    cost = self._cost(goody, scene.tardis.gap(end) - scene.radius)
                    steps.append(Step(Move(ELSEWHERE, end, inches), cost, heading))
            self._asides[goody] = sorted(steps, key=lambda step: step.cost)
        return self._asides[goody]

    def _in_one_arc(self, eye: Point, first: Angel, second: Angel) -> bool:
        surface = self._scene.surface
        apart = turn(surface.bearing(eye, first.at), surface.bearing(eye, second.at))
        return apart <= self._scene.params["sight_angle"] and all(surface.clear(eye, a.at) for a in (first, second))

    def _is_open(self, goody: Goody, end: Point) -> bool:
        scene = self._scene
        return (
            scene.surface.clear(goody.at, end, scene.radius)
            and scene.fits(goody, end)
            and not first_touch((goody.at, end), scene.angels, scene.base)
        )
