"""One card's strength in each version of a sweep, for `pnp simulate`."""

import math

from pnp.diagnostics import PnpError
from pnp.progress import Progress
from pnp.sim.balance.bench import Bench, Share
from pnp.sim.balance.design import survey
from pnp.sim.balance.evidence import Evidence
from pnp.sim.job import Job
from pnp.sim.stats import Estimate
from pnp.sim.tally import Thing
from pnp.sim.workers import Workers

_SURVEY = 40
_A_GAME = 4000
"""It only sets the size of a batch, so the rules need not be timed."""


def strength_in(job: Job, card: Thing, workers: Workers, progress: Progress | None) -> Estimate | None:
    """From as many games again as the plan has. None where the card cannot be measured."""
    bench = Bench(workers, math.inf, None)
    try:
        design = survey(job, range(min(_SURVEY, job.plan.games)))
        if card not in design.columns:
            return None
        evidence = Evidence(job, design, None, a_game=_A_GAME)
        if progress:
            progress(f"Trying {card[1]}", 0, 1)
        evidence.try_cards(bench, Share(math.inf, math.inf), job.plan.games, "")
    except PnpError:
        return None  # Rules that fail only when a card is taken by lot have still been played as asked.
    return next((Estimate(own.strength, own.low, own.high) for own in evidence.ranking.cards if own.key == card), None)
