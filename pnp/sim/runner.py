"""Plays the games of some plans, in this process or in several.

Games are cut into batches whose size depends only on their number, and batches are added up in order, so the result
is the same however many processes there are.
"""

import time
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from pnp.progress import Progress
from pnp.sim.job import Job, playing
from pnp.sim.tally import Scorer, Tally
from pnp.sim.workers import Workers
from pnp.table.rules import moment, rules_fault

_WORTH_SHARING = 0.25
"""Seconds of play that repay starting more processes."""
_FIRST_BATCH = 8
"""Games enough to judge their speed by."""


def play_batch(job: Job, games: Iterable[int]) -> Tally:
    scorer, bots = Scorer(), job.seated()
    with playing(job) as play:
        for index in games:
            seed = job.plan.seed_of(index)
            table = job.table(seed, bots)
            outcome = play(table, seed)
            try:
                scorer.add(table, outcome, seed)
            except Exception as error:  # The rules may have counted something that cannot be counted.
                raise rules_fault(error, job.game, moment(table, seed)) from None
    return scorer.tally()


def run_jobs(jobs: Sequence[Job], workers: Workers, progress: Progress | None = None) -> list[Tally]:
    """A tally for each job. Where no number of processes was asked for, more start only if the work repays it."""
    batches = []
    for number, job in enumerate(jobs):
        games = job.plan.games
        starts = [0, *range(_FIRST_BATCH, games, min(200, max(_FIRST_BATCH, games // 50)))]
        batches += [(number, range(start, end)) for start, end in pairwise([*starts, games])]
    tasks = [(jobs[number], games) for number, games in batches]
    done, total = 0, sum(job.plan.games for job in jobs)
    early, worthwhile = [], True
    if workers.asked is None:
        started = time.perf_counter()
        early.append(play_batch(*tasks.pop(0)))
        first = len(batches[0][1])
        worthwhile = (time.perf_counter() - started) / first * (total - first) > _WORTH_SHARING
    if worthwhile:
        workers.start(len(tasks))
    tallies = [Tally() for _ in jobs]
    for (number, played), tally in zip(batches, chain(early, workers.map(play_batch, tasks)), strict=True):
        tallies[number].add(tally)
        done += len(played)
        if progress:
            progress("Playing", done, total)
    return tallies
