"""A standee is one strip: a foot, the back upside down, the front, a foot, and a sole that is glued under both feet."""

from pnp.components.brush import small_print
from pnp.components.faces import Blank
from pnp.components.pieces.looks import PieceLook
from pnp.components.pieces.printed import Made, Net, creases
from pnp.draw.cut_line import CutLine, line_through
from pnp.draw.geometry import Box, Point
from pnp.draw.shapes import Face, Group, Shape
from pnp.units import MAX_BLEED, Size

_SPINE = 0.3
"""Of a shaped standee's width: the band that joins its two faces, and each to its foot."""


def standee(look: PieceLook) -> Made:
    piece, blank = look.piece, look.blank()
    (width, height), usual = blank.size, "token" if blank.outline and blank.outline.kind != "rounded" else "standee"
    front = look.face("template", usual, blank)
    back = None
    if piece.back or piece.facing or blank != blank.behind:
        key = "back" if piece.back else "template"
        back = look.face(key, usual, blank.behind, behind=piece.facing or bool(piece.back))
    half = width / 2
    head, foot, sole = half + height, half + 2 * height, width + 2 * height
    feet = [look.face("base", "standee-base", Blank(Size(width, half)), pointed=on) for on in (False, piece.facing)]
    shapes = [
        _band(feet[0], width, half, 180),
        _band(back or front, width, head, 180),
        _band(front, 0, head),
        _band(feet[1], 0, foot),
        Group(_sole(look, width), 0, sole),
    ]
    size = Size(width, sole + width)
    outline = blank.outline and _strip(blank.outline, size)
    spans = [(0.0, width)] * 4 if outline is None else [(width * (1 - _SPINE) / 2, width * (1 + _SPINE) / 2)] * 3
    folds = [((a, y), (b, y)) for y, (a, b) in zip((half, head, foot, sole), [*spans, (0.0, width)], strict=False)]
    return Made(front, back, (Net(Face(size, shapes, outline=outline), creases(folds)),))


def _band(face: Face, x: float, y: float, rotate: float = 0) -> Shape:
    """A face across the strip, with bleed at its sides alone."""
    clip = Box(-MAX_BLEED, 0, face.size.width + 2 * MAX_BLEED, face.size.height)
    return Group(face.shapes, x, y, rotate, clip=clip)


def _strip(figure: CutLine, size: Size) -> CutLine:
    """Round the two figures, their feet and the spine."""
    from pnp.draw.polygons import area, union

    width, head = size.width, size.width / 2 + figure.size.height

    def block(inset: float, top: float, bottom: float) -> list[Point]:
        return [(inset, top), (width - inset, top), (width - inset, bottom), (inset, bottom)]

    parts = [[(x, head + way * y) for x, y in figure.points] for way in (1, -1)]
    parts += [block(0, 0, width / 2), block(0, size.height - 1.5 * width, size.height)]
    return line_through(max(union([*parts, block(width * (1 - _SPINE) / 2, 0, size.height)]), key=area))[0]


def _sole(look: PieceLook, width: float) -> list[Shape]:
    hint = look.brush.studio.game.words("Fold under and glue")
    return look.brush.fitted(hint, Box(0, 0, width, width).grown(-width * 0.14), small_print(6, "#666666")) or []
