"""Shares out the time of a balance run, and plays its games.

Work is planned by counting (see `pnp.sim.pace`), so one seed gives one result. The clock or Ctrl+C can cut it short.
"""

import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple, TypeVar

from pnp.progress import Progress
from pnp.sim.job import Job
from pnp.sim.pace import SECOND
from pnp.sim.workers import Workers

R = TypeVar("R")

_A_MINUTE = 48 * SECOND
"""The work planned for each minute: a little less than one core does."""
_A_BATCH = 0.2 * SECOND
_FEWEST, _MOST = 4, 500
"""Games in a batch."""
_MARGIN = 0.92
"""The share of the time that games may take. The rest is for finishing."""
_LEAST_STAGE = 0.02


class Share(NamedTuple):
    """What one stage may spend."""

    work: float
    until: float
    """By `time.monotonic`."""


class Games(NamedTuple):
    numbers: range
    each: float
    """The work of one."""


class _Batch:
    """The numbers of some games, which end early once the time is up. A changed game may be far longer than planned."""

    def __init__(self, numbers: range, until: float) -> None:
        self._numbers, self._until = numbers, until

    def __iter__(self) -> Iterator[int]:
        for number in self._numbers:
            yield number
            if time.monotonic() > self._until:
                return


class Bench:
    def __init__(self, workers: Workers, minutes: float, progress: Progress | None) -> None:
        self.workers, self._progress = workers, progress
        self._work, self._end = minutes * _A_MINUTE, time.monotonic() + minutes * 60 * _MARGIN
        self._left, self._least_time = 1.0, min(minutes, 10) * 60 * _LEAST_STAGE
        self._done = self._seconds = 0.0
        """The work done in batches so far, and the time that it took."""
        self.interrupted = False
        self.cut = False
        """Whether any stage ran out of time before its work was done."""

    def take(self, fraction: float) -> Share:
        """A fraction of the work that is left. A stage may overrun its part of the time by half."""
        work, now = self._work * self._left * fraction, time.monotonic()
        if self.cut and self._seconds:  # This machine is slower than planned for, so plan by its own speed.
            work = min(work, max(0.0, self._end - now) * fraction * self._done / self._seconds)
        self._left *= 1 - fraction
        return Share(work, now + (self._end - now) * min(1.0, 1.5 * fraction))

    @staticmethod
    def early(share: Share, fraction: float) -> Share:
        """The same share, ending after a fraction of the time that it has left."""
        now = time.monotonic()
        return Share(share.work, now + (share.until - now) * fraction)

    def give_back(self, work: float) -> None:
        """Work that a stage did not need."""
        self._left += max(0.0, work) / self._work

    @contextmanager
    def within(self, fraction: float) -> Iterator[None]:
        """For the time of the block, only this fraction of what is left can be taken."""
        end, kept, now = self._end, self._left * (1 - fraction), time.monotonic()
        self._end, self._left = now + (end - now) * fraction, self._left * fraction
        try:
            yield
        finally:
            self._end, self._left = end, self._left + kept

    @property
    def spent(self) -> bool:
        """Whether there is no time for another stage that could be done without."""
        late = time.monotonic() > self._end - self._least_time
        self.cut |= late
        return late or self.interrupted

    def overdue(self, share: Share) -> bool:
        """Whether the stage must stop."""
        late = time.monotonic() > share.until
        self.cut |= late
        return late or self.interrupted

    def tell(self, stage: str, done: int, total: int) -> None:
        try:
            if self._progress:
                self._progress(stage, done, total)
        except KeyboardInterrupt:
            self.interrupted = True

    def gather(
        self, stage: str, work: Callable[[Job, Iterable[int]], R], job: Job, games: Games, share: Share
    ) -> Iterator[R]:
        """The result of each batch of games in order, for as long as there is time. There is always one game."""
        numbers, done = games.numbers, 0
        size = max(_FEWEST, min(_MOST, int(_A_BATCH / games.each) // _FEWEST * _FEWEST))
        batches = (_Batch(numbers[start : start + size], share.until) for start in range(0, len(numbers), size))
        started = time.monotonic()
        with closing(self.workers.map(work, ((job, batch) for batch in batches))) as results:
            for result in results:
                yield result
                done = min(len(numbers), done + size)
                self.tell(stage, done, len(numbers))
                if self.overdue(share):
                    break
        self._done, self._seconds = self._done + done * games.each, self._seconds + time.monotonic() - started

    @contextmanager
    def catching_ctrl_c(self) -> Iterator[None]:
        """The first Ctrl+C sets `interrupted`, so that the run winds up. A second stops it as usual."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        usual = signal.getsignal(signal.SIGINT)

        def wind_up(*_: object) -> None:
            self.interrupted = True
            signal.signal(signal.SIGINT, usual)

        if usual is signal.default_int_handler:
            signal.signal(signal.SIGINT, wind_up)
        try:
            yield
        finally:
            if usual is signal.default_int_handler:
                signal.signal(signal.SIGINT, usual)
