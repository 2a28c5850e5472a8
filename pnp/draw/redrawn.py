"""Any font, redrawn as static TrueType. Only the glyphs in use are drawn, so it is quick."""

import io
from collections.abc import Mapping, Sequence

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from pnp.draw.figures import transformed
from pnp.draw.font import Font
from pnp.draw.geometry import Outline

_EM = 2000
_ASCENT, _DESCENT = 1800, -500


def redrawn(font: Font, chars: list[str]) -> bytes:
    """A font of these characters."""
    codes = {ord(char): at for at, char in enumerate(chars)}
    return drawn_font([(font.outline(char), font.advance(char)) for char in chars], codes)


def drawn_font(drawings: Sequence[tuple[Outline, float]], codes: Mapping[int, int]) -> bytes:
    """A font of outlines with their widths, in ems, numbered from 1. `codes` gives code points' places among them."""
    names = {".notdef": ((), 0.0)} | {f"g{at}": drawing for at, drawing in enumerate(drawings)}
    glyphs = {name: _glyph(outline) for name, (outline, _) in names.items()}
    builder = FontBuilder(_EM)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({code: f"g{at}" for code, at in codes.items()})
    builder.setupGlyf(glyphs)
    advances = {name: round(width * _EM) for name, (_, width) in names.items()}
    builder.setupHorizontalMetrics({name: (advances[name], getattr(glyphs[name], "xMin", 0)) for name in glyphs})
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    builder.setupNameTable({"familyName": "Subset", "styleName": "Regular", "psName": "Subset"})
    builder.setupOS2(fsType=0, sTypoAscender=_ASCENT, sTypoDescender=_DESCENT)
    builder.setupPost(keepGlyphNames=False)
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def _glyph(outline: Outline) -> object:
    glyph = TTGlyphPen(None)
    pen = Cu2QuPen(glyph, max_err=1.0)
    for contour in transformed(outline, 0, 0, _EM, -_EM):
        pen.moveTo(contour.steps[0])
        for step in contour.steps[1:]:
            if len(step) == 2:
                pen.lineTo(step)
            else:
                pen.curveTo(step[:2], step[2:4], step[4:])
        pen.closePath()
    return glyph.glyph()
