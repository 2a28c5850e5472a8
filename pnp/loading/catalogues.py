"""Gettext .po files, read into a Catalogue."""

from __future__ import annotations

import gettext
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.model.catalogue import Catalogue
from pnp.model.language import broader
from pnp.resources import TEMPLATES

if TYPE_CHECKING:
    from polib import POFile

BUNDLED = TEMPLATES / "languages"
TWO_FORMS = "nplurals=2; plural=(n != 1);"


def bundled_file(language: str) -> Path | None:
    """pnp's own catalogue for the language, or for a wider one: de serves de-AT."""
    return next((path for tag in broader(language) if (path := BUNDLED / f"{tag}.po").is_file()), None)


@cache
def bundled_catalogue(language: str) -> Catalogue:
    """pnp's own words in the language. It is empty for English, and for a language that pnp lacks."""
    if (path := bundled_file(language)) is None:
        return Catalogue()
    import polib

    return catalogue_of(polib.pofile(str(path), encoding="utf-8"))


def catalogue_of(file: POFile) -> Catalogue:
    """The finished entries that have no context."""
    entries = [entry for entry in file.translated_entries() if not entry.msgctxt]
    return Catalogue(
        {entry.msgid: entry.msgstr for entry in entries if not entry.msgid_plural},
        {e.msgid: [text for _, text in sorted(e.msgstr_plural.items())] for e in entries if e.msgid_plural},
        plural_form(file.metadata.get("Plural-Forms", TWO_FORMS)),
    )


def plural_form(header: str) -> Callable[[int], int]:
    """The function that a Plural-Forms header describes. Raises ValueError where it cannot be read."""
    rule = re.search(r"\bplural\s*=([^;]+)", header)
    # gettext takes only sums and comparisons of n here, so a game's file runs no code.
    return gettext.c2py(rule[1] if rule else "")
