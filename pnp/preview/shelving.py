"""A game's components, set out on shelves: one for each deck, the boards, the pieces, the boxes and each document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pnp.components.pieces.printed import BLEED as PIECE_BLEED
from pnp.components.pieces.printed import Net, PrintedPiece
from pnp.components.whole import Components
from pnp.diagnostics import PnpError, Report, counted
from pnp.draw.shapes import Face
from pnp.model.deck import BACK, UNITS, Card, Deck
from pnp.model.document import DOCUMENTS
from pnp.model.piece import SMALL_SAFE_ZONE
from pnp.preview.guides import Guides
from pnp.preview.keys import Row, keys_for
from pnp.preview.shelves import Shelf, ShelfItem, Side

_BLEED = 3.0
"""How much of a card's bleed its picture holds, for the trim guide to stand in."""
_CORNER = 3.0

Maker = Callable[[Shelf | None], Shelf]
"""Makes a shelf, whose items take their keys from an earlier one."""


@dataclass(frozen=True)
class Shelving:
    components: Components
    revision: int

    def makers(self) -> dict[str, Maker]:
        """For each shelf that the game may have, by its id and in the page's order."""
        game = self.components.studio.game
        decks = {f"deck:{deck.id}": partial(self._deck, deck) for deck in game.lists.values()}
        documents = {_document_id(name): partial(self._document, name) for name in game.document_names}
        return {**decks, "boards": self._boards, "pieces": self._pieces, **documents, "boxes": self._boxes}

    def _deck(self, deck: Deck, earlier: Shelf | None) -> Shelf:
        layout, shelf_id = self.components.layouts[deck], f"deck:{deck.id}"
        front, back = (
            Guides(Face(deck.card_size, (), outline=line), _BLEED, self.components.studio.safe, _CORNER)
            for line in (layout.outline, layout.outline and layout.outline.mirrored)
        )
        known = [(item.key, row_of(item.card)) for item in (earlier.items if earlier else ()) if item.card]
        items = []
        for key, card in zip(keys_for(shelf_id, [*map(row_of, deck)], known), deck, strict=True):
            sides = [Side("front", partial(layout.front, card), front, True)]
            if deck.back or card.texts.get(BACK):
                sides.append(Side("back", partial(layout.back, card), back, True))
            items.append(ShelfItem(key, card.shown("name"), sides, card.count, card.place, 0, card, deck.path))
        amount = counted(deck.size, "stat block" if deck.id == UNITS else "card")
        designs = f" in {counted(len(items), 'design')}" * (deck.size != len(items))
        return Shelf(shelf_id, "cards", deck.title, f"{amount}{designs} · {deck.card_size}", items, self.revision)

    def _boards(self, _earlier: Shelf | None) -> Shelf:
        boards, faces = self.components.studio.game.boards, self.components.boards
        items = [
            self._declared(f"boards/{key}", ("boards", key), boards[key].title or key, [_side("front", face)])
            for key, face in faces.items()
        ]
        caption = " · ".join(str(face.size) for face in faces.values())
        return Shelf("boards", "boards", "Boards", caption, items, self.revision)

    def _pieces(self, _earlier: Shelf | None) -> Shelf:
        groups = self.components.studio.game.piece_items
        pieces = [made for made in self.components.pieces if made.number in (None, 1)]
        rows = [Row(f"{made.id}:{made.piece.label}" if groups.get(made.id) else made.id) for made in pieces]
        items = [
            self._declared(key, ("pieces", made.id), made.piece.label or made.id, self._sides(made), made.piece.count)
            for key, made in zip(keys_for("pieces", rows), pieces, strict=True)
        ]
        total = counted(sum(piece.count for piece in items), "piece")
        return Shelf("pieces", "pieces", "Pieces", total, items, self.revision)

    def _sides(self, made: PrintedPiece) -> list[Side]:
        net, safe = made.nets[0], made.piece.safe_zone(self.components.studio.safe)
        faces = {f"side-{number}": face for number, face in enumerate(made.sides, 1)}
        faces = faces or {"front": made.front, **({"back": made.back} if made.back else {})}
        bleed = max(safe, PIECE_BLEED)
        sides = [_side(name, face, bleed, safe) for name, face in faces.items() if face.drawn_by or made.sides]
        is_flat = sides and net.face is made.front and not net.folds
        return sides if is_flat else [_net(net, PIECE_BLEED), *sides]

    def _boxes(self, _earlier: Shelf | None) -> Shelf:
        """As `build --box` makes them. Those that the game does not declare cannot be its fault."""
        from pnp.components.box import BLEED, boxes_of
        from pnp.kits.home.choices import CARD_THICKNESS
        from pnp.sheets.boxes import box_sheets
        from pnp.sheets.grid import Setup

        studio, items = self.components.studio, []
        optional = not studio.game.boxes
        studio = studio.reporting_to(Report()) if optional else studio
        for contents in boxes_of(studio):
            try:
                sheets = box_sheets(studio, contents, Setup(self.components.paper), CARD_THICKNESS)
            except PnpError as error:
                studio.report.extend(error.diagnostics)
                continue
            printed = sheets[0].box
            sides = [_net(printed.net, BLEED)]
            sides += [_side(name, face, BLEED, SMALL_SAFE_ZONE) for name, face in printed.panels.items()]
            key, name = f"boxes/{contents.id}", f"{contents.title} box"
            table = ("boxes", contents.id)
            items.append(
                ShelfItem(key, name, sides, table=table) if optional else self._declared(key, table, name, sides)
            )
        caption = "pnp build --box prints them"
        return Shelf("boxes", "boxes", "Tuck boxes", caption, items, self.revision, optional)

    def _document(self, name: str, _earlier: Shelf | None) -> Shelf:
        shelf_id, pages = _document_id(name), self.components.document(name)
        items = [
            ShelfItem(
                f"{shelf_id}/{number}", f"Page {number}", [_side("front", Face(page.size, page.shapes), cut=False)]
            )
            for number, page in enumerate(pages, 1)
        ]
        game, paper = self.components.studio.game, self.components.paper
        size, copies = pages[0].size if pages else paper, game.document_table(name).copies
        caption = f"{counted(len(items), 'page')} of {'A4' if size == paper else size}"
        caption += f" · {copies} copies" * (copies > 1)
        return Shelf(shelf_id, "pages", str(game.document_title(name)), caption, items, self.revision)

    def _declared(
        self, key: str, table: tuple[str, str], name: str, sides: Sequence[Side], count: int = 1
    ) -> ShelfItem:
        origin = self.components.studio.game.origin
        last = max((line for path, line in origin.lines.items() if path[:2] == table), default=0)
        return ShelfItem(key, name, sides, count, origin.place(*table), last, None, table)


def row_of(card: Card) -> Row:
    return Row(card.name, tuple(filter(None, card.texts.values())))


def _document_id(name: str) -> str:
    return name if name in DOCUMENTS else f"document:{name}"


def _side(name: str, face: Face, bleed: float = 0.0, safe: float = 0.0, cut: bool = True) -> Side:
    return Side(name, lambda: face, Guides(face, bleed, safe, is_cut=cut), face.drawn_by is not None)


def _net(net: Net, bleed: float) -> Side:
    """As it prints, with the lines to cut and fold by."""
    bleed *= net.bleeds
    shapes = [net.face.placed(bleed=bleed), *net.fold_lines(), *net.cut_lines()]
    return _side("net", replace(net.face, shapes=shapes, drawn_by=None), bleed)
