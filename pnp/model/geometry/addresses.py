"""Maps and addresses. Columns and rows count from 1 in a file, and from 0 in a `Cell`."""

import re

from pnp.diagnostics import BadValue, quoted

Cell = tuple[int, int]
"""A column and a row."""

GAP = "."
PLAIN = "o"

_ADDRESS = re.compile(r"([A-Z]{1,2})(\d{1,4})|(-?\d{1,4}),(-?\d{1,4})")


def read_map(text: str) -> list[list[str]]:
    """Each row's symbols: the words of a line, or its characters where no line has two words."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    rows = lines if any(len(words) > 1 for words in lines) else [list(words[0]) for words in lines]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BadValue(
                f"row {number} of the map has {len(row)} symbols and row 1 has {len(rows[0])}",
                f'make the rows equal, with "{GAP}" where there is no space',
            )
    return rows


def column_letters(column: int) -> str:
    """A for column 0, AA for column 26."""
    high, low = divmod(column, 26)
    return (column_letters(high - 1) if high else "") + chr(ord("A") + low)


def address(cell: Cell) -> str:
    return f"{column_letters(cell[0])}{cell[1] + 1}"


def parse_address(text: str, columns: int, rows: int) -> Cell:
    """The cell at "C5" or "3,5". A negative number counts from the far edge. Raises ValueError."""
    match = _ADDRESS.fullmatch(text.replace(" ", "").upper())
    if not match:
        raise BadValue(f"{quoted(text)} is not an address", 'write a column and a row, as "C5" or "3,5"')
    if match[1]:
        column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(match[1])))
    else:
        column = int(match[3])
    row = int(match[2] or match[4])
    column, row = column + (columns + 1) * (column < 0), row + (rows + 1) * (row < 0)
    if not (1 <= column <= columns and 1 <= row <= rows):
        raise BadValue(f'"{text}" is off the board', f"it runs from A1 to {address((columns - 1, rows - 1))}")
    return column - 1, row - 1


def parse_block(text: str, columns: int, rows: int) -> tuple[Cell, Cell]:
    """The top left and bottom right cells of "C5" or "A1:C5". Raises ValueError."""
    first, colon, last = text.partition(":")
    (a, b), (c, d) = parse_address(first, columns, rows), parse_address(last if colon else first, columns, rows)
    return (min(a, c), min(b, d)), (max(a, c), max(b, d))
