"""What a game declares for the validator."""

from typing import Literal

from msgspec import Struct

from pnp.diagnostics import BadValue, require_allowable
from pnp.model.flaws import Flaws


class FieldRule(Struct, frozen=True, forbid_unknown_fields=True):
    """`[decks.ID.fields.KEY]`: what one column may hold."""

    type: Literal["text", "integer", "number", "dice", "icon", "colour", "art"] = "text"
    required: bool | str = False
    """True, or an expression over the card that says when."""
    min: float | str | None = None
    max: float | str | None = None
    """A number, or an expression over the game and the card."""
    choices: tuple[str | int, ...] = ()
    unique: bool = False
    refers_to: str | None = None
    """The id of a deck, or `units`: the cell names one of its cards."""
    hint: str | None = None
    stat: bool = False
    """True for a unit's text that counts among its numbers, such as a special rule: `balance` swaps it with them."""


class Check(Struct, frozen=True, forbid_unknown_fields=True, rename={"holds": "assert"}):
    """`[[checks]]`: an expression that must hold, a deck's size, one deck's supply of another, or a waiver."""

    holds: str | None = None
    each: str | None = None
    """The id of a deck, or `units`: `holds` is asked of every card of it."""
    deck: str | None = None
    size: int | str | None = None
    min_size: int | str | None = None
    max_size: int | str | None = None
    supplies: str | None = None
    """The id of the deck whose every card needs a match in `deck`."""
    by: str = "name"
    where: str | None = None
    """Narrows the cards of `each` or `deck`."""
    when: str | None = None
    """The check is made only where this holds."""
    allow: str | None = None
    """The code of a warning about something that this game means."""
    message: str | None = None
    hint: str | None = None
    severity: Literal["error", "warning"] = "error"

    def __post_init__(self) -> None:
        flaws = Flaws()
        with flaws.at("allow"):
            if self.allow is not None:
                require_allowable(self.allow)
        flaws.raise_any()
        sized = any(bound is not None for bound in (self.size, self.min_size, self.max_size))
        if sized + sum(kind is not None for kind in (self.holds, self.supplies, self.allow)) != 1:
            raise BadValue("a check does one thing", "give it assert, supplies, allow, or size, min_size and max_size")
        if (sized or self.supplies is not None) and (self.deck is None or self.each is not None):
            raise BadValue('a check of size or supply names its deck with "deck"', 'write deck = "ID", and no "each"')
        if self.holds is not None and self.deck is not None:
            raise BadValue('"deck" does not go with "assert"', 'write each = "ID" to ask it of every card')
        if self.where is not None and self.each is None and self.deck is None:
            raise BadValue('"where" picks cards, and no deck is named', 'add each = "ID", or write "when"')
