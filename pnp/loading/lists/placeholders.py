"""Rows that keep a place for a card yet to be designed: no name, and nothing but a type, a rarity or an id."""

from pnp.diagnostics import Report, counted
from pnp.loading.lists import words
from pnp.loading.lists.grid import lines_phrase, quoted
from pnp.loading.lists.profile import ColumnProfile
from pnp.loading.lists.table import ColumnTable, Field


def drop_placeholders(
    table: ColumnTable, name: Field | None, count: Field | None, report: Report, *, bare: bool
) -> None:
    """Takes them out, with a warning.

    A row that asks for copies is a card, such as ten nameless coins. In a bare list a quantity of 1 does not count as
    asking, since people fill that column down.
    """
    if not name or all(name.cells) or not any(name.cells):
        return
    own = [ColumnProfile(field) for field in table.fields if field is not name and field is not count]
    sorting = [column.field for column in own if _only_sorts(column)]
    telling = [column.field for column in own if column.field not in sorting]
    if not sorting or not any(any(field.cells) for field in telling):
        return
    unasked = ("", "1") if bare else ("",)
    empty = [
        position
        for position, text in enumerate(name.cells)
        if not text
        and (not count or count.cells[position] in unasked)
        and all(field.cells[position] in ("", "0", "FALSE") for field in telling)
        and any(field.cells[position] for field in sorting)
    ]
    if empty:
        lines = [table.lines[position] for position in empty]
        held = next(field for field in sorting if field.cells[empty[0]])
        what = f"{counted(len(lines), 'row')} with no name and nothing but {quoted(held.title)} or the like"
        hint = "give each a name to print it, or delete it"
        report.warning("skipped-row", f"skipped {what}: {lines_phrase(lines)}", table.grid.place(lines[0]), hint)
        table.drop(set(empty))


def _only_sorts(column: ColumnProfile) -> bool:
    """Whether a column files cards away, and says nothing of what they do."""
    if column.word in words.IDS or (column.word in words.CATEGORIES and column.kind == "text"):
        return not column.prose
    few = column.distinct < 0.3 and len(column.texts) > 5
    return column.kind == "text" and few and not column.prose and column.word not in words.PROSE
