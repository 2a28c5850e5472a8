"""XLSX workbooks, through openpyxl's streaming parser, which alone tells of merged cells and hidden rows."""

import re
import warnings
from collections.abc import Callable
from datetime import datetime
from io import BytesIO
from typing import IO, Any

from openpyxl import load_workbook
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from pnp.loading.lists.formats import SHORT_DATES, format_number
from pnp.loading.lists.grid import UNSAVED, Grid, Merge

_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f])_")


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def __init__(self, source: IO[bytes], strings: list[str]) -> None:
        super().__init__(source, strings, data_only=True)
        self.zeros: list[tuple[int, int]] = []
        """The line and column of each formula whose saved result is 0."""
        self.worked_out = False

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        if element.find(FORMULA_TAG) is None:
            return cell
        # A formula whose result is empty text is marked "str"; one that was never worked out is not.
        if cell["value"] is None and element.get("t") != "str":
            cell["value"] = UNSAVED
        elif cell["value"] == 0:
            self.zeros.append((cell["row"], cell["column"] - 1))
        else:
            self.worked_out = True
        return cell


def read_xlsx(data: bytes, file: str, wanted: Callable[[Grid, bool], bool]) -> list[Grid]:
    """Every sheet. Only those for which `wanted(grid, hidden)` holds get their rows."""
    with warnings.catch_warnings(action="ignore"):  # Of features that a list does not need.
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        codes = {**BUILTIN_FORMATS, **SHORT_DATES, **dict(enumerate(book._number_formats, BUILTIN_FORMATS_MAX_SIZE))}
        formats = {index: codes.get(style.numFmtId, "General") for index, style in enumerate(book._cell_styles)}
        grids = [Grid(file, sheet.title, decimal_comma=False) for sheet in book.worksheets]
        for sheet, grid in zip(book.worksheets, grids, strict=True):
            if wanted(grid, sheet.sheet_state != "visible"):
                _read_sheet(sheet, grid, formats, book.epoch.year == 1904)
    return grids


def _read_sheet(sheet: Any, grid: Grid, formats: dict[int, str], from_1904: bool) -> None:
    with sheet._get_source() as source:
        parser = _Parser(source, sheet._shared_strings)
        for line, cells in parser.parse():
            hidden = parser.row_dimensions.pop(str(line), {}).get("hidden") in ("1", "true")
            texts = {
                cell["column"] - 1: _text(cell["value"], formats.get(cell["style_id"], "General"), from_1904)
                for cell in cells
                if cell["value"] is not None
            }
            grid.add(line, texts, hidden)
    if parser.zeros and not parser.worked_out and _asks_for_calculation(sheet.parent):
        rows = dict(grid.rows)
        for line, column in parser.zeros:
            if column < len(rows.get(line, ())):
                rows[line][column] = UNSAVED
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        grid.merges.append(Merge(merged.min_row, merged.min_col - 1, merged.max_row, merged.max_col - 1))


def _asks_for_calculation(book: Any) -> bool:
    """Programs that cannot calculate save 0 for every formula, and ask whatever opens the file to do it."""
    part = "xl/workbook.xml"
    return part in book._archive.namelist() and b'fullCalcOnLoad="1"' in book._archive.read(part)


def _text(value: object, code: str, from_1904: bool) -> str:
    if isinstance(value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)).strip("\0"), value) if "_x" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return format_number(value, code, from_1904)
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
