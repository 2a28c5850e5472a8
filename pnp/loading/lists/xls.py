"""Excel 97 to 2003 workbooks, through xlrd, which keeps their formats and error cells."""

from collections.abc import Callable
from io import StringIO
from typing import Any

import xlrd

from pnp.loading.lists.formats import SHORT_DATES, format_number
from pnp.loading.lists.grid import Grid, Merge


def read_xls(data: bytes, file: str, wanted: Callable[[Grid, bool], bool]) -> list[Grid]:
    """Every sheet. Only those for which `wanted(grid, hidden)` holds get their rows."""
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO())
    codes = {key: known.format_str or "General" for key, known in book.format_map.items()} | SHORT_DATES
    formats = {index: codes.get(style.format_key, "General") for index, style in enumerate(book.xf_list)}
    grids = [Grid(file, sheet.name, decimal_comma=False) for sheet in book.sheets()]
    for sheet, grid in zip(book.sheets(), grids, strict=True):
        if not wanted(grid, bool(sheet.visibility)):
            continue
        for row in range(sheet.nrows):
            texts = {column: _text(cell, formats, bool(book.datemode)) for column, cell in enumerate(sheet.row(row))}
            grid.add(row + 1, texts, row in sheet.rowinfo_map and bool(sheet.rowinfo_map[row].hidden))
        grid.merges = [Merge(top + 1, left, bottom, right - 1) for top, bottom, left, right in sheet.merged_cells]
    return grids


def _text(cell: Any, formats: dict[int, str], from_1904: bool) -> str:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return format_number(cell.value, formats.get(cell.xf_index, "General"), from_1904)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    return str(xlrd.error_text_from_code.get(cell.value, "#ERROR!") if cell.ctype == xlrd.XL_CELL_ERROR else cell.value)
