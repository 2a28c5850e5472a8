"""Card lists as people save them, read into decks.

A file becomes grids of text (`files`), a grid becomes a table under its header (`table`), and a table becomes a deck
(`deck`). Which sheets, and which columns of names and quantities, is weighed (`evidence`). Whatever is skipped or
assumed on the way is reported.
"""

import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from pnp.diagnostics import Place, PnpError, Report, fault
from pnp.loading.lists import limits, words
from pnp.loading.lists.columns import find_field
from pnp.loading.lists.deck import make_deck
from pnp.loading.lists.files import WORKBOOKS, ListFile, open_list, read_grids
from pnp.loading.lists.grid import quoted
from pnp.loading.lists.selection import Selected, select_tables
from pnp.loading.lists.table import ColumnTable
from pnp.loading.lists.texts import JSON, YAML
from pnp.loading.lists.values import deck_id as id_for
from pnp.loading.lists.values import parse_value
from pnp.model.deck import MAX_CARDS, Deck, Reading
from pnp.model.request import Request

__all__ = ["SUFFIXES", "WORKBOOKS", "ListFile", "id_for", "open_list", "parse_value", "read_deck", "read_decks"]

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *WORKBOOKS, *JSON, *YAML)


def read_decks(file: Path | ListFile, request: Request, report: Report) -> list[Deck]:
    """The decks of a bare list: one for each sheet or list of cards in it. With an error that stops it, none."""
    decks: dict[str, Deck] = {}
    try:
        source = open_list(file) if isinstance(file, Path) else file
        stem = Path(source.name).stem
        selected = select_tables(read_grids(source, request, report), request, report, bare=True)
        for table, choices in selected:
            sheet = table.grid.sheet
            word = words.folded(sheet or "")
            default = sheet is None or words.DEFAULT_SHEET.fullmatch(word) or (table.grid.syntax and word == "cards")
            wanted = id_for(stem if sheet is None or (default and len(selected) == 1) else sheet.lower())
            deck_id = next(free for n in count(1) if (free := f"{wanted}-{n}" if n > 1 else wanted) not in decks)
            # "Sheet1" on every card would say nothing.
            title = _title(stem) + f" {len(decks) + 1}" * bool(decks) if default else _title(str(sheet))
            blank = Deck(deck_id, title, reading=Reading(choices=choices))
            decks[deck_id] = make_deck(table, blank, _for_sheet(request, table, selected), report, bare=True)
        if sum(deck.size for deck in decks.values()) > MAX_CARDS:
            raise limits.too_many_cards(Place(source.shown))
        if not any(deck.cards for deck in decks.values()):
            raise _no_cards(source, list(decks.values()))
    except PnpError as error:
        report.extend(error.diagnostics)
        return []
    return [deck for deck in decks.values() if deck.cards or deck.left_out]


def read_deck(file: Path | ListFile, deck_id: str, request: Request, report: Report) -> Deck | None:
    """One deck of a game folder. Of several sheets or lists it is the one asked for, its namesake, or the only one."""
    try:
        source = open_list(file) if isinstance(file, Path) else file
        grids = read_grids(source, request, report)
        namesakes = [grid for grid in grids if grid.rows and words.folded(grid.sheet or "") == words.folded(deck_id)]
        selected = select_tables(namesakes[:1] or grids, request, report, bare=False)
        if len(selected) > 1:
            grid = selected[0].table.grid
            kind = "workbook" if source.is_workbook else "file"
            message = f"this {kind} has several {grid.part}s, and none is named {quoted(deck_id)}"
            hint = f"say which in the deck's table, as in sheet = {quoted(str(grid.sheet))}"
            raise fault("unknown-sheet", message, Place(source.shown), hint)
        decks = [
            make_deck(table, Deck(deck_id, _title(deck_id), reading=Reading(choices=how)), request, report, bare=False)
            for table, how in selected
        ]
        if not any(deck.cards or deck.left_out for deck in decks):
            raise _no_cards(source, decks)
    except PnpError as error:
        report.extend(error.diagnostics)
        return None
    return decks[0]


def _for_sheet(request: Request, table: ColumnTable, selected: list[Selected]) -> Request:
    """A column named on the command line need not be on every sheet, so long as it is on one."""

    def asked(column: str | None) -> str | None:
        elsewhere = column and not find_field(table, column) and any(find_field(t, column) for t, _ in selected)
        return None if elsewhere else column

    return replace(request, count_column=asked(request.count_column), name_column=asked(request.name_column))


def _title(name: str) -> str:
    name = re.sub(r"( - Sheet ?\d+)?( \(\d+\))?$", "", name)  # As a download from Google Sheets ends.
    name = " ".join(name.replace("_", " ").replace("-", " ").split())
    return " ".join(word.capitalize() for word in name.split()) if name.islower() else name or "Cards"


def _no_cards(source: ListFile, decks: list[Deck]) -> PnpError:
    if any(deck.left_out for deck in decks):
        return fault("no-cards", "this list has no cards: every quantity is 0", decks[0].place, "raise a quantity")
    if decks:
        hint = "add a row for each card; if the first row is a card, pass --no-header"
        return fault("no-cards", "this list has a header but no cards", decks[0].place, hint)
    hint = "write a header row such as name,count,text and then a row for each card"
    return fault("no-cards", "this list has no cards: it is empty", Place(source.shown, 1), hint)
