"""XLSX workbooks, through openpyxl's streaming parser, which alone tells of merged cells and hidden rows."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from pnp.loading.lists.emphasis import PLAIN, CellStyle, cell_of, shown_or_hidden
from pnp.loading.lists.format_codes import BY_NUMBER
from pnp.loading.lists.formats import format_number, format_text
from pnp.loading.lists.grid import UNSAVED, CellGrid, Merge, RichCell
from pnp.loading.lists.pictures import Media, place_floating
from pnp.loading.lists.words import TALLYING
from pnp.loading.lists.xlsx_pictures import PictureIndex

_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f]|005[Ff])_")
_WEB_PICTURE = re.compile(r"\s*=?(_xlfn\.)?IMAGE\(", re.IGNORECASE)
_WPS_PICTURE = re.compile(r'DISPIMG\("([^"]+)"')
_MAIN = f"{{{SHEET_MAIN_NS}}}"

_Runs = list[tuple[str, CellStyle | None]]
"""Text in several styles. A run with none of its own has the cell's."""


@dataclass(frozen=True)
class _Look:
    code: str = "General"
    style: CellStyle = PLAIN


class _Reader(ExcelReader):  # type: ignore[misc]
    def read_strings(self) -> None:
        """openpyxl's own reader of styled text is several times slower."""
        if part := self.package.find(SHARED_STRINGS):
            with self.archive.open(part.PartName[1:]) as source:
                for _, element in iterparse(source):
                    if element.tag == _MAIN + "si":
                        self.shared_strings.append(_string(element))
                        element.clear()


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def __init__(self, source: IO[bytes], strings: list[str | _Runs], pictures: PictureIndex) -> None:
        super().__init__(source, strings, data_only=True)
        self._pictures = pictures
        self.zeros: list[tuple[int, int]] = []
        """The line and column of each formula whose saved result is 0."""
        self.worked_out = False
        self.tallies = 0
        self._shared: dict[str | None, str] = {}

    def parse_cell(self, element: Any) -> dict[str, Any]:
        inline = element.find(INLINE_STRING)
        if inline is not None:
            element.remove(inline)
        cell: dict[str, Any] = super().parse_cell(element)
        if inline is not None:
            cell["value"] = _string(inline)
        elif element.get("t") == "inlineStr":  # Some programs put the text where a number would stand.
            cell["value"] = element.findtext(_MAIN + "v")
        if (metadata := element.get("vm")) and metadata in self._pictures.by_metadata:
            return cell | {"value": "", "picture": self._pictures.by_metadata[metadata]}
        if (formula := element.find(FORMULA_TAG)) is None:
            return cell
        # A formula that was filled down is written out only in its first cell.
        code = self._shared[formula.get("si")] = formula.text or self._shared.get(formula.get("si"), "")
        self.tallies += "!" in code and bool(TALLYING.search(code))
        if picture := _WPS_PICTURE.search(code):
            cell |= {"value": "", "picture": self._pictures.by_id.get(picture[1])}
        elif _WEB_PICTURE.match(code):
            cell["value"] = RichCell("", unread="an =IMAGE() picture from the web")
        # A formula whose result is empty text is marked "str"; one that was never worked out is not.
        elif cell["value"] is None and element.get("t") != "str":
            cell["value"] = UNSAVED
        elif cell["value"] == 0:
            self.zeros.append((cell["row"], cell["column"] - 1))
        else:
            self.worked_out = True
        return cell


def read_xlsx(data: bytes, file: str, wanted: Callable[[CellGrid, bool], bool]) -> list[CellGrid]:
    """Every sheet. Only those for which `wanted(grid, hidden)` holds get their rows."""
    with warnings.catch_warnings(action="ignore"):  # Of features that a list does not need.
        reader = _Reader(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        book = reader.wb
        codes = {**BUILTIN_FORMATS, **BY_NUMBER, **dict(enumerate(book._number_formats, BUILTIN_FORMATS_MAX_SIZE))}
        fonts = {n: CellStyle(bool(font.b), bool(font.i), bool(font.strike)) for n, font in enumerate(book._fonts)}
        looks = {
            index: _Look(codes.get(style.numFmtId, "General"), fonts.get(style.fontId, PLAIN))
            for index, style in enumerate(book._cell_styles)
        }
        grids = [CellGrid(file, sheet.title, decimal_comma=False) for sheet in book.worksheets]
        pictures, media = PictureIndex(reader.archive), Media(reader.archive)
        for sheet, grid in zip(book.worksheets, grids, strict=True):
            if wanted(grid, sheet.sheet_state != "visible"):
                _read_sheet(sheet, grid, looks, pictures, media)
                grid.floating = list(pictures.floating(sheet._worksheet_path))
                place_floating(grid, media)
    return grids


def _read_sheet(sheet: Any, grid: CellGrid, looks: dict[int, _Look], pictures: PictureIndex, media: Media) -> None:
    usual, from_1904 = _Look(), sheet.parent.epoch.year == 1904
    with sheet._get_source() as source:
        parser = _Parser(source, sheet._shared_strings, pictures)
        for line, cells in parser.parse():
            hidden = parser.row_dimensions.pop(str(line), {}).get("hidden") in ("1", "true")
            texts = {
                cell["column"] - 1: _shown(cell, looks.get(cell["style_id"], usual), from_1904)
                for cell in cells
                if cell["value"] is not None
            }
            texts |= {cell["column"] - 1: media.cell(cell["picture"], grid) for cell in cells if "picture" in cell}
            grid.add(line, texts, hidden)
    grid.tallies = parser.tallies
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


def _string(element: Element) -> str | _Runs:
    """A string of the workbook. Its phonetic guides are no part of it."""
    plain = _unescaped(element.findtext(_MAIN + "t") or "")
    runs = [
        (_unescaped(run.findtext(_MAIN + "t") or ""), _style(run.find(_MAIN + "rPr")))
        for run in element.iterfind(_MAIN + "r")
    ]
    return [(plain, None), *runs] if runs else plain


def _style(properties: Element | None) -> CellStyle | None:
    if properties is None:
        return None
    flags = (properties.find(_MAIN + tag) for tag in ("b", "i", "strike"))
    return CellStyle(*(flag is not None and flag.get("val") not in ("0", "false") for flag in flags))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)).strip("\0"), text) if "_x" in text else text


def _shown(cell: dict[str, Any], look: _Look, from_1904: bool) -> str | RichCell:
    value = cell["value"]
    if isinstance(value, RichCell) or value == UNSAVED:
        return value if isinstance(value, RichCell) else UNSAVED
    if isinstance(value, list):
        before, _, after = format_text("\0", look.code).partition("\0")
        return cell_of([(text, style or look.style) for text, style in [(before, None), *value, (after, None)]])
    if isinstance(value, bool):
        shown = stored = str(value).upper()
    elif isinstance(value, int | float):
        shown = format_number(value, look.code, from_1904)
        stored = shown or format_number(value)
    elif isinstance(value, datetime):
        shown = stored = str(value).removesuffix(" 00:00:00")
    else:
        stored = str(value).replace("_x000D_", "\r")
        shown = format_text(stored, look.code) if stored and cell["data_type"] != "e" else stored
    return shown_or_hidden(shown, stored, look.style)
