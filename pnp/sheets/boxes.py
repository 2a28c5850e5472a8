"""Tuck boxes on paper."""

from itertools import product
from typing import NamedTuple

from pnp.components.box import BLEED, BoxContents, PrintedBox, in_halves, lay_out_box
from pnp.components.box_net import CLEARANCE, SHALLOWEST, BoxNet
from pnp.components.pieces.printed import Net
from pnp.diagnostics import fault
from pnp.draw.figures import transformed
from pnp.draw.shapes import Group, Page
from pnp.draw.studio import Studio
from pnp.model.catalogue import Catalogue
from pnp.sheets.cutting import Cuts, between_marks, least_margins, registration
from pnp.sheets.furniture import LINE_HEIGHT, MARGIN, SCALE_BAR, scale_bar, sheet_label
from pnp.sheets.grid import Setup
from pnp.units import Size

_LANE = LINE_HEIGHT + BLEED + 0.5


class BoxSheet(NamedTuple):
    page: Page
    cuts: Cuts
    box: PrintedBox
    """The whole of it, where the sheet holds a half."""


def box_sheets(studio: Studio, contents: BoxContents, setup: Setup, thickness: float) -> list[BoxSheet]:
    """`thickness` is that of a card with no sleeve.

    Where the net would not fit the paper, a declared box prints in two halves, and any other deck is shared among the
    fewest boxes that do fit.
    """
    box, words, cards = contents.box, studio.game.words, sum(deck.printed_size for deck in contents.decks)
    largest = Size(*map(max, zip(*(deck.card_size for deck in contents.decks if deck.size), strict=True)))
    width, height = box.room_for(largest)
    if width < largest.width or height < largest.height:
        place = studio.game.origin.place("boxes", contents.id, "sleeves")
        raise fault("bad-value", f"sleeves of {box.sleeves} cannot hold cards of {largest}", place, "measure one again")
    for boxes in range(1, 2 if contents.declared else cards + 1):
        depth = max(SHALLOWEST, -(-cards // boxes) * box.thickness(thickness) + CLEARANCE)
        net = BoxNet(width + CLEARANCE, height + CLEARANCE, depth)
        whole = _page_for(net.size, setup)
        half = Size(net.width + net.depth + net.tab, net.size.height)
        if page := whole or (_page_for(half, setup) if contents.declared else None):
            sheets = []
            for number in range(1, boxes + 1):
                share = cards // boxes + (number <= cards % boxes)
                printed = lay_out_box(studio, contents, net, _holds(words, share, number, boxes))
                parts = [printed.net] if whole else in_halves(studio, printed.net, net)
                for part, label in zip(parts, _labels(studio, contents, net, len(parts)), strict=True):
                    sheets.append(BoxSheet(*_sheet(studio, part, page, label, setup), printed))
            return sheets
        if depth == SHALLOWEST:
            break
    if contents.declared:
        message = (
            f"a tuck box {depth:.0f} mm deep for {largest} cards cannot fit on {setup.paper} paper, even in halves"
        )
        raise fault(
            "does-not-fit", message, contents.place, "use a larger --paper, or share its decks among more boxes"
        )
    message = f"a tuck box for {largest} cards cannot fit on {setup.paper} paper"
    raise fault("does-not-fit", message, contents.place, "use a larger --paper, or leave out --box")


def _holds(words: Catalogue, share: int, number: int, boxes: int) -> str:
    cards = words("{count} card", "{count} cards", count=share)
    return words("{cards}, box {number} of {total}", cards=cards, number=number, total=boxes) if boxes > 1 else cards


def _labels(studio: Studio, contents: BoxContents, net: BoxNet, parts: int) -> list[str]:
    words, inside = studio.game.words, " × ".join(f"{side:.1f}" for side in net)
    about = words(
        "{deck} box · {size} mm · cut the solid line, fold the dashed lines", deck=contents.title, size=inside
    )
    if parts == 1:
        return [f"{studio.game.title} · {about}"]
    return [f"{words('part {number} of {total}', number=number, total=parts)} · {about}" for number in (1, 2)]


def _page_for(net: Size, setup: Setup) -> Size | None:
    """The paper, turned if it must be."""
    for page, (across, down) in product((setup.paper, setup.paper.turned()), least_margins(setup.cutter, BLEED)):
        if net.width <= page.width - 2 * across and net.height <= page.height - 2 * max(down, MARGIN + _LANE):
            return page
    return None


def _sheet(studio: Studio, net: Net, page: Size, label: str, setup: Setup) -> tuple[Page, Cuts]:
    face = net.face
    x, y = (page.width - face.size.width) / 2, (page.height - face.size.height) / 2
    if setup.cutter == "silhouette":
        furniture = [*registration(page), *between_marks(studio, page, label)]
    else:
        furniture = [sheet_label(studio, label, x, MARGIN, page.width - x - MARGIN)]
        if x + SCALE_BAR.width <= page.width - MARGIN:
            furniture.append(scale_bar(studio, x, page.height - MARGIN - LINE_HEIGHT))
    shapes = [face.placed(bleed=BLEED), *net.fold_lines(), *(() if setup.cutter else net.cut_lines())]
    cuts = Cuts(page, transformed(face.cut(), x, y, 1, 1), transformed(net.folds, x, y, 1, 1))
    return Page(page, [Group(shapes, x, y), *furniture]), cuts
