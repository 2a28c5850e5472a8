"""A release: every edition is checked and laid out first, and only then is the zip written."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from zipfile import ZipFile

import msgspec

from pnp.diagnostics import Place, Report, counted, quoted
from pnp.draw.shapes import Page
from pnp.kits.editions import edition_folder, file_name, max_dpi_words, safe_name
from pnp.kits.home.kit import write_part
from pnp.kits.home.part import Part
from pnp.kits.manifest import Kit, KitFile
from pnp.kits.release.cover import LONGER_SIDE, cover_page
from pnp.kits.release.editions import Edition, for_a_release, plan_editions
from pnp.kits.release.read_me import read_me, read_me_name
from pnp.kits.release.record import FORMAT, RECORD, Record, read_record
from pnp.kits.staging import staged
from pnp.model.game import Game
from pnp.output.archive import add_file
from pnp.output.png import rasterise
from pnp.progress import Progress
from pnp.resources import shown
from pnp.units import PRINT_DPI

COVER = "cover.png"
_COARSER = (200, 150)
"""The resolutions that pictures are reduced to in turn, to stay under a size. Below the last they print badly."""
_NOT_REPRINTED = ("guide", "cards", "stat-blocks")


def build_release(game: Game, out: Path, since: Path | None, max_dpi: int | None, progress: Progress | None) -> Kit:
    """Raises PnpError, and writes nothing, if any edition has an error or a warning, or the zip is too large."""
    report, earlier = Report(), read_record(since) if since else None
    if since and earlier and earlier.game != game.id:
        message = f'this is a release of {quoted(earlier.game, 80)}, not of "{game.id}"'
        report.add("no-baseline", message, Place(shown(since)), "give --since a release of this game")
        report.raise_errors()
    editions = plan_editions(game, earlier, report, progress)
    if since and (lacking := [each.folder for each in editions if not each.update]):
        message = f"the earlier release has no cards to compare with for {', '.join(lacking)}, which get no update"
        report.note("option-ignored", message, Place(shown(since)))
    if not game.version:
        hint = 'add a line such as version = "1.0" to game.toml'
        report.add("no-version", "the game has no version to name its release by", game.origin.place(), hint)
    review = max(editions, key=lambda each: each.choices.ink == "full").review
    contents = _Contents(game, editions, cover_page(review.components), earlier)
    report.extend(map(for_a_release, review.diagnostics))
    report.raise_errors()

    version = [_version_name(game.version)] if game.version else []
    name = "-".join([file_name(game, "release", suffix=""), *version]) + ".zip"
    words = ["release", *(word.lower().replace(".", "_") for word in version), *max_dpi_words(max_dpi)]
    with staged(edition_folder(out, game, words)) as stage:
        size = _write_within_size(contents, stage.path(name), PRINT_DPI if max_dpi is None else max_dpi, report)
        report.raise_errors()
        how = f"{counted(len(editions), 'edition')} in {_megabytes(size)}; upload it as it is"
        decks = {deck.id: deck.printed_size for deck in game.decks.values()}
        kit = Kit((KitFile(stage.folder / name, game.id, "release", None, how),), decks, tuple(report))
        return stage.publish(kit, {"game": game.id})


def _version_name(version: str) -> str:
    """As it stands, points and all, wherever it can be part of a file's name."""
    return version if re.fullmatch(r"[A-Za-z0-9]+([._-][A-Za-z0-9]+)*", version) else safe_name(version)


def _megabytes(size: int) -> str:
    return f"{size / 10**6:,.1f} MB" if size >= 10**6 else f"{size / 10**3:,.0f} kB"


@dataclass(frozen=True)
class _Contents:
    game: Game
    editions: Sequence[Edition]
    cover: Page
    earlier: Record | None

    def write(self, path: Path, max_dpi: int) -> None:
        was = self.earlier.version if self.earlier else ""
        updates = f"update-from-{_version_name(was)}" if was else "update"
        digests: dict[str, str] = {}
        stale: dict[str, list[str]] = {}
        with ZipFile(path, "w") as archive:

            def add(folder: str, edition: Edition, part: Part) -> tuple[str, str]:
                """Gives the file's name in the zip, and its digest."""
                game = edition.review.game
                name = f"{folder}/{file_name(game, part.role, part.name)}"
                with TemporaryFile(dir=path.parent) as file:
                    write_part(file, game, part, edition.choices.setup.flip, max_dpi, edition.review.progress)
                    add_file(archive, name, file)
                    file.seek(0)
                    return name, hashlib.file_digest(file, "sha256").hexdigest()

            for edition in self.editions:
                stale[edition.folder] = []
                for part in edition.parts:
                    name, digests[name] = add(edition.folder, edition, part)
                    if self.earlier and part.role not in _NOT_REPRINTED:
                        stale[edition.folder] += [name] * (self.earlier.files.get(name) != digests[name])
                for part in edition.update.parts if edition.update else ():
                    add(f"{updates}/{edition.folder}", edition, part)
            languages: dict[str, list[Edition]] = {}
            for edition in self.editions:
                languages.setdefault(read_me_name(edition.review.game), []).append(edition)
            for name, editions in languages.items():
                others = [other for other in languages if other != name]
                add_file(archive, name, read_me(editions, others, updates, stale).encode(errors="replace"))
            self._add_cover(archive, path.parent)
            cards = {(each.cards.language, each.cards.ink): each.cards for each in self.editions}
            record = Record(FORMAT, self.game.id, self.game.version, list(cards.values()), digests)
            add_file(archive, RECORD, msgspec.json.encode(record))

    def _add_cover(self, archive: ZipFile, scratch: Path) -> None:
        pixels = (max(1, round(side * LONGER_SIDE / max(self.cover.size))) for side in self.cover.size)
        with TemporaryFile(dir=scratch) as file:
            rasterise(self.cover, *pixels).save(file, "PNG")
            add_file(archive, COVER, file)


def _write_within_size(contents: _Contents, path: Path, max_dpi: int, report: Report) -> int:
    """Writes the zip, with coarser pictures if it must. Gives its size, and reports one that is still too large."""
    most, place = contents.game.release.max_bytes, contents.game.origin.place("release", "max_size")
    sizes = []
    for dpi in [max_dpi, *(dpi for dpi in (PRINT_DPI, *_COARSER) if dpi < max_dpi or not max_dpi)]:
        contents.write(path, dpi)
        sizes.append(path.stat().st_size)
        if most is None or sizes[-1] <= most:
            break
    if most is not None and sizes[-1] > most:
        message = f"the release takes {_megabytes(sizes[-1])} even with pictures at {dpi} dpi"
        hint = "list fewer papers, inks or languages in [release], or give a lower --max-dpi"
        report.add("too-large", f"{message}, and max_size is {_megabytes(most)}", place, hint)
    elif most is not None and len(sizes) > 1:
        message = f"pictures are reduced to {dpi} dpi, to bring {_megabytes(sizes[0])} under {_megabytes(most)}"
        report.note("resized", message, place, "to keep them sharper, list fewer editions or raise max_size")
    return sizes[-1]
