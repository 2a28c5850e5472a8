"""The bundled data, the cores that may be used, and the one rule for which files a game may read."""

import os
import re
from pathlib import Path

from pnp.diagnostics import NOWHERE, Place, fault

_PACKAGE = Path(__file__).resolve().parent
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
GAMES = DATA / "cards"
TEMPLATES = DATA / "templates"
FONTS = DATA / "fonts"

MAX_TEXT_FILE = 5_000_000


def bundled_games() -> dict[str, Path]:
    """The folder of each bundled game, by id."""
    return {file.parent.name.replace("_", "-"): file.parent for file in sorted(GAMES.glob("*/game.toml"))}


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def shown(path: Path) -> str:
    """A path as messages print it: relative to the current folder where it lies inside it."""
    absolute = Path(os.path.normpath(path.absolute()))
    return str(absolute.relative_to(Path.cwd()) if absolute.is_relative_to(Path.cwd()) else absolute)


def decoded(name: str) -> str:
    """A file's name or an argument as text that can be printed, where the system gave bytes that are not UTF-8."""
    return re.sub("[\ud800-\udfff]", "\ufffd", name)


def inside(folder: Path, name: str, place: Place = NOWHERE) -> Path:
    """The path of `name` (with either slash) in `folder`. It need not exist, but may not lead outside, even by link."""
    try:
        path = Path(os.path.realpath(folder / name.replace("\\", "/")))
        path.exists()
    except (OSError, ValueError):
        raise fault("bad-path", f'"{name[:80]}" cannot be the name of a file', place, "check the name") from None
    if not path.is_relative_to(os.path.realpath(folder)):
        raise fault(
            "outside-folder",
            f'"{name}" lies outside the game\'s folder',
            place,
            f"copy the file into {shown(folder)} and name it from there",
        )
    return path


def read_text(path: Path, place: Place = NOWHERE) -> str:
    """A small hand-edited file, as any common editor saves it, with "\\n" line ends."""
    place = place if place.file else Place(shown(path))
    try:
        if not path.is_file():
            raise fault("missing-file", f"there is no file {shown(path)}", place, "check its name and folder")
        if path.stat().st_size > MAX_TEXT_FILE:
            raise fault("limit", f"{shown(path)} is over the limit of 5 MB for a text file", place, "shorten it")
        data = path.read_bytes()
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise fault("unreadable-file", f"cannot read {shown(path)}: {error.strerror}", place, "check it") from None
    except UnicodeDecodeError as error:
        line = Place(shown(path), data.count(b"\n", 0, error.start) + 1)
        raise fault("bad-encoding", "this file is not UTF-8 text", line, "save it again as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
