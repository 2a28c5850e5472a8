"""Questions whose answer is a place. A person picks from short lists, never from the whole table at once."""

import math

from pnp.model.geometry import Point, Spot
from pnp.table import Table

from .scene import GOODIES, Angel, Goody, Scene
from .ways import offset

DIRECTION = "Which way does {} go?"
DISTANCE = "How many inches does {} go?"
ACROSS = "How many inches from the west edge is {} put?"
DOWN = "How many inches from the north edge is {} put?"

_POINTS = ("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW")
COMPASS = {name: number * 360 / len(_POINTS) - 90 for number, name in enumerate(_POINTS)}


def ask_heading(table: Table, seat: int, figure: Goody | Angel, most: float) -> tuple[Point, int]:
    """Where a straight move of up to `most` inches would end, and its length."""
    bearing = COMPASS[table.choose(seat, DIRECTION, _POINTS, about=figure)]
    inches = table.choose(seat, DISTANCE, range(1, math.floor(most) + 1), about=figure, label='{}"'.format)
    return offset(figure.at, bearing, inches), inches


def ask_place(table: Table, scene: Scene, goody: Goody) -> Point:
    """Any free place on the table, to the inch."""
    columns = list(range(1, math.ceil(scene.surface.width)))
    while True:
        x = table.choose(GOODIES, ACROSS, columns, about=goody, label='{}"'.format)
        if rows := [y for y in range(1, math.ceil(scene.surface.depth)) if scene.fits(goody, (x, y))]:
            return x, table.choose(GOODIES, DOWN, rows, about=goody, label='{}"'.format)
        columns.remove(x)


def place(point: Point) -> str:
    return f"{point[0]:.0f},{point[1]:.0f}"


def piece_name(piece: Spot) -> str:
    return f"the {piece.name.lower() or 'terrain'} at {place(piece.at)}"
