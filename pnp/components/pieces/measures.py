"""Rulers and arc templates. A ruler's ends and an arc's point and rim are the measure itself."""

import math
from collections.abc import Iterator
from dataclasses import replace

from pnp.components.brush import Brush, banner, heading, small_print, square
from pnp.components.faces import Blank
from pnp.components.pieces.looks import PieceLook
from pnp.components.pieces.printed import Made, Net, flat
from pnp.draw.cut_line import CutLine
from pnp.draw.figures import arc, circle, polyline, sector
from pnp.draw.geometry import Box, Contour
from pnp.draw.shapes import Face, Path, Rect, Shape, Stroke
from pnp.model.colour import WHITE, darkened, mix
from pnp.model.extent import unit_length
from pnp.model.piece import Band, Piece
from pnp.units import Size

_SCALE = 7.6
"""The strip of a ruler that holds its ticks and numbers."""
_NAMED_EVERY = 260
_PARTS = {"in": 8, "cm": 10}


def _spans(piece: Piece) -> Iterator[tuple[Band, float, float]]:
    """Each band, and where it starts and ends in millimetres."""
    unit, start = unit_length(piece.unit), 0.0
    for band in piece.bands:
        yield band, start, band.to * unit
        start = band.to * unit


def _band_colour(brush: Brush, piece: Piece, band: Band, number: int) -> str:
    return brush.colour(band.colour) if band.colour else mix(brush.colour(piece.colour), brush.night, number % 2 * 0.4)


def _two_lines(brush: Brush, label: str, caption: str, box: Box, colour: str, size: float) -> list[Shape]:
    if not (label and caption):
        return brush.words(label or caption, box, heading(size, colour))
    strip = max(2.6, min(box.height * 0.38, size * 0.3))
    above, below = box._replace(height=box.height - strip), Box(box.x, box.bottom - strip, box.width, strip)
    return [*brush.words(label, above, heading(size, colour)), *brush.words(caption, below, small_print(7.5, colour))]


def ruler(look: PieceLook) -> Made:
    """A template takes the place of the bands, under the scale."""
    brush, piece = look.brush, look.piece
    size = Size(piece.reach, piece.extent.width)
    if piece.template:
        own = look.face("template", "", Blank(size))
        face = replace(own, shapes=[*own.shapes, *_scale(brush, piece)])
    else:
        face = flat(size, WHITE, [*_bands(brush, piece, size), *_scale(brush, piece)])
    return Made(face, None, (Net(face, bleeds=bool(piece.template)),))


def _bands(brush: Brush, piece: Piece, size: Size) -> list[Shape]:
    colour = brush.colour(piece.colour)
    named = bool(piece.bands and (piece.label or piece.caption))
    foot = Box(0, size.height - 3.6 * named, size.width, 3.6 * named)
    lane = Box(0, _SCALE, size.width, foot.y - _SCALE)
    shapes: list[Shape] = []
    # The name is repeated along a long ruler, so that each part bears it once the ruler is split.
    repeats = math.ceil(size.width / _NAMED_EVERY)
    stretch = size.width / repeats
    plain = Band(piece.length, piece.label, piece.caption, colour)
    spans = list(_spans(piece)) or [(plain, n * stretch, (n + 1) * stretch) for n in range(repeats)]
    for number, (band, start, end) in enumerate(spans):
        hue, box = _band_colour(brush, piece, band, number), Box(start, lane.y, end - start, lane.height)
        swatch = brush.solid(hue)
        if piece.bands or number == 0:
            patch = box if piece.bands else lane
            shapes += [
                Rect(patch._replace(y=0, height=_SCALE), brush.tint(hue, 0.12)),
                Rect(patch, swatch.fill, swatch.edge),
            ]
        text = Box(box.x + 1, box.y + 0.5, box.width - 2, box.height - 1)
        if number == 0 and piece.icon and box.width > 4 * box.height:
            shapes += brush.icon(piece.icon, square(box.height * 0.6, box.centre[1], box.height * 0.7), swatch.mark)
            text = Box(text.x + box.height, text.y, text.width - 2 * box.height, text.height)
        shapes += _two_lines(brush, band.label, band.caption, text, swatch.mark, min(15, lane.height * 1.35))
    if named:
        swatch = brush.solid(brush.night)
        title = " · ".join(part for part in (piece.label, piece.caption) if part)
        left = banner(6, swatch.mark)._replace(align="left")
        shapes.append(Rect(foot, swatch.fill))
        for n in range(repeats):
            indent = 12 if n else 2
            shapes += brush.words(title, foot._replace(x=n * stretch + indent, width=stretch - indent - 2), left)
    joins = tuple(polyline([(end, lane.y), (end, lane.bottom)])[0] for _, _, end in _spans(piece) if end < size.width)
    return [*shapes, Path(joins, None, Stroke(darkened(colour) if brush.low_ink else WHITE, 0.5))]


def _scale(brush: Brush, piece: Piece) -> Iterator[Shape]:
    unit, parts = unit_length(piece.unit), _PARTS[piece.unit]
    ticks: list[Contour] = []
    for tick in range(1, math.ceil(piece.length * parts)):
        depth = 3.8 if tick % parts == 0 else 2.7 if tick * 2 % parts == 0 else 1.5
        ticks += polyline([(tick * unit / parts, 0), (tick * unit / parts, depth)])
    yield Path(tuple(ticks), None, Stroke(brush.ink, 0.18))
    style = heading(8, brush.ink)
    yield brush.line(piece.unit, 1, 5.6, small_print(6.5, brush.ink)._replace(align="left"))
    for number in range(1, int(piece.length) + 1):
        last = piece.reach - number * unit < 3
        x = piece.reach - 0.8 if last else number * unit
        yield brush.line(str(number), x, 5.6, style._replace(align="right") if last else style)


def arc_template(look: PieceLook) -> Made:
    """Drawn with its point at the left and its middle line level. A template takes the place of washes and words."""
    brush, piece = look.brush, look.piece
    radius, half, unit = piece.reach, piece.angle / 2, unit_length(piece.unit)
    size, colour = Size(radius, 2 * radius * math.sin(math.radians(half))), brush.colour(piece.colour)
    y, strong, swatch = size.height / 2, darkened(colour), brush.solid(colour)
    outline = sector(0, y, radius, -half, piece.angle)
    line = CutLine("drawn", size, outline)
    own = look.face("template", "", Blank(size, line)) if piece.template else None
    shapes: list[Shape] = [*own.shapes] if own else [Path(outline, WHITE)]
    # Without bands the wash fades outwards, as a beam does.
    washes = [(radius * step / 6, brush.tint(colour, 0.3 - step * 0.043)) for step in range(1, 7)]
    spans = list(_spans(piece))
    if spans:
        washes = [(end, brush.tint(_band_colour(brush, piece, b, n), 0.2)) for n, (b, _, end) in enumerate(spans)]
    shapes += [Path(sector(0, y, end, -half, piece.angle), wash) for end, wash in reversed(washes) if not own]
    fine = Stroke(mix(strong, WHITE, 0.45), 0.15)
    shapes += [
        Path(arc(0, y, step * unit, -half, piece.angle), None, fine) for step in range(1, math.ceil(piece.length))
    ]
    shapes += [Path(arc(0, y, end, -half, piece.angle), None, Stroke(strong, 0.5)) for _, _, end in spans]
    shapes += [
        Path(polyline([(0, y), (radius, y)]), None, fine),
        Path(outline, None, Stroke(strong, 0.6 if brush.low_ink else 1.6)),
    ]
    shapes.append(swatch.over(sector(0, y, min(unit * 0.6, radius / 8), -half, piece.angle)))
    spread = math.tan(math.radians(min(half, 40)))
    for step in range(1, math.ceil(piece.length)):
        if step * unit * spread >= 3:
            shapes.append(Path(circle(step * unit, y, 2.2), WHITE, fine))
            shapes.append(brush.line(str(step), step * unit, y, heading(7.5, strong)))
    for band, start, end in () if own else spans:
        near = start + (end - start) * 0.3 if start < end / 3 else start
        box = Box(near + 1, y + 3, (end - near) * 0.9 - 2, min(11, max(near * spread - 4, 5.2)))
        shapes += _two_lines(brush, band.label, band.caption, box, brush.ink, 11)
    shapes += () if own else _arc_title(brush, piece, y, spread, strong)
    face = Face(size, shapes, fingerprint=own.fingerprint if own else "", outline=line)
    return Made(face, None, (Net(face, bleeds=False),))


def _arc_title(brush: Brush, piece: Piece, y: float, spread: float, colour: str) -> Iterator[Shape]:
    """The name above the middle line; below it, unless bands need the room, the icon and the measures."""
    near, far = piece.reach * 0.56, piece.reach * (0.93 if piece.angle <= 45 else 0.86)
    height = min(max(near * spread - 5, 5.2), 16)
    above = Box(near, y - 3 - height, far - near, height)
    measures = f"{piece.angle:g}° · {piece.length:g} {piece.unit}"
    if piece.bands:
        yield from _two_lines(brush, piece.label, piece.caption or measures, above, colour, 18)
        return
    yield from _two_lines(brush, piece.label, piece.caption, above, colour, 22)
    below = above._replace(y=y + 3)
    yield from brush.fitted(measures, below._replace(height=min(height, 6)), heading(11, colour)) or ()
    if piece.icon and height >= 10:
        x = piece.reach * 0.44
        side = min(x * spread * 0.55, piece.reach * 0.16)
        yield from brush.icon(piece.icon, square(x, y - 3 - side / 2, side), colour)
