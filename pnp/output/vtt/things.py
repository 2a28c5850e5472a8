"""What can lie on a table in the browser. Sizes are millimetres, and images are PNG files."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pnp.units import Size


class CardDesign(NamedTuple):
    """One row of a deck."""

    name: str
    front: Path
    back: Path
    copies: int


class Pack(NamedTuple):
    """A deck, or one player's copy of it."""

    id: str
    title: str
    size: Size
    designs: Sequence[CardDesign]
    shape: str = ""
    """The kind of its cards' outline."""
    seat: int | None = None
    face_up: bool = False
    """Stat blocks are looked up, not shuffled and dealt."""


class TableFigure(NamedTuple):
    """A board, or a piece other than a die."""

    name: str
    size: Size
    sides: Sequence[Path]
    copies: int = 1
    turns: bool = False
    """Whether a click turns it round. Otherwise a click turns it over."""
    layer: int = 1


class Die(NamedTuple):
    name: str
    sides: int
    pictures: Sequence[Path] = ()
    """One for each side; none for a plain die."""
    labels: Sequence[str] = ()
    """In place of its numbers."""


class Book(NamedTuple):
    title: str
    size: Size
    pages: Sequence[Path]


class Things(NamedTuple):
    seats: int
    packs: Sequence[Pack]
    boards: Sequence[TableFigure]
    pieces: Sequence[Sequence[TableFigure]]
    """Those that lie together."""
    dice: Sequence[Die]
    books: Sequence[Book]
