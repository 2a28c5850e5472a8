"""The pictures of sides, whole or in part, drawn as a PDF would print them and kept for a while."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Mapping
from io import BytesIO
from typing import NamedTuple

from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Group, Page
from pnp.output.png import rasterise
from pnp.preview.snapshot import Snapshot
from pnp.units import Size

_KEPT_BYTES = 64_000_000
_MOST_PIXELS = 4096
"""Along one edge of a region."""
_SMALLEST_REGION, _FARTHEST = 0.001, 100_000.0


class Wanted(NamedTuple):
    shelf: str
    position: int
    key: str = ""
    """Where it is given, it names the item, and `shelf` and `position` do not."""
    side: str = ""
    large: bool = False
    region: tuple[Box, tuple[int, int]] | None = None
    """A part of the side, in millimetres from the top left of its trim, and the pixels across and down to give it."""

    @staticmethod
    def asked(query: Mapping[str, str]) -> Wanted:
        """From the parameters of /picture. Raises ValueError for a bad number, or a region past the limits."""
        region = None
        if "region" in query:
            x, y, width, height = map(float, query["region"].split(","))
            across, down = map(int, query.get("pixels", "").split(","))
            fits = all(abs(at) < _FARTHEST for at in (x, y)) and all(0 < n <= _MOST_PIXELS for n in (across, down))
            if not (fits and all(_SMALLEST_REGION < length < _FARTHEST for length in (width, height))):
                raise ValueError("the region is too large or too small")
            region = Box(x, y, width, height), (across, down)
        key = query.get("key", "")
        side = query.get("side", "") if key else "back" * ("side" in query)
        return Wanted(query.get("shelf", ""), int(query.get("item", 0)), key, side, "large" in query, region)


class Pictures:
    def __init__(self) -> None:
        self._kept: OrderedDict[object, bytes] = OrderedDict()

    def clear(self) -> None:
        self._kept.clear()

    def get(self, snapshot: Snapshot, wanted: Wanted) -> bytes | None:
        """A JPEG, or None where there is no such side."""
        shelf = snapshot.shelf(wanted.key.partition("/")[0] or wanted.shelf)
        index = shelf.positions.get(wanted.key, -1) if shelf and wanted.key else wanted.position
        if not (shelf and 0 <= index < len(shelf.items)):
            return None
        item = shelf.items[index]
        if not ((side := item.side(wanted.side)) and (face := side.face())):
            return None
        # A fingerprint leaves out the running number.
        look = (face.fingerprint, len(shelf.items)) if item.card and face.fingerprint else shelf.revision
        key = (shelf.id, index, side.name, wanted.large, wanted.region, look)
        if key not in self._kept:
            self._kept[key] = jpeg(face, *(wanted.region or _whole(face, side.guides.bleed, wanted.large)))
        self._kept.move_to_end(key)
        picture = self._kept[key]
        while sum(map(len, self._kept.values())) > _KEPT_BYTES:
            self._kept.popitem(last=False)
        return picture


def _whole(face: Face, bleed: float, large: bool) -> tuple[Box, tuple[int, int]]:
    box = Box(0, 0, *face.size).grown(bleed)
    density, longest = (14.0, 3000) if large else (6.5, 1400)  # Pixels to the millimetre, and in all.
    scale = min(density, longest / max(box.width, box.height))
    return box, (max(1, round(box.width * scale)), max(1, round(box.height * scale)))


def jpeg(face: Face, region: Box, pixels: tuple[int, int]) -> bytes:
    """What shows of a face in `region`, stretched over exactly this many pixels."""
    file = BytesIO()
    image = rasterise(Page(Size(region.width, region.height), [Group(face.shapes, -region.x, -region.y)]), *pixels)
    image.save(file, "JPEG", quality=95, subsampling=0)  # A PNG looks the same, and takes four times as long.
    return file.getvalue()
