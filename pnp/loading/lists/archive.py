"""The zip round an XLSX or ODS workbook, checked before any XML parser sees it."""

import re
from zipfile import ZipFile, ZipInfo

from pnp.diagnostics import Place, fault
from pnp.loading.lists import limits

_CHUNK = 1 << 20
_MAX_TAGS = 6 * limits.MAX_CELLS
_MAX_TAGS_HELD = 2_000_000  # In a part that is parsed whole, not as a stream.


def check_archive(archive: ZipFile, file: str) -> None:
    """Refuses what would exhaust memory. zipfile itself reads no further than a member's declared size."""
    members = archive.infolist()
    if sum(member.file_size for member in members) > limits.MAX_UNPACKED:
        raise limits.too_large_unpacked(Place(file))
    parts = [member for member in members if member.filename.lower().endswith((".xml", ".rels"))]
    if sum(_tags(archive, member, Place(file)) for member in parts) > _MAX_TAGS:
        raise limits.too_many_cells(Place(file))


def _tags(archive: ZipFile, member: ZipInfo, place: Place) -> int:
    """How many tags a part has. Parsers hold a whole row or a whole text in memory, so neither may be endless."""
    name = member.filename.lower()
    sheet = "worksheets/" in name or name == "content.xml"
    most = _MAX_TAGS if sheet or re.search("strings|cache|chain", name) else _MAX_TAGS_HELD
    tags = rows = 0
    with archive.open(member) as stream:
        while chunk := stream.read(_CHUNK):
            tags += (found := chunk.count(b"<"))
            rows += chunk.count(b"<row")
            if b"<!ENTITY" in chunk:
                hint = "open it in a spreadsheet program and save it again"
                raise fault("damaged-list", "this workbook declares XML entities", place, hint)
            if not found and len(chunk) == _CHUNK:
                raise limits.cell_too_long(place)
            endless = sheet and b"row" not in chunk and found > 4 * limits.MAX_COLUMNS
            if endless or tags > most or rows > limits.MAX_LINES:
                raise limits.too_many_cells(place)
    return tags
