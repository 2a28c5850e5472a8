"""Text drawings for the terminal."""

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
