"""Writing a game's files for the screen."""

from collections.abc import Iterable
from os import PathLike
from urllib.parse import urlsplit

from pnp.api.load import Source, as_game
from pnp.kits import screen
from pnp.kits.home.choices import OptionError, parse_max_dpi, parse_millimetres
from pnp.kits.manifest import Kit
from pnp.progress import Progress
from pnp.units import MAX_BLEED

_FORMATS = ("png", "svg", "tts", "vtt")


def export(
    game: Source,
    *,
    to: str,
    out: str | PathLike[str] = "out",
    dpi: int | None = None,
    bleed: str | float | None = None,
    max_dpi: int | None = None,
    base_url: str | None = None,
    jobs: int | None = None,
    strict: bool = False,
    allow: Iterable[str] = (),
    lang: str | None = None,
    progress: Progress | None = None,
) -> Kit:
    """Do what `pnp export` does. Each keyword is the flag of the same name.

    Raises ValueError for a wrong option and PnpError where the game has errors; either way nothing is written.
    """
    if to not in _FORMATS:
        raise OptionError(f"--to is one of {', '.join(_FORMATS)}")
    uses = {"--dpi": (dpi, ["png"]), "--bleed": (bleed, ["png", "svg"]), "--base-url": (base_url, ["tts"])}
    for flag, (value, formats) in uses.items():
        if value is not None and to not in formats:
            raise OptionError(f"{flag} is for --to {' or '.join(formats)}")
    if dpi is not None and dpi not in range(30, 1201):
        raise OptionError("--dpi is a whole number from 30 to 1200")
    if jobs is not None and jobs < 1:
        raise OptionError("--jobs is 1 or more")
    millimetres = 0 if bleed is None else parse_millimetres("--bleed", bleed)
    if not 0 <= millimetres <= MAX_BLEED:
        raise OptionError(f"--bleed must be 0 to {MAX_BLEED:g} mm")
    if base_url is not None and not _is_folder_address(base_url):
        raise OptionError(
            "--base-url is the address of the folder that will hold the images: https://example.com/game/"
        )
    max_dpi = parse_max_dpi(max_dpi)
    return screen.export(
        as_game(game, allow, lang),
        to,
        out=out,
        dpi=int(dpi or screen.DPI),
        bleed=millimetres,
        max_dpi=max_dpi,
        base_url=base_url,
        jobs=jobs,
        strict=strict,
        progress=progress,
    )


def _is_folder_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc) and not {"?", "#"} & set(text)
