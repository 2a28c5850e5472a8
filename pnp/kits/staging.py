"""Output is written beside its folder and moved in at the end, so a build that fails leaves the earlier one whole."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pnp.diagnostics import Place, fault
from pnp.kits.manifest import MANIFEST, Kit, manifest_text, read_manifest
from pnp.resources import shown

_SCRATCH = ".pnp-staging-"


class Stage:
    """Write each file to `path(name)`, name it in the kit as `folder / name`, then `publish` the kit."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self._new = scratch / "new"
        self._old = scratch / "old"

    def path(self, name: str) -> Path:
        """Where to write `name`, which may lie in a subfolder, for now."""
        path = self._new / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def publish(self, kit: Kit, extra: Mapping[str, object] | None = None) -> None:
        """Save the manifest, with any `extra` keys, and swap all that was written for all that pnp wrote before."""
        names = sorted(path.relative_to(self._new).as_posix() for path in self._new.rglob("*") if path.is_file())
        self.path(MANIFEST).write_bytes(manifest_text(kit, {"contents": names, **(extra or {})}).encode())
        earlier = self._earlier()
        outgoing = [name for name in dict.fromkeys([MANIFEST, *earlier, *names]) if (self.folder / name).is_file()]
        _move_all(
            [(self.folder / name, self._old / name) for name in outgoing]
            + [(self._new / name, self.folder / name) for name in [*names, MANIFEST]]
        )
        _prune([self.folder / parent for name in earlier for parent in Path(name).parents[:-1]])

    def _earlier(self) -> list[str]:
        """The files in the folder that its manifest says pnp wrote."""
        names = (read_manifest(self.folder / MANIFEST) or {}).get("contents")
        home = Path(os.path.realpath(self.folder))
        return [
            name
            for name in (names if isinstance(names, list) else [])
            if isinstance(name, str)
            and name.isprintable()
            and not Path(name).is_absolute()
            and ".." not in Path(name).parts
            and Path(os.path.realpath(home / name)).is_relative_to(home)
        ]


@contextmanager
def staged(folder: Path) -> Iterator[Stage]:
    """A Stage for `folder`. Unless it is published, nothing is left behind and nothing changes."""
    missing = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    scratch = None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Beside the real folder, since a move is safe only within one file system.
        scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH, dir=folder.resolve().parent))
        with _claimed(scratch):
            yield Stage(folder, scratch)
        for other in scratch.parent.glob(_SCRATCH + "*"):
            with _claimed(other) as abandoned:  # By a build that was killed.
                if abandoned:
                    shutil.rmtree(other, ignore_errors=True)
    except OSError as error:
        raise fault(
            "unwritable-output",
            f"cannot write to {folder.absolute()}: {error.strerror or error}",
            Place(shown(folder)),
            "close any of its files that are open, check its permissions and the free space, or choose another --out",
        ) from None
    finally:
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)
        _prune(missing)


@contextmanager
def _claimed(folder: Path) -> Iterator[bool]:
    """Holds a lock that ends with the process. False where another holds it, or the system has no such locks."""
    with ExitStack() as stack:
        held = False
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                held = True
        yield held


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Make every move, or on any failure or interruption undo those made."""
    begun = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.replace(source)
        raise


def _prune(folders: list[Path]) -> None:
    """Remove those that are empty, the deepest first."""
    for folder in sorted(set(folders), key=lambda path: -len(path.parts)):
        with suppress(OSError):
            folder.rmdir()
