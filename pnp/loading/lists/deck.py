"""A table to a deck, and a note of what was assumed on the way."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from typing import TypeVar

from pnp.diagnostics import Place, Report, counted
from pnp.loading.lists import limits, marks
from pnp.loading.lists.cells import check_cells, read_counts, read_values
from pnp.loading.lists.choices import ChosenColumns, choose_roles
from pnp.loading.lists.columns import assign_keys
from pnp.loading.lists.delimited import SEPARATORS
from pnp.loading.lists.grid import lines_phrase, quoted
from pnp.loading.lists.placeholders import drop_placeholders
from pnp.loading.lists.table import ColumnTable, Field
from pnp.loading.lists.totals import drop_totals
from pnp.model.deck import MAX_CARDS, Card, Column, Deck, Reading, Settled
from pnp.model.request import Request

Cell = TypeVar("Cell")


def make_deck(table: ColumnTable, blank: Deck, request: Request, report: Report, *, bare: bool) -> Deck:
    """The cards of a table, in a deck with the id and the title of `blank` and any choices that it records."""
    marks.drop_struck_columns(table, report)
    roles = choose_roles(table, blank.title, request, report, bare=bare)
    name, count, grid = roles.name, roles.count, table.grid
    _keep_cards(table, roles, report, bare)
    own = [field for field in table.fields if field is not name and field is not count]
    keys = assign_keys(table, own, report, bare=bare)
    names = name.cells if name else [""] * len(table.lines)
    counts = read_counts(table, count, names, report) if count else [1] * len(names)
    values, decimal_comma = read_values(table, own, report)
    texts = [marks.printed_texts(table, field) for field in own]

    file, _, detail = grid.place()
    places = map(grid.place, table.lines) if grid.continued else map(Place, repeat(file), table.lines, repeat(detail))
    rows = zip(places, names, counts, _by_key(keys, values), _by_key(keys, texts), strict=False)
    cards: list[Card] = []
    left_out: list[Card] = []
    for place, card_name, copies, fields, printed in rows:
        card = Card(blank.id, card_name, copies, len(cards) + 1, fields, printed, place)
        (cards if copies else left_out).append(card)
    headed = table.header_line is not None
    choices: tuple[Settled, ...] = (*blank.reading.choices, *roles.choices)
    keyed = dict(zip([name, count, *own], ["name", "count", *keys], strict=True))
    cells = tuple((Column(keyed[field], field.title), field.index) for field in table.fields)
    separator = None if grid.syntax else grid.separator
    deck = replace(
        blank,
        cards=tuple(cards),
        columns=tuple(Column(key, field.title) for key, field in zip(keys, own, strict=True)),
        place=grid.place(table.header_line),
        left_out=tuple(left_out),
        pictures=grid.pictures,
        reading=Reading(_form(table, decimal_comma), grid.sheet, grid.encoding, headed, choices, separator, cells),
    )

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
        _summarise(deck, roles, report)
    return deck


def _keep_cards(table: ColumnTable, roles: ChosenColumns, report: Report, bare: bool) -> None:
    """Takes out the rows that are no cards, and empties the cells that cannot print."""
    name, count = roles.name, roles.count
    if count:
        marks.reveal_counts(table, count)
    if table.grid.labels is None:
        drop_totals(table, name, count, report)
    marks.drop_struck(table, name, count, report)
    drop_placeholders(table, name, count, report, bare=bare)
    check_cells(table, count, report)
    marks.report_unprinted(table, count, report)
    kept = set(table.lines) if table.remarks else ()
    for line, cells in table.remarks:
        if line in kept:
            message = f"{quoted(next(filter(None, cells)))} was read as a card, but may be a remark"
            hint = "if it is no card, delete it or set its count to 0"
            report.warning("doubtful-row", message, table.grid.place(line), hint)


def _by_key(keys: list[str], columns: list[list[Cell]]) -> Iterator[dict[str, Cell]]:
    """Each row as a mapping. With no columns, they are empty and endless."""
    return map(dict, map(zip, repeat(keys), zip(*columns, strict=True) if columns else repeat(())))


def _only_named(table: ColumnTable, count: Field, own: list[Field]) -> list[int]:
    """The lines that may be headings between the cards."""
    blank = (position for position, cell in enumerate(count.cells) if not cell)
    return [table.lines[position] for position in blank if not any(field.cells[position] for field in own)]


def _form(table: ColumnTable, decimal_comma: bool) -> str:
    """How the list is written, as in "UTF-8, separated by commas, header on line 1"."""
    grid = table.grid
    facts = [grid.syntax or grid.encoding]
    if grid.sheet is not None:
        facts.append(f"{grid.part} {quoted(grid.sheet)}")
    if grid.separator is not None:
        marks = SEPARATORS.get(grid.separator, f'"{grid.separator}"')
        facts.append(f"separated by {marks}" if grid.separator else "one column")
    facts += ["decimal commas"] * decimal_comma
    if grid.labels is None:
        facts.append(f"header on line {table.header_line}" if table.header_line else "no header")
    return ", ".join(filter(None, facts))


def _summarise(deck: Deck, roles: ChosenColumns, report: Report) -> None:
    name, count, facts = roles.name, roles.count, [deck.reading.form]
    facts.append(f"names from {quoted(name.title)}" if name else "no name column")
    facts.append(f"quantities from {quoted(count.title)}" if count else "no quantity column found, so one of each")
    if deck.left_out:
        facts.append(f"{counted(len(deck.left_out), 'row')} with a quantity of 0 left out")
    message = f"{counted(deck.size, 'card')} from {counted(len(deck.cards), 'row')}: {', '.join(facts)}"
    report.note("list-read", message, Place(deck.place.file), roles.hint)
