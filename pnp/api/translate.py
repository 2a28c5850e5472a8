"""Writing a game's texts out for a translator."""

from __future__ import annotations

from os import PathLike, fspath
from typing import TYPE_CHECKING

from pnp.diagnostics import fault
from pnp.loading.game import read_game
from pnp.model.language import language_tag
from pnp.model.request import Request
from pnp.progress import Progress
from pnp.resources import GAMES

if TYPE_CHECKING:
    from pnp.kits.translation import Translated


def translate(game: str | PathLike[str], *, lang: str, progress: Progress | None = None) -> Translated:
    """Do what `pnp translate` does, for a game folder or a spreadsheet.

    Raises ValueError for what is no language tag, and PnpError where the game has errors; then nothing is written.
    """
    return translate_request(Request(fspath(game), lang=language_tag(lang)), progress)


def translate_request(request: Request, progress: Progress | None = None) -> Translated:
    from pnp.kits.translation import write_translation

    game = read_game(request)
    if game.folder.resolve().is_relative_to(GAMES):
        hint = f"make a copy with `pnp new DIR --from {game.id}`, and translate that"
        raise fault("bad-path", f"{game.as_written.title} is bundled, so its folder is not written to", hint=hint)
    return write_translation(game, progress)
