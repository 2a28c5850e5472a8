"""Drags a title about in `pnp edit`, in Chromium, and times what the designer waits for."""

from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from benchmarks.lists import write_list

if TYPE_CHECKING:
    from playwright.sync_api import Page

HEADER = ("Deck of 200 cards", "Outline", "True picture", "Slowest", "Server's CPU")

_CARDS, _DRAGS_A_RUN = 200, 4
_DECKS = {"`plain`, text alone": ("plain", 0), "`fantasy`, with photographs": ("fantasy", 20)}
_QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
_PICTURE = ".viewport .pictures img:last-child"

# Each time runs from the browser's own stamp on an event to the start of the frame that shows its result.
_STOPWATCH = """() => {
  const shown = (selector, since) => new Promise((done) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => done(performance.now() - since));
    });
    watcher.observe(document.querySelector(selector), { childList: true });
  });
  addEventListener("pointermove", (event) => (window.outline = shown(".viewport .overlay", event.timeStamp)), true);
  addEventListener("pointerup", (event) => (window.picture = shown(".viewport .pictures", event.timeStamp)), true);
}"""


class _Drag(NamedTuple):
    """In milliseconds."""

    outline: float
    picture: float
    cpu: float


def editing(scratch: Path, runs: int) -> Iterator[tuple[str, ...]]:
    """A row under HEADER for each deck. Its figures are medians, but for the slowest picture."""
    from playwright.sync_api import sync_playwright  # Here, as it would add to the peak memory of every other job.

    with sync_playwright() as driver:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = driver.chromium.launch(executable_path=chromium, args=_QUIET.split())
        for name, (look, photographs) in _DECKS.items():
            (folder := scratch / f"editing-{look}").mkdir()
            write_list(folder / "main.csv", _CARDS, photographs)
            (folder / "game.toml").write_text(f'[decks.main]\ntemplate = "{look}"\nback = "sigil-back"\n', "utf-8")
            with (
                _editor(folder) as (address, server),
                browser.new_page(viewport={"width": 1440, "height": 900}) as page,
            ):
                page.goto(address)
                page.get_by_role("link", name="Edit").first.click()
                page.get_by_role("option", name="title", exact=True).click()
                page.wait_for_selector(_PICTURE)
                page.evaluate(_STOPWATCH)
                drags = [_drag(page, folder, server, number) for number in range(runs * _DRAGS_A_RUN)]
            outline, picture, cpu = map(statistics.median, zip(*drags, strict=True))
            figures = (f"{figure:.0f} ms" for figure in (outline, picture, max(drag.picture for drag in drags), cpu))
            yield name, *figures


@contextmanager
def _editor(folder: Path) -> Iterator[tuple[str, int]]:
    """The page's address, and the server's process."""
    command = [sys.executable, "-m", "pnp", "edit", "--game", ".", "--port", "0", "--no-open", "--json"]
    environment = os.environ | {"PNP_CACHE": str(folder.with_name("editing-cache"))}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            assert process.stdout
            yield json.loads("".join(iter(process.stdout.readline, "}\n")) + "}")["url"], process.pid
        finally:
            process.terminate()


def _drag(page: Page, folder: Path, server: int, number: int) -> _Drag:
    """The rests between drags differ, so that some end while the last is still being checked."""
    page.wait_for_timeout(200 * (1 + number % _DRAGS_A_RUN))
    box, before = page.locator(".outline.chosen").first.bounding_box(), _saved(folder)
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + (30 if number % 2 else 40) * (-1) ** number, steps=4)
    outline = page.evaluate("window.outline")
    page.mouse.up()
    started = _cpu(server)
    picture = page.evaluate("window.picture")
    cpu = _cpu(server) - started
    if _saved(folder) == before:
        raise SystemExit("a drag changed no file")
    return _Drag(outline, picture, cpu)


def _saved(folder: Path) -> list[bytes]:
    return [path.read_bytes() for path in sorted(folder.rglob("*.toml"))]


def _cpu(process: int) -> float:
    """The milliseconds that a process has worked."""
    ticks = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return 1000 * sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
