"""Which game to load, and how. A request can be sent to another process; a Game need not be."""

from dataclasses import dataclass

from pnp.diagnostics import BadValue
from pnp.units import parse_length

ART_FITS = ("auto", "cover", "contain")
_MOST_ART_BLEED = 50


@dataclass(frozen=True)
class Request:
    game: str
    """A bundled id, a game folder, a list, or the address of one."""
    variants: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    sheet: str | tuple[str, ...] | None = None
    count_column: str | None = None
    name_column: str | None = None
    encoding: str | None = None
    header: bool = True
    card_size: str | None = None
    template: str | None = None
    art_fit: str | None = None
    art_bleed: float | None = None
    allow: tuple[str, ...] = ()
    lang: str | None = None
    root: str | None = None
    """A folder that a bare list may read, beside its own."""

    @property
    def sheets(self) -> tuple[str, ...]:
        """The sheets asked for, each once. With none, pnp chooses."""
        return (self.sheet,) if isinstance(self.sheet, str) else tuple(dict.fromkeys(self.sheet or ()))


def parse_art_bleed(value: str | float) -> float:
    """Millimetres. Raises BadValue."""
    if not 0 <= (bleed := parse_length(value)) <= _MOST_ART_BLEED:
        raise BadValue(f"a picture's bleed must be 0 to {_MOST_ART_BLEED} mm", "give the bleed on one side, as in 3")
    return bleed
