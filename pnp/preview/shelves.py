"""What the page shows: shelves of items, each with one or more sides. `shelving.py` fills them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pnp.diagnostics import NOWHERE, Diagnostic, Place
from pnp.draw.shapes import Face
from pnp.model.deck import Card
from pnp.preview.guides import Guides
from pnp.preview.search import searchable


class Side(NamedTuple):
    """One picture of an item."""

    name: str
    """"front" or "back"; a box's "left", "right", "top" or "bottom"; a die's "side-1"; or "net" for what is folded."""
    face: Callable[[], Face | None]
    """A card is laid out only when this is called."""
    guides: Guides
    editable: bool = False
    """Whether a template draws it."""


@dataclass(frozen=True, eq=False)
class ShelfItem:
    """One card, board, piece, box or page."""

    key: str
    """The shelf's id, a slash, and a name that the item keeps from save to save, whatever rows come and go."""
    name: str
    sides: Sequence[Side]
    """The first stands for it in the gallery."""
    count: int = 1
    place: Place = NOWHERE
    last_line: int = 0
    """Where its table ends in game.toml."""
    card: Card | None = None
    table: tuple[str | int, ...] = ()
    """The keys of its table in game.toml, such as ("decks", "ships") or ("boxes", "main"), declared or not."""

    def side(self, name: str) -> Side | None:
        """With no name, the first."""
        return next((side for side in self.sides if name in ("", side.name)), None)

    @cached_property
    def words(self) -> str:
        return searchable("\n".join([self.name, *(map(self.card.shown, self.card.texts) if self.card else ())]))

    def owns(self, found: Diagnostic) -> bool:
        """Whether a diagnostic on one of its lines is about it. Sheets of one workbook share their line numbers."""
        sheet = self.place.detail
        return not sheet or sheet in found.place.detail or 'sheet "' not in found.place.detail


@dataclass(frozen=True, eq=False)
class Shelf:
    id: str
    kind: str
    """"cards", "boards", "pieces", "boxes" or "pages"."""
    title: str
    caption: str
    items: Sequence[ShelfItem]
    revision: int
    """Of the load that made it."""
    optional: bool = False
    """Whether it shows only when it is asked for by its id, as the game does not declare it."""

    @cached_property
    def positions(self) -> dict[str, int]:
        """Of each item, by its key."""
        return {item.key: index for index, item in enumerate(self.items)}
