"""The one thread that loads, checks and draws, since layout is not safe to share between threads."""

import time
from collections import OrderedDict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from threading import Condition, Timer
from typing import Any

from pnp.draw.shapes import Face
from pnp.model.request import Request
from pnp.output.png import face_page, rasterise
from pnp.preview.shelves import BLEED
from pnp.preview.snapshot import Snapshot
from pnp.preview.state import Query, page_state

_SLICE = 0.01
"""Seconds of checking between one waiting request and the next."""
_QUIET = 0.12
"""Seconds with no call for a picture, after which checking goes on."""
_NEWS_INTERVAL = 1.0
_KEPT_BYTES = 64_000_000


class Worker:
    """Its public methods may be called from any thread."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._thread = ThreadPoolExecutor(1, "pnp-preview")
        self._pictures: OrderedDict[object, bytes] = OrderedDict()
        self._news = Condition()
        self._edition = self._urgent = 0
        self._told = self._wanted = 0.0
        self._snapshot: Snapshot | None = None
        self.closed = False

    def reload(self, only_data: bool = False) -> None:
        """Read the game again. Where only data has changed, cards that look the same keep their pictures."""
        with self._first():
            self._thread.submit(self._reload, only_data).result()

    def state(self, query: Query) -> dict[str, Any]:
        return self._thread.submit(lambda: page_state(self._snapshot or self._reload(False), query)).result()

    def picture(self, shelf: str, index: int, back: bool, large: bool) -> bytes | None:
        """A JPEG, or None where there is no such side."""
        with self._first():
            return self._thread.submit(self._picture, shelf, index, back, large).result()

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

    def _reload(self, only_data: bool) -> Snapshot:
        if not only_data:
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
            Timer(_QUIET / 4, self._resume, [snapshot]).start()
        elif snapshot.checking:
            self._resume(snapshot)

    def _resume(self, snapshot: Snapshot) -> None:
        with suppress(RuntimeError):  # The worker has been closed.
            self._thread.submit(self._check, snapshot)

    def _picture(self, shelf_id: str, index: int, back: bool, large: bool) -> bytes | None:
        shelf = self._snapshot.shelves.get(shelf_id) if self._snapshot else None
        if not (self._snapshot and shelf and 0 <= index < len(shelf.items)):
            return None
        item = shelf.items[index]
        side = item.back if back else item.front
        with self._snapshot.surviving():
            if not (face := side() if side else None):
                return None
            # A fingerprint leaves out the running number.
            look = (face.fingerprint, len(shelf.items)) if item.card and face.fingerprint else shelf.revision
            key = (shelf_id, index, back, large, look)
            if key not in self._pictures:
                self._pictures[key] = _jpeg(face, BLEED if item.card else 0, large)
            self._pictures.move_to_end(key)
            picture = self._pictures[key]
            while sum(map(len, self._pictures.values())) > _KEPT_BYTES:
                self._pictures.popitem(last=False)
            return picture
        self._announce()
        return None


def _jpeg(face: Face, bleed: float, large: bool) -> bytes:
    page = face_page(face, bleed)
    density, longest = (14.0, 3000) if large else (6.5, 1400)  # Pixels to the millimetre, and in all.
    scale = min(density, longest / max(page.size))
    file = BytesIO()
    image = rasterise(page, *(max(1, round(side * scale)) for side in page.size))
    image.save(file, "JPEG", quality=95, subsampling=0)  # A PNG looks the same, and takes four times as long.
    return file.getvalue()
