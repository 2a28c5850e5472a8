"""One side's faces set in their slots, each cut to as much bleed as its neighbours leave room for."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Group, Rect, Shape, Shared
from pnp.sheets.grid import SheetGrid

_SEAM = 0.3
"""How far the strip under a shared cut reaches each way."""

_Edges = dict[tuple[int, int], str | None]
"""The edge colour of the card in each column and row that holds one."""


class _Pattern(NamedTuple):
    clips: list[Box]
    seams: list[Shape]


class CardBlock:
    """The fronts or the backs of a grid. Sheets mostly repeat a pattern of slots, which is worked out once."""

    def __init__(self, grid: SheetGrid, back: bool) -> None:
        self._grid = grid
        self._slots = grid.slots(back)
        self._upside_down = back and grid.turned
        self._patterns: dict[tuple[tuple[int, str | None], ...], _Pattern] = {}

    def shapes(self, faces: Sequence[tuple[int, Face | None]]) -> list[Shape]:
        """Each face in the slot given with it. None is a card that is blank on this side, and is kept free of bleed."""
        key = tuple([(slot, face.edge if face else None) for slot, face in faces])
        if key not in self._patterns:
            self._patterns[key] = self._pattern({divmod(slot, self._grid.columns)[::-1]: edge for slot, edge in key})
        clips, seams = self._patterns[key]
        shapes = list(seams)
        for (slot, face), clip in zip(faces, clips, strict=True):
            if face is None:
                continue
            trim = self._slots[slot]
            edge = face.cut(self._grid.bleed) if face.outline and self._grid.bleed else clip
            if self._upside_down:
                shapes.append(Group(face.shapes, trim.right, trim.bottom, 180, clip=edge))
            else:
                shapes.append(Group(face.shapes, trim.x, trim.y, clip=edge))
        return shapes

    def _pattern(self, edges: _Edges) -> _Pattern:
        if self._grid.bleed:
            return _Pattern([Box(0, 0, *self._grid.card).grown(self._grid.bleed)] * len(edges), [])
        seams = [seam for cell in edges for seam in self._seams(cell, edges)]
        return _Pattern([self._clip(cell, edges) for cell in edges], [Shared(seams)] if seams else [])

    def _clip(self, cell: tuple[int, int], edges: _Edges) -> Box:
        """A butted card with bleed on each side that has no neighbour, as the face itself sees it."""
        (column, row), (across, down) = cell, self._grid.reach
        ways = (1, -1) if self._upside_down else (-1, 1)
        left, right = (0 if (column + way, row) in edges else across for way in ways)
        top, bottom = (0 if (column, row + way) in edges else down for way in ways)
        return Box(-left, -top, self._grid.card.width + left + right, self._grid.card.height + top + bottom)

    def _seams(self, cell: tuple[int, int], edges: _Edges) -> list[Shape]:
        """Strips of the edge colour under the cuts shared to the right and below, where a viewer would show paper."""
        (column, row), colour = cell, edges[cell]
        trim = self._slots[row * self._grid.columns + column]
        strips = {
            (column + 1, row): Box(trim.right - _SEAM, trim.y, 2 * _SEAM, trim.height),
            (column, row + 1): Box(trim.x, trim.bottom - _SEAM, trim.width, 2 * _SEAM),
        }
        return [Rect(strip, colour) for other, strip in strips.items() if colour and edges.get(other) == colour]
