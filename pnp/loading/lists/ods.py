"""OpenDocument workbooks. Each cell is saved with the text that it shows, so that text is what is read."""

from collections.abc import Callable
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from pnp.loading.lists import limits
from pnp.loading.lists.formats import format_number
from pnp.loading.lists.grid import UNSAVED, Grid, Merge

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)


def read_ods(content: IO[bytes], file: str, wanted: Callable[[Grid, bool], bool]) -> list[Grid]:
    """Every sheet of content.xml. Only those for which `wanted(grid, hidden)` holds get their rows."""
    grids: list[Grid] = []
    hidden_styles = set()
    line, reading = 1, False
    for event, element in iterparse(content, ("start", "end")):
        if event == "start":
            if element.tag == _TABLE + "table":
                grids.append(Grid(file, element.get(_TABLE + "name", "Sheet")))
                line, reading = 1, wanted(grids[-1], element.get(_TABLE + "style-name") in hidden_styles)
        elif element.tag == _STYLE + "style":
            if any(child.get(_TABLE + "display") == "false" for child in element):
                hidden_styles.add(element.get(_STYLE + "name", ""))
        elif element.tag == _TABLE + "table-row":
            repeats = _times(element, "rows-repeated")
            if reading and (cells := _cells(element, grids[-1], line)):
                for copy in range(repeats):
                    grids[-1].add(line + copy, cells, element.get(_TABLE + "visibility", "visible") != "visible")
            line += repeats
            element.clear()
    return grids


def _times(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _cells(row: Element, grid: Grid, line: int) -> dict[int, str]:
    cells: dict[int, str] = {}
    column = 0
    for cell in row:
        repeats = _times(cell, "columns-repeated")
        if cell.tag == _TABLE + "table-cell" and (text := _shown(cell, grid, line)):
            if column + repeats > limits.MAX_COLUMNS:
                raise limits.too_many_cells(grid.place(line))
            cells.update(dict.fromkeys(range(column, column + repeats), text))
            down, across = _times(cell, "rows-spanned"), _times(cell, "columns-spanned")
            if down * across > 1:
                grid.merges.append(Merge(line, column, line + down - 1, column + across - 1))
        column += repeats
    return cells


def _shown(cell: Element, grid: Grid, line: int) -> str:
    paragraphs = cell.findall(_TEXT + "p")
    spaces = sum(int(space.get(_TEXT + "c", 1)) for space in cell.iter(_TEXT + "s"))
    if spaces > limits.MAX_CHARACTERS:
        raise limits.cell_too_long(grid.place(line))
    text = "\n".join(map(_text, paragraphs)).strip()
    number = cell.get(_OFFICE + "value")
    if number is not None and (not text or text == number):
        return format_number(float(number))
    if number is not None and "." in number and grid.decimal_comma is None:
        grid.decimal_comma = text.rfind(",") > text.rfind(".") if "," in text or "." in text else None
    if not paragraphs and cell.get(_TABLE + "formula") and not cell.get(_OFFICE + "value-type"):
        return UNSAVED
    stored = (cell.get(f"{_OFFICE}{kind}-value") for kind in ("string", "date", "boolean"))
    return text or next(filter(None, stored), "")


def _text(element: Element) -> str:
    if element.tag == _TEXT + "s":
        return " " * int(element.get(_TEXT + "c", 1))
    if element.tag in (_TEXT + "line-break", _TEXT + "tab"):
        return "\n" if element.tag.endswith("break") else "\t"
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
