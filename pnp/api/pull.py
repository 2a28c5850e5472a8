"""Fetching the lists that a game's decks name as their `source`, into the decks' own files."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from os import PathLike, fspath
from pathlib import Path
from typing import Literal

from pnp.diagnostics import Diagnostic, Place, PnpError, Report, fault
from pnp.files import Files
from pnp.kits.saving import write_whole
from pnp.loading.lists import WORKBOOKS, ListFile, open_list, read_deck
from pnp.loading.sources import WebSource, read_sources, writable_list
from pnp.loading.web.differences import Differences, differences
from pnp.loading.web.lock import LOCK_FILE, digest, lock_bytes, read_lock
from pnp.model.request import Request
from pnp.resources import shown

Status = Literal["created", "updated", "unchanged", "kept", "failed"]


@dataclass
class Pulled:
    """What came of one source. Its file is "kept" where it has local edits."""

    address: str
    file: Path
    status: Status = "failed"
    decks: dict[str, Differences] = field(default_factory=dict)
    backup: Path | None = None
    """Where the local edits that were overwritten have been saved."""


@dataclass(frozen=True)
class Pull:
    sources: tuple[Pulled, ...]
    diagnostics: tuple[Diagnostic, ...]


def pull(game: str | PathLike[str], *, deck: Iterable[str] = (), dry_run: bool = False, force: bool = False) -> Pull:
    """Do what `pnp pull` does, for a game folder. Each keyword is the flag of the same name.

    Raises PnpError if the game has no such source. One that fails does not raise, as the others are still saved.
    """
    report, decks = Report(), (deck,) if isinstance(deck, str) else deck
    sources = pull_request(Request(fspath(game)), report, decks=decks, force=force, dry_run=dry_run)
    return Pull(tuple(sources), tuple(report))


def pull_request(
    request: Request,
    report: Report,
    *,
    decks: Iterable[str] = (),
    force: bool = False,
    dry_run: bool = False,
    starting: Callable[[str], None] = lambda _address: None,
) -> list[Pulled]:
    """Fetches each source, or those of `decks`, calling `starting` with its address first.

    A source that fails is reported, keeps its old copy and stops no other. Raises PnpError if the game has no source.
    """
    files, sources = read_sources(request, tuple(decks), report)
    puller = _Puller(files, report, force, dry_run)
    results = []
    for source in sources:
        starting(source.address)
        results.append(result := Pulled(source.address, source.file))
        try:
            puller.update(source, result)
        except PnpError as error:
            report.extend(error.diagnostics)
    return results


class _Puller:
    def __init__(self, files: Files, report: Report, force: bool, dry_run: bool) -> None:
        self._files, self._report, self._force, self._dry_run = files, report, force, dry_run
        self._lock = self._files.path(LOCK_FILE)
        self._digests = read_lock(files)

    def update(self, source: WebSource, result: Pulled) -> None:
        download = self._download(source)
        path = result.file = source.file if source.settled else self._new_file(source, download)
        new = self._named_as(download, path, source)
        old = open_list(self._files.use(path)) if path.is_file() else None
        result.decks = self._compare(source, old, new)
        name = path.relative_to(self._files.folder.resolve()).as_posix()
        local, remote, pulled = old and digest(old.data), digest(new.data), self._digests.get(name)
        edited = old is not None and local not in (remote, pulled)
        if edited and not self._force:
            result.status = "kept"
            if remote != pulled:
                why = "has been edited since it was last pulled" if pulled else "differs, and was not pulled from there"
                hint = "copy the edits into the source; or pass --force, which saves this file beside the new one"
                raise fault("local-edits", f"{shown(path)} {why}, so it stays as it is", Place(shown(path)), hint)
            return
        if not self._dry_run:
            if old and edited:
                result.backup = _spare_name(path)
                write_whole(result.backup, old.data)
            if local != remote:
                write_whole(path, new.data)
            if pulled != remote:
                self._digests[name] = remote
                write_whole(self._lock, lock_bytes(self._digests))
        result.status = "unchanged" if local == remote else "updated" if old else "created"

    def _download(self, source: WebSource) -> ListFile:
        from pnp.loading.web.fetch import fetch

        sheets = any(request.sheets for request in source.decks.values())
        suffix = source.file.suffix.lower() if source.settled else ".xlsx" if sheets else None
        return fetch(source.address, public_only=True, suffix=suffix, place=source.place)

    def _new_file(self, source: WebSource, download: ListFile) -> Path:
        """For a deck with no file yet: its id, with the ending of what came."""
        name = source.file.with_suffix(download.usual_suffix).name
        return writable_list(self._files, name, source.place)

    def _named_as(self, download: ListFile, path: Path, source: WebSource) -> ListFile:
        """The download as it will be read once it is saved. Its faults are still given at its address."""
        if download.is_workbook and path.suffix.lower() not in WORKBOOKS:
            hint = f'write file = "{path.with_suffix(download.usual_suffix).name}" in the deck\'s table'
            raise fault("damaged-list", f"the source is a workbook, and {path.name} is not", source.place, hint)
        return download._replace(name=path.name)

    def _compare(self, source: WebSource, old: ListFile | None, new: ListFile) -> dict[str, Differences]:
        """Raises PnpError if the download has errors, as a copy that builds must not give way to one that does not."""
        found, changes = Report(), {}
        for deck_id, request in source.decks.items():
            if deck := read_deck(new, deck_id, request, found):
                changes[deck_id] = differences(read_deck(old, deck_id, request, Report()) if old else None, deck)
        self._report.extend(diagnostic for diagnostic in found if diagnostic.severity != "note")
        if found.failed:
            message = "the list at this source has errors, so nothing was saved"
            raise fault("download-failed", message, source.place, "mend them at the source, and pull again")
        return changes


def _spare_name(path: Path) -> Path:
    """A name that is free. It starts with _, so that the game does not take it for a list that is unused."""
    names = (path.with_name(f"_{path.stem}.before-pull{f'-{n}' * (n > 1)}{path.suffix}") for n in count(1))
    return next(name for name in names if not name.exists() and not name.is_symlink())
