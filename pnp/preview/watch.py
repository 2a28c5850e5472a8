"""Saves of a game's files."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from threading import Event

from watchfiles import Change, watch

from pnp.draw.art import SUFFIXES as ART
from pnp.draw.fonts import SUFFIXES as FONTS
from pnp.loading.game import GAME_FILE
from pnp.loading.lists import SUFFIXES as LISTS

_READ = (*ART, *FONTS, *LISTS, ".toml", ".md", ".po")
_IGNORED = ("out", "__pycache__", "node_modules", "venv")
_MOST_FOLDERS = 300

Stamp = tuple[int, int, int, int] | None


def saves(source: Path, stop: Event) -> Iterator[set[Path]]:
    """The files of each save, for a game folder or a spreadsheet.

    An empty set means that anything may have changed. One comes whenever watching starts, as it does again after any
    folder is added, moved or replaced, and one when the game's own folder goes.
    """
    home = source if source.is_dir() else source.parent
    polling, missed = None, False
    while not stop.is_set():
        try:
            for paths in _until_folders_change(source, home, stop, polling):
                missed = False
                yield paths
        except FileNotFoundError:
            if not (missed or home.is_dir()):
                missed = True
                yield set()
            stop.wait(0.2)
        except (OSError, RuntimeError):  # The system has no more watches to give.
            polling = True
            stop.wait(0.2)


def _until_folders_change(source: Path, home: Path, stop: Event, polling: bool | None) -> Iterator[set[Path]]:
    """A watch follows a folder and not its name, and ends in silence when the folder is moved."""
    folders = {folder: _identity(folder) for folder in islice(_folders(home), _MOST_FOLDERS)}

    def matters(change: Change, name: str) -> bool:
        path = Path(name)
        if path in folders:
            return change != Change.modified
        if path.name.startswith((".", "~$")) and path.name != source.name:
            return False  # An editor's lock or backup.
        if path.is_dir():
            return path.name not in _IGNORED
        other_list = source != home and path.suffix.lower() in LISTS
        return path.name == source.name or (path.suffix.lower() in _READ and not other_list)

    started = False
    for changes in watch(
        *folders,
        watch_filter=matters,
        debounce=200,
        step=30,
        stop_event=stop,
        rust_timeout=200,
        yield_on_timeout=True,
        recursive=False,  # A spreadsheet may lie in a home folder.
        force_polling=polling,
        poll_delay_ms=150,
        ignore_permission_denied=True,
    ):
        paths = {Path(name) for _, name in changes}
        if any(path in folders or path.is_dir() for path in paths):
            return
        if any(_identity(folder) != was for folder, was in folders.items()):
            return  # As when a folder above the game's is moved, of which no word comes.
        if paths or not started:
            yield paths if started else set()
            started = True


def stamp(path: Path) -> Stamp:
    """Differs after any save of a file. None where there is no file."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def _identity(folder: Path) -> int | None:
    return found[0] if (found := stamp(folder)) else None


def only_data(paths: Collection[Path]) -> bool:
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
