"""Moves in inches: round the terrain, past other figures, and up to the first touch."""

import math
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from pnp.model.geometry import Point, Spot, Surface

from .scene import HAIR, Angel, Goody, Scene, on_table

Way = tuple[Point, ...]

_STEP_BACK = 0.25
"""Inches at a time, from a place that is taken."""
_SWERVES = 3


class Move(NamedTuple):
    purpose: str
    end: Point
    inches: float
    touches: Goody | None = None


def offset(start: Point, bearing: float, inches: float) -> Point:
    angle = math.radians(bearing)
    return start[0] + inches * math.cos(angle), start[1] + inches * math.sin(angle)


def turn(first: float, second: float) -> float:
    """The degrees between two bearings."""
    return abs((first - second + 180) % 360 - 180)


def length(way: Way) -> float:
    return sum(map(math.dist, way, way[1:]))


def along(way: Way, inches: float) -> Point:
    for start, end in pairwise(way):
        leg = math.dist(start, end)
        if inches < leg:
            share = inches / leg
            return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
        inches -= leg
    return way[-1]


@lru_cache(maxsize=4096)
def way_to(surface: Surface, start: Point, end: Point, radius: float) -> Way:
    """Round the terrain, or where `end` cannot be reached, straight on until something is in the way."""
    end = on_table(surface, end, radius)
    return surface.path(start, end, radius) or (start, surface.walk(start, end, math.inf, radius))


def least_way(surface: Surface, start: Point, end: Point, radius: float) -> float:
    """A quick guess at the length of `way_to`: the way by the widest corner of any one piece."""
    least = math.dist(start, end)
    if surface.clear(start, end, radius):
        return least
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    for piece in surface.terrain:
        if piece.entry(start, end, radius) is not None:
            sides = [0.0, 0.0]
            for corner in piece.corners(radius):
                left = across * (corner[1] - y) < down * (corner[0] - x)
                sides[left] = max(sides[left], math.dist(start, corner) + math.dist(corner, end))
            least = max(least, min(sides))
    return least


@lru_cache(maxsize=16)
def doors(tardis: Spot, radius: float) -> tuple[Point, ...]:
    """Places for a base in contact with the TARDIS, all the way round it."""
    (x, y), across, down = tardis.at, tardis.width / 2 + radius, tardis.depth / 2 + radius
    shares = (-1, -0.5, 0, 0.5, 1)
    return tuple((x + a * across, y + b * down) for a in shares for b in shares if 1 in (abs(a), abs(b)))


def nearest_door(scene: Scene, figure: Goody | Angel) -> Point:
    """The nearest free place by the TARDIS, or with none free the nearest of all."""
    places = sorted(doors(scene.tardis, scene.radius), key=partial(math.dist, figure.at))
    return next((door for door in places if scene.fits(figure, door)), places[0])


class Touch(NamedTuple):
    inches: float
    leg: int
    figure: Goody | Angel


def first_touch(way: Way, figures: Iterable[Goody | Angel], apart: float) -> Touch | None:
    """Where a figure on its way first comes `apart` from the centre of one of `figures`."""
    gone = 0.0
    for number, ((x, y), end) in enumerate(pairwise(way)):
        leg = math.dist((x, y), end)
        if not leg:
            continue
        east, south, first = (end[0] - x) / leg, (end[1] - y) / leg, None
        for figure in figures:
            across, down = figure.at[0] - x, figure.at[1] - y
            ahead, aside = across * east + down * south, across * south - down * east
            if ahead > 0 and abs(aside) < apart:
                inches = max(0.0, ahead - math.sqrt(apart * apart - aside * aside))
                if inches <= leg and (first is None or gone + inches < first.inches):
                    first = Touch(gone + inches, number, figure)
        if first:
            return first
        gone += leg
    return None


def goody_way(scene: Scene, surface: Surface, goody: Goody, end: Point) -> tuple[Way, float]:
    """A way that swerves round Angels where there is room, and how much of it can be walked without touching one."""
    way, apart = way_to(surface, goody.at, end, scene.radius), scene.base + HAIR
    for _ in range(_SWERVES):
        touch = first_touch(way, scene.angels, apart)
        if touch is None:
            return way, length(way)
        before, after, angel = way[touch.leg], way[touch.leg + 1], touch.figure.at
        bearing = surface.bearing(before, angel)
        swerves = [
            (before, side, after)
            for side in (offset(angel, bearing + turn, 1.8 * scene.base) for turn in (-105, 105))
            if surface.holds(side, scene.radius)
            and surface.clear(before, side, scene.radius)
            and surface.clear(side, after, scene.radius)
            and not first_touch((before, side), [touch.figure], apart)
        ]
        if not swerves:
            break
        way = way[: touch.leg] + min(swerves, key=length) + way[touch.leg + 2 :]
    touch = first_touch(way, scene.angels, apart)
    return way, touch.inches if touch else length(way)


def settle(scene: Scene, figure: Goody | Angel, way: Way, inches: float, purpose: str) -> Move:
    """The move that goes `inches` along the way, or as much less as it takes to find room to stand."""
    while inches > 0:
        if scene.fits(figure, end := along(way, inches)):
            return Move(purpose, end, inches)
        inches -= _STEP_BACK
    return Move(purpose, figure.at, 0.0)


def goody_move(scene: Scene, surface: Surface, goody: Goody, end: Point, inches: float, purpose: str) -> Move:
    way, open_for = goody_way(scene, surface, goody, end)
    return settle(scene, goody, way, min(inches, open_for), purpose)


def angel_move(scene: Scene, angel: Angel, end: Point, inches: float) -> Move:
    way = way_to(scene.surface, angel.at, end, scene.radius)
    touch = first_touch(way, scene.goodies, scene.base)
    if touch and touch.inches <= inches + HAIR and isinstance(touch.figure, Goody):
        return settle(scene, angel, way, touch.inches, "")._replace(touches=touch.figure)
    return settle(scene, angel, way, min(inches, length(way)), "")
