"""Chooses the bots of a balance run, and trains the learner for it."""

from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from pnp.sim.balance.bench import Bench, Games
from pnp.sim.balance.evidence import FEWEST_GAMES
from pnp.sim.balance.habits import Habits, watch
from pnp.sim.balance.results import Skill
from pnp.sim.job import Job
from pnp.sim.pace import pace_of
from pnp.sim.plan import LEARNER
from pnp.sim.stats import Estimate, proportion
from pnp.sim.trained import with_learner
from pnp.sim.training import FULL_WORK

ASIDE = 9_000_000
"""The number of the first game that is only watched. No game that is measured gets so far."""

_MOST_WATCHED = 1000
_MOST_BOTS = 4
"""Of the game's own."""


class Player(NamedTuple):
    """A line-up of bots, ready to play."""

    job: Job
    a_game: float
    """The work of one game."""
    habits: Habits

    @property
    def name(self) -> str:
        return ",".join(self.job.plan.distinct_bots)

    @property
    def wins(self) -> Estimate:
        """Against random rivals."""
        return proportion(self.habits.won, self.habits.games)

    @property
    def gain(self) -> float:
        """How much more often it wins than a random bot, or 0 where chance could explain the difference."""
        won, lucky = self.wins, proportion(self.habits.won_by_chance, self.habits.games)
        apart = not (won.low <= lucky.value <= won.high or lucky.low <= won.value <= lucky.high)
        return won.value - lucky.value if apart else 0.0


def trained(bench: Bench, job: Job, fraction: float) -> Job:
    """The job with a learner, trained for a fraction of the time that is left."""
    share = bench.take(fraction)
    bench.give_back(share.work - FULL_WORK)
    return with_learner(job, bench.workers, bench.tell, share.work, partial(bench.overdue, share))


class Players:
    """Those tried so far. `training` is the fraction of the time left that the learner gets, when it is needed."""

    def __init__(self, bench: Bench, job: Job) -> None:
        self._bench, self._job = bench, job
        self.tried: list[Player] = []

    def as_planned(self, training: float) -> Player:
        return self._try(trained(self._bench, self._job, training) if self._job.needs_learner else self._job)

    def main(self, training: float) -> Player:
        """The first of the game's own bots that beats chance. Failing that the learner, if it does or is alone."""
        names = [name for name in self._job.rules.bots if name != "random"][:_MOST_BOTS]
        own = [self._try(self._seating(name)) for name in names]
        if good := next((player for player in own if player.gain > 0 or not player.habits.offered), None):
            return good
        if (job := self._seating(LEARNER)).needs_learner:
            job = trained(self._bench, job, training * (0.6 if own else 1))
            # It has learnt from no game where the rules never ask anything.
            learner = self._try(job if job.learner and job.learner.policy.games else self._seating("random"))
            if learner.gain > 0 or not own:
                return learner
        return max(own, key=lambda player: player.gain)

    def others(self, main: Player, training: float) -> list[Player]:
        """The other competent bots. The learner is trained now, if it was not needed before."""
        job = self._seating(LEARNER)
        if job.needs_learner and LEARNER not in (player.name for player in self.tried) and not self._bench.spent:
            job = trained(self._bench, job, training)
            if not self._bench.spent:
                self._try(job, 0.12)
        return [player for player in self.tried if player is not main and self._competent(player)]

    def skills(self) -> tuple[Skill, ...]:
        """None in a game with no choices."""
        return tuple(
            Skill(
                player.name,
                player.habits.games,
                player.wins.value,
                player.wins.low,
                player.wins.high,
                player.habits.won_by_chance / player.habits.games,
                self._competent(player),
            )
            for player in self.tried
            if player.habits.offered
        )

    def _competent(self, player: Player) -> bool:
        """It gains at least half as much over chance as the best bot does."""
        return 2 * player.gain >= max(0.0, *(other.gain for other in self.tried))

    def _seating(self, bot: str) -> Job:
        return self._job._replace(plan=replace(self._job.plan, bots=(bot,) * self._job.plan.players))

    @cached_property
    def _a_random_game(self) -> float:
        return pace_of(self._seating("random")).game

    def _try(self, job: Job, fraction: float = 0.04) -> Player:
        a_game, habits = pace_of(job).game, Habits()
        each = 3 * a_game + 1.5 * self._a_random_game  # See `watch`.
        share = self._bench.take(fraction)
        games = max(FEWEST_GAMES, min(_MOST_WATCHED, int(share.work / each)))
        stage = f"Watching {','.join(job.plan.distinct_bots)}"
        for more in self._bench.gather(stage, watch, job, Games(range(ASIDE, ASIDE + games), each), share):
            habits.add(more)
        self._bench.give_back(share.work - games * each)
        self.tried.append(Player(job, a_game, habits))
        return self.tried[-1]
