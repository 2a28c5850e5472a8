"""OpenDocument workbooks. Each cell is saved with the text that it shows, so that text is what is read."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from pnp.loading.lists import limits
from pnp.loading.lists.emphasis import PLAIN, CellStyle, Run, cell_of
from pnp.loading.lists.formats import format_number
from pnp.loading.lists.grid import UNSAVED, CellGrid, Floating, Merge, RichCell
from pnp.loading.lists.words import TALLYING

_OFFICE, _STYLE, _TABLE, _TEXT, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text", "xsl-fo-compatible")
)
_LINK = "{http://www.w3.org/1999/xlink}href"
_STYLE_ATTRIBUTES = {
    "bold": (_FO + "font-weight",),
    "italic": (_FO + "font-style",),
    "struck": (_STYLE + "text-line-through-style", _STYLE + "text-line-through-type"),  # A style may give only one.
}
_OFF = frozenset({"normal", "none", "100", "200", "300", "400", "500"})

_Styles = dict[str | None, dict[str, bool]]
"""What each named style changes."""


def read_ods(content: IO[bytes], file: str, wanted: Callable[[CellGrid, bool], bool]) -> list[CellGrid]:
    """Every sheet of content.xml. Only those for which `wanted(grid, hidden)` holds get their rows."""
    sheets: list[_Sheet] = []
    hidden_styles = set()
    styles: _Styles = {}
    reading = False
    for event, element in iterparse(content, ("start", "end")):
        if event == "start":
            if element.tag == _TABLE + "table":
                sheets.append(_Sheet(CellGrid(file, element.get(_TABLE + "name", "Sheet")), styles))
                reading = wanted(sheets[-1].grid, element.get(_TABLE + "style-name") in hidden_styles)
        elif element.tag == _STYLE + "style":
            if any(child.get(_TABLE + "display") == "false" for child in element):
                hidden_styles.add(element.get(_STYLE + "name", ""))
            styles[element.get(_STYLE + "name", "")] = {
                part: _OFF.isdisjoint(values)
                for child in element.iterfind(_STYLE + "text-properties")
                for part, attributes in _STYLE_ATTRIBUTES.items()
                if (values := list(filter(None, map(child.get, attributes))))
            }
        elif element.tag in (_TABLE + "table-column", _TABLE + "table-row"):
            if reading:
                (sheets[-1].add_row if element.tag.endswith("row") else sheets[-1].add_column)(element)
            element.clear()
    return [sheet.grid for sheet in sheets]


def _times(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


class _Sheet:
    """Fills a grid from a table's columns and rows, which come in order."""

    def __init__(self, grid: CellGrid, styles: _Styles) -> None:
        self.grid, self._styles = grid, styles
        self._line = 1
        self._column_ends: list[int] = []
        self._column_styles: list[str | None] = []

    def add_column(self, column: Element) -> None:
        self._column_ends.append(sum(self._column_ends[-1:]) + _times(column, "columns-repeated"))
        self._column_styles.append(column.get(_TABLE + "default-cell-style-name"))

    def add_row(self, row: Element) -> None:
        repeats = _times(row, "rows-repeated")
        if cells := self._cells(row):
            for copy in range(repeats):
                self.grid.add(self._line + copy, cells, row.get(_TABLE + "visibility", "visible") != "visible")
        self._line += repeats

    def _cells(self, row: Element) -> dict[int, str | RichCell]:
        cells: dict[int, str | RichCell] = {}
        line, column = self._line, 0
        for cell in row:
            repeats = _times(cell, "columns-repeated")
            for frame in cell.iterfind("{*}frame") if len(cell) else ():
                # A frame may hold a second picture, for programs that cannot draw the first.
                links = [image.get(_LINK, "") for image in frame.iterfind("{*}image")]
                self.grid.floating += [Floating(line, column, link) for link in links[:1]]
            if cell.tag == _TABLE + "table-cell" and (shown := self._shown(cell, self._style(cell, row, column))):
                if column + repeats > limits.MAX_COLUMNS:
                    raise limits.too_many_cells(self.grid.place(line))
                cells.update(dict.fromkeys(range(column, column + repeats), shown))
                down, across = _times(cell, "rows-spanned"), _times(cell, "columns-spanned")
                if down * across > 1:
                    self.grid.merges.append(Merge(line, column, line + down - 1, column + across - 1))
            column += repeats
        return cells

    def _style(self, cell: Element, row: Element, column: int) -> CellStyle:
        index = bisect_right(self._column_ends, column)
        name = cell.get(_TABLE + "style-name") or row.get(_TABLE + "default-cell-style-name")
        return CellStyle(**self._styles.get(name or next(iter(self._column_styles[index : index + 1]), None), {}))

    def _shown(self, cell: Element, style: CellStyle) -> str | RichCell:
        grid, formula = self.grid, cell.get(_TABLE + "formula", "")
        blocks = (block for block in cell if block.tag.startswith(_TEXT))  # Not a comment, nor a frame's caption.
        paragraphs = [part for block in blocks for part in block.iter() if part.tag in (_TEXT + "p", _TEXT + "h")]
        if sum(int(space.get(_TEXT + "c", 1)) for space in cell.iter(_TEXT + "s")) > limits.MAX_CHARACTERS:
            raise limits.cell_too_long(grid.place(self._line))
        grid.tallies += "[$" in formula and bool(TALLYING.search(formula))
        runs = [run for paragraph in paragraphs for run in (*self._runs(paragraph, style), ("\n", PLAIN))]
        text = "".join(text for text, _ in runs).strip()
        number = cell.get(_OFFICE + "value")
        kinds = ("string", "date", "time", "boolean")
        stored = next(filter(None, (cell.get(f"{_OFFICE}{kind}-value") for kind in kinds)), "")
        if number is not None:
            stored = format_number(float(number))
            if "." in number and text not in ("", number) and grid.decimal_comma is None:
                grid.decimal_comma = text.rfind(",") > text.rfind(".") if "," in text or "." in text else None
        if text and text != number:
            return cell_of(runs)
        if not paragraphs and formula and not cell.get(_OFFICE + "value-type"):
            return UNSAVED
        # An empty paragraph is what the cell's format shows. With no paragraph, the writer just left the text out.
        return RichCell("", hidden=stored) if stored and paragraphs and not text else cell_of([(stored, style)])

    def _runs(self, element: Element, style: CellStyle) -> Iterator[Run]:
        if element.tag == _TEXT + "s":
            yield " " * int(element.get(_TEXT + "c", 1)), style
        elif element.tag in (_TEXT + "line-break", _TEXT + "tab"):
            yield "\n" if element.tag.endswith("break") else "\t", style
        else:
            style = style._replace(**self._styles.get(element.get(_TEXT + "style-name"), {}))
            yield element.text or "", style
            for child in element:
                yield from self._runs(child, style)
                yield child.tail or "", style
