"""An SVG file, read and checked."""

import hashlib
import io
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from pnp.diagnostics import Place, Report, fault
from pnp.draw.svg.tree import drawn_nodes, embedded_pictures, view_size
from pnp.files import Files
from pnp.resources import shown

_MAX_BYTES = 20_000_000
_MAX_NODES = 200_000

Measure = Callable[[io.BytesIO, Path, Place], tuple[int, ...]]
"""Checks a picture that a file holds, and gives its width and height first."""


class Drawing(NamedTuple):
    digest: str
    width: float
    height: float
    svg: bytes


def read_svg(path: Path, place: Place, files: Files, report: Report, measure: Measure) -> Drawing:
    """Raises PnpError for a file past a limit, and OSError, ValueError or SyntaxError for one that cannot be drawn."""
    data = files.read_bytes(path, place, _MAX_BYTES, "SVG art")
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(data, parser)
    if etree.QName(root).localname != "svg":
        raise ValueError("it is XML but not SVG")
    for picture in embedded_pictures(root):
        measure(io.BytesIO(picture), path, place)
    if drawn_nodes(root, _MAX_NODES) > _MAX_NODES:
        raise fault(
            "limit", f"{shown(path)} draws more than the limit of 200,000 elements", place, "export it as a PNG"
        )
    width, height = view_size(root)
    etree.strip_elements(root, "{*}script")
    data = etree.tostring(root)
    return Drawing(hashlib.sha256(data).hexdigest(), width, height, data)
