"""Tells a fault from the errors that only follow from it."""

from collections.abc import Iterable, Mapping

from pnp.checks.wording import deck_path
from pnp.diagnostics import Cause, Diagnostic
from pnp.model.deck import Deck
from pnp.model.game import Game

_TABLES = {"decks": "decks", "boards": "boards", "pieces": "pieces", "parameters": "params"}
"""Each table of game.toml, and the field of the Game that it fills."""
_FOUND_TWICE = ("unknown-icon", "missing-art", "outside-folder", "bad-path")
"""A column's rule and the card's layout both find these, and the layout puts the card's name first."""


def is_whole(game: Game, deck: Deck) -> bool:
    """Whether every row of the deck's list was read."""
    errors = [found for found in game.diagnostics if found.severity == "error"]
    if not deck.cards and not deck.left_out:
        return not errors or deck.place.file is None
    return all(found.place.file != deck.place.file for found in errors)


def root_causes(game: Game, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The diagnostics, less the errors that mending another would cure. What has errors keeps at least one."""
    given = list(diagnostics)
    causes = _Causes(game, [found for found in (*game.diagnostics, *given) if found.severity == "error"])
    kept: dict[object, Diagnostic] = {}
    for found in given:
        if not causes.explain(found):
            twice = found.code in _FOUND_TWICE and found.cause.name
            kept.setdefault((found.code, found.cause.name, *found.place[:2]) if twice else found, found)
    roots = (*kept.values(), *(found for found in game.diagnostics if not causes.explain(found)))
    return given if causes.codes and all(found.severity != "error" for found in roots) else list(kept.values())


class _Causes:
    def __init__(self, game: Game, errors: list[Diagnostic]) -> None:
        self.game, self.codes = game, {found.code for found in errors}
        decks = (*game.decks.values(), game.units, *game.tables.values())
        headers = {found.place.file for found in errors if found.code in ("missing-column", "unknown-column")}
        self.lost_columns = {
            (deck.id, key)
            for deck in decks
            if deck.place.file in headers
            for key in deck.rules.keys() - {column.key for column in deck.columns}
        }
        self.broken_lists = {deck.id for deck in decks if not is_whole(game, deck)}
        parts: dict[str, Mapping[str, object]] = {"boards": game.boards, "pieces": game.pieces}
        declared = (path for path in game.origin.lines if len(path) == 2 and path[0] in parts)
        self.unread_parts = {key for table, key in declared if not parts[str(table)].get(str(key))}
        spoilt = {found.place[:2] for found in errors if found.code == "bad-value"}
        self.unread_tables = {
            table for table in _TABLES if game.origin.place(table)[:2] in spoilt and not getattr(game, _TABLES[table])
        }
        self.icons_of_tables = {
            found.cause.name for found in errors if found.code == "unknown-icon" and self._is_of_a_table(found)
        }
        self.shifted_rows = {found.place[:2] for found in errors if found.code == "extra-cells"}
        by_rules = (found for found in errors if found.cause.kind == "rule")
        self.bad_rows = {found.place[:2] for found in by_rules if found.code in ("wrong-type", "missing-value")}

    def _is_of_a_table(self, found: Diagnostic) -> bool:
        tables = [(), *map(deck_path, self.game.lists.values())]
        return any(found.place == self.game.origin.place(*table, "icon") for table in tables)

    def explain(self, found: Diagnostic) -> bool:
        match found.code:
            case "empty-value":
                return "missing-value" in self.codes or bool(self.broken_lists)
            case "bad-expression" if found.cause.kind == "part":
                return not self.codes.isdisjoint({"unknown-template", "bad-toml"})
            case "bad-expression":
                return "wrong-type" in self.codes and found.cause.kind == "operand"
            case "bad-count":
                return found.place[:2] in self.shifted_rows
            case "bad-draw":
                return bool(self.broken_lists) or "deck-size" in self.codes
            case "failed-check":
                return found.place[:2] in self.bad_rows
            case "wrong-type":
                return found.cause.kind != "rule" and found.place[:2] in self.bad_rows
            case "unknown-column":
                return found.severity == "warning" and not self.codes.isdisjoint({"unknown-template", "bad-toml"})
            case "unknown-icon":
                return found.cause.name in self.icons_of_tables and not self._is_of_a_table(found)
            case "low-contrast":  # The ground that the text was meant for may be what failed.
                return not self.codes.isdisjoint({"bad-expression", "bad-value", "unknown-key"})
            case "unused-name":
                return not self.codes.isdisjoint({"unknown-template", "bad-toml", "unknown-key", "bad-value", "limit"})
            case "unknown-name":
                return self._names_a_casualty(found.cause)
        return False

    def _names_a_casualty(self, cause: Cause) -> bool:
        """Whether a name is unknown only because what defines it could not be read."""
        kind, name, owner, _ = cause
        match kind:
            case "entry":
                unread = not self.unread_parts.isdisjoint((name, name.replace("_", "-")))
                return owner in self.unread_tables or (unread and owner in ("", "boards", "pieces"))
            case "field":
                return owner in self.broken_lists or (owner, name) in self.lost_columns
            case "member":
                return bool(self.broken_lists)
            case "name":
                return name in {key for _, key in self.lost_columns}
        return False
