"""CSV, TSV and their kin. Only a comma, semicolon, tab or pipe is ever the separator, and the header decides which."""

import re

from pnp.diagnostics import Place, PnpError, Report, fault
from pnp.loading.lists import limits
from pnp.loading.lists.encoding import decode
from pnp.loading.lists.grid import Grid, filled, normalised, quoted
from pnp.loading.lists.header import find_header, known
from pnp.loading.lists.records import NO_SEPARATOR, read_records
from pnp.model.request import Request

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes"}

_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t| ]*(?=\n)', re.IGNORECASE)
_MARKUP = re.compile(r'\s*(<(!doctype|html|\?xml|table|meta)|\[\s*\{\s*"|\{\s*"|\{\\rtf)', re.IGNORECASE)
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 200_000


def read_delimited(data: bytes, file: str, request: Request, report: Report) -> Grid:
    text, encoding = decode(data, request.encoding, file, report)
    text = normalised(text.rstrip("\x1a\0"))  # DOS ended a file with Ctrl-Z.
    if "\0" in text or _MARKUP.match(text):
        what = "is not text, as it holds a zero byte" if "\0" in text else "holds a web page, XML or JSON, not a table"
        hint = "open it in a spreadsheet program and save it as CSV, XLSX or ODS"
        place = Place(file, text.count("\n", 0, max(0, text.find("\0"))) + 1)
        raise fault("damaged-list", f"this file {what}", place, hint)
    if "```" in text:  # The fence round a list that was pasted from a chat or a web page.
        text = re.sub(r"(?m)^```\w*$", "", text)
    if text.count("\n") > limits.MAX_LINES:
        raise limits.too_many_cells(Place(file))
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text, request.header)
    grid = Grid(file, None, read_records(text, separator or NO_SEPARATOR, file, report), encoding, separator)
    if separator and grid.rows:
        width = len(grid.rows[find_header(grid.rows) if request.header else 0][1])
        if '"' in text and text.count("\n") > len(grid.rows) - (not text.endswith("\n")):
            _doubt_quotes(grid, separator, width, report)
        if separator != "," and separator + " " in text:
            _rejoin_sentences(grid, text, separator, width, report)
    return grid


def _separator(text: str, header: bool) -> str:
    sample = "\n".join(text[:_SAMPLE_CHARACTERS].lstrip("\n").split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    merits = {mark: merit for mark in SEPARATORS if mark in sample and (merit := _merit(sample, mark, header))}
    return max(merits, key=merits.__getitem__, default="")


def _merit(sample: str, separator: str, header: bool) -> tuple[int, bool, bool, int] | None:
    """How well a separator splits the top of the file, or None where it is only punctuation."""
    try:
        rows = read_records(sample, separator, "", Report())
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
    if not (words or (header and not position and not prose) or (even and not (position and prose))):
        return None
    return words, even, separator == "\t", filled(labels)


def _rejoin_sentences(grid: Grid, text: str, separator: str, width: int, report: Report) -> None:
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


def _doubt_quotes(grid: Grid, separator: str, width: int, report: Report) -> None:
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
