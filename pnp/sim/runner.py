"""Plays the games of some plans, in this process or in several.

Games are cut into batches whose size depends only on their number, and batches are added up in order, so the result
is the same however many processes there are.
"""

import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pnp.diagnostics import Report, fault
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.model.request import Request
from pnp.resources import usable_cores
from pnp.sim.fingerprint import fingerprint
from pnp.sim.guard import guarded
from pnp.sim.plan import Plan
from pnp.sim.tally import Scorer, Tally
from pnp.table import Rules, Table, load_rules
from pnp.table.rules import moment, rules_fault

Progress = Callable[[str, int, int], None]

_WORTH_SHARING = 0.25
"""Seconds of play that repay starting more processes."""
_FIRST_BATCH = 8
"""Games enough to judge their speed by."""
_MOST_JOBS = 61
"""Windows can wait on no more."""


class Job(NamedTuple):
    game: Game
    rules: Rules
    plan: Plan


class _Batch(NamedTuple):
    job: int
    games: range


def quiet_rules(game: Game) -> Rules:
    """The game's rules, with whatever they print on loading kept off standard output."""
    with redirect_stdout(sys.stderr):
        return load_rules(game)


def play_batch(job: Job, games: range) -> Tally:
    game, rules, plan = job
    scorer, bots = Scorer(), plan.seated(rules)
    with guarded(rules) as guard, redirect_stdout(sys.stderr):
        for index in games:
            seed = plan.seed_of(index)
            table = Table(game, plan.players, seed=seed, bots=bots, max_rounds=plan.max_rounds)
            try:
                scorer.add(table, guard.run(table, seed), seed)
            except (Exception, SystemExit) as error:
                raise rules_fault(error, game, moment(table, seed), f"watch it happen: {plan.command(seed)}") from None
    return scorer.tally()


def run_jobs(jobs: Sequence[Job], processes: int | None, progress: Progress | None = None) -> list[Tally]:
    """A tally for each job. With `processes` None, every core is used if the work is long enough to gain by it."""
    batches = []
    for number, job in enumerate(jobs):
        games = job.plan.games
        starts = [0, *range(_FIRST_BATCH, games, min(200, max(_FIRST_BATCH, games // 50)))]
        batches += [_Batch(number, range(start, end)) for start, end in pairwise([*starts, games])]
    tallies = [Tally() for _ in jobs]
    done, total = 0, sum(job.plan.games for job in jobs)
    with closing(_played(jobs, batches, processes)) as played:
        for batch, tally in zip(batches, played, strict=True):
            tallies[batch.job].add(tally)
            done += len(batch.games)
            if progress:
                progress("Playing", done, total)
    return tallies


def _played(jobs: Sequence[Job], batches: list[_Batch], processes: int | None) -> Generator[Tally, None, None]:
    early = []
    if processes is None:
        started = time.perf_counter()
        first, *batches = batches
        early.append(play_batch(jobs[first.job], first.games))
        each = (time.perf_counter() - started) / len(first.games)
        processes = usable_cores() if each * sum(len(batch.games) for batch in batches) > _WORTH_SHARING else 1
    processes = min(processes, len(batches), _MOST_JOBS)
    if processes < 2:
        yield from early
        yield from (play_batch(jobs[batch.job], batch.games) for batch in batches)
        return
    # Nothing is yielded until the workers run: a progress bar starts a thread, and to fork after that is unsafe.
    with _shared(jobs, batches, processes) as tallies:
        yield from early
        yield from tallies


@contextmanager
def _shared(jobs: Sequence[Job], batches: list[_Batch], processes: int) -> Iterator[Iterator[Tally]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    prints = [fingerprint(job.game) for job in jobs]
    others = set(active_children())
    # Ctrl-C reaches every process; only this one should answer it.
    pool = ProcessPoolExecutor(processes, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        futures = deque(pool.submit(_work, jobs[number].plan, prints[number], games) for number, games in batches)
        yield (futures.popleft().result() for _ in batches)
    except BaseException as error:
        for worker in set(active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenProcessPool):
            hint = 'try --jobs 1; in a script, call pnp.simulate under `if __name__ == "__main__":`'
            raise fault("rules-error", "a process that was playing games stopped without a word", hint=hint) from None
        raise
    finally:
        pool.shutdown()


def _work(plan: Plan, expected: str, games: range) -> Tally:
    return play_batch(Job(*_reloaded(plan.request, expected), plan), games)


@lru_cache(maxsize=2)
def _reloaded(request: Request, expected: str) -> tuple[Game, Rules]:
    game = read_game(request)
    Report(game.diagnostics).raise_errors()
    if fingerprint(game) != expected:
        raise fault("game-changed", f"the files of {game.title} have changed since it was loaded", hint="run it again")
    return game, quiet_rules(game)
