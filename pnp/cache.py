"""Results that are costly to work out, kept between runs in a folder of bounded size.

The cache only saves time. Each entry carries a checksum of its key and its bytes, so one that is damaged, cut short or
under the wrong name is a miss. Entries are moved in whole, so runs may share the folder. A folder that cannot be
written stores nothing. Keep only data in it, and never a pickle.
"""

import hashlib
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from pnp.version import __version__

MAX_BYTES = 1_000_000_000
_SUFFIX = ".pnp-cache"
_CHECKSUM = hashlib.sha256().digest_size


def cache_folder() -> Path:
    """PNP_CACHE, or else `pnp` in the folder where this system keeps its users' caches."""
    if chosen := os.environ.get("PNP_CACHE"):
        return Path(chosen)
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home raises where there is none.
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local") / "pnp" / "Cache"
    if sys.platform == "darwin":
        return home / "Library" / "Caches" / "pnp"
    return Path(os.environ.get("XDG_CACHE_HOME") or home / ".cache") / "pnp"


class Cache:
    """Bytes by key. A key must spell out all that the result depends on; pnp's version is added to it."""

    def __init__(self, limit: int = MAX_BYTES) -> None:
        self.folder, self._limit = cache_folder(), limit
        self._added = limit  # So that the first entry trims the folder.

    def get(self, key: str) -> bytes | None:
        """What was stored under `key`, or None."""
        path = self._path(key)
        try:
            if not path.is_file() or path.stat().st_size > self._limit:
                return None
            with path.open("rb") as file:
                checksum, data = file.read(_CHECKSUM), file.read()
        except (OSError, ValueError):
            return None
        with suppress(OSError):
            os.utime(path)  # The entries that have gone longest unused are the first to go.
        return data if checksum == _checksum(path, data) else None

    def put(self, key: str, data: bytes) -> None:
        """Stores `data` where it can, and never raises."""
        if len(data) > self._limit // 4:
            return
        path = self._path(key)
        partial = path.with_name(f"{os.getpid()}-{threading.get_ident()}-{path.name}")
        with suppress(OSError, ValueError):
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
                with partial.open("xb") as file:
                    file.writelines([_checksum(path, data), data])
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
            self._added += len(data)
            if self._added > self._limit // 10:
                self._added = 0
                self._trim()

    def _path(self, key: str) -> Path:
        name = hashlib.sha256(f"{__version__} {key}".encode(errors="surrogatepass")).hexdigest()
        return self.folder / (name + _SUFFIX)

    def _trim(self) -> None:
        """Leaves room for what may be added before the next trim. It removes no file that the cache did not make."""
        entries = []
        for path in self.folder.glob("*" + _SUFFIX):
            with suppress(OSError):
                status = path.stat()
                entries.append((status.st_mtime, status.st_size, path))
        room = self._limit - self._limit // 10
        for _, size, path in sorted(entries, reverse=True):
            if (room := room - size) < 0:
                with suppress(OSError):
                    path.unlink()


def _checksum(path: Path, data: bytes) -> bytes:
    digest = hashlib.sha256(path.name.encode())
    digest.update(data)
    return digest.digest()
