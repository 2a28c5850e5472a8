"""The picture that stands for a release on a download page."""

from itertools import chain, islice, zip_longest

from pnp.components.brush import Brush, banner, heading, small_print
from pnp.components.whole import Components
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box
from pnp.draw.placing import placed_art
from pnp.draw.shapes import Face, Group, Page, Path, Rect, Shape, Stroke
from pnp.model.colour import mix, readable_on
from pnp.units import Size

LONGER_SIDE = 1260
"""Pixels. The drawn cover is twice the 630 × 500 that itch.io suggests."""

_SIZE = Size(252, 200)
_FAN = 5
_SLOT = Size(70, 92)


def cover_page(components: Components) -> Page:
    """The picture that `[release]` names, whole; or the title over a fan of the game's components."""
    studio, game = components.studio, components.studio.game
    place = game.origin.place("release", "cover")
    if game.release.cover and (art := studio.art(game.release.cover, place)):
        studio.gallery.decode(studio.report, components.progress)
        size = Size(*(side * _SIZE.width / max(art.width, art.height) for side in (art.width, art.height)))
        return Page(size, [placed_art(art, Box(0, 0, *size))])
    brush = Brush(studio, place, reduced=True)
    ground, whole = brush.night, Box(0, 0, *_SIZE)
    strong = readable_on(ground)
    fine = mix(strong, brush.colour("highlight"), 0.7)
    facts = " · ".join(filter(None, [game.for_players, game.words("Print and play")]))
    shapes: list[Shape] = [
        Rect(whole.grown(1), ground),
        Path(rounded(whole.grown(-6), 3), None, Stroke(fine, 0.5)),
        *brush.words(game.title, Box(16, 13, 220, 30), heading(60, strong)),
        *brush.words(game.subtitle, Box(22, 44, 208, 16), small_print(19, strong)),
        *brush.words(facts, Box(16, 179, 220, 10), banner(15, fine)),
    ]
    faces = _shown(components)
    offsets = [at - (len(faces) - 1) / 2 for at in range(len(faces))]
    for offset, face in sorted(zip(offsets, faces, strict=True), key=lambda pair: -abs(pair[0])):
        shapes.append(_in_fan(face, offset, fine))
    return Page(_SIZE, shapes)


def _shown(components: Components) -> list[Face]:
    """Cards from each deck in turn; with too few of those, tiles, boards and pieces too."""
    lists = components.studio.game.lists.values()
    turns = zip_longest(*(components.cards(deck)[:_FAN] for deck in lists))
    fronts = (each.front for turn in turns for each in turn if each)
    cards = sorted(fronts, key=lambda face: face.outline is not None and face.outline.kind != "rounded")
    pieces = {each.id: each.front for each in reversed(components.pieces) if each.piece.kind != "ruler"}
    return list(islice(chain(cards, components.boards.values(), reversed(pieces.values())), _FAN))


def _in_fan(face: Face, offset: float, edge: str) -> Shape:
    width, height = face.size
    scale = min(_SLOT.width / width, _SLOT.height / height, 2)
    line = face.cut() if face.outline else rounded(Box(0, 0, width, height), 3 / scale)
    drawn: list[Shape] = [
        Path(line, "#ffffff"),
        Group(face.shapes, clip=line),
        Path(line, None, Stroke(edge, 0.4 / scale)),
    ]
    x, y = _SIZE.width / 2 + offset * 36, 112 + 2.8 * offset**2
    return Group([Group(drawn, -width / 2, -height / 2)], x, y, offset * 8, scale)
