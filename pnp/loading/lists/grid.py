"""What every file format is read into: rows of text, each with the line that its editor shows."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pnp.diagnostics import Place
from pnp.loading.lists import limits

UNSAVED = "\0formula"
"""Stands in a cell whose formula has no saved result. No file can hold this text."""

Row = tuple[int, list[str]]
"""A line number, and the row's cells with no space round them."""


class Merge(NamedTuple):
    """Merged cells. Lines count from 1 and columns from 0, and both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Grid:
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

    def place(self, line: int | None = None) -> Place:
        return Place(self.file, line, "" if self.sheet is None else f'sheet "{self.sheet}"')

    def add(self, line: int, cells: dict[int, str], hidden: bool = False) -> None:
        """Take a sheet's row, given as text by column."""
        filled = {column: text for column, cell in cells.items() if (text := _tidy(cell))}
        if not filled:
            return
        self.cells += (width := max(filled) + 1)
        if self.cells > limits.MAX_CELLS:
            raise limits.too_many_cells(self.place(line))
        if len(self.rows) >= limits.MAX_ROWS:
            raise limits.too_many_cards(self.place(line))
        self.rows.append((line, [filled.get(column, "") for column in range(width)]))
        if hidden:
            self.hidden_lines.append(line)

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
                self.cells += max(1, left + 1 - len(cells))
                if self.cells > limits.MAX_CELLS:
                    raise limits.too_many_cells(self.place(line))
                cells.extend([""] * (left + 1 - len(cells)))
                cells[left] = text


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


def _tidy(text: str) -> str:
    return normalised(text).strip()


def letter(column: int) -> str:
    """A column as a spreadsheet names it: 0 is A, 26 is AA."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def quoted(text: str) -> str:
    """A cell as a message quotes it."""
    text = " ".join(text[:200].replace(UNSAVED, "=…").split())
    return f'"{text[:40]}…"' if len(text) > 41 else f'"{text}"'


def lines_phrase(lines: Iterable[int]) -> str:
    numbers = [str(line) for line in lines]
    more = f" and {len(numbers) - 8:,} more" if len(numbers) > 8 else ""
    return f"{'line' if len(numbers) == 1 else 'lines'} {', '.join(numbers[:8])}{more}"
