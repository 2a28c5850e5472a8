"""Images and SVG art as objects that are stored once and fill the unit square."""

import io
import logging
from typing import Any

from pnp.diagnostics import Place, fault
from pnp.draw.art import Art, open_image
from pnp.draw.fonts import bundled_font
from pnp.output.pdf.canvas import BareCanvas, stream
from pnp.output.pdf.press import Press
from pnp.resources import shown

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
_SVG_FONT = "pnp-svg-text"


def add_picture(canvas: BareCanvas, art: Art, press: Press | None) -> tuple[str, str]:
    """The object's name, and operators to run before it is drawn."""
    if art.kind == "svg":
        return _add_svg(canvas, art, press), ""
    if press is None:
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


def _add_svg(canvas: BareCanvas, art: Art, press: Press | None) -> str:
    from reportlab.graphics import renderPDF
    from reportlab.lib.colors import CMYKColor
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont
    from svglib.fonts import FontMap
    from svglib.svglib import svg2rlg

    def inked(colour: Any) -> Any:
        return CMYKColor(*press.cmyk("#" + colour.hexval()[2:], False), alpha=colour.alpha) if press else colour

    def embedded(image: Any, *box: float) -> None:
        pixels = image.convert("RGBA" if image.has_transparency_data else "RGB")
        canvas.place_image(_add_pixels(canvas, pixels, press), *box)

    # reportlab's inline images lose transparency, cannot be separated and cannot stand in a form.
    canvas.drawInlineImage = embedded  # type: ignore[method-assign,assignment]
    # svglib would open any font-family as a file's path, and then run fontconfig on it.
    fonts: Any = FontMap()
    fonts.find_font = lambda *_: (_SVG_FONT, True)
    logging.getLogger("svglib").setLevel(logging.CRITICAL)
    if _SVG_FONT not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(_SVG_FONT, str(bundled_font().path)))
    try:
        # Given bytes and not a path, svglib can follow no reference to another file.
        drawing: Any = svg2rlg(io.BytesIO(art.svg), color_converter=inked, font_map=fonts)
        drawing.initialFontName = _SVG_FONT
        _use_own_font(drawing)
        name = canvas.begin_drawn_form()
        canvas.scale(1 / drawing.width, 1 / drawing.height)
        edge = canvas.beginPath()
        edge.rect(0, 0, drawing.width, drawing.height)
        canvas.clipPath(edge, stroke=0)
        renderPDF.draw(drawing, canvas, 0, 0)
    except Exception as error:  # svglib raises many kinds on a malformed drawing.
        raise fault(
            "bad-art", f"this SVG cannot be drawn: {error}", Place(shown(art.path)), "export it as a PNG"
        ) from None
    return canvas.end_drawn_form(name)


def _use_own_font(node: Any) -> None:
    """svglib would pick a font of this machine's, or one that is never embedded."""
    if hasattr(node, "fontName"):
        node.fontName = _SVG_FONT
    for child in getattr(node, "contents", ()):
        _use_own_font(child)
