"""The Lords of Time: roll, move, and fall back where a world's card says so. Only `press-on` has a choice."""

from functools import lru_cache
from typing import NamedTuple

from pnp.table import UNFINISHED, Game, Outcome, Table, draw_grid, draw_rows

BOARD = "vortex"
STOP, PRESS_ON = "stop here", "press on"


class Route(NamedTuple):
    traveller: str
    decks: tuple[str | None, ...]
    """The deck that each step of the way draws from. A traveller's own start and the centre draw from none."""
    centre: int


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
    return [
        Route(route[0].name or f"Seat {seat}", (None, *(space.deck for space in route[1:-1]), None), len(route) - 1)
        for seat, route in enumerate(game.boards[BOARD].grid.routes, 1)
    ]


def play(table: Table) -> Outcome:
    game, params, routes, watched = table.game, table.params, routes_of(table.game), table.watched
    die, exact_roll, press_on = params["die"], params["exact_roll"], params["press_on"]
    chained, with_replacement = params["chained"], params["with_replacement"]
    discards = {world: table.pile() for world in game.decks}
    decks = {world: table.deck(world, refill=discards[world]) for world in game.decks}
    steps = [0] * table.players
    table.name_seats(*(route.traveller for route in routes))
    table.show(lambda _: tuple(steps), lambda view: draw(game, view))

    def encounter(seat: int, world: str | None, rolls: int) -> None:
        """The card counts once for each roll of the turn. Those that a chain adds count once."""
        while world and (card := decks[world].draw(discards[world], seat)):
            table.use(card, seat)
            back = card.fields["fall_back"]
            assert isinstance(back, int)
            back, rolls = back * rolls, 1
            step = steps[seat] = steps[seat] - back if steps[seat] > back else 0
            if watched:
                name = table.names[seat]
                table.log("  {}: {} sends {} back {}, to step {}", game.decks[world].title, card, name, back, step)
            if with_replacement:
                discards[world].move_all(decks[world])
                decks[world].shuffle()
            world = routes[seat].decks[step] if chained and back else None

    def dares(seat: int, rolls: int) -> bool:
        step = steps[seat]
        dangers = sum(world is not None for world in routes[seat].decks[step + 1 : step + 1 + die])
        return table.choose(seat, "Roll again? {}", (STOP, PRESS_ON), about=Prospect(rolls, dangers)) == PRESS_ON

    for _ in table.rounds(cap=1000):
        for seat in table.seats:
            name, worlds, centre = routes[seat]
            if watched:
                table.wait(seat, "roll the die")
            rolls = 1
            while True:
                roll = table.roll(die)
                step = steps[seat] + roll
                if step >= centre:
                    if step > centre and exact_roll:
                        table.log("{} rolls {}, needs exactly {}, and stays put", name, roll, centre - steps[seat])
                        break
                    steps[seat] = centre
                    table.log("{} rolls {} and founds New Gallifrey", name, roll)
                    return Outcome("reached New Gallifrey", [seat])
                steps[seat] = step
                if watched:
                    table.log("{} rolls {} and moves to step {}", name, roll, step)
                if world := worlds[step]:
                    encounter(seat, world, rolls)
                    break
                if not (press_on and dares(seat, rolls)):
                    break
                rolls += 1
    return UNFINISHED


def draw(game: Game, steps: tuple[int, ...]) -> str:
    """The board with each traveller as a seat number in brackets, and how far each has to go."""
    grid = game.boards[BOARD].grid
    marks = {space.cell: f" {'.' if space.symbol == 'o' else space.symbol[0]} " for space in grid}
    here: dict[tuple[int, int], str] = {}
    standings = []
    for seat, (step, route) in enumerate(zip(steps, grid.routes, strict=False)):
        here[route[step].cell] = here.get(route[step].cell, "") + str(seat + 1)
        standings.append((f"[{seat + 1}]", routes_of(game)[seat].traveller, f"{len(route) - 1 - step} to go"))
    marks |= {cell: f"[{seats}]" if len(seats) == 1 else seats.center(3) for cell, seats in here.items()}
    worlds = {space.symbol[0]: game.decks[space.deck].title for space in grid if space.deck}
    key = ", ".join(f"{symbol} {title}" for symbol, title in sorted(worlds.items()))
    board = draw_grid(grid.columns, grid.rows, marks, empty="", numbered=False)
    return f"{board}\n\n{key}; small letters are home stretches\n{draw_rows(standings)}"
