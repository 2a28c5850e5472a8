"""What a game declares for the validator."""

from typing import Literal

from msgspec import Struct


class FieldRule(Struct, frozen=True, forbid_unknown_fields=True):
    """`[decks.ID.fields.KEY]`: what one column may hold."""

    type: Literal["text", "integer", "number", "dice", "icon", "colour", "art"] = "text"
    required: bool | str = False
    """True, or an expression over the card that says when."""
    min: float | None = None
    max: float | None = None
    choices: tuple[str | int, ...] = ()
    refers_to: str | None = None
    """The id of a deck, or `units`: the cell names one of its cards."""


class Check(Struct, frozen=True, forbid_unknown_fields=True, rename={"holds": "assert"}):
    """`[[checks]]`: an expression that must hold."""

    holds: str
    message: str
    hint: str | None = None
    each: str | None = None
    """The id of a deck, or `units`: check every card of it, as `card`."""
    severity: Literal["error", "warning"] = "error"
