"""Draw a card and ride. The first lord in Kingsport wins."""

from pnp.table import UNFINISHED, Outcome, Table


def play(table: Table) -> Outcome:
    land = table.game.boards["marches"].network
    discards = table.pile()
    marches = table.deck("march", refill=discards)
    lords = [land.starts[seat][0] for seat in table.seats]
    for _ in table.rounds(cap=100):
        for seat in table.seats:
            card = marches.draw(discards)
            if card and card["steps"]:
                lords[seat] = table.choose(seat, "Ride where?", land.neighbours(lords[seat]))
                table.log("{} rides to {}", table.names[seat], lords[seat])
            if lords[seat].goal:
                return Outcome("crowned", [seat])
    return UNFINISHED
