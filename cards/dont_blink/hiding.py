"""Where an Angel that can touch nobody should go. A place's worth is counted in goodies' lives."""

import math
from functools import lru_cache

from pnp.model.geometry import Point, Surface

from .asking import COMPASS
from .goodies import paces
from .scene import Angel, Goody, Scene
from .watch import Post, post, share_watch
from .ways import angel_move, least_way, offset, turn

_BUSY, _IDLE = 0.6, 0.25
"""The chance that a goody who could see the Angel does not, if that means turning from another Angel and if not."""
_IN_THE_OPEN = 0.2
"""A place in reach of the TARDIS, but seen from it."""
_INCH = 0.01
"""An inch from the TARDIS, which draws far Angels in."""
_MARGIN = 2
"""Inches. A goody this near the end of an Angel's reach may well stop short of it."""


@lru_cache(maxsize=4096)
def _lair(surface: Surface, at: Point, radius: float, reach: float) -> float:
    """From 0 to 1, how well an Angel could ambush the TARDIS from here: unseen from its corners, and in reach."""
    tardis = surface.goals[0]
    if tardis.gap(at) > reach:
        return 0.0
    corners = sorted(tardis.corners(radius), key=lambda corner: math.dist(corner, at))
    hidden = sum(not surface.clear(corner, at) for corner in corners) / len(corners)
    if hidden < 0.75:
        return _IN_THE_OPEN
    reached = sum(least_way(surface, at, corner, radius) <= reach + 2 * radius for corner in corners[:3:2]) / 2
    return _IN_THE_OPEN + (1 - _IN_THE_OPEN) * hidden**2 * reached


class Forecast:
    """Supposes that every goody runs for the TARDIS next turn, and faces where it does most good."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._posts: dict[Goody, Post] = {}
        for goody in scene.goodies:
            move = paces(scene, scene.surface, goody)[-1]
            self._posts[goody] = post(scene, goody, move.end, move.inches)
        self._facings = share_watch(scene, self._posts).facings
        self._leaving = {goody for goody in scene.goodies if scene.at_tardis(goody.at)}

    def best_move(self, angel: Angel, inches: int) -> tuple[str, int] | None:
        """A heading and a length, or None if it had best stay."""
        scene, best, most = self._scene, None, self._worth(angel, angel.at, -math.inf)
        for far in range(inches, 0, -2 if inches <= 6 else -3):
            for heading, bearing in list(COMPASS.items())[:: 1 if far > 3 else 2]:
                end = offset(angel.at, bearing, far)
                if self._worth(angel, end, most) > most and scene.fits(angel, end):
                    # The way round the terrain may leave it short.
                    move = angel_move(scene, angel, end, far)
                    if not move.touches and (worth := self._worth(angel, move.end, most)) > most:
                        best, most = (heading, far), worth
        return best

    def _worth(self, angel: Angel, at: Point, least: float) -> float:
        """The harm that it may do from there next turn, and later. It is given up once it cannot pass `least`."""
        scene, surface, reach = self._scene, self._scene.surface, self._scene.angel_speed
        outside = [self._posts[goody].at for goody in scene.goodies if goody not in self._leaving]
        gap = min([math.dist(at, other) for other in outside], default=math.inf) - scene.base
        soon = 1.0 if gap <= reach - _MARGIN else 0.6 if gap <= reach else 0.0
        later = _lair(surface, at, scene.radius, reach) - _INCH * scene.tardis.gap(at)
        for goody in scene.goodies:
            if not soon or soon + later <= least:
                break
            if surface.clear((eye := self._posts[goody]).at, at):
                facing = self._facings[goody]
                aside = turn(surface.bearing(eye.at, at), facing.bearing) > scene.params["sight_angle"]
                unseen = _BUSY if aside and any(other is not angel for other in facing.angels) else _IDLE
                soon *= unseen + (1 - unseen) * eye.blink ** max(1, math.ceil(gap / scene.params["blink_move"]))
        return soon + later
