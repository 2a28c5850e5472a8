"""The last steps of loading, which settle what prints: changes, language columns, placeholders and keywords."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pnp.diagnostics import Place, Report
from pnp.loading.catalogues import bundled_catalogue, with_po_files
from pnp.loading.changes import with_changes
from pnp.loading.keywords import with_keywords
from pnp.loading.language_columns import (
    column_translations,
    in_own_language,
    language_columns,
    translated,
    with_own_titles,
)
from pnp.loading.languages import DECK_TITLE, TITLE, read_languages
from pnp.loading.placeholders import with_placeholders
from pnp.loading.schema import GameFile, KeywordsTable
from pnp.loading.toml import convert
from pnp.model.deck import UNITS, Deck
from pnp.model.game import Game
from pnp.model.keywords import KEYWORDS
from pnp.model.translations import Translation, Translations
from pnp.model.wording import printed

Cells = Mapping[str, Mapping[tuple[object, str], Translation]]


def with_edition(game: Game, file: GameFile, report: Report, finish: Callable[[Game], Game]) -> Game:
    """The game in the language in force. If that is not its own, `original` holds the game as it is written.

    Variants and --set are applied on the way, once each card has its own name. `finish` adds what is worked out from
    the lists.
    """
    declared, translations, fonts = read_languages(game, file, report)
    cells: dict[str, dict[tuple[object, str], Translation]] = {}
    if multilingual := bool(game.language_declared or declared):
        game = game.with_lists(
            {
                key: with_own_titles(deck, game.own_language, [game.language, *declared])
                for key, deck in game.all_lists.items()
            }
        )
    unchanged, game = game, with_changes(game, report)
    if multilingual:
        game = with_po_files(game, translations, report)
        lists, found = {}, list(declared)
        for key, deck in game.all_lists.items():
            columns = language_columns(deck, [game.own_language, game.language, *declared], report)
            found += [each.language for each in columns]
            lists[key] = in_own_language(deck, columns, game.own_language, report) if columns else deck
            cells[key] = column_translations(
                deck, unchanged.all_lists.get(key, deck), lists[key], columns, game.language
            )
        game = replace(game.with_lists(lists), languages=tuple(dict.fromkeys(found)))
    fonts = {**game.fonts, **fonts}
    if game.language == game.own_language:
        return finish(_worded(replace(game, fonts=fonts), file, report))
    own = replace(
        game,
        language=game.own_language,
        language_declared=file.language is not None,
        request=replace(game.request, lang=None),
        words=bundled_catalogue(game.own_language),
    )
    original = finish(_worded(own, file, report))
    game = replace(game, original=original, translations=translations, fonts=fonts)
    return finish(_worded(_translated(game, cells, translations), file, report))


def _translated(game: Game, cells: Cells, translations: Translations) -> Game:
    """The game's own titles and blurbs become plain translated text, as much code prints them."""

    def text(value: str, *path: str | int, context: str = "") -> str:
        return printed(translations.worded(value, game.origin.place(*path), context))

    def in_force(deck: Deck) -> Deck:
        title = deck.title if deck.table else text(deck.title, *deck.path, "title", context=DECK_TITLE)
        return replace(
            translated(deck, _with_references(deck, cells, game), translations), title=title, own_title=deck.title
        )

    place = Place(next(iter(game.decks.values())).place.file) if game.bare else game.origin.place("title")
    game = replace(
        game,
        title=printed(translations.worded(game.title, place, TITLE)),
        subtitle=text(game.subtitle, "subtitle"),
        summary=text(game.summary, "summary"),
        notice=text(game.notice, "notice"),
        credits=tuple(text(line, "credits", index) for index, line in enumerate(game.credits)),
    )
    return game.with_lists({key: in_force(deck) for key, deck in game.all_lists.items()})


def _with_references(deck: Deck, cells: Cells, game: Game) -> Mapping[tuple[object, str], Translation]:
    """A deck's translated cells. One that names a row of another list, by `refers_to`, takes that row's name."""
    found: dict[tuple[object, str], Translation] = {}
    for key in (column.key for column in deck.columns if column.key in deck.rules):
        if (target := game.list_named(deck.rules[key].refers_to or "")) and target.id in cells and game.translations:
            find, own = game.translations.find, cells[target.id]
            names = {row.name: own.get((row.place, "name")) or find(row.name, "name") for row in target}
            named = ((card, names.get(card.texts[key])) for card in deck)
            source = f"the name of that row of {target.id}"
            found |= {(card.place, key): name._replace(source=source) for card, name in named if name}
    return {**found, **cells[deck.id]}


def _worded(game: Game, file: GameFile, report: Report) -> Game:
    tables = {**file.decks, **file.tables, UNITS: file.units}
    if file.keywords is not None:
        tables[KEYWORDS] = file.keywords
    lists = {
        key: with_placeholders(deck, game.worded_params, report, amounts=deck.table == (KEYWORDS,))
        for key, deck in game.all_lists.items()
        if isinstance(table := tables.get(key), dict) and table.get("placeholders") is True
    }
    _forget_braces([*lists.values(), *(table for table in game.tables.values() if table.id == KEYWORDS)], report)
    game = game.with_lists(lists)
    spec = file.keywords is not None and convert(file.keywords, KeywordsTable, game.origin, (KEYWORDS,), report)
    return with_keywords(game, spec, report) if spec else game


def _forget_braces(lists: list[Deck], report: Report) -> None:
    """Reading a list notes braces as another tool's code, which in these lists they are not."""
    sheets = {(deck.place.file, deck.place.detail) for deck in lists}
    report.extend(
        found
        for found in (report.drain() if lists else ())
        if not (found.code == "foreign-markup" and found.cause.name[:1] == "{" and found.place[::2] in sheets)
    )
