"""Where a shape came from, so that a finding about it can point there."""

from dataclasses import replace

from msgspec import Struct

from pnp.diagnostics import NOWHERE, Diagnostic, Place, clipped
from pnp.draw.geometry import Box
from pnp.model.deck import Card

UNCHECKED = "unchecked"
"""The kind of what the checks of print pass by: a miniature of another component, or a watermark meant to be faint."""


class Source(Struct, frozen=True):
    kind: str
    """The element's type, or UNCHECKED."""
    place: Place = NOWHERE
    """Of the element in its template."""
    element: str | None = None
    """Its id."""
    columns: frozenset[str] = frozenset()
    """The columns of the list that its text or art comes from."""
    box: Box | None = None
    """Where the template puts it."""
    ink: Box | None = None
    """What the lines of a text cover."""
    halo: str | None = None
    """The colour of an outline or a shadow that sets a text off from its ground."""

    def blamed(self, found: Diagnostic, card: Card | None) -> Diagnostic:
        """`found`, pointing at the card's row where a cell is the cause, and at the element otherwise."""
        if self.columns and card and card.place.file:
            columns = [key for key in ("name", *card.texts) if key in self.columns]
            filled = [key for key in columns if key == "name" or card.texts[key]] or ["its text"]
            message = f"{card_label(card)}, {' or '.join(filled[:4])}: {found.message}"
            return replace(found, message=message, place=card.place)
        return found if found.place.file else replace(found, place=self.place)


def card_label(card: Card) -> str:
    """A card as a message names it."""
    return f'"{clipped(card.name, 60)}"' if card.name.strip() else "a card with no name"
