"""Zip files whose bytes follow from their contents alone."""

import shutil
from io import SEEK_END, BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX, _PLAIN_FILE = 3, 0o100644


def add_file(archive: ZipFile, name: str, content: bytes | IO[bytes]) -> None:
    """Adds the whole of `content`, with no trace of the time, the system or the user."""
    source = BytesIO(content) if isinstance(content, bytes) else content
    entry = ZipInfo(name)
    entry.compress_type, entry.create_system, entry.external_attr = ZIP_DEFLATED, _UNIX, _PLAIN_FILE << 16
    entry.file_size = source.seek(0, SEEK_END)
    source.seek(0)
    with archive.open(entry, "w") as target:
        shutil.copyfileobj(source, target)
