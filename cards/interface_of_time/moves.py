"""Asking a player for a square. The usual moves have names, and any other is a column and then a row."""

from functools import partial
from typing import NamedTuple

from pnp.model.geometry import Space
from pnp.table import Table, read_square

from .areas import Area
from .battle import Battle, Figure, address

MOVE = "Where does {} move?"
COLUMN = "Which column for {}?"
ROW = "Which row for {}?"


class Move(NamedTuple):
    purpose: str
    square: Space | None
    """None leaves the square to be asked for."""

    def __str__(self) -> str:
        return f"{self.purpose} ({address(self.square)})" if self.square else self.purpose


ELSEWHERE = Move("pick a square", None)


def _typed(battle: Battle, area: Area, moves: list[Move], text: str) -> list[object] | None:
    """The answers that lead to a square typed as 14,5 or N5: a named move, or else its column and then itself."""
    if (cell := read_square(text)) is None:
        return None
    square = battle.grid.get(*cell)
    if square is None or not area & battle.areas.bit[square]:
        raise ValueError(f"{cell[0] + 1},{cell[1] + 1} is not a free square within reach")
    return [move for move in moves if move.square is square] or [ELSEWHERE, square.column, square]


def ask_square(table: Table, battle: Battle, seat: int, name: str, area: Area) -> Space:
    areas = battle.areas
    columns = [number for number, column in enumerate(areas.columns) if column & area]
    typed = partial(_typed, battle, area, [])
    column = table.choose(seat, COLUMN, columns, about=name, label=lambda n: f"column {n + 1}", shorthand=typed)
    squares = list(areas.squares(area & areas.columns[column]))
    return table.choose(seat, ROW, squares, about=name, label=lambda square: f"row {square.row + 1}", shorthand=typed)


def ask_move(table: Table, battle: Battle, figure: Figure) -> Space:
    reach = battle.reach(figure)
    moves = {figure.square: "stay"}
    for enemy in battle.band(1 - figure.seat):
        for weapon in figure.weapons:
            if stands := reach & battle.stands(weapon, enemy):
                purpose = f"into contact with {enemy}" if weapon.kind == "melee" else f"into range of {enemy}"
                moves.setdefault(battle.areas.nearest(stands, figure.square), purpose)
        moves.setdefault(battle.areas.nearest(reach, enemy.square), f"towards {enemy}")
    options = [Move(purpose, square) for square, purpose in moves.items()]
    if reach.bit_count() > len(options):
        options.append(ELSEWHERE)
    move = table.choose(figure.seat, MOVE, options, about=figure, shorthand=partial(_typed, battle, reach, options))
    return move.square or ask_square(table, battle, figure.seat, figure.name, reach)
