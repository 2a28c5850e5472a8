"""Other processes, which do pieces of a job and end when this one does."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pnp.diagnostics import Report, fault
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.model.request import Request
from pnp.resources import usable_cores
from pnp.sim.fingerprint import fingerprint
from pnp.sim.job import Job, quiet_rules
from pnp.sim.learner.policy import Learner
from pnp.sim.plan import BadOption, Plan
from pnp.table import Rules

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

A = TypeVar("A")
R = TypeVar("R")

_MOST_JOBS = 61
"""Windows can wait on no more."""
_AHEAD = 3
"""Tasks handed out for each process, so that none waits and little is lost by stopping early."""


class Workers:
    """A context manager. Until `start` is called, and with one process, all work is done in this process.

    `processes` is None for one a core.
    """

    def __init__(self, processes: int | None) -> None:
        if processes is not None and processes < 1:
            raise BadOption("--jobs", "give 1 or more")
        self.asked = processes
        self._number = min(processes or usable_cores(), _MOST_JOBS)
        self._pool: ProcessPoolExecutor | None = None
        self._others: set[Any] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            from multiprocessing import active_children

            for worker in set(active_children()) - self._others:
                worker.terminate()
            self._pool.shutdown(cancel_futures=True)

    def start(self, most: int = _MOST_JOBS) -> None:
        """Call it before any progress is shown: a progress bar starts a thread, and to fork after that is unsafe."""
        self._number = self._number if self._pool else min(self._number, most)
        if self._pool is None and self._number > 1:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import active_children

            self._others = set(active_children())
            self._pool = ProcessPoolExecutor(self._number, initializer=_enlist)
            self._pool.submit(int)

    def map(self, work: Callable[[Job, A], R], tasks: Iterable[tuple[Job, A]]) -> Generator[R, None, None]:
        """`work(job, argument)` for each task, in order. `work` must be one that can be pickled."""
        if self._pool is None:
            yield from (work(*task) for task in tasks)
            return
        from concurrent.futures.process import BrokenProcessPool

        submit, printed = self._pool.submit, lru_cache(maxsize=None)(fingerprint)
        sent = (submit(_work, work, job.plan, printed(job.game), job.learner, argument) for job, argument in tasks)
        waiting: deque[Any] = deque()
        try:
            waiting.extend(islice(sent, _AHEAD * self._number))
            while waiting:
                result = waiting.popleft().result()
                waiting.extend(islice(sent, 1))
                yield result
        except BrokenProcessPool:
            hint = 'try --jobs 1; in a script, call pnp under `if __name__ == "__main__":`'
            raise fault("rules-error", "a process that was playing games stopped without a word", hint=hint) from None
        finally:
            for future in waiting:
                future.cancel()


def _enlist() -> None:
    """Ctrl-C reaches every process, and only the parent should answer it. A parent that is killed can tell nobody."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _work(work: Callable[[Job, A], R], plan: Plan, expected: str, learner: Learner | None, argument: A) -> R:
    return work(Job(*_reloaded(plan.request, expected), plan, learner), argument)


@lru_cache(maxsize=8)
def _reloaded(request: Request, expected: str) -> tuple[Game, Rules]:
    game = read_game(request)
    Report(game.diagnostics).raise_errors()
    if fingerprint(game) != expected:
        raise fault("game-changed", f"the files of {game.title} have changed since it was loaded", hint="run it again")
    return game, quiet_rules(game)
