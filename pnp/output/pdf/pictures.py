"""Pictures as objects that are stored once and fill the unit square."""

from typing import Any

from pnp.draw.art import Art, open_image
from pnp.output.pdf.canvas import BareCanvas, stream
from pnp.output.pdf.press import Press

_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}
_UPRIGHT = {
    2: "-1 0 0 1 1 0",
    3: "-1 0 0 -1 1 1",
    4: "1 0 0 -1 0 1",
    5: "0 -1 -1 0 1 1",
    6: "0 -1 1 0 0 1",
    7: "0 1 1 0 0 0",
    8: "0 1 -1 0 1 0",
}
"""The matrix that undoes each EXIF orientation, so that a JPEG's bytes can be stored unchanged."""


def add_picture(canvas: BareCanvas, art: Art, press: Press | None) -> tuple[str, str]:
    """The object's name, and operators to run before it is drawn."""
    if press is None and art.kind == "raster":
        with open_image(art.path) as stored:
            in_srgb = b"sRGB" in stored.info.get("icc_profile", b"sRGB")
            if stored.format in ("JPEG", "MPO") and stored.mode in ("L", "RGB") and in_srgb:
                name = canvas.add_object(stream(art.path.read_bytes(), _entries(stored) | {"Filter": "/DCTDecode"}))
                return name, f"{_UPRIGHT[art.orientation]} cm " if art.orientation in _UPRIGHT else ""
    return _add_pixels(canvas, art.image(), press), ""


def _entries(image: Any) -> dict[str, Any]:
    entries = {"Type": "/XObject", "Subtype": "/Image", "BitsPerComponent": 8, "ColorSpace": _SPACES[image.mode]}
    return entries | {"Width": image.width, "Height": image.height}


def _add_pixels(canvas: BareCanvas, image: Any, press: Press | None) -> str:
    mask = {}
    if image.mode == "RGBA" and (alpha := image.getchannel("A")).getextrema()[0] < 255:
        mask["SMask"] = canvas.reference(stream(alpha.tobytes(), _entries(alpha)))
    image = press.image(image.convert("RGB")) if press else image.convert("RGB")
    return canvas.add_object(stream(image.tobytes(), _entries(image) | mask))
