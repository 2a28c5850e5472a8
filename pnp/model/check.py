"""What a game declares for the validator."""

from typing import Literal

from msgspec import Struct

from pnp.diagnostics import BadValue, require_allowable
from pnp.model.flaws import Flaws


class FieldRule(Struct, frozen=True, forbid_unknown_fields=True):
    """`[decks.ID.fields.KEY]`: what one column may hold."""

    type: Literal["text", "integer", "number", "dice", "icon", "colour", "art"] = "text"
    """The kind of value. text takes anything."""
    required: bool | str = False
    """True, or an expression over the card that says when."""
    min: float | str | None = None
    """The least: a number, or an expression over the game and the card."""
    max: float | str | None = None
    """The most: a number, or an expression over the game and the card."""
    choices: tuple[str | int, ...] = ()
    """The only values allowed."""
    unique: bool = False
    """Whether no two rows may hold the same value."""
    refers_to: str | None = None
    """The id of a deck, or `units`: the cell names one of its cards."""
    hint: str | None = None
    """Why the rule exists, or how to mend a breach."""
    stat: bool = False
    """True for a unit's text that counts among its numbers, such as a special rule: `balance` swaps it with them."""


class Check(Struct, frozen=True, forbid_unknown_fields=True, rename={"holds": "assert"}):
    """`[[checks]]`: an expression that must hold, a deck's size, one deck's supply of another, or a waiver."""

    holds: str | None = None
    """An expression that must hold, written without braces."""
    each: str | None = None
    """The id of a deck, or `units`: the assertion is made of every card of it."""
    deck: str | None = None
    """The id of the deck whose size or supply is checked."""
    size: int | str | None = None
    """How many cards it must have: a number or an expression."""
    min_size: int | str | None = None
    """The fewest cards that it may have."""
    max_size: int | str | None = None
    """The most cards that it may have."""
    supplies: str | None = None
    """The id of the deck whose every card needs a match in `deck`."""
    by: str = "name"
    """The column on which `supplies` matches cards."""
    where: str | None = None
    """Narrows the cards of `each` or `deck`."""
    when: str | None = None
    """The check is made only where this holds."""
    allow: str | None = None
    """The code of a warning about something that this game means."""
    message: str | None = None
    """What is wrong, or why it matters."""
    hint: str | None = None
    """How to mend it."""
    severity: Literal["error", "warning"] = "error"
    """Whether a failure stops a build."""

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
