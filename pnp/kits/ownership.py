"""Which files of an output folder are pnp's to replace or remove, and which are the user's."""

import hashlib
import os
from collections.abc import Container
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from pnp.kits.manifest import MANIFEST, read_manifest

DIGESTS = "digests"
"""The key under which a manifest holds a digest of each file as it was written. Release 1.0 wrote none."""
_CLOCK_SLACK = 2.0
"""Seconds. Some file systems keep times no finer."""


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def listed_in(manifest: dict[str, Any] | None, folder: Path) -> list[str]:
    """The names in a manifest's `contents`, less any that could lead out of the folder."""
    names, home = (manifest or {}).get("contents"), Path(os.path.realpath(folder))
    return [
        name
        for name in (names if isinstance(names, list) else [])
        if isinstance(name, str)
        and name.isprintable()
        and not Path(name).is_absolute()
        and ".." not in Path(name).parts
        and Path(name).name
        and Path(os.path.realpath((home / name).parent)).is_relative_to(home)
    ]


class Earlier:
    """What the folder's manifest says that pnp last wrote there."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._manifest = folder, read_manifest(folder / MANIFEST)
        self.names = dict.fromkeys(listed_in(self._manifest, folder))
        digests = (self._manifest or {}).get(DIGESTS)
        self._digests = digests if isinstance(digests, dict) else None

    def is_users(self, name: str, coming: str | None) -> bool:
        """Whether what stands under a name would be lost. `coming` is the digest of the file that takes its place."""
        path = self._folder / name
        if not os.path.lexists(path):
            return False
        if path.is_symlink() or not path.is_file():
            return coming is not None or name == MANIFEST
        if name == MANIFEST:
            return self._manifest is None or "contents" not in self._manifest
        if (digest := digest_of(path)) == coming:
            return False
        if name not in self.names or self._digests is not None:
            return name not in self.names or (self._digests or {}).get(name) != digest
        return path.stat().st_mtime > (self._folder / MANIFEST).stat().st_mtime + _CLOCK_SLACK


def name_to_keep(folder: Path, name: str, taken: Container[str]) -> str:
    """A free name beside `name`, as in cards-kept.pdf or cards-kept-2.pdf."""
    path = PurePosixPath(name)
    names = (str(path.with_stem(f"{path.stem}-kept" + f"-{number}" * (number > 1))) for number in count(1))
    return next(free for free in names if free not in taken and not os.path.lexists(folder / free))
