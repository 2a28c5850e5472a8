"""Saves of a game's files."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from threading import Event

from watchfiles import Change, watch

from pnp.draw.art import SUFFIXES as ART
from pnp.loading.game import GAME_FILE
from pnp.loading.lists import SUFFIXES as LISTS

_READ = (*ART, *LISTS, ".toml", ".md", ".po", ".ttf", ".otf", ".ttc", ".otc")
_IGNORED = ("out", "__pycache__", "node_modules", "venv")
_MOST_FOLDERS = 300


def saves(source: Path, stop: Event) -> Iterator[set[Path]]:
    """The files of each save, for a game folder or a spreadsheet. An empty set comes whenever watching starts."""
    home = source if source.is_dir() else source.parent

    def matters(_change: Change, name: str) -> bool:
        path = Path(name)
        if path.name.startswith((".", "~$")) and path.name != source.name:
            return False  # An editor's lock or backup.
        if path.is_dir():
            return path not in folders and path.name not in _IGNORED
        other_list = source != home and path.suffix.lower() in LISTS
        return path.name == source.name or (path.suffix.lower() in _READ and not other_list)

    polling = None
    while not stop.is_set():
        # A spreadsheet may lie in a home folder, so the watch is never recursive.
        folders, started = list(islice(_folders(home), _MOST_FOLDERS)), False
        try:
            for changes in watch(
                *folders,
                watch_filter=matters,
                debounce=200,
                step=30,
                stop_event=stop,
                rust_timeout=200,
                yield_on_timeout=True,
                recursive=False,
                force_polling=polling,
                poll_delay_ms=150,
                ignore_permission_denied=True,
            ):
                paths = {Path(name) for _, name in changes}
                if any(path.is_dir() for path in paths) or not all(folder.is_dir() for folder in folders):
                    break
                if paths or not started:
                    yield paths if started else set()
                    started = True
        except FileNotFoundError:
            stop.wait(0.2)
        except (OSError, RuntimeError):  # The system has no more watches to give.
            polling = True
            stop.wait(0.2)


def only_data(paths: set[Path]) -> bool:
    """Whether a save left the templates, art and fonts alone."""
    return bool(paths) and all(path.suffix.lower() in (*LISTS, ".md") or path.name == GAME_FILE for path in paths)


def _folders(home: Path) -> Iterator[Path]:
    """The folder and those inside it, nearest first."""
    waiting = [home]
    for folder in waiting:
        yield folder
        with suppress(OSError):
            named = (path for path in folder.iterdir() if not path.name.startswith(".") and path.name not in _IGNORED)
            waiting += sorted(path for path in named if path.is_dir() and not path.is_symlink())
