"""The goodies' half of a turn: enter, move, face, blink."""

import math
from functools import partial

from pnp.model.geometry import Spot, Surface
from pnp.table import Table

from .asking import ask_heading, ask_place, piece_name, place
from .dice import EYES_OPEN, ability_works, passes, spend
from .scene import GOODIES, HAIR, Angel, Goody, Scene
from .ways import Move, goody_move, goody_way, nearest_door, settle

ENTER = "Does {} enter the TARDIS?"
OPEN = "What does {} try to open?"
BREACH = "What does {} pass through?"
GRENADE_BEFORE = "Does {} throw the grenade before moving?"
GRENADE_AFTER = "Does {} throw the grenade now?"
MOVE = "Where does {} move?"
FACE = "Which way does {} face?"
VISIT = "Does {} appear this turn?"

YES, NO = "yes", "no"
STAY, ONWARD = "stand still", "towards the TARDIS"
ELSEWHERE, JUMP_HOME, JUMP = "pick a direction and a distance", "jump to the TARDIS", "jump to a place you pick"


def enter(table: Table, scene: Scene) -> None:
    for goody in list(scene.goodies):
        if scene.at_tardis(goody.at) and table.choose(GOODIES, ENTER, (YES, NO), about=goody) == YES:
            table.log("{} is safe in the TARDIS", goody)
            scene.goodies.remove(goody)
            scene.escaped.append(goody)


def act(table: Table, scene: Scene, goody: Goody) -> None:
    table.use(goody.card, GOODIES)
    goody.luck = goody.can("lucky")
    if goody.can("open"):
        near = scene.pieces_near(goody, goody.card["range"])
        piece = _ask_piece(table, goody, OPEN, [p for p in near if p.name != "Hedge" or table.params["opens_hedges"]])
        if piece and ability_works(table, goody):
            table.log("{} opens {}", goody, piece_name(piece))
            scene.open(piece)
    surface = scene.surface
    if goody.can("breach") and (
        piece := _ask_piece(table, goody, BREACH, scene.pieces_near(goody, goody.card["speed"]))
    ):
        spend(table, goody)
        table.log("{} may pass through {}", goody, piece_name(piece))
        surface = scene.surface_without(piece)
    thrown = _throw(table, scene, goody, GRENADE_BEFORE)
    _move(table, scene, surface, goody)
    if goody.moved and not thrown:
        _throw(table, scene, goody, GRENADE_AFTER)


def _ask_piece(table: Table, goody: Goody, question: str, pieces: list[Spot]) -> Spot | None:
    options: list[Spot | None] = [None, *pieces]
    return table.choose(GOODIES, question, options, about=goody, label=lambda p: piece_name(p) if p else "nothing")


def _throw(table: Table, scene: Scene, goody: Goody, question: str) -> bool:
    if not goody.can("grenade"):
        return False
    options: list[Angel | None] = [None, *(a for a in scene.angels if scene.gap(goody.at, a.at) <= goody.card["range"])]
    angel = table.choose(GOODIES, question, options, about=goody, label=lambda a: f"at {a}" if a else NO)
    if angel and ability_works(table, goody):
        destroy(table, scene, goody, angel)
    return angel is not None


def destroy(table: Table, scene: Scene, goody: Goody, angel: Angel) -> None:
    table.log("{} destroys {}", goody, angel)
    table.count("Angels destroyed")
    scene.angels.remove(angel)


def paces(scene: Scene, surface: Surface, goody: Goody) -> list[Move]:
    """Standing still, then the longest move towards the TARDIS in each band."""
    way, open_for = goody_way(scene, surface, goody, nearest_door(scene, goody))
    moves = [Move(STAY, goody.at, 0.0)]
    for band in scene.params["moves"]:
        move = settle(scene, goody, way, min(band, goody.card["speed"], open_for), ONWARD)
        if move.inches > moves[-1].inches + HAIR:
            moves.append(move)
    return moves


def _move(table: Table, scene: Scene, surface: Surface, goody: Goody) -> None:
    options = paces(scene, surface, goody)
    options.append(Move(ELSEWHERE, goody.at, 0.0))
    if goody.can("jump"):
        door = nearest_door(scene, goody)
        options += [Move(JUMP_HOME, door, 0.0)] if scene.fits(goody, door) else []
        options.append(Move(JUMP, goody.at, 0.0))
    move = table.choose(GOODIES, MOVE, options, about=goody, label=partial(_worded, scene))
    if move.purpose in (JUMP, JUMP_HOME):
        spend(table, goody)
        goody.at = ask_place(table, scene, goody) if move.purpose == JUMP else move.end
        goody.moved = table.params["jump_counts_as"]
        table.log("{} jumps to {}", goody, place(goody.at))
        return
    if move.purpose == ELSEWHERE:
        move = goody_move(scene, surface, goody, *ask_heading(table, GOODIES, goody, goody.card["speed"]), ELSEWHERE)
    goody.at, goody.moved = move.end, move.inches
    if move.inches and table.watched:
        arrived = ", touching the TARDIS" if scene.at_tardis(goody.at) else ""
        table.log('{} moves {:.1f}" to {}{}', goody, move.inches, place(goody.at), arrived)


def _worded(scene: Scene, move: Move) -> str:
    if move.purpose not in (STAY, ONWARD):
        return move.purpose
    words = move.purpose
    if move.inches:
        goal = "to touch the TARDIS" if scene.at_tardis(move.end) else ONWARD
        words = f'{move.inches:.1f}" {goal}, at {place(move.end)}'
    return f"{words} ({scene.blink_target(move.inches)}+ {EYES_OPEN})"


def face(table: Table, scene: Scene) -> None:
    scene.outlooks = {goody: scene.facings(goody.at) for goody in scene.goodies}
    for goody, facings in scene.outlooks.items():
        facing = table.choose(GOODIES, FACE, facings, about=goody)
        goody.facing = facing.bearing
        table.log("{} turns to {}", goody, facing)


def blink(table: Table, scene: Scene, goody: Goody) -> None:
    """Rolling stops once the blinks would give an Angel its whole move."""
    target, most = scene.blink_target(goody.moved), math.ceil(scene.angel_speed / table.params["blink_move"])
    while goody.blinks < most and not passes(table, goody, target, EYES_OPEN):
        goody.blinks += 1
    if goody.blinks:
        table.log("{} blinks {}", goody, "once" if goody.blinks == 1 else f"{goody.blinks} times")
        table.count("blinks", goody.blinks)


def visit(table: Table, scene: Scene, goody: Goody) -> None:
    if goody.can("watch") and table.choose(GOODIES, VISIT, (NO, YES), about=goody) == YES:
        spend(table, goody)
        goody.at = ask_place(table, scene, goody)
        scene.visitors.append(goody)
        facing = table.choose(GOODIES, FACE, scene.facings(goody.at), about=goody)
        goody.facing = facing.bearing
        table.log("{} appears at {} to {}", goody, place(goody.at), facing)
