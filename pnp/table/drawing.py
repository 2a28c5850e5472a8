"""Text drawings for the terminal, and the squares that people name on them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest


def draw_rows(rows: Iterable[Sequence[object]], gap: int = 2) -> str:
    """Rows of cells, lined up in columns."""
    texts = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*texts, fillvalue="")]
    return "\n".join((" " * gap).join(map(str.ljust, row, widths)).rstrip() for row in texts)


def draw_grid(
    columns: int, rows: int, marks: Mapping[tuple[int, int], str], *, empty: str = ".", numbered: bool = True
) -> str:
    """A grid with `marks` at (column, row), counted from 0 at the top left. Its edges are numbered from 1."""
    width = max(len(empty), len(str(columns)) if numbered else 0, *map(len, marks.values()))
    lines = [[marks.get((x, y), empty).rjust(width) for x in range(columns)] for y in range(rows)]
    if numbered:
        lines = [[str(y + 1).rjust(len(str(rows))), *line] for y, line in enumerate(lines)]
        lines.insert(0, ["", *(str(x + 1).rjust(width) for x in range(columns))])
    return draw_rows(lines, gap=1)


def read_square(text: str) -> tuple[int, int] | None:
    """The (column, row), counted from 0, that a person means by "14,5", "14 5" or "N5". None for any other text."""
    if match := re.fullmatch(r"\(?\s*([0-9]{1,4})\s*[, ]\s*([0-9]{1,4})\s*\)?", text.strip()):
        return int(match[1]) - 1, int(match[2]) - 1
    if match := re.fullmatch(r"([a-z]{1,2})([0-9]{1,4})", text.strip().lower()):
        column = sum((ord(letter) - ord("a") + 1) * 26**place for place, letter in enumerate(reversed(match[1])))
        return column - 1, int(match[2]) - 1
    return None
