"""Reads a finished PNG back. It stands apart from the PDF preflight, so that an order of images needs no pikepdf."""

from pathlib import Path

from PIL import Image

from pnp.units import Pixels


def check_png(path: Path, pixels: Pixels, dpi: int) -> list[str]:
    try:
        with Image.open(path) as image:
            kind, mode, size, info = image.format, image.mode, image.size, image.info
            image.verify()  # Every chunk's checksum, to the end of the file.
    except (OSError, SyntaxError, ValueError):
        return ["it cannot be read as an image"]
    faults = []
    if kind != "PNG":
        faults.append(f"it is a {kind}, not a PNG")
    if mode != "RGB" or "transparency" in info:
        faults.append("it is not opaque RGB")
    if size != pixels:
        faults.append(f"it is {size[0]} × {size[1]} pixels, not {pixels[0]} × {pixels[1]}")
    if [round(side) for side in info.get("dpi", ())] != [dpi, dpi]:
        faults.append(f"it is not marked as {dpi} dpi")
    return faults
