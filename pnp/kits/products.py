"""A game's boards, tiles, pieces and documents, each at true size on one of a service's products."""

import math
from collections.abc import Iterator, Sequence
from itertools import product, zip_longest

from pnp.checks.pipeline import Review, role_of
from pnp.checks.service import page_format, product_of_deck, product_of_document, shape_of_deck
from pnp.components.pieces import PrintedPiece
from pnp.diagnostics import Place, counted
from pnp.draw.geometry import Box
from pnp.draw.lines import CUT
from pnp.draw.shapes import Face, Group, Page, Path, Rect, Shape, Shared
from pnp.kits.card_images import slug, with_backs
from pnp.kits.screen_pieces import screen_pieces
from pnp.loading.products import Fit, Product, nearest
from pnp.loading.service import Service
from pnp.model.colour import BLACK, readable_on
from pnp.model.geometry.addresses import address
from pnp.output.press.order import Item
from pnp.resources import shown
from pnp.units import INCH, MAX_BLEED, Size

_FLAT = ("token", "mat", "card")
_PARTS = ((1, 1), (2, 1), (1, 2), (2, 2))
"""Across and down. A board that no product holds is divided among like ones, which lie side by side in play."""
_NOTICED = 1.0
"""Millimetres of product beyond a face that are worth a note."""


def product_items(review: Review, service: Service) -> list[Item]:
    """All that is wanted and goes on a product. What none holds is an error in the review's report."""
    placer, takes = _Placer(review, service), review.purpose.takes
    items = list(placer.decks())
    items += placer.boards() if takes("boards") else ()
    items += placer.pieces() if takes("pieces") else ()
    return items + [item for name in ("reference", "rules") if takes(name) for item in placer.pages(name)]


def product_page(face: Face, fit: Fit, dpi: int, back: bool) -> Page:
    """The face in the middle of its product's image, on its edge colour. One that must be trimmed has its cut line."""
    paper, shape = Size(*(count / dpi * INCH for count in fit.product.pixels)), _shape(face)
    drawn: list[Shape] = [face.placed(bleed=MAX_BLEED)]
    if shape != fit.product.shape:
        drawn.append(Path(face.cut(), None, CUT._replace(colour=readable_on(face.edge) if face.edge else BLACK)))
    centred = Group(drawn, -face.size.width / 2, -face.size.height / 2)
    turn = (270 if back else 90) if fit.turns(face.size, shape) else 0
    return Page(paper, [Rect(Box(0, 0, *paper), face.edge), Group([centred], paper.width / 2, paper.height / 2, turn)])


def _shape(face: Face) -> str:
    return face.outline.kind if face.outline and face.outline.kind != "rounded" else "rectangle"


class _Placer:
    def __init__(self, review: Review, service: Service) -> None:
        self._review, self._service = review, service
        self._game, self._components, self._report = review.game, review.components, review.report

    def decks(self) -> Iterator[Item]:
        for deck in self._review.decks:
            if fit := product_of_deck(self._service, deck):
                place = deck.place if self._game.bare else self._game.origin.place("decks", deck.id)
                self._note(f"the {deck.id} deck", deck.card_size, shape_of_deck(deck), fit, place)
                chosen = {card for card in deck.cards if self._review.purpose.takes(role_of(deck), card)}
                for card, front, back in with_backs(self._components, deck, chosen):
                    part = "-".join(filter(None, [slug(deck.id), f"{card.number:03}", slug(card.name)]))
                    yield Item("card-front", deck.id, card.name, part, card.count, fit, front, back)

    def boards(self) -> Iterator[Item]:
        for key, face in self._components.boards.items():
            place, title = self._game.origin.place("boards", key), self._game.boards[key].title or key
            sizes = {parts: Size(face.size.width / parts[0], face.size.height / parts[1]) for parts in _PARTS}
            fits = ((parts, nearest(self._service.fits("board", "mat"), sizes[parts], "rectangle")) for parts in sizes)
            parts, fit = next((pair for pair in fits if pair[1]), (_PARTS[0], None))
            if fit is None:
                self._too_large(f'the board "{key}"', face.size, place)
            elif parts == _PARTS[0]:
                self._note(f'the board "{key}"', face.size, "rectangle", fit, place)
                yield Item("boards", key, title, slug(key), 1, fit, face)
            else:
                message = (
                    f'no product holds the board "{key}", of {face.size}, so it goes as {math.prod(parts)} × {fit.name}'
                )
                self._report.add("split-order", message, place, "lay them side by side to play")
                for name, part in _divided(face, parts, fit):
                    yield Item("boards", key, f"{title}, {name}", f"{slug(key)}-{name.lower()}", 1, fit, part)

    def pieces(self) -> Iterator[Item]:
        pieces = self._components.pieces
        flat = [each for each in pieces if each.piece.kind in _FLAT]
        for made, seen in zip(flat, screen_pieces(flat), strict=True):
            size, shape, what = made.front.size, _shape(made.front), f'a piece of "{made.id}"'
            place = self._game.origin.place("pieces", made.id)
            if fit := self._card_for(made) or nearest(self._service.fits("chit", "tile", "mat", "board"), size, shape):
                self._note(what, size, shape, fit, place)
                yield Item(
                    "pieces", made.id, seen.title, seen.part, made.count, fit, made.front, made.back or made.front
                )
            else:
                self._too_large(what, size, place)
        yield from self._sheets([each for each in pieces if each.piece.kind not in _FLAT])

    def _card_for(self, made: PrintedPiece) -> Fit | None:
        """A loose card goes in a deck of its size."""
        service, size = self._service, made.front.size
        name = made.piece.kind == "card" and service.is_one_of(size, service.profile.deck_names)
        if not name or _shape(made.front) != "rectangle":
            return None
        cut = service.cut_for(size)
        return Fit(service.profile.deck_names[name], Product("deck", service.pixels(cut)), cut)

    def _sheets(self, pieces: Sequence[PrintedPiece]) -> Iterator[Item]:
        """Standees, rulers, terrain and dice must be cut and folded by hand, so they go as sheets on mats."""
        from pnp.sheets.grid import Setup
        from pnp.sheets.pieces import piece_sheets

        fit = self._service.fit_for("pieces")
        for made in () if fit else pieces:
            self._too_large(f'a {made.piece.kind} of "{made.id}"', made.front.size, made.place)
        if fit and pieces:
            studio = self._components.studio
            printouts = self._components.attempt(lambda: list(piece_sheets(studio, pieces, Setup(fit.cut))))
            sheets = [pair for each in printouts for pair in zip_longest(each.fronts, each.backs)]
            for number, (one, other) in enumerate(sheets, 1):
                front, back = Face(one.size, one.shapes), Face(other.size, other.shapes) if other else None
                yield Item("pieces", "", f"Sheet {number}, to cut by hand", f"sheet-{number}", 1, fit, front, back)

    def pages(self, name: str) -> Iterator[Item]:
        """A booklet's pages in reading order, each with the number of booklets."""
        fit, path = product_of_document(self._service, self._game, name), self._game.document(name)
        if not (fit and path):
            return
        pages = self._components.document(name, page_format(self._service, self._game, name))
        if len(pages) > (fit.product.most_pages or math.inf):
            message = f"this takes {counted(len(pages), 'page')}, and a {fit.name} has up to {fit.product.most_pages}"
            self._report.error("unsupported-size", message, Place(shown(path)), "shorten it, or give it a larger page")
        copies = self._game.document_table(name).copies
        for number, page in enumerate(pages, 1):
            yield Item(name, name, f"Page {number}", f"{number:02}", copies, fit, Face(page.size, page.shapes))

    def _note(self, what: str, size: Size, shape: str, fit: Fit, place: Place) -> None:
        if shape != fit.product.shape:
            message = f"{what} goes on a {fit.name}, of {fit.cut}, with a line to cut it out by"
            self._report.add("resized", message, place, f"no product near {size} has its shape")
        elif fit.spare(size) > _NOTICED:
            message = f"{what} is {size}, and goes at true size in the middle of a {fit.name}, of {fit.cut}"
            self._report.add("resized", message, place, "make it that size to fill the product")

    def _too_large(self, what: str, size: Size, place: Place) -> None:
        largest = max(
            self._service.fits("chit", "tile", "mat", "board"), key=lambda fit: math.prod(fit.cut), default=None
        )
        hint = f"the largest is {largest.name}, of {largest.cut}; " if largest else ""
        message = f"{self._service.title} has no product that holds {what}, of {size}"
        self._report.error("unsupported-size", message, place, f"{hint}make it smaller, or order the rest with --only")


def _divided(face: Face, parts: tuple[int, int], fit: Fit) -> Iterator[tuple[str, Face]]:
    """Parts as large as the product, which meet at their edges; the board lies in the middle of them all."""
    share = Size(face.size.width / parts[0], face.size.height / parts[1])
    size = fit.cut.turned() if fit.turns(share, "rectangle") else fit.cut
    whole = Shared([Rect(Box(0, 0, *face.size).grown(max(size)), face.edge), face.placed(bleed=MAX_BLEED)])
    x, y = ((count * side - own) / 2 for count, side, own in zip(parts, size, face.size, strict=True))
    for row, column in product(range(parts[1]), range(parts[0])):
        shapes = [Group([whole], x - column * size.width, y - row * size.height)]
        yield address((column, row)), Face(size, shapes, face.edge)
