"""SVG drawn as pixels, by resvg."""

import json
from io import BytesIO

import resvg_py
from PIL import Image

from pnp.draw.fonts import bundled_font
from pnp.draw.svg.tree import FONT_FILES, as_bytes, root_of


def svg_pixels(svg: bytes, width: int, height: int) -> Image.Image:
    """A drawing that has been read and checked, stretched over exactly this many pixels, as RGBA. Raises ValueError."""
    root = root_of(svg)
    root.attrib.update({"width": str(width), "height": str(height), "preserveAspectRatio": "none"})
    font = bundled_font()
    try:
        png = resvg_py.svg_to_bytes(
            as_bytes(root).decode(),
            skip_system_fonts=True,
            dpi=96,
            # No folder lies under a file, so a reference that resvg takes for a path leads nowhere.
            resources_dir=__file__,
            font_files=json.loads(root.get(FONT_FILES, "null")) or [str(font.path)],
            font_family=font.family,
            serif_family=font.family,
            sans_serif_family=font.family,
        )
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # Rust's, which no module exports.
            raise
        raise ValueError("resvg cannot draw it") from None
    return Image.open(BytesIO(png), formats=["PNG"]).convert("RGBA")
