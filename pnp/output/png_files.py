"""Writes many PNGs on every core.

This process writes each batch as a PDF, and helpers turn those into images. Helpers are fresh interpreters that read
from a pipe. So nothing depends on fork, and a script that calls pnp is not run again in each, as it would be under
multiprocessing. This process draws too, and redraws any batch that a helper fails at, so errors surface in one place.
"""

from __future__ import annotations

import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from pnp.draw.geometry import Contour
from pnp.draw.shapes import Page
from pnp.draw.shapes import Path as Outline
from pnp.model.colour import BLACK
from pnp.output.lowering.encoded import Encoded
from pnp.output.pdf import as_pdf, new_bitmaps
from pnp.output.png_helper import DONE, PngSheet, draw
from pnp.progress import Progress, no_progress
from pnp.resources import usable_cores
from pnp.units import Pixels

# Pixels in a batch. Large batches share the cost of embedding fonts; small ones at the end keep every core busy.
_LEAST, _MOST = 2_000_000, 24_000_000
_WORTH_A_HELPER = 8_000_000
_MOST_A_CORE = 4
_PICTURED = 8
"""A pixel counts this many times where there are pictures, whose bare pixels are in the batch's PDF."""
_PICTURED_AT_ONCE = _PICTURED * 20_000_000
"""One sheet for Tabletop Simulator, which takes about 400 MB. Its pictures are still prepared on every core."""
_MANY_PICTURES = 20
_HELPER = "import sys; sys.path[:] = sys.argv[1:]; from pnp.output.png_helper import serve; serve()"

_Draw = Callable[[bytes, Sequence[PngSheet]], None]


class Shot(NamedTuple):
    """One image to write."""

    page: Page
    pixels: Pixels
    path: Path
    dpi: float
    outline: tuple[Contour, ...] | None = None
    """Where given, all outside it is clear."""

    cached_as: str = ""
    """Set by `save_pngs` for one with pictures, which is worth keeping."""

    @property
    def area(self) -> int:
        return self.pixels[0] * self.pixels[1] * (_PICTURED if self.cached_as else 1)


def save_pngs(shots: Sequence[Shot], jobs: int | None, progress: Progress, max_dpi: float = 0) -> None:
    """The files are the same whatever the number of `jobs`. Pictures are as fine as their image, or as `max_dpi`."""
    cores, total = usable_cores(), len(shots)
    bitmaps = new_bitmaps(jobs)
    done: list[Shot] = []
    fresh = []
    for shot in shots:
        page = bitmaps.fitted(shot.page, shot.pixels, max_dpi)
        if page is not shot.page:
            looks = bitmaps.recipes.digest((page.size, page.shapes, shot.pixels, shot.dpi, shot.outline))
            shot = shot._replace(page=page, cached_as=bitmaps.cache_key(f"png {looks}"))
        if shot.cached_as and (stored := bitmaps.cache.get(shot.cached_as)):
            progress("Drawing images", len(done), total)
            shot.path.write_bytes(stored)
            done.append(shot)
        else:
            fresh.append(shot)
    area = sum(shot.area for shot in fresh)
    processes = max(1, min(jobs or cores, _MOST_A_CORE * cores, len(fresh), 1 + area // _WORTH_A_HELPER))
    if largest := max((shot.area for shot in fresh if shot.cached_as), default=0):
        processes = max(1, min(processes, _PICTURED_AT_ONCE // largest))
    waiting = deque(_batches(sorted(fresh, key=lambda shot: -shot.area), processes))

    def run(batch: list[Shot], draw: _Draw, told: Progress = no_progress) -> None:
        def fetch(keys: Sequence[str]) -> Generator[Encoded, None, None]:
            return bitmaps.each(keys, "raw", progress=told if len(keys) >= _MANY_PICTURES else no_progress)

        sheets = [PngSheet(shot.pixels, shot.path, shot.dpi, bool(shot.outline)) for shot in batch]
        draw(as_pdf(list(_pages(batch)), fetch), sheets)
        for shot in batch:
            if shot.cached_as:
                bitmaps.cache.put(shot.cached_as, shot.path.read_bytes())
        done.extend(batch)

    def draw_here() -> None:
        while batch := _take(waiting):
            progress("Drawing images", len(done), total)
            run(batch, draw, progress)

    with ExitStack() as stack:
        helpers = [stack.enter_context(_helper(waiting, run)) for _ in range(processes - 1)]
        draw_here()
        for helper in filter(None, helpers):
            helper.join()
    draw_here()


def _pages(batch: Sequence[Shot]) -> Iterator[Page]:
    for shot in batch:
        yield shot.page
        if shot.outline:
            yield replace(shot.page, shapes=[Outline(shot.outline, BLACK)])


def _batches(shots: Sequence[Shot], processes: int) -> Iterator[list[Shot]]:
    left = sum(shot.area for shot in shots)
    batch: list[Shot] = []
    area = 0
    for shot in shots:
        batch.append(shot)
        area += shot.area
        if area >= min(_MOST, max(_LEAST, left // (2 * processes - 1))) or area == left:
            yield batch
            batch, left, area = [], left - area, 0


def _take(waiting: deque[list[Shot]]) -> list[Shot]:
    try:
        return waiting.popleft()
    except IndexError:
        return []


@contextmanager
def _helper(waiting: deque[list[Shot]], run: Callable[[list[Shot], _Draw], None]) -> Iterator[Thread | None]:
    """A process and the thread that feeds it; None where the system starts no process."""
    # -P keeps the current folder, which may be a stranger's game, off the import path.
    command = [sys.executable or "", "-P", "-c", _HELPER, *map(str, sys.path)]
    try:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    except OSError:
        process = None
    if process is None:
        yield None
        return
    thread = Thread(target=_feed, args=(process, waiting, run), daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        process.kill()
        thread.join()
        with suppress(OSError):
            process.__exit__(None, None, None)
        process.wait()


def _feed(
    process: subprocess.Popen[bytes], waiting: deque[list[Shot]], run: Callable[[list[Shot], _Draw], None]
) -> None:
    def draw_there(pdf: bytes, sheets: Sequence[PngSheet]) -> None:
        assert process.stdin and process.stdout
        pickle.dump((pdf, sheets), process.stdin, pickle.HIGHEST_PROTOCOL)
        process.stdin.flush()
        if process.stdout.read(1) != DONE:
            raise ChildProcessError

    assert process.stdout
    if process.stdout.read(1) != DONE:
        return
    while batch := _take(waiting):
        try:
            run(batch, draw_there)
        except Exception:  # The main thread will meet it again, if it is no fault of the helper's.
            waiting.append(batch)
            return
