"""What both bots know: how much harm each Angel may do, given where the goodies stand and whom they watch.

Harm is counted in goodies' lives.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pnp.model.geometry import Point

from .scene import Angel, Facing, Goody, Scene
from .ways import least_way

_ROAMING = 0.1
"""An Angel that can touch nobody this turn, but is free to find a better place."""
_REROLLED = 0.6
"""What a re-roll in hand leaves of the chance to blink. It covers the first blink only."""
_CASCADE = 0.6
"""What losing a goody adds, if that frees an Angel to take another."""
_SLIGHT = 0.1
"""A risk too small to ask who would suffer it."""
_TOUGH = 0.4
"""An Angel is slower to go for a prize under this."""


class Post(NamedTuple):
    """A goody at the end of a move."""

    at: Point
    blink: float
    """The chance of each blink."""
    prize: float
    """What a touch on this goody is worth."""
    facings: Sequence[Facing]
    threats: Mapping[Angel, int]
    """The blinks that each Angel in reach would need, to touch this goody."""


class Watch(NamedTuple):
    harm: float
    facings: dict[Goody, Facing]
    risks: dict[Angel, float]


def prize(scene: Scene, goody: Goody) -> float:
    """What a touch is worth: less against one who may survive it, and less again if the Angel may not."""
    if not (goody.can("strike") or goody.can("dodge")):
        return 1.0
    fails: float = ((goody.card["roll"] - 1) / scene.params["die"]) ** (1 + bool(goody.rerolls))
    return fails * 0.8 if goody.can("strike") else fails + 0.1


def _blinks_to_touch(scene: Scene, start: Point, end: Point) -> int | None:
    """What an Angel needs to get from `start` to a goody at `end`, round the terrain. None if it is too far."""
    if scene.gap(start, end) > scene.angel_speed:
        return None
    inches = least_way(scene.surface, start, end, scene.radius) - scene.base
    return max(1, math.ceil(inches / scene.params["blink_move"])) if inches <= scene.angel_speed else None


def post(scene: Scene, goody: Goody, at: Point, inches: float) -> Post:
    blink = (scene.blink_target(inches) - 1) / scene.params["die"]
    blink *= _REROLLED if goody.rerolls or goody.can("lucky") else 1
    threats = {angel: blinks for angel in scene.angels if (blinks := _blinks_to_touch(scene, angel.at, at))}
    return Post(at, max(blink, 0.001), prize(scene, goody), scene.facings(at), threats)


def share_watch(scene: Scene, posts: Mapping[Goody, Post], passes: int = 1) -> Watch:
    """Gives each goody the facing that spares most harm. Those with the least choice pick first."""
    risks = dict.fromkeys(scene.angels, _ROAMING)
    needs: dict[Angel, int] = {}
    for one in posts.values():
        for angel, blinks in one.threats.items():
            risks[angel] = max(risks[angel], one.prize)
            needs[angel] = min(blinks + (one.prize < _TOUGH), needs.get(angel, blinks + 1))
    needs = dict.fromkeys(scene.angels, 2) | needs
    watch: dict[Goody, Facing] = {}
    for goody in sorted(posts, key=lambda goody: len(posts[goody].facings)) * passes:
        blink = posts[goody].blink
        for angel in watch[goody].angels if goody in watch else ():
            risks[angel] /= blink ** needs[angel]
        most = -1.0
        for facing in posts[goody].facings:
            saved = 0.0
            for angel in facing.angels:
                saved += risks[angel] * (1 - blink ** needs[angel])
            if saved > most:
                most, watch[goody] = saved, facing
        for angel in watch[goody].angels:
            risks[angel] *= blink ** needs[angel]
    return Watch(_harm(posts, watch, risks), watch, risks)


def _harm(posts: Mapping[Goody, Post], watch: Mapping[Goody, Facing], risks: Mapping[Angel, float]) -> float:
    """Nobody is lost twice. But one who alone watches an Angel is a greater loss, as that Angel is then free."""
    alive, harm = dict.fromkeys(posts, 1.0), 0.0
    for angel, risk in risks.items():
        worst, victim = 0.0, None
        for goody, one in posts.items() if risk > _SLIGHT else ():
            if angel in one.threats:
                loss = one.prize * alive[goody] * (1 + _CASCADE * _kept_off(goody, posts, watch))
                worst, victim = (loss, goody) if loss > worst else (worst, victim)
        if victim:
            loose = risk / max(one.prize for one in posts.values() if angel in one.threats)
            harm += loose * worst
            alive[victim] *= 1 - min(1.0, loose) * posts[victim].prize
        else:
            harm += risk
    return harm


def _kept_off(goody: Goody, posts: Mapping[Goody, Post], watch: Mapping[Goody, Facing]) -> bool:
    """Whether the goody alone watches an Angel that could reach another."""
    others = [other for other in posts if other is not goody]
    return any(
        any(angel in posts[other].threats for other in others)
        and not any(angel in watch[other].angels for other in others)
        for angel in watch[goody].angels
    )
