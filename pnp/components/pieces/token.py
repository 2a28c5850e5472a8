"""Round and square tokens."""

from pnp.components.brush import Brush, heading, small_print, square
from pnp.components.pieces.printed import Net, flat, picture
from pnp.draw.figures import circle, rounded
from pnp.draw.geometry import Box, Outline
from pnp.draw.lines import CUT
from pnp.draw.shapes import Face, Group, Path, Shape, Stroke
from pnp.model.colour import mix
from pnp.model.piece import Piece

# The colour runs this far past the cut, so that wandering scissors leave no white.
_BLEED = 0.6
# A smaller token with an icon has no room for words.
_WORDY = 14


def token(brush: Brush, piece: Piece) -> Net:
    size, swatch = piece.extent, brush.solid(brush.colour(piece.colour))
    box, side, is_round = Box(0, 0, *size), min(size), piece.shape != "square"

    def shape(by: float, corner: float = 0.0) -> Outline:
        return circle(*box.centre, side / 2 + by) if is_round else rounded(box.grown(by), corner)

    rim = swatch.edge or Stroke(mix(swatch.fill, swatch.mark, 0.55), max(0.15, side / 90))
    shapes: list[Shape] = [Path(shape(-side * 0.06, side * 0.08), None, rim)]
    inner = box.grown(-side * (0.185 if is_round else 0.13))
    number = Box(inner.x, inner.y - side * 0.04, inner.width, max(2.2, side * 0.16))
    if piece.numbered:
        inner = Box(inner.x, number.bottom, inner.width, inner.bottom - number.bottom)
    if piece.caption and side >= _WORDY:
        strip = max(2.3, side * 0.12)
        inner = inner._replace(height=inner.height - strip * 0.8)
        below = Box(inner.x, inner.bottom, inner.width, strip)
        shapes += brush.words(piece.caption, below, small_print(side * 0.26, swatch.mark))
    if (art := picture(brush, piece, square(*box.centre, side * (0.62 if is_round else 0.8)))) is not None:
        shapes = [shapes[0], *art]
    else:
        shapes += brush.badge(piece.icon, piece.label if side >= _WORDY or not piece.icon else "", inner, swatch.mark)
    front = flat(size, swatch.fill, shapes)
    cut = CUT if brush.low_ink else CUT._replace(colour=swatch.mark)
    face = Face(size, [Group(front.shapes, clip=shape(_BLEED)), Path(shape(0), None, cut)])

    def numbered(copy: int) -> list[Shape]:
        return brush.words(str(copy), number, heading(side * 0.45, swatch.mark))

    return Net(face, shape(0), front, front, numbered if piece.numbered else None)
