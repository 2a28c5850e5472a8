"""What to play: how many games, from which seed, and who sits where."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from pnp.diagnostics import counted, suggest
from pnp.model.game import Game
from pnp.model.request import Request
from pnp.table import Rules

LEARNER = "learner"
"""The bot that every game has, beside `random`."""
MAX_GAMES = 10_000_000
MAX_PLAYERS = 100


class BadOption(ValueError):
    """An argument does not suit the game. `option` is its name on the command line."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option


@dataclass(frozen=True)
class Plan:
    """It can be sent to another process."""

    request: Request
    players: int
    bots: tuple[str, ...]
    """One name for each seat."""
    seed: int
    games: int = 1
    max_rounds: int | None = None

    def seed_of(self, index: int) -> int:
        """The seed of one game. Runs from different seeds share no game."""
        return self.seed * MAX_GAMES + index

    def command(self, seed: int) -> str:
        """The command that shows one game again."""
        words = ["pnp", "play", "--game", self.request.game]
        words += [word for name in self.request.variants for word in ("--variant", name)]
        words += [word for setting in self.request.settings for word in ("--set", setting)]
        words += ["--players", str(self.players), "--bot", ",".join(self.distinct_bots)]
        words += ["--max-rounds", str(self.max_rounds)] if self.max_rounds else []
        return shlex.join([*words, "--seed", str(seed), "--watch"])

    @property
    def distinct_bots(self) -> tuple[str, ...]:
        """One name where every seat has the same bot, and otherwise all."""
        return self.bots if len(set(self.bots)) > 1 else self.bots[:1]


def check_counts(games: int, seed: int) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise BadOption("--games", f"{games:,} games is outside the limit of 1 to {MAX_GAMES:,}")
    if seed < 0:
        raise BadOption("--seed", "a seed is 0 or more")


def make_plan(
    game: Game, rules: Rules, players: int | None, bots: Sequence[str], seed: int, games: int, max_rounds: int | None
) -> Plan:
    """Fills in the defaults: the most players that the game allows, and its first bot. Raises BadOption."""
    check_counts(games, seed)
    if max_rounds is not None and max_rounds < 1:
        raise BadOption("--max-rounds", "the cap is 1 round or more")
    allowed = game.players or range(1, MAX_PLAYERS + 1)
    players = max(game.players, default=2) if players is None else players
    if players not in allowed:
        counts = f"{allowed[0]} to {allowed[-1]} players" if len(allowed) > 1 else counted(allowed[0], "player")
        raise BadOption("--players", f"{game.title} is for {counts}, not {players}")
    names = [name.strip() for listed in bots for name in listed.split(",")] or [next(iter(rules.bots))]
    for name in names:
        if name not in (known := [*rules.bots, LEARNER]):
            raise BadOption("--bot", f'{game.title} has no bot "{name}"; {suggest(name, known)}')
    if len(names) not in (1, players):
        raise BadOption("--bot", f"name one bot for all, or one for each of the {players} seats, not {len(names)}")
    return Plan(game.request, players, tuple(names * (players // len(names))), seed, games, max_rounds)
