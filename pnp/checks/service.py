"""Whether a print service makes a game's cards and boards in their sizes."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pnp.checks.wording import deck_path
from pnp.diagnostics import Report
from pnp.loading.products import Fit, nearest
from pnp.loading.service import Service
from pnp.model.deck import UNITS, Deck
from pnp.model.game import Game
from pnp.units import POINT, Size

if TYPE_CHECKING:
    from pnp.components.documents.pages import PageFormat

_NEARLY = 0.1
_LONGEST_PAGE = 14_400 * POINT


def in_a_size_made(service: Service, game: Game, deck: Deck, report: Report) -> Deck:
    """The deck, with an error where the service lacks its size. Stat blocks move to the nearest card instead."""
    if product_of_deck(service, deck):
        return deck
    if deck.shape and deck.shape.kind != "rounded" and service.profile.components != "all":
        message = f"the {deck.id} deck has a shape, and {service.title} would cut it as a rectangle"
        if service.profile.products:
            message = f"{service.title} has no product that holds the {deck.id} deck, of {deck.card_size}"
        place = game.origin.place(*deck_path(deck), "shape")
        report.error("unsupported-size", message, place, "use --service print-shop, or leave the deck out with --only")
        return deck
    place = deck.place if game.bare else game.origin.place("decks", deck.id, "card_size")
    if service.makes(deck.card_size):
        confirmed = service.profile.confirmed_sizes
        if confirmed is not None and not service.is_one_of(deck.card_size, confirmed):
            message = f"{service.title} is not confirmed to make cards of {deck.card_size}, nor is that page's size"
            report.add(
                "unconfirmed-size", message, place, "compare the file with the vendor's template before you order"
            )
        return deck
    name, size = _nearest(service, deck.card_size)
    if deck.id == UNITS:
        message = f"{service.title} has no {deck.card_size} card, so the stat blocks go as {name} cards"
        report.note("resized", message, game.origin.place(UNITS, "card_size"))
        return replace(deck, card_size=size)
    report.error(
        "unsupported-size",
        f"the {deck.id} deck is {deck.card_size}, which {service.title} does not make",
        place,
        f"try --card-size {name}; the sizes on offer are {', '.join(service.card_sizes)}",
    )
    return deck


def shape_of_deck(deck: Deck) -> str:
    """As products name shapes. A corner radius leaves a card a rectangle, since a service rounds its own corners."""
    kind = deck.shape and deck.shape.kind
    return "rectangle" if kind in (None, "rounded") else str(kind)


def product_of_deck(service: Service, deck: Deck) -> Fit | None:
    """The tile, chit or shaped card that a deck goes on; None for one that goes as plain cards, or cannot go.

    A rectangle must all but fill its product, as a card with a wide blank margin is not what was designed.
    """
    shape, size = shape_of_deck(deck), deck.card_size
    if shape != "rectangle":
        return nearest(service.fits("tile", "chit", "deck", "mat"), size, shape)
    fit = None if service.makes(size) else nearest(service.fits("tile", "chit", "deck"), size, shape)
    return fit if fit and fit.spare(size) <= _NEARLY * min(size) else None


def product_of_document(service: Service, game: Game, name: str) -> Fit | None:
    """The rulebook goes in the nearest booklet that holds its own page size, where it has one."""
    own = game.document_table(name).page_size if name == "rules" else None
    return (own and nearest(service.fits("booklet"), own, "rectangle")) or service.fit_for(name)


def page_format(service: Service | None, game: Game, name: str) -> PageFormat | None:
    """How a document is typeset for a service's own product; None where it keeps its usual page."""
    if not (service and (fit := product_of_document(service, game, name))):
        return None
    from pnp.components.documents.pages import PageFormat

    return PageFormat(fit.cut, game.document_table(name).margins, 4 if fit.product.kind == "booklet" else 1)


def check_board_size(service: Service, game: Game, board_id: str, size: Size, report: Report) -> None:
    """A print shop gets each board whole, on one page."""
    if service.profile.files == "pdf" and max(service.with_bleed(size)) > _LONGEST_PAGE:
        message = f"the board is {size}, over the limit of {_LONGEST_PAGE:,.0f} mm for a side of a PDF page"
        report.error("limit", message, game.origin.place("boards", board_id), "make it smaller")


def _nearest(service: Service, size: Size) -> tuple[str, Size]:
    """The smallest card on offer that holds `size`, or else the largest, turned as `size` is."""
    offered = sorted(service.card_sizes.items(), key=lambda pair: pair[1].width * pair[1].height)
    roomy = (pair for pair in offered if min(pair[1]) >= min(size) - 1 and max(pair[1]) >= max(size) - 1)
    name, found = next(roomy, offered[-1])
    return name, Size(*sorted(found, reverse=size.width > size.height))
