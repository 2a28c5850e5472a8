"""Where a face's pictures are clear, so that a click through a frame's window picks what lies under it."""

from collections.abc import Sequence

from msgspec import Struct

from pnp.checks.survey import Ground, Survey
from pnp.draw.art import thumbnail
from pnp.draw.geometry import Matrix
from pnp.draw.shapes import Face, Picture
from pnp.template.read import Element

_FAINT = 24
"""The alpha, out of 255, up to which a pixel counts as clear."""
_MOST = 16


class Cutout(Struct):
    element: int
    """Its index."""
    to_pixels: Matrix
    """From the face to the mask."""
    width: int
    mask: str
    """Row by row, "1" for each pixel that is painted and "0" for each that is clear."""


def cutouts(face: Face, elements: Sequence[Element]) -> list[Cutout]:
    """One for each picture that has clear parts and is drawn once."""
    once = {
        (e.place, e.id): index for index, e in enumerate(elements) if e.kind == "image" and "for_each" not in e.keys
    }
    found: list[Cutout] = []
    for mark in Survey().marks(face.shapes) if once else ():
        if not (isinstance(mark, Ground) and isinstance(mark.shape, Picture) and mark.source) or len(found) == _MOST:
            continue
        index, box = once.get((mark.source.place, mark.source.element)), mark.shape.box
        if index is None or mark.shape.tiled or min(box.width, box.height) <= 0:
            continue
        alpha = thumbnail(mark.shape.art).getchannel("A")
        mask = alpha.point(lambda level: ord("1" if level > _FAINT else "0")).tobytes().decode()
        if "0" in mask and "1" in mask:
            to_face = Matrix(box.width / alpha.width, 0, 0, box.height / alpha.height, box.x, box.y).then(mark.matrix)
            found.append(Cutout(index, to_face.inverse(), alpha.width, mask))
    return found
