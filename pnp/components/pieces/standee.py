"""A standee is one strip: a foot, the back upside down, the front, a foot, and a sole that is glued under both feet."""

from pnp.components.brush import Brush, heading, small_print, square
from pnp.components.pieces.printed import Net, cut_out, flat, picture
from pnp.draw.figures import circle, polygon, rounded
from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Group, Path, Rect, Shape, Stroke
from pnp.draw.sigil import sigil
from pnp.model.colour import WHITE, darkened, mix
from pnp.model.piece import Piece
from pnp.units import Size


def standee(brush: Brush, piece: Piece) -> Net:
    width, height = piece.extent
    front = _side(brush, piece, False)
    back = _side(brush, piece, True) if piece.facing else front
    half = width / 2
    head, foot, sole = half + height, half + 2 * height, width + 2 * height
    size = Size(width, sole + width)
    shapes = [
        Group(_foot(brush, piece, False), width, half, 180),
        back.placed(width, head, rotate=180),
        front.placed(0, head),
        Group(_foot(brush, piece, piece.facing), 0, foot),
        Group(_sole(brush, piece), 0, sole),
    ]
    outline = rounded(Box(0, 0, *size), 0)
    face = cut_out(size, outline, shapes, [((0, y), (width, y)) for y in (half, head, foot, sole)])

    def number(copy: int) -> list[Shape]:
        radius = max(2.1, width * 0.095)
        tag = square(radius + 1.2, radius + 1.2, 2 * radius)
        colour = darkened(brush.colour(piece.colour))
        marks = [
            Path(circle(*tag.centre, radius), WHITE, Stroke(colour, 0.2)),
            *brush.words(str(copy), tag.grown(-0.2), heading(radius * 3.2, brush.ink)),
        ]
        return [Group(marks, 0, head), Group(marks, width, head, 180)]

    return Net(face, outline, front, back, number if piece.numbered else None)


def _side(brush: Brush, piece: Piece, behind: bool) -> Face:
    """The back of a figure that faces one way is darker, and says so."""
    size, colour = piece.extent, brush.colour(piece.colour)
    scale = min(size.width / 25.4, size.height / 30)
    panel = Box(0, 0, *size).grown(-1.1 * scale)
    outline, swatch = rounded(panel, (panel.width / 2.6, panel.width / 2.6, scale, scale)), brush.solid(colour)
    caption = brush.studio.game.words("From behind") if behind and size.width >= 18 else piece.caption
    strip = (max(6.4 * scale, 4.6) if piece.label else 0) + (max(2.9 * scale, 2.6) if caption else 0)
    plate = Box(panel.x, panel.bottom - strip, panel.width, strip)
    stage = Box(panel.x, panel.y, panel.width, panel.height - strip)
    ground = WHITE if brush.low_ink else mix(brush.night, colour, 0.12 if behind else 0.55)
    trim = darkened(colour) if brush.low_ink else mix(colour, WHITE, 0.5)
    inside: list[Shape] = [Rect(panel, ground)]
    if (art := picture(brush, piece, stage)) is None:
        (x, y), radius = stage.centre, min(stage.width, stage.height) / 2
        mark = swatch.mark if brush.low_ink else trim if behind else WHITE
        y += radius * 0.04
        inside += [
            sigil(piece.label, x, y, radius * 1.42, mix(ground, trim, 0.45), ground),
            Path(circle(x, y, radius * 0.74), ground if behind else swatch.fill, Stroke(trim, 0.2 * scale)),
            *brush.badge(piece.icon, "" if piece.icon else piece.label[:1], square(x, y, radius * 1.32), mark),
        ]
    inside += [*(art or ()), Rect(plate, swatch.fill, Stroke(trim, 0.2 * scale))]
    text = Box(plate.x + 0.6, plate.y + 0.2, plate.width - 1.2, strip - 0.6)
    note = Box(text.x, text.bottom - max(2.9 * scale, 2.6), text.width, max(2.9 * scale, 2.6))
    name = text._replace(height=text.height - note.height + 0.3) if caption else text
    shapes = [
        Group(inside, clip=outline),
        Path(outline, None, Stroke(trim, 0.3 * scale)),
        *brush.words(piece.label, name, heading(9.5 * scale, swatch.mark)),
        *brush.words(caption, note, small_print(6 * scale, swatch.mark)),
    ]
    return flat(size, WHITE if brush.low_ink else brush.night, shapes)


def _foot(brush: Brush, piece: Piece, pointed: bool) -> list[Shape]:
    """Half of the base, with the figure along its top edge."""
    width, colour = piece.extent.width, brush.colour(piece.colour)
    swatch, half = brush.solid(colour), width / 2
    shapes: list[Shape] = [
        Rect(Box(0, 0, width, half), WHITE if brush.low_ink else brush.night),
        swatch.over(circle(half, 0, half * 0.94)),
        Path(circle(half, 0, half * 0.82), None, Stroke(mix(swatch.fill, swatch.mark, 0.5), 0.15)),
    ]
    if pointed:
        arrow = [(half, half * 0.94), (half * 0.62, half * 0.3), (half, half * 0.44), (half * 1.38, half * 0.3)]
        shapes.append(Path(polygon(arrow), swatch.mark))
    return [Group(shapes, clip=Box(0, 0, width, half))]


def _sole(brush: Brush, piece: Piece) -> list[Shape]:
    width = piece.extent.width
    hint = brush.studio.game.words("Fold under and glue")
    return brush.fitted(hint, Box(0, 0, width, width).grown(-width * 0.14), small_print(6, "#666666")) or []
