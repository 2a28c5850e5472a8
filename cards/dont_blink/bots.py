"""A sensible bot for either side."""

from typing import Any

from pnp.table import Choice

from .angels import WHICH
from .goodies import ONWARD, STAY
from .goody_bot import GoodyBot
from .scene import GOODIES, Angel, Goody, Scene
from .ways import angel_move

_PRIZE = {"strike": 0.3, "dodge": 0.5}
"""What a touch is worth against a goody who may survive it, where any other is worth 1."""


def best_touch(scene: Scene, angel: Angel, inches: int) -> tuple[float, Goody | None]:
    """Whom the Angel should go for, of those it can touch now, and what that is worth."""
    best: tuple[float, Goody | None] = (0.0, None)
    for goody in scene.goodies:
        if scene.gap(angel.at, goody.at) <= inches and (touched := angel_move(scene, angel, goody.at, inches).touches):
            # The nearer a goody is to safety, the fewer chances are left.
            worth = _PRIZE.get(touched.effect or "", 1.0) + 0.2 / (1 + scene.tardis.gap(touched.at))
            if worth > best[0]:
                best = worth, goody
    return best


class AngelBot:
    """Touches come first, since each may free other Angels.

    An Angel with the TARDIS in its reach lies in wait, as everyone must come that way. The others give chase.
    """

    def __init__(self) -> None:
        self._aim: Goody | None = None

    def __call__(self, choice: Choice[Any]) -> Any:
        scene: Scene = choice.view
        if choice.question == WHICH:
            touches = {angel: best_touch(scene, angel, inches) for angel, inches in choice.about.items()}
            angel = max(touches, key=lambda angel: touches[angel][0])
            self._aim = touches[angel][1]
            return angel
        return self._aim or self._quarry(scene, choice.about)

    @staticmethod
    def _quarry(scene: Scene, angel: Angel) -> Goody | str:
        if scene.tardis.gap(angel.at) <= scene.angel_speed + scene.radius:
            return STAY
        outside = [goody for goody in scene.goodies if not scene.at_tardis(goody.at)]
        if not outside:
            return ONWARD
        return min(outside, key=lambda goody: scene.gap(angel.at, goody.at))


class Sensible:
    def __init__(self) -> None:
        self._goodies, self._angels = GoodyBot(), AngelBot()

    def __call__(self, choice: Choice[Any]) -> Any:
        return self._goodies(choice) if choice.seat == GOODIES else self._angels(choice)


BOTS = {"sensible": Sensible}
