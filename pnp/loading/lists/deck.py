"""A table to a deck, and a note of what was assumed on the way."""

from collections.abc import Iterator
from itertools import repeat
from typing import TypeVar

from pnp.diagnostics import Place, Report, counted
from pnp.loading.lists import limits, roles
from pnp.loading.lists.cells import check_cells, read_counts, read_values
from pnp.loading.lists.delimited import SEPARATORS
from pnp.loading.lists.grid import lines_phrase, quoted
from pnp.loading.lists.table import Field, Table
from pnp.loading.lists.totals import drop_totals
from pnp.model.deck import MAX_CARDS, Card, Column, Deck
from pnp.model.request import Request

Cell = TypeVar("Cell")


def make_deck(table: Table, deck_id: str, title: str, request: Request, report: Report, *, bare: bool) -> Deck:
    name, count = _name_and_count(table, request, report, bare)
    drop_totals(table, name, count, report)
    check_cells(table, report)
    own = [field for field in table.fields if field is not name and field is not count]
    keys = roles.assign_keys(table, own, report)
    names = name.cells if name else [""] * len(table.lines)
    counts = read_counts(table, count, names, report) if count else [1] * len(names)
    values, decimal_comma = read_values(table, own, report)

    file, _, detail = table.grid.place()
    rows = zip(table.lines, names, counts, _by_key(keys, values), _by_key(keys, [f.cells for f in own]), strict=False)
    cards: list[Card] = []
    left_out: list[Card] = []
    for line, card_name, copies, fields, printed in rows:
        card = Card(deck_id, card_name, copies, len(cards) + 1, fields, printed, Place(file, line, detail))
        (cards if copies else left_out).append(card)
    columns = tuple(Column(key, field.title) for key, field in zip(keys, own, strict=True))
    deck = Deck(deck_id, title, tuple(cards), columns, table.grid.place(table.header_line), left_out=tuple(left_out))

    if count and sum(counts) > MAX_CARDS:
        hint = f"the {quoted(count.title)} column adds up to {sum(counts):,}; check that it holds quantities"
        raise limits.too_many_cards(deck.place, hint)
    if hidden := sorted(set(table.grid.hidden_lines).intersection(table.lines)):
        message = f"hidden or filtered rows are cards too: {lines_phrase(hidden)}"
        report.note("hidden-rows", message, table.grid.place(hidden[0]), "to leave a card out, set its count to 0")
    if count and own and (lone := _only_named(table, count, own)):
        message = f"only a name stands on {lines_phrase(lone)}, and each prints as a card"
        report.note("doubtful-row", message, table.grid.place(lone[0]), "if it is a heading, set its quantity to 0")
    usual = name and name.label == "name" and (not count or count.label == "count") and not decimal_comma
    if cards and (bare or not usual):
        _summarise(table, deck, name, count, decimal_comma, report)
    return deck


def _by_key(keys: list[str], columns: list[list[Cell]]) -> Iterator[dict[str, Cell]]:
    """Each row as a mapping. With no columns, they are empty and endless."""
    return map(dict, map(zip, repeat(keys), zip(*columns, strict=True) if columns else repeat(())))


def _name_and_count(table: Table, request: Request, report: Report, bare: bool) -> tuple[Field | None, Field | None]:
    name = roles.named_field(table, request.name_column) if request.name_column else None
    free = [field for field in table.fields if field is not name]
    if request.count_column is not None:
        count = roles.named_field(table, request.count_column) if request.count_column else None
    else:
        exact = [] if bare else [field for field in free if field.label.lower() == "count"]
        count = roles.find_count(table, exact or free, report)
    if not name:
        name, labelled = roles.find_name([field for field in free if field is not count])
        if name and not labelled and table.lines:
            message = f"no column is headed name, so {quoted(name.title)} gives each card its title"
            hint = "choose another with --name-column"
            report.note("guessed-name", message, table.grid.place(table.header_line), hint)
    return name, count


def _only_named(table: Table, count: Field, own: list[Field]) -> list[int]:
    """The lines that may be headings between the cards."""
    blank = (position for position, cell in enumerate(count.cells) if not cell)
    return [table.lines[position] for position in blank if not any(field.cells[position] for field in own)]


def _summarise(
    table: Table, deck: Deck, name: Field | None, count: Field | None, decimal_comma: bool, report: Report
) -> None:
    grid = table.grid
    facts = [f"sheet {quoted(grid.sheet)}"] if grid.sheet is not None else [str(grid.encoding)]
    if grid.separator is not None:
        marks = SEPARATORS.get(grid.separator, f'"{grid.separator}"')
        facts.append(f"separated by {marks}" if grid.separator else "one column")
    facts += ["decimal commas"] * decimal_comma
    facts.append(f"header on line {table.header_line}" if table.header_line else "no header")
    facts.append(f"names from {quoted(name.title)}" if name else "no name column")
    facts.append(f"quantities from {quoted(count.title)}" if count else "no quantity column found, so one of each")
    if deck.left_out:
        facts.append(f"{counted(len(deck.left_out), 'row')} with a quantity of 0 left out")
    hint = None
    if not count and (maybe := roles.possible_count([field for field in table.fields if field is not name])):
        hint = f"if {quoted(maybe.title)} is the number of copies, pass --count-column {quoted(maybe.title)}"
    message = f"{counted(deck.size, 'card')} from {counted(len(deck.cards), 'row')}: {', '.join(facts)}"
    report.note("list-read", message, Place(grid.file), hint)
