"""SVG drawn by pnp and by Chromium, for comparing."""

import base64
import io
import math
import shutil

from PIL import Image, ImageChops

from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Page, Picture, Rect, Shared
from pnp.output.png import rasterise
from pnp.units import Size

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
GROUND = "#b0c8c0"
CELL = Box(0, 0, 20, 20)
PIXELS = 240
_COLUMNS = 10


def svg(body, root='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {root}>{body}</svg>'


def in_chromium(drawings):
    """Each (bytes, width, height) as an <img> of that many pixels in the top left of a cell, all in one run."""
    from playwright.sync_api import sync_playwright

    def corner(at):
        return at % _COLUMNS * PIXELS, at // _COLUMNS * PIXELS

    html = f'<body style="background:{GROUND}">' + "".join(
        f'<img style="position:absolute;left:{corner(at)[0]}px;top:{corner(at)[1]}px" width={width} height={height} '
        f'src="data:image/svg+xml;base64,{base64.b64encode(data).decode()}">'
        for at, (data, width, height) in enumerate(drawings)
    )
    size = {"width": _COLUMNS * PIXELS, "height": math.ceil(len(drawings) / _COLUMNS) * PIXELS}
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
        page = browser.new_page(viewport=size, offline=True)
        page.set_content(html, timeout=200_000)
        sheet = Image.open(io.BytesIO(page.screenshot(timeout=200_000))).convert("RGB")
        browser.close()
    return [sheet.crop((x, y, x + PIXELS, y + PIXELS)) for x, y in map(corner, range(len(drawings)))]


def pixels_for(art):
    """The art's proportions, in a cell."""
    return [max(1, round(side * PIXELS / max(art.width, art.height))) for side in (art.width, art.height)]


def box_for(art):
    return Box(0, 0, *(side * CELL.width / PIXELS for side in pixels_for(art)))


def in_pdf(*shapes):
    """Shapes in a cell, by way of a PDF. It is drawn large, as PDFium makes every line at least a pixel wide."""
    return rasterise(Page(Size(*CELL[2:]), [Rect(CELL, GROUND), *shapes]), PIXELS * 4, PIXELS * 4).reduce(4)


def on_ground(image):
    cell = Image.new("RGB", (PIXELS, PIXELS), GROUND)
    cell.paste(image, mask=image)
    return cell


def difference(first, second):
    """The share of the cell that is plainly different. Shrinking both first forgives the smoothing of edges."""
    red, green, blue = ImageChops.difference(first.reduce(3), second.reduce(3)).split()
    counts = ImageChops.lighter(red, ImageChops.lighter(green, blue)).histogram()
    return sum(counts[40:]) / sum(counts)


def has_pixels(shape):
    return isinstance(shape, Picture) or (isinstance(shape, Group | Shared) and any(map(has_pixels, shape.children)))
