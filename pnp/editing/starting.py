"""What comes before the first edit: a bundled game is copied, and a bare list is given a game folder."""

import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from pnp.api.new import new_game
from pnp.diagnostics import Report, quoted
from pnp.editing.folder import is_bundled
from pnp.editing.refusal import Refused
from pnp.loading.game import GAME_FILE, locate
from pnp.loading.web.links import is_address
from pnp.model.game import Game
from pnp.model.request import Request

LOOKS = ("plain", "modern", "fantasy", "playtest", "party", "full-art")
"""The bundled templates that take any list."""

_NAME = re.compile(r"\w[\w -]{0,79}(?<! )")


def own_copy(request: Request) -> tuple[Path, bool] | None:
    """For a bundled game, its copy in the current folder, and whether that has just been made. None for any other."""
    if is_address(request.game) or not ((source := locate(request.game)).is_dir() and is_bundled(source)):
        return None
    folder = Path(f"my-{source.name.replace('_', '-')}")
    if fresh := not (folder / GAME_FILE).is_file():
        new_game(folder, Request(str(source)), Report())
    return folder, fresh


def free_folder(game: Game) -> str:
    """A name for a folder beside a bare list."""
    stem = game.id.lower()[:70]
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if not (game.folder / name).exists())


def make_folder(game: Game, name: str, title: str, look: str | None) -> Request:
    """A game folder beside a bare list, which prints it as it is now read; and the request that opens that.

    With no `look` it keeps the one in force. Raises Refused or PnpError, and then leaves nothing behind.
    """
    if not game.bare:
        raise Refused("bad-request", "this game has a folder already", "reload the page")
    if not _NAME.fullmatch(name):
        raise Refused("bad-path", f"{quoted(name)} cannot be the name of the folder", "use letters, digits and hyphens")
    if (folder := game.folder / name).exists() or folder.is_symlink():
        raise Refused(
            "folder-exists", f'there is something called "{name}" beside the list already', "choose another name"
        )
    if is_bundled(folder):
        raise Refused(
            "read-only", "this list is one of pnp's own files", "edit the bundled game, which is copied first"
        )
    if look is not None and look not in LOOKS:
        raise Refused("unknown-template", f"there is no look {quoted(look)}")
    asked = game.request
    try:
        new_game(
            folder, replace(asked, template=look or asked.template, settings=(), lang=None), Report(), title.strip()
        )
    except OSError as error:
        raise Refused(
            "unwritable", f"cannot make the folder {name}: {error.strerror}", "check its permissions"
        ) from None
    return Request(
        str(folder),
        settings=asked.settings,
        art_fit=asked.art_fit,
        art_bleed=asked.art_bleed,
        allow=asked.allow,
        lang=asked.lang,
    )
