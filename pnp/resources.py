"""The bundled data, the cores that may be used, and paths as messages print them."""

import os
import re
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
GAMES = DATA / "cards"
TEMPLATES = DATA / "templates"
FONTS = DATA / "fonts"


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
