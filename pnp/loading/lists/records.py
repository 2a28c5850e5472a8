"""Separated text to rows. The csv module reads tidy files; a slower reader takes over at a quote out of place."""

import csv
import re
from collections.abc import Iterator

from pnp.diagnostics import Place, Report
from pnp.loading.lists import limits
from pnp.loading.lists.grid import Row, quoted, text_place

NO_SEPARATOR = "\0"
"""What splits a list of one column: nothing, since text with this character is refused before."""

_BLOCK = 1 << 18


def read_records(text: str, separator: str, file: str, report: Report, continued: list[int]) -> list[Row]:
    """The rows with something in them, each with the line on which it starts.

    The lines on to which a quoted cell runs are added to `continued`.
    """
    before = len(continued)
    try:
        return _kept(_strict(text, separator, file, continued), file)
    except csv.Error:
        del continued[before:]
        return _kept(_tolerant(text, separator, file, report, continued), file)


def _kept(records: Iterator[Row], file: str) -> list[Row]:
    rows: list[Row] = []
    cells = 0
    for row in records:
        if any(row[1]):
            rows.append(row)
            cells += len(row[1])
            if len(rows) > limits.MAX_ROWS:
                raise limits.too_many_cards(Place(file, row[0]))
            if cells > limits.MAX_CELLS or len(row[1]) > limits.MAX_COLUMNS:
                raise limits.too_many_cells(Place(file, row[0]))
    return rows


def _strict(text: str, separator: str, file: str, continued: list[int]) -> Iterator[Row]:
    reader = csv.reader(_lines(text, separator, file), delimiter=separator, skipinitialspace=True, strict=True)
    line, strip = 1, str.strip
    for cells in reader:
        if any(cells):
            yield line, list(map(strip, cells))
        if reader.line_num > line:
            continued.extend(range(line + 1, reader.line_num + 1))
        line = reader.line_num + 1


def _lines(text: str, separator: str, file: str) -> Iterator[str]:
    """A block at a time, so that a huge file is never split whole."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK)
        end = len(text) if end < 0 else end
        if text.count(separator, start, end) > _BLOCK + limits.MAX_COLUMNS:
            raise limits.too_many_cells(Place(file))
        for line in text[start:end].split("\n"):
            yield line + "\n"
        start = end + 1


def cell_pattern(separator: str) -> re.Pattern[str]:
    """Matches one cell however it is quoted, with the spaces round it. The group that matches says how."""
    stop = re.escape(separator)
    end = rf" *(?={stop}|\n|\Z)"
    return re.compile(
        rf' *+(?:"(?P<proper>(?:[^"]++|"")*+)"{end}'
        rf'|"(?P<escaped>(?:[^"\\\n]++|\\.)*+)"{end}'
        rf'|"(?P<nested>[^"\n]*+(?:"(?!{end})[^"\n]*+"[^"\n]*+)+?)"{end}'  # "He said "no" twice"
        rf'|(?P<typed>"[^"\n]*+"(?:[^"{stop}\n]|"[^"{stop}\n]*+")*+){end}'  # "No," he said
        rf'|(?P<bare>(?!")[^{stop}\n]*+)'
        rf"|(?P<open>[^{stop}\n]*+))"
    )


def _tolerant(text: str, separator: str, file: str, report: Report, continued: list[int]) -> Iterator[Row]:
    cell, stop = cell_pattern(separator), re.escape(separator)
    blank = re.compile(rf"(?:[{stop} ]*+\n)*+")
    position, line, start = 0, 1, 1
    cells: list[str] = []
    while match := cell.match(text, position):
        kind = match.lastgroup or "bare"
        content = match[kind]
        if kind == "proper":
            content = content.replace('""', '"')
        elif kind == "escaped":
            content = content.replace('\\"', '"')
        elif kind == "open":
            hint = 'end the cell with a quote; to print a quote, double it and put the cell in quotes: "a 6"" ruler"'
            message = f"the quote that opens {quoted(content[1:])} is never closed"
            report.error("unclosed-quote", message, text_place(file, line, continued), hint)
        elif kind != "bare":
            message = f"the quotes inside {quoted(content)} are not doubled, and were kept as typed"
            hint = 'inside a quoted cell, write a quote as ""'
            report.note("loose-quotes", message, text_place(file, line, continued), hint)
        cells.append(content.strip())
        if len(cells) > limits.MAX_COLUMNS:
            raise limits.too_many_cells(Place(file, line))
        continued.extend(range(line + 1, line + 1 + content.count("\n")))
        line += content.count("\n")
        position = match.end() + 1
        if not text.startswith(separator, match.end()):
            yield start, cells
            gap = blank.match(text, position)
            position += len(gap[0]) if gap else 0
            start = line = line + text.count("\n", match.end(), position)
            cells = []
        if position > len(text):
            return
