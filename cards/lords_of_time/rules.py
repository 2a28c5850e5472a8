"""The Lords of Time: roll, move, and fall back where a world's card says so. Only `press-on` has a choice."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pnp.table import UNFINISHED, Card, Game, Outcome, Pile, Table, draw_grid, draw_rows

BOARD = "vortex"
STOP, PRESS_ON = "stop here", "press on"

Route = tuple[int, str, tuple[str | None, ...], int]
"""A seat, its traveller, the deck that each step of its way draws from, and the step at which the centre lies."""


class Prospect(NamedTuple):
    """What a traveller who may press on can count on the board."""

    rolls: int
    """How many the turn has had."""
    dangers: int
    """How many faces of the die lead to a card."""

    def __str__(self) -> str:
        return f"Coloured squares in reach: {self.dangers}. A card would count {self.rolls + 1} times"


@lru_cache(maxsize=8)
def routes_of(game: Game) -> list[Route]:
    """A traveller's own start and the centre draw from no deck."""
    return [
        (seat, way[0].name or f"Seat {seat + 1}", (None, *(space.deck for space in way[1:-1]), None), len(way) - 1)
        for seat, way in enumerate(game.boards[BOARD].grid.routes)
    ]


@lru_cache(maxsize=8)
def falls_of(game: Game) -> dict[Card, int]:
    return {card: card["fall_back"] for deck in game.decks.values() for card in deck}


def set_up(table: Table, routes: list[Route]) -> tuple[dict[str, tuple[Pile, Pile]], list[int]]:
    """Each world's deck and discard pile, and how many steps each traveller has come."""
    game, piles, steps = table.game, {}, [0] * table.players
    for world in game.decks:
        discards = table.pile()
        piles[world] = table.deck(world, refill=discards), discards
    table.name_seats(*[name for _, name, _, _ in routes])
    table.show(lambda _: tuple(steps), lambda view: draw(game, view))
    return piles, steps


def play(table: Table) -> Outcome:
    game, params, watched = table.game, table.params, table.watched
    die, exact_roll, press_on = params["die"], params["exact_roll"], params["press_on"]
    chained, with_replacement = params["chained"], params["with_replacement"]
    routes, falls = routes_of(game)[: table.players], falls_of(game)
    piles, steps = set_up(table, routes)

    for _ in table.rounds(cap=1000):
        for seat, name, worlds, centre in routes:
            if watched:
                table.wait(seat, "roll the die")

            # Roll and move: once, unless the traveller presses on.
            rolls = 1
            while True:
                roll = table.roll(die)
                step = steps[seat] + roll
                if step >= centre:
                    if step == centre or not exact_roll:
                        steps[seat] = centre
                        table.log("{} rolls {} and founds New Gallifrey", name, roll)
                        return Outcome("reached New Gallifrey", [seat])
                    table.log("{} rolls {}, needs exactly {}, and stays put", name, roll, centre - steps[seat])
                    world = None
                    break
                steps[seat], world = step, worlds[step]
                if watched:
                    table.log("{} rolls {} and moves to step {}", name, roll, step)
                if world or not (press_on and dares(table, seat, rolls, worlds[step + 1 : step + 1 + die])):
                    break
                rolls += 1

            # Draw and fall back. The card counts once for each roll, and any that a chain adds counts once.
            while world:
                deck, discards = piles[world]
                if not (card := deck.draw(discards, seat)):
                    break
                table.use(card, seat)
                back = falls[card] * rolls
                step = steps[seat] = step - back if step > back else 0
                if watched:
                    table.log("  {}: {} sends {} back {}, to step {}", game.decks[world].title, card, name, back, step)
                if with_replacement:
                    discards.move_all(deck)
                    deck.shuffle()
                if not (chained and back):
                    break
                world, rolls = worlds[step], 1
    return UNFINISHED


def dares(table: Table, seat: int, rolls: int, ahead: Sequence[str | None]) -> bool:
    """Asks whether to press on. `ahead` has the deck, if any, of each square that the next roll may reach."""
    prospect = Prospect(rolls, sum(world is not None for world in ahead))
    return table.choose(seat, "Roll again? {}", (STOP, PRESS_ON), about=prospect) == PRESS_ON


def draw(game: Game, steps: tuple[int, ...]) -> str:
    """The board with each traveller as a seat number in brackets, and how far each has to go."""
    grid = game.boards[BOARD].grid
    marks = {space.cell: f" {'.' if space.symbol == 'o' else space.symbol[0]} " for space in grid}
    here: dict[tuple[int, int], str] = {}
    standings = []
    for (seat, name, _, centre), step, route in zip(routes_of(game), steps, grid.routes, strict=False):
        here[route[step].cell] = here.get(route[step].cell, "") + str(seat + 1)
        standings.append((f"[{seat + 1}]", name, f"{centre - step} to go"))
    marks |= {cell: f"[{seats}]" if len(seats) == 1 else seats.center(3) for cell, seats in here.items()}
    worlds = {space.symbol[0]: game.decks[space.deck].title for space in grid if space.deck}
    key = ", ".join(f"{symbol} {title}" for symbol, title in sorted(worlds.items()))
    board = draw_grid(grid.columns, grid.rows, marks, empty="", numbered=False)
    return f"{board}\n\n{key}; small letters are home stretches\n{draw_rows(standings)}"
