"""Rows that spreadsheets work out beneath the cards: totals, and formulas filled down past the last card."""

from itertools import compress

from pnp.diagnostics import Report
from pnp.loading.lists import words
from pnp.loading.lists.grid import UNSAVED, lines_phrase, quoted
from pnp.loading.lists.table import ColumnTable, Field
from pnp.loading.lists.values import is_number, parse_count, parse_value

_IDLE = frozenset({"", "0", "FALSE"})
# Asking after every name is slow. "Cards total" and "Deck size" start as too many names do, so they count only last.
_INITIALS = frozenset(word[:2] for word in words.TOTALS) - {"ca", "de"}


def drop_totals(table: ColumnTable, name: Field | None, count: Field | None, report: Report) -> None:
    """Takes out total rows, and rows with nothing of a card in them. A card that is named Total stays."""
    if not table.fields:
        return
    names = (name or table.fields[0]).cells
    starts = {start for start in {text[:3] for text in names} if not start or words.folded(start)[:2] in _INITIALS}
    suspects = [position for position, text in enumerate(names) if text[:3] in starts]
    suspects += range(max(0, len(names) - 3), len(names))
    dropped: set[int] = set()
    idle: list[int] = []
    telling = [field is count or words.folded(field.label) not in words.IDS for field in table.fields]
    sums = _Sums(count, dropped)
    for position in sorted(set(suspects)):
        if names[position] and position < len(names) - 3 and not _is_total(names[position]):
            continue
        cells = [field.cells[position] for field in table.fields]
        line = table.lines[position]
        if not any(cells) or (name and not names[position] and _IDLE.issuperset(compress(cells, telling))):
            dropped.add(position)
            idle += [line] * any(cells)
            continue
        texts = [cell for cell in cells if cell and cell != UNSAVED and not is_number(cell.strip("%$€£ "))]
        if len(texts) > 1 or (texts and not _is_total(texts[0])) or (not texts and names[position]):
            continue
        if names[position] and texts[0] != names[position] and not is_number(names[position]):
            continue
        stated = parse_count(count.cells[position]) if count and count.cells[position] else None
        last = not any(name and text and not _is_total(text) for text in names[position + 1 : position + 50])
        if (stated is not None and sums.agree(position, stated, bool(texts))) or (last and _adds_up(table, position)):
            what = f"the {quoted(texts[0])} row" if texts else "a total row"
            report.note("skipped-row", f"skipped line {line}, {what}", table.grid.place(line))
        elif texts and last and position and len(table.fields) > 1:
            tell = report.note if stated is None else report.warning
            odd = "" if stated is None else f", though its {stated:,} is not the sum of the quantities above"
            hint = "if it is a card, move it up the list"
            tell("skipped-row", f"skipped line {line}, the {quoted(texts[0])} row{odd}", table.grid.place(line), hint)
        else:
            continue
        dropped.add(position)
    if idle:
        message = f"skipped {lines_phrase(idle)}, with no name and nothing but an id, 0 or FALSE"
        report.note("skipped-row", message, table.grid.place(idle[0]))
    table.drop(dropped)


def _is_total(text: str) -> bool:
    return len(text) < 30 and words.folded(text).rstrip("0123456789") in words.TOTALS


class _Sums:
    """The quantities above a row: of the whole list, and since the last total. Rows must be asked for in order."""

    def __init__(self, count: Field | None, dropped: set[int]) -> None:
        self._cells = count.cells if count else []
        self._dropped = dropped
        self._next = self._all = self._section = self._rows = 0

    def agree(self, position: int, stated: int, labelled: bool) -> bool:
        for index in range(self._next, position):
            if index not in self._dropped:
                copies = parse_count(self._cells[index]) or 0
                self._all, self._section, self._rows = self._all + copies, self._section + copies, self._rows + 1
        self._next = position
        agrees = stated in (self._all, self._section) and self._rows >= (1 if labelled else 2)
        if agrees:
            self._section = 0
        return agrees


def _adds_up(table: ColumnTable, position: int) -> bool:
    """Whether the last row has a number that is the sum of its column."""
    if position < 2 or position != len(table.lines) - 1:
        return False
    for field in table.fields:
        *above, stated = [parse_value(cell) for cell in field.cells]
        numbers = [value for value in above if isinstance(value, int | float)]
        if isinstance(stated, int | float) and len(numbers) > 2 and stated and abs(sum(numbers) - stated) < 1e-6:
            return True
    return False
