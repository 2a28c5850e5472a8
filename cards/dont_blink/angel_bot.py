"""The Angels' bot. Touches come first, since each may free other Angels. The rest take up places for the next turn."""

from typing import Any

from pnp.table import Choice

from .angels import HUNT, WHICH
from .asking import DIRECTION
from .goodies import ELSEWHERE, ONWARD, STAY
from .hiding import Forecast
from .scene import Angel, Goody, Scene
from .watch import prize
from .ways import angel_move

_FREED = 0.5
"""A touch on the only watcher of another Angel, which can then touch somebody too."""


def best_touch(scene: Scene, angel: Angel, inches: int) -> tuple[float, Goody | None]:
    """Whom the Angel should go for, of those it can touch now, and what that is worth."""
    best: tuple[float, Goody | None] = (0.0, None)
    for goody in scene.goodies:
        if scene.gap(angel.at, goody.at) <= inches and (touched := angel_move(scene, angel, goody.at, inches).touches):
            # The nearer a goody is to safety, the fewer chances are left.
            worth = 1 + _FREED * _frees(scene, touched, angel) + 0.2 / (1 + scene.tardis.gap(touched.at))
            if (worth := worth * prize(scene, touched)) > best[0]:
                best = worth, goody
    return best


def _frees(scene: Scene, goody: Goody, toucher: Angel) -> int:
    """How many other Angels, with another goody in reach, this one alone keeps still."""
    others = [other for other in scene.goodies if other is not goody]
    return sum(
        angel is not toucher
        and any(scene.gap(angel.at, other.at) <= scene.angel_speed for other in others)
        and scene.watchers(angel) == [goody]
        for angel in scene.angels
    )


class AngelBot:
    """`wary` Angels step to where the goodies will not see them, or cannot without turning from another Angel.

    Others lie in wait if the TARDIS is in their reach, as everyone must come that way, and otherwise give chase.
    """

    def __init__(self, wary: bool) -> None:
        self._wary = wary
        self._aim: Goody | None = None
        self._inches = 0
        self._step = "", 0
        self._turn: object = None
        self._forecast: Forecast | None = None

    def __call__(self, choice: Choice[Any]) -> Any:
        scene: Scene = choice.view
        if choice.question == WHICH:
            touches = {angel: best_touch(scene, angel, inches) for angel, inches in choice.about.items()}
            angel = max(touches, key=lambda angel: touches[angel][0])
            self._aim, self._inches = touches[angel][1], choice.about[angel]
            return angel
        if choice.question == HUNT:
            return self._aim or (self._hide if self._wary else self._quarry)(scene, choice.about)
        return self._step[choice.question != DIRECTION]

    def _hide(self, scene: Scene, angel: Angel) -> str:
        """The forecast is made once a turn. The goodies' outlooks tell one turn from the next."""
        if self._forecast is None or self._turn is not scene.outlooks:
            self._turn, self._forecast = scene.outlooks, Forecast(scene)
        step = self._forecast.best_move(angel, self._inches)
        self._step = step or self._step
        return ELSEWHERE if step else STAY

    @staticmethod
    def _quarry(scene: Scene, angel: Angel) -> Goody | str:
        if scene.tardis.gap(angel.at) <= scene.angel_speed + scene.radius:
            return STAY
        outside = [goody for goody in scene.goodies if not scene.at_tardis(goody.at)]
        if not outside:
            return ONWARD
        return min(outside, key=lambda goody: scene.gap(angel.at, goody.at))
