"""Cards, pieces, boards and images, set small on the page."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from pnp.components.documents.flow import Slice, height_of, welded
from pnp.components.documents.look import Look
from pnp.components.documents.parts import Component, Words
from pnp.components.documents.wording import cell_words, lines_of
from pnp.diagnostics import Place
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box
from pnp.draw.placing import placed_art
from pnp.draw.shapes import Face, Group, Path, Shape, Shared, Stroke, Text
from pnp.draw.source import UNCHECKED, Source
from pnp.draw.text.outlines import drawn_letters
from pnp.draw.text.style import SMALLEST
from pnp.model.colour import WHITE, luminance
from pnp.units import INCH, Size

_GAP = 2.5
_SMALL = Source(UNCHECKED)
_TILE = 25.5
"""The least width of one entry in a component list."""
_PEEK = 0.21
"""The share of a card that shows above the next in a stack."""
_FAN = 9.0
"""Degrees between the cards of a fan."""


def _as_picture(shape: Shape, scale: float) -> Shape:
    """Type too small to read becomes outlines, so that searching or hearing the document skips it."""
    if isinstance(shape, Text):
        return drawn_letters(shape, shape.colour) if shape.size * scale < SMALLEST else shape
    if not isinstance(shape, Group | Shared) or (isinstance(shape, Shared) and shape.picture):  # Art has no type.
        return shape
    inner = scale * shape.scale if isinstance(shape, Group) else scale
    children = [_as_picture(child, inner) for child in shape.children]
    if all(new is old for new, old in zip(children, shape.children, strict=True)):
        return shape
    return structs.replace(shape, children=children) if isinstance(shape, Group) else Group(children)


def miniature(look: Look, face: Face, x: float, y: float, scale: float) -> Shape:
    """A face cut to its trim. A card, which has an edge colour, gets round corners and an outline."""
    trim = Box(0, 0, *face.size)
    shapes = [_as_picture(shape, scale) for shape in face.shapes]
    if face.edge is None:
        return Group(shapes, x, y, scale=scale, clip=trim, source=_SMALL)
    outline = face.cut() if face.outline else rounded(trim, min(face.size) * 0.05)
    edge = Stroke(look.palette.muted if luminance(face.edge) > 0.6 else WHITE, 0.18 / scale)
    return Group(
        [Path(outline, WHITE), Group(shapes, clip=outline), Path(outline, None, edge)], x, y, scale=scale, source=_SMALL
    )


def stack(look: Look, faces: Sequence[Face]) -> Face:
    """Cards in a pile, with the top of each showing above the next."""
    widest, tallest = (max(sides) for sides in zip(*(face.size for face in faces), strict=True))
    step = _PEEK * tallest
    shapes = [miniature(look, face, 0, index * step, 1.0) for index, face in enumerate(faces)]
    return Face(Size(widest, tallest + step * (len(faces) - 1)), shapes)


def _row(look: Look, faces: Sequence[Face], width: float, scale: float) -> Iterator[Shape]:
    x = (width - sum(face.size.width * scale + _GAP for face in faces) + _GAP) / 2
    tallest = max(face.size.height for face in faces)
    for face in faces:
        yield miniature(look, face, x, (tallest - face.size.height) * scale, scale)
        x += face.size.width * scale + _GAP


def picture_slices(look: Look, faces: Sequence[Face], caption: Words, width: float, height: float) -> list[Slice]:
    """Faces in even rows at one scale, never above true size, and their caption."""
    widest, tallest = (max(sides) for sides in zip(*(face.size for face in faces), strict=True))
    wanted = min(1.0, min(height, look.tallest) / tallest, width / widest)
    most = max(1, int((width + _GAP) / (min(widest * wanted, max(_TILE - 1.5, widest * wanted / 2.5)) + _GAP)))
    across = math.ceil(len(faces) / math.ceil(len(faces) / most))
    rows = [faces[start : start + across] for start in range(0, len(faces), across)]
    scale = min(wanted, *((width - _GAP * (len(row) - 1)) / sum(face.size.width for face in row) for row in rows))
    slices = [
        Slice(max(face.size.height for face in row) * scale, partial(_row, look, row, width, scale), _GAP)
        for row in rows
    ]
    if caption.spans:
        style = look.style(0.88, look.palette.muted)._replace(italic=True, align="centre", leading=1.22)
        lines = lines_of(look.studio, caption, width, style)
        lines[0].gap = 0.5 * look.em
        for part in (slices[-1], *lines[:-1]):
            part.keep = True
        slices += lines
    if height_of(slices) <= look.tallest:
        return [replace(welded(slices), floats=True)]
    return slices


def image_face(look: Look, name: str, width: float, place: Place) -> Face | None:
    """An image as wide as the column, or as wide as it stays sharp."""
    art = look.studio.art(name, place)
    if art is None:
        return None
    if art.kind == "raster":
        width = min(width, art.width / 300 * INCH)
    size = Size(width, width * art.height / art.width)
    return Face(size, [placed_art(art, Box(0, 0, *size))])


def _fan(look: Look, faces: Sequence[Face], box: Box) -> Iterator[Shape]:
    """Cards are fanned, and other pieces overlap in a row."""
    widest, tallest = (max(sides) for sides in zip(*(face.size for face in faces), strict=True))
    cards = len(faces) > 1 and all(face.edge for face in faces)
    step = 0.3 if cards else 0.8
    spread = 1 + step * (len(faces) - 1) + (0.16 * tallest / widest if cards else 0)
    scale = min(1.0, box.width / (widest * spread), box.height / (tallest * (1.12 if cards else 1)))
    for index, face in enumerate(faces):
        offset = index - (len(faces) - 1) / 2
        small = miniature(look, face, -face.size.width * scale / 2, -face.size.height * scale / 2, scale)
        drop = offset**2 * 0.035 * tallest * scale if cards else 0.0
        yield Group(
            [small], box.centre[0] + offset * step * widest * scale, box.centre[1] + drop, offset * _FAN * cards
        )


def _tiles(look: Look, row: Sequence[Component], left: float, tile: float, place: Place) -> Slice:
    name = look.style(0.92)._replace(bold=True, align="centre", leading=1.15)
    note = look.style(0.84, look.palette.muted)._replace(align="centre", leading=1.18)
    flattest = max(face.size.height / face.size.width for component in row for face in component.faces)
    picture = min(22 * look.zoom, look.tallest / 2, max(8.0, flattest * tile))
    texts = [
        [
            look.studio.block(cell_words(look.studio, text, place).spans, tile - 2, style, place)
            for text, style in ((component.name, name), (component.note, note))
            if text
        ]
        for component in row
    ]

    def draw() -> Iterator[Shape]:
        for index, (component, blocks) in enumerate(zip(row, texts, strict=True)):
            x, y = left + index * tile + 1, picture + 1.2
            yield from _fan(look, component.faces, Box(x + 0.5, 0, tile - 3, picture))
            for block in blocks:
                yield from block.shapes(x, y)
                y += block.height + 0.3

    height = picture + 1.2 + max(sum(block.height + 0.3 for block in blocks) for blocks in texts)
    return Slice(height, draw, 0.8 * look.em, 0.6 * look.em)


def component_slices(look: Look, components: Sequence[Component], width: float, place: Place) -> list[Slice]:
    """A tile for each component, in rows as even as they can be."""
    if not components:
        return []
    across = math.ceil(len(components) / math.ceil(len(components) / max(1, int(width / _TILE))))
    tile = width / across
    rows = [components[start : start + across] for start in range(0, len(components), across)]
    rows = [row[::-1] for row in rows] if look.rtl else rows
    return [_tiles(look, row, (width - tile * len(row)) / 2, tile, place) for row in rows]
