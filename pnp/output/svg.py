"""A page as one self-contained SVG. Type is drawn as outlines, so it needs no installed font."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterable
from io import BytesIO
from typing import TYPE_CHECKING, Any

import svgwrite

from pnp.draw.art import Art, open_image
from pnp.draw.geometry import Box, Contour
from pnp.draw.shapes import Group, Page, Path, Picture, Rect, Shape, Shared, Stroke, Text
from pnp.model.colour import BLACK, WHITE
from pnp.output.png import rasterise
from pnp.units import POINT, Size

if TYPE_CHECKING:
    from PIL.Image import Image

    from pnp.draw.font import Font

Element = Any
"""One of svgwrite's, which has no types."""

_EM = 1000
_ART_PIXELS = 2000
_HAS_TYPE = re.compile(rb"<(?:\w+:)?text\b")
_MITRE_LIMIT = 10  # PDF's; SVG's own is 4.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class SvgWriter:
    """Draws many pages, and works out each glyph and picture once."""

    def __init__(self) -> None:
        self._glyphs: dict[tuple[Font, str], str] = {}
        self._last_art: dict[str, str] = {}

    def svg(self, page: Page, title: str, outline: tuple[Contour, ...] | None = None) -> bytes:
        """All outside `outline` is clear, where one is given."""
        width, height = (_number(side) for side in page.size)
        drawing = svgwrite.Drawing(size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False)
        drawing["stroke-miterlimit"] = _MITRE_LIMIT
        drawing.set_desc(title=_xml_text(title))
        whole = Box(0, 0, *page.size)
        sheet = _Sheet(drawing, self._glyphs, self._last_art)
        drawing.add(sheet.element(Group([Rect(whole, WHITE), *page.shapes], clip=outline or whole)))
        self._last_art = sheet.art
        return f'<?xml version="1.0" encoding="utf-8"?>\n{drawing.tostring()}\n'.encode()


class _Sheet:
    def __init__(self, drawing: Element, glyphs: dict[tuple[Font, str], str], known_art: dict[str, str]) -> None:
        self.art: dict[str, str] = {}
        self._drawing, self._glyphs, self._known_art = drawing, glyphs, known_art
        self._ids: dict[object, str] = {}

    def element(self, shape: Shape) -> Element:
        drawing = self._drawing
        match shape:
            case Rect(box, fill, stroke):
                return self._rect(box, **_paint(fill, stroke))
            case Path(contours, fill, stroke):
                return drawing.path(_data(contours) or "M0 0", **_paint(fill, stroke))
            case Text():
                return self._text(shape)
            case Picture(box, art):
                return self._picture(box, art)
            case Shared():
                if shape not in self._ids:
                    self._define(shape, self._group(shape.children))
                return drawing.use(f"#{self._ids[shape]}")
            case Group():
                return self._placed(shape)

    def _rect(self, box: Box, **paint: object) -> Element:
        left, top = min(box.x, box.right), min(box.y, box.bottom)
        size = _number(abs(box.width)), _number(abs(box.height))
        return self._drawing.rect((_number(left), _number(top)), size, **paint)

    def _group(self, children: Iterable[Shape]) -> Element:
        group = self._drawing.g()
        for child in children:
            group.add(self.element(child))
        return group

    def _define(self, key: object, element: Element) -> None:
        element["id"] = self._ids[key] = f"d{len(self._ids)}"
        self._drawing.defs.add(element)

    def _placed(self, shape: Group) -> Element:
        group = self._group(shape.children)
        moves = [f"translate({_number(shape.x)} {_number(shape.y)})"] if shape.x or shape.y else []
        moves += [f"rotate({_number(shape.rotate)})"] if shape.rotate else []
        moves += [f"scale({shape.scale:.7g})"] if shape.scale != 1 else []
        if moves:
            group["transform"] = " ".join(moves)
        if shape.clip is not None:
            if shape.clip not in self._ids:
                clip = self._drawing.clipPath()
                clip.add(self._rect(shape.clip) if isinstance(shape.clip, Box) else self.element(Path(shape.clip)))
                self._define(shape.clip, clip)
            group["clip-path"] = f"url(#{self._ids[shape.clip]})"
        return group

    def _text(self, text: Text) -> Element:
        place = f"translate({_number(text.x)} {_number(text.y)}) scale({text.size * POINT / _EM:.7g})"
        group = self._drawing.g(fill=text.colour, transform=place)
        group["aria-label"] = _xml_text(text.text)
        pen = 0.0
        for index, letter in enumerate(text.text):
            key = text.font, letter
            if key not in self._glyphs:
                self._glyphs[key] = _data(text.font.outline(letter), _EM, 1)
            if self._glyphs[key]:
                if key not in self._ids:
                    self._define(key, self._drawing.path(self._glyphs[key]))
                group.add(self._drawing.use(f"#{self._ids[key]}", x=_number(pen * _EM, 1)))
            pen += text.font.advance(letter) + text.tracking + (text.kerning[index] if text.kerning else 0)
        return group

    def _picture(self, box: Box, art: Art) -> Element:
        if art.digest not in self.art:
            self.art[art.digest] = self._known_art.get(art.digest) or _data_url(art)
            image = self._drawing.image(self.art[art.digest], size=(art.width, art.height), preserveAspectRatio="none")
            self._define(art.digest, image)
        stretch = f"{box.width / art.width:.7g} {box.height / art.height:.7g}"
        place = f"translate({_number(box.x)} {_number(box.y)}) scale({stretch})"
        return self._drawing.use(f"#{self._ids[art.digest]}", transform=place)


def _data_url(art: Art) -> str:
    """Art goes in as an image, where a browser runs no script of it and fetches nothing for it."""
    if art.kind == "svg" and not _HAS_TYPE.search(art.svg):
        kind, data = "svg+xml", art.svg
    elif art.kind == "raster" and _is_plain_jpeg(art):
        kind, data = "jpeg", art.path.read_bytes()
    else:
        file = BytesIO()
        (art.image() if art.kind == "raster" else _as_pixels(art)).save(file, "PNG")
        kind, data = "png", file.getvalue()
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _as_pixels(art: Art) -> Image:
    """SVG art as it prints, since its type would want a font. It is drawn on black and white to find its alpha."""
    from PIL import ImageChops
    from PIL.Image import merge

    shrink = max(art.width, art.height) / _ART_PIXELS
    width, height = max(1, round(art.width / shrink)), max(1, round(art.height / shrink))
    box = Box(0, 0, width / 10, height / 10)
    pages = (Page(Size(*box[2:]), [Rect(box.grown(1), ground), Picture(box, art)]) for ground in (BLACK, WHITE))
    dark, light = (rasterise(page, width, height) for page in pages)
    alpha = ImageChops.invert(ImageChops.subtract(light, dark).convert("L"))
    return merge("RGBa", [*dark.split(), alpha]).convert("RGBA")


def _is_plain_jpeg(art: Art) -> bool:
    """Whether every viewer shows the file's own bytes alike. As a PNG, a photograph is many times the size."""
    with open_image(art.path) as stored:
        plain = stored.mode in ("L", "RGB") and art.orientation == 1 and "icc_profile" not in stored.info
        return plain and stored.format == "JPEG"


def _paint(fill: str | None, stroke: Stroke | None) -> dict[str, str]:
    paint = {"fill": fill or "none"}
    if stroke:
        paint |= {"stroke": stroke.colour, "stroke_width": _number(stroke.width, 4)}
        if stroke.dash:
            paint["stroke_dasharray"] = " ".join(_number(length) for length in stroke.dash)
        if stroke.round:
            paint |= {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return paint


def _data(contours: Iterable[Contour], scale: float = 1, places: int = 4) -> str:
    parts = []
    for steps, closed in contours:
        for index, step in enumerate(steps):
            command = "M" if not index else "L" if len(step) == 2 else "C"
            parts.append(command + " ".join(_number(value * scale, places) for value in step))
        if closed and steps:
            parts.append("Z")
    return "".join(parts)


def _number(value: float, places: int = 3) -> str:
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


def _xml_text(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
