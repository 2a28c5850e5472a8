"""Names of output folders and files. An edition names all that differs from the default, so no kit replaces another."""

import os
import re
import zlib
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from pnp.diagnostics import Place, fault
from pnp.model.game import Game
from pnp.resources import shown
from pnp.units import PRINT_DPI

_LONGEST_WORD = 60
_LONGEST_EDITION = 120
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)
_OPTION_WORDS = re.compile(
    r"(\d+|landscape|fold|fronts|flip|manual|reversed|bleed|marks|low|offset|boards|box|combined|max-dpi|icc|variant"
    r"|set|sheet|count|name|encoding|headerless|size|template|only|changes)(-|$)"
)


def safe_name(text: str, longest: int = _LONGEST_WORD) -> str:
    """`text` as part of a file name on any system. Where it had to change, a checksum keeps it apart from others."""
    name = re.sub(r"\W+", "-", text.lower()).strip("-")
    name = name.encode(errors="ignore")[:longest].decode(errors="ignore").rstrip("-")
    if name == text and name and not _DEVICES.fullmatch(name):
        return name
    return f"{name}-{zlib.crc32(text.encode(errors='replace')):08x}".lstrip("-")


def file_name(game: Game, role: str, part: str = "", suffix: str = ".pdf") -> str:
    """<id>-<role>[-<part>].pdf"""
    return "-".join([_game_name(game), role, *([safe_name(part)] if part else [])]) + suffix


def edition_name(game: Game, lead: Iterable[str], tail: Iterable[str] = ()) -> str:
    """`lead` (paper and options, or a service), then how the game was loaded, then `tail`."""
    request = game.request
    words = [*lead, *_language_words(game), *_variant_words(game)]
    if request.settings:
        words.append(safe_name("set " + " ".join(request.settings), 40))
    loading = {
        "sheet": " ".join(request.sheets) or None,
        "count": request.count_column,
        "name": request.name_column,
        "encoding": request.encoding,
        "size": request.card_size,
        "template": request.template,
        "art": request.art_fit,
        "art-bleed": f"{request.art_bleed:g}mm".replace(".", "_") if request.art_bleed else None,
    }
    words += [f"{key}-{safe_name(value, 30)}" for key, value in loading.items() if value is not None]
    if not request.header:
        words.append("headerless")
    return safe_name("-".join([*words, *tail]), _LONGEST_EDITION)


def edition_folder(out: str | PathLike[str], game: Game, lead: Iterable[str], tail: Iterable[str] = ()) -> Path:
    """<out>/<id>/<edition>. Raises PnpError where the way to it passes a link in the game's folder."""
    return unlinked(Path(out) / _game_name(game) / edition_name(game, lead, tail), game)


def unlinked(path: Path, game: Game) -> Path:
    """A path to write to. A game may be a stranger's, so no link that came in its folder may say where that is."""
    home = Path(os.path.realpath(game.folder))
    for step in () if game.bare else (*reversed(path.absolute().parents), path.absolute()):
        if os.path.islink(step) and Path(os.path.realpath(step.parent)).is_relative_to(home):  # noqa: PTH114
            message = f"{shown(step)} is a link inside the game's folder, and pnp does not write through those"
            hint = "remove the link; or, if it is yours, give --out the folder that it leads to"
            raise fault("unwritable-output", message, Place(shown(step)), hint)
    return path


def max_dpi_words(max_dpi: int | None, usual: int = PRINT_DPI) -> list[str]:
    return [] if max_dpi in (None, usual) else [f"max-dpi-{max_dpi}"]


def _game_name(game: Game) -> str:
    """The id as it stands, capitals and all, wherever a file system can take it."""
    usable = re.fullmatch(r"[\w-]+", game.id) and not _DEVICES.fullmatch(game.id)
    return game.id if usable and len(game.id.encode()) <= _LONGEST_EDITION else safe_name(game.id)


def _language_words(game: Game) -> list[str]:
    """Another language than the game's own goes by its tag, unless that could be read as an option or a variant."""
    if game.language == game.own_language:
        return []
    tag = game.language.lower()
    ambiguous = _OPTION_WORDS.match(tag) or any(name.split("-")[0] == tag.split("-")[0] for name in game.variants)
    return ["lang-" + tag if ambiguous else tag]


def _variant_words(game: Game) -> list[str]:
    """Variants go by their own names, unless a name could be read as an option or as other variants."""
    names = game.request.variants
    ambiguous = len(names) > 1 and "-".join(names) in game.variants
    return [("variant-" if ambiguous or _OPTION_WORDS.match(name) else "") + safe_name(name) for name in names]
