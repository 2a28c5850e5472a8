"""The Angels' half of a turn: move, touch, and arrive."""

from functools import partial
from itertools import count

from pnp.table import Table

from .asking import ask_heading, place
from .dice import ability_works
from .goodies import ELSEWHERE, ONWARD, STAY, destroy
from .scene import ANGELS, GOODIES, Angel, Goody, Scene
from .ways import angel_move, goody_move, nearest_door, offset

WHICH = "Which Angel moves?"
HUNT = "Where does {} go?"
DODGE = "Where does {} dodge?"

AWAY = "straight away from the Angel"

_TRIES = 200
"""A table with no room after this many random places gets no new Angel."""


def move_all(table: Table, scene: Scene) -> None:
    waiting = list(scene.angels)
    free = _free(scene, waiting)
    while scene.goodies and free:
        options: list[Angel | None] = [*free, None]
        angel = table.choose(ANGELS, WHICH, options, about=free, label=partial(_angel_worded, free))
        if angel is None:
            return
        waiting.remove(angel)
        if goody := _move(table, scene, angel, free.pop(angel)):
            touch(table, scene, angel, goody)
            free = _free(scene, waiting)


def _free(scene: Scene, angels: list[Angel]) -> dict[Angel, int]:
    """How far each Angel that can move at all may go."""
    return {angel: inches for angel in angels if (inches := scene.allowance(angel))}


def _angel_worded(free: dict[Angel, int], angel: Angel | None) -> str:
    return f'{angel} at {place(angel.at)}, up to {free[angel]}"' if angel else "no more"


def _move(table: Table, scene: Scene, angel: Angel, inches: int) -> Goody | None:
    """The goody whom the Angel touches, if any."""
    options: list[Goody | str] = [*scene.goodies, ONWARD, ELSEWHERE, STAY]
    aim = table.choose(ANGELS, HUNT, options, about=angel, label=partial(_aim_worded, scene, angel, inches))
    if isinstance(aim, Goody):
        end = aim.at
    elif aim == ONWARD:
        end = nearest_door(scene, angel)
    elif aim == ELSEWHERE:
        end, inches = ask_heading(table, ANGELS, angel, inches)
    else:
        return None
    move = angel_move(scene, angel, end, inches)
    angel.at = move.end
    table.log('{} moves {:.1f}" to {}', angel, move.inches, place(angel.at))
    return move.touches


def _aim_worded(scene: Scene, angel: Angel, inches: int, aim: Goody | str) -> str:
    if isinstance(aim, str):
        return aim
    touched = angel_move(scene, angel, aim.at, inches).touches
    return f'after {aim}, {scene.gap(angel.at, aim.at):.1f}" away' + (f": touches {touched}" if touched else "")


def touch(table: Table, scene: Scene, angel: Angel, goody: Goody) -> None:
    table.log("{} touches {}", angel, goody)
    if goody.can("strike") and ability_works(table, goody):
        destroy(table, scene, goody, angel)
    elif goody.can("dodge") and ability_works(table, goody):
        _dodge(table, scene, angel, goody)
    else:
        table.log("{} is gone", goody)
        table.use(scene.angel_card.get("ability", scene.angel_card.name), ANGELS)
        scene.goodies.remove(goody)
        scene.taken.append(goody)


def _dodge(table: Table, scene: Scene, angel: Angel, goody: Goody) -> None:
    inches = goody.card["range"]
    aim = table.choose(GOODIES, DODGE, (AWAY, ONWARD, ELSEWHERE, STAY), about=goody)
    if aim == AWAY:
        end = offset(goody.at, scene.surface.bearing(angel.at, goody.at), inches)
    elif aim == ONWARD:
        end = nearest_door(scene, goody)
    elif aim == ELSEWHERE:
        end, inches = ask_heading(table, GOODIES, goody, inches)
    else:
        end = goody.at
    goody.at = goody_move(scene, scene.surface, goody, end, inches, aim).end
    table.log("{} dodges to {}", goody, place(goody.at))


def arrive(table: Table, scene: Scene) -> None:
    for _ in range(_TRIES):
        at = table.uniform(0, scene.surface.width), table.uniform(0, scene.surface.depth)
        if scene.fits(None, at) and all(scene.gap(at, g.at) >= table.params["arrival_gap"] for g in scene.goodies):
            numbers = {angel.number for angel in scene.angels}
            scene.angels.append(Angel(next(number for number in count(1) if number not in numbers), at))
            table.log("{} appears at {}", scene.angels[-1], place(at))
            return
