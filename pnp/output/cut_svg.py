"""Cut and fold lines as SVG, as laser shops ask for them: unfilled hairlines, red to cut and blue to score."""

from pnp.draw.geometry import Outline
from pnp.draw.svg.path_data import path_data
from pnp.units import INCH, Size

_HAIRLINE = INCH / 1000


def cut_svg(page: Size, outlines: Outline, folds: Outline) -> bytes:
    """The size of the page, in millimetres. Folds come first, so that a piece is scored before it is cut loose."""
    width, height = (f"{side:g}" for side in page)
    sides = f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', f'<svg xmlns="http://www.w3.org/2000/svg" {sides}>']
    for name, colour, contours in (("fold", "#0000ff", folds), ("cut", "#ff0000", outlines)):
        style = f'fill="none" stroke="{colour}" stroke-width="{_HAIRLINE:g}"'
        paths = [f'<path {style} d="{path_data((contour,))}"/>' for contour in contours]
        lines += [f'<g id="{name}">', *paths, "</g>"] if paths else []
    return "\n".join([*lines, "</svg>", ""]).encode()
