"""A document's definition."""

from typing import Any

from msgspec import Struct

from pnp.model.extent import require_between
from pnp.model.flaws import Flaws
from pnp.units import parse_length

RULEBOOK, REFERENCE = "rulebook", "reference"
ROLES = {REFERENCE: "reference", RULEBOOK: "rules"}
"""The documents that print without being declared, and their roles. Every other has the role "document"."""


class Document(Struct, frozen=True, forbid_unknown_fields=True):
    """`[documents.ID]`: how ID.md prints."""

    cover: str | None = None
    """The template of a first page of its own."""
    back_cover: str | None = None
    title_block: str | bool | None = None
    """The template at the head of the first page, or false for none. A document with a cover has none by default."""
    title_height: float | str | None = None
    vars: dict[str, Any] = {}
    """For the covers and the title block."""

    def __post_init__(self) -> None:
        flaws = Flaws()
        with flaws.at("title_height"):
            if self.title_height is not None:
                require_between("title_height (mm)", parse_length(self.title_height), 5, 1000)
        flaws.raise_any()
