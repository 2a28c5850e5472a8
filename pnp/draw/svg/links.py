"""The pictures that a drawing links to or embeds. resvg opens any path that it is given, so it is given none."""

import base64
import binascii
import io
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from pnp.diagnostics import Place, PnpError, quoted
from pnp.draw.decoding import decode
from pnp.draw.profiles import in_srgb, is_srgb
from pnp.files import Files

MAX_LINKED = 60_000_000
"""Bytes of all the pictures of one drawing."""

_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|[/\\]", re.IGNORECASE)


def linked(link: str, holder: Path, files: Files, place: Place) -> tuple[bytes, Path | None]:
    """What a link in the file `holder` leads to, and its path unless it is a data: address.

    Raises ValueError for a link that leaves the game's folder or leads nowhere, and PnpError for a file past the limit.
    """
    if link[:5].lower() == "data:":
        kind, _, body = link.partition(",")
        data = unquote_to_bytes(body)
        try:
            return base64.b64decode(data + b"==") if kind.lower().rstrip().endswith("base64") else data, None
        except binascii.Error:
            raise ValueError("a picture that it embeds is damaged") from None
    outside = ValueError(f"it links to {quoted(link)}, and only pictures in the game's folder are read")
    if _ELSEWHERE.match(link):
        raise outside
    try:
        path = files.find(posixpath.join(holder.parent.as_posix(), unquote(link.partition("#")[0])), place)
    except PnpError:
        raise outside from None
    if path is None:
        raise ValueError(f"it links to {quoted(link)}, and there is no such file")
    return files.read_bytes(path, place, MAX_LINKED, "a picture in SVG art"), path


def raster_address(data: bytes) -> tuple[str, int]:
    """A data: address that resvg shows as a browser shows the picture, and its pixels. Raises as `decode` does."""
    small = decode(io.BytesIO(data), 8)
    pixels, mode = small.size[0] * small.size[1], small.image.mode.removesuffix("A")
    if (
        (small.jpeg or data.startswith(b"\x89PNG"))
        and not small.turned
        and mode != "CMYK"
        and is_srgb(small.profile, mode)
    ):
        return address("image/jpeg" if small.jpeg else "image/png", data), pixels
    file = io.BytesIO()
    in_srgb(*decode(io.BytesIO(data))[:2]).save(file, "PNG", compress_level=1)
    return address("image/png", file.getvalue()), pixels


def address(kind: str, data: bytes) -> str:
    """A data: address, for bytes of a media type."""
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
