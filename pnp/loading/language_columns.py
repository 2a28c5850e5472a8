"""Columns such as `text_de` or `Text (de)`: taken off a deck's cards, and laid over the cells that they translate."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from pnp.diagnostics import Report, suggest
from pnp.loading.lists import parse_value, words
from pnp.loading.lists.values import column_key
from pnp.model.deck import Card, Column, Deck
from pnp.model.language import broader
from pnp.model.translations import Message, Translation, Translations, has_words, names_picture
from pnp.model.wording import Use

_LIKELY = "ar ca cs da de el en es fi fr he hu it ja ko nl pl pt pt-BR ro ru sv th tr uk vi zh"
"""Tags that mean a language at the end of a header even where the game does not declare it. `id` and `no` do not."""
_TITLE_WORDS = words.NAMES | words.TITLES | words.LIKELY_NAMES


class LanguageColumn(NamedTuple):
    column: Column
    language: str
    base: str | None
    """The key of the column that it translates; None where the list has no such column."""


def language_columns(deck: Deck, declared: Iterable[str], report: Report) -> list[LanguageColumn]:
    """Those in a declared language, and those in a likely one that translate a column of words."""
    known = {tag for language in declared for tag in broader(language)}
    keys, titles, found = {column.key for column in deck.columns}, _split(_title_key(deck), known)[0], []
    for column in deck.columns:
        stem, tag = _split(column.key, known)
        base = stem if stem in keys else "name" if stem == titles or words.folded(stem) in _TITLE_WORDS else None
        if tag in known or (tag and base and any(has_words(card.texts[column.key]) for card in deck)):
            found.append(LanguageColumn(column, tag, base))
            if tag not in known:
                message = f'the column "{column.label}" is taken for the language "{tag}", and does not print'
                report.note("language-column", message, deck.place, "if it should print, give it another header")
    return found


def _split(key: str, known: Collection[str]) -> tuple[str, str]:
    """A column's key without the known or likely language at its end, and that language or ""."""
    for tag in sorted({*known, *_LIKELY.split()}, key=lambda tag: (-len(tag), tag)):
        if (stem := key.removesuffix("_" + tag.lower().replace("-", "_"))) != key:
            return stem, tag
    return key, ""


def _title_header(deck: Deck) -> str:
    return next((choice.chosen or "" for choice in deck.reading.choices if choice.what == "name"), "")


def _title_key(deck: Deck) -> str:
    return column_key(_title_header(deck))


def with_own_titles(deck: Deck, own: str, declared: Iterable[str]) -> Deck:
    """The deck with its titles in the game's own language, where they were read from a column such as Name (de)."""
    known = {tag for language in (own, *declared) for tag in broader(language)}
    stem, tag = _split(taken := _title_key(deck), known)
    if tag in ("", *broader(own)):
        return deck
    headers = {column: _split(column_key(column.label), known) for column in deck.columns}
    ours = [column for column, (_, language) in headers.items() if language in ("", *broader(own))]
    alike = [column for column in ours if headers[column][0] == stem]
    alike += [column for column in ours if words.folded(headers[column][0]) in _TITLE_WORDS]
    if not alike:
        return deck
    title = alike[0]

    def swapped(card: Card) -> Card:
        texts, fields = {**card.texts, title.key: card.name}, {**card.fields, title.key: parse_value(card.name)}
        return replace(card, name=card.texts[title.key], texts=texts, fields=fields)

    choices = [c._replace(chosen=title.label) if c.what == "name" else c for c in deck.reading.choices]
    return replace(
        deck.with_cards(swapped),
        left_out=tuple(map(swapped, deck.left_out)),
        columns=tuple(Column(title.key, _title_header(deck)) if each == title else each for each in deck.columns),
        reading=deck.reading._replace(choices=tuple(choices)),
    ).with_keys({title.key: taken})


def in_own_language(deck: Deck, columns: list[LanguageColumn], own: str, report: Report) -> Deck:
    """The deck less its language columns. Where there is `text_en` and no `text`, the one becomes the other."""
    keys: dict[str, str | None] = {each.column.key: None for each in columns}
    stems = {each: _stem(each) for each in columns}
    for each in columns:
        if each.language in broader(own) and each.base is None and stems[each] not in keys.values():
            keys[each.column.key] = stems[each]
    for each in columns:
        label = each.column.label
        if each.language in broader(own) and each.base == "name":
            message = f'the column "{label}" holds names in the game\'s own language, but another gives the titles'
            report.warning(
                "language-column", message, deck.place, f'name it with --name-column or name_column = "{label}"'
            )
        elif each.base is None and stems[each] not in keys.values():
            hint = suggest(stems[each], ["name", *(c.key for c in deck.columns if c.key not in keys)])
            report.warning("language-column", f'the column "{label}" translates no column', deck.place, hint)
    deck = deck.with_keys(keys)
    labels = {key: key.replace("_", " ") for key in keys.values() if key}
    return replace(deck, columns=tuple(Column(key, labels.get(key, label)) for key, label in deck.columns))


def _stem(each: LanguageColumn) -> str:
    return each.column.key[: -len(each.language) - 1]


def column_translations(
    deck: Deck, unchanged: Deck, plain: Deck, columns: Collection[LanguageColumn], language: str
) -> dict[tuple[object, str], Translation]:
    """Each translated cell, by its row's place and its column's key.

    `unchanged` is the deck before variants and --set. Where they changed a cell and not its translation, that
    translation is of other words, and is left out. `plain` is the deck in its own language.
    """
    found: dict[tuple[object, str], Translation] = {}
    earlier = {card.place: card for card in unchanged.rows}
    keys = {"name", *(column.key for column in plain.columns)}
    for tag in reversed(broader(language)):
        for each in (each for each in columns if each.language == tag and (each.base or _stem(each)) in keys):
            own, base = each.column.key, each.base or _stem(each)
            originals = [each.base] if each.base else [c.column.key for c in columns if _stem(c) == base]
            for card in deck.rows:
                before = earlier.get(card.place, card)
                changed = any(card.wording(key) != before.wording(key) for key in originals)
                if card.texts[own] and not (changed and card.texts[own] == before.texts[own]):
                    found[card.place, base] = Translation(
                        card.texts[own], card.place, f'the column "{each.column.label}"'
                    )
    return found


def translated(deck: Deck, given: Mapping[tuple[object, str], Translation], translations: Translations) -> Deck:
    """The deck with a Wording on each cell that has a translation or needs one, and a record of it.

    A picture's file, or a cell that only the translation fills, is replaced outright, as it names nothing.
    """
    uses = {key: Use() for key in ("name", *(column.key for column in deck.columns))}
    wordless = {key for key, rule in deck.rules.items() if rule.type != "text"}
    judged: dict[tuple[str, str], tuple[bool, Translation | None]] = {}

    def worded(card: Card) -> Card:
        wordings, replaced = {}, {}
        for key, use in uses.items():
            text = card.wording(key)
            if (key, text) not in judged:
                judged[key, text] = key not in wordless and has_words(text), translations.find(text, key)
            needed, other = judged[key, text]
            other = given.get((card.place, key), other)
            if other and key != "name" and (not text or names_picture(text)):
                replaced[key] = other.text
            elif other or needed:
                message = Message(text, card.place, key, other, use, deck.id, card.name, needed=needed)
                translations.cells.append(message)
                wordings[key] = message.wording
        if replaced:
            values = {key: parse_value(text) for key, text in replaced.items()}
            card = replace(card, texts={**card.texts, **replaced}, fields={**card.fields, **values})
        return replace(card, wordings=wordings)

    return deck.with_cards(worded)
