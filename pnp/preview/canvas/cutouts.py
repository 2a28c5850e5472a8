"""Where a face's large pictures and icons are clear, so that a click through a frame's window picks what lies under."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from msgspec import Struct

from pnp.diagnostics import PnpError
from pnp.draw.geometry import Matrix
from pnp.draw.shapes import Group
from pnp.template.placements import PlacedFace, Placement
from pnp.units import Size

_PIXELS = 48
_FAINT = 24
"""The alpha, out of 255, up to which a pixel counts as clear."""
_LARGE = 0.1
"""A share of the face. What is smaller is picked by its box, which is easier to hit."""
_MOST, _MOST_REMEMBERED = 16, 500

Masks = dict[Hashable, str]
"""Those made so far, by all that decides one, so that a drag draws none again."""


class Cutout(Struct):
    element: int
    """Its index."""
    width: int
    mask: str
    """A square, stretched over the element's box. Row by row, "1" for each painted pixel and "0" for each clear one."""


def cutouts(placed: PlacedFace, size: Size, known: Masks) -> Iterator[Cutout]:
    """One for each large picture or icon that has clear parts and is drawn once."""
    large = [
        (index, each.placements[0])
        for index, each in enumerate(placed.elements)
        if each.element.kind in ("image", "icon") and len(each.placements) == 1
        if each.placements[0].box.width * each.placements[0].box.height >= _LARGE * size.width * size.height
    ]
    for index, placement in large[-_MOST:]:
        with suppress(PnpError):  # Drawing the face has reported it.
            if "0" in (mask := _mask(placement, known)) and "1" in mask:
                yield Cutout(index, _PIXELS, mask)


def _mask(placement: Placement, known: Masks) -> str:
    from pnp.output.pdf import new_bitmaps

    props, box = placement.props, placement.box
    if placement.empty or props.file.lower().endswith((".jpg", ".jpeg")):
        return ""
    layer = placement.alone()
    look = (props.icon, props.fit, props.zoom, props.focus, props.flip, props.opacity, round(box.width / box.height, 2))
    if (key := (layer.signature, repr(look))) not in known:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        x, y = box.centre
        upright = Group(layer.shapes, matrix=Matrix(e=-x, f=-y).then(Matrix.placing(x, y, -props.rotate)))
        alpha = new_bitmaps().drawn([upright], box, (_PIXELS, _PIXELS), clear=True).getchannel("A")
        known[key] = alpha.point(lambda level: ord("1" if level > _FAINT else "0")).tobytes().decode()
    return known[key]
