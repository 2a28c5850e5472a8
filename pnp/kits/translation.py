"""A game's texts as a gettext .po file, merged with the one that its translator has been filling in."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

import polib

from pnp.checks.pipeline import check
from pnp.diagnostics import Diagnostic, PnpError, Report
from pnp.kits.home.choices import Choices
from pnp.kits.home.selection import Selection
from pnp.kits.purposes import home_purpose
from pnp.kits.saving import write_whole
from pnp.loading.catalogues import BUNDLED, bundled_file, po_name, read_po
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.model.language import plural_forms
from pnp.model.translations import OWN_WORDS, Message
from pnp.progress import Progress
from pnp.sheets.grid import Setup
from pnp.units import PAPER_SIZES

_MOST_VARIANTS = 50
_MOST_PLACES = 8
_MOST_COMPARED = 300
_LIKE = 0.7

Key = tuple[str, str]
"""A context, or "", and an original text."""


@dataclass(frozen=True)
class Translated:
    """What `pnp translate` wrote. The numbers count the entries of the game's own texts, but for `own_words_left`."""

    path: Path
    done: int
    stale: int
    """Marked fuzzy: the original has changed, so the translation does not print until it is confirmed."""
    left: int
    obsolete: int
    own_words_left: int
    documents_left: tuple[str, ...]
    """The Markdown files that are still to be written."""
    diagnostics: tuple[Diagnostic, ...]

    def to_json(self) -> dict[str, object]:
        numbers = {key: getattr(self, key) for key in ("done", "stale", "left", "obsolete", "own_words_left")}
        found = [each.to_json() for each in self.diagnostics]
        return {"path": str(self.path), **numbers, "documents_left": list(self.documents_left), "diagnostics": found}


def write_translation(game: Game, progress: Progress | None) -> Translated:
    """Writes or updates the .po file of the language in force. Raises PnpError, and writes nothing, for errors."""
    review = check(game, home_purpose(game, Choices(Setup(PAPER_SIZES["a4"])), Selection(), strict=False), progress)
    found = [each for each in review.diagnostics if each.severity == "error" or "translation" in each.code]
    Report(found).raise_errors()
    file = read_po(game, game.language)
    file = _new_file(game) if file is None else file
    forms = _number_of_forms(file)
    _merge(file, [*_entries(game, _messages(game)), *_own_words(game, forms)])
    path = game.files.path(po_name(game, game.language))
    file.wrapwidth = 0  # A wrapped comment would no longer name its cell.
    file.header = re.sub(r"(?m)^(?=[,:])", " ", file.header)  # polib would write these comments as flags or places.
    write_whole(path, str(file).encode())
    texts = [entry for entry in file if entry.msgctxt != OWN_WORDS and not entry.obsolete]
    done, stale = sum(entry.translated() for entry in texts), sum(entry.fuzzy for entry in texts)
    own = sum(entry.msgctxt == OWN_WORDS and not (entry.obsolete or entry.translated()) for entry in file)
    documents = (document for name in game.document_names if game.original and (document := game.document(name)))
    left = tuple(f"{each.stem}.{game.language}.md" for each in documents if "." not in each.stem)
    return Translated(
        path, done, stale, len(texts) - done - stale, len(file.obsolete_entries()), own, left, tuple(found)
    )


def _messages(game: Game) -> Iterator[Message]:
    """All that has printed, and what the playable variants put in the same columns, parameters and parts."""
    printed = [message for message in game.translations or () if message.use.printed]
    yield from printed
    columns = {(each.deck, each.context) for each in printed if each.card is not None}
    parameters = {each.place for each in printed} & {game.origin.place("parameters", key) for key in game.params}
    for name in [name for name, variant in game.variants.items() if variant.playable][:_MOST_VARIANTS]:
        try:
            other = read_game(replace(game.request, variants=(name,)))
        except PnpError:
            continue  # `validate` reports a variant that cannot be loaded.
        for each in other.translations or ():
            if each.use.printed or (each.deck, each.context) in columns or each.place in parameters:
                yield each


def _entries(game: Game, messages: Iterable[Message]) -> Iterator[polib.POEntry]:
    """One for each text in each context, in the order of the game's files. Its comment says whose text it is."""
    alike: dict[Key, list[Message]] = {}
    for message in sorted(
        messages, key=lambda each: (each.card is not None, each.place.file or "", each.place.line or 0)
    ):
        if message.needed or message.translation:
            alike.setdefault((message.context, message.text), []).append(message)
    for (context, text), group in alike.items():
        notes = list(dict.fromkeys(each.key for each in group if each.card is not None))[:_MOST_PLACES]
        if any(each.card is None and ("{{" in text or "{%" in text) for each in group):
            notes.append("Translate the words, and leave the names inside {{ }} and {% %} as they are.")
        sources = [each.translation for each in group if each.translation and each.translation.source]
        if overrules := len(sources) == len(group):
            notes.append(f"From {sources[0].source}, which comes first: change it there.")
        places = dict.fromkeys(_reference(game, each) for each in group if each.place.file)
        yield polib.POEntry(
            msgctxt=context or None,
            msgid=text,
            msgstr=sources[0].text if overrules else "",
            comment="\n".join(" ".join(note.split()) for note in notes),
            occurrences=list(places)[:_MOST_PLACES],
        )


def _reference(game: Game, message: Message) -> tuple[str, str]:
    """A space would part one reference from the next."""
    name = Path(os.path.relpath(str(message.place.file), game.folder)).as_posix()
    return "_".join(name.split()), str(message.place.line or "")


def _own_words(game: Game, forms: int) -> Iterator[polib.POEntry]:
    """pnp's catalogue, to correct; or for a language that pnp lacks, its messages alone, to supply."""
    if game.language.partition("-")[0] == "en":
        return
    shipped = bundled_file(game.language)
    for entry in polib.pofile(str(shipped or BUNDLED / "de.po"), encoding="utf-8"):
        plurals = entry.msgstr_plural if shipped else {}
        yield polib.POEntry(
            msgctxt=OWN_WORDS,
            msgid=entry.msgid,
            msgid_plural=entry.msgid_plural,
            msgstr=entry.msgstr if shipped else "",
            msgstr_plural={n: plurals.get(n, "") for n in range(forms)} if entry.msgid_plural else {},
            comment="Model-translated, unless you have corrected it." if shipped else "",
        )


def _new_file(game: Game) -> polib.POFile:
    file = polib.POFile()
    file.header = "Fill in each msgstr. Take the fuzzy mark off an entry once its translation suits the new original."
    file.metadata = {
        "Project-Id-Version": game.id,
        "PO-Revision-Date": "",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": game.language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plural_forms(game.language),
    }
    return file


def _number_of_forms(file: polib.POFile) -> int:
    number = file.metadata.get("Plural-Forms", "").partition("nplurals=")[2][:1]
    return int(number) if number and number in "123456" else 2


def _key(entry: polib.POEntry) -> Key:
    return entry.msgctxt or "", entry.msgid


def _has_work(entry: polib.POEntry) -> bool:
    return bool(entry.msgstr or any(entry.msgstr_plural.values()))


def _merge(file: polib.POFile, wanted: list[polib.POEntry]) -> None:
    """Keeps each translation with its comments and flags. One whose original has gone is fuzzy, or else obsolete."""
    old = {_key(entry): entry for entry in sorted(file, key=lambda each: (not each.obsolete, _has_work(each)))}
    keys = set(map(_key, wanted))
    gone = {key: entry for key, entry in old.items() if key not in keys and (_has_work(entry) or entry.tcomment)}
    recent = [entry for entry in gone.values() if _has_work(entry) and not entry.obsolete]
    spent = set()
    for entry in wanted:
        if (earlier := old.get(_key(entry))) is not None:
            _carry_over(earlier, entry)
        elif not _has_work(entry) and (earlier := _forerunner(entry, recent, old)) is not None:
            _carry_over(earlier, entry)
            was = entry.previous_msgid or earlier.msgid
            stale = was != entry.msgid  # The rewording may have been undone.
            entry.previous_msgid = was if stale else None
            entry.flags = ["fuzzy"] * stale + [flag for flag in entry.flags if flag != "fuzzy"]
            spent.add(_key(earlier))
    for entry in gone.values():
        entry.obsolete, entry.occurrences, entry.comment = True, [], ""
    file[:] = [*wanted, *(entry for key, entry in gone.items() if key not in spent)]
    file.metadata["Content-Type"] = "text/plain; charset=UTF-8"


def _carry_over(earlier: polib.POEntry, entry: polib.POEntry) -> None:
    """What a column or game.toml gives is what prints, so a translation that it displaces is kept as a comment."""
    entry.tcomment = earlier.tcomment
    if entry.msgstr and entry.msgctxt != OWN_WORDS:
        if earlier.msgstr not in ("", entry.msgstr):
            entry.tcomment = f"{entry.tcomment}\nWas: {earlier.msgstr}".strip()
    elif _has_work(earlier) and bool(earlier.msgid_plural) == bool(entry.msgid_plural):
        entry.msgstr, entry.msgstr_plural = earlier.msgstr, dict(earlier.msgstr_plural)
        entry.flags, entry.previous_msgid = list(earlier.flags), earlier.previous_msgid if earlier.fuzzy else None


def _forerunner(
    entry: polib.POEntry, recent: list[polib.POEntry], old: dict[Key, polib.POEntry]
) -> polib.POEntry | None:
    """The translated entry of the same cell before it was reworded, or else one that reads much the same."""
    cells = {note for note in entry.comment.splitlines() if note.endswith(f"].{entry.msgctxt}")}
    candidates = [each for each in recent if each.msgctxt == entry.msgctxt]
    if undone := [each for each in candidates if each.fuzzy and each.previous_msgid == entry.msgid]:
        return undone[0]
    same_cell = [each for each in candidates if not cells.isdisjoint(each.comment.splitlines())]
    texts = [each.msgid for each in (same_cell or candidates)[:_MOST_COMPARED]]
    near = get_close_matches(entry.msgid, texts, 1, 0 if same_cell else _LIKE)
    return old[entry.msgctxt or "", near[0]] if near else None
