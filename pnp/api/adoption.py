"""The files of a game folder that prints what a bare spreadsheet prints."""

import csv
import io
import json
import re
from contextlib import suppress
from pathlib import Path

from pnp.diagnostics import PnpError
from pnp.draw.art import SUFFIXES
from pnp.files import inside
from pnp.loading.game import GAME_FILE
from pnp.loading.lists.values import column_key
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
_DECK = """
# The cards are in {file}. To work in a workbook instead, put it in this folder and add file = "NAME.xlsx".
[decks.{key}]
title = {title}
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


def adopt(game: Game, title: str) -> Files:
    """A tidy CSV for each deck, the art, fonts and templates that they use, and a game.toml."""
    size, template = game.request.card_size, game.request.template
    size_line = f"card_size = {toml_text(size)}" if size else '# card_size = "poker"  # or bridge, tarot, "63x88mm"'
    text = _GAME.format(title=toml_text(title), size=size_line)
    own_template = f"template = {toml_text(template or '')}"
    files = _assets(game)
    for deck in game.decks.values():
        key = "unit-cards" if deck.id == UNITS else deck.id
        files[f"{key}.csv"] = _as_csv(deck)
        text += _DECK.format(
            file=f"{key}.csv",
            key=key if re.fullmatch(r"[\w-]+", key, re.ASCII) else toml_text(key),
            title=toml_text(deck.title),
            template=own_template if template else '# template = "plain"  # or party, stats, full-art',
        )
    text += _CHECK.format(deck=toml_text(key), size=deck.size)
    names = [[card.name for card in deck] for deck in game.decks.values()]
    if any("" in row for row in names):
        text += _ALLOW.format(what="cards with no name", code="blank-name")
    if any(len(set(row) - {""}) < len(row) - row.count("") for row in names):
        text += _ALLOW.format(what="cards of the same name", code="duplicate-name")
    return files | {GAME_FILE: text.encode()}


def _as_csv(deck: Deck) -> bytes:
    cards = sorted(deck.cards + deck.left_out, key=lambda card: card.place.line or 0)
    labels = [label if column_key(label) == key or key == BACK else key for key, label in deck.columns]
    rows = [["name", "count", *labels], *([card.name, str(card.count), *card.texts.values()] for card in cards)]
    decimal_comma = any(
        isinstance(value, float) and re.search(r",\d+$", card.texts[key])
        for card in cards
        for key, value in card.fields.items()
    )
    text = io.StringIO()
    csv.writer(text, delimiter=";" if decimal_comma else ",", lineterminator="\n").writerows(rows)
    # Excel takes a CSV for UTF-8 only if it has the byte-order mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _assets(game: Game) -> Files:
    cells = {
        text for deck in game.decks.values() for card in deck.cards + deck.left_out for text in card.texts.values()
    }
    named = [text for text in (*cells, game.request.template or "") if text.lower().endswith((*SUFFIXES, ".toml"))]
    names = [*named, *(f"{folder}/{name}" for name in named for folder in ("art", "templates"))]
    for pattern in ("fonts/**/*.[ot]t[fc]", "fonts/**/*.[OT]T[FC]", "icons/*.svg", "templates/**/*.toml"):
        names += [path.relative_to(game.folder).as_posix() for path in game.folder.glob(pattern)]
    files: Files = {}
    for name in names:
        with suppress(PnpError):  # The new game reports a path that leads outside, as the list did.
            if (path := inside(game.folder, name)).is_file():
                files[path.relative_to(game.folder.resolve()).as_posix()] = path
    return files
