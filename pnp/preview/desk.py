"""The one thread that loads, checks and draws, since layout is not safe to share between threads."""

import time
from collections import OrderedDict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from threading import Condition, Timer
from typing import Any

from pnp.layout.shapes import Face
from pnp.model.request import Request
from pnp.output.png import face_page, rasterise
from pnp.preview.proof import Proof
from pnp.preview.shelves import BLEED
from pnp.preview.state import Query, page_state

_SLICE = 0.01
"""Seconds of checking between one waiting request and the next."""
_QUIET = 0.12
"""Seconds with no call for a picture, after which checking goes on."""
_NEWS_INTERVAL = 1.0
_KEPT_BYTES = 64_000_000


class Desk:
    """Its public methods may be called from any thread."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._worker = ThreadPoolExecutor(1, "pnp-preview")
        self._pictures: OrderedDict[object, bytes] = OrderedDict()
        self._news = Condition()
        self._edition = self._urgent = 0
        self._told = self._wanted = 0.0
        self._proof: Proof | None = None
        self.closed = False

    def reload(self, only_data: bool = False) -> None:
        """Read the game again. Where only data has changed, cards that look the same keep their pictures."""
        with self._first():
            self._worker.submit(self._reload, only_data).result()

    def state(self, query: Query) -> dict[str, Any]:
        return self._worker.submit(lambda: page_state(self._proof or self._reload(False), query)).result()

    def picture(self, shelf: str, index: int, back: bool, large: bool) -> bytes | None:
        """A JPEG, or None where there is no such side."""
        with self._first():
            return self._worker.submit(self._picture, shelf, index, back, large).result()

    def wait(self, seen: int, timeout: float) -> int:
        """The number of the latest change to the state, as soon as it differs from `seen`."""
        with self._news:
            self._news.wait_for(lambda: self._edition != seen or self.closed, timeout)
            return self._edition

    def close(self) -> None:
        self.closed = True
        self._announce()
        self._worker.shutdown(cancel_futures=True)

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

    def _reload(self, only_data: bool) -> Proof:
        if not only_data:
            self._pictures.clear()
        # Revisions are in the pictures' addresses, so they must differ from those of an earlier run.
        revision = self._proof.revision + 1 if self._proof else time.time_ns() // 1_000_000
        self._proof = proof = Proof(self._request, revision, self._proof, self._needed)
        self._announce()
        self._check(proof)
        return proof

    def _check(self, proof: Proof) -> None:
        if proof is not self._proof:
            return
        deadline, changed = time.monotonic() + _SLICE, False
        while proof.checking and time.monotonic() < deadline and not self._needed():
            changed |= proof.step()
        if changed or time.monotonic() > self._told + _NEWS_INTERVAL:
            self._announce()
        if proof.checking and self._needed():
            Timer(_QUIET / 4, self._resume, [proof]).start()
        elif proof.checking:
            self._resume(proof)

    def _resume(self, proof: Proof) -> None:
        with suppress(RuntimeError):  # The desk has been closed.
            self._worker.submit(self._check, proof)

    def _picture(self, shelf_id: str, index: int, back: bool, large: bool) -> bytes | None:
        shelf = self._proof.shelves.get(shelf_id) if self._proof else None
        if not (self._proof and shelf and 0 <= index < len(shelf.exhibits)):
            return None
        exhibit = shelf.exhibits[index]
        side = exhibit.back if back else exhibit.front
        with self._proof.surviving():
            if not (face := side() if side else None):
                return None
            # A fingerprint leaves out the running number.
            look = (face.fingerprint, len(shelf.exhibits)) if exhibit.card and face.fingerprint else shelf.revision
            key = (shelf_id, index, back, large, look)
            if key not in self._pictures:
                self._pictures[key] = _jpeg(face, BLEED if exhibit.card else 0, large)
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
