"""Finds the picture that a cell or a template names, in the folders where people keep art."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pnp.diagnostics import Place, PnpError, closest
from pnp.files import Files

ART_FOLDERS = ("art", "images", "img", "imgs", "image", "pictures", "pics", "artwork", "illustrations", "graphics")
_HOLDERS = ("assets", "resources", "res", "static", "public", "media")
"""Folders that hold art, or hold a folder of it."""
_MOST_NEARBY = 500
_MOST_COMPARISONS = 20
"""How many missing names are compared with every file nearby. A list may name thousands."""


class ArtSearch:
    def __init__(self, files: Files, suffixes: tuple[str, ...]) -> None:
        self._files, self._suffixes = files, suffixes
        self._nearby: dict[Path, dict[str, str]] = {}
        self._completed: dict[str, Path | None] = {}
        self._hints: dict[str, str] = {}
        self._comparisons = 0

    def find(self, name: str, place: Place) -> Path | None:
        """The first file of that name in the game's folder, in art/, or in another folder of art.

        A name may leave out its ending. Raises PnpError for a name that leads outside the game's folder.
        """
        if (path := self._exactly(name, place)) or name.lower().endswith(self._suffixes):
            return path
        if name not in self._completed:
            endings = (*self._suffixes, *map(str.upper, self._suffixes))
            self._completed[name] = next(filter(None, (self._exactly(name + end, place) for end in endings)), None)
        return self._completed[name]

    def _exactly(self, name: str, place: Place) -> Path | None:
        relative = name.lstrip("/")
        if path := self._files.find(name, place) or self._files.find(f"art/{relative}", place):
            return path
        for folder in self._folders:
            with suppress(PnpError):
                if path := self._files.find(f"{folder}/{relative}", place):
                    return path
        return None

    def hint(self, name: str, place: Place) -> str:
        """What to do about a name that was not found. Each folder is listed once, however many names are missing."""
        if "://" in name:
            return "pnp never downloads; save the picture in the game's folder and give its file name"
        if name not in self._hints:
            likely = self.likely(name, place)
            usual = "give its path from the game's folder, or put it in art/ or images/"
            self._hints[name] = f'did you mean "{likely}"?' if likely else usual
        return self._hints[name]

    @cached_property
    def _folders(self) -> list[str]:
        """Those that exist, whatever their capitals, as paths from the game's folder. With --root, that and its own."""
        files = self._files
        root = files.root and os.path.relpath(os.path.realpath(files.root), os.path.realpath(files.folder))
        found = []
        for base in dict.fromkeys([".", root or "."]):
            holders = self._inside(base, _HOLDERS)
            inner = [folder for holder in holders for folder in self._inside(holder, ART_FOLDERS)]
            found += [base, *self._inside(base, ART_FOLDERS), *holders, *inner]
        return found[1:]

    def _inside(self, folder: str, wanted: tuple[str, ...]) -> list[str]:
        names = [name for name in self._files.names("*/", self._files.folder / folder) if name.lower() in wanted]
        return [f"{folder}/{name}" for name in sorted(names, key=lambda name: wanted.index(name.lower()))]

    def likely(self, name: str, place: Place) -> str | None:
        """The name of a picture nearby that a missing one may be a slip for."""
        wanted = self._files.path(name, place)
        folders = [wanted.parent]
        for folder in self._folders:
            with suppress(PnpError):
                folders += [self._files.path(f"{folder}/{name.lstrip('/')}").parent, self._files.path(folder)]
        pictures = [self._pictures(folder) for folder in dict.fromkeys(folders)]
        stem = _plain(wanted.stem)
        if same := next((found[stem] for found in pictures if stem in found), None):
            return same
        self._comparisons += 1
        if self._comparisons > _MOST_COMPARISONS:
            return None
        # With their endings, "fox.png" and "owl.png" would seem alike.
        nearby = dict([pair for found in pictures for pair in found.items()][:_MOST_NEARBY])
        return nearby.get(closest(stem, nearby) or "")

    def _pictures(self, folder: Path) -> dict[str, str]:
        """The pictures in a folder, by their plain stems."""
        if folder not in self._nearby:
            names = [name for name in self._files.names("*", folder) if name.lower().endswith(self._suffixes)]
            self._nearby[folder] = {_plain(Path(name).stem): name for name in names}
        return self._nearby[folder]


def _plain(stem: str) -> str:
    return "".join(filter(str.isalnum, stem.casefold())) or stem
