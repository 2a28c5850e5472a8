"""Which game to load, and how. A request can be sent to another process; a Game need not be."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Request:
    game: str
    """A bundled id, a game folder or a spreadsheet."""
    variants: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    sheet: str | None = None
    count_column: str | None = None
    name_column: str | None = None
    encoding: str | None = None
    header: bool = True
    card_size: str | None = None
    template: str | None = None
    allow: tuple[str, ...] = ()
    lang: str | None = None
