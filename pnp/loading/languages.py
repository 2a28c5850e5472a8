"""Which language a game is written in, and which it is to print in."""

from dataclasses import replace

from pnp.diagnostics import BadValue, Place, Report
from pnp.loading.catalogues import bundled_catalogue
from pnp.model.game import Game
from pnp.model.language import ENGLISH, language_tag


def with_language(game: Game, written_in: str | None, report: Report) -> Game:
    """The game with its language tags set, from the `language` of game.toml and from --lang."""
    own = _tag(written_in, game.origin.place("language"), report)
    asked = _tag(game.request.lang, Place(detail="--lang"), report)
    language = asked or own or ENGLISH
    return replace(
        game,
        language=language,
        own_language=own or ENGLISH,
        language_declared=bool(asked or own),
        words=bundled_catalogue(language),
    )


def _tag(text: str | None, place: Place, report: Report) -> str | None:
    try:
        return None if text is None else language_tag(text)
    except BadValue as error:
        report.extend(error.at(place).diagnostics)
        return None
