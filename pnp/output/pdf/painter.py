"""Shapes as PDF operators. The origin is the top left and y is negated, so no matrix mirrors or scales type."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pnp.draw.font import Font
from pnp.draw.geometry import Box, Contour
from pnp.draw.paints import Gradient, Paint, colours_of
from pnp.draw.shapes import Bitmap, Black, Group, Path, Rect, Shape, Shared, Stroke, Text
from pnp.model.colour import alpha_of, channels
from pnp.output.pdf.canvas import BareCanvas
from pnp.output.pdf.fonts import Encoder
from pnp.output.pdf.paints import LAYER, Paints, matrix_numbers, numbers
from pnp.output.pdf.pictures import Pictures
from pnp.units import POINT

if TYPE_CHECKING:
    from pnp.draw.separation import Separation
    from pnp.output.pdf.glyphs import GlyphEncoder

_K = 1 / POINT
_NOTHING = "0 0 0 0 re "
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_INLINE = 160
"""Bytes. Shared shapes shorter than this are cheaper to repeat than to store as a form."""


class Painter:
    def __init__(self, canvas: BareCanvas, press: Separation | None) -> None:
        self._canvas, self._press = canvas, press
        self._paints = Paints(canvas, press)
        self._encoders: dict[Font, Encoder] = {}
        self._glyph_encoders: dict[Font, GlyphEncoder] = {}
        self._glyph_fonts: list[GlyphEncoder] = []
        self._shared: dict[Shared, tuple[str, set[str]]] = {}
        self.pictures = Pictures(canvas)
        self._black = False
        self._used: set[str] = set()
        self._ink = lru_cache(maxsize=None)(self._ink)  # type: ignore[method-assign]
        self._contours = lru_cache(maxsize=512)(_contours)
        """The same outline is often painted in many colours."""
        self._painters: dict[type, Callable[[Any], str]] = {
            Rect: self._rect,
            Path: self._path,
            Text: self._text,
            Bitmap: self._bitmap,
            Black: self._in_black,
            Group: self._group,
            Shared: self._share,
        }

    def paint(self, shapes: Iterable[Shape]) -> tuple[str, set[str]]:
        """The operators, and the names of the objects that they draw."""
        outer, self._used = self._used, set()
        code = self._all(shapes)
        used, self._used = self._used, outer
        return code, used

    def embed_fonts(self) -> None:
        for encoder in self._encoders.values():
            encoder.embed(self._canvas)
        for shaped in self._glyph_fonts:
            shaped.embed(self._canvas)

    def _all(self, shapes: Iterable[Shape]) -> str:
        painters, parts = self._painters, []
        for shape in shapes:
            parts.append(painters[type(shape)](shape))
        return "".join(parts)

    def _ink(self, colour: str, stroke: bool = False, text: bool = False) -> str:
        levels = self._press.cmyk(colour, text) if self._press else [level / 255 for level in channels(colour)]
        operator = "k " if self._press else "rg "
        return "".join(f"{round(level, 4):g} " for level in levels) + (operator.upper() if stroke else operator)

    def _use(self, name: str) -> str:
        self._used.add(name)
        return f"/{name}"

    def _painted(self, path: str, fill: Paint | None, stroke: Stroke | None, rule: str = "") -> str:
        """`rule` is "*" for the even-odd rule."""
        if not path:
            return ""
        if stroke is None:
            return self._filled(path, fill, rule) if fill else ""
        if _is_plain(stroke.colour) and (fill is None or _is_plain(fill)):
            ink, paint = (self._ink(fill, False, self._black), "B" + rule) if isinstance(fill, str) else ("", "S")
            return f"q {self._ink(str(stroke.colour), True, self._black)}{_pen(stroke)}{ink}{path}{paint} Q\n"
        return (self._filled(path, fill, rule) if fill else "") + self._stroked(path, stroke)

    def _filled(self, path: str, fill: Paint, rule: str) -> str:
        if isinstance(fill, str):
            code = f"{self._ink(fill[:7], False, self._black)}{path}f{rule}"
            return f"{code}\n" if len(fill) == 7 else f"q {self._alpha(fill)}{code} Q\n"
        shading = self._use(self._paints.shading(fill))
        return f"q {path}W{rule} n {self._alpha(fill)}{matrix_numbers(fill.matrix)} cm {shading} sh Q\n"

    def _stroked(self, path: str, stroke: Stroke) -> str:
        paint = stroke.colour
        if isinstance(paint, str):
            return f"q {self._alpha(paint)}{self._ink(paint[:7], True)}{_pen(stroke)}{path}S Q\n"
        pattern = self._paints.pattern(paint)
        group = LAYER if self._alpha(paint) else ""  # In a plain form, PDFium applies the alpha twice.
        form = self._canvas.add_form(f"/Pattern CS /{pattern} SCN {_pen(stroke)}{path}S", [pattern], group)
        return f"q {self._alpha(paint)}{self._use(form)} Do Q\n"

    def _alpha(self, paint: Paint) -> str:
        """The operators that give a paint its alpha, if it has any."""
        alphas = set(map(alpha_of, colours_of(paint)))
        if isinstance(paint, Gradient) and len(alphas) > 1:
            return f"{self._use(self._paints.fading(paint))} gs "
        (alpha,) = alphas
        return f"{self._use(self._paints.state(alpha, alpha))} gs " if alpha < 1 else ""

    def _rect(self, rect: Rect) -> str:
        return self._painted(_box(rect.box), rect.fill, rect.stroke)

    def _path(self, path: Path) -> str:
        return self._painted(self._contours(path.contours), path.fill, path.stroke, "*" if path.even_odd else "")

    def _text(self, shape: Text) -> str:
        font, size, colour, kerning = shape.font, shape.size, shape.colour, shape.kerning
        if shape.glyphs:
            code = self._glyph_encoder(font).operators(shape)
        else:
            encoder = self._encoders.get(font)
            if encoder is None:
                encoder = self._encoders[font] = Encoder(font, f"T{len(self._encoders)}")
            code = ""
            for subset, codes in encoder.runs(shape.text):
                if kerning:
                    code += f"{_font(subset, size)}[({_kerned(codes, kerning)})]TJ "
                    kerning = kerning[len(codes) :]
                else:
                    code += f"{_font(subset, size)}({_escaped(codes)})Tj "
            if shape.tracking:
                code = f"{shape.tracking * size:.3f} Tc {code}0 Tc "
        code = f"BT {self._ink(colour[:7], False, True)}{_position(shape.x, shape.y)}{code}ET\n"
        if len(colour) == 7:
            return code
        return f"q {self._alpha(colour) if alpha_of(colour) else '3 Tr '}{code}Q\n"

    def _glyph_encoder(self, font: Font) -> GlyphEncoder:
        if font not in self._glyph_encoders or self._glyph_encoders[font].full:
            from pnp.output.pdf.glyphs import GlyphEncoder

            self._glyph_encoders[font] = GlyphEncoder(font, f"G{len(self._glyph_fonts)}")
            self._glyph_fonts.append(self._glyph_encoders[font])
        return self._glyph_encoders[font]

    def _bitmap(self, bitmap: Bitmap) -> str:
        box = bitmap.box
        matrix = f"{box.width * _K:.3f} 0 0 {box.height * _K:.3f} {box.x * _K:.3f} {box.bottom * -_K:.3f}"
        return f"q {matrix} cm {self._use(self.pictures.name(bitmap.key))} Do Q\n"

    def _in_black(self, black: Black) -> str:
        self._black = True
        code = self._all(black.children)
        self._black = False
        return f"q {self._use(self._paints.overprint())} gs {code}Q\n" if black.overprint else code

    def _group(self, group: Group) -> str:
        children, clip, opacity, blend = group.children, group.clip, group.opacity, group.blend
        moved = group.x or group.y or group.rotate or group.scale != 1
        opening = _matrix(group.x, group.y, group.rotate, group.scale) if moved else ""
        if group.matrix:
            opening += f"{matrix_numbers(group.matrix)} cm "
        if clip is not None:
            opening += f"{_box(clip) if isinstance(clip, Box) else _contours(clip) or _NOTHING}W n\n"
        if opacity < 1 or blend != "normal":
            layer = self._use(self._canvas.add_form(*self.paint(children), LAYER))
            return f"q {opening}{self._use(self._paints.state(opacity, opacity, blend))} gs {layer} Do Q\n"
        return f"q {opening}{self._all(children)}Q\n" if opening else self._all(children)

    def _share(self, shared: Shared) -> str:
        known = self._shared.get(shared)
        if known is None:
            known = code, used = self.paint(shared.children)
            if len(code) > _INLINE:
                name = self._canvas.add_form(code, used)
                known = f"/{name} Do\n", {name}
            self._shared[shared] = known
        self._used |= known[1]
        return known[0]


def _is_plain(paint: Paint) -> bool:
    return isinstance(paint, str) and len(paint) == 7


@lru_cache(maxsize=1024)
def _pen(stroke: Stroke) -> str:
    pen = f"{stroke.width * _K:.3f} w "
    if stroke.dash:
        pen += f"[{' '.join(f'{length * _K:.2f}' for length in stroke.dash)}] 0 d "
    if stroke.round:
        return pen + "1 J 1 j "
    if (stroke.cap, stroke.join, stroke.miter_limit) != ("butt", "miter", 10):
        pen += f"{_CAPS.index(stroke.cap)} J {_JOINS.index(stroke.join)} j {numbers([stroke.miter_limit])} M "
    return pen


def _escaped(codes: str) -> str:
    if "(" in codes or ")" in codes or "\\" in codes:
        return codes.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return codes


def _kerned(codes: str, kerning: Iterable[float]) -> str:
    return "".join(map(_kerned_code, codes, kerning))


@lru_cache(maxsize=4096)
def _kerned_code(code: str, kern: float) -> str:
    return f"{_escaped(code)}){round(kern * -1000)}(" if kern else _escaped(code)


@lru_cache(maxsize=1024)
def _font(subset: str, size: float) -> str:
    return f"/{subset} {size:g} Tf"


@lru_cache(maxsize=1024)
def _position(x: float, y: float) -> str:
    return f"{x * _K:.2f} {y * -_K:.2f} Td "


@lru_cache(maxsize=1024)
def _matrix(x: float, y: float, rotate: float, scale: float) -> str:
    cos, sin = scale * math.cos(math.radians(rotate)), scale * math.sin(math.radians(rotate))
    turn = " ".join(f"{value + 0.0:.5f}".rstrip("0").rstrip(".") for value in (cos, -sin, sin, cos))
    return f"{turn.replace('-0 ', '0 ')} {x * _K:.3f} {y * -_K:.3f} cm "


@lru_cache(maxsize=1024)
def _box(box: Box) -> str:
    return f"{box.x * _K:.3f} {box.bottom * -_K:.3f} {box.width * _K:.3f} {box.height * _K:.3f} re "


def _contours(contours: Iterable[Contour]) -> str:
    parts = []
    for steps, closed in contours:
        operator = "m"
        for step in steps:
            if len(step) == 2:
                parts.append(f"{step[0] * _K:.2f} {step[1] * -_K:.2f} {operator} ")
            else:
                a, b, c, d, e, f = step
                parts.append(f"{a * _K:.2f} {b * -_K:.2f} {c * _K:.2f} {d * -_K:.2f} {e * _K:.2f} {f * -_K:.2f} c ")
            operator = "l"
        if closed and steps:
            parts.append("h ")
    return "".join(parts)
