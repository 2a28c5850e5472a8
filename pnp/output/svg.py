"""A page as one self-contained SVG. Type is drawn as outlines, so it needs no installed font."""

from __future__ import annotations

import base64
import re
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

import svgwrite
from msgspec import structs

from pnp.draw.figures import rounded
from pnp.draw.geometry import Box, Contour, Matrix, Outline, mapped
from pnp.draw.paints import Paint
from pnp.draw.shapes import Bitmap, Group, Page, Path, Rect, Shape, Shared, Stroke, Text
from pnp.model.colour import WHITE, alpha_of
from pnp.output.lowering.encoded import Encoded
from pnp.output.lowering.lower import Abilities, lower
from pnp.output.pdf import new_bitmaps
from pnp.units import POINT, PRINT_DPI

if TYPE_CHECKING:
    from pnp.draw.font import Font

Element = Any
"""One of svgwrite's, which has no types."""

_EM = 1000
_MITRE_LIMIT = 10  # PDF's; SVG's own is 4.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Image(NamedTuple):
    """One SVG to write."""

    page: Page
    title: str
    outline: tuple[Contour, ...] | None = None
    """Where given, all outside it is clear."""


class SvgWriter:
    """Draws many pages, and works out each glyph once. Pictures are prepared on `threads`, or on every core."""

    def __init__(self, max_dpi: float = PRINT_DPI, threads: int | None = None) -> None:
        self._glyphs: dict[tuple[Font, int], str] = {}
        self._bitmaps, self._max_dpi = new_bitmaps(threads), max_dpi

    def svg(self, page: Page, title: str, outline: tuple[Contour, ...] | None = None) -> bytes:
        (data,) = self.each([Image(page, title, outline)])
        return data

    def each(self, images: Sequence[Image]) -> Generator[bytes, None, None]:
        pages = [lower([image.page], Abilities(), self._bitmaps, self._max_dpi)[0] for image in images]
        keys = [
            [] if page is image.page else list(dict.fromkeys(_keys(page.shapes)))
            for page, image in zip(pages, images, strict=True)
        ]
        with closing(self._bitmaps.each([key for own in keys for key in own], "web")) as pixels:
            for page, (_, title, outline), own in zip(pages, images, keys, strict=True):
                yield self._svg(page, title, outline, {key: next(pixels) for key in own})

    def _svg(self, page: Page, title: str, outline: Outline | None, pixels: Mapping[str, Encoded]) -> bytes:
        width, height = (_number(side) for side in page.size)
        drawing = svgwrite.Drawing(size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False)
        drawing["stroke-miterlimit"] = _MITRE_LIMIT
        drawing.set_desc(title=_xml_text(title))
        whole = Box(0, 0, *page.size)
        sheet = _Sheet(drawing, self._glyphs, pixels)
        drawing.add(sheet.element(Group([Rect(whole, WHITE), *page.shapes], clip=outline or whole)))
        return f'<?xml version="1.0" encoding="utf-8"?>\n{drawing.tostring()}\n'.encode()


class _Sheet:
    def __init__(self, drawing: Element, glyphs: dict[tuple[Font, int], str], pixels: Mapping[str, Encoded]) -> None:
        self._drawing, self._glyphs, self._pixels = drawing, glyphs, pixels
        self._ids: dict[object, str] = {}

    def element(self, shape: Shape) -> Element:
        drawing = self._drawing
        match shape:
            case Rect(box, fill, stroke):
                return self._rect(box, **self._paint(fill, stroke))
            case Path(contours, fill, stroke, even_odd):
                rule = {"fill_rule": "evenodd"} if even_odd else {}
                return drawing.path(_data(contours) or "M0 0", **self._paint(fill, stroke), **rule)
            case Text():
                return self._text(shape)
            case Bitmap(box, key):
                return self._bitmap(box, key)
            case Shared():
                if shape not in self._ids:
                    self._define(shape, self._group(shape.children))
                return drawing.use(f"#{self._ids[shape]}")
            case Group():
                return self._placed(shape)
        raise TypeError(f"a {type(shape).__name__} has not been lowered")

    def _paint(self, fill: Paint | None, stroke: Stroke | None) -> dict[str, str]:
        paint = self._colour("fill", fill) if fill else {"fill": "none"}
        if stroke:
            paint |= self._colour("stroke", stroke.colour) | {"stroke_width": _number(stroke.width, 4)}
            cap, join = ("round", "round") if stroke.round else (stroke.cap, stroke.join)
            more = {
                "stroke_dasharray": " ".join(_number(length) for length in stroke.dash),
                "stroke_linecap": cap != "butt" and cap,
                "stroke_linejoin": join != "miter" and join,
                "stroke_miterlimit": stroke.miter_limit != _MITRE_LIMIT and _number(stroke.miter_limit),
            }
            paint |= {key: value for key, value in more.items() if value}
        return paint

    def _colour(self, key: str, paint: Paint) -> dict[str, str]:
        if isinstance(paint, str):
            return {key: paint[:7]} | ({f"{key}_opacity": _number(alpha_of(paint), 4)} if len(paint) > 7 else {})
        if paint not in self._ids:
            space = {"gradientUnits": "userSpaceOnUse", "gradientTransform": _matrix(paint.matrix)}
            if paint.kind == "linear":
                gradient = self._drawing.linearGradient((0, 0), (1, 0), **space)
            else:
                gradient = self._drawing.radialGradient((0, 0), 1, **space)
            for position, colour in paint.stops:
                gradient.add_stop_color(_number(position, 6), colour[:7], _number(alpha_of(colour), 4))
            self._define(paint, gradient)
        return {key: f"url(#{self._ids[paint]})"}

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
        if shape.clip is not None and not shape.layered and any(map(_blends, shape.children)):
            shape = _clipped_apart(shape, shape.clip)
        group = self._group(shape.children)
        if shape.opacity < 1:
            group["opacity"] = _number(shape.opacity, 4)
        if shape.blend != "normal":
            group["style"] = f"mix-blend-mode:{shape.blend}"
        moves = [f"translate({_number(shape.x)} {_number(shape.y)})"] if shape.x or shape.y else []
        moves += [f"rotate({_number(shape.rotate)})"] if shape.rotate else []
        moves += [f"scale({shape.scale:.7g})"] if shape.scale != 1 else []
        moves += [_matrix(shape.matrix)] if shape.matrix else []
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
        group = self._drawing.g(transform=place, **self._colour("fill", text.colour))
        group["aria-label"] = _xml_text(text.text)
        for glyph, x, y in text.placed():
            key = text.font, glyph
            if key not in self._glyphs:
                self._glyphs[key] = _data(text.font.glyph_outline(glyph), _EM, 1)
            if self._glyphs[key]:
                if key not in self._ids:
                    self._define(key, self._drawing.path(self._glyphs[key]))
                raised = {"y": _number(y * _EM, 1)} if y else {}
                group.add(self._drawing.use(f"#{self._ids[key]}", x=_number(x * _EM, 1), **raised))
        return group

    def _bitmap(self, box: Box, key: str) -> Element:
        """Art goes in as pixels, where a browser runs no script of it and fetches nothing for it."""
        (width, height), _, coding, data, *_ = self._pixels[key]
        if ("bitmap", key) not in self._ids:
            address = f"data:image/{coding};base64,{base64.b64encode(data).decode()}"
            self._define(
                ("bitmap", key), self._drawing.image(address, size=(width, height), preserveAspectRatio="none")
            )
        place = f"translate({_number(box.x)} {_number(box.y)}) scale({box.width / width:.7g} {box.height / height:.7g})"
        return self._drawing.use(f"#{self._ids['bitmap', key]}", transform=place)


def _keys(shapes: Iterable[Shape]) -> Iterator[str]:
    for shape in shapes:
        if isinstance(shape, Bitmap):
            yield shape.key
        elif isinstance(shape, Group | Shared):
            yield from _keys(shape.children)


def _blends(shape: Shape) -> bool:
    """Whether any of it blends with what lies beneath it."""
    if isinstance(shape, Group) and shape.layered:
        return shape.blend != "normal"
    return isinstance(shape, Group | Shared) and any(map(_blends, shape.children))


def _clipped_apart(group: Group, clip: Box | Outline) -> Group:
    """In SVG, and not in PDF, a clip hides the ground from all that blends inside it. So each child takes the clip."""
    outline = rounded(clip, 0) if isinstance(clip, Box) else clip

    def clipped(child: Shape) -> Shape:
        if isinstance(child, Group) and child.blend != "normal":
            return Group([structs.replace(child, blend="normal")], clip=clip, blend=child.blend)
        if isinstance(child, Group | Shared) and _blends(child):
            outer = child if isinstance(child, Group) else Group(child.children)
            if outer.clip is not None:
                outer = _clipped_apart(outer, outer.clip)
            inner = Group(outer.children, clip=mapped(outline, outer.placement.inverse()))
            return structs.replace(outer, children=[inner])
        return Group([child], clip=clip)

    return structs.replace(group, children=list(map(clipped, group.children)), clip=None)


def _matrix(matrix: Matrix) -> str:
    return f"matrix({' '.join(f'{value:.7g}' for value in matrix)})"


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
