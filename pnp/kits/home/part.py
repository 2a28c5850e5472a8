"""One PDF of a kit, laid out but not yet written."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pnp.draw.shapes import Page
from pnp.model.catalogue import phrase
from pnp.sheets.cutting import Cuts

Sides = Literal["one", "both", "either"]
"""Whether a sheet must be printed on one side, must be printed on both, or may be either."""

SINGLE_SIDED = phrase("single-sided")
FOLDED = phrase("single-sided, then fold and glue")


@dataclass(frozen=True)
class Part:
    role: str
    title: str
    pages: Sequence[Page]
    print: str = SINGLE_SIDED
    """How to print it. Like `title` it is a phrase: English for the terminal, and translated in the guide."""
    sides: Sides = "one"
    name: str = ""
    """Follows the role in the file's name, where a role has several files."""
    cuts: Sequence[Cuts] = ()
    """One for each sheet, where a machine is to cut them."""

    @property
    def sheets(self) -> int:
        return len(self.pages) if self.sides == "one" else (len(self.pages) + 1) // 2
