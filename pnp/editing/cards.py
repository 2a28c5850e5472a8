"""The operations on a deck's list. Each is tried by reading the result as pnp will, before anything is saved."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import PnpError, Report, quoted
from pnp.editing.csv_file import CsvFile
from pnp.editing.draft import Draft
from pnp.editing.operations import AddCard, Cells, ListOperation
from pnp.editing.refusal import Refused
from pnp.loading.decks import list_request
from pnp.loading.lists import ListFile, read_deck, read_decks
from pnp.loading.lists.files import read_grids
from pnp.loading.lists.grid import cell_at, tidy
from pnp.loading.lists.values import column_key
from pnp.loading.schema import DeckTable
from pnp.loading.toml import convert
from pnp.loading.web.links import is_address
from pnp.model.deck import Deck


class _Reading(NamedTuple):
    deck: Deck | None
    """As the list has it, before any variant or translation."""
    rows: dict[int, list[str]]
    """By line: the header, and all else that is not blank."""
    report: Report


class CardList:
    def __init__(self, draft: Draft, deck_id: str) -> None:
        """Raises Refused, with the reason, for a list that cannot be changed here."""
        game = draft.game
        if not (deck := game.lists.get(deck_id)):
            raise Refused("unknown-name", f"the game has no deck {quoted(deck_id)}", "reload the page")
        table = (
            None
            if game.bare
            else convert(draft.game_file().get(*deck.path) or {}, DeckTable, game.origin, (), Report())
        )
        if is_address(game.request.game) or (table and table.source):
            raise Refused("read-only", "this list comes from the web, so it is read-only here", "edit it at its source")
        self._file = Path(str(deck.place.file))
        if deck.reading.separator is None:
            kind = "a workbook" if deck.reading.encoding is None else "not a CSV"
            hint = "edit it in its own program, and the cards follow each save; or save it as CSV"
            raise Refused("read-only", f"{self._file.name} is {kind}, so its cells are read-only here", hint)
        self._draft, self._id, self._name = draft, deck_id, draft.folder.writable(self._file.absolute())
        self._request = list_request(table, game.request) if table else game.request
        self._data = draft.read(self._name) or b""
        self._was = self._read(self._data)
        if not self._was.deck:
            raise PnpError(self._was.report)
        self.deck = self._was.deck
        self.columns = dict(self.deck.reading.cells)

    def cells(self, line: int) -> dict[str, str]:
        """A card's cells as they are typed, by their keys."""
        if all(card.place.line != line for card in self.deck.rows):
            raise Refused("unknown-name", f"no card starts on line {line} of {self._name}", "it may have been removed")
        return {column.key: cell_at(self._was.rows[line], index) for column, index in self.columns.items()}

    def change(self, operations: Sequence[ListOperation]) -> None:
        reading, lines = self.deck.reading, [int(card.place.line or 0) for card in self.deck.rows]
        file = CsvFile(self._data, self._name, reading.encoding or "utf-8", reading.separator or "")
        indexes = self._indexes(operations)
        wanted = {line: [list(cells)] for line, cells in self._was.rows.items()}
        added: dict[int, list[list[str]]] = {}
        for operation in operations:
            line = (operation.after or max(lines)) if isinstance(operation, AddCard) else operation.line
            self.cells(line)
            if isinstance(operation, AddCard):
                added.setdefault(line, []).append(self._new_row(operation.cells, indexes))
            elif isinstance(operation, Cells):
                for row in wanted[line]:
                    _fill(row, {indexes[key]: text for key, text in operation.cells.items()})
            else:
                wanted[line] = []
        if headers := {index: key for key, index in indexes.items() if index not in self.columns.values()}:
            _fill(header := wanted[int(self.deck.place.line or 0)][0], headers)
            for row in (row for line in lines for row in (*wanted[line], *added.get(line, ()))):
                row += [""] * (len(header) - len(row))
        for line in reversed(wanted):
            for row in reversed(added.get(line, [])):
                file.add_row(line, row)
            _rewrite(file, line, self._was.rows[line], wanted[line])
        cards = sum(len(wanted[line]) + len(added.get(line, ())) for line in lines)
        self._save(file.to_bytes(), [row for line in wanted for row in (*wanted[line], *added.get(line, ()))], cards)

    def _indexes(self, operations: Sequence[ListOperation]) -> dict[str, int]:
        """The column of each key, with new ones at the end for those that the list lacks."""
        indexes = {column.key: index for column, index in self.columns.items()}
        fresh = count(max(map(len, self._was.rows.values())))
        for key in (key for each in operations if isinstance(each, Cells | AddCard) for key in each.cells):
            if key not in indexes and column_key(key) in indexes:
                raise Refused("duplicate-header", f'the list has a column "{column_key(key)}" already')
            if key not in indexes and not (self.deck.reading.header and column_key(key)):
                raise Refused(
                    "unknown-column", f"the list cannot take a column {quoted(key)}", "a column needs a header"
                )
            indexes[key] = indexes[key] if key in indexes else next(fresh)
        return indexes

    def _new_row(self, cells: Mapping[str, str], indexes: Mapping[str, int]) -> list[str]:
        taken = {card.name for card in self.deck.rows} | set(self._draft.created)
        wanted = tidy(cells.get("name", "")) or "New card"
        name = next(free for n in count(1) if (free := f"{wanted} {n}" if n > 1 else wanted) not in taken)
        self._draft.created.append(name)
        row = [""] * len(self._was.rows[int(self.deck.place.line or self.deck.rows[0].place.line or 0)])
        values = {"count": "1", **cells, "name": name}
        if "name" not in indexes:  # A blank row would be no card.
            values = self.cells(self.deck.rows[-1].place.line or 0) | values
        _fill(row, {indexes[key]: text for key, text in values.items() if key in indexes})
        return row

    def _save(self, data: bytes, rows: list[list[str]], cards: int) -> None:
        if not cards:
            raise Refused("no-cards", "a deck needs at least one card", "add another before you remove this one")
        now = self._read(data)
        # An old error's message may change with its card's name, and its line with the rows above.
        old, new = (Counter(each.code for each in read.report if each.severity == "error") for read in (self._was, now))
        if faults := [each for each in now.report if each.code in new - old and each not in self._was.report]:
            raise PnpError(faults)
        if list(now.rows.values()) != rows or not now.deck or len(now.deck.rows) != cards:
            hint = "a row can look like a total, a comment or a header; word it otherwise, or edit the file itself"
            raise Refused("unwritable", f"after this change, {self._name} would not be read as you mean it", hint)
        roles = {column.key: index for column, index in self.columns.items() if column.key in ("name", "count")}
        if not roles.items() <= {column.key: index for column, index in now.deck.reading.cells}.items():
            hint = "first say which columns those are: on the start screen, or with name_column and count_column"
            raise Refused("unwritable", "after this change, another column would give the titles or quantities", hint)
        self._draft.shifts_places |= list(now.rows) != list(self._was.rows) or cards != len(self.deck.rows)
        self._draft.write(self._name, data)

    def _read(self, data: bytes) -> _Reading:
        source, report = ListFile(data, self._file.name, str(self._file)), Report()
        rows = dict(read_grids(source, self._request, Report())[0].rows)
        if self._draft.game.bare:
            return _Reading(next(iter(read_decks(source, self._request, report)), None), rows, report)
        return _Reading(read_deck(source, self._id, self._request, report), rows, report)


def edit_list(draft: Draft, operations: Sequence[ListOperation]) -> None:
    for deck in dict.fromkeys(operation.deck for operation in operations):
        draft.counts_places = True
        CardList(draft, deck).change([operation for operation in operations if operation.deck == deck])


def _fill(row: list[str], texts: Mapping[int, str]) -> None:
    for index, text in texts.items():
        if tidy(text) != cell_at(row, index):
            row += [""] * (index + 1 - len(row))
            row[index] = tidy(text)


def _rewrite(file: CsvFile, line: int, old: list[str], rows: list[list[str]]) -> None:
    """`rows` holds the row as it should be, or nothing if it is to go."""
    if not rows:
        file.remove_row(line)
    elif rows[0] != old:
        file.set_row(line, old, rows[0])
