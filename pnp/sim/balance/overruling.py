"""Seats whose bots may be overruled."""

from collections.abc import Callable
from typing import Any

from pnp.model.game import Game
from pnp.sim.balance.deals import TracedTable
from pnp.sim.job import Job
from pnp.table import Bot, Choice, random_bot
from pnp.table.choice import OneGame

Overrule = Callable[[Choice[Any], int], int]
"""Takes a choice and the index of the bot's answer, and gives the index of the answer that stands."""


def overruled_table(job: Job, game: Game, seed: int, overrule: Overrule) -> TracedTable:
    """A table for one game of `game`, which is the job's own or one with other numbers."""
    bots = [_Seat(bot, overrule) for bot in job.seated()]
    return TracedTable(game, job.plan.players, seed=seed, bots=bots, max_rounds=job.plan.max_rounds)


class _Seat:
    def __init__(self, bot: Bot | type, overrule: Overrule) -> None:
        self._bot, self._overrule = OneGame(bot), overrule
        self._crossed = False

    def __call__(self, choice: Choice[Any]) -> Any:
        try:
            answer = self._bot(choice)
        except Exception:
            # A bot that follows a plan of its own cannot be blamed for losing the thread once it is overruled.
            if not self._crossed:
                raise
            answer = random_bot(choice)
        index = choice.options.index(answer)
        stands = self._overrule(choice, index)
        self._crossed |= stands != index
        return choice.options[stands]
