"""The picture of the editor, taken in Chromium."""

import shutil
from base64 import b64encode
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect, sync_playwright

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


def _editor() -> Image.Image:
    """The example game, with a card's title selected. Nothing is changed."""
    faces = {
        weight: b64encode(bundled_font(None, bold).path.read_bytes()).decode()
        for weight, bold in (("400", False), ("700", True))
    }
    request = Request(str(ROOT / "docs/examples/far-post"))
    with previewing(request, port=0, editable=True) as address, sync_playwright() as driver:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = driver.chromium.launch(executable_path=chromium, args=_QUIET.split())
        page = browser.new_page(viewport={"width": 1280, "height": 820}, device_scale_factor=1.25)
        page.goto(f"{address}#edit=deck:places/Gannet Light")
        page.evaluate(_SET_FONT, faces)
        page.get_by_role("option", name="title", exact=True).click()
        page.mouse.move(0, 0)
        expect(page.locator("#status")).to_have_text("No problems", timeout=60_000)
        expect(page.locator(".strip img[src]")).to_have_count(3, timeout=60_000)
        return Image.open(BytesIO(page.screenshot()))


PICTURES = {"editor.jpg": _editor}
