"""The image element: how a picture is fitted to its box, and carried on into the bleed."""

import math

from pnp.diagnostics import Place
from pnp.draw.art import Art
from pnp.draw.geometry import Box
from pnp.draw.placing import placed_art
from pnp.draw.shapes import Group, Shape
from pnp.draw.studio import Studio
from pnp.template.boxes import bled, edge_of
from pnp.template.effects import Drawn, flipped
from pnp.template.schema import Props
from pnp.units import INCH, MAX_BLEED, Size

_CLEAR_OF_PLATES = 0.25  # Of a picture's height: a title lies above this, and text below.
_RASTER_DPI, _SVG_DPI = 300, 96
_SMALLEST_TILE = 1.0
_NOTED_CROP, _WORST_CROP = 0.15, 0.45
"""Shares of a picture that `fit = "auto"` may lose: the first in silence, and the second with a note."""
_ICON_PIXELS, _ICON_SIDE = 300, 25.0
_TURNED = "for upright cards of that shape, add -landscape to the card size, as in --card-size poker-landscape"


def draw_image(studio: Studio, props: Props, box: Box, size: Size, place: Place) -> Drawn:
    """`size` is the face's, whose trim the picture may run past."""
    if not props.file or not box.width or not box.height:
        return Drawn()
    art = studio.art(props.file, place)
    if art is None:
        safe = box.within(Box(0, 0, *size).grown(-studio.safe))
        return Drawn(studio.alarm(safe, "Art missing", _CLEAR_OF_PLATES))
    clip = bled(box, size, MAX_BLEED) if props.bleed else box
    frame = bled(box, size, props.art_bleed) if props.bleed else box
    shape: Shape
    if props.sideways != "none" and _lies_across(art, frame):
        studio.report.add(
            "turned-art", f"{art.path.name} lies the other way from the card, and was turned", place, _TURNED
        )
        turned = Box(-frame.height / 2, -frame.width / 2, frame.height, frame.width)
        reach = turned.grown(MAX_BLEED) if props.bleed else None
        shape = Group(
            [placed_art(art, _fitted(art, turned, "cover", props), reach, tint=props.tint)],
            *frame.centre,
            90 if props.sideways == "clockwise" else -90,
        )
    elif props.fit == "tile":
        shape = placed_art(art, _tile(art, frame, props), clip, True, props.tint)
    else:
        placed = (
            _suited(studio, art, frame, props, place) if props.fit == "auto" else _fitted(art, frame, props.fit, props)
        )
        shape = placed_art(art, placed, _spread(placed, box, clip), tint=props.tint)
    shapes = [Group(flipped([shape], box, props.flip), clip=edge_of(props, clip, place))]
    return Drawn(shapes, box, "", content=art.digest)


def _fitted(art: Art, frame: Box, fit: str, props: Props) -> Box:
    """Where the whole picture lies. Its focus comes as near the frame's middle as leaves no gap."""
    scale = (max if fit == "cover" else min)(frame.width / art.width, frame.height / art.height)
    sides = frame[2:] if fit == "stretch" else (art.width * scale, art.height * scale)
    width, height = (side * props.zoom for side in sides)

    def start(near: float, room: float, length: float, focus: float) -> float:
        if length <= room:
            return near + (room - length) * focus
        return near + min(0.0, max(room - length, room / 2 - length * focus))

    x, y = props.focus
    return Box(start(frame.x, frame.width, width, x), start(frame.y, frame.height, height, y), width, height)


def _spread(placed: Box, box: Box, clip: Box) -> Box | None:
    """The picture's box, run out into the bleed wherever it reaches the trim; None where that adds nothing."""
    reach = placed.grown(0.01)
    left = min(placed.x, clip.x) if reach.x <= box.x else placed.x
    top = min(placed.y, clip.y) if reach.y <= box.y else placed.y
    right = max(placed.right, clip.right) if reach.right >= box.right else placed.right
    bottom = max(placed.bottom, clip.bottom) if reach.bottom >= box.bottom else placed.bottom
    gains = left < reach.x or top < reach.y or right > reach.right or bottom > reach.bottom
    return Box(left, top, right - left, bottom - top) if gains else None


def _tile(art: Art, frame: Box, props: Props) -> Box:
    """One tile, at the frame's top left. At a zoom of 1 it is as large as it prints sharply."""
    scale = props.zoom * INCH / (_RASTER_DPI if art.kind == "raster" else _SVG_DPI)
    scale = max(scale, _SMALLEST_TILE / min(art.width, art.height))
    return Box(frame.x, frame.y, art.width * scale, art.height * scale)


def _lost(width: float, height: float, frame: Box) -> float:
    """The share of a picture that is cropped where it covers the frame."""
    ratio = width / height * frame.height / frame.width
    return 1 - min(ratio, 1 / ratio)


def _lies_across(art: Art, frame: Box) -> bool:
    return not is_icon(art) and _lost(art.height, art.width, frame) < _NOTED_CROP < _lost(art.width, art.height, frame)


def is_icon(art: Art) -> bool:
    """Whether a picture is too small, and too square, to have been meant to fill a frame."""
    longest = max(art.width, art.height)
    return longest <= (_ICON_PIXELS if art.kind == "raster" else _SVG_DPI) and longest < 1.25 * min(
        art.width, art.height
    )


def _suited(studio: Studio, art: Art, frame: Box, props: Props, place: Place) -> Box:
    """An icon stays small, and a picture covers the frame unless that would crop much of it away."""
    if is_icon(art):
        sharp = max(art.width, art.height) / _RASTER_DPI * INCH if art.kind == "raster" else _ICON_SIDE
        side, (x, y) = min(max(sharp, _ICON_SIDE / 2), 0.8 * min(frame[2:])), frame.centre
        return _fitted(art, Box(x - side / 2, y - side / 2, side, side), "contain", props)
    lost = _lost(art.width, art.height, frame)
    if _NOTED_CROP < lost <= _WORST_CROP:
        hint = 'to show pictures whole, set the variable art_fit to "contain", or use --art-fit contain'
        studio.report.add("cropped-art", f"{lost:.0%} of {art.path.name} is cropped to fill its frame", place, hint)
    elif props.bleed and not props.art_bleed and (bleed := _own_bleed(art, frame)):
        message = (
            f"{art.path.name} has the pixels of this card with {bleed:.3g} mm of bleed, which prints inside the cut"
        )
        studio.report.add("art-has-bleed", message, place, f"if that is bleed, use --art-bleed {bleed:.3g}")
    return _fitted(art, frame, "cover" if lost <= _WORST_CROP else "contain", props)


def _own_bleed(art: Art, trim: Box) -> float | None:
    """The bleed that a picture's size in pixels points to, at 300 dpi or a multiple of it."""
    for times in (1, 2, 4):
        across, down = (
            (pixels / times / _RASTER_DPI * INCH - side) / 2
            for pixels, side in zip((art.width, art.height), trim[2:], strict=True)
        )
        if art.kind == "raster" and math.isclose(across, down, abs_tol=0.3) and 2 <= across <= 4:
            return across
    return None
