"""A .vtt file: a zip of the table's widgets and of their images."""

import json
import zlib
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from pnp.output.archive import add_file

Widget = dict[str, Any]

_VERSION = 16
"""Of the file format. A server brings older ones up to date, and refuses newer ones."""
_QUALITY = 85


def write_vtt(path: Path, widgets: Sequence[Widget], info: Mapping[str, str], images: Sequence[Path]) -> None:
    """Wherever a widget holds the Path of one of `images`, the file has that image's address."""
    from PIL import Image

    addresses: dict[Path, str] = {}
    with ZipFile(path, "w") as archive:
        for source in images:
            with Image.open(source) as image:
                image.save(webp := BytesIO(), "WEBP", quality=_QUALITY, method=2)
            name = _asset_name(webp.getvalue())
            if name not in archive.NameToInfo:
                add_file(archive, name, webp)
            addresses[source] = f"/{name}"
        state = {"_meta": {"version": _VERSION, "info": info}} | {str(widget["id"]): widget for widget in widgets}
        add_file(archive, "0.json", json.dumps(state, default=addresses.__getitem__).encode())


def _asset_name(data: bytes) -> str:
    """The server looks an image up by its checksum, as a signed number, and its length."""
    return f"assets/{int.from_bytes(zlib.crc32(data).to_bytes(4), signed=True)}_{len(data)}"
