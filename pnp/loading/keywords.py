"""The list of keywords becomes a Glossary, and marks the rules text of every card."""

import re
from dataclasses import replace

from pnp.diagnostics import Report, quoted, suggest
from pnp.loading.lists.words import folded
from pnp.loading.schema import KeywordsTable
from pnp.model.catalogue import PLACEHOLDER
from pnp.model.check import FieldRule
from pnp.model.deck import FLAVOUR_WORDS, RULES_WORDS, Card, Deck
from pnp.model.game import Game
from pnp.model.keywords import KEYWORDS, Glossary, Keyword
from pnp.model.wording import printed, shown

MAX_KEYWORDS = 1000
_LONGEST = 80
_PROSE = 40
"""Letters. A column with a longer cell holds sentences."""


def with_keywords(game: Game, spec: KeywordsTable, report: Report) -> Game:
    table = game.tables.get(KEYWORDS)
    if table is None or not table.cards:
        return game
    if len(table.cards) > MAX_KEYWORDS:
        report.error("limit", f"there are more than the limit of {MAX_KEYWORDS:,} keywords", table.place, "use fewer")
        return game
    keys = [column.key for column in table.columns]
    if "reminder" not in keys and (others := [key for key in keys if key not in ("icon", "also")]):
        message = f'the list of keywords has no column "reminder", so "{others[0]}" does not print'
        report.warning("missing-column", message, table.place, 'head the column of reminders "reminder"')
    columns = {key: _rules_columns(deck, spec) for key, deck in game.lists.items()}
    known = dict.fromkeys(column.key for deck in game.lists.values() for column in deck.columns)
    for key in (key for key in spec.columns or () if key not in known and known):
        place = game.origin.place(KEYWORDS, "columns")
        report.error("unknown-name", f'no deck has a column "{key}"', place, suggest(key, known))
    glossary = Glossary(
        tuple(keyword for row in table if (keyword := _keyword(row, report))),
        columns,
        tuple(shown(card.wording("name")) for deck in game.lists.values() for card in deck),
        spec.match_case,
        game.words("{label}:") if spec.reminders else None,
    )
    if any(row.get("icon") and _icon(row)[0] == ":" for row in table) and all(_is_icon(row) for row in table):
        table = replace(table, rules={"icon": FieldRule(type="icon"), **table.rules})
    game = replace(game, keywords=glossary, tables={**game.tables, KEYWORDS: table})
    return game.with_lists({key: _marked(deck, glossary, game.as_written.keywords) for key, deck in game.lists.items()})


def _is_icon(row: Card) -> bool:
    """Whether its icon, if it has one, is a bare name, and no emoji."""
    return bool(re.fullmatch(r"[a-z0-9-]*", row.texts.get("icon", "")))


def _icon(row: Card) -> str:
    icon = row.texts.get("icon", "")
    return f":{icon}:" if icon and _is_icon(row) else icon


def _keyword(row: Card, report: Report) -> Keyword | None:
    """A row with no name is left to the check of names."""
    name, also = row.wording("name"), printed(row.wording("also")) if "also" in row.texts else ""
    forms = [form for text in (shown(name), *re.split("[,;]", also)) if (form := text.strip())]
    for form in forms:
        if len(form) > _LONGEST or not PLACEHOLDER.sub("", form).strip():
            message = f"{quoted(form)} cannot be a keyword"
            report.error("bad-cell", message, row.place, f"write a word or a few, in up to {_LONGEST} letters")
            return None
    reminder = row.wording("reminder") if "reminder" in row.texts else ""
    return Keyword(name, reminder, _icon(row), tuple(forms), row.place) if row.name else None


def _rules_columns(deck: Deck, spec: KeywordsTable) -> tuple[str, ...]:
    """Those that [keywords] names; or those headed like rules text; or, with none such, those that hold sentences."""
    keys = [column.key for column in deck.columns]
    if spec.columns is not None:
        return tuple(key for key in keys if key in spec.columns)
    rules, flavour = ({folded(word) for word in words.split()} for words in (RULES_WORDS, FLAVOUR_WORDS))
    parts = {key: {folded(key), *map(folded, key.split("_"))} for key in keys}
    keys = [key for key in keys if parts[key].isdisjoint(flavour | {"back", "colour", "color", "size", "font"})]
    named = [key for key in keys if parts[key] & (rules | {"keyword", "keywords"})]
    return tuple(named or (key for key in keys if any(len(card.texts[key]) > _PROSE for card in deck)))


def _marked(deck: Deck, glossary: Glossary, own: Glossary) -> Deck:
    """A cell that falls back to the game's own language has the keywords of that language, `own`."""

    def mark(cell: str) -> str | None:
        text = glossary.marked(cell)
        text = own.marked(cell) if text is cell and own is not glossary and shown(cell) == cell else text
        return None if text is cell else text

    def marked(card: Card) -> Card:
        cells = {key: card.wording(key) for key in glossary.columns[deck.id] if isinstance(card.fields[key], str)}
        found = {key: text for key, cell in cells.items() if (text := mark(cell))}
        return replace(card, wordings={**card.wordings, **found}) if found else card

    return deck.with_cards(marked)
