"""What must be known of an SVG tree before it is drawn."""

import base64
import re
from typing import Any

from pnp.units import parse_length

_HREFS = ("href", "{http://www.w3.org/1999/xlink}href")
_EMBEDDED = re.compile("data:image/(jpe?g|png);base64,")
_MAX_DEPTH = 100


def _link(node: Any) -> str:
    return str(next((node.get(key) for key in _HREFS if node.get(key)), "")).strip()


def embedded_pictures(root: Any) -> list[bytes]:
    """Raises ValueError for a link to anything else, which would be left out in silence."""
    links = (node.get(key, "").strip() for node in root.iter("{*}image", "{*}use") for key in _HREFS)
    pictures = []
    for link in (link for link in links if link and not link.startswith("#")):
        if not (start := _EMBEDDED.match(link)):
            raise ValueError(f'it links to "{link[:60]}", and only embedded PNG and JPEG pictures print')
        pictures.append(base64.b64decode(link[start.end() :]))
    return pictures


def drawn_nodes(root: Any, most: int) -> int:
    """How many elements are drawn, counting each `use` in full. Stops once past `most`, so a loop of uses ends."""
    by_id = {node.get("id"): node for node in root.iter("*") if node.get("id")}
    count, waiting = 0, [(root, 0)]
    while waiting and count <= most:
        node, depth = waiting.pop()
        count += 1 if depth < _MAX_DEPTH else most
        waiting += [(child, depth + 1) for child in node]
        if (used := by_id.get(_link(node)[1:])) is not None:
            waiting.append((used, depth + 1))
    return count


def view_size(root: Any) -> tuple[float, float]:
    """The drawing's proportions. Its own width and height are set to match, so that every renderer agrees."""
    if root.get("viewBox"):
        _, _, width, height = (float(part) for part in re.split(r"[\s,]+", root.get("viewBox").strip()))
    else:
        width, height = (_pixels(root.get(key, "")) for key in ("width", "height"))
        root.set("viewBox", f"0 0 {width} {height}")
    if not (0 < width < 1e7 and 0 < height < 1e7):
        raise ValueError("it has no usable size")
    root.set("width", str(width))
    root.set("height", str(height))
    return width, height


def _pixels(length: str) -> float:
    try:
        return float(length.removesuffix("px"))
    except ValueError:
        return parse_length(length) / parse_length("1in") * 96
