"""A piece once it is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pnp.components.brush import Brush
from pnp.draw.figures import polyline
from pnp.draw.geometry import Box, Outline, Point
from pnp.draw.lines import CUT, FOLD
from pnp.draw.placing import placed_art
from pnp.draw.shapes import Face, Group, Path, Rect, Shape, Stroke
from pnp.model.colour import WHITE
from pnp.model.piece import Piece
from pnp.units import MAX_BLEED, Size


@dataclass(frozen=True, eq=False)
class Net:
    face: Face
    """All that is cut out, with its cut and fold lines."""
    outline: Outline
    """Where `face` is cut."""
    front: Face
    """The piece as a screen shows it."""
    back: Face | None = None
    number: Callable[[int], Sequence[Shape]] | None = None
    """What a numbered copy adds to `face`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class PrintedPiece(Net):
    """One design, which prints `piece.count` times."""

    id: str
    piece: Piece


def flat(size: Size, ground: str, shapes: Sequence[Shape]) -> Face:
    """A face on a ground that reaches into the bleed."""
    return Face(size, [Rect(Box(0, 0, *size).grown(MAX_BLEED), ground), *shapes], ground)


def cut_out(size: Size, outline: Outline, shapes: Sequence[Shape], folds: Sequence[Sequence[Point]] = ()) -> Face:
    """`shapes` inside a cut line. A fold is dashed over white, so that it shows on any colour."""
    creases = tuple(polyline(fold)[0] for fold in folds)
    marks = [Path(creases, None, Stroke(WHITE, 0.3)), Path(creases, None, FOLD)] if creases else []
    return Face(size, [Group([*shapes, *marks], clip=outline), Path(outline, None, CUT)])


def picture(brush: Brush, piece: Piece, box: Box) -> list[Shape] | None:
    """The piece's art, whole and centred in `box`, or None where it has none."""
    art = brush.studio.art(piece.art, brush.place) if piece.art else None
    if art is None:
        return brush.studio.alarm(box, "No art") if piece.art else None
    scale = min(box.width / art.width, box.height / art.height)
    (x, y), width, height = box.centre, art.width * scale, art.height * scale
    return [placed_art(art, Box(x - width / 2, y - height / 2, width, height))]
