"""A grid's cells as columns under their headers, with the cells that fit under none accounted for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from pnp.diagnostics import Report, counted
from pnp.loading.lists import limits
from pnp.loading.lists.grid import DECK_LIST, CellGrid, Row, cell_at, filled, letter, lines_phrase, quoted
from pnp.loading.lists.groups import groups_over, has_second_row, joined
from pnp.loading.lists.header import find_header, is_header
from pnp.loading.lists.rows import drop_asides
from pnp.loading.lists.values import is_number


@dataclass(eq=False)
class Field:
    """One column. `index` counts from the sheet's first column, and `label` is empty where there is no header."""

    index: int
    label: str
    cells: list[str]
    group: str = ""
    """The label above its header, where that is part of its meaning."""

    @property
    def title(self) -> str:
        return f"{self.group} {self.label}".lstrip() or f"Column {letter(self.index)}"


@dataclass
class ColumnTable:
    grid: CellGrid
    header_line: int | None
    lines: list[int]
    fields: list[Field]
    header_doubted: bool = False
    """Whether there has been a warning that the first row was read as a card."""
    remarks: Sequence[Row] = ()
    """The rows that may be remarks, and not cards."""

    def drop(self, positions: set[int]) -> None:
        """Take rows out."""
        if positions:
            kept = [position not in positions for position in range(len(self.lines))]
            self.lines = list(compress(self.lines, kept))
            for field in self.fields:
                field.cells = list(compress(field.cells, kept))


def read_table(grid: CellGrid, header: bool, report: Report) -> ColumnTable:
    """The grid has at least one row. `header` is False where the user has said that its first row is a card."""
    if grid.labels is not None:
        return _labelled_table(grid, grid.labels)
    position = find_header(grid.rows) if header else 0
    headed = header and is_header(grid, position, report)
    above, rows = grid.rows[:position], grid.rows[position:]
    line: int | None = None
    labels: list[str] = []
    groups: dict[int, str] = {}
    if headed:
        two_rows = has_second_row(rows)
        if two_rows:
            above, rows = [*above, rows[0]], [(rows[1][0], joined(rows[0][1], rows[1][1])), *rows[2:]]
        (line, labels), rows = rows[0], rows[1:]
        if above and above[-1][0] == line - 1:
            groups = groups_over(grid, above[-1], labels, rows)
        above = above[:-1] if groups or two_rows else above
    if above:
        lines, first = lines_phrase(line for line, _ in above), next(filter(None, above[0][1]))
        message = f"skipped {lines}, above the {'header' if headed else 'cards'}: {quoted(first)}"
        hint = "if that holds cards or headers, make the header row the first"
        report.note("skipped-row", message, grid.place(above[0][0]), hint)
    rows, remarks = drop_asides(grid, labels, rows, report)
    if grid.separator and rows and headed:
        _check_widths(grid, len(labels), rows, report)
    elif grid.separator and rows:
        _check_uneven(grid, rows, report)
    table = ColumnTable(grid, line, [line for line, _ in rows], [], header and not headed, remarks)
    table.fields = _fields(grid, labels, rows, _columns(grid, labels, rows, report))
    for field in table.fields:
        field.group = groups.get(field.index, "")
    if headed:
        _account_for_unlabelled(table, report)
    return table


def _labelled_table(grid: CellGrid, labels: list[str]) -> ColumnTable:
    fields = _fields(grid, labels, grid.rows, range(len(labels)))
    if grid.syntax == DECK_LIST:
        fields = [field for field in fields if any(field.cells)]
    return ColumnTable(grid, grid.rows[0][0], [line for line, _ in grid.rows], fields)


def _fields(grid: CellGrid, labels: list[str], rows: list[Row], indexes: Sequence[int]) -> list[Field]:
    if len(indexes) * len(rows) > limits.MAX_CELLS:
        raise limits.too_many_cells(grid.place(grid.rows[0][0]))
    columns = _transposed([cells for _, cells in rows], indexes)
    return [Field(index, " ".join(cell_at(labels, index).split()), columns[index]) for index in indexes]


def _transposed(rows: list[list[str]], indexes: Sequence[int]) -> dict[int, list[str]]:
    whole = list(zip(*rows, strict=False))  # As many columns as the shortest row has.
    return {n: list(whole[n]) if n < len(whole) else [cell_at(cells, n) for cells in rows] for n in indexes}


def _check_widths(grid: CellGrid, width: int, rows: list[Row], report: Report) -> None:
    odd = [(line, cells) for line, cells in rows if len(cells) != width]
    for line, cells in odd:
        if any(cells[width:]):
            message = f"this row has {len(cells)} cells, more than the {width} of the header"
            hint = f'put quotes round a cell that holds the separator, as in "Swords{grid.separator} shields"'
            report.error("extra-cells", message, grid.place(line), hint)
            del cells[width:]
    if short := [line for line, cells in odd if len(cells) < width]:
        message = f"fewer cells than the header has on {lines_phrase(short)}; the missing ones are empty"
        report.note("uneven-rows", message, grid.place(short[0]), "put quotes round a cell that holds a line break")
    if len(odd) < len(rows) and (long := [line for line, cells in odd if len(cells) > width and cells[width - 1]]):
        message = f"more separators than the header has on {lines_phrase(long)}, so cells may have shifted"
        report.warning(
            "uneven-rows", message, grid.place(long[0]), "delete the last one, or quote the cell that has one"
        )


def _check_uneven(grid: CellGrid, rows: list[Row], report: Report) -> None:
    """With no header, rows may be of any length. But one whose text has pushed a number along has a stray separator."""
    widths = Counter(len(cells) for _, cells in rows)
    if len(widths) == 1:
        return
    usual = widths.most_common(1)[0][0]
    even = [cells for _, cells in rows if len(cells) == usual][:200]
    numeric = [index for index in range(usual) if all(is_number(cells[index]) for cells in even)]
    hint = f'put quotes round a cell that holds the separator, as in "Swords{grid.separator} shields"'
    for line, cells in rows:
        if len(cells) != usual and any(cell_at(cells, n) and not is_number(cells[n]) for n in numeric):
            message = (
                f"this row has {counted(len(cells), 'cell')} where most have {usual}, and its numbers have shifted"
            )
            if any(cells[usual:]):
                report.error("extra-cells", message, grid.place(line), hint)
            else:
                report.note("uneven-rows", message, grid.place(line), "look for a missing separator")
    odd = [line for line, cells in rows if len(cells) != usual]
    message = f"most rows have {counted(usual, 'cell')}, but not {lines_phrase(odd)}; missing ones are empty"
    report.note("uneven-rows", message, grid.place(odd[0]), hint)


def _columns(grid: CellGrid, labels: list[str], rows: list[Row], report: Report) -> list[int]:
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


def _account_for_unlabelled(table: ColumnTable, report: Report) -> None:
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
