"""Output is written to a hidden folder and moved in at the end, so a build that fails leaves the earlier one whole.

The new manifest is the last file to be written and the last to be moved in. While it lies in the hidden folder, the new
kit is complete and only partly in place; so a run that finds it there, after a kill, finishes the moves.
"""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import Diagnostic, Place, fault
from pnp.kits.locking import locked
from pnp.kits.manifest import MANIFEST, Kit, manifest_text, read_manifest
from pnp.kits.ownership import DIGESTS, Earlier, digest_of, listed_in, name_to_keep
from pnp.resources import shown

_SCRATCH = ".pnp-staging"


class _Swap(NamedTuple):
    kept: dict[str, str]
    """The user's files that are in the way, and the name that each is kept under."""
    outgoing: list[str]
    incoming: list[str]


class Stage:
    """Write each file to `path(name)`, name it in the kit as `folder / name`, then `publish` the kit."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._scratch = folder, folder / _SCRATCH
        self._new, self._old = self._scratch / "new", self._scratch / "old"
        self._kept_earlier: dict[str, str] = {}

    def path(self, name: str) -> Path:
        """Where to write `name`, which may lie in a subfolder, for now."""
        path = self._new / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def publish(self, kit: Kit, extra: Mapping[str, object] | None = None) -> Kit:
        """Swaps all that was written for all that pnp wrote before, and saves the manifest with any `extra` keys.

        Gives the kit, with a note for each file of the user's that was in the way.
        """
        names = sorted(path.relative_to(self._new).as_posix() for path in self._new.rglob("*") if path.is_file())
        digests = {name: digest_of(self._new / name) for name in names}
        swap = self._plan(digests)
        notes = [self._note(*pair) for pair in (*self._kept_earlier.items(), *swap.kept.items())]
        kit = replace(kit, diagnostics=(*kit.diagnostics, *notes))
        draft = self.path(MANIFEST).parent.with_name(MANIFEST)
        draft.write_bytes(manifest_text(kit, {"contents": names, DIGESTS: digests, **(extra or {})}).encode())
        draft.replace(self._new / MANIFEST)
        self._carry_out(swap)
        return kit

    def _note(self, name: str, kept: str) -> Diagnostic:
        message = f"{name} was not as pnp last wrote it, so it is kept as {kept}"
        return Diagnostic(
            "note", "file-kept", message, Place(shown(self.folder / kept)), "delete it if it is not needed"
        )

    def _plan(self, digests: Mapping[str, str]) -> _Swap:
        """`digests` has every file of the new kit, those that a killed run has moved in too."""
        earlier, incoming = Earlier(self.folder), [name for name in digests if (self._new / name).is_file()]
        stale = [name for name in earlier.names if name not in digests and name != MANIFEST]
        swap = _Swap({}, [], incoming)
        for name in [*incoming, *stale, MANIFEST]:
            path = self.folder / name
            if earlier.is_users(name, digests.get(name)):
                swap.kept[name] = name_to_keep(self.folder, name, {*digests, *swap.kept.values()})
            elif name != MANIFEST and path.is_file() and not path.is_symlink():
                swap.outgoing.append(name)
        return swap

    def _carry_out(self, swap: _Swap) -> None:
        _move_all(
            [(self.folder / name, self.folder / kept) for name, kept in swap.kept.items()]
            + [(self.folder / name, self._old / name) for name in swap.outgoing]
            + [(self._new / name, self.folder / name) for name in [*swap.incoming, MANIFEST]]
        )
        _prune([self.folder / parent for name in swap.outgoing for parent in Path(name).parents[:-1]])

    def recover(self) -> None:
        """Finishes the swap of a run that was killed in it, and clears away what any killed run left."""
        linked = any(path.is_symlink() for path in (self._scratch, self._new, self._old))
        if not linked and (manifest := read_manifest(self._new / MANIFEST)):
            names = set(listed_in(manifest, self.folder)) & set(listed_in(manifest, self._new))
            given = manifest.get(DIGESTS)
            shutil.rmtree(self._old, ignore_errors=True)
            swap = self._plan({name: str(given.get(name)) for name in sorted(names)} if isinstance(given, dict) else {})
            self._carry_out(swap)
            self._kept_earlier = swap.kept
        self.discard()

    def discard(self) -> None:
        """The manifest goes first, as what is left must not pass for a complete kit."""
        if self._scratch.is_symlink() or self._scratch.is_file():
            self._scratch.unlink()
        elif not self._new.is_symlink():
            (self._new / MANIFEST).unlink(missing_ok=True)
        shutil.rmtree(self._scratch, ignore_errors=True)


@contextmanager
def staged(folder: Path) -> Iterator[Stage]:
    """A Stage for `folder`, once no other run has it. Unless it is published, nothing is left and nothing changes."""
    missing = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        with locked(folder):
            stage = Stage(folder)
            stage.recover()
            try:
                yield stage
            finally:
                with suppress(OSError):
                    stage.discard()
        _recover_others(folder)
    except OSError as error:
        raise fault(
            "unwritable-output",
            f"cannot write to {folder.absolute()}: {error.strerror or error}",
            Place(shown(folder)),
            "close any of its files that are open, check its permissions and the free space, or choose another --out",
        ) from None
    finally:
        _prune(missing)


def _recover_others(folder: Path) -> None:
    """The game's other editions, where a killed run has left its hidden folder."""
    for other in (scratch.parent for scratch in folder.parent.glob(f"*/{_SCRATCH}") if not scratch.parent.is_symlink()):
        with suppress(OSError):
            with locked(other, wait=False) as held:
                if held:
                    Stage(other).recover()
            other.rmdir()  # Only where nothing else was ever written.


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Make every move, or on any failure or interruption undo those made."""
    begun = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        if not moves[-1][0].exists():
            raise  # The last was made, so all were.
        for source, target in reversed(begun):
            if not source.exists():
                target.replace(source)
        raise


def _prune(folders: list[Path]) -> None:
    """Remove those that are empty, the deepest first."""
    for folder in sorted(set(folders), key=lambda path: -len(path.parts)):
        with suppress(OSError):
            folder.rmdir()
