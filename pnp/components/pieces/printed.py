"""A piece once it is drawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pnp.diagnostics import Place
from pnp.draw.figures import polyline
from pnp.draw.geometry import Box, Contour, Outline, Point
from pnp.draw.lines import CUT, FOLD
from pnp.draw.shapes import Face, Path, Rect, Shape, Stroke
from pnp.model.colour import WHITE, mix, readable_on
from pnp.model.piece import Piece
from pnp.units import MAX_BLEED, Size

GLUE = "#e2e2e2"
"""The colour of a tab."""
BLEED = 0.6
"""The colour runs this far past a cut, so that wandering scissors leave no white."""


class Net(NamedTuple):
    """One thing to cut out. Its face has the outline, and no lines."""

    face: Face
    folds: Outline = ()
    back: Face | None = None
    """What prints on the other side of the paper."""
    bleeds: bool = True
    """False where the face has nothing past its outline."""

    def fold_lines(self) -> list[Shape]:
        """Faint on a face of one ground; otherwise dashed over white, so that they show on any colour."""
        edge = self.face.edge
        strokes = [FOLD._replace(colour=mix(edge, readable_on(edge), 0.55))] if edge else [Stroke(WHITE, 0.3), FOLD]
        return [Path(self.folds, None, stroke) for stroke in strokes if self.folds]

    def cut_lines(self) -> list[Shape]:
        """In black or white, whichever shows on the face's edge; and in both where that is not one colour."""
        path, edge = self.face.cut(), self.face.edge
        if not self.bleeds:
            return [Path(path, None, CUT)]
        if edge:
            return [Path(path, None, CUT._replace(colour=readable_on(edge)))]
        return [Path(path, None, Stroke(WHITE, 3 * CUT.width)), Path(path, None, CUT)]


class Made(NamedTuple):
    """What one kind of piece draws for one copy."""

    front: Face
    back: Face | None
    nets: tuple[Net, ...]
    sides: tuple[Face, ...] = ()


@dataclass(frozen=True, eq=False)
class PrintedPiece:
    """One design, which prints `count` times. Where copies differ, as numbered ones do, each is a design."""

    id: str
    piece: Piece
    place: Place
    count: int
    number: int | None
    """Which copy it is, where they differ."""
    front: Face
    """The piece as a screen shows it, with its outline."""
    back: Face | None
    """None where it has no back, or one like its front."""
    nets: tuple[Net, ...]
    """What one copy is made of on paper: one net, or a sticker for each side of a die."""
    sides: tuple[Face, ...] = ()
    """Of a die, from its first side to its last."""

    @property
    def faces(self) -> Sequence[Face]:
        """All that is to be checked."""
        return self.sides or [face for face in (self.front, self.back) if face]


def flat(size: Size, ground: str, shapes: Sequence[Shape]) -> Face:
    """A face on a ground that reaches into the bleed."""
    return Face(size, [Rect(Box(0, 0, *size).grown(MAX_BLEED), ground), *shapes], ground)


def creases(folds: Iterable[Sequence[Point]]) -> Outline:
    return tuple(polyline(fold)[0] for fold in folds)


def folds_within(folds: Outline, window: Box) -> Outline:
    """The stretch of each straight fold that lies in the window. One along its left or its top is left out."""
    kept = []
    for start, end in (fold.steps for fold in folds):
        first, last = 0.0, 1.0
        for axis, near, far in ((0, window.x, window.right), (1, window.y, window.bottom)):
            if abs(run := end[axis] - start[axis]) > 1e-9:
                enters, leaves = sorted(((near - start[axis]) / run, (far - start[axis]) / run))
                first, last = max(first, enters), min(last, leaves)
            elif not near < start[axis] <= far:
                last = 0.0
        if first < last:
            points = (tuple(a + (b - a) * share for a, b in zip(start, end, strict=True)) for share in (first, last))
            kept.append(Contour(tuple(points)))
    return tuple(kept)
