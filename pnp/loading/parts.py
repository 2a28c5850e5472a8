"""Boards, pieces, documents, rulings and needs: the parts whose values may be expressions over the rest of the game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs

from pnp.diagnostics import Cause, PnpError, Report, suggest
from pnp.expressions.compiled import Scope
from pnp.expressions.sandbox import as_text
from pnp.expressions.translated import resolved
from pnp.expressions.values import View
from pnp.expressions.views import game_scope
from pnp.loading.schema import GameFile
from pnp.loading.toml import FAULTY, S, convert
from pnp.model.board import Board
from pnp.model.box import TuckBox
from pnp.model.document import MAX_DOCUMENTS, Document, GuideTable
from pnp.model.game import Game, KeyPath, Origin, Ruling
from pnp.model.piece import Piece
from pnp.model.wording import printed, written

_MAX_ITEMS = 1000
_PRINTING = ("title", "label", "caption", "name", "text", "faces", "notes")


def with_parts(game: Game, file: GameFile, report: Report) -> Game:
    scope, origin = game_scope(game), game.origin
    boards = {key: _worked(table, Board, scope, game, ("boards", key), report) for key, table in file.boards.items()}
    game = _with_swaps(replace(game, boards={key: board for key, board in boards.items() if board}), boards, report)
    scope = game_scope(game)
    made = {key: _pieces(table, scope, game, key, report) for key, table in file.pieces.items()}
    game = replace(
        game,
        pieces={key: tuple(piece for piece, _ in pairs) for key, pairs in made.items()},
        piece_items={key: tuple(each["item"] for _, each in pairs if "item" in each) for key, pairs in made.items()},
    )
    scope = game_scope(game)
    game = replace(game, boxes=dict(_boxes(game, file, scope, report)))
    documents = {k: _worked(t, Document, scope, game, ("documents", k), report) for k, t in file.documents.items()}
    game = _with_documents(game, documents, report)
    game = replace(game, guide=_worked(file.guide, GuideTable, scope, game, ("guide",), report) or GuideTable())
    rulings = (_worked(table, Ruling, scope, game, ("rulings", n), report) for n, table in enumerate(file.rulings))
    game = replace(game, rulings=tuple(ruling for ruling in rulings if ruling))
    try:
        needs = resolved(list(game.needs), scope, origin.place("needs"), game.translations)
    except PnpError as error:
        report.extend(error.diagnostics)
        return game
    return replace(game, needs=tuple(printed(as_text(need)) for need in needs if need))


def _worked(table: object, schema: type[S], scope: Scope, game: Game, path: KeyPath, report: Report) -> S | None:
    origin = game.origin
    if isinstance(table, dict):
        values = {}
        for key, value in table.items():
            try:
                values[key] = _plain(resolved(value, scope, origin.place(*path, key), game.translations), key, game)
            except PnpError as error:
                report.extend(error.diagnostics)
                values[key] = FAULTY
        made = convert(values, schema, origin, path, report)
        return None if FAULTY in values.values() else made
    return convert(table, schema, origin, path, report)


def _plain(value: Any, key: str, game: Game) -> Any:
    """An expression's result as TOML could have held it: a card stands for its name.

    Text takes its translation under a key that prints. A template's variables keep both sides.
    """
    if isinstance(value, dict) and key in ("regions", "points") and "name" in value:
        # Borders, routes and expressions refer to a site by its name, so it is the label that takes the translation.
        rest = {name: item for name, item in value.items() if name != "name"}
        return _plain({"label": value["name"], **rest}, "", game) | {"name": _plain(value["name"], "", game)}
    if isinstance(value, dict):
        return {name: _plain(item, key if key == "vars" else name, game) for name, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item, key, game) for item in value]
    if not isinstance(value, View | str):
        return value
    text = as_text(value)
    if key not in _PRINTING:
        return text if key == "vars" else written(text)
    return game.translations.settled(text) if game.translations else printed(text)


def _pieces(table: object, scope: Scope, game: Game, key: str, report: Report) -> list[tuple[Piece, Scope]]:
    """Each piece, and the scope that it was worked out in."""
    path, origin = ("pieces", key), game.origin
    scopes: Iterable[Scope] = [scope]
    if isinstance(table, dict) and "for_each" in table:
        table, place = dict(table), origin.place(*path, "for_each")
        try:
            items = resolved(table.pop("for_each"), scope, place, game.translations)
        except PnpError as error:
            report.extend(error.diagnostics)
            return []
        if not isinstance(items, list | tuple | range | View):
            report.error("bad-value", "for_each must give a list", place, 'write a list in [ ], or "{{ units }}"')
            return []
        if len(items) > _MAX_ITEMS:
            report.error("limit", f"for_each gives more than the limit of {_MAX_ITEMS:,} items", place, "give fewer")
            return []
        scopes = ({**scope, "item": item} for item in items)
    return [(piece, each) for each in scopes if (piece := _worked(table, Piece, each, game, path, report))]


def _boxes(game: Game, file: GameFile, scope: Scope, report: Report) -> Iterator[tuple[str, TuckBox]]:
    for key, table in file.boxes.items():
        if box := _worked(table, TuckBox, scope, game, ("boxes", key), report):
            yield key, box
            for name in (name for name in box.holds if name not in game.lists):
                place, hint = game.origin.place("boxes", key, "holds"), suggest(name, game.lists)
                report.error("unknown-name", f'there is no deck "{name}"', place, hint, Cause("entry", name, "decks"))


def _with_documents(game: Game, tables: Mapping[str, Document | None], report: Report) -> Game:
    place = partial(game.origin.place, "documents")
    if len(tables) > MAX_DOCUMENTS:
        report.error("limit", f"there are more than the limit of {MAX_DOCUMENTS} documents", place(), "join some")
        return game
    if "rules" in tables:
        hint = "use [documents.rulebook] and rulebook.md, or another id"
        report.error("bad-value", '"rules" cannot be the id of a document', place("rules"), hint)
    return replace(game, documents={key: table for key, table in tables.items() if table and key != "rules"})


def _with_swaps(game: Game, declared: Mapping[str, object], report: Report) -> Game:
    """A board that takes another's place prints under that id alone, and its faults point at its own lines."""
    boards, lines = dict(game.boards), dict(game.origin.lines)
    for name, variant in game.variants.items():
        for key in (key for pair in variant.boards.items() for key in pair if key not in declared):
            place = game.origin.place("variants", name, "boards")
            report.error(
                "unknown-name",
                f'there is no board "{key}"',
                place,
                suggest(key, declared),
                Cause("entry", key, "boards"),
            )
    for variant in (game.variants[name] for name in game.request.variants if name in game.variants):
        for old, new in variant.boards.items():
            if old in boards and new in boards and old != new:
                boards[old] = structs.replace(game.boards[new], print=game.boards[old].print)
                boards[new] = structs.replace(boards[new], print=False)
                lines = {path: line for path, line in lines.items() if path[:2] != ("boards", old)}
                lines |= {("boards", old, *path[2:]): n for path, n in lines.items() if path[:2] == ("boards", new)}
    return replace(game, boards=boards, origin=Origin(game.origin.file, lines))
