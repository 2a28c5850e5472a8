"""What a release holds."""

import re
from typing import Literal

from msgspec import Struct

from pnp.diagnostics import BadValue, quoted
from pnp.model.extent import require_between
from pnp.model.flaws import Flaws
from pnp.model.language import language_tag
from pnp.units import MAX_BLEED, PAPER_SIZES, parse_length, parse_size

_BYTES = {"kb": 10**3, "mb": 10**6, "gb": 10**9}
_AMOUNT = re.compile(r"([0-9]{1,12}(?:\.[0-9]+)?) ?([kmg]b)?")
_MOST_ITEMS = 50


class Release(Struct, frozen=True, forbid_unknown_fields=True):
    """`[release]`. There is an edition for each paper, in each ink, in each language."""

    papers: tuple[str, ...] = ("a4", "letter")
    """Each as for --paper."""
    inks: tuple[Literal["full", "low"], ...] = ("full", "low")
    """Each as for --ink."""
    languages: tuple[str, ...] | None = None
    """By default, all that the game has."""
    layout: Literal["duplex", "fold", "fronts"] = "duplex"
    """As --layout, for every edition."""
    bleed: str | float = 0.0
    """As --bleed, for every edition."""
    box: bool | None = None
    """Whether every edition has tuck boxes. By default, if the game declares any."""
    cover: str | None = None
    """A picture, in place of the one that is drawn from the game's components."""
    max_size: str | float | None = None
    """As in "20 MB". Pictures are reduced until the zip fits."""

    def __post_init__(self) -> None:
        flaws = Flaws()
        with flaws.at("bleed"):
            require_between("bleed (mm)", parse_length(self.bleed), 0, MAX_BLEED)
        for key in ("papers", "inks", "languages"):
            if (items := getattr(self, key)) is not None and not 1 <= len(items) <= _MOST_ITEMS:
                flaws.add(f"{key} needs 1 to {_MOST_ITEMS} items", "leave the key out for the usual ones", key)
        for paper in self.papers:
            with flaws.at("papers"):
                parse_size(paper, PAPER_SIZES)
        for tag in self.languages or ():
            with flaws.at("languages"):
                language_tag(tag)
        with flaws.at("max_size"):
            _ = self.max_bytes
        flaws.raise_any()

    @property
    def max_bytes(self) -> int | None:
        """A bare number is megabytes, of a million bytes each."""
        if self.max_size is None:
            return None
        found = _AMOUNT.fullmatch(str(self.max_size).strip().lower())
        if not found or not (most := round(float(found[1]) * _BYTES[found[2] or "mb"])):
            raise BadValue(f"{quoted(self.max_size)} is not the size of a file", 'write it as "20 MB"')
        return most
