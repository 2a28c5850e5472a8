"""The rules, for `pnp simulate` and `pnp play`. A game prints without this file."""

from pnp.table import UNFINISHED, Outcome, Pile, Table


def play(table: Table) -> Outcome:
    discards = table.pile()
    sea = table.deck("sea", refill=discards)
    scores = [0] * table.players
    table.show(lambda seat: tuple(scores), lambda view: f"Gold: {', '.join(map(str, view))}")
    for _ in table.rounds(cap=200):
        for seat in table.seats:
            scores[seat] += dive(table, seat, sea, discards)
        if max(scores) >= table.params["target"]:
            return Outcome("most gold", [seat for seat in table.seats if scores[seat] == max(scores)], scores)
    return UNFINISHED


def dive(table: Table, seat: int, sea: Pile, discards: Pile) -> int:
    """One turn, and the gold that it brings up."""
    haul = table.pile(seat)
    gold = hazards = 0
    while card := sea.draw(haul):
        table.log("{} finds: {}", table.names[seat], card.name)
        gold += card.get("gold", 0)
        hazards += card["type"] == "Hazard"
        if hazards >= table.params["hazards"]:
            gold = 0
            break
        if table.choose(seat, "Your haul is {} gold", ["Dive on", "Surface"], about=gold) == "Surface":
            break
    table.log("{} scores {}", table.names[seat], gold)
    haul.move_all(discards)
    return gold
