"""Tables, which always fit their width."""

from collections.abc import Iterator, Sequence
from functools import partial

from pnp.components.documents.flow import Slice
from pnp.components.documents.look import Look
from pnp.components.documents.parts import TextTable
from pnp.components.documents.wording import lines_of, widths_of
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Path, Rect, Shape, Stroke, line
from pnp.draw.text.style import Style
from pnp.model.colour import WHITE
from pnp.units import POINT

_SHARE = 0.92
"""Of the text's size."""
_SMALLEST, _LARGEST = 6.5, 10.5
_PADDING = 0.5
"""Ems on each side of a cell."""
_WHOLE = 14
"""A table of no more lines than this stays in one piece."""
_STRIP = 6
"""A row of more lines than this may be split."""
_LONG_WORD = 14
"""Ems. A longer word is broken rather than let it shrink the table."""

Needs = list[tuple[float, float]]
"""For each column, in ems: the width of its longest word, and the width at which no cell of its body wraps."""


def column_needs(look: Look, table: TextTable) -> Needs:
    style = look.style()._replace(size=10)
    em = 10 * POINT
    needs = []
    for header, *body in zip(*table.rows, strict=True):
        cells = [widths_of(look.studio, cell, style) for cell in body]
        title = widths_of(look.studio, header, style._replace(bold=True))
        least = min(_LONG_WORD, max(word for word, _ in (title, *cells)) / em)
        most = max(least, min(title[1] / em, 7), *(whole / em for _, whole in cells))
        needs.append((least + 2 * _PADDING + 0.05, most + 2 * _PADDING + 0.05))
    return needs


def cramped(look: Look, needs: Needs, width: float) -> bool:
    """Whether a table would be hard to read at this width. Its sentences want a few words to a line."""
    return sum(max(least, min(most, 7)) for least, most in needs) * look.em * 0.85 > width


def _shared_out(needs: Needs, ems: float) -> list[float]:
    """Short columns get all that they want first; the long ones share what is left."""
    widths = [least for least, _ in needs]
    for cap in (9.0, float("inf")):
        wants = [max(0.0, min(most, cap) - width) for width, (_, most) in zip(widths, needs, strict=True)]
        share = min(1.0, max(0.0, ems - sum(widths)) / sum(wants)) if any(wants) else 0.0
        widths = [width + want * share for width, want in zip(widths, wants, strict=True)]
    return [width * ems / sum(widths) for width in widths]


def _groups(needs: Needs, ems: float) -> list[list[int]]:
    """The columns of each table that a very wide one is split into."""
    groups = [[0]]
    for index in range(1, len(needs)):
        if len(groups[-1]) > 1 and sum(needs[column][0] for column in (*groups[-1], index)) > ems + 0.01:
            groups.append([0])
        groups[-1].append(index)
    return groups


def table_slices(look: Look, table: TextTable, needs: Needs, width: float) -> list[Slice]:
    fits, unwrapped = (width / POINT / sum(widths) for widths in zip(*needs, strict=True))
    size = min(look.size * _SHARE, unwrapped if unwrapped >= max(8, 0.75 * look.size) else _LARGEST, _LARGEST)
    size = max(_SMALLEST, min(size, fits))
    style = look.style()._replace(size=size, leading=1.2)
    em = size * POINT
    slices: list[Slice] = []
    for group in _groups(needs, width / em):
        group = group[::-1] if look.rtl else group
        widths = [ems * em for ems in _shared_out([needs[column] for column in group], width / em)]
        part = TextTable([[row[c] for c in group] for row in table.rows], [table.aligns[c] for c in group])
        slices += _Grid(look, part, widths, style).slices()
    return slices


class _Grid:
    def __init__(self, look: Look, table: TextTable, widths: Sequence[float], style: Style) -> None:
        self.look, self.table, self.widths, self.style = look, table, widths, style
        self.inset, self.padding = _PADDING * style.size * POINT, 0.25 * look.em

    def slices(self) -> list[Slice]:
        titled = any(cell.spans for cell in self.table.rows[0])
        header = self._row(0) if titled else []
        body = [part for index in range(1, len(self.table.rows)) for part in self._row(index)]
        whole = sum(part.height for part in body) <= _WHOLE * (1.2 * self.style.size * POINT + 2 * self.padding)
        repeated = [Slice(part.height, part.draw) for part in header] if len(header) == 1 else []
        for index, part in enumerate(body):
            part.keep = index < len(body) - 1 and (whole or index < 2 or index >= len(body) - 3)
            part.header = repeated
        for part in header:
            part.keep = bool(body)
        slices = header + body
        if slices:
            slices[0].gap = self.look.em
        return slices

    def _row(self, index: int) -> list[Slice]:
        style = self.style
        if index == 0:
            style = style._replace(bold=True, colour=WHITE if self.look.palette.tint else self.look.palette.accent)
        aligns = [style.align if align == "start" else align for align in self.table.aligns]
        cells = [
            lines_of(self.look.studio, words, width - 2 * self.inset, style._replace(align=align))
            for words, width, align in zip(self.table.rows[index], self.widths, aligns, strict=True)
        ]
        strips = []
        for start in range(0, max(1, *map(len, cells)), _STRIP):
            strip = [cell[start : start + _STRIP] for cell in cells]
            height = max(style.size * POINT, *(sum(part.height for part in cell) for cell in strip)) + 2 * self.padding
            strips.append(Slice(height, partial(self._draw, index, strip, height)))
        return strips

    def _draw(self, index: int, cells: Sequence[Sequence[Slice]], height: float) -> Iterator[Shape]:
        palette, box = self.look.palette, Box(0, 0, sum(self.widths), height)
        if palette.tint and index == 0:
            yield Path(rounded(box, (1.0, 1.0, 0.0, 0.0)), palette.accent)
        elif palette.tint and index % 2 == 0:
            yield Rect(box, palette.tint)
        if index == len(self.table.rows) - 1 or (index == 0 and not palette.tint):
            yield line(0, height - 0.15, box.width, height - 0.15, Stroke(palette.accent, 0.3))
        elif not palette.tint:
            yield line(0, height, box.width, height, Stroke(palette.hairline, 0.12))
        x = self.inset
        for cell, width in zip(cells, self.widths, strict=True):
            y = height - self.padding - sum(part.height for part in cell) if index == 0 else self.padding
            for part in cell:
                yield Group(list(part.draw()), x, y)
                y += part.height
            x += width
