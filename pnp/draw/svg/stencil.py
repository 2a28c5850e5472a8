"""Paint laid through a picture's shape, as SVG. It gives the text's colour to an icon that cannot be curves."""

from lxml import etree

from pnp.draw.geometry import Box
from pnp.draw.paints import Paint
from pnp.draw.svg.links import address
from pnp.draw.svg.tree import FONT_FILES, as_bytes, root_of
from pnp.draw.svg.values import written

Levels = tuple[int, int]
"""The greens at which a stencil is shut and is open. They are equal where its alpha alone counts."""


def of_picture(png: bytes, box: Box, levels: Levels) -> str:
    """A stencil for `through_stencil`, from a PNG that lies in `box`."""
    return _mask(f'<image {_sides(box)} preserveAspectRatio="none" href="{address("image/png", png)}"/>', box, levels)


def of_drawing(svg: bytes, box: Box, levels: Levels) -> str:
    """A stencil for `through_stencil`, from a drawing that lies in `box`."""
    root = root_of(svg)
    root.attrib.update({name: repr(side) for name, side in box._asdict().items()} | {"preserveAspectRatio": "none"})
    return _mask(etree.tostring(root, encoding="unicode"), box, levels)


def through_stencil(stencil: str, source: bytes, box: Box, paint: Paint) -> bytes:
    """A drawing of `box`. It is set in the fonts of `source`, the drawing that the stencil was made from, if any."""
    fill, gradient = paint, ""
    if not isinstance(paint, str):
        stops = "".join(f'<stop offset="{at}" stop-color="{colour}"/>' for at, colour in paint.stops)
        placing = (
            f'gradientUnits="userSpaceOnUse" gradientTransform="{written(paint.matrix)}" x2="1" cx="0" cy="0" r="1"'
        )
        fill = "url(#pnp-paint)"
        gradient = f'<{paint.kind}Gradient id="pnp-paint" {placing}>{stops}</{paint.kind}Gradient>'
    painted = f'<rect {_sides(box.grown(1))} fill="{fill}" mask="url(#pnp-stencil)"/>'
    root = root_of(f'<svg viewBox="{" ".join(map(repr, box))}">{gradient}{stencil}{painted}</svg>'.encode())
    if source and (fonts := root_of(source).get(FONT_FILES)):
        root.set(FONT_FILES, fonts)
    return as_bytes(root)


def with_current_colour(svg: bytes, colour: str) -> bytes:
    """The drawing, with currentColor meaning `colour` unless it says otherwise."""
    root = root_of(svg)
    root.set("color", root.get("color", "inherit").replace("inherit", colour))
    return as_bytes(root)


def _sides(box: Box) -> str:
    return " ".join(f'{name}="{side!r}"' for name, side in box._asdict().items())


def _mask(content: str, box: Box, levels: Levels) -> str:
    shut, wide = levels
    row = "0 0 0 0 1 " if shut == wide else f"0 {255 / (wide - shut)} 0 0 {shut / (shut - wide)} "
    whiten = f'<feColorMatrix color-interpolation-filters="sRGB" values="{row * 3}0 0 0 1 0"/>'
    return (
        f'<filter id="pnp-white" filterUnits="userSpaceOnUse" {_sides(box)}>{whiten}</filter>'
        f'<mask id="pnp-stencil" maskUnits="userSpaceOnUse" {_sides(box.grown(1))}>'
        f'<g filter="url(#pnp-white)">{content}</g></mask>'
    )
