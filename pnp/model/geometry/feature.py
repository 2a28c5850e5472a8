"""What may stand on a board."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from pnp.model.extent import require_between
from pnp.model.flaws import Flaw

Point = tuple[float, float]

T = TypeVar("T")

MAX_SEATS = 20


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of a board's legend: how a space looks, and what it means."""

    name: str = ""
    """For the rules, and for the board's key."""
    label: str = ""
    """The words that print on it."""
    icon: str | None = None
    """An icon's name."""
    colour: str | None = None
    """A theme's colour, or "#rrggbb"."""
    start: int | None = None
    """The seat or side that starts here, from 1."""
    goal: bool = False
    """True where the game is won."""
    blocked: bool = False
    """True where nothing may enter."""
    deck: str | None = None
    """The id of the deck that the space draws from."""
    art: str | None = None
    """A picture that fills the space."""
    template: str | None = None
    """Draws the space in place of pnp's own look."""
    vars: dict[str, Any] = {}
    """Variables for its template."""

    def __hash__(self) -> int:
        return hash((self.name, self.label, self.icon, self.colour, self.start))

    def __post_init__(self) -> None:
        if self.start is not None:
            require_between("start", self.start, 1, MAX_SEATS)


class Mark(Feature, frozen=True, kw_only=True):
    """A feature placed by its address: a space or a block on a grid, a point on an open table."""

    at: str | Point
    """An address such as "C5", a block such as "A1:C5", or on an open table [x, y]."""
    size: float | Point = 0.0
    """On an open table: a diameter, or a width and a depth."""


class Emblem(Struct, frozen=True, forbid_unknown_fields=True):
    """A medallion over a block of a grid. It is there for the eye alone."""

    at: str
    """A block, as in "B2:D4"."""
    label: str = ""
    """The words that print on it."""
    caption: str = ""
    """A smaller second line."""
    icon: str | None = None
    """An icon's name."""
    colour: str | None = None
    """A theme's colour, or "#rrggbb"."""
    art: str | None = None
    """A picture that fills the block."""
    template: str | None = None
    """Draws the block in place of pnp's own look."""
    vars: dict[str, Any] = {}
    """Variables for its template."""


def by_seat(starts: Mapping[int, Sequence[T]], key: str = "marks") -> tuple[tuple[T, ...], ...]:
    """Each seat's starts, the first seat's first. A skipped seat is a flaw of `key`."""
    for seat in range(1, len(starts) + 1):
        if seat not in starts:
            message = f"seat {max(starts)} has a start but seat {seat} has none"
            raise Flaw(message, "number the starts from 1", key, code="missing-start")
    return tuple(tuple(starts[seat]) for seat in sorted(starts))
