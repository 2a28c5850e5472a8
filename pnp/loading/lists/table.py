"""A grid's cells as columns under their headers, with the cells that fit under none accounted for."""

from dataclasses import dataclass
from itertools import compress

from pnp.diagnostics import Report, counted
from pnp.loading.lists import limits
from pnp.loading.lists.grid import Grid, Row, cell_at, filled, letter, lines_phrase, quoted
from pnp.loading.lists.header import find_header, is_header
from pnp.loading.lists.rows import drop_asides


@dataclass(eq=False)
class Field:
    """One column. `index` counts from the sheet's first column, and `label` is empty where there is no header."""

    index: int
    label: str
    cells: list[str]

    @property
    def title(self) -> str:
        return self.label or f"Column {letter(self.index)}"


@dataclass
class Table:
    grid: Grid
    header_line: int | None
    lines: list[int]
    fields: list[Field]

    def drop(self, positions: set[int]) -> None:
        """Take rows out."""
        if positions:
            kept = [position not in positions for position in range(len(self.lines))]
            self.lines = list(compress(self.lines, kept))
            for field in self.fields:
                field.cells = list(compress(field.cells, kept))


def read_table(grid: Grid, header: bool, report: Report) -> Table:
    """The grid has at least one row."""
    line, rows = None, grid.rows
    labels: list[str] = []
    if header:
        position = find_header(rows)
        header = is_header(grid, position, report)
        if position:
            above, first = lines_phrase(line for line, _ in rows[:position]), next(filter(None, rows[0][1]))
            hint = "if that holds cards or headers, make the header row the first"
            report.note(
                "skipped-row",
                f"skipped {above}, above the {'header' if header else 'cards'}: {quoted(first)}",
                grid.place(rows[0][0]),
                hint,
            )
        rows = rows[position:]
    if header:
        (line, labels), rows = rows[0], rows[1:]
    rows = drop_asides(grid, labels, rows, report)
    if grid.separator and rows:
        _check_widths(grid, len(labels or rows[0][1]), "header" if header else "first row", rows, report)
    indexes = _columns(grid, labels, rows, report)
    if len(indexes) * len(rows) > limits.MAX_CELLS:
        raise limits.too_many_cells(grid.place(line))
    columns = _transposed([cells for _, cells in rows], indexes)
    fields = [Field(index, " ".join(cell_at(labels, index).split()), columns[index]) for index in indexes]
    table = Table(grid, line, [line for line, _ in rows], fields)
    if header:
        _account_for_unlabelled(table, report)
    return table


def _transposed(rows: list[list[str]], indexes: list[int]) -> dict[int, list[str]]:
    whole = list(zip(*rows, strict=False))  # As many columns as the shortest row has.
    return {n: list(whole[n]) if n < len(whole) else [cell_at(cells, n) for cells in rows] for n in indexes}


def _check_widths(grid: Grid, width: int, model: str, rows: list[Row], report: Report) -> None:
    odd = [(line, cells) for line, cells in rows if len(cells) != width]
    for line, cells in odd:
        if any(cells[width:]):
            message = f"this row has {len(cells)} cells, more than the {width} of the {model}"
            hint = f'put quotes round a cell that holds the separator, as in "Swords{grid.separator} shields"'
            report.error("extra-cells", message, grid.place(line), hint)
            del cells[width:]
    if short := [line for line, cells in odd if len(cells) < width]:
        message = f"fewer cells than the {model} has on {lines_phrase(short)}; the missing ones are empty"
        report.note("uneven-rows", message, grid.place(short[0]), "put quotes round a cell that holds a line break")
    if len(odd) < len(rows) and (long := [line for line, cells in odd if len(cells) > width and cells[width - 1]]):
        message = f"more separators than the {model} has on {lines_phrase(long)}, so cells may have shifted"
        report.warning(
            "uneven-rows", message, grid.place(long[0]), "delete the last one, or quote the cell that has one"
        )


def _columns(grid: Grid, labels: list[str], rows: list[Row], report: Report) -> list[int]:
    """The columns with a header, and those without that touch them. What stands apart is a note in the margin."""
    used = {index for index, label in enumerate(labels) if label}
    loose: dict[int, int] = {}
    whole = len(labels) if filled(labels) == len(labels) else -1
    for line, cells in rows:
        if len(cells) > whole:
            for index in compress(range(len(cells)), cells):
                if index not in used:
                    loose.setdefault(index, line)
    if not used:
        return sorted(loose)
    left, right = min(used), max(used)
    while left - 1 in loose:
        left -= 1
    while right + 1 in loose:
        right += 1
    if apart := sorted(index for index in loose if not left <= index <= right):
        where = ", ".join(f"{letter(index)}{loose[index]}" for index in apart[:5])
        message = f"left out {counted(len(apart), 'column')} with no header, standing apart from the list (see {where})"
        report.note("skipped-cells", message, grid.place(loose[apart[0]]), "give a column a header to print it")
    return sorted(used | {index for index in loose if left <= index <= right})


def _account_for_unlabelled(table: Table, report: Report) -> None:
    for field in [field for field in table.fields if not field.label]:
        place = table.grid.place(table.header_line)
        counts = [[str(start + n) for n in range(len(field.cells))] for start in (0, 1)]
        if field is table.fields[0] and len(field.cells) > 1 and field.cells in counts:
            table.fields.remove(field)
            report.note("skipped-cells", f"left out column {letter(field.index)}, which only numbers the rows", place)
        else:
            sample = quoted(next(filter(None, field.cells)))
            message = f"column {letter(field.index)} has no header, but holds {sample}, which will print"
            report.warning("blank-header", message, place, "give it a header, or delete it")
