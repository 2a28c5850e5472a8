"""Bitmaps as objects that fill the unit square. Each is fetched only as it is written, so none waits in memory."""

from collections.abc import Callable, Iterator
from typing import Any

from reportlab.pdfbase import pdfdoc

from pnp.output.lowering.encoded import Encoded
from pnp.output.pdf.canvas import BareCanvas, RawObject

_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB", 4: "/DeviceCMYK"}
_INVERTED = "[1 0 1 0 1 0 1 0]"
"""A CMYK JPEG holds its inks this way, as Adobe's programs first wrote it."""


class Pictures:
    """Of one file. Before it is saved, `pixels` must be set to give those of each of `keys`, in their order."""

    def __init__(self, canvas: BareCanvas) -> None:
        self._canvas = canvas
        self._names: dict[str, str] = {}
        self.pixels: Iterator[Encoded] = iter(())

    @property
    def keys(self) -> list[str]:
        return list(self._names)

    def name(self, key: str) -> str:
        if key not in self._names:
            self._names[key] = self._canvas.add_object(_Image(self._canvas, lambda: next(self.pixels)))
        return self._names[key]


class _Image(pdfdoc.PDFObject):
    def __init__(self, canvas: BareCanvas, fetch: Callable[[], Encoded]) -> None:
        self._canvas, self._fetch = canvas, fetch

    def format(self, document: Any) -> bytes:
        self._canvas.flush()
        image = self._fetch()
        entries = _entries(image)
        if image.alpha:
            mask = Encoded(image.size, 1, "raw" if image.coding == "raw" else "rows", image.alpha)
            entries["SMask"] = self._canvas.reference(_Image(self._canvas, [mask].pop))  # Dropped once written.
        return bytes(_stream(image, entries).format(document))


def _stream(image: Encoded, entries: dict[str, Any]) -> pdfdoc.PDFStream:
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), image.data)


def _entries(image: Encoded) -> dict[str, Any]:
    (width, height), channels = image[:2]
    entries: dict[str, Any] = {"Type": "/XObject", "Subtype": "/Image", "Width": width, "Height": height}
    entries |= {"BitsPerComponent": 8, "ColorSpace": _SPACES[channels]}
    if image.coding == "rows":
        rows = RawObject(f"<</Predictor 15/Colors {channels}/Columns {width}>>")
        entries |= {"Filter": "/FlateDecode", "DecodeParms": rows}
    elif image.coding == "jpeg":
        entries |= {"Filter": "/DCTDecode"} | ({"Decode": RawObject(_INVERTED)} if channels == 4 else {})
    return entries
