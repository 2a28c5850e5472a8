"""The zip round an XLSX or ODS workbook, checked before any XML parser sees it."""

from zipfile import ZipFile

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
    tags = 0
    for member in members:
        if not member.filename.lower().endswith((".xml", ".rels")):
            continue
        streamed = any(
            part in member.filename.lower() for part in ("sheet", "strings", "content.xml", "cache", "chain")
        )
        before = tags
        with archive.open(member) as stream:
            while chunk := stream.read(_CHUNK):
                tags += (found := chunk.count(b"<"))
                if b"<!ENTITY" in chunk:
                    hint = "open it in a spreadsheet program and save it again"
                    raise fault("damaged-list", "this workbook declares XML entities", Place(file), hint)
                if not found and len(chunk) == _CHUNK:
                    raise limits.cell_too_long(Place(file))
                if tags > _MAX_TAGS or (not streamed and tags - before > _MAX_TAGS_HELD):
                    raise limits.too_many_cells(Place(file))
