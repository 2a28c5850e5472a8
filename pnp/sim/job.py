"""A game with its rules and a plan: all that a process needs to play it."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import NamedTuple

from pnp.model.game import Game
from pnp.sim.guard import guarded
from pnp.sim.learner.policy import Learner
from pnp.sim.plan import LEARNER, Plan
from pnp.table import Bot, Outcome, Rules, Table, load_rules
from pnp.table.rules import moment, rules_fault


class Job(NamedTuple):
    game: Game
    rules: Rules
    plan: Plan
    learner: Learner | None = None
    """Trained for this game, where the plan seats it."""

    @property
    def needs_learner(self) -> bool:
        """A game's own bot of that name comes first."""
        return LEARNER in self.plan.bots and LEARNER not in self.rules.bots

    def seated(self) -> list[Bot | type]:
        """The bot of each seat."""
        return [self.bot(name) for name in self.plan.bots]

    def bot(self, name: str) -> Bot | type:
        return self.learner.bot if self.learner and name not in self.rules.bots else self.rules.bots[name]

    def table(self, seed: int, bots: Sequence[Bot | type]) -> Table:
        return Table(self.game, self.plan.players, seed=seed, bots=bots, max_rounds=self.plan.max_rounds)


def quiet_rules(game: Game) -> Rules:
    """The game's rules, with whatever they print on loading kept off standard output."""
    with redirect_stdout(sys.stderr):
        return load_rules(game)


@contextmanager
def playing(job: Job, why: str | None = None) -> Iterator[Callable[[Table, int], Outcome]]:
    """Yields `play(table, seed)`, which raises PnpError at the line where the game's Python fails.

    `why` says what such games are for, where `pnp play` could not show one again.
    """
    with guarded(job.rules) as guard, redirect_stdout(sys.stderr):

        def play(table: Table, seed: int) -> Outcome:
            try:
                return guard.run(table, seed)
            except (Exception, SystemExit) as error:
                if why is None:
                    when, hint = moment(table, seed), f"watch it happen: {job.plan.command(seed)}"
                else:
                    when = f"{f'in round {table.round} of' if table.round else 'while setting up'} a game {why}"
                    hint = (
                        "any option that is offered may be taken; `pnp simulate --bot random` may show a game to watch"
                    )
                raise rules_fault(error, job.game, when, hint) from None

        yield play
