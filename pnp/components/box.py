"""A tuck box: templates on the panels of one net, to cut out, fold and glue."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pnp.components.box_net import BoxNet
from pnp.components.faces import Blank, FaceLayouts
from pnp.components.pieces.printed import Net, folds_within
from pnp.diagnostics import Place
from pnp.draw.cut_line import CutLine, line_through
from pnp.draw.figures import transformed
from pnp.draw.geometry import Box, Point
from pnp.draw.shapes import Face, Group, Rect, Shape
from pnp.draw.text.style import Style
from pnp.model.box import TuckBox
from pnp.model.colour import WHITE
from pnp.model.deck import Deck
from pnp.template.read import OWN
from pnp.units import MAX_BLEED, Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

BLEED = 2.0


class BoxContents(NamedTuple):
    """A box, and the decks that go in it."""

    id: str
    box: TuckBox
    decks: Sequence[Deck]
    title: str
    place: Place
    declared: bool
    """False for the box that a deck gets where the game declares none."""


def boxes_of(studio: Studio) -> list[BoxContents]:
    """The game's declared boxes, or else one for each deck. A box with no card to hold is left out."""
    game = studio.game
    found = [
        BoxContents(key, TuckBox((key,)), [deck], deck.title, deck.place, False) for key, deck in game.decks.items()
    ]
    if game.boxes:
        found = []
        for key, box in game.boxes.items():
            decks = [game.lists[name] for name in box.holds if name in game.lists]
            title = box.title or (decks[0].title if len(decks) == 1 else game.title)
            found.append(BoxContents(key, box, decks, title, game.origin.place("boxes", key), True))
    return [each for each in found if any(deck.size for deck in each.decks)]


class PrintedBox(NamedTuple):
    net: Net
    panels: dict[str, Face]
    """By the names that `BoxNet.panels` gives."""


def lay_out_box(studio: Studio, contents: BoxContents, net: BoxNet, holds: str) -> PrintedBox:
    """`holds` says what goes in it, as in "54 cards"."""
    game, box, first = studio.game, contents.box, contents.decks[0]
    layouts = FaceLayouts(studio, ("boxes", contents.id))
    alone = len(contents.decks) == 1
    own = {
        "title": contents.title,
        "colour": studio.colour(box.colour or (alone and first.colour) or "accent", contents.place),
        "icon": box.icon or (alone and first.icon) or game.icon or "cards",
        **({"art": box.art} if box.art else {}),
        **box.vars,
    }
    offered = {"art": None, "holds": holds, "players": game.for_players, "notch": net.notch}
    panels: dict[str, Face] = {}
    bleeds: list[Shape] = []
    trims: list[Shape] = []
    for name, (area, turn) in net.panels().items():
        key = name if name in ("front", "back") or getattr(box, name, None) else "sides"
        template = getattr(box, key) or f"{OWN}box-{'side' if key == 'sides' else key}"
        size = Size(area.height, area.width) if turn % 180 else Size(area.width, area.height)
        panels[name] = face = layouts.face(template, key, Blank(size), own, {**offered, "panel": name}, contents.place)
        placed = Group([Group(face.shapes, -size.width / 2, -size.height / 2)], *area.centre, turn)
        trims.append(Group([placed] if face.edge else [Rect(area, WHITE), placed], clip=area))
        bleeds.append(Rect(area.grown(BLEED), face.edge) if face.edge else Group([placed], clip=area.grown(BLEED)))
    layouts.check_variables(box.vars.keys() - {"title", "colour", "icon"})
    ground = panels["front"].edge or (WHITE if studio.low_ink else game.colours["border"])
    shapes = [Rect(Box(0, 0, *net.size).grown(MAX_BLEED), ground), *bleeds, *trims]
    outline = CutLine("drawn", net.size, net.outline())
    shapes += [Group([_glue(studio, area) for area in net.glued()], clip=outline.path)]
    edge = ground if all(panel.edge == ground for panel in panels.values()) else None
    return PrintedBox(Net(Face(net.size, shapes, edge, outline=outline), net.folds()), panels)


def _glue(studio: Studio, panel: Box) -> Shape:
    """Bare paper, which takes glue better than ink does."""
    sideways = panel.height > panel.width
    bare = panel._replace(x=panel.x + 1) if sideways else panel._replace(y=panel.y + 1)
    style = Style(7, studio.game.colours["muted"], align="centre", tracking=0.2, upper=True)
    word = studio.label(studio.game.words("Glue"), 0, 1, style)
    return Group([Rect(bare, WHITE), Group([word], *panel.centre, 90 if sideways else 0)])


def in_halves(studio: Studio, whole: Net, net: BoxNet) -> list[Net]:
    """The net parted after the front, where the first half gets a tab like that of the second."""
    from pnp.draw.polygons import area, intersection, union

    face, front = whole.face, net.walls()[1]
    assert face.outline
    seam, (width, height) = front.right, net.size
    tab = [(seam - 1, front.y), (seam, front.y), (seam + net.tab, front.y + 3), (seam + net.tab, front.bottom - 3)]
    tab += [(seam, front.bottom), (seam - 1, front.bottom)]
    glue = _glue(studio, Box(seam, front.y, net.tab, front.height))
    halves = []
    for start, end, tabs in ((0.0, seam, [tab]), (seam, width, [])):
        window: list[Point] = [(start, -1), (end, -1), (end, height + 1), (start, height + 1)]
        line, (x, y) = line_through(max(union([*intersection([face.outline.points], [window]), *tabs]), key=area))
        shapes = list(face.shapes)
        if tabs:
            shapes += [Rect(Box(seam + 1, 0, width, height), WHITE), glue]
        folds = transformed(folds_within(whole.folds, Box(start, 0, end - start + 0.001, height)), -x, -y, 1, 1)
        halves.append(Net(Face(line.size, [Group(shapes, -x, -y)], outline=line), folds))
    return halves
