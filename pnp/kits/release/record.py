"""release.json: what a release's zip says of itself, so that a later one can tell what has changed."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from msgspec import Meta, Struct

from pnp.components.descriptions import printed_columns
from pnp.diagnostics import Place, PnpError, fault
from pnp.draw.studio import Studio
from pnp.kits.home.cards import CardRun
from pnp.kits.home.differences import Cells, cells_of
from pnp.model.deck import MAX_CARDS
from pnp.resources import shown

RECORD = "release.json"
FORMAT = 1
MAX_RECORD = 50_000_000
"""Bytes, unpacked."""

Copies = Annotated[int, Meta(ge=0, le=MAX_CARDS)]


class Cards(Struct, frozen=True):
    """The cards of one language in one ink, which are the same on any paper."""

    language: str
    ink: str
    fingerprints: dict[str, list[tuple[str, str, Copies]]]
    cells: Cells


class Record(Struct, frozen=True):
    format: int
    game: str
    version: Annotated[str, Meta(max_length=40)]
    cards: list[Cards]
    files: dict[str, str]
    """The SHA-256 of each edition's PDFs, by their names in the zip."""


def public_cells(studio: Studio, runs: Sequence[CardRun]) -> Cells:
    """Only the cells that print. The others are the designer's own, and a release goes to strangers."""
    cells = cells_of(runs)
    rows = {deck: iter(listed) for deck, (_, listed) in cells.items()}
    for deck, printed, _ in runs:
        faces = filter(None, (printed.front, printed.back))
        public = {key for face in faces for key in printed_columns(studio, printed.card, face)}
        row = next(rows[deck.id])
        row[2:] = [printed.card.shown(key) if key in public else "" for key in cells[deck.id][0]]
    for keys, listed in cells.values():
        used = [at for at in range(len(keys)) if any(row[at + 2] for row in listed)]
        keys[:] = [keys[at] for at in used]
        listed[:] = [[*row[:2], *(row[at + 2] for at in used)] for row in listed]
    return cells


def read_record(path: Path) -> Record:
    """From an earlier release's zip, which may be anyone's: nothing else in it is read. Raises PnpError."""

    def refused(message: str) -> PnpError:
        return fault("no-baseline", message, Place(shown(path)), "give --since a zip that `pnp release` wrote")

    if not path.is_file():
        raise refused(f"there is no file {shown(path)}")
    try:
        with ZipFile(path) as archive:
            # The other methods unpack without bound, however little is asked for.
            if archive.getinfo(RECORD).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            with archive.open(RECORD) as file:
                data = file.read(MAX_RECORD + 1)
        if len(data) > MAX_RECORD:
            message = f"its {RECORD} is over the limit of {MAX_RECORD // 10**6} MB"
            raise fault("limit", message, Place(shown(path)), "release without --since")
        record = msgspec.json.decode(data, type=Record)
    except (BadZipFile, KeyError, OSError, EOFError, RuntimeError, ValueError, zlib.error, msgspec.MsgspecError):
        raise refused("this file is not a release, or it is damaged") from None
    if record.format != FORMAT:
        raise refused("this release was made by a newer pnp")
    return record
