"""Writes many PNGs on every core.

Helpers are fresh interpreters that read batches from a pipe. So nothing depends on fork, and a script that calls pnp
is not run again in each, as it would be under multiprocessing. This process draws too, and redraws any batch that a
helper fails at, so that errors surface in one place.
"""

from __future__ import annotations

import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from pnp.draw.geometry import Contour
from pnp.draw.shapes import Page
from pnp.draw.shapes import Path as Outline
from pnp.model.colour import BLACK
from pnp.output.png import as_pdf, render
from pnp.resources import usable_cores
from pnp.units import Pixels

# Pixels in a batch. Large batches share the cost of embedding fonts; small ones at the end keep every core busy.
_LEAST, _MOST = 2_000_000, 24_000_000
_WORTH_A_HELPER = 8_000_000
_MOST_A_CORE = 4
_DONE = b"."
_HELPER = "import sys; sys.path[:] = sys.argv[1:]; from pnp.output.png_files import serve; serve()"


class Shot(NamedTuple):
    """One image to write."""

    page: Page
    pixels: Pixels
    path: Path
    dpi: float
    outline: tuple[Contour, ...] | None = None
    """Where given, all outside it is clear."""

    @property
    def area(self) -> int:
        return self.pixels[0] * self.pixels[1]


def save_pngs(shots: Sequence[Shot], jobs: int | None, progress: Callable[[str, int, int], None]) -> None:
    """The files are the same whatever the number of `jobs`."""
    area = sum(shot.area for shot in shots)
    cores = usable_cores()
    processes = max(1, min(jobs or cores, _MOST_A_CORE * cores, len(shots), 1 + area // _WORTH_A_HELPER))
    waiting = deque(_batches(sorted(shots, key=lambda shot: -shot.area), processes))
    done: list[Shot] = []

    def draw_here() -> None:
        while batch := _take(waiting):
            progress("Drawing images", len(done), len(shots))
            _draw(batch)
            done.extend(batch)

    with ExitStack() as stack:
        helpers = [stack.enter_context(_helper(waiting, done)) for _ in range(processes - 1)]
        draw_here()
        for helper in filter(None, helpers):
            helper.join()
    draw_here()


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
def _helper(waiting: deque[list[Shot]], done: list[Shot]) -> Iterator[Thread | None]:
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
    thread = Thread(target=_feed, args=(process, waiting, done), daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        process.kill()
        thread.join()
        with suppress(OSError):
            process.__exit__(None, None, None)
        process.wait()


def _feed(process: subprocess.Popen[bytes], waiting: deque[list[Shot]], done: list[Shot]) -> None:
    assert process.stdin and process.stdout
    batch: list[Shot] = []
    with suppress(OSError):
        while process.stdout.read(1) == _DONE:
            done.extend(batch)
            if not (batch := _take(waiting)):
                return
            pickle.dump(batch, process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
    if batch:
        waiting.append(batch)


def serve() -> None:
    """A helper's life: say that it is ready, draw a batch, and again, until its pipe closes."""
    while True:
        sys.stdout.buffer.write(_DONE)
        sys.stdout.buffer.flush()
        _draw(pickle.load(sys.stdin.buffer))


def _draw(batch: Sequence[Shot]) -> None:
    from PIL.ImageOps import invert

    pages, sizes = [], []
    for shot in batch:
        masks = [replace(shot.page, shapes=[Outline(shot.outline, BLACK)])] if shot.outline else []
        pages += [shot.page, *masks]
        sizes += [shot.pixels] * (1 + len(masks))
    images = render(as_pdf(pages), sizes)
    for shot in batch:
        image = next(images)
        if shot.outline:
            image.putalpha(invert(next(images).convert("L")))
        # Higher levels take half as long again, and save a twentieth of the size.
        image.save(shot.path, "PNG", dpi=(shot.dpi, shot.dpi), compress_level=1)
    images.close()
