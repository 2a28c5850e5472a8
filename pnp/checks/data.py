"""The checks that need no layout."""

from pnp.checks.boards import check_boards
from pnp.checks.causes import root_causes
from pnp.checks.columns import check_columns
from pnp.checks.declared import check_declared
from pnp.checks.documents import check_documents
from pnp.checks.fields import check_fields
from pnp.checks.names import check_names
from pnp.checks.readers import Readers
from pnp.checks.strays import check_strays
from pnp.diagnostics import Report
from pnp.expressions.budget import sharing
from pnp.expressions.views import game_scope
from pnp.model.game import Game
from pnp.odds.scope import odds_scope


@sharing()
def check_data(game: Game, report: Report) -> None:
    """Report what is wrong with a game's data, composition, references and boards, beyond what loading found."""
    found, scope = Report(), game_scope(game) | odds_scope(game)
    readers = Readers(game)
    check_columns(game, readers, found)
    check_strays(game, readers, found)
    for deck in game.all_lists.values():
        check_names(game, deck, found)
        check_fields(game, deck, scope, found)
    check_boards(game, found)
    check_declared(game, scope, found)
    check_documents(game, found)
    report.extend(root_causes(game, found))
