"""`[tables.ID]` and `[keywords]`: lists that print no cards."""

from dataclasses import replace

from msgspec import structs

from pnp.diagnostics import Report
from pnp.loading.decks import declared_deck
from pnp.loading.schema import GameFile, KeywordsTable, ListTable
from pnp.loading.toml import convert
from pnp.model.deck import UNITS, Column, Deck
from pnp.model.game import Game, KeyPath
from pnp.model.keywords import KEYWORDS
from pnp.model.request import Request
from pnp.units import CARD_SIZES


def with_tables(game: Game, file: GameFile, report: Report) -> Game:
    """The game with its tables, among which is the list of keywords."""
    tables = {}
    for key, table in file.tables.items():
        if key in game.decks or key in (UNITS, KEYWORDS):
            message = f'"{key}" is the id of another list, so it cannot be that of a table'
            report.error("bad-value", message, game.origin.place("tables", key), "give the table another id")
        elif spec := convert(table, ListTable, game.origin, ("tables", key), report):
            tables[key] = _table(game, ("tables", key), spec, report)
    if file.keywords is not None:
        if KEYWORDS in game.decks:
            message = f'[{KEYWORDS}] cannot stand beside a deck with the id "{KEYWORDS}"'
            report.error("bad-value", message, game.origin.place(KEYWORDS), "give the deck another id")
        elif spec := convert(file.keywords, KeywordsTable, game.origin, (KEYWORDS,), report):
            tables[KEYWORDS] = _with_also(_table(game, (KEYWORDS,), spec, report))
    return replace(game, tables=tables) if tables else game


def _with_also(table: Deck) -> Deck:
    """Another language may need other spellings of a keyword where the game's own has none."""
    keys = [column.key for column in table.columns]
    if "also" in keys or not any(key.startswith("also_") for key in keys):
        return table
    table = table.with_cards(
        lambda row: replace(row, fields={**row.fields, "also": None}, texts={**row.texts, "also": ""})
    )
    return replace(table, columns=(*table.columns, Column("also", "also")), left_out=())


def _table(game: Game, path: KeyPath, spec: ListTable, report: Report) -> Deck:
    """Read as a deck is, but no column is a number of copies, and the command line's options are for the cards."""
    keys = {key: value for key in ListTable.__struct_fields__ if (value := structs.asdict(spec)[key]) is not None}
    asked = Request(game.request.game, count_column="", encoding=game.request.encoding)
    deck = declared_deck(replace(game, request=asked), path, keys, CARD_SIZES["poker"], found := Report())
    report.extend(each for each in found if each.code not in ("list-read", "guessed-name"))
    counts = {column.key: "count" for column in deck.columns if column.label.strip().lower() == "count"}
    return replace(deck.with_keys(counts), table=path)
