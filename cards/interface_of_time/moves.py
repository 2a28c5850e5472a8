"""Asking a player for a square. The usual moves have names, and any other is a column and then a row."""

from typing import NamedTuple

from pnp.model.geometry import Space
from pnp.table import Table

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


def ask_square(table: Table, battle: Battle, seat: int, name: str, area: Area) -> Space:
    areas = battle.areas
    columns = [number for number, column in enumerate(areas.columns) if column & area]
    column = table.choose(seat, COLUMN, columns, about=name, label=lambda number: f"column {number + 1}")
    squares = list(areas.squares(area & areas.columns[column]))
    return table.choose(seat, ROW, squares, about=name, label=lambda square: f"row {square.row + 1}")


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
    move = table.choose(figure.seat, MOVE, options, about=figure)
    return move.square or ask_square(table, battle, figure.seat, figure.name, reach)
