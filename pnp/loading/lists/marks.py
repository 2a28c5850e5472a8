"""What a workbook's cells hold beside their text, put to use: strike-outs, emphasis, hidden values, web pictures."""

from collections import defaultdict
from collections.abc import Iterator

from pnp.diagnostics import Report, counted
from pnp.loading.lists import words
from pnp.loading.lists.grid import RichCell, letter, lines_phrase, quoted, tidy
from pnp.loading.lists.profile import ColumnProfile
from pnp.loading.lists.table import ColumnTable, Field


def _marked(table: ColumnTable, field: Field) -> Iterator[tuple[int, RichCell]]:
    """The position and the mark of each marked cell of a column."""
    marks = table.grid.marks
    for position, line in enumerate(table.lines if marks else ()):
        if mark := marks.get((line, field.index)):
            yield position, mark


def _is_struck(mark: RichCell) -> bool:
    return bool(mark.struck) and mark.struck == mark.text


def drop_struck_columns(table: ColumnTable, report: Report) -> None:
    """Takes out each column whose header is struck out."""
    for field in list(table.fields):
        mark = table.grid.marks.get((table.header_line or 0, field.index))
        if mark and _is_struck(mark):
            table.fields.remove(field)
            message = f"left out the {quoted(field.title)} column, as its header is struck out"
            hint = "delete the column, or clear the strike-through to print it"
            report.warning("struck-out", message, table.grid.place(table.header_line), hint)


def drop_struck(table: ColumnTable, name: Field | None, count: Field | None, report: Report) -> None:
    """Takes out the rows whose name is struck out, or all of whose cells are, and empties other struck-out cells."""
    struck: dict[int, dict[Field, RichCell]] = defaultdict(dict)
    for field in table.fields:
        for position, mark in _marked(table, field):
            if mark.struck:
                struck[position][field] = mark
    cut, edited = [], []
    for position, marks in sorted(struck.items()):
        gone = [field for field, mark in marks.items() if _is_struck(mark)]
        if name in gone or count in gone or all(field in gone for field in table.fields if field.cells[position]):
            cut.append(position)
            continue
        edited.append((position, next(iter(marks.values())).struck))
        for field in gone:
            field.cells[position] = ""
    if edited:
        lines = [table.lines[position] for position, _ in edited]
        message = f"struck-out text on {lines_phrase(lines)} does not print: {quoted(edited[0][1])}"
        report.note("struck-out", message, table.grid.place(lines[0]))
    if cut:
        lines, first = [table.lines[position] for position in cut], (name or table.fields[0]).cells[cut[0]]
        message = f"left out {counted(len(cut), 'struck-out row')}, on {lines_phrase(lines)}: {quoted(first)}"
        hint = "delete the row or set its quantity to 0; to print it, clear the strike-through"
        if asked := [position for position in cut if not count or count.cells[position] != "0"]:
            report.warning("struck-out", message, table.grid.place(table.lines[asked[0]]), hint)
        table.drop(set(asked))


def reveal_counts(table: ColumnTable, count: Field) -> None:
    """A format that hides zeros must not turn a quantity of 0 into the 1 of an empty cell."""
    for position, mark in _marked(table, count):
        count.cells[position] = mark.hidden or count.cells[position]


def report_unprinted(table: ColumnTable, count: Field | None, report: Report) -> None:
    """Tells of each column in which cells hold something that does not print, and of pictures that are in none."""
    hint: str | None
    if floating := table.grid.floating:
        message = f"left out {counted(len(floating), 'picture')} that no card's row has a column for"
        hint = 'to print one, make it fit an empty cell of a column headed "image"'
        report.note("skipped-cells", message, table.grid.place(floating[0].line or None), hint)
    found: dict[tuple[int, str], list[int]] = defaultdict(list)
    for (line, column), mark in table.grid.marks.items():
        if line > (table.header_line or 0) and (mark.unread or (mark.hidden and not (count and column == count.index))):
            found[column, mark.unread or "a value that its format hides"].append(line)
    titles = {field.index: f", under {quoted(field.title)}," for field in table.fields}
    for (column, what), lines in found.items():
        more = f", as on {counted(len(lines) - 1, 'more line')}" if lines[1:] else ""
        message = f"cell {letter(column)}{lines[0]}{titles.get(column, '')} holds {what}{more}; it does not print"
        hint = "save the picture beside the list, and put its file name in the cell" if "picture" in what else None
        report.note("skipped-cells", message, table.grid.place(lines[0]), hint)


def printed_texts(table: ColumnTable, field: Field) -> list[str]:
    """A column's cells, with <b> and <i> where the workbook has bold and italic.

    A style on a whole cell counts only in a column of prose. On a number, a type or a file's name it is the look of the
    sheet, and so is bold that covers the card's whole row.
    """
    styled = [(position, mark) for position, mark in _marked(table, field) if mark.styled and field.cells[position]]
    if not styled:
        return field.cells
    column = ColumnProfile(field)
    prose = column.prose or column.word in words.PROSE
    if column.kind != "text" or column.codes or (not prose and column.word in words.CATEGORIES):
        return field.cells
    texts = list(field.cells)
    for position, mark in styled:
        if tidy(mark.text) == texts[position] and (not mark.evenly or (prose and not _row_is_bold(table, position))):
            texts[position] = mark.styled
    return texts


def _row_is_bold(table: ColumnTable, position: int) -> bool:
    line = table.lines[position]
    marks = (table.grid.marks.get((line, field.index)) for field in table.fields if field.cells[position])
    bold = [bool(mark and mark.evenly and mark.styled.startswith("<b>")) for mark in marks]
    return len(bold) > 2 and all(bold)
