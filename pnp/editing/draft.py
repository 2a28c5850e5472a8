"""The files of a game as an edit would leave them, before any is written."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import NOWHERE, Place
from pnp.editing.encoded import Encoding
from pnp.editing.folder import Change, Folder
from pnp.editing.refusal import Refused
from pnp.editing.toml_file import TomlFile
from pnp.files import MAX_TEXT_FILE, Files
from pnp.loading.game import GAME_FILE
from pnp.model.game import Game


class Draft:
    def __init__(self, game: Game, folder: Folder, read: Callable[[str], bytes | None]) -> None:
        """`read` gives a file by its name, and refuses one that is not as the designer saw it."""
        self.folder, self._read = folder, read
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | TomlFile] = {}
        self.game = replace(game, files=_DraftFiles(self, game.files))
        """Its templates are read as they stand in the draft."""
        self.created: list[str] = []
        self.counts_places = False
        """Whether an operation named an element by its index, or a card by its line."""
        self.shifts_places = False
        """Whether an operation may have changed those."""

    def read(self, name: str) -> bytes | None:
        if (after := self._after.get(name)) is not None:
            return after if isinstance(after, bytes) else after.to_bytes()
        if name not in self._before:
            self._before[name] = self._read(name)
        return self._before[name]

    def holds(self, name: str) -> bool:
        return name in self._after

    def write(self, name: str, data: bytes) -> None:
        self.read(name := self.folder.writable(name))
        self._after[name] = data

    def toml(self, name: str | Path) -> TomlFile:
        """The file, to be changed in place."""
        name = self.folder.writable(name)
        if not isinstance(file := self._after.get(name), TomlFile):
            if (data := self.read(name)) is None or not name.lower().endswith(".toml"):
                raise Refused("missing-file", f"there is no TOML file {name}")
            file = self._after[name] = TomlFile(data, name)
        return file

    def game_file(self) -> TomlFile:
        self.require_folder()
        return self.toml(GAME_FILE)

    def require_folder(self) -> None:
        if self.game.bare:
            raise Refused("bare-list", "a list alone has no place to keep this", "make a game folder for it first")

    def changes(self) -> dict[str, Change]:
        """New files first, so that no file ever names one that is missing."""
        changes = {name: Change(self._before[name], self.read(name)) for name in self._after}
        for name, (before, after) in changes.items():
            if name.lower().endswith(".toml") and len(after or b"") > max(MAX_TEXT_FILE, len(before or b"")):
                raise Refused("limit", f"{name} would pass the limit of {MAX_TEXT_FILE // 1_000_000} MB")
        ordered = sorted(changes.items(), key=lambda pair: pair[1].before is not None)
        return {name: change for name, change in ordered if change.before != change.after}


class _DraftFiles(Files):
    def __init__(self, draft: Draft, files: Files) -> None:
        super().__init__(files.folder, files.root)
        self._draft = draft

    def find(self, name: str, place: Place = NOWHERE, home: Path | None = None) -> Path | None:
        path = self.path(name, place, home)
        return path if self._draft.holds(self._draft.folder.name_of(path) or "") else super().find(name, place, home)

    def read_text(self, path: Path, place: Place = NOWHERE) -> str:
        name = self._draft.folder.name_of(path)
        if name is None or (data := self._draft.read(name)) is None:
            return super().read_text(path, place)
        return Encoding.of(data).decode(data).replace("\r\n", "\n").replace("\r", "\n")
