"""Boards: spaces out of reach, broken tracks, missing starts and unequal paths."""

from collections.abc import Mapping

from pnp.checks.wording import listed
from pnp.diagnostics import Cause, Place, Report, counted, quoted, suggest
from pnp.model.board import Board
from pnp.model.game import Game
from pnp.model.geometry import Feature, Grid, Network, Surface
from pnp.model.geometry.grid import Space

_SLIVER = 0.01
"""A figure's radius: with none, it would slip between terrain and the table's edge."""


def check_boards(game: Game, report: Report) -> None:
    for board_id, board in game.boards.items():
        _Inspector(game, board_id, board, report).check()


class _Inspector:
    def __init__(self, game: Game, board_id: str, board: Board, report: Report) -> None:
        self.game, self.id, self.board, self.report = game, board_id, board, report
        self.name = f"the board {quoted(board_id)}"

    def _place(self, *keys: str | int) -> Place:
        return self.game.origin.place("boards", self.id, *keys)

    def check(self) -> None:
        self._check_decks()
        if self.board.kind == "open":
            self._check_seats(len(self.board.surface.starts))
            self._check_surface(self.board.surface)
            return
        if self.board.is_map:
            self._check_network(self.board.network)
            return
        grid = self.board.grid
        self._check_starts(grid)
        if self._check_goals(grid):
            self._check_reach(grid)
            if self.board.kind == "track":
                self._check_track(grid)

    def _check_decks(self) -> None:
        features = [(self._place(*path), entry) for path, entry in self.board.entries() if isinstance(entry, Feature)]
        for place, feature in features:
            if feature.deck is not None and feature.deck not in self.game.decks:
                message = f"{self.name} draws from {quoted(feature.deck)}, and there is no such deck"
                self.report.error(
                    "unknown-name",
                    message,
                    place,
                    suggest(feature.deck, self.game.decks),
                    Cause("entry", feature.deck, "decks"),
                )

    def _check_seats(self, seats: int) -> None:
        """A lone start is shared by all."""
        most = max(self.game.players, default=0)
        if 1 < seats < most:
            message = f"{self.name} has starts for {seats} seats, and the game is for up to {most} players"
            hint = f'add a space with start = {seats + 1}; if sides share starts, add a check allow = "missing-start"'
            self.report.warning("missing-start", message, self._place(), hint)

    def _check_starts(self, grid: Grid) -> None:
        placed = {space.symbol for space in grid if not space.blocked}
        lost = {symbol: entry for symbol, entry in self.board.legend.items() if symbol not in placed}
        for symbol, entry in lost.items():
            place, hint = self._place("legend", symbol), f"put {quoted(symbol)} on the map, or take it from the legend"
            if entry.start:
                message = f"the start of seat {entry.start} is not on an open space of {self.name}"
                self.report.error("missing-start", message, place, hint)
            elif entry.goal and not grid.goals:
                self.report.error("unreachable-space", f"the goal is not on the map of {self.name}", place, hint)
        if any(entry.start for entry in lost.values()):
            return
        self._check_seats(len(grid.starts))
        if not grid.starts and grid.goals and self.board.kind == "track":
            hint = "give a space start = 1 in the legend, or give the board routes"
            self.report.warning("missing-start", f"{self.name} has a goal and no start", self._place(), hint)

    def _check_goals(self, grid: Grid) -> bool:
        """Whether every seat can get to a goal, where there is one."""
        far = _steps_to(grid, grid.goals)
        seats = dict(enumerate(grid.starts if grid.goals else (), 1))
        stuck = [seat for seat, starts in seats.items() if any(start not in far for start in starts)]
        if stuck:
            message = (
                f"no way leads from the start of seat {listed(stuck)} to the goal at {grid.goals[0]} of {self.name}"
            )
            if self.board.kind == "track":
                self.report.error("broken-track", message, self._place("map"), "spaces must touch side to side")
            else:
                self.report.error("unreachable-space", message, self._place("map"), "open a way between them")
            return False
        steps = {seat: min(far[start] for start in starts) for seat, starts in seats.items()}
        self._check_fair({seat: len(route) - 1 for seat, route in enumerate(grid.routes, 1)} or steps)
        return True

    def _check_fair(self, steps: Mapping[int, int]) -> None:
        if len(set(steps.values())) > 1:
            figures = listed((f"{number} for seat {seat}" for seat, number in steps.items()), 20)
            place = self._place(self.board.kind if self.board.is_map else "routes" if self.board.routes else "map")
            hint = 'look for a gap or a short cut; if it is meant, add a check allow = "unequal-paths"'
            self.report.warning("unequal-paths", f"the steps to the end of {self.name} differ: {figures}", place, hint)

    def _check_reach(self, grid: Grid) -> None:
        spaces = [space for space in grid if not space.blocked]
        starts = [start for seat in grid.starts for start in seat]
        parts = _parts(grid, starts or spaces)
        reached = {space for part in parts for space in part} if starts else max(parts, key=len, default={})
        if lost := [space for space in spaces if space not in reached]:
            where = f"{counted(len(lost), 'space')} of {self.name} cannot be reached: {listed(lost)}"
            if self.board.kind == "track":
                self.report.warning("broken-track", where, self._place("map"), "spaces must touch side to side")
            else:
                hint = 'open a way, or block them; if it is meant, add a check allow = "unreachable-space"'
                self.report.warning("unreachable-space", where, self._place("map"), hint)

    def _check_track(self, grid: Grid) -> None:
        for seat, route in enumerate(grid.routes, 1):
            if grid.goals and not route[-1].goal:
                message = f"the route of seat {seat} ends at {route[-1]}, short of the goal of {self.name}"
                self.report.error("broken-track", message, self._place("routes"), f"end it at {grid.goals[0]}")
            elif turns := [b for a, b, c in zip(route, route[1:], route[2:], strict=False) if a is c and not b.name]:
                message = f"the route of seat {seat} turns back on itself at {turns[0]} of {self.name}"
                self.report.warning("broken-track", message, self._place("routes"), "look for a gap near there")
        ends = {route[-1] for route in grid.routes} | {start for seat in grid.starts for start in seat}
        plain = (space for space in grid if not (space.blocked or space.goal or space.name or space in ends))
        dead = [space for space in plain if len(grid.neighbours(space)) == 1]
        if dead and (grid.goals or grid.routes):
            hint = "close the gap; a dead end that is meant needs a name in the legend"
            self.report.warning("broken-track", f"{self.name} stops dead at {listed(dead)}", self._place("map"), hint)

    def _check_network(self, network: Network) -> None:
        self._check_seats(len(network.starts))
        key, steps = self.board.kind, {}
        for seat, starts in enumerate(network.starts if network.goals else (), 1):
            ways = [[far for site, far in network.reach(start).items() if site.goal] for start in starts]
            if all(ways):
                steps[seat] = min(map(min, ways))
            elif not all(goal.blocked for goal in network.goals):
                message = f"no way leads from the start of seat {seat} to a goal of {self.name}"
                self.report.error("unreachable-space", message, self._place(key), "add a border or a route")
                return
        self._check_fair(steps)
        sites = [site for site in network if not site.blocked]
        reached = {site for seat in network.starts for start in seat for site in network.reach(start)}
        reached = reached or set(max(map(network.reach, sites), key=len, default=()))
        if lost := [site for site in sites if site not in reached]:
            names = listed(quoted(site.name) for site in lost)
            message = f"{counted(len(lost), key[:-1])} of {self.name} cannot be reached: {names}"
            hint = 'add a border or a route; if it is meant, add a check allow = "unreachable-space"'
            self.report.warning("unreachable-space", message, self._place(key, network.spaces.index(lost[0])), hint)

    def _check_surface(self, table: Surface) -> None:
        # A goal that is also terrain is reached by touching it.
        goals, ground = table.goals, table.with_terrain(spot for spot in table.terrain if spot not in table.goals)
        for seat, starts in enumerate(table.starts, 1):
            for start in starts:
                where = f"the start of seat {seat} at [{start.at[0]:g}, {start.at[1]:g}] of {self.name}"
                if not table.free(start.at):
                    self.report.error("missing-start", f"{where} lies in terrain", self._place("marks"), "move either")
                elif goals and not any(ground.path(start.at, goal.at, _SLIVER) for goal in goals):
                    message = f"no way leads from {where} to a goal"
                    self.report.error("unreachable-space", message, self._place("marks"), "move the terrain")


def _parts(grid: Grid, seeds: list[Space]) -> list[dict[Space, int]]:
    """The separate stretches of the board that hold any of `seeds`."""
    parts: list[dict[Space, int]] = []
    covered: set[Space] = set()
    for seed in seeds:
        if seed not in covered:
            parts.append(grid.reach(seed))
            covered.update(parts[-1])
    return parts


def _steps_to(grid: Grid, goals: tuple[Space, ...]) -> dict[Space, int]:
    """Each space's distance from the nearest goal. A blocked goal is reached by standing beside it."""
    far, ring = dict.fromkeys(goals, 0), list(goals)
    while ring:
        steps = far[ring[0]] + 1
        ring = list(dict.fromkeys(near for space in ring for near in grid.neighbours(space) if near not in far))
        far.update(dict.fromkeys(ring, steps))
    return far
