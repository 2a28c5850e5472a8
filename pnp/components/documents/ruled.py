"""A table of empty cells to write in, which grows to fill its page."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from pnp.components.documents.flow import Slice
from pnp.components.documents.look import Look
from pnp.components.documents.parts import Ruled
from pnp.components.documents.wording import cell_words
from pnp.diagnostics import Place
from pnp.draw.geometry import Box
from pnp.draw.shapes import Rect, Shape, Stroke, line
from pnp.model.colour import WHITE, mix

_LEAST_ROW, _USUAL_ROW = 5.5, 8.0
_LEAST_CELL = 5.0
"""Millimetres across. Nobody can write in less."""


def ruled_slices(look: Look, table: Ruled, width: float, place: Place) -> list[Slice]:
    return _Ruling(look, table, width, place).slices()


class _Ruling:
    def __init__(self, look: Look, table: Ruled, width: float, place: Place) -> None:
        self.look, self.table, self.width, self.place = look, table, width, place
        self.style, self.padding = look.style(0.95)._replace(bold=True, leading=1.15), 0.5 * look.em
        labels = [label for label in (table.corner, *table.rows, table.total) if label]
        widest = max((look.studio.width(label, self.style) + 2 * self.padding + 0.2 for label in labels), default=0.0)
        stub = min(widest, width * 0.4)
        cell = (width - stub) / len(table.columns)
        if cell < _LEAST_CELL:
            message = f"the cells of this table are {cell:.1f} mm wide, too narrow to write in"
            look.studio.report.warning("overflow", message, place, "give it fewer columns, or a wider page")
        self.widths = [stub, *[cell] * len(table.columns)]
        self.lefts = [
            look.left(end - own, own, width) for end, own in zip(accumulate(self.widths), self.widths, strict=True)
        ]
        self.fine, self.bold = Stroke(mix(look.palette.accent, WHITE, 0.45), 0.18), Stroke(look.palette.accent, 0.45)

    def slices(self) -> list[Slice]:
        table = self.table
        header = self._row([table.corner, *table.columns], "header")
        body = [self._row([label], "shaded" if index % 2 else "plain") for index, label in enumerate(table.rows)]
        body = body or [Slice(step := table.row_height or _USUAL_ROW, partial(self._lines, step), stretch=self._lines)]
        body += [self._row([table.total], "total")] if table.total else []
        header.keep, header.stretch = True, None
        for index, row in enumerate(body):
            row.header, row.keep = [Slice(header.height, header.draw)], bool(table.total) and index == len(body) - 2
        if table.total and not table.rows:
            body[-1].stretch = None
        return [header, *body]

    def _row(self, texts: Sequence[str], kind: str) -> Slice:
        """Headings that are left blank are for names, so that header stays white and has room for a pen."""
        look, filled = self.look, kind == "header" and self.look.palette.tint and all(self.table.columns)
        style = self.style._replace(colour=WHITE if filled else look.palette.ink)
        blocks = {
            column: look.studio.block(
                cell_words(look.studio, text, self.place).spans,
                max(1.0, self.widths[column] - 2 * self.padding),
                style._replace(align="centre") if column else style,
                self.place,
            )
            for column, text in enumerate(texts)
            if text
        }
        least = _USUAL_ROW if kind == "header" and not filled else _LEAST_ROW
        if kind == "total" and not self.table.rows:
            least = _USUAL_ROW
        least = least if kind == "header" else self.table.row_height or least
        needed = max([least, *(block.height + self.padding for block in blocks.values())])

        def draw(height: float) -> Iterator[Shape]:
            ground = look.palette.accent if filled else look.palette.tint if kind == "shaded" else None
            yield from self._cells(Box(0, 0, self.width, height), ground)
            if kind in ("header", "total"):
                yield Rect(Box(0, 0, self.width, height), None, self.bold)
            for column, block in blocks.items():
                yield from block.shapes(self.lefts[column] + self.padding, (height - block.height) / 2)

        return Slice(needed, partial(draw, needed), stretch=None if self.table.row_height else draw)

    def _lines(self, height: float) -> Iterator[Shape]:
        """As many rows as fit."""
        count = max(1, int(height / (self.table.row_height or _USUAL_ROW) + 1e-6))
        for index in range(count):
            row = Box(0, index * height / count, self.width, height / count)
            yield from self._cells(row, self.look.palette.tint if index % 2 else None)

    def _cells(self, row: Box, ground: str | None) -> Iterator[Shape]:
        yield Rect(row, ground, self.fine)
        yield from (line(x, row.y, x, row.bottom, self.fine) for x in self.lefts if 0.01 < x < self.width - 0.01)
