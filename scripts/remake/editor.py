"""The pictures of the editor and the preview, taken in Chromium."""

import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from pnp.draw.fonts import bundled_font
from pnp.model.request import Request
from pnp.preview.running import previewing
from scripts.remake.figures import ROOT

_QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
# The page is set in the system's font. One of pnp's own makes the picture the same on every machine.
_SET_FONT = """async (faces) => {
  for (const [weight, data] of Object.entries(faces)) {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    document.fonts.add(await new FontFace("Pinned", bytes, { weight }).load());
  }
  document.body.style.fontFamily = "Pinned";
}"""
_DRAWN = "pictures => [...document.querySelectorAll(pictures)].filter((image) => image.naturalWidth).length >= 3"
_PATIENCE = 120_000


@contextmanager
def _page(game: str, editable: bool, width: int, height: int, view: str = "") -> Iterator[Page]:
    faces = {
        weight: b64encode(bundled_font(None, bold).path.read_bytes()).decode()
        for weight, bold in (("400", False), ("700", True))
    }
    with previewing(Request(game), port=0, editable=editable) as address, sync_playwright() as driver:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = driver.chromium.launch(executable_path=chromium, args=_QUIET.split())
        page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=1.25)
        page.set_default_timeout(_PATIENCE)
        page.goto(address + view)
        page.evaluate(_SET_FONT, faces)
        yield page


def _shot(page: Page, status: str, pictures: str) -> Image.Image:
    """Once the status reads so, and three of these pictures are there."""
    expect(page.locator("#status")).to_have_text(status, timeout=_PATIENCE)
    page.wait_for_function(_DRAWN, arg=pictures)
    return Image.open(BytesIO(page.screenshot()))


def _editor() -> Image.Image:
    """The example game, with a card's title selected. Nothing is changed."""
    with _page(str(ROOT / "docs/examples/far-post"), True, 1280, 820, "#edit=deck:places/Gannet Light") as page:
        page.get_by_role("option", name="title", exact=True).click()
        page.mouse.move(0, 0)
        return _shot(page, "No problems", ".strip img")


def _preview() -> Image.Image:
    """The starter game, with a slip in one card's text."""
    with TemporaryDirectory() as folder, chdir(folder):
        subprocess.run([sys.executable, "-m", "pnp", "new", "deep-dive"], check=True, capture_output=True)
        cards = Path("deep-dive/sea.csv")
        slip = 'glass-tulip,"Add this to your haul, take one :gold-coin:,'
        cards.write_text(cards.read_text("utf-8").replace('glass-tulip,"Add this to your haul,', slip), "utf-8")
        with _page("deep-dive", False, 1120, 560) as page:
            return _shot(page, "1 warning", "#gallery img")


PICTURES = {"editor.jpg": _editor, "preview.png": _preview}
