"""The goodies' plan for a turn: how far each goes, and who watches what.

A goody's pace decides which Angels it can see and which can reach it, so the paces are weighed together.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pnp.model.geometry import Point

from .goodies import JUMP_HOME, paces
from .scene import Angel, Facing, Goody, Scene
from .ways import Move, nearest_door

# Each weight is a share of one goody's life.
_INCH = 0.05
"""An inch gained. Every turn's delay brings another Angel."""
_ARRIVAL = 0.6
_ROAMING = 0.1
"""An Angel that can touch nobody this turn, but moves freely."""

_REROLLED = 0.6
"""What a re-roll in hand leaves of the chance to blink. It covers the first blink only."""


class Post(NamedTuple):
    """A goody at the end of a move."""

    blink: float
    facings: Sequence[Facing]
    gaps: Sequence[float]
    """To each Angel."""


def post(scene: Scene, goody: Goody, at: Point, inches: float, facings: Sequence[Facing]) -> Post:
    blink = (scene.blink_target(inches) - 1) / scene.params["die"]
    blink *= _REROLLED if goody.rerolls or goody.can("lucky") else 1
    return Post(max(blink, 0.001), facings, [math.dist(at, angel.at) - scene.base for angel in scene.angels])


def share_watch(scene: Scene, posts: Mapping[Goody, Post], passes: int = 1) -> tuple[float, dict[Goody, Facing]]:
    """The losses to expect, and each goody's facing. Those with the least choice pick first."""
    stakes: dict[Angel, tuple[float, int]] = {}
    step = scene.params["blink_move"]
    for angel, gaps in zip(scene.angels, zip(*(post.gaps for post in posts.values()), strict=True), strict=True):
        gap = min(gaps)
        stakes[angel] = (1.0, max(1, math.ceil(gap / step))) if gap <= scene.angel_speed else (_ROAMING, 3)
    risks = {angel: stake for angel, (stake, _) in stakes.items()}
    watch: dict[Goody, Facing] = {}
    for goody in sorted(posts, key=lambda goody: len(posts[goody].facings)) * passes:
        blink, facings, _ = posts[goody]
        for angel in watch[goody].angels if goody in watch else ():
            risks[angel] /= blink ** stakes[angel][1]
        most = -1.0
        for facing in facings:
            saved = 0.0
            for angel in facing.angels:
                saved += risks[angel] * (1 - blink ** stakes[angel][1])
            if saved > most:
                most, watch[goody] = saved, facing
        for angel in watch[goody].angels:
            risks[angel] *= blink ** stakes[angel][1]
    return sum(risks.values()), watch


def _longest_first(scene: Scene, goody: Goody) -> list[Move]:
    door = nearest_door(scene, goody)
    if goody.can("jump") and scene.fits(goody, door):
        return [Move(JUMP_HOME, door, scene.params["jump_counts_as"])]
    return paces(scene, scene.surface, goody)[::-1]


def plan_moves(scene: Scene) -> dict[Goody, Move]:
    """Everyone runs flat out, unless slowing down spares more than it costs."""

    def posted(goody: Goody, move: Move) -> Post:
        return post(scene, goody, move.end, move.inches, scene.facings(move.end))

    def gain(move: Move) -> float:
        return _INCH * move.inches + _ARRIVAL * scene.at_tardis(move.end)

    options = {goody: _longest_first(scene, goody) for goody in scene.goodies}
    plan = {goody: moves[0] for goody, moves in options.items()}
    posts = {goody: posted(goody, move) for goody, move in plan.items()}
    loss, _ = share_watch(scene, posts)
    for goody in sorted(scene.goodies, key=lambda goody: min(posts[goody].gaps, default=0)):
        for move in options[goody][1:]:
            cost = gain(plan[goody]) - gain(move)
            if cost >= loss:
                break
            trial = {**posts, goody: posted(goody, move)}
            if (less := share_watch(scene, trial)[0]) + cost < loss:
                plan[goody], posts, loss = move, trial, less
    return plan


def plan_facings(scene: Scene) -> dict[Goody, Facing]:
    posts = {goody: post(scene, goody, goody.at, goody.moved, facings) for goody, facings in scene.outlooks.items()}
    return share_watch(scene, posts, passes=2)[1]
