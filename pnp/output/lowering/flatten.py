"""Takes transparency out of a page, and leaves all that it can as type and curves.

A translucent colour on a flat ground becomes the colour that it shows as. Any other transparent mark is drawn, with all
that lies under it, into a bitmap that is cut round it. Neighbouring marks share one bitmap. What is opaque and lies
above is not in the bitmap, and stays as it is.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from itertools import groupby

from msgspec import structs

from pnp.draw.art import Art
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box, Outline
from pnp.draw.paints import Gradient, Paint, colours_of, finer, is_opaque
from pnp.draw.shapes import Bitmap, Group, Page, Path, Picture, Rect, Shadow, Shape, Shared, Text
from pnp.model.colour import WHITE, alpha_of, over, with_alpha
from pnp.output.lowering.bitmaps import Bitmaps
from pnp.output.lowering.marks import Marked, PageMark, paints_of
from pnp.output.lowering.recipes import Composite
from pnp.output.lowering.sizing import capped
from pnp.units import INCH, PRINT_DPI, Pixels

_CELL = 8  # pixels; how closely a bitmap is cut round what it stands for
_MOST_CELLS = 256
_FLOURISH = 0.6  # of a line's height, which letters may reach past its box
_STEPS = 16
_ANY = [0] + [255] * 255
_NOTHING = Group(())


@dataclass
class _Run:
    """Transparent marks that share a bitmap. It is drawn in the place of the first."""

    has_type: bool
    members: list[int] = field(default_factory=list)
    cover: list[Box] = field(default_factory=list)
    passed: list[PageMark] = field(default_factory=list)
    """The opaque marks since the first. No later member may lie over one."""


class Flattener:
    def __init__(self, bitmaps: Bitmaps, max_dpi: float, keeps_alpha: bool) -> None:
        """With `keeps_alpha`, only blend modes are flattened."""
        self._bitmaps, self._max_dpi, self._keeps_alpha = bitmaps, max_dpi, keeps_alpha
        self._dpi = max(max_dpi, PRINT_DPI)
        self._covers: dict[str, list[Box]] = {}

    def flattened(self, page: Page, marked: Marked, changes: dict[int, Shape]) -> Page:
        """The page with `changes` made to its marks, as `solid_colours` begins them, and no transparency left."""
        marks, runs = marked.marks, list[_Run]()
        for index, mark in enumerate(marks):
            if index in changes or not self._is_transparent(mark):
                if runs and min(mark.box[2:]) > 0:
                    runs[-1].passed.append(mark)
                continue
            changes[index] = _unseen(mark.shape)
            if min(mark.box[2:]) <= 0 or not (cover := self._cover(marks, index)):
                continue
            has_type = mark.has_type or any(_type_beneath(marks, index, cover))
            if not runs or runs[-1].has_type != has_type or any(_touches(each, cover) for each in runs[-1].passed):
                runs.append(_Run(has_type))
            runs[-1].members.append(index)
            runs[-1].cover += cover
        merged = [self._merged(marks, run, changes) for run in runs]
        starts = [run.members[0] for run in runs]
        shapes = marked.rebuilt(changes, 0, starts[0] if starts else None)
        for bitmap, start, end in zip(merged, starts, [*starts[1:], None], strict=False):
            shapes += [bitmap, *marked.rebuilt(changes, start, end)]
        return replace(page, shapes=shapes)

    def _is_transparent(self, mark: PageMark) -> bool:
        if self._keeps_alpha:
            return _blends(mark)
        return not is_solid(mark.shape)

    def _cover(self, marks: Sequence[PageMark], index: int) -> list[Box]:
        """Boxes that hold all that a mark paints. They follow it closely where there is detail beneath it to spare."""
        mark = marks[index]
        box = mark.box
        if mark.has_type:
            box = box.grown(_FLOURISH * min(box[2:])).within(mark.setting.window)
        plain = isinstance(mark.shape, Rect) and not mark.shape.stroke and mark.setting.matrix.square
        if plain or not any(_is_detail(other, box) for other in _beneath(marks, index, box)):
            return [box]
        shapes = [mark.placed()]
        key = self._bitmaps.recipes.digest((shapes, box, self._dpi))
        if key not in self._covers:
            box, pixels = _on_grid(box, self._dpi)
            cell = max(_CELL, math.ceil(max(pixels) / _MOST_CELLS))
            cache, name = self._bitmaps.cache, self._bitmaps.cache_key(f"cover {key}")
            if (cells := cache.get(name)) is None:
                alpha = self._bitmaps.drawn(shapes, box, pixels, clear=True).getchannel("A")
                # One way at a time, so that a lone pixel is not rounded away.
                cells = alpha.point(_ANY).reduce((cell, 1)).point(_ANY).reduce((1, cell)).tobytes()
                cache.put(name, cells)
            self._covers[key] = list(_strips(cells, box, pixels, cell))
        return self._covers[key]

    def _merged(self, marks: Sequence[PageMark], run: _Run, changes: dict[int, Shape]) -> Shape:
        """The run's bitmap, cut to its cover. It also takes the place of any opaque picture beneath that it can."""
        first, covered = run.members[0], reduce(Box.joined, run.cover)
        below = [
            index for index in range(first) if marks[index].box.meets(covered) and _touches(marks[index], run.cover)
        ]
        taken = [index for index in below if self._can_take(marks, index, below, run) and index not in changes]
        region = reduce(Box.joined, [marks[index].box for index in taken], covered)
        # What lies under a picture shows at its edge.
        edges = {at for index in taken for at in range(index) if _is_at_edge(marks[at], marks[index])}
        shown = [marks[index] for index in (*sorted({*below, *edges}), *run.members)]
        fine = run.has_type or any(art.kind == "svg" for mark in run.members for art, _ in _arts(marks[mark]))
        dpi = self._dpi * (1 + fine)
        if not self._max_dpi:
            dpi = max([dpi, *(own for mark in shown for art, own in _arts(mark) if art.kind == "raster")])
        box, pixels = _on_grid(region, dpi)
        lossless = not self._max_dpi or all(art.traits().flat for mark in shown for art, _ in _arts(mark))
        bitmap = self._bitmaps.recipes.bitmap(box, Composite([mark.placed() for mark in shown], box, pixels, lossless))
        for index in taken:
            changes[index] = _in_place_of(marks[index], bitmap)
        if taken and taken[-1] == below[-1] and marks[taken[-1]].overlap(covered.grown(-0.1)) == "whole":
            return _NOTHING
        # Strips overlap a little, so that no renderer finds a crack between them.
        clip: Outline = tuple(contour for part in run.cover for contour in rounded(part.grown(0.02), 0))
        return Group([bitmap], clip=run.cover[0] if len(run.cover) == 1 else clip)

    def _can_take(self, marks: Sequence[PageMark], index: int, below: Sequence[int], run: _Run) -> bool:
        """One bitmap for a painting and its frame is half the size of two, and has no seam."""
        shape = marks[index].shape
        if self._keeps_alpha or run.has_type or self._max_dpi < self._dpi:
            return False
        if not isinstance(shape, Picture) or not is_solid(shape):
            return False
        # Type in between would be in the bitmap too, and show as a fringe round itself.
        return not shape.art.traits().cmyk and not any(marks[other].has_type for other in below if other > index)


def solid_colours(marks: Sequence[PageMark]) -> dict[int, Shape]:
    """An opaque shape that looks alike, for each mark whose translucent colours lie on one flat colour."""
    changes: dict[int, Shape] = {}
    for index, mark in enumerate(marks):
        if is_solid(mark.shape) or (shape := _faded(mark)) is None:
            continue
        if isinstance(shape, Rect | Path) and not any(alpha_of(each) for each in colours_of(paints_of(shape)[0])):
            changes[index] = _NOTHING
        elif ground := _flat_ground(marks, index, changes):
            changes[index] = _recoloured(shape, partial(over, ground=ground), _STEPS)
    return changes


def is_solid(shape: Shape) -> bool:
    """Whether a mark's shape has no transparency. Type that is wholly clear is only not drawn."""
    if isinstance(shape, Rect | Path):
        return all(map(is_opaque, paints_of(shape)))
    if isinstance(shape, Text):
        return alpha_of(shape.colour) in (0, 1)
    return not shape.art.traits().clear if isinstance(shape, Picture) else not isinstance(shape, Group | Shadow)


def _faded(mark: PageMark) -> Shape | None:
    """The mark with translucent colours for its only transparency, where it can be put so."""
    shape = mark.shape
    if not isinstance(shape, Group):
        return shape if isinstance(shape, Rect | Path | Text) else None
    inner = [each.shape for each in mark.inner]
    alone = len(inner) == 1 and isinstance(inner[0], Rect | Path) and len(paints_of(inner[0])) == 1
    runs = [each for each in inner if isinstance(each, Text)]
    lines = len(runs) == len(inner) and len({run.colour for run in runs}) == 1
    if shape.blend != "normal" or not (alone or lines):
        return None
    return _recoloured(
        structs.replace(shape, opacity=1), lambda colour: with_alpha(colour, alpha_of(colour) * shape.opacity)
    )


def _recoloured(shape: Shape, change: Callable[[str], str], steps: int = 0) -> Shape:
    """With `steps`, a gradient gets that many stops first, as a change may not keep to a straight line between two."""

    def paint(old: Paint) -> Paint:
        if not isinstance(old, Gradient):
            return change(old)
        stops = finer(old.stops, steps) if steps and not is_opaque(old) else old.stops
        return old._replace(stops=tuple((position, change(colour)) for position, colour in stops))

    if isinstance(shape, Text):
        return structs.replace(shape, colour=change(shape.colour)) if alpha_of(shape.colour) else shape
    if isinstance(shape, Rect | Path):
        stroke = shape.stroke and shape.stroke._replace(colour=paint(shape.stroke.colour))
        return shape._replace(fill=shape.fill and paint(shape.fill), stroke=stroke)
    if not isinstance(shape, Group | Shared):
        return shape
    children = [_recoloured(child, change, steps) for child in shape.children]
    return structs.replace(shape, children=children) if isinstance(shape, Group) else Group(children)


def _flat_ground(marks: Sequence[PageMark], index: int, changes: dict[int, Shape]) -> str | None:
    """The one colour that lies under all of a mark, if there is one."""
    mark = marks[index]
    for at in reversed(range(index)):
        other = marks[at]
        if (overlap := other.overlap(mark.box)) == "none":
            continue
        if isinstance(mark.shape, Text) and isinstance(other.shape, Text) and other.shape.colour == mark.shape.colour:
            continue  # The boxes of neighbouring runs overlap, and their letters do not.
        shape = changes.get(at, other.shape)
        fill = shape.fill if isinstance(shape, Rect | Path) else None
        return fill if overlap == "whole" and isinstance(fill, str) and is_opaque(fill) else None
    return WHITE


def _beneath(marks: Sequence[PageMark], index: int, box: Box) -> Iterator[PageMark]:
    """The earlier marks that may show in a box, from the top down."""
    for at in reversed(range(index)):
        if (overlap := marks[at].overlap(box)) != "none":
            yield marks[at]
            if overlap == "whole" and is_solid(marks[at].shape):
                return


def _type_beneath(marks: Sequence[PageMark], index: int, cover: Sequence[Box]) -> Iterator[bool]:
    return (mark.has_type and _touches(mark, cover) for mark in _beneath(marks, index, marks[index].box))


def _is_detail(mark: PageMark, box: Box) -> bool:
    """Whether anything would be lost by drawing the part of it that is in `box` as RGB pixels."""
    if isinstance(mark.shape, Picture):
        return mark.shape.art.traits().cmyk
    return not isinstance(mark.shape, Shadow) and mark.overlap(box) != "whole"


def _is_at_edge(mark: PageMark, picture: PageMark) -> bool:
    return isinstance(mark.shape, Rect | Path) and mark.box.meets(picture.box)


def _touches(mark: PageMark, cover: Sequence[Box]) -> bool:
    return any(mark.overlap(box) != "none" for box in cover)


def _blends(mark: PageMark) -> bool:
    return isinstance(mark.shape, Group) and (mark.shape.blend != "normal" or any(map(_blends, mark.inner)))


def _arts(mark: PageMark) -> Iterator[tuple[Art, float]]:
    """The art in a mark, each with its pixels to the inch."""
    if isinstance(mark.shape, Picture) and (width := mark.shape.box.width * mark.setting.matrix.scale) > 0:
        yield mark.shape.art, mark.shape.art.width / width * INCH
    for inner in mark.inner:
        yield from _arts(inner)


def _unseen(shape: Shape) -> Shape:
    """Its type alone and not drawn, so that what went into a bitmap can still be searched."""
    if isinstance(shape, Text):
        return structs.replace(shape, colour=with_alpha(shape.colour, 0))
    if not isinstance(shape, Group | Shared):
        return _NOTHING
    children = [child for child in map(_unseen, shape.children) if child is not _NOTHING]
    group = structs.replace(shape, opacity=1, blend="normal") if isinstance(shape, Group) else _NOTHING
    return structs.replace(group, children=children) if children else _NOTHING


def _in_place_of(mark: PageMark, bitmap: Bitmap) -> Shape:
    assert isinstance(mark.shape, Picture)
    return Group([Group([bitmap], matrix=mark.setting.matrix.inverse())], clip=mark.shape.spread or mark.shape.box)


def _on_grid(box: Box, dpi: float) -> tuple[Box, Pixels]:
    """The box, grown to whole pixels of the page, and how many those are."""
    step = INCH / dpi
    left, top = math.floor(box.x / step + 1e-3), math.floor(box.y / step + 1e-3)
    across, down = (
        max(1, math.ceil(end / step - 1e-3) - start) for start, end in ((left, box.right), (top, box.bottom))
    )
    return Box(left * step, top * step, across * step, down * step), capped((across, down))


def _strips(cells: bytes, box: Box, pixels: Pixels, cell: int) -> Iterator[Box]:
    """Boxes round the cells that are not 0. Rows that are alike make one."""
    columns, across, down = -(-pixels[0] // cell), box.width * cell / pixels[0], box.height * cell / pixels[1]
    rows = (
        [run.span() for run in re.finditer(rb"[^\0]+", cells[at : at + columns])]
        for at in range(0, len(cells), columns)
    )
    top = 0
    for spans, alike in groupby(rows):
        count = len(list(alike))
        for start, end in spans:
            yield Box(box.x + across * start, box.y + down * top, across * (end - start), down * count).within(box)
        top += count
