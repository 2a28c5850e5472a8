"""Excel 97 to 2003 workbooks, through xlrd, which keeps their formats and error cells."""

from collections.abc import Callable
from io import StringIO
from itertools import pairwise
from typing import Any

import xlrd

from pnp.loading.lists.emphasis import PLAIN, CellStyle, cell_of, shown_or_hidden
from pnp.loading.lists.format_codes import BY_NUMBER
from pnp.loading.lists.formats import format_number, format_text
from pnp.loading.lists.grid import CellGrid, Merge, RichCell

_BOLD = 600  # The least weight of a font that counts as bold.


def read_xls(data: bytes, file: str, wanted: Callable[[CellGrid, bool], bool]) -> list[CellGrid]:
    """Every sheet. Only those for which `wanted(grid, hidden)` holds get their rows."""
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO())
    own = {key: known.format_str for key, known in book.format_map.items() if known.format_str}
    codes = BY_NUMBER | own | {key: BY_NUMBER[key] for key in (14, 22)}
    fonts = {n: CellStyle(f.weight >= _BOLD, bool(f.italic), bool(f.struck_out)) for n, f in enumerate(book.font_list)}
    looks = {n: (codes.get(xf.format_key, "General"), xf.font_index) for n, xf in enumerate(book.xf_list)}
    grids = [CellGrid(file, sheet.name, decimal_comma=False) for sheet in book.sheets()]
    for sheet, grid in zip(book.sheets(), grids, strict=True):
        if not wanted(grid, bool(sheet.visibility)):
            continue
        for row in range(sheet.nrows):
            texts: dict[int, str | RichCell] = {}
            for column, cell in enumerate(sheet.row(row)):
                code, font = looks.get(cell.xf_index, ("General", 0))
                if changes := sheet.rich_text_runlist_map.get((row, column)):
                    spans = pairwise([(0, font), *changes, (None, font)])
                    texts[column] = cell_of([(cell.value[a:b], fonts.get(n, PLAIN)) for (a, n), (b, _) in spans])
                else:
                    texts[column] = shown_or_hidden(*_texts(cell, code, bool(book.datemode)), fonts.get(font, PLAIN))
            grid.add(row + 1, texts, row in sheet.rowinfo_map and bool(sheet.rowinfo_map[row].hidden))
        grid.merges = [Merge(top + 1, left, bottom, right - 1) for top, bottom, left, right in sheet.merged_cells]
    return grids


def _texts(cell: Any, code: str, from_1904: bool) -> tuple[str, str]:
    """A cell as its format shows it, and as it is stored."""
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return format_number(cell.value, code, from_1904), format_number(cell.value)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE", ""
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#ERROR!"), ""
    return format_text(cell.value, code) if cell.value else "", cell.value
