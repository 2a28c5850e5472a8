"""What every file format is read into: rows of text, each with the line that its editor shows."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pnp import diagnostics
from pnp.diagnostics import Place, RowLine
from pnp.loading.lists import limits

UNSAVED = "\0formula"
"""Stands in a cell whose formula has no saved result. No file can hold this text."""

DECK_LIST = "a deck list"

Row = tuple[int, list[str]]
"""A line number, and the row's cells with no space round them."""


class Merge(NamedTuple):
    """Merged cells. Lines count from 1 and columns from 0, and both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


class Floating(NamedTuple):
    """A picture that lies over a cell, and its file in the workbook."""

    line: int
    column: int
    member: str


class RichCell(NamedTuple):
    """A workbook's cell that holds more than its plain text."""

    text: str
    styled: str = ""
    """The text with <b> and <i> in it, where some of it is bold or italic."""
    evenly: bool = False
    """Whether that style covers the whole cell, as a sheet's own look does."""
    struck: str = ""
    """What is struck out. It is gone from `text`, unless it is all there is."""
    hidden: str = ""
    """A value that the cell's format shows as nothing."""
    unread: str = ""
    """What the cell holds that cannot be printed, as in "a picture from the web"."""


@dataclass
class CellGrid:
    file: str
    sheet: str | None = None
    rows: list[Row] = field(default_factory=list)
    """Only the rows with something in them."""
    encoding: str | None = None
    separator: str | None = None
    """Empty for a text file of one column, and None for a sheet."""
    decimal_comma: bool | None = None
    """None where only the cells can tell."""
    merges: list[Merge] = field(default_factory=list)
    hidden_lines: list[int] = field(default_factory=list)
    skipped: str | None = None
    """Why this sheet was not read."""
    cells: int = 0
    marks: dict[tuple[int, int], RichCell] = field(default_factory=dict)
    """By line and column."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Those that were in its cells, by the names that stand there in their place."""
    floating: list[Floating] = field(default_factory=list)
    tallies: int = 0
    """How many of its formulas count or add up another sheet."""
    continued: list[int] = field(default_factory=list)
    """The lines of a text file that start no row of their own in a spreadsheet program, in order."""
    labels: list[str] | None = None
    """The header, where the format itself gives one, as the keys of JSON do. Every row is then a card."""
    syntax: str = ""
    """JSON, YAML or DECK_LIST, where the file is neither separated text nor a workbook."""

    @property
    def part(self) -> str:
        """What its file calls one of several: a sheet, or in JSON and YAML a list."""
        return "list" if self.syntax else "sheet"

    def place(self, line: int | None = None) -> Place:
        if self.sheet is not None:
            return Place(self.file, line, f'{self.part} "{self.sheet}"')
        return text_place(self.file, line, self.continued)

    def add(self, line: int, cells: Mapping[int, str | RichCell], hidden: bool = False) -> None:
        """Take a sheet's row, given by column."""
        filled = {}
        for column, cell in cells.items():
            if not isinstance(cell, str):
                self.marks[line, column], cell = cell, cell.text
                if len(self.marks) > limits.MAX_CELLS:
                    raise limits.too_many_cells(self.place(line))
            if text := tidy(cell):
                filled[column] = text
        if not filled:
            return
        self.spend(width := max(filled) + 1, line)
        if len(self.rows) >= limits.MAX_ROWS:
            raise limits.too_many_cards(self.place(line))
        self.rows.append((line, [filled.get(column, "") for column in range(width)]))
        if hidden:
            self.hidden_lines.append(line)

    def spend(self, cells: int, line: int) -> None:
        """Counts more cells against the limit."""
        self.cells += cells
        if self.cells > limits.MAX_CELLS:
            raise limits.too_many_cells(self.place(line))

    def fill_merges(self) -> None:
        """A cell merged down several rows belongs to each of them."""
        index = {line: position for position, (line, _) in enumerate(self.rows)} if self.merges else {}
        for top, left, bottom, _ in self.merges:
            if top not in index or not (text := cell_at(self.rows[index[top]][1], left)):
                continue
            for position in range(index[top] + 1, len(self.rows)):
                line, cells = self.rows[position]
                if line > bottom:
                    break
                self.spend(max(1, left + 1 - len(cells)), line)
                cells.extend([""] * (left + 1 - len(cells)))
                cells[left] = text
                if (top, left) in self.marks:
                    self.marks[line, left] = self.marks[top, left]


def text_place(file: str, line: int | None, continued: Sequence[int]) -> Place:
    """A line of a text file, with the row that a spreadsheet shows where that differs. See `CellGrid.continued`."""
    behind = bisect_right(continued, line) if line else 0
    if line and 0 < behind < line:
        line = RowLine(line)
        line.row = line - behind
    return Place(file, line)


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def normalised(text: str) -> str:
    """Composed letters, one kind of line end, and no byte-order marks."""
    for old, new in (("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\ufeff", "")):
        if old in text:
            text = text.replace(old, new)
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    return normalised(text).strip()


def letter(column: int) -> str:
    """A column as a spreadsheet names it: 0 is A, 26 is AA."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def quoted(text: str) -> str:
    """A cell as a message quotes it."""
    return diagnostics.quoted(text[:200].replace(UNSAVED, "=…"), 41)


def lines_phrase(lines: Iterable[int]) -> str:
    numbers = [str(line) for line in lines]
    more = f" and {len(numbers) - 8:,} more" if len(numbers) > 8 else ""
    return f"{'line' if len(numbers) == 1 else 'lines'} {', '.join(numbers[:8])}{more}"
