"""One run at a time in an output folder."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK = ".pnp-lock"
_BUSY = (errno.EAGAIN, errno.EACCES, errno.EDEADLK)
_PAUSE = 0.05


@contextmanager
def locked(folder: Path, wait: bool = True) -> Iterator[bool]:
    """Makes the folder, and holds a lock that ends with the process. False if another has it and `wait` is off."""
    path = folder / LOCK
    while (descriptor := _acquire(path)) is None and wait:
        time.sleep(_PAUSE)
    if descriptor is None:
        yield False
        return
    try:
        yield True
    finally:
        # Elsewhere the file goes while it is still held, so that nobody takes a lock that is about to vanish.
        # Windows removes only a file that nobody has open, which has the same effect.
        if sys.platform == "win32":
            os.close(descriptor)
        with suppress(OSError):
            path.unlink()
        if sys.platform != "win32":
            os.close(descriptor)


def _acquire(path: Path) -> int | None:
    """The open lock file; None where it is held, or where its last holder has just removed it."""
    descriptor = _opened(path)
    with suppress(OSError):
        if _lock(descriptor) and os.path.samestat(os.fstat(descriptor), path.stat()):
            return descriptor
    os.close(descriptor)
    return None


def _opened(path: Path, tries: int = 20) -> int:
    """A run that fails removes the folders that it made, perhaps just as this one finds them there."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_symlink():
            path.unlink()
        return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    except (FileNotFoundError, FileExistsError):
        if not tries:
            raise
        return _opened(path, tries - 1)


def _lock(descriptor: int) -> bool:
    """False where another process has it. A file system with no locks gives True."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in _BUSY
    return True
