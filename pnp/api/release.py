"""Packing a game's editions into one zip."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from pnp.api.load import Source, as_game
from pnp.kits.home.choices import parse_max_dpi
from pnp.kits.manifest import Kit
from pnp.kits.release.kit import build_release
from pnp.progress import Progress


def release(
    game: Source,
    *,
    out: str | PathLike[str] = "out",
    since: str | PathLike[str] | None = None,
    max_dpi: int | None = None,
    allow: Iterable[str] = (),
    lang: str | None = None,
    progress: Progress | None = None,
) -> Kit:
    """Do what `pnp release` does. Each keyword is the flag of the same name.

    Raises ValueError for a wrong option, and PnpError where any edition has an error or a warning; either way nothing
    is written.
    """
    max_dpi = parse_max_dpi(max_dpi)
    earlier = None if since is None else Path(since)
    return build_release(as_game(game, allow, lang), Path(out), earlier, max_dpi, progress)
