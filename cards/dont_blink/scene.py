"""The figures on the table, and who sees whom. Nothing is hidden, so this is also what every seat sees."""

import math
from functools import lru_cache
from typing import NamedTuple

from pnp.model.geometry import Point, Spot, Surface
from pnp.table import Card, Game

GOODIES, ANGELS = range(2)
"""The seats."""

HAIR = 0.01
"""Inches. Bases nearer than this are touching."""


class Goody:
    def __init__(self, card: Card, at: Point) -> None:
        self.card, self.at = card, at
        self.effect: str | None = card.get("effect")
        self.uses: float = card.get("uses", math.inf)
        self.rerolls: int = card["rerolls"]
        self.luck = False
        """Whether this turn's free re-roll is still to be had."""
        self.facing = 0.0
        self.moved = 0.0
        self.blinks = 0

    def can(self, effect: str) -> bool:
        return self.effect == effect and self.uses > 0

    def __str__(self) -> str:
        return str(self.card["short"])


class Angel:
    def __init__(self, number: int, at: Point) -> None:
        self.number, self.at = number, at

    def __str__(self) -> str:
        return f"Angel {self.number}"


class Facing(NamedTuple):
    bearing: float
    angels: tuple[Angel, ...]

    def __str__(self) -> str:
        return "watch " + ", ".join(map(str, self.angels)) if self.angels else "watch nothing"


def on_table(surface: Surface, point: Point, radius: float) -> Point:
    """The nearest place where a base is wholly on the table."""
    return min(max(point[0], radius), surface.width - radius), min(max(point[1], radius), surface.depth - radius)


@lru_cache(maxsize=256)
def _without(surface: Surface, pieces: frozenset[Spot]) -> Surface:
    """A surface remembers its ways round the terrain, so games that lose the same pieces share one."""
    return surface.with_terrain(piece for piece in surface.terrain if piece not in pieces)


@lru_cache(maxsize=4096)
def _sight_line(surface: Surface, eye: Point, target: Point, radius: float) -> tuple[float, float] | None:
    """The bearing of a base and half the angle that it fills, or None if terrain hides it."""
    if not surface.clear(eye, target):
        return None
    return surface.bearing(eye, target), math.degrees(math.asin(min(1.0, radius / max(HAIR, math.dist(eye, target)))))


class Scene:
    def __init__(self, game: Game) -> None:
        self.params = game.params
        self.surface = self._whole = game.boards["table"].surface
        self.tardis = self.surface.goals[0]
        self.base: float = self.params["base"]
        self.radius = self.base / 2
        (self.angel_card,) = (card for card in game.units if card["side"] == "Angels")
        self.angel_speed: int = self.angel_card["speed"]
        spots = self.surface.starts[GOODIES]
        starts = {spot.mark.label: on_table(self.surface, spot.at, self.radius) for spot in spots if spot.mark}
        self.goodies = [Goody(card, starts[card["start"]]) for card in game.units if card.get("start")]
        self.reserves = [Goody(card, self.tardis.at) for card in game.units if card.get("effect") == "watch"]
        """Those who wait off the table to watch for one turn."""
        self.visitors: list[Goody] = []
        """The reserves who are on the table now."""
        self.angels = [Angel(number, spot.at) for number, spot in enumerate(self.surface.starts[ANGELS], 1)]
        self.escaped: list[Goody] = []
        self.taken: list[Goody] = []
        self.outlooks: dict[Goody, list[Facing]] = {}
        """Each goody's choice of facings, once all have moved."""
        self._opened: frozenset[Spot] = frozenset()

    # Terrain

    def pieces_near(self, goody: Goody, inches: float) -> list[Spot]:
        near = inches + self.radius
        return [piece for piece in self.surface.terrain if piece is not self.tardis and piece.gap(goody.at) <= near]

    def surface_without(self, piece: Spot) -> Surface:
        return _without(self._whole, self._opened | {piece})

    def open(self, piece: Spot) -> None:
        self.surface = self.surface_without(piece)
        self._opened |= {piece}

    # Room

    def gap(self, first: Point, second: Point) -> float:
        """The space between two bases."""
        return math.dist(first, second) - self.base

    def at_tardis(self, point: Point) -> bool:
        return self.tardis.entry(point, point, self.radius + HAIR) is not None

    def fits(self, figure: Goody | Angel | None, point: Point) -> bool:
        """Whether a base can stand at `point`. A goody's may not even touch an Angel."""
        least = self.base - HAIR
        least_angel = self.base + HAIR / 2 if isinstance(figure, Goody) else least
        for angel in self.angels:
            if math.dist(point, angel.at) < least_angel and angel is not figure:
                return False
        for goody in self.goodies + self.visitors:
            if math.dist(point, goody.at) < least and goody is not figure:
                return False
        return self.surface.free(point, self.radius)

    # Sight

    def blink_target(self, inches: float) -> int:
        targets: list[int] = self.params["blink_targets"]
        return targets[sum(inches > move + HAIR for move in self.params["moves"][:-1])]

    def watchers(self, angel: Angel) -> list[Goody]:
        sees, arc = self.surface.sees, self.params["sight_angle"]
        return [g for g in self.goodies + self.visitors if sees(g.at, angel.at, g.facing, arc, self.radius)]

    def allowance(self, angel: Angel) -> int:
        """How far the Angel may move now."""
        return min([self.angel_speed, *(goody.blinks * self.params["blink_move"] for goody in self.watchers(angel))])

    def facings(self, eye: Point) -> list[Facing]:
        """Every largest group of Angels that one arc can hold. No other facing watches more than one of these."""
        spans, half_arc = [], self.params["sight_angle"] / 2
        for angel in self.angels:
            if line := _sight_line(self.surface, eye, angel.at, self.radius):
                spans.append((line[0], half_arc + line[1], angel))
        found: list[Facing] = []
        for bearing, slack, _ in spans:
            # Turn as far as still holds this Angel, then back halfway to where one of the group would be lost.
            edge, back, held = bearing + slack, 2 * slack, []
            for other, other_slack, angel in spans:
                past = (edge - other + 180) % 360 - 180
                if abs(past) <= other_slack + 1e-9:
                    held.append(angel)
                    back = min(back, past + other_slack)
            found.append(Facing(edge - back / 2, tuple(held)))
        groups = {frozenset(facing.angels): facing for facing in found}
        largest = [facing for group, facing in groups.items() if not any(group < other for other in groups)]
        return largest or [Facing(self.surface.bearing(eye, self.tardis.at), ())]
