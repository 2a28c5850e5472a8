"""How much work a game takes, found by counting and not by a clock, so that every machine plans the same work.

Work is in microseconds of a typical core.
"""

import math
import sys
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from pnp.sim.job import Job, playing
from pnp.table import Bot, Choice
from pnp.table.choice import OneGame
from pnp.table.table import Endless

SECOND = 1_000_000
A_GAME = 45
"""The work of laying and clearing a table."""

_A_LINE = 0.11
_GAMES = 6
_ENOUGH_LINES = 400_000
_MOST_LINES = 20_000_000
_FIRST_SEED = 2 * 10**15
_LEARNER = str(Path(__file__).with_name("learner"))


class Pace(NamedTuple):
    game: float
    """The work of one game."""
    choice: float
    """The same, spread over its choices."""


def pace_of(job: Job, bots: list[Bot | type] | None = None, why: str | None = None) -> Pace:
    """From the lines of Python that a few games run. Each is played twice, so that the rules' caches are full.

    `bots` play in place of the plan's, for the reason `why`, which a fault then gives.
    """
    lines = choices = games = 0
    learnt = 0.0

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        if event == "call" and frame.f_code.co_filename.startswith(_LEARNER):
            return None  # The learner counts its own work.
        lines += 1
        if lines > _MOST_LINES:
            raise Endless
        return count

    def counting(bot: Bot | type) -> Bot:
        made = OneGame(bot)

        def answer(choice: Choice[Any]) -> Any:
            nonlocal choices
            choices += 1
            return made(choice)

        return answer

    seated = bots or job.seated()
    with playing(job, why) as play:
        while games < _GAMES and lines < _ENOUGH_LINES:
            seed, tracer = _FIRST_SEED + games, sys.gettrace()
            before = job.learner.work if job.learner else 0
            play(job.table(seed, [counting(bot) for bot in seated]), seed)
            learnt += job.learner.work - before if job.learner else 0
            table = job.table(seed, seated)
            sys.settrace(count)
            try:
                play(table, seed)
            finally:
                sys.settrace(tracer)
            games += 1
    work = lines * _A_LINE + learnt
    return Pace(_rounded(A_GAME + work / games), _rounded(1 + work / max(choices, games)))


def _rounded(work: float) -> float:
    """To a step of about 40%, as releases of Python count lines a little differently."""
    return float(2 ** (round(2 * math.log2(work)) / 2))
