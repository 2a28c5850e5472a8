"""The one door through which a game's files are read. It guards every path, and records what was asked for."""

import os
from pathlib import Path

from pnp.diagnostics import NOWHERE, Cause, Place, fault, quoted
from pnp.resources import FONTS, TEMPLATES, shown

MAX_TEXT_FILE = 5_000_000
_MOST_MATCHES = 5000


class Files:
    """The files of one game: those in its folder, pnp's bundled ones, and any that the person running pnp named.

    A name from a game becomes a path through `path` or `find`, and a path becomes content through `read_bytes` or
    `read_text`. Both steps refuse what lies elsewhere, even behind a link. Every fault is a located PnpError.
    """

    def __init__(self, folder: Path, root: Path | None = None) -> None:
        self.folder = folder
        self.root = root
        """For a bare list, the folder that its names may lead into as well: its own, unless the user gave another."""
        self.embedded: dict[str, bytes] = {}
        """Pictures from inside a workbook, which are found by name as if they lay in the folder."""
        self._unpacked: Path | None = None
        self.sought: set[Path] = set()
        """Every path that was looked for, found or not. A change to any may change the game."""
        self.used: set[Path] = set()
        """Every file whose content went into the game."""
        self._admitted = [_real(folder), _real(TEMPLATES), _real(FONTS), _real(root or folder)]

    def admit(self, path: Path) -> Path:
        """Lets in a file or folder that was named on the command line, and never one that a game names."""
        self._admitted.append(real := _real(path))
        self.sought.add(real)
        return path

    def path(self, name: str, place: Place = NOWHERE, home: Path | None = None) -> Path:
        """Where `name` (with either slash) lies in the game's folder, or in `home`. It need not exist."""
        if name in self.embedded and not home:
            return self._unpack(name)
        path = inside(home or self.folder, name, place, None if home else self.root)
        self.sought.add(path)
        return path

    def find(self, name: str, place: Place = NOWHERE, home: Path | None = None) -> Path | None:
        """As `path`, but None unless it is a file."""
        path = self.path(name, place, home)
        return path if path.is_file() else None

    def names(self, pattern: str, home: Path | None = None) -> list[str]:
        """The sorted names in the game's folder, or in `home`, that match a glob pattern. None is guarded yet."""
        home = home or self.folder
        try:
            return sorted(path.relative_to(home).as_posix() for path in home.glob(pattern))[:_MOST_MATCHES]
        except (OSError, ValueError):
            return []

    def use(self, path: Path, place: Place = NOWHERE) -> Path:
        """Guards and records a file that a library will open for itself, as one does a large picture or a font."""
        self.used.add(self._guarded(path, place))
        return path

    def read_bytes(self, path: Path, place: Place, most: int, kind: str) -> bytes:
        """A whole file of up to `most` bytes. `kind` names it in the message about that limit, as in "a text file"."""
        return read_bytes(self.use(path, place), place, most, kind)

    def read_text(self, path: Path, place: Place = NOWHERE) -> str:
        """A small hand-edited file, as any common editor saves it, with "\\n" line ends."""
        return read_text(self.use(path, place), place)

    def search_text(self, path: Path) -> str:
        """As `read_text`, for a check that only looks through the file, which does not make it used."""
        return read_text(self._guarded(path, NOWHERE))

    def _unpack(self, name: str) -> Path:
        """Libraries and other processes open a picture by its path, so it gets a file for as long as this lives."""
        import shutil
        import tempfile
        import weakref

        if self._unpacked is None:
            self._unpacked = _real(Path(tempfile.mkdtemp(prefix="pnp-")))
            self._admitted.append(self._unpacked)
            weakref.finalize(self, shutil.rmtree, self._unpacked, ignore_errors=True)
        if not (path := self._unpacked / name).exists():
            path.write_bytes(self.embedded[name])
        return path

    def _guarded(self, path: Path, place: Place) -> Path:
        real = _real(path)
        if not any(real.is_relative_to(home) for home in self._admitted):
            raise _outside(shown(path), self.folder, place)
        return real


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _outside(name: str, folder: Path, place: Place, root: Path | None = None) -> Exception:
    hint = f"copy the file into {shown(folder)} and name it from there"
    hint += ", or pass --root with a folder that holds it" if root else ""
    return fault("outside-folder", f'"{name}" lies outside the game\'s folder', place, hint, Cause("value", name))


def inside(folder: Path, name: str, place: Place = NOWHERE, root: Path | None = None) -> Path:
    """The real path of `name` in `folder`. It need not exist, but may not leave `folder` and `root`, even by link."""
    try:
        path = _real(folder / name.replace("\\", "/"))
        path.exists()
    except (OSError, ValueError):
        message = f"{quoted(name, 80)} cannot be the name of a file"
        raise fault("bad-path", message, place, "check the name", Cause("value", name)) from None
    if not path.is_relative_to(_real(folder)) and not (root and path.is_relative_to(_real(root))):
        raise _outside(name, folder, place, root)
    return path


def read_bytes(path: Path, place: Place, most: int, kind: str) -> bytes:
    """As `Files.read_bytes`, with no guard, for a file that is no part of a game, such as a replay."""
    place = place if place.file else Place(shown(path))
    try:
        if not path.is_file():
            raise fault("missing-file", f"there is no file {shown(path)}", place, "check its name and folder")
        if path.stat().st_size > most:
            message = f"{shown(path)} is over the limit of {most // 1_000_000} MB for {kind}"
            raise fault("limit", message, place, "make it smaller")
        return path.read_bytes()
    except OSError as error:
        hint = "check its permissions, and close any program that has it locked"
        raise fault("unreadable-file", f"cannot read {shown(path)}: {error.strerror}", place, hint) from None


def read_text(path: Path, place: Place = NOWHERE) -> str:
    """As `Files.read_text`, with no guard, for a file that is no part of a game."""
    data = read_bytes(path, place, MAX_TEXT_FILE, "a text file")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = Place(shown(path), data.count(b"\n", 0, error.start) + 1)
        raise fault("bad-encoding", "this file is not UTF-8 text", line, "save it again as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
