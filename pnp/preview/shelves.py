"""What the page shows: a shelf for each deck, the boards, the pieces and each document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from pnp.components.whole import Components
from pnp.diagnostics import NOWHERE, Diagnostic, Place, counted
from pnp.draw.shapes import Face
from pnp.model.deck import BACK, UNITS, Card, Deck
from pnp.model.document import DOCUMENTS
from pnp.units import Size

BLEED = 3.0
"""How much of a card's bleed its picture holds, for the trim guide to stand in."""

Side = Callable[[], Face | None]


@dataclass(frozen=True, eq=False)
class ShelfItem:
    """One card, board, piece or page. Its sides are laid out when they are first looked at."""

    name: str
    size: Size
    front: Side
    back: Side | None = None
    count: int = 1
    place: Place = NOWHERE
    last_line: int = 0
    """Where its table ends in game.toml."""
    card: Card | None = None

    @cached_property
    def words(self) -> str:
        return "\n".join([self.name, *(map(self.card.shown, self.card.texts) if self.card else ())]).casefold()

    def owns(self, found: Diagnostic) -> bool:
        """Whether a diagnostic on one of its lines is about it. Sheets of one workbook share their line numbers."""
        sheet = self.place.detail
        return not sheet or sheet in found.place.detail or 'sheet "' not in found.place.detail


@dataclass(frozen=True, eq=False)
class Shelf:
    id: str
    kind: str
    title: str
    caption: str
    items: Sequence[ShelfItem]
    revision: int
    """Of the load that made it."""


def deck_shelf(components: Components, deck: Deck, revision: int) -> Shelf:
    layout = components.layouts[deck]
    items = [
        ShelfItem(
            card.shown("name"),
            deck.card_size,
            partial(layout.front, card),
            partial(layout.back, card) if deck.back or card.texts.get(BACK) else None,
            card.count,
            card.place,
            card=card,
        )
        for card in deck
    ]
    amount = counted(deck.size, "stat block" if deck.id == UNITS else "card")
    designs = f" in {counted(len(items), 'design')}" * (deck.size != len(items))
    return Shelf(f"deck:{deck.id}", "cards", deck.title, f"{amount}{designs} · {deck.card_size}", items, revision)


def board_shelf(components: Components, revision: int) -> Shelf:
    boards = components.studio.game.boards
    items = [
        _declared(components, ("boards", key), boards[key].title or key, face, 1)
        for key, face in components.boards.items()
    ]
    return Shelf("boards", "boards", "Boards", " · ".join(str(board.size) for board in items), items, revision)


def piece_shelf(components: Components, revision: int) -> Shelf:
    items = [
        _declared(components, ("pieces", made.id), made.piece.label or made.id, made.face, made.piece.count)
        for made in components.pieces
        if made.number in (None, 1)
    ]
    total = counted(sum(piece.count for piece in items), "piece")
    return Shelf("pieces", "pieces", "Pieces", f"{total} · cut on solid lines, fold on dashed", items, revision)


def document_shelf(components: Components, name: str, revision: int) -> Shelf:
    items = [
        ShelfItem(f"Page {number}", page.size, partial(Face, page.size, page.shapes))
        for number, page in enumerate(components.document(name), 1)
    ]
    game, size = components.studio.game, next((item.size for item in items), components.paper)
    copies = game.document_table(name).copies
    caption = f"{counted(len(items), 'page')} of {'A4' if size == components.paper else size}"
    shelf_id = name if name in DOCUMENTS else f"document:{name}"
    return Shelf(
        shelf_id,
        "pages",
        str(game.document_title(name)),
        caption + f" · {copies} copies" * (copies > 1),
        items,
        revision,
    )


def _declared(components: Components, path: tuple[str, str], name: str, face: Face, count: int) -> ShelfItem:
    origin = components.studio.game.origin
    last = max((line for key, line in origin.lines.items() if key[:2] == path), default=0)
    return ShelfItem(name, face.size, lambda: face, None, count, origin.place(*path), last)
