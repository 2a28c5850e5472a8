"""A deck's tuck box on paper."""

from pnp.components.box import BLEED, CLEARANCE, SHALLOWEST, BoxNet, box_face
from pnp.diagnostics import fault
from pnp.draw.shapes import Group, Page
from pnp.draw.studio import Studio
from pnp.model.catalogue import Catalogue
from pnp.model.deck import Deck
from pnp.sheets.furniture import LINE_HEIGHT, MARGIN, SCALE_BAR, scale_bar, sheet_label
from pnp.units import Size

_LANE = LINE_HEIGHT + BLEED + 0.5


def box_pages(studio: Studio, deck: Deck, paper: Size, thickness: float) -> list[Page]:
    """A page for the deck's box; or, where so deep a box would not fit the paper, for each of the fewest that do."""
    for boxes in range(1, deck.size + 1):
        most = -(-deck.size // boxes)
        depth = max(SHALLOWEST, most * thickness + CLEARANCE)
        net = BoxNet(deck.card_size.width + CLEARANCE, deck.card_size.height + CLEARANCE, depth)
        if page := next((page for page in (paper, paper.turned()) if _fits(net, page)), None):
            shares = [deck.size // boxes + (number < deck.size % boxes) for number in range(boxes)]
            return [
                _page(studio, deck, net, page, _holds(studio.game.words, share, number, boxes))
                for number, share in enumerate(shares, 1)
            ]
        if depth == SHALLOWEST:
            break
    message = f"a tuck box for {deck.card_size} cards cannot fit on {paper} paper"
    raise fault("does-not-fit", message, deck.place, "use a larger --paper, or leave out --box")


def _holds(words: Catalogue, share: int, number: int, boxes: int) -> str:
    cards = words("{count} card", "{count} cards", count=share)
    return words("{cards}, box {number} of {total}", cards=cards, number=number, total=boxes) if boxes > 1 else cards


def _fits(net: BoxNet, page: Size) -> bool:
    return net.size.width <= page.width - 2 * MARGIN and net.size.height <= page.height - 2 * (MARGIN + _LANE)


def _page(studio: Studio, deck: Deck, net: BoxNet, page: Size, holds: str) -> Page:
    x, y = (page.width - net.size.width) / 2, (page.height - net.size.height) / 2
    inside = " × ".join(f"{side:.1f}" for side in net)
    about = studio.game.words(
        "{deck} box · {size} mm · cut the solid line, fold the dashed lines", deck=deck.title, size=inside
    )
    furniture = [sheet_label(studio, f"{studio.game.title} · {about}", x, MARGIN, page.width - x - MARGIN)]
    if x + SCALE_BAR.width <= page.width - MARGIN:
        furniture.append(scale_bar(studio, x, page.height - MARGIN - LINE_HEIGHT))
    return Page(page, [Group(box_face(studio, deck, net, holds).shapes, x, y), *furniture])
