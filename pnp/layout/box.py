"""A tuck box for a deck: one net to cut out, fold and glue."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pnp.diagnostics import counted, fault
from pnp.layout.box_art import BoxArt
from pnp.layout.figures import Outline, arc_steps
from pnp.layout.shapes import Box, Contour, Group, Page, Path, Shape, Step
from pnp.layout.sheets.furniture import CUT, FOLD, LINE_HEIGHT, MARGIN, SCALE_BAR, scale_bar, sheet_label
from pnp.model.deck import Deck
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.layout.studio import Studio

CLEARANCE = 1.5
"""Added to each of the deck's three sides, in mm."""
_SHALLOWEST = 8.0
_BLEED = 2.0
_LANE = LINE_HEIGHT + _BLEED + 0.5


class Net(NamedTuple):
    """From the left: a side, the front, a side, the back (which carries the lid) and a glue tab."""

    width: float
    height: float
    depth: float

    @property
    def tongue(self) -> float:
        return min(8 + 0.3 * self.depth, self.height / 3)

    @property
    def tab(self) -> float:
        return min(12, self.depth - 1)

    @property
    def size(self) -> Size:
        return Size(2 * self.width + 2 * self.depth + self.tab, self.tongue + 2 * self.depth + self.height)

    def walls(self) -> tuple[Box, Box, Box, Box]:
        width, height, depth = self
        top = self.tongue + depth
        return (
            Box(0, top, depth, height),
            Box(depth, top, width, height),
            Box(depth + width, top, depth, height),
            Box(2 * depth + width, top, width, height),
        )


def box_pages(studio: Studio, deck: Deck, paper: Size, thickness: float) -> list[Page]:
    """A page for the deck's box; or, where so deep a box would not fit the paper, for each of the fewest that do."""
    for boxes in range(1, deck.size + 1):
        most = -(-deck.size // boxes)
        depth = max(_SHALLOWEST, most * thickness + CLEARANCE)
        net = Net(deck.card_size.width + CLEARANCE, deck.card_size.height + CLEARANCE, depth)
        if page := next((page for page in (paper, paper.turned()) if _fits(net, page)), None):
            shares = [deck.size // boxes + (number < deck.size % boxes) for number in range(boxes)]
            return [
                _page(studio, deck, net, page, counted(share, "card") + f", box {number} of {boxes}" * (boxes > 1))
                for number, share in enumerate(shares, 1)
            ]
        if depth == _SHALLOWEST:
            break
    message = f"a tuck box for {deck.card_size} cards cannot fit on {paper} paper"
    raise fault("does-not-fit", message, deck.place, "use a larger --paper, or leave out --box")


def _fits(net: Net, page: Size) -> bool:
    return net.size.width <= page.width - 2 * MARGIN and net.size.height <= page.height - 2 * (MARGIN + _LANE)


def _page(studio: Studio, deck: Deck, net: Net, page: Size, holds: str) -> Page:
    art = BoxArt(studio, deck, holds)
    left, front, right, back = net.walls()
    lid = Box(back.x, net.tongue, net.width, net.depth)
    bottom = Box(front.x, front.bottom, net.width, net.depth)
    outline = _outline(net)
    shapes: list[Shape] = [
        Path(outline, art.ground, CUT._replace(colour=art.ground, width=2 * _BLEED, round=True)),
        art.front(front, _notch(net)),
        art.back(back),
        art.strip(left, -90),
        art.strip(right, 90),
        art.strip(lid, 180),
        art.strip(bottom, 0),
        art.glue(Box(back.right, back.y, net.tab, net.height), outline),
        art.glue(bottom._replace(x=back.x), outline),
        Path(_folds(net), None, FOLD._replace(colour=art.fold)),
        Path(outline, None, CUT._replace(colour=art.ink)),
    ]
    x, y = (page.width - net.size.width) / 2, (page.height - net.size.height) / 2
    inside = " × ".join(f"{side:.1f}" for side in net)
    words = f"{studio.game.title} · {deck.title} box · {inside} mm · cut the solid line, fold the dashed lines"
    furniture = [sheet_label(studio, words, x, MARGIN, page.width - x - MARGIN)]
    if x + SCALE_BAR.width <= page.width - MARGIN:
        furniture.append(scale_bar(studio, x, page.height - MARGIN - LINE_HEIGHT))
    return Page(page, [Group(shapes, x, y), *furniture])


def _notch(net: Net) -> float:
    """The radius of the thumb notch, which the tongue must cover from behind."""
    return min(7, net.width / 6, net.tongue * 0.7)


def _outline(net: Net) -> Outline:
    left, front, right, back = net.walls()
    top, foot = front.y, front.bottom
    dust = min(0.45 * net.width, max(10, 0.8 * net.depth), net.depth)
    corner = min(net.tongue - 1, net.width / 3)

    def flap(start: float, end: float, base: float, reach: float, taper: float) -> list[Step]:
        inward = taper if end > start else -taper
        return [(start, base), (start + inward, base + reach), (end - inward, base + reach), (end, base)]

    steps: list[Step] = [
        *flap(left.x, left.right, top, -dust, 2),
        *arc_steps(front.centre[0], top, _notch(net), 180, -180),
        *flap(right.x, right.right, top, -dust, 2),
        (back.x, net.tongue),
        *arc_steps(back.x + 0.5 + corner, corner, corner, 180, 90),
        *arc_steps(back.right - 0.5 - corner, corner, corner, 270, 90),
        (back.right, net.tongue),
        (back.right, top),
        (back.right + net.tab, top + 3),
        (back.right + net.tab, foot - 3),
        *flap(back.right, back.x, foot, net.depth - 1, 0.7),
        *flap(right.right, right.x, foot, dust, 2),
        *flap(front.right, front.x, foot, net.depth, 0),
        *flap(left.right, left.x, foot, dust, 2),
    ]
    return (Contour(tuple(steps), True),)


def _folds(net: Net) -> Outline:
    left, front, right, back = net.walls()
    return (
        *(Contour(((wall.right, wall.y), (wall.right, wall.bottom))) for wall in net.walls()),
        Contour(((left.x, left.y), (front.x, left.y))),
        Contour(((right.x, right.y), (back.right, right.y))),
        Contour(((back.x, net.tongue), (back.right, net.tongue))),
        Contour(((left.x, left.bottom), (back.right, left.bottom))),
    )
