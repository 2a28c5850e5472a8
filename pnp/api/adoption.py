"""The files of a game folder that prints what a bare list prints, with every choice that was made written down."""

import csv
import io
import json
import re
from contextlib import suppress
from pathlib import Path, PurePosixPath

from pnp.components.roles import is_picture, roles_of
from pnp.diagnostics import NOWHERE, PnpError
from pnp.draw.art import SUFFIXES
from pnp.draw.art_search import ArtSearch
from pnp.loading.game import GAME_FILE
from pnp.loading.lists import ListFile
from pnp.loading.lists.values import column_key
from pnp.loading.web.links import with_scheme
from pnp.loading.web.lock import LOCK_FILE, digest, lock_bytes
from pnp.model.deck import BACK, UNITS, Deck
from pnp.model.game import Game

Files = dict[str, bytes | Path]
"""By path in the folder: the content, or the file to copy."""

_GAME = """\
format = 1
title = {title}
# players = [2, 4]
# theme = "midnight"  # or daylight, parchment
{size}

# The numbers of the rules, which rulebook.md and rules.py can read.
# [parameters]
# hand_size = 5
"""
_BESIDE = (
    "fonts/**/*.[ot]t[fc]", "fonts/**/*.[OT]T[FC]", "templates/**/*.toml",
    "icons/**/*.svg", "icons/**/*.svgz", "icons/**/*.png",
)  # fmt: skip
"""What a list may use without naming its file."""
_OWN_LIST = 'The cards are in {}. To work in a workbook instead, put it in this folder and add file = "NAME.xlsx".'
_WEB_LIST = "Edit the cards at the source. `pnp pull` fetches them into {}."
_DECK = """
# {where}
[decks.{key}]
{keys}
{template}
# back = "sigil-back"  # gives the deck a back, in its colour and with its icon
# colour = "teal"
# icon = "cards"
"""
_CHECK = """
# `pnp validate` says so when an edit changes the deck's size.
# [[checks]]
# deck = {deck}
# size = {size}
"""
_ALLOW = """
# The list had {what}. Without this table, they are an error.
[[checks]]
allow = "{code}"
"""


def toml_text(text: str) -> str:
    return json.dumps("".join(char for char in text if char.isprintable()), ensure_ascii=False)


def adopt(game: Game, title: str, download: ListFile | None = None) -> Files:
    """A game.toml, the lists, and the art, fonts, templates and translations that they use.

    A list on the disk becomes a tidy CSV for each deck. A `download` stays as it came, so that a pull can replace it.
    """
    size = game.request.card_size
    size_line = f"card_size = {toml_text(size)}" if size else '# card_size = "poker"  # or bridge, tarot, "63x88mm"'
    text = _GAME.format(title=toml_text(title), size=size_line)
    files, moved = _assets(game, with_embedded=download is None)
    template = moved.get(game.request.template or "", game.request.template)
    template_line = (
        f"template = {toml_text(template)}" if template else '# template = "plain"  # or playtest, fantasy, modern'
    )
    for deck in game.decks.values():
        key = "unit-cards" if deck.id == UNITS else deck.id
        keys: dict[str, str | bool]
        if download:
            file = (key if len(game.decks) == 1 else game.id) + download.usual_suffix
            files |= {file: download.data, LOCK_FILE: lock_bytes({file: digest(download.data)})}
            keys = {"source": with_scheme(game.request.game), "file": file, **_as_it_was_read(deck)}
        else:
            file, name, count = f"{key}.csv", _header(deck, "name"), _header(deck, "count")
            files[file] = _as_csv(deck, [name, count], moved, keep_keys=bool(template))
            keys = {"name_column": name, "count_column": count}
        values = {"title": deck.title, **keys}
        text += _DECK.format(
            where=(_WEB_LIST if download else _OWN_LIST).format(file),
            key=key if re.fullmatch(r"[\w-]+", key, re.ASCII) else toml_text(key),
            keys="\n".join(
                f"{k} = {toml_text(v) if isinstance(v, str) else str(v).lower()}" for k, v in values.items()
            ),
            template=template_line,
        )
    text += _CHECK.format(deck=toml_text(key), size=deck.size)
    names = [[card.name for card in deck] for deck in game.decks.values()]
    if any("" in row for row in names):
        text += _ALLOW.format(what="cards with no name", code="blank-name")
    if any(len(set(row) - {""}) < len(row) - row.count("") for row in names):
        text += _ALLOW.format(what="cards of the same name", code="duplicate-name")
    for name in game.files.names("*.po"):
        if (language := name.removeprefix(f"{game.id}.")) != name:  # Beside a bare list, de.po is cards.de.po.
            files[language] = game.files.path(name)
    return files | {GAME_FILE: text.encode()}


def _chosen(deck: Deck, what: str) -> str | None:
    return next((choice.chosen for choice in deck.reading.choices if choice.what == what), None)


def _as_it_was_read(deck: Deck) -> dict[str, str | bool]:
    """The keys of a deck's table by which its list is read as the bare list was."""
    reading = deck.reading
    unicode = (reading.encoding or "UTF").upper().startswith("UTF")
    keys = {"sheet": reading.sheet, "encoding": None if unicode else reading.encoding}
    keys |= {"name_column": _chosen(deck, "name"), "count_column": _chosen(deck, "count") or ""}
    known: dict[str, str | bool] = {key: value for key, value in keys.items() if value is not None}
    return known if reading.header else known | {"header": False}


def _header(deck: Deck, what: str) -> str:
    """The list's own header for its names or its counts, or else the plain word."""
    chosen = _chosen(deck, what) if deck.reading.header else None
    other = column_key(_chosen(deck, "count" if what == "name" else "name") or "")
    usable = chosen and chosen.isprintable() and column_key(chosen) not in (other, *{"name", "count"} - {what})
    return chosen if chosen and usable else what


def _as_csv(deck: Deck, headers: list[str], moved: dict[str, str], *, keep_keys: bool) -> bytes:
    """A header stays as it prints, unless that would change a key that a template may name."""
    cards = sorted(deck.cards + deck.left_out, key=lambda card: card.place.line or 0)
    labels = [
        label
        if column_key(label) == key or key == BACK or (column_key(label).endswith(f"_{key}") and not keep_keys)
        else key
        for key, label in deck.columns
    ]
    cells = ([card.name, str(card.count), *card.texts.values()] for card in cards)
    rows = [[*headers, *labels], *([moved.get(text, text) for text in row] for row in cells)]
    decimal_comma = any(
        isinstance(value, float) and re.search(r",\d+$", card.texts[key])
        for card in cards
        for key, value in card.fields.items()
    )
    text = io.StringIO()
    csv.writer(text, delimiter=";" if decimal_comma else ",", lineterminator="\n").writerows(rows)
    # Excel takes a CSV for UTF-8 only if it has the byte-order mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _assets(game: Game, *, with_embedded: bool) -> tuple[Files, dict[str, str]]:
    """The files to copy, and the new name of each that lay outside the list's folder."""
    cards = [card for deck in game.decks.values() for card in deck.cards + deck.left_out]
    texts = {text for card in cards for text in (card.name, *card.texts.values())} | {game.request.template or ""}
    names = sorted(text for text in texts if is_picture(text) or text.lower().endswith(".toml"))
    search, home = ArtSearch(game.files, SUFFIXES), game.folder.resolve()
    names += _with_no_ending(game, search)
    for pattern in _BESIDE:
        names += game.files.names(pattern)
    names += filter(None, [_meant(name, search) for name in names if is_picture(name)])
    found = {}
    for name in names:
        with suppress(PnpError):  # The new game reports a path that leads outside, as the list did.
            embedded = name in game.files.embedded
            if (with_embedded or not embedded) and (path := search.find(name, NOWHERE)):
                found[name] = path
    files: Files = {path.relative_to(home).as_posix(): path for path in found.values() if path.is_relative_to(home)}
    moved = {}
    for name, path in found.items():
        if not path.is_relative_to(home):
            target = PurePosixPath("templates" if path.suffix == ".toml" else "art", path.name)
            while files.setdefault(str(target), path) != path:
                target = target.with_stem(f"{target.stem}-2")
            moved[name] = str(target)
    return files, moved


def _with_no_ending(game: Game, search: ArtSearch) -> list[str]:
    """The cells of the columns of art in which "owl" finds owl.png."""

    def exists(name: str) -> bool:
        with suppress(PnpError, OSError):
            return search.find(name, NOWHERE) is not None
        return False

    texts = {
        card.texts[column.key]
        for deck in game.decks.values()
        for column in roles_of(deck, (), exists).pictures
        for card in deck.cards + deck.left_out
    }
    return sorted(text for text in texts if text and not is_picture(text) and exists(text))


def _meant(name: str, search: ArtSearch) -> str | None:
    """The picture that a misspelt name seems to mean. It comes along, so that mending the cell is enough."""
    with suppress(PnpError, OSError, ValueError):
        if not search.find(name, NOWHERE) and (likely := search.likely(name, NOWHERE)):
            return str(PurePosixPath(name.replace("\\", "/")).with_name(likely))
    return None
