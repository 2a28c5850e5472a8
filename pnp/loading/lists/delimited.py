"""CSV, TSV and their kin. The header decides the separator, which is nearly always a comma, semicolon, tab or pipe."""

import re

from pnp.diagnostics import PnpError, Report
from pnp.loading.lists.grid import CellGrid, filled, quoted
from pnp.loading.lists.header import find_header, known
from pnp.loading.lists.records import NO_SEPARATOR, read_records

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes"}

_RARE_SEPARATORS = ":~^/"
_GAP = re.compile(r"(?<=\S) {2,}")
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t| ]*(?=\n)', re.IGNORECASE)
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 200_000


def read_delimited(text: str, file: str, header: bool, report: Report) -> CellGrid:
    """The rows of separated text. `header` is False where the first row is known to be a card."""
    continued = []
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
        continued.append(1)  # Excel obeys this line, and does not show it.
    else:
        sample = "\n".join(text[:_SAMPLE_CHARACTERS].lstrip("\n").split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
        separator = _separator(sample, header) or (_rare_separator(sample) if header else "")
    rows = read_records(text, separator or NO_SEPARATOR, file, report, continued)
    grid = CellGrid(file, None, rows, separator=separator, continued=continued)
    if separator and grid.rows:
        width = len(grid.rows[find_header(grid.rows) if header else 0][1])
        if continued:
            _doubt_quotes(grid, separator, width, report)
        if separator != "," and separator + " " in text:
            _rejoin_sentences(grid, text, separator, width, report)
    elif header and rows and known(labels := _GAP.split(rows[0][1][0])) > 1:
        message = f"the header {quoted(', '.join(labels))} is lined up with spaces, so the list was read as one column"
        report.warning("doubtful-header", message, grid.place(rows[0][0]), "put a tab or a comma between the columns")
    return grid


def _separator(sample: str, header: bool) -> str:
    merits = {mark: merit for mark in SEPARATORS if mark in sample and (merit := _merit(sample, mark, header))}
    return max(merits, key=merits.__getitem__, default="")


def _rare_separator(sample: str) -> str:
    """These are everyday punctuation, so one counts only between the words of a header, or as often on every line."""
    first, *others = [line for line in sample.split("\n") if line] or [""]
    for mark in _RARE_SEPARATORS:
        labels = first.split(mark)
        even = all(line.count(mark) == len(labels) - 1 for line in others) and f"{mark} " not in sample
        headed = known(labels) > 1 and 2 * sum(mark in line for line in others) > len(others)
        if headed or (even and len(labels) > 2 and len(others) > 1 and all(map(str.isidentifier, labels))):
            return mark
    return ""


def _merit(sample: str, separator: str, header: bool) -> tuple[int, bool, bool, int] | None:
    """How well a separator splits the top of the file, or None where it is only punctuation."""
    try:
        rows = read_records(sample, separator, "", Report(), [])
    except PnpError:
        return 0, False, False, 0  # It is refused again, with its place, when the whole file is read.
    if not rows:
        return 0, False, False, 0
    position = find_header(rows) if header else 0
    labels, body = rows[position][1], [cells for _, cells in rows[position + 1 :]]
    if len(labels) < 2:
        return None
    words = known(labels) if header else 0
    even = sum(len(cells) == len(labels) for cells in body) >= 0.8 * len(body)
    prose = separator != "\t" and sample.count(separator) == sample.count(separator + " ")
    throughout = not prose and all(len(cells) > 1 for cells in body)
    if not (words or throughout or (header and not position and not prose) or (even and not (position and prose))):
        return None
    return words, even, separator == "\t", filled(labels)


def _rejoin_sentences(grid: CellGrid, text: str, separator: str, width: int, report: Report) -> None:
    """In `Bear;2;Costs less; once a turn`, only the spare semicolon has a space after it, so it is punctuation.

    Commas get no such benefit of the doubt: they are too common in every column.
    """
    long = [(line, cells) for line, cells in grid.rows if any(cells[width:])]
    lines = text.split("\n") if long else []
    for line, cells in long:
        parts = lines[line - 1].split(separator)
        spaced = [index for index, part in enumerate(parts) if index and part.startswith(" ")]
        if [part.strip() for part in parts] == cells and spaced == list(range(width, len(parts))):
            cells[width - 1 :] = [separator.join(parts[width - 1 :]).strip()]
            message = f'the "{separator}" in {quoted(cells[-1])} was read as part of the last cell'
            report.note("uneven-rows", message, grid.place(line), "put quotes round a cell that holds the separator")


def _doubt_quotes(grid: CellGrid, separator: str, width: int, report: Report) -> None:
    """A quote left open, and closed by chance further down, swallows whole rows without breaking any rule."""
    for line, cells in grid.rows if width > 1 else ():
        if "\n" not in "".join(cells):
            continue
        for column, cell in enumerate(cells):
            first, *others = cell.split("\n")
            if not others or separator + " " in others[-1]:
                continue
            counts = [part.count(separator) for part in (first, *others)]
            rows_inside = [width - 1 - column, *[width - 1] * (len(others) - 1), width - len(cells) + column]
            if counts == rows_inside and (column or len(others) > 1):
                message = f"a quoted cell runs on to line {line + len(others)}, and seems to hold other rows"
                report.warning("unclosed-quote", message, grid.place(line), "close the quote at the end of its cell")
