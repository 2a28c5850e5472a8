"""Gettext .po files, read into a Catalogue."""

from __future__ import annotations

import gettext
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.diagnostics import Place, PnpError, Report, fault, quoted
from pnp.model.catalogue import PLACEHOLDER, Catalogue
from pnp.model.game import Game
from pnp.model.language import TWO_FORMS, broader
from pnp.model.translations import OWN_WORDS, Translation, Translations
from pnp.resources import TEMPLATES, shown

if TYPE_CHECKING:
    from polib import POEntry, POFile

BUNDLED = TEMPLATES / "languages"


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


def catalogue_of(file: POFile, context: str | None = None) -> Catalogue:
    """The finished entries that have the context."""
    entries = [entry for entry in file.translated_entries() if entry.msgctxt == context]
    return Catalogue(
        {entry.msgid: entry.msgstr for entry in entries if not entry.msgid_plural},
        {e.msgid: [text for _, text in sorted(e.msgstr_plural.items())] for e in entries if e.msgid_plural},
        plural_form(file.metadata.get("Plural-Forms", TWO_FORMS)),
    )


def plural_form(header: str) -> Callable[[int], int]:
    """The function that a Plural-Forms header describes. Raises ValueError where it cannot be read."""
    rule = re.search(r"\bplural\s*=([^;]+)", header)
    # gettext takes only sums and comparisons of n here, so a game's file runs no code.
    worked_out = gettext.c2py(rule[1] if rule else "")

    def form(number: int) -> int:
        """-1, which is the last form, where the rule gives none."""
        try:
            return max(-1, worked_out(number))
        except ArithmeticError:
            return -1

    return form


def po_name(game: Game, language: str) -> str:
    """de.po in a game's folder. A bare list shares its folder with others, so its file is cards.de.po."""
    return f"{game.id}.{language}.po" if game.bare else f"{language}.po"


def read_po(game: Game, language: str) -> POFile | None:
    """The game's .po file for exactly this language, if it has one. Raises PnpError where it cannot be read."""
    if (path := game.files.find(po_name(game, language))) is None:
        return None
    import polib

    game.files.read_text(path)  # For its guard, its limit and its message about encodings.
    try:
        file = polib.pofile(str(path), encoding="utf-8")
        form = plural_form(file.metadata.get("Plural-Forms", TWO_FORMS))
        if min(map(form, range(200))) < 0:
            raise ValueError
    except OSError as error:
        line = re.search(r"\(line (\d+)\)", str(error))
        hint = 'each text stands between straight quotes, and a quote inside it is written \\"'
        raise fault("bad-po", "this is not a valid .po file", Place(shown(path), line and int(line[1])), hint) from None
    except UnicodeError:
        raise fault("bad-encoding", "this file is not UTF-8 text", Place(shown(path)), "save it as UTF-8") from None
    except (ValueError, RecursionError):
        hint = f'a language with two forms has "Plural-Forms: {TWO_FORMS}"'
        raise fault("bad-po", "the Plural-Forms of this file cannot be read", Place(shown(path)), hint) from None
    return file


def with_po_files(game: Game, translations: Translations, report: Report) -> Game:
    """Reads the game's .po files for the language in force, wider ones first.

    Its texts go to `translations.filed`, and its corrections to the catalogue. A fuzzy entry is not read.
    """
    words, filed = game.words, {}
    for tag in reversed(broader(game.language)):
        try:
            file = read_po(game, tag)
        except PnpError as error:
            report.extend(error.diagnostics)
            continue
        if file is None:
            continue
        name, entries = shown(game.folder / po_name(game, tag)), file.translated_entries()
        for entry in entries:
            place = Place(name, entry.linenum)
            if entry.msgctxt == OWN_WORDS:
                _check_placeholders(entry, place, report)
            elif not entry.msgid_plural:
                filed[entry.msgctxt or "", entry.msgid] = Translation(entry.msgstr, place)
        own = catalogue_of(file, OWN_WORDS)
        form = own.form if "Plural-Forms" in file.metadata else words.form
        words = Catalogue({**words.texts, **own.texts}, {**words.plurals, **own.plurals}, form)
    translations.filed = filed
    return replace(game, words=words)


def _check_placeholders(entry: POEntry, place: Place, report: Report) -> None:
    """One form of a plural may spell its number out."""
    wanted = set(PLACEHOLDER.findall(entry.msgid))
    for text in entry.msgstr_plural.values() or [entry.msgstr]:
        if odd := (wanted ^ set(PLACEHOLDER.findall(text))) - ({"count"} if entry.msgid_plural else set()):
            message = f"the translation of {quoted(entry.msgid)} differs from it in {{{min(odd)}}}"
            report.add("translation-differs", message, place, "keep each word in braces as it is")
