"""Don't Blink: the goodies cross an open table to the TARDIS, and the Angels move when nobody is looking."""

from pnp.table import UNFINISHED, Outcome, Table

from . import angels, goodies
from .drawing import draw
from .scene import ANGELS, GOODIES, Scene


def play(table: Table) -> Outcome:
    scene = Scene(table.game)
    table.name_sides("Goodies", "Angels")
    table.track(*(card.get("ability", card.name) for card in table.game.units if card.get("effect")))
    table.show(lambda _: scene, draw)
    for _ in table.rounds(table.params["round_cap"]):
        play_turn(table, scene)
        if not scene.goodies:
            table.count("goodies who escaped", len(scene.escaped))
            table.log("{} escaped, and the goodies needed {}", len(scene.escaped), table.params["escapes_to_win"])
            if len(scene.escaped) >= table.params["escapes_to_win"]:
                return Outcome("enough goodies escaped", [GOODIES])
            return Outcome("too few goodies escaped", [ANGELS])
    return UNFINISHED


def play_turn(table: Table, scene: Scene) -> None:
    goodies.enter(table, scene)
    if not scene.goodies:
        return
    for goody in scene.goodies:
        goodies.act(table, scene, goody)
    goodies.face(table, scene)
    for goody in scene.goodies:
        goodies.blink(table, scene, goody)
    for goody in scene.reserves:
        goodies.visit(table, scene, goody)
    angels.move_all(table, scene)
    scene.visitors.clear()
    for goody in scene.goodies:
        goody.blinks = 0
    for _ in range(table.params["new_angels"] if scene.goodies else 0):
        if len(scene.angels) >= table.params["angel_limit"]:
            table.log("There is no Angel left to add, and time runs out for everyone still outside")
            scene.taken += scene.goodies
            scene.goodies.clear()
            return
        angels.arrive(table, scene)
