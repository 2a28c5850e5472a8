"""What an edition prints in the wrong language, and translations that say something else than their originals."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from pnp.checks.wording import listed
from pnp.diagnostics import Place, Report, counted, quoted
from pnp.expressions.translated import parts_of
from pnp.loading.catalogues import po_name
from pnp.model.catalogue import PLACEHOLDER
from pnp.model.document import document_id
from pnp.model.game import Game
from pnp.model.keywords import KEYWORDS
from pnp.model.language import ENGLISH, reads_alike
from pnp.model.translations import MARKUP, Message, Translations
from pnp.model.wording import written
from pnp.resources import shown

_NUMBER = re.compile(r"((?<![\w%])[-+−–](?=\d))?(\d+(?:[.,\u00a0\u202f'’]\d{3}(?!\d))*(?:[.,]\d{1,2}(?!\d))?)")
_SIGN = re.compile("[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")


def check_translations(game: Game, documents: Iterable[str], report: Report) -> None:
    """Run once the game is laid out, as only what has printed needs a translation. `documents` are names."""
    if not (game.words.texts or reads_alike(game.language, ENGLISH)):
        message = f'pnp has none of its own words in "{game.language}", so the guide, labels and footers are English'
        report.add("no-catalogue", message, hint=f"supply them with {_command(game)}")
    if (translations := game.translations) is None:
        return
    printed = [message for message in translations if message.use.printed]
    for each in printed:
        _check_likeness(game, translations, each, report)
    _check_overruled(game, translations, printed, report)
    if reads_alike(game.language, game.own_language):
        return
    if game.bare and not any(each.translation for each in translations):
        message = f'this list has no translation, so it is taken to be written in "{game.language}"'
        hint = f'to translate it, add columns such as "name_{game.language}", or run {_command(game)}'
        report.note("untranslated", message, Place(next(iter(game.decks.values())).place.file), hint)
        return
    _check_cells(game, [each for each in printed if each.card is not None and each.needed], report)
    for each in printed:
        if each.card is None and each.needed and not each.translation:
            _untranslated_text(game, each, report)
    for name in documents:
        if (path := game.document(name)) and path.stem == document_id(name):
            message = f'{path.name} has no translation into "{game.language}", and prints as it is'
            report.add("untranslated", message, Place(shown(path)), f"write {path.stem}.{game.language}.md beside it")


def _command(game: Game) -> str:
    return f"`pnp translate --lang {game.language}`"


def _untranslated_text(game: Game, text: Message, report: Report) -> None:
    """A bare list's titles come from its file's name and its headers, and it has no game.toml to translate them in."""
    what = f"the {text.context} " if text.context else ""
    message = f'{what}{quoted(text.text)} has no translation into "{game.language}", and prints as it is'
    table = "" if game.bare else f"give it in [languages.{game.language}], or "
    hint = f"{table}run {_command(game)} and fill in {po_name(game, game.language)}"
    report.add("untranslated", message, text.place, hint)


def _check_cells(game: Game, cells: list[Message], report: Report) -> None:
    """A column with no translation at all is one finding."""
    columns: dict[tuple[str, str], list[Message]] = defaultdict(list)
    for cell in cells:
        columns[cell.deck, cell.context].append(cell)
    for (deck, key), column in columns.items():
        missing = [cell for cell in column if not cell.translation]
        hint = f"fill in a column {key}_{game.language}, or run {_command(game)}"
        for group in [missing] if len(missing) == len(column) else ([cell] for cell in missing):
            cards = listed(dict.fromkeys(quoted(cell.card) for cell in group), 4)
            message = f'{cards}, {key}: no translation into "{game.language}", so the original prints'
            message += f" on {counted(len(group), 'row')} of {deck}" * (len(group) > 1)
            report.add("untranslated", message, group[0].place, hint)


def _check_likeness(game: Game, translations: Translations, message: Message, report: Report) -> None:
    if not message.translation or not translations.allowed.isdisjoint((message.key, message.text)):
        return
    is_cell = message.card is not None
    sides = _facts(message.text, is_cell), _facts(message.translation.text, is_cell)
    if is_cell and message.context in game.keywords.columns.get(message.deck, ()):
        for side, each, text in zip(
            sides, (game.as_written, game), (message.text, message.translation.text), strict=True
        ):
            found = each.keywords.keywords_in(PLACEHOLDER.sub("0", text))
            side.update(f'the keyword "{written(keyword.name)}"' for keyword in found)
    if sides[0] == sides[1]:
        return
    changes = {"lacks": sides[0] - sides[1], "adds": sides[1] - sides[0]}
    how = " and ".join(f"{verb} {listed(facts.elements(), 4)}" for verb, facts in changes.items() if facts)
    about = f"{quoted(message.card)}, {message.context}" if is_cell else quoted(message.text)
    hint = "mend it"
    if any(fact.startswith("the keyword") for fact in changes["lacks"]):
        hint += f', or list the keyword\'s other spellings in a column "also_{game.language}" of the {KEYWORDS}'
    key = message.key if is_cell else "the original text"
    allow = "pass --allow translation-differs" if game.bare else f'add "{key}" to allow in [languages.{game.language}]'
    report.add(
        "translation-differs",
        f"{about}: the translation {how}",
        message.translation.place,
        f"{hint}; if it is meant, {allow}",
    )


def _facts(source: str, is_cell: bool) -> Counter[str]:
    """Its numbers, icons, emoji and placeholders, and outside a cell what its expressions read."""
    text, code = (source, ()) if is_cell else parts_of(source)
    marks = MARKUP.findall(text)
    facts = Counter(mark for mark in marks if mark[0] == ":") + Counter(_SIGN.findall(text))
    facts.update({mark.lower() for mark in marks if mark[0] == "{"})
    facts.update(f"`{name}`" for name in code)
    facts.update(_numbers(MARKUP.sub(" ", text)))
    return facts


def _numbers(text: str) -> Iterator[str]:
    """Alike in any script, and with either decimal mark."""
    for sign, number in _NUMBER.findall(text):
        number = re.sub(r"\D(?=\d{3})", "", number).replace(",", ".")
        digits = "".join(str(unicodedata.decimal(char, char)) for char in number)
        yield ("+" if sign == "+" else "−" if sign else "") + digits


def _check_overruled(game: Game, translations: Translations, printed: list[Message], report: Report) -> None:
    """An entry of the .po file that never prints, as the list or game.toml translates the same text otherwise."""
    used = {(each.context, each.text, each.translation.text) for each in printed if each.translation}
    for each in printed:
        filed = translations.filed.get((each.context, each.text))
        if filed and each.translation and (each.context, each.text, filed.text) not in used:
            message = (
                f"this translation of {quoted(each.text)} does not print, as {each.translation.source} has another"
            )
            report.add("overruled-translation", message, filed.place, f"change it there, and run {_command(game)}")
