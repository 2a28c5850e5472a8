"""The one thread that loads, checks and draws, since layout is not safe to share between threads."""

import gc
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Condition, Timer
from typing import Any, TypeVar

from pnp.model.request import Request
from pnp.preview.pictures import Pictures, Wanted
from pnp.preview.snapshot import Snapshot
from pnp.preview.state import Query, page_state
from pnp.preview.watch import Stamp, only_data, stamp

Result = TypeVar("Result")

_SLICE = 0.01
"""Seconds of checking between one waiting request and the next."""
_QUIET = 0.12
"""Seconds with no call for a picture, after which checking goes on."""
_NEWS_INTERVAL = 1.0
_IDLE, _MOST_UNSWEPT = 2.0, 10
"""Earlier snapshots are swept away after this many seconds with no request, or once this many have been checked."""


class Worker:
    """Its public methods may be called from any thread."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._thread = ThreadPoolExecutor(1, "pnp-preview")
        self._pictures = Pictures()
        self._written: dict[Path, Stamp] = {}
        self._news = Condition()
        self._edition = self._urgent = self._unswept = 0
        self._told = self._wanted = 0.0
        self._snapshot: Snapshot | None = None
        self.closed = False

    def reload(self, written: Collection[Path] = ()) -> int:
        """Reads the game again, and gives the new revision.

        `written` are the files that the caller has just changed. The watch will tell of them too, to no effect.
        """
        self._written.update({path.resolve(): stamp(path) for path in written})
        with self._first():
            return self._thread.submit(self._reload, only_data(written)).result().revision

    def notice(self, saved: Collection[Path]) -> None:
        """For the watch: reads the game again, unless `reload` has read these very saves. With none, it always does."""
        if not saved or any(self._written.get(path.resolve(), False) != stamp(path) for path in saved):
            self._written.clear()
            with self._first():
                self._thread.submit(self._reload, only_data(saved)).result()

    def run(self, work: Callable[[Snapshot], Result]) -> Result:
        """What `work` makes of the latest save, on the worker's thread and ahead of the checks. It may raise."""
        with self._first():
            return self._thread.submit(lambda: work(self._latest())).result()

    def state(self, query: Query) -> dict[str, Any]:
        return self._thread.submit(lambda: page_state(self._latest(), query)).result()

    def picture(self, wanted: Wanted) -> bytes | None:
        """A JPEG, or None where there is no such side."""
        return self.run(lambda snapshot: self._picture(snapshot, wanted))

    def wait(self, seen: int, timeout: float) -> int:
        """The number of the latest change to the state, as soon as it differs from `seen`."""
        with self._news:
            self._news.wait_for(lambda: self._edition != seen or self.closed, timeout)
            return self._edition

    def close(self) -> None:
        self.closed = True
        self._announce()
        self._thread.shutdown(cancel_futures=True)

    @contextmanager
    def _first(self) -> Iterator[None]:
        """Checking stands aside for this work, and for a moment after, as more tends to follow."""
        with self._news:
            self._urgent += 1
        try:
            yield
        finally:
            with self._news:
                self._urgent, self._wanted = self._urgent - 1, time.monotonic()

    def _needed(self) -> bool:
        return self.closed or self._urgent > 0 or time.monotonic() < self._wanted + _QUIET

    def _announce(self) -> None:
        with self._news:
            self._edition, self._told = self._edition + 1, time.monotonic()
            self._news.notify_all()

    def _latest(self) -> Snapshot:
        return self._snapshot or self._reload(False)

    def _reload(self, same_looks: bool) -> Snapshot:
        """With `same_looks`, only data has changed, so cards whose fingerprints hold keep their pictures."""
        if not same_looks:
            self._pictures.clear()
        # Revisions are in the pictures' addresses, so they must differ from those of an earlier run.
        revision = self._snapshot.revision + 1 if self._snapshot else time.time_ns() // 1_000_000
        self._snapshot = snapshot = Snapshot(self._request, revision, self._snapshot, self._needed)
        self._announce()
        self._check(snapshot)
        return snapshot

    def _check(self, snapshot: Snapshot) -> None:
        if snapshot is not self._snapshot:
            return
        deadline, changed = time.monotonic() + _SLICE, False
        while snapshot.checking and time.monotonic() < deadline and not self._needed():
            changed |= snapshot.step()
        if changed or time.monotonic() > self._told + _NEWS_INTERVAL:
            self._announce()
        if snapshot.checking and self._needed():
            self._later(_QUIET / 4, self._check, snapshot)
        elif snapshot.checking:
            self._submit(self._check, snapshot)
        else:
            self._unswept += 1
            self._later(_IDLE * (self._unswept < _MOST_UNSWEPT), self._sweep, snapshot)

    def _sweep(self, snapshot: Snapshot) -> None:
        """A snapshot is full of cycles, which pnp's command seldom collects, and collecting holds up every thread."""
        if snapshot is not self._snapshot:
            return
        if self._unswept < _MOST_UNSWEPT and time.monotonic() < self._wanted + _IDLE:
            self._later(_IDLE, self._sweep, snapshot)
        else:
            gc.collect()
            self._unswept = 0

    def _later(self, seconds: float, work: Callable[[Snapshot], None], snapshot: Snapshot) -> None:
        timer = Timer(seconds, self._submit, [work, snapshot])
        timer.daemon = True
        timer.start()

    def _submit(self, work: Callable[[Snapshot], None], snapshot: Snapshot) -> None:
        with suppress(RuntimeError):  # The worker has been closed.
            self._thread.submit(work, snapshot)

    def _picture(self, snapshot: Snapshot, wanted: Wanted) -> bytes | None:
        with snapshot.surviving():
            return self._pictures.get(snapshot, wanted)
        self._announce()
        return None
