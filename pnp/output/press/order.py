"""An order: the cards in batches of one size, and any other components as pages with bleed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Group, Page, Shape
from pnp.loading.products import Fit
from pnp.model.deck import Card
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.separation import Separation
    from pnp.loading.service import Service

VERSIONS = {"PDF/X-1a": ("PDF/X-1a:2003", "1.4"), "PDF/X-4": ("PDF/X-4", "1.6")}
"""For each standard, the name that a file declares and its version of PDF."""


class OrderedCard(NamedTuple):
    card: Card
    front: Face
    back: Face


class Batch(NamedTuple):
    """Cards that a service makes together."""

    cut: Size
    cards: Sequence[OrderedCard]
    part: str = ""
    """What tells its files from those of other batches, where there are others."""
    role: str = "cards"

    @property
    def copies(self) -> int:
        return sum(each.card.count for each in self.cards)


class OrderedPages(NamedTuple):
    """A board, the pieces or a document."""

    role: str
    part: str
    faces: Sequence[Face]
    how: str
    """How to print it."""


class Item(NamedTuple):
    """One board, tile, piece or page on one of the service's products."""

    role: str
    """Of its front's image."""
    table: str
    """The id of its deck, board or pieces."""
    name: str
    part: str
    """What stands for it in a file name."""
    copies: int
    fit: Fit
    front: Face
    back: Face | None = None


@dataclass(frozen=True)
class Order:
    service: Service
    batches: Sequence[Batch]
    sheets: Sequence[OrderedPages]
    left_out: Mapping[str, str]
    """The parts of the kit that are not in the order: what people call each, by role."""
    press: Separation | None
    """None where the service takes RGB."""
    items: Sequence[Item] = ()


def bled_page(shapes: Sequence[Shape], size: Size, cut: Size, page: Size, *, back: bool = False) -> Page:
    """Shapes of `size` in the middle of `page`, turned where `cut` stands the other way.

    A back turns against its front, so that their tops share an edge of the card.
    """
    turned = (size.width > size.height) != (cut.width > cut.height)
    centred = Group(shapes, -size.width / 2, -size.height / 2)
    placed = Group([centred], page.width / 2, page.height / 2, (270 if back else 90) if turned else 0)
    return Page(page, [placed], Box((page.width - cut.width) / 2, (page.height - cut.height) / 2, *cut))


def split(cards: Sequence[OrderedCard], most: int) -> list[list[OrderedCard]]:
    """The cards in runs of at most `most` copies. A row's copies may straddle two runs."""
    runs: list[list[OrderedCard]] = []
    room = 0
    for each in cards:
        left = each.card.count
        while left:
            if not room:
                runs.append([])
                room = most
            taken = min(left, room)
            runs[-1].append(each._replace(card=replace(each.card, count=taken)))
            left, room = left - taken, room - taken
    return runs
