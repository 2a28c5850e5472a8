"""SVG drawn as pixels, by resvg."""

from io import BytesIO

import resvg_py
from lxml import etree
from PIL import Image

from pnp.draw.fonts import bundled_font


def svg_pixels(svg: bytes, width: int, height: int) -> Image.Image:
    """A drawing that has been read and checked, stretched over exactly this many pixels, as RGBA. Raises ValueError."""
    root = etree.fromstring(svg, etree.XMLParser(resolve_entities=False, huge_tree=True))
    root.attrib.update({"width": str(width), "height": str(height), "preserveAspectRatio": "none"})
    font = bundled_font()
    png = resvg_py.svg_to_bytes(
        etree.tostring(root, encoding="unicode"),
        skip_system_fonts=True,
        dpi=96,
        font_files=[str(font.path)],
        font_family=font.family,
        serif_family=font.family,
        sans_serif_family=font.family,
    )
    return Image.open(BytesIO(png), formats=["PNG"]).convert("RGBA")
