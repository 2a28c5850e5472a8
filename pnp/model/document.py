"""A document's definition."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from pnp.model.extent import parse_margins, require_between
from pnp.model.flaws import Flaws
from pnp.units import CARD_SIZES, PAPER_SIZES, Size, parse_length, parse_size

DOCUMENTS = {"reference": "reference.md", "rules": "rulebook.md"}
"""The documents that print without being declared, by name. Each name is its role too."""
MAX_DOCUMENTS = 50
MAX_COPIES = 500
PAGE_SIZES = {
    **PAPER_SIZES,
    "a5": Size(148, 210),
    "a6": Size(105, 148),
    "a7": Size(74, 105),
    "half-letter": Size(139.7, 215.9),
    "quarter-letter": Size(107.95, 139.7),
    **CARD_SIZES,
}


def shares_of(paper: Size) -> dict[str, Size]:
    """The pages that fill upright `paper` two and four to a sheet."""
    return {"half": Size(paper.height / 2, paper.width), "quarter": Size(paper.width / 2, paper.height / 2)}


def document_id(name: str) -> str:
    """The id of a document's table, which is the stem of its file: "rulebook" for "rules", and otherwise its name."""
    return DOCUMENTS.get(name, f"{name}.md").removesuffix(".md")


def document_role(name: str) -> str:
    return name if name in DOCUMENTS else "document"


class Document(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """`[documents.ID]`: how ID.md prints."""

    title: str | None = None
    """What the document is, as in "Score pad". By default it is made from the id."""
    size: str | None = None
    """Of a page. By default the paper's, or half of that in a booklet."""
    margin: float | str | tuple[float | str, ...] | None = None
    """One length, two (down, across) or four clockwise from the top."""
    copies: int = 1
    """How many the PDF holds."""
    booklet: bool = False
    """Whether it prints at half size, to fold and staple."""
    one_page: bool | None = None
    """Whether its type is sized to make one page. True by default for the reference sheet alone."""
    footer: bool = True
    """False leaves out its name and page numbers."""
    cover: str | None = None
    """The template of a first page of its own."""
    back_cover: str | None = None
    """The template of a last page of its own."""
    title_block: str | bool | None = None
    """The template at the head of the first page, or false for none. A document with a cover has none by default."""
    title_height: float | str | None = None
    """The height of the title block."""
    vars: dict[str, Any] = {}
    """For the covers and the title block."""

    def __post_init__(self) -> None:
        flaws = Flaws()
        with flaws.at("title_height"):
            if self.title_height is not None:
                require_between("title_height (mm)", parse_length(self.title_height), 5, 1000)
        with flaws.at("copies"):
            require_between("copies", self.copies, 1, MAX_COPIES)
        with flaws.at("size"):
            _ = self.page_size
        with flaws.at("margin"):
            _ = self.margins
        flaws.raise_any()

    @property
    def page_size(self) -> Size | None:
        """Its `size` where no paper is in use, as in an order. A share is then one of A4."""
        return self.size_on(PAPER_SIZES["a4"])

    def size_on(self, paper: Size) -> Size | None:
        """Its `size`, where it has one, when it prints on upright `paper`."""
        return None if self.size is None else parse_size(self.size, shares_of(paper) | PAGE_SIZES)

    @cached_property
    def margins(self) -> tuple[float, ...] | None:
        """Millimetres, clockwise from the top."""
        return None if self.margin is None else parse_margins(self.margin, 200)


class GuideTable(Struct, frozen=True, forbid_unknown_fields=True):
    """`[guide]`: what a game adds to pnp's printing guide."""

    notes: tuple[str, ...] = ()
    """Paragraphs under the list of files. An empty one is left out."""
    title_block: str | None = None
    """The template at the head of the page."""
    title_height: float | str | None = None
    """The height of the title block."""
    vars: dict[str, Any] = {}
    """Variables for the title block."""

    def __post_init__(self) -> None:
        _ = self.document

    @property
    def document(self) -> Document:
        return Document(title_block=self.title_block, title_height=self.title_height, vars=self.vars)
