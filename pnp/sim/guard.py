"""Keeps a game's own Python from spoiling a run by using `random` or by looping for ever."""

import random
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from pnp.table import Outcome, Rules, Table

STALL_SECONDS = 10.0
"""Processor time in which a game must roll a die, ask a choice or start a round."""


class Guard:
    def __init__(self, rules: Rules) -> None:
        self._play, self._seeding = rules.play, rules._may_use_random
        self._table: Table | None = None
        self._last_seen: tuple[Table, int, int] | None = None

    def run(self, table: Table, seed: int) -> Outcome:
        if self._seeding:  # Rules that use the `random` module then repeat too. It is a twentieth of a short game.
            random.seed(seed)
        self._table = table
        try:
            return table.run(self._play)
        finally:
            self._table = None

    def _look(self, *_: object) -> None:
        before, table = self._last_seen, self._table
        self._last_seen = (table, table.round, table._steps) if table else None
        if table and before == self._last_seen:
            raise TimeoutError(f"no die, choice or new round for {STALL_SECONDS:g} seconds, so this loop seems endless")


@contextmanager
def guarded(rules: Rules) -> Iterator[Guard]:
    guard = Guard(rules)
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGVTALRM, signal.signal(signal.SIGVTALRM, guard._look))
            stack.callback(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
            signal.setitimer(signal.ITIMER_VIRTUAL, STALL_SECONDS, STALL_SECONDS)
        yield guard
