"""Loading a game."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike, fspath

from pnp.diagnostics import Report, require_allowable
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.model.language import language_tag
from pnp.model.request import Request, parse_art_bleed

Source = Game | str | PathLike[str] | Request
"""A Request comes only from a command, so that its options are checked before its game is read."""


def load(
    game: str | PathLike[str],
    *,
    variants: Iterable[str] = (),
    settings: Mapping[str, object] | None = None,
    sheet: str | Iterable[str] | None = None,
    count_column: str | None = None,
    name_column: str | None = None,
    encoding: str | None = None,
    header: bool = True,
    card_size: str | None = None,
    template: str | None = None,
    lang: str | None = None,
    art_fit: str | None = None,
    art_bleed: str | float | None = None,
    root: str | PathLike[str] | None = None,
) -> Game:
    """Read a bundled game, a game folder, a list, or a list's web address. Raises PnpError if it has errors.

    `sheet` is one sheet's name, or several. `root` is a folder that a bare list may read beside its own.
    """
    return load_request(
        Request(
            fspath(game),
            (variants,) if isinstance(variants, str) else tuple(variants),
            tuple(f"{key}={'' if value is None else value}" for key, value in (settings or {}).items()),
            sheet if sheet is None or isinstance(sheet, str) else tuple(sheet),
            count_column,
            name_column,
            encoding,
            header,
            card_size,
            template,
            lang=lang,
            art_fit=art_fit,
            art_bleed=None if art_bleed is None else parse_art_bleed(art_bleed),
            root=None if root is None else fspath(root),
        )
    )


def load_request(request: Request) -> Game:
    game = read_game(request)
    Report(game.diagnostics).raise_errors()
    return game


def as_game(source: Source, allow: Iterable[str] = (), lang: str | None = None) -> Game:
    """The game itself, or as much of it as can be read: its errors are in `diagnostics`.

    `allow` adds to the codes that the game allows. Raises ValueError for one that cannot be allowed, and for a
    `lang` that is no language tag or is not that of a game already loaded.
    """
    codes = (allow,) if isinstance(allow, str) else tuple(allow)
    for code in codes:
        require_allowable(code)
    tag = None if lang is None else language_tag(lang)
    if isinstance(source, Game):
        game = source
    else:
        game = read_game(source if isinstance(source, Request) else Request(fspath(source), lang=tag))
    if tag and isinstance(source, Game) and tag != game.language:
        raise ValueError(f'this game was loaded in "{game.language}"; give lang="{tag}" to pnp.load')
    if not codes:
        return game
    request = replace(game.request, allow=(*game.request.allow, *codes))
    return replace(game, request=request, allowed=game.allowed.union(codes))
