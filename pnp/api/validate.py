"""Finding every problem of a game, without writing anything."""

from collections.abc import Iterable
from os import PathLike

from pnp.api.load import Source, as_game
from pnp.diagnostics import Diagnostic, PnpError
from pnp.kits.home.choices import parse_paper
from pnp.kits.validation import validate_game
from pnp.progress import Progress


def validate(
    game: Source,
    *,
    strict: bool = False,
    service: str | PathLike[str] | None = None,
    paper: str | None = None,
    allow: Iterable[str] = (),
    lang: str | None = None,
    progress: Progress | None = None,
) -> list[Diagnostic]:
    """Do what `pnp validate` does, for a loaded game, a bundled game's id, a game folder or a spreadsheet.

    Gives every error, warning and note, and raises for none of them. `strict` makes the warnings errors.
    Raises ValueError for a wrong option.
    """
    size = None if paper is None else parse_paper(paper)
    try:
        loaded = as_game(game, allow, lang)
    except PnpError as error:
        return list(error.diagnostics)
    return validate_game(loaded, size, service, strict, progress)
