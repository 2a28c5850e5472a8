"""The Interface of Time: two warbands take turns, figure by figure, until one is gone."""

from itertools import zip_longest

from pnp.table import UNFINISHED, Card, Outcome, Table

from .battle import SIDES, Attack, Battle, Figure, address, draw
from .moves import ask_move, ask_square

ACT = "Which figure takes its turn?"
ATTACK = "Whom does {} attack?"


def play(table: Table) -> Outcome:
    battle = Battle(table.game)
    table.name_sides(*(f"{side}'s band" for side in SIDES))
    table.track(*table.game.units)
    table.show(lambda _: battle, draw)
    set_up(table, battle)
    for _ in table.rounds(table.params["round_cap"]):
        play_round(table, battle)
        standing = {figure.seat for figure in battle.figures}
        if len(standing) == 1:
            table.count("survivors", len(battle.figures))
            (winner,) = standing
            return Outcome(f"{SIDES[1 - winner]}'s band was defeated", [winner])
    return UNFINISHED


def set_up(table: Table, battle: Battle) -> None:
    bands = [[card for card in table.game.units.copies() if card["side"] == side] for side in SIDES]
    if table.params["random_start"]:
        for seat, band in enumerate(bands):
            scatter(table, battle, seat, band)
        return
    for pair in zip_longest(*bands):
        for seat, card in enumerate(pair):
            if card:
                free = battle.areas.of(battle.grid.starts[seat]) & ~battle.taken()
                battle.figures.append(Figure(card, ask_square(table, battle, seat, card["short"], free)))


def scatter(table: Table, battle: Battle, seat: int, band: list[Card]) -> None:
    """The dice give one square, and the band fills the free squares nearest to it."""
    grid, areas = battle.grid, battle.areas
    centre = None
    while centre is None or centre.blocked:
        centre = grid.get(table.roll(grid.columns) - 1, table.roll(grid.rows) - 1)
    table.log("{} arrives at {}", table.names[seat], address(centre))
    for card in band:
        battle.figures.append(Figure(card, areas.nearest(areas.open & ~battle.taken(), centre)))


def play_round(table: Table, battle: Battle) -> None:
    for figure in battle.figures:
        figure.acted = False
    seat = table.roll_off(table.seats, table.params["die"])[0]
    table.log("{} has the initiative", table.names[seat])
    while all(map(battle.band, table.seats)) and not all(figure.acted for figure in battle.figures):
        if ready := [figure for figure in battle.band(seat) if not figure.acted]:
            take_turn(table, battle, table.choose(seat, ACT, ready))
        seat = 1 - seat


def take_turn(table: Table, battle: Battle, figure: Figure) -> None:
    square = ask_move(table, battle, figure)
    if square is not figure.square:
        figure.square = square
        table.log("{} moves to {}", figure, address(square))
    weapons = figure.weapons
    for _ in range(figure.card["attacks"]):
        options: list[Attack | None] = [*battle.attacks(figure, weapons), None]
        attack = table.choose(figure.seat, ATTACK, options, about=figure, label=_worded)
        if attack is None:
            break
        weapons = [attack.weapon]
        strike(table, battle, figure, attack)
    figure.acted = True


def strike(table: Table, battle: Battle, figure: Figure, attack: Attack) -> None:
    (weapon, target), die = attack, table.params["die"]
    table.use(figure.card, figure.seat)
    roll, armor = table.roll(die), target.card["armor"]
    hit = roll + weapon.bonus >= armor
    verb, result = "strikes at" if weapon.kind == "melee" else "shoots at", "a hit" if hit else "a miss"
    table.log("{} {} {}: {} {:+} against Armor {}, {}", figure, verb, target, roll, weapon.bonus, armor, result)
    if not hit:
        return
    damage = weapon.damage
    if weapon.dc is not None:
        roll, save = table.roll(die), target.card["save"]
        saved = roll + save >= weapon.dc
        table.log("{} {}: {} {:+} against DC {}", target, "saves" if saved else "fails to save", roll, save, weapon.dc)
        if saved:
            damage //= table.params["save_divisor"]
            table.count("saves made")
    target.health -= damage
    if target.health > 0:
        table.log("{} takes {} damage and has {} Health left", target, damage, target.health)
    else:
        table.log("{} takes {} damage and is defeated", target, damage)
        battle.figures.remove(target)


def _worded(attack: Attack | None) -> str:
    if attack is None:
        return "no attack"
    weapon, target = attack
    needed = max(1, target.card["armor"] - weapon.bonus)
    return f"{target}, {weapon.kind}: {needed}+ to deal {weapon.damage} of {target.health} Health"
