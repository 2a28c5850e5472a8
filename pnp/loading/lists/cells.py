"""Columns of text to values and quantities, with every cell that cannot be trusted reported."""

import re

from pnp.diagnostics import Cause, Report
from pnp.loading.lists import limits
from pnp.loading.lists.grid import UNSAVED, letter, lines_phrase, quoted
from pnp.loading.lists.table import ColumnTable, Field
from pnp.loading.lists.values import NUMBER_STARTS, parse_count, parse_value
from pnp.model.deck import MAX_COPIES, Value

_ERROR = re.compile(
    r"#(REF!|DIV/0!|N/A|NAME\?|NULL!|NUM!|VALUE!|SPILL!|CALC!|ERROR!|BEZUG!|WERT!|ZAHL!|NV|NOM\?|VALEUR!|N/D|N/B"
    r"|¡REF!|¡VALOR!|¡DIV/0!|¿NOMBRE\?|VALOR!|NOME\?|RIF!|VALORE!|VERW!|WAARDE!|NAAM\?|ССЫЛКА!|ЗНАЧ!|Н/Д)|Err:\d{3}"
)
_NO_VALUE = frozenset({"#N/A", "#NV", "#N/D", "#N/B", "#Н/Д"})
_DITTO = frozenset({"^", "^^", '"', "''", "〃", "”", "″", "↑", "ditto", "同上"})
_EITHER = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL = re.compile(r"[-+−]?(?:\d+|\d{1,3}(?:[., \u00a0\u202f]\d{3})+)([.,])(?:\d{1,2}|\d{4,})|[-+−]?0([.,])\d+")
_CODES = (
    ("\\", re.compile(r"\\[nq](?![a-z]*[\\.][a-z])|\\13\\"), "for a new line, write <br>"),
    ("%", re.compile(r"%n(?:(?<!\d%n)|(?![a-z]))"), "for a new line, write <br>"),
    ("&", re.compile(r"&(?:[a-z]{2,6}|#\d{2,5});"), "type the character itself"),
    ("[", re.compile(r"\[/[bi]\]"), "write **bold** or *italic*"),
    ("<", re.compile(r"</(?:p|em|strong|span|div|font|li)>"), "write **bold**, *italic* or <br>"),
    ("{", re.compile(r"\{\{?[\w/.]{1,20}\}\}?"), "for a symbol, write an icon's name, as in :fire:"),
)
"""Other tools' markup: a character that is quick to look for, the pattern, and a hint."""


def check_cells(table: ColumnTable, count: Field | None, report: Report) -> None:
    """Reports error cells and over-long ones, and empties them. Notes other tools' codes and ditto marks."""
    for field in table.fields:
        if len(field.label) > limits.MAX_CHARACTERS:
            raise limits.cell_too_long(table.grid.place(table.header_line))
        joined = "\n" + "\n".join(field.cells)
        for start, pattern, hint in _CODES:
            if start in joined and (code := pattern.search(joined)):
                line = next(line for line, cell in zip(table.lines, field.cells, strict=True) if pattern.search(cell))
                message = f"{code[0]} in the {quoted(field.title)} column is another tool's code, and prints as typed"
                report.note("foreign-markup", message, table.grid.place(line), hint, Cause("value", code[0]))
        if field is not count and any(f"\n{mark}" in joined for mark in _DITTO):
            _note_dittos(table, field, report)
        long = len(joined) > limits.MAX_CHARACTERS and max(map(len, field.cells)) > limits.MAX_CHARACTERS
        if long or "\n#" in joined or "\nErr:" in joined or UNSAVED in joined:
            if field is not count:
                _empty_missing(table, field, report)
            for position, cell in enumerate(field.cells):
                if cell == UNSAVED or len(cell) > limits.MAX_CHARACTERS or _ERROR.fullmatch(cell):
                    _report_cell(table, field, position, report)
                    field.cells[position] = ""


def _note_dittos(table: ColumnTable, field: Field, report: Report) -> None:
    if marks := [(line, cell) for line, cell in zip(table.lines[1:], field.cells[1:], strict=True) if cell in _DITTO]:
        where = f"under {quoted(field.title)} on {lines_phrase(line for line, _ in marks)}"
        message = f'{marks[0][1]} {where} may mean "as above", but prints as typed'
        report.note("ditto-mark", message, table.grid.place(marks[0][0]), "copy the cell above into it")


def _empty_missing(table: ColumnTable, field: Field, report: Report) -> None:
    """#N/A is how a look-up, or a person, says that there is no value."""
    if missing := [position for position, cell in enumerate(field.cells) if cell in _NO_VALUE]:
        lines = [table.lines[position] for position in missing]
        message = f"{field.cells[missing[0]]} under {quoted(field.title)} on {lines_phrase(lines)} was read as empty"
        hint = 'if there is no value, empty the cell or wrap its formula in IFNA(…, ""); if there should be, mend it'
        report.warning("no-value", message, table.grid.place(lines[0]), hint)
        for position in missing:
            field.cells[position] = ""


def _report_cell(table: ColumnTable, field: Field, position: int, report: Report) -> None:
    cell, line = field.cells[position], table.lines[position]
    place, where = table.grid.place(line), f"cell {letter(field.index)}{line}, under {quoted(field.title)},"
    if cell == UNSAVED:
        hint = "open the workbook in a spreadsheet program and save it, so that its formulas are worked out"
        report.error("bad-cell", f"{where} is a formula with no saved value", place, hint)
    elif len(cell) > limits.MAX_CHARACTERS:
        report.extend(limits.cell_too_long(place).diagnostics)
    else:
        report.error("bad-cell", f"{where} holds the error {cell}", place, "mend its formula, or type the value in")


def read_counts(table: ColumnTable, field: Field, names: list[str], report: Report) -> list[int]:
    """A bad quantity is reported and counts as 1, so that the row's other faults show in the same run."""
    counts = {text: parse_count(text) for text in set(field.cells)}
    if table.grid.separator == "," or table.grid.decimal_comma is False:
        counts |= {
            text: int(text.replace(",", "")) for text in counts if re.fullmatch(r"[1-9]\d{0,2}(,\d{3}){1,5}", text)
        }
    good = {text: count for text, count in counts.items() if count is not None and count <= MAX_COPIES}
    if len(good) < len(counts):
        other = f"if {quoted(field.title)} is not the quantity, choose another column with --count-column"
        for line, name, text in zip(table.lines, names, field.cells, strict=True):
            if text in good:
                continue
            card, place = quoted(name) if name else "this row", table.grid.place(line)
            if counts[text] is None:
                message = f"the {field.title} of {card} is {quoted(text)}, which is not a whole number of copies"
                report.error("bad-count", message, place, "write 0 or more, as in 3 or 3x, or leave it empty for 1")
            else:
                message = f"{card} asks for {counts[text]:,} copies, over the limit of {MAX_COPIES:,} for a row"
                report.error("limit", message, place, other)
    return [good.get(text, 1) for text in field.cells]


def read_values(table: ColumnTable, fields: list[Field], report: Report) -> tuple[list[list[Value]], bool]:
    """Each column's values, and whether any was read with a decimal comma. Each different text is parsed once."""
    numeric = [{text for text in set(field.cells) if text[:1] in NUMBER_STARTS} for field in fields]
    marked = sorted({text for texts in numeric for text in texts if "," in text or "." in text})
    comma = _has_decimal_commas(table, fields, marked, report)
    columns = []
    for field, texts in zip(fields, numeric, strict=True):
        values = {text: parse_value(text, comma) for text in (*texts, "")}
        columns.append(list(map(values.get, field.cells, field.cells)))
    return columns, comma and any(isinstance(parse_value(text, comma), float) for text in marked)


def _has_decimal_commas(table: ColumnTable, fields: list[Field], marked: list[str], report: Report) -> bool:
    grid = table.grid
    # A workbook's own numbers have points and may have thousands commas, but text typed into it may show otherwise.
    typed = grid.decimal_comma is False and not grid.syntax and not any(re.search(r",\d{3}", text) for text in marked)
    if grid.decimal_comma is not None and not typed:
        return grid.decimal_comma
    marks = {text: match[1] or match[2] for text in marked if (match := _DECIMAL.fullmatch(text[:50]))}
    commas = [text for text, mark in marks.items() if mark == ","]
    if grid.separator == "," or typed:
        # Between commas, "1,2" is as likely a pair of numbers. Only "0,5" or "1,25" vouches for decimals.
        sure = any(re.search(r"^\D?0,|,\d5$|,\d?0$", text) for text in commas)
        return sure and len(commas) == len(marks)
    if marks:
        return 2 * len(commas) >= len(marks)
    comma = grid.separator == ";"
    if doubtful := next((text for text in marked if _EITHER.fullmatch(text)), None):
        line = next(table.lines[field.cells.index(doubtful)] for field in fields if doubtful in field.cells)
        message = f"{doubtful} may have a decimal mark or a thousands mark; it prints as typed, and counts as "
        hint = "write thousands with no mark, and decimals with more or fewer than three places"
        report.note("ambiguous-number", f"{message}{parse_value(doubtful, comma)}", grid.place(line), hint)
    return comma
