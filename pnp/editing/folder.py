"""The one door through which the editor writes. It lets through only a game's own lists, templates and assets."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pnp.draw.art import SUFFIXES as PICTURES
from pnp.draw.fonts import SUFFIXES as FONT_FILES
from pnp.editing.refusal import Refused, changed_outside
from pnp.loading.lists.limits import MAX_BYTES
from pnp.resources import FONTS, GAMES, TEMPLATES

LISTS = (".csv", ".tsv", ".tab", ".txt")
_TEXTS = (".toml", *LISTS)
_NOT_THE_GAMES = ("out", "node_modules", "venv", "__pycache__")
_MOST_FOLDERS = 300


class Change(NamedTuple):
    """Of one file. None is no file."""

    before: bytes | None
    after: bytes | None


class Folder:
    """Files are known by their names in it, with forward slashes, once every link has been followed."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self._made: set[Path] = set()

    def name_of(self, path: Path) -> str | None:
        """None for what lies elsewhere, even behind a link."""
        real = Path(os.path.realpath(self.path / path))
        return real.relative_to(self.path).as_posix() if real.is_relative_to(self.path) else None

    def writable(self, name: str | Path) -> str:
        """The true name of a file that may be written. Raises Refused for any other."""
        own = self.name_of(Path(name))
        if own is None:
            raise Refused("read-only", f"{name} lies outside the game's folder", "copy it into the folder")
        if is_bundled(self.path / own):
            raise Refused("read-only", f"{own} is one of pnp's own files", "copy the game with `pnp new DIR --from`")
        hidden = any(part.startswith(".") for part in own.split("/"))
        if hidden or Path(own).suffix.lower() not in (*_TEXTS, *PICTURES, *FONT_FILES):
            raise Refused("read-only", f"{own} is no list, template, picture or font, so the editor leaves it alone")
        return own

    def read(self, name: str) -> bytes | None:
        path = self.path / name
        try:
            if not os.path.lexists(path):
                return None
            if not path.is_file() or path.stat().st_size > MAX_BYTES:
                raise Refused("read-only", f"{name} is not a file that the editor can change")
            return path.read_bytes()
        except OSError as error:
            raise Refused("unwritable", f"cannot read {name}: {error.strerror}", "check its permissions") from None

    def texts(self) -> Iterator[Path]:
        """Its TOML files and lists, nearest first."""
        waiting = [self.path]
        for folder in waiting:
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in (entry for entry in entries if not entry.name.startswith(".")):
                    if entry.is_dir(follow_symlinks=False):
                        room = entry.name not in _NOT_THE_GAMES and len(waiting) < _MOST_FOLDERS
                        waiting += [Path(entry.path)] * room
                    elif entry.name.lower().endswith(_TEXTS):
                        yield Path(entry.path)

    def apply(self, changes: Mapping[str, Change]) -> None:
        """All of the changes or none, in their order. Raises Refused if a file is no longer as `before` has it."""
        done: dict[str, Change] = {}
        try:
            for name, change in changes.items():
                self._swap(name, change)
                done[name] = change
        except Refused:
            for name, change in undone(done).items():
                with suppress(Refused):
                    self._swap(name, change)
            raise

    def _swap(self, name: str, change: Change) -> None:
        """The new bytes reach the disk under another name, so that the file is at all times the old or the new."""
        path = self.path / self.writable(name)
        scratch = path.with_name(f".pnp-{secrets.token_hex(8)}")
        try:
            if change.after is not None:
                self._made.update(parent for parent in path.parents if not parent.exists())
                path.parent.mkdir(parents=True, exist_ok=True)
                with scratch.open("xb") as file:
                    file.write(change.after)
                    file.flush()
                    os.fsync(file.fileno())
            if self.read(name) != change.before:
                raise changed_outside(name)
            if change.before is not None and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
                raise Refused("read-only", f"{name} is marked as read-only", "change its permissions")
            if change.after is None:
                path.unlink(missing_ok=True)
            else:
                if change.before is not None:
                    shutil.copymode(path, scratch)
                scratch.replace(path)
        except OSError as error:
            hint = "close it if it is open in another program, and check the folder's permissions"
            raise Refused("unwritable", f"cannot write {name}: {error.strerror}", hint) from None
        finally:
            with suppress(OSError):
                scratch.unlink()
            for parent in (parent for parent in path.parents if parent in self._made):
                with suppress(OSError):  # Only an empty one goes.
                    parent.rmdir()


def undone(changes: Mapping[str, Change]) -> dict[str, Change]:
    return {name: Change(change.after, change.before) for name, change in reversed(list(changes.items()))}


def is_bundled(path: Path) -> bool:
    return any(path.resolve().is_relative_to(home.resolve()) for home in (GAMES, TEMPLATES, FONTS))
