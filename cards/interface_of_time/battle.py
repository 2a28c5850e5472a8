"""The figures on the map. Nothing is hidden, so this is also what every seat sees."""

from typing import NamedTuple

from pnp.model.geometry import Space
from pnp.table import Card, Game, draw_grid, draw_rows

from .areas import Area, areas_of

SIDES = ("Virtue", "Vice")


class Weapon(NamedTuple):
    kind: str
    """"melee" or "ranged"."""
    bonus: int
    damage: int
    range: int
    dc: int | None


def weapons_of(card: Card) -> list[Weapon]:
    weapons = []
    if card.get("melee") is not None:
        weapons.append(Weapon("melee", card["melee"], card["melee_damage"], 1, None))
    if card.get("ranged") is not None:
        weapons.append(Weapon("ranged", card["ranged"], card["ranged_damage"], card["range"], card.get("dc")))
    return weapons


class Figure:
    def __init__(self, card: Card, square: Space) -> None:
        self.card, self.square = card, square
        self.name: str = card["short"]
        self.seat = SIDES.index(card["side"])
        self.speed: int = card["speed"]
        self.health: int = card["health"]
        self.weapons = weapons_of(card)
        self.acted = False

    def __str__(self) -> str:
        return self.name


class Attack(NamedTuple):
    weapon: Weapon
    target: Figure


class Battle:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.grid = game.boards[game.params["board"]].grid
        self.areas = areas_of(self.grid)
        self.figures: list[Figure] = []
        """Those still standing."""

    def band(self, seat: int) -> list[Figure]:
        return [figure for figure in self.figures if figure.seat == seat]

    def taken(self) -> Area:
        return self.areas.of(figure.square for figure in self.figures)

    def reach(self, figure: Figure) -> Area:
        """Where the figure can end its move."""
        return self.areas.reach(figure.square, figure.speed, self.taken())

    def stands(self, weapon: Weapon, target: Figure) -> Area:
        """The squares from which a weapon may be used on the target."""
        area = self.areas.within(target.square, weapon.range)
        if weapon.kind == "ranged" and not self.game.params["point_blank"]:
            for enemy in self.band(target.seat):
                area &= ~self.areas.within(enemy.square, 1)
        return area

    def attacks(self, figure: Figure, weapons: list[Weapon]) -> list[Attack]:
        """What the figure can do from where it stands."""
        here, enemies = self.areas.bit[figure.square], self.band(1 - figure.seat)
        return [Attack(weapon, enemy) for enemy in enemies for weapon in weapons if here & self.stands(weapon, enemy)]


def address(square: Space) -> str:
    """The column and the row, as the map numbers them."""
    return f"{square.column + 1},{square.row + 1}"


def draw(battle: Battle) -> str:
    """Virtue's figures are capitals, and Vice's small letters."""
    grid = battle.grid
    marks = {space.cell: "#" if space.blocked else "," if space.start else "." for space in grid}
    marks |= {figure.square.cell: _letter(figure) for figure in battle.figures}
    columns = range(1, grid.columns + 1)
    lines = [
        "   " + " ".join(str(n // 10 % 10 or " ") for n in columns),
        "   " + " ".join(str(n % 10) for n in columns),
    ]
    rows = draw_grid(grid.columns, grid.rows, marks, empty=" ", numbered=False).splitlines()
    lines += [f"{number:2} {row}" for number, row in enumerate(rows, 1)]
    heading = ["", "", "At", "Health", "Speed", "Armor", "Attacks", ""]
    roster = [_roster_row(figure) for seat in range(len(SIDES)) for figure in battle.band(seat)]
    return "\n".join([*lines, "", draw_rows([heading, *roster], gap=1)])


def _letter(figure: Figure) -> str:
    return figure.name[0].lower() if figure.seat else figure.name[0].upper()


def _roster_row(figure: Figure) -> list[object]:
    card = figure.card
    weapons = ", ".join(
        f"{weapon.bonus:+}/{weapon.damage} " + ("melee" if weapon.kind == "melee" else f"to {weapon.range}")
        for weapon in figure.weapons
    )
    return [
        _letter(figure),
        figure,
        address(figure.square),
        f"{figure.health}/{card['health']}",
        figure.speed,
        card["armor"],
        f"{card['attacks']} x {weapons}",
        "done" if figure.acted else "",
    ]
