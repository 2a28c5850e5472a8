"""The table as text. A character is an inch wide and two inches deep."""

import math

from pnp.model.geometry import Point
from pnp.table import draw_rows

from .asking import place
from .scene import Goody, Scene

_DEPTH = 2
_TICK = 6


def draw(scene: Scene) -> str:
    goodies = [_goody_row(scene, goody) for goody in (*scene.goodies, *scene.visitors)]
    angels = ", ".join(f"{angel.number} at {place(angel.at)}" for angel in scene.angels)
    safe, gone = (", ".join(map(str, group)) or "nobody" for group in (scene.escaped, scene.taken))
    return "\n".join(
        [
            *_map(scene),
            "[] TARDIS   # terrain   numbers are Angels   a place is inches east, then south",
            "",
            draw_rows([["", "At", "To go", "Blinks", "Re-rolls", "Special rule"], *goodies]),
            f"Angels: {angels or 'none'}",
            f"Safe: {safe} ({scene.params['escapes_to_win']} win). Taken: {gone}.",
        ]
    )


def _goody_row(scene: Scene, goody: Goody) -> list[object]:
    to_go = max(0.0, scene.tardis.gap(goody.at) - scene.radius)
    ability = goody.card.get("ability", "") if goody.effect and goody.uses else ""
    return [goody, place(goody.at), f'{to_go:.1f}"', goody.blinks, goody.rerolls + goody.luck, ability]


def _map(scene: Scene) -> list[str]:
    columns, rows = math.ceil(scene.surface.width), math.ceil(scene.surface.depth / _DEPTH)
    cells = [
        ["#" if _under_terrain(scene, column, row) else " " if column % 2 else "." for column in range(columns)]
        for row in range(rows)
    ]
    written: set[tuple[int, int]] = set()

    def write(text: str, at: Point) -> None:
        """Where two labels would collide, the later moves to the nearest room."""
        wanted = min(max(0, round(at[0] - len(text) / 2)), columns - len(text)), min(int(at[1] / _DEPTH), rows - 1)
        places = ((x, y) for y in range(rows) for x in range(columns - len(text) + 1))
        room = [(x, y) for x, y in places if written.isdisjoint((x + n, y) for n in range(-1, len(text) + 1))]
        x, y = min(room, key=lambda p: math.hypot(p[0] - wanted[0], _DEPTH * (p[1] - wanted[1])), default=wanted)
        cells[y][x : x + len(text)] = text
        written.update((x + n, y) for n in range(len(text)))

    write("[]", scene.tardis.at)
    for goody in (*scene.goodies, *scene.visitors):
        write(str(goody)[:2], goody.at)
    for angel in scene.angels:
        write(str(angel.number), angel.at)
    scale = "".join(str(inches).ljust(_TICK) for inches in range(0, columns + 1, _TICK)).rstrip()
    lines = [f"{row * _DEPTH if row * _DEPTH % _TICK == 0 else '':>3}|{''.join(cells[row])}|" for row in range(rows)]
    edge = "   +" + "-" * columns + "+"
    return ["    " + scale, edge, *lines, edge]


def _under_terrain(scene: Scene, column: int, row: int) -> bool:
    middle = column + 0.5, (row + 0.5) * _DEPTH
    return any(
        abs(middle[0] - piece.at[0]) <= piece.width / 2 and abs(middle[1] - piece.at[1]) < (piece.depth + _DEPTH) / 2
        for piece in scene.surface.terrain
        if piece is not scene.tardis
    )
