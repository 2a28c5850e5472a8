"""A tuck box's definition."""

from typing import Any

from msgspec import Struct

from pnp.model.extent import parse_extent, require_between
from pnp.model.flaws import Flaws
from pnp.units import Size, parse_length

THICKNESSES = (0.05, 5)
"""The least and the most for one card, in millimetres."""

_SLEEVE_MARGIN = 3.0
"""What a sleeve adds to a card's width and height: a poker card's measures 66 × 91 mm to 66.5 × 92 mm."""
_SLEEVE_THICKNESS = 0.25
"""Two layers of film of up to 0.1 mm, and some air."""


class TuckBox(Struct, frozen=True, forbid_unknown_fields=True):
    """`[boxes.ID]`."""

    holds: tuple[str, ...]
    """The ids of decks."""
    title: str = ""
    """By default, that of its one deck, or else the game's."""
    icon: str | None = None
    """By default, that of its one deck, or else the game's."""
    colour: str | None = None
    """By default, that of its one deck, or else the game's."""
    art: str | None = None
    """A picture for the front."""
    sleeves: bool | str = False
    """True for the usual sleeve of its cards, or the size of one."""
    card_thickness: str | float | None = None
    """Of one card as it goes in, with any sleeve."""
    front: str | None = None
    """A template, which may extend box-front."""
    back: str | None = None
    """A template, which may extend box-back."""
    sides: str | None = None
    """A template, which may extend box-side. A side is drawn lying down."""
    top: str | None = None
    """A template in place of that of the sides."""
    bottom: str | None = None
    """A template in place of that of the sides."""
    vars: dict[str, Any] = {}
    """Variables for the templates."""

    def __post_init__(self) -> None:
        flaws = Flaws()
        if not self.holds or len(set(self.holds)) < len(self.holds):
            message = "holds names a deck twice" if self.holds else "it holds nothing"
            flaws.add(message, 'name each deck once, as in holds = ["main"]', "holds")
        with flaws.at("sleeves"):
            self.room_for(Size(0, 0))
        with flaws.at("card_thickness"):
            require_between("the thickness of one card in millimetres", self.thickness(1), *THICKNESSES)
        flaws.raise_any()

    def room_for(self, card: Size) -> Size:
        """What one card takes, in its sleeve if it has one."""
        if not isinstance(self.sleeves, str):
            return Size(*(side + _SLEEVE_MARGIN * self.sleeves for side in card))
        short, long = sorted(parse_extent("sleeves", self.sleeves, 10, 300))
        return Size(long, short) if card.width > card.height else Size(short, long)

    def thickness(self, bare: float) -> float:
        """Of one card as it goes in, where `bare` is that of a card with no sleeve."""
        if self.card_thickness is None:
            return bare + _SLEEVE_THICKNESS * bool(self.sleeves)
        return parse_length(self.card_thickness)
