"""The validator's checks that need no layout."""

from collections.abc import Iterable
from dataclasses import replace

from pnp.checks.boards import check_boards
from pnp.checks.causes import root_causes
from pnp.checks.columns import check_columns
from pnp.checks.declared import check_declared
from pnp.checks.documents import check_documents
from pnp.checks.fields import check_fields
from pnp.checks.names import check_names
from pnp.checks.readers import Readers
from pnp.checks.strays import check_strays
from pnp.diagnostics import Diagnostic, Report
from pnp.expressions.budget import sharing
from pnp.expressions.views import game_scope
from pnp.model.game import Game
from pnp.odds.functions import odds_scope

__all__ = ["check_game", "root_causes"]


@sharing()
def check_game(game: Game, report: Report) -> None:
    """Report what is wrong with a game's data, composition, references and boards, beyond what loading found."""
    found, scope = Report(), game_scope(game) | odds_scope(game)
    readers = Readers(game)
    check_columns(game, readers, found)
    check_strays(game, readers, found)
    for deck in game.lists.values():
        check_names(game, deck, found)
        check_fields(game, deck, scope, found)
    check_boards(game, found)
    check_declared(game, scope, found)
    check_documents(game, found)
    report.extend(_waived(game, root_causes(game, found)))


def _waived(game: Game, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    allowed = {check.allow for check in game.checks if check}
    names = ("blank-name", "duplicate-name")  # The only errors that still print what the list says.
    return [
        replace(found, severity="note")
        if found.code in allowed and (found.severity == "warning" or found.code in names)
        else found
        for found in diagnostics
    ]
