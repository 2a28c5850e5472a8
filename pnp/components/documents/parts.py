"""What a document is made of, before it has a size."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pnp.diagnostics import Place
from pnp.draw.geometry import Box, Point
from pnp.draw.shapes import Face
from pnp.draw.text.markup import Span
from pnp.draw.text.style import Align


class Words(NamedTuple):
    spans: tuple[Span, ...]
    place: Place

    @property
    def plain(self) -> str:
        return "".join(span.text for span in self.spans if not span.icon).strip()


@dataclass(frozen=True)
class Heading:
    level: int
    words: Words


@dataclass(frozen=True)
class Paragraph:
    words: Words


@dataclass(frozen=True)
class CodeBlock:
    words: Words


@dataclass(frozen=True)
class ItemList:
    """Bullets, or steps numbered from `start`."""

    items: Sequence[Sequence[Part]]
    start: int | None
    place: Place


@dataclass(frozen=True, eq=False)
class TextTable:
    rows: Sequence[Sequence[Words]]
    """The header first."""
    aligns: Sequence[Align]


@dataclass(frozen=True)
class Callout:
    kind: str
    title: Words
    parts: Sequence[Part]


@dataclass(frozen=True)
class Rule:
    pass


@dataclass(frozen=True)
class ImageFile:
    name: str
    caption: Words


class Figure:
    """What a function in a document gives, to be set where it is printed."""

    def __str__(self) -> str:
        raise ValueError("a figure cannot be part of a text; print it by itself")


@dataclass(frozen=True)
class Illustration(Figure):
    faces: Sequence[Face]
    caption: str = ""
    height: float = 120.0
    stacked: bool = False


@dataclass(frozen=True)
class Diagram(Figure):
    board: str
    caption: str
    height: float


@dataclass(frozen=True)
class Anatomy(Figure):
    """A card with numbered call-outs."""

    face: Face
    parts: Sequence[Box]
    texts: Sequence[str]
    caption: str
    height: float


@dataclass(frozen=True)
class Laid:
    """A component on the table. `at` is its centre."""

    face: Face
    at: Point
    turn: float = 0.0
    count: int = 1
    label: str = ""
    board: str | None = None
    """Its id, if it is a board."""
    space: str | None = None
    """The space of a board that `show_setup` is to move it to."""

    def __str__(self) -> str:
        raise ValueError("put() belongs inside show_setup()")


@dataclass(frozen=True)
class SetupPicture(Figure):
    things: Sequence[Laid]
    caption: str
    height: float


@dataclass(frozen=True)
class Ruled(Figure):
    columns: Sequence[str]
    rows: Sequence[str]
    """With none, it has as many blank rows as fit."""
    total: str
    corner: str
    row_height: float | None


class Component(NamedTuple):
    faces: Sequence[Face]
    name: str
    note: str


@dataclass(frozen=True)
class ComponentList(Figure):
    components: Sequence[Component]


@dataclass(frozen=True)
class Rulings(Figure):
    pass


@dataclass(frozen=True)
class Credits(Figure):
    pass


@dataclass(frozen=True)
class Keywords(Figure):
    pass


@dataclass(frozen=True)
class Turn(Figure):
    """A change in the number of columns, or with no number a new page."""

    columns: int | None = None


@dataclass(frozen=True)
class Placed:
    figure: Figure
    place: Place


Part = Heading | Paragraph | CodeBlock | ItemList | TextTable | Callout | Rule | ImageFile | Placed
