"""Paint laid through a picture's shape, as SVG. It gives the text's colour to an icon that cannot be curves."""

import io

from lxml import etree
from PIL import Image

from pnp.draw.geometry import Box
from pnp.draw.paints import Paint
from pnp.draw.svg.links import address
from pnp.draw.svg.tree import FONT_FILES, as_bytes, root_of
from pnp.draw.svg.values import written

Levels = tuple[int, int]
"""The greens at which a stencil is shut and is open. They are equal where its alpha alone counts."""


def of_picture(image: Image.Image, box: Box, levels: Levels) -> str:
    """A stencil for `through_stencil`, from an RGBA picture that lies in `box`."""
    shut, wide = levels
    grey, file = image.getchannel("A"), io.BytesIO()
    if shut != wide:
        grey = image.getchannel("G").point([min(255, max(0, 255 * (n - shut) // (wide - shut))) for n in range(256)])
    grey.save(file, "PNG", compress_level=1)
    link = address("image/png", file.getvalue())
    return _mask(f'<image {_sides(box)} preserveAspectRatio="none" href="{link}"/>', box, "luminance")


def of_drawing(svg: bytes, box: Box, levels: Levels) -> str:
    """A stencil for `through_stencil`, from a drawing that lies in `box`."""
    root, (shut, wide) = root_of(svg), levels
    root.attrib.update({name: repr(side) for name, side in box._asdict().items()} | {"preserveAspectRatio": "none"})
    drawing = etree.tostring(root, encoding="unicode")
    if shut == wide:
        return _mask(drawing, box, "alpha")
    alpha = f"0 {255 / (wide - shut)} 0 0 {shut / (shut - wide)}"
    cut = f'<feColorMatrix color-interpolation-filters="sRGB" values="{"0 " * 15}{alpha}"/>'
    effect = f'<filter id="pnp-cut" filterUnits="userSpaceOnUse" {_sides(box)}>{cut}</filter>'
    return effect + _mask(f'<g filter="url(#pnp-cut)">{drawing}</g>', box, "alpha")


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
    painted = f'<rect {_sides(box)} fill="{fill}" mask="url(#pnp-stencil)"/>'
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


def _mask(content: str, box: Box, kind: str) -> str:
    return f'<mask id="pnp-stencil" mask-type="{kind}" maskUnits="userSpaceOnUse" {_sides(box)}>{content}</mask>'
