"""Whether a print service makes a game's cards and boards in their sizes."""

from dataclasses import replace

from pnp.checks.wording import deck_path
from pnp.diagnostics import Report
from pnp.loading.service import Service
from pnp.model.deck import UNITS, Deck
from pnp.model.game import Game
from pnp.units import POINT, Size

_LONGEST_PAGE = 14_400 * POINT


def in_a_size_made(service: Service, game: Game, deck: Deck, report: Report) -> Deck:
    """The deck, with an error where the service lacks its size. Stat blocks move to the nearest card instead."""
    if deck.shape and deck.shape.kind != "rounded" and service.profile.components != "all":
        message = f"the {deck.id} deck has a shape, and {service.title} would cut it as a rectangle"
        place = game.origin.place(*deck_path(deck), "shape")
        report.error("unsupported-size", message, place, "use --service print-shop, or leave the deck out with --only")
        return deck
    if service.makes(deck.card_size):
        return deck
    name, size = _nearest(service, deck.card_size)
    if deck.id == UNITS:
        message = f"{service.title} has no {deck.card_size} card, so the stat blocks go as {name} cards"
        report.note("resized", message, game.origin.place(UNITS, "card_size"))
        return replace(deck, card_size=size)
    place = deck.place if game.bare else game.origin.place("decks", deck.id, "card_size")
    report.error(
        "unsupported-size",
        f"the {deck.id} deck is {deck.card_size}, which {service.title} does not make",
        place,
        f"try --card-size {name}; the sizes on offer are {', '.join(service.card_sizes)}",
    )
    return deck


def check_board_size(service: Service, game: Game, board_id: str, size: Size, report: Report) -> None:
    """A print shop gets each board whole, on one page."""
    if max(service.with_bleed(size)) > _LONGEST_PAGE:
        message = f"the board is {size}, over the limit of {_LONGEST_PAGE:,.0f} mm for a side of a PDF page"
        report.error("limit", message, game.origin.place("boards", board_id), "make it smaller")


def _nearest(service: Service, size: Size) -> tuple[str, Size]:
    """The smallest card on offer that holds `size`, or else the largest, turned as `size` is."""
    offered = sorted(service.card_sizes.items(), key=lambda pair: pair[1].width * pair[1].height)
    roomy = (pair for pair in offered if min(pair[1]) >= min(size) - 1 and max(pair[1]) >= max(size) - 1)
    name, found = next(roomy, offered[-1])
    return name, Size(*sorted(found, reverse=size.width > size.height))
