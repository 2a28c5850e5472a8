"""Which language a game is written in, which it is to print in, and what `[languages.TAG]` gives for that."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pnp.diagnostics import BadValue, Place, Report, quoted, suggest
from pnp.loading.catalogues import bundled_catalogue
from pnp.loading.schema import GameFile, LanguageTable
from pnp.loading.toml import convert
from pnp.model.deck import UNITS
from pnp.model.game import Game, KeyPath
from pnp.model.language import ENGLISH, broader, language_tag
from pnp.model.translations import Translation, Translations

TITLE, DECK_TITLE = "game title", "deck title"
"""The contexts of texts that are often the same word as another, and seldom translated alike."""
_OWN_KEYS = ("labels", "words", "fonts", "allow")

Given = dict[tuple[str, str], Translation]


def with_language(game: Game, written_in: str | None, report: Report) -> Game:
    """The game with its language tags set, from the `language` of game.toml and from --lang."""
    own = _tag(written_in, game.origin.place("language"), report)
    asked = _tag(game.request.lang, Place(detail="--lang"), report)
    language = asked or own or ENGLISH
    return replace(
        game,
        language=language,
        own_language=own or ENGLISH,
        language_declared=bool(asked or own),
        words=bundled_catalogue(language),
    )


def _tag(text: str | None, place: Place, report: Report) -> str | None:
    try:
        return None if text is None else language_tag(text)
    except BadValue as error:
        report.extend(error.at(place).diagnostics)
        return None


def read_languages(game: Game, file: GameFile, report: Report) -> tuple[list[str], Translations, dict[str, str]]:
    """The tags that game.toml declares, and the translations and fonts that it gives for the language in force.

    The tables of the other languages are read too, for their faults. That of `de` serves `de-AT` under its own.
    """
    keys = {tag: key for key in file.languages if (tag := _tag(key, game.origin.place("languages", key), report))}
    tables = {tag: _read(game, file, key, report) for tag, key in keys.items()}
    given: Given = {}
    labels: dict[str, Translation] = {}
    fonts: dict[str, str] = {}
    allowed: list[str] = []
    for table, texts, own_labels in (tables[tag] for tag in reversed(broader(game.language)) if tag in tables):
        given, labels, fonts = given | texts, labels | own_labels, fonts | table.fonts
        allowed += table.allow
    return list(keys), Translations(given, labels=labels, allowed=frozenset(allowed)), fonts


def _read(game: Game, file: GameFile, key: str, report: Report) -> tuple[LanguageTable, Given, dict[str, Translation]]:
    path, source = ("languages", key), f"[languages.{key}]"
    table = convert(file.languages[key], LanguageTable, game.origin, path, report) or LanguageTable()

    def at(text: str, *keys: str | int) -> Translation:
        return Translation(text, game.origin.place(*path, *keys), source)

    labels = {name: at(text, "labels", name) for name, text in table.labels.items()}
    given = {("", text): label for text, label in labels.items()}
    given |= {("", text): at(other, "words", text) for text, other in table.words.items()}
    mirror = {name: getattr(table, name) for name in table.__struct_fields__ if name not in _OWN_KEYS}
    mirror["decks"] = {name: {"title": each} if isinstance(each, str) else each for name, each in table.decks.items()}
    mirrored: Given = {}
    for keys, text, other in _pairs(_as_written(game, file), mirror, (), game, path, report):
        is_deck = keys[-1] == "title" and keys[:-1] in ((UNITS,), ("decks", *keys[1:2]))
        context = TITLE if keys == ("title",) else DECK_TITLE if is_deck else ""
        first = mirrored.setdefault((context, text), at(other, *keys))
        if first.text != other:
            place = game.origin.place(*path, *keys)._replace(detail=f"first at line {first.place.line}")
            report.error("bad-value", f"{source} translates {quoted(text)} in two ways", place, "make them the same")
    return table, given | mirrored, labels


def _as_written(game: Game, file: GameFile) -> dict[str, Any]:
    """The tables of game.toml, with the titles that they leave to their ids."""
    written = {name: getattr(file, name) for name in file.__struct_fields__}
    decks = {key: table if isinstance(table, dict) else {} for key, table in file.decks.items()}
    written["decks"] = {key: table | {"title": game.decks[key].title} for key, table in decks.items()}
    return written | {"title": game.title, UNITS: {**(file.units or {}), "title": game.units.title}}


def _pairs(
    written: object, other: object, keys: KeyPath, game: Game, path: KeyPath, report: Report
) -> Iterator[tuple[KeyPath, str, str]]:
    """Each text of `other`, with its keys and with the text that stands at the same keys of `written`."""
    place, name = game.origin.place(*path, *keys), ".".join(map(str, keys))
    if other in (None, "", {}, ()):
        return
    if isinstance(written, str) and isinstance(other, str):
        yield keys, written, other
    elif isinstance(written, Mapping) and isinstance(other, Mapping):
        for key, item in other.items():
            if key in written:
                yield from _pairs(written[key], item, (*keys, key), game, path, report)
            else:
                message = f'the game has no "{name}.{key}" to translate'
                report.error("unknown-key", message, game.origin.place(*path, *keys, key), suggest(key, written))
    elif isinstance(written, list | tuple) and isinstance(other, list | tuple) and len(written) == len(other):
        for index, pair in enumerate(zip(written, other, strict=True)):
            yield from _pairs(pair[0], pair[1], (*keys, index), game, path, report)
    elif written != other:
        hint = "give text for text, and for a list a list of the same length"
        report.error("bad-value", f'this does not match the "{name}" that it translates', place, hint)
