"""Card lists as people save them, read into decks.

A file becomes grids of text (`files`), a grid becomes a table under its header (`table`), and a table becomes a deck
(`deck`). Whatever is skipped or assumed on the way is reported.
"""

import re
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import Place, PnpError, Report, fault
from pnp.loading.lists import limits, roles, words
from pnp.loading.lists.deck import make_deck
from pnp.loading.lists.files import WORKBOOKS, read_grids
from pnp.loading.lists.grid import Grid, quoted
from pnp.loading.lists.header import find_header
from pnp.loading.lists.table import Table, read_table
from pnp.loading.lists.values import deck_id as id_for
from pnp.loading.lists.values import parse_value
from pnp.model.deck import MAX_CARDS, Deck
from pnp.model.request import Request
from pnp.resources import shown

__all__ = ["SUFFIXES", "id_for", "parse_value", "read_deck", "read_decks"]

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *WORKBOOKS)


def read_decks(path: Path, request: Request, report: Report) -> list[Deck]:
    """The decks of a bare spreadsheet: one for a text file, and one for each sheet of cards in a workbook."""
    decks: dict[str, Deck] = {}
    try:
        tables = _tables(read_grids(path, request, report), request, report)
        _doubt_workings(tables, report)
        for table in tables:
            sheet = table.grid.sheet
            unnamed = sheet is None or (len(tables) == 1 and words.DEFAULT_SHEET.fullmatch(words.folded(sheet)))
            name = path.stem if unnamed else str(sheet)
            stem = id_for(name if unnamed else name.lower())
            ids = [stem, *(f"{stem}-{number}" for number in range(2, len(decks) + 2))]
            deck_id = next(free for free in ids if free not in decks)
            asked = _for_sheet(request, table, tables)
            decks[deck_id] = make_deck(table, deck_id, _title(name), asked, report, bare=True)
        if sum(deck.size for deck in decks.values()) > MAX_CARDS:
            raise limits.too_many_cards(Place(shown(path)))
        if not any(deck.cards for deck in decks.values()):
            raise _no_cards(path, list(decks.values()))
    except PnpError as error:
        report.extend(error.diagnostics)
        return []
    return [deck for deck in decks.values() if deck.cards or deck.left_out]


def read_deck(path: Path, deck_id: str, request: Request, report: Report) -> Deck | None:
    """One deck of a game folder. In a workbook it is the sheet asked for, its namesake, or the only one."""
    try:
        grids = read_grids(path, request, report)
        grids = [
            grid for grid in grids if grid.rows and words.folded(grid.sheet or "") == words.folded(deck_id)
        ] or grids
        tables = _tables(grids, request, report)
        if len(tables) > 1:
            message = f"this workbook has several sheets, and none is named {quoted(deck_id)}"
            hint = f"say which in the deck's table, as in sheet = {quoted(str(tables[0].grid.sheet))}"
            raise fault("unknown-sheet", message, Place(shown(path)), hint)
        decks = [make_deck(table, deck_id, _title(deck_id), request, report, bare=False) for table in tables]
        if not any(deck.cards or deck.left_out for deck in decks):
            raise _no_cards(path, decks)
    except PnpError as error:
        report.extend(error.diagnostics)
        return None
    return decks[0]


def _tables(grids: list[Grid], request: Request, report: Report) -> list[Table]:
    """The table of each sheet that holds cards."""
    filled = [grid for grid in grids if grid.rows]
    if not all(map(_holds_notes, filled)):
        for grid in filter(_holds_notes, filled):
            grid.skipped = "it seems to hold notes"
    tables = []
    for grid in grids:
        if grid.rows and not grid.skipped:
            found = Report()
            table = read_table(grid, request.header, found)
            if table.lines or len(filled) == 1:
                tables.append(table)
                report.extend(found)
            else:
                grid.skipped = "it has no rows under its header"
        if grid.skipped:
            message = f"skipped the sheet {quoted(str(grid.sheet))}, as {grid.skipped}"
            report.note("skipped-sheet", message, Place(grid.file), "to read it, name it with --sheet")
    return tables


def _doubt_workings(tables: list[Table], report: Report) -> None:
    """Every sheet is a deck, but one of calculations beside the cards is seldom meant as one."""
    doubted = [table for table in tables if roles.holds_workings(table)] if len(tables) > 1 else []
    if cards := next((table for table in tables if table not in doubted), None):
        for table in doubted:
            message = f"the sheet {quoted(str(table.grid.sheet))} prints as a deck, but may hold only workings"
            choice = f"--sheet {quoted(str(cards.grid.sheet))}"
            hint = f'hide it, or pass {choice}; if it holds cards, head one of its columns "name"'
            report.warning("doubtful-sheet", message, table.grid.place(table.header_line), hint)


def _holds_notes(grid: Grid) -> bool:
    """A sheet called Notes or Rules may still be a deck, and then its header shows it."""
    if words.folded(grid.sheet or "") not in words.NOTES_SHEETS:
        return False
    labels = {words.folded(label) for label in grid.rows[find_header(grid.rows)][1]}
    return labels.isdisjoint(words.NAMES | words.TITLES)


def _for_sheet(request: Request, table: Table, tables: list[Table]) -> Request:
    """A column named on the command line need not be on every sheet, so long as it is on one."""

    def asked(column: str | None) -> str | None:
        elsewhere = column and not roles.find_field(table, column) and any(roles.find_field(t, column) for t in tables)
        return None if elsewhere else column

    return replace(request, count_column=asked(request.count_column), name_column=asked(request.name_column))


def _title(name: str) -> str:
    name = re.sub(r"( - Sheet ?\d+)?( \(\d+\))?$", "", name)  # As a download from Google Sheets ends.
    name = " ".join(name.replace("_", " ").replace("-", " ").split())
    return " ".join(word.capitalize() for word in name.split()) if name.islower() else name or "Cards"


def _no_cards(path: Path, decks: list[Deck]) -> PnpError:
    if any(deck.left_out for deck in decks):
        return fault("no-cards", "this list has no cards: every quantity is 0", decks[0].place, "raise a quantity")
    if decks:
        hint = "add a row for each card; if the first row is a card, pass --no-header"
        return fault("no-cards", "this list has a header but no cards", decks[0].place, hint)
    hint = "write a header row such as name,count,text and then a row for each card"
    return fault("no-cards", "this list has no cards: it is empty", Place(shown(path), 1), hint)
