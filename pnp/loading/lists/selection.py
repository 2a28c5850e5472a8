"""The tables that become decks, out of a file's sheets, with a word about each sheet that does not."""

from typing import NamedTuple

from pnp.diagnostics import Place, Report
from pnp.loading.lists.choices import ASKED
from pnp.loading.lists.evidence import Candidate
from pnp.loading.lists.grid import CellGrid, quoted
from pnp.loading.lists.sheets import SKIP, SKIP_QUIETLY, holds_notes, weigh_sheets
from pnp.loading.lists.table import ColumnTable, read_table
from pnp.model.deck import Settled
from pnp.model.request import Request

_MOST_NAMED = 8


class Selected(NamedTuple):
    table: ColumnTable
    choices: tuple[Settled, ...] = ()
    """Why this sheet, where there was a choice."""


def select_tables(grids: list[CellGrid], request: Request, report: Report, *, bare: bool) -> list[Selected]:
    """The table of each sheet that holds cards. The faults of the other sheets are not reported."""
    filled = [grid for grid in grids if grid.rows]
    if not request.sheets and not all(map(holds_notes, filled)):
        for grid in filter(holds_notes, filled):
            grid.skipped = "it seems to hold notes"
    found: dict[int, Report] = {}
    tables = []
    for grid in grids:
        if grid.rows and not grid.skipped:
            table = read_table(grid, request.header, found.setdefault(id(grid), Report()))
            if table.lines or len(filled) == 1:
                tables.append(table)
            else:
                grid.skipped = "it has no rows under its header"
        if grid.skipped:
            report.note(
                "skipped-sheet", _skipped(grid, grid.skipped), Place(grid.file), "to read it, name it with --sheet"
            )
    if request.sheets:
        selected = [Selected(table, (Settled("sheet", table.grid.sheet, ASKED),)) for table in tables]
    elif len(tables) > 1:
        selected = _weighed(weigh_sheets(tables), report, bare)
    else:
        selected = [Selected(table) for table in tables]
    for table, _ in selected:
        report.extend(found[id(table.grid)])
    return selected


def _skipped(grid: CellGrid, why: str) -> str:
    return f"skipped the {grid.part} {quoted(str(grid.sheet))}, as {why}"


def _weighed(sheets: list[Candidate[ColumnTable]], report: Report, bare: bool) -> list[Selected]:
    decks = [sheet.option.grid for sheet in sheets if sheet.score >= 0]
    options = " ".join(f"--sheet {quoted(str(grid.sheet))}" for grid in decks[:_MOST_NAMED])
    options += " …" * (len(decks) > _MOST_NAMED)
    selected = []
    for sheet in sheets:
        table, grid = sheet.option, sheet.option.grid
        name, place = quoted(str(grid.sheet)), grid.place(table.header_line)
        hint = f"to leave it out, pass {options}; to print it, add --sheet {name}"
        if sheet.score <= (SKIP_QUIETLY if bare else SKIP):
            hint = f"to print it too, pass {options} --sheet {name}"
            report.note("skipped-sheet", _skipped(grid, sheet.why(-1)), Place(grid.file), hint)
        elif sheet.score <= SKIP:
            report.warning("doubtful-sheet", _skipped(grid, sheet.why(-1)), place, hint)
        else:
            if sheet.score < 0 and bare:
                message = f"the {grid.part} {name} prints as a deck, but {sheet.why(-1)}"
                report.warning("doubtful-sheet", message, place, hint)
            why = sheet.why() or "nothing shows that it is not a deck"
            rival = "leaving it out" if sheet.score < 0 else None
            selected.append(Selected(table, (Settled("sheet", grid.sheet, why, rival, sheet.score >= 0),)))
    return selected
