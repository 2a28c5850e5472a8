"""Keywords that no card uses, and words that look like slips for one."""

import re
from collections.abc import Iterator

from pnp.checks.wording import named
from pnp.diagnostics import Report, quoted
from pnp.model.catalogue import PLACEHOLDER
from pnp.model.deck import Card
from pnp.model.game import Game
from pnp.model.keywords import KEYWORDS, Keyword
from pnp.model.wording import shown

_ENDINGS = 3
"""Letters that a plural or a tense may add."""
_SHORTEST = 4
_MOST_TOLD = 50


def check_keywords(game: Game, report: Report) -> None:
    """In the language in force. Each odd word is told once, with the first card that has it."""
    glossary = game.keywords
    if not glossary.keywords:
        return
    used: set[Keyword] = set()
    phrases: dict[str, tuple[Card, str]] = {}
    spellings = {
        " ".join(re.findall(r"\w+", PLACEHOLDER.sub("", form))).casefold(): keyword
        for keyword in glossary.keywords
        for form in keyword.forms
    }
    lengths = {len(spelling.split()) for spelling in spellings}
    for text, (card, key) in _rules_texts(game).items():
        used.update(glossary.keywords_in(text))
        for phrase in _phrases(glossary.without_keywords(text), lengths):
            phrases.setdefault(phrase, (card, key))
    for deck in game.lists.values():
        if isinstance(source := deck.vars.get("text"), str):
            other = game.translations and game.translations.find(source)
            used.update(glossary.keywords_in(re.sub(r"\{\{.*?\}\}", "0", other.text if other else source)))
    by_initial: dict[str, list[str]] = {}
    for spelling in spellings:
        by_initial.setdefault(spelling[:1], []).append(spelling)
    slips = [
        (phrase, spelling)
        for phrase in phrases
        for spelling in by_initial.get(phrase.casefold()[:1], ())
        if _is_near(phrase.casefold(), spelling, glossary.match_case)
    ]
    also = "also" if game.original is None else f"also_{game.language}"
    for phrase, spelling in slips[:_MOST_TOLD]:
        (card, key), name = phrases[phrase], quoted(shown(spellings[spelling].name))
        message = f"{named(card)}, {key}: {quoted(phrase)} is nearly the keyword {name}, and is not set as one"
        report.add("near-keyword", message, card.place, f'mend it, or list it in the column "{also}" of the {KEYWORDS}')
    hint = "use it or take it out"
    if not any(glossary.columns.values()):
        hint = f'no column looks like rules text; name those that are in [{KEYWORDS}], as in columns = ["power"]'
    for keyword in glossary.keywords:
        if keyword not in used:
            report.add("unused-keyword", f"no card has the keyword {quoted(shown(keyword.name))}", keyword.place, hint)


def _rules_texts(game: Game) -> dict[str, tuple[Card, str]]:
    texts: dict[str, tuple[Card, str]] = {}
    for deck in game.lists.values():
        for key in game.keywords.columns.get(deck.id, ()):
            for card in deck:
                texts.setdefault(shown(card.wording(key)), (card, key))
    return texts


def _phrases(text: str, lengths: set[int]) -> Iterator[str]:
    """Every run of as many words as some keyword has, within a clause."""
    for clause in re.split(r"[^\w\s'’-]", text):
        words = re.findall(r"\w+", clause)
        yield from (" ".join(words[at : at + n]) for n in lengths for at in range(len(words) - n + 1))


def _is_near(word: str, keyword: str, match_case: bool) -> bool:
    """The same but for its amount, an ending, or in a longer word one letter dropped, added, changed or swapped."""
    if word == keyword:
        return not match_case
    if len(keyword) < _SHORTEST:
        return False
    if word.startswith(keyword):
        return len(word) - len(keyword) <= _ENDINGS
    if min(len(word), len(keyword)) <= _SHORTEST or abs(len(word) - len(keyword)) > 1:
        return False
    at = next((at for at, (one, other) in enumerate(zip(word, keyword, strict=False)) if one != other), len(word))
    first, second = word[at:], keyword[at:]
    swapped = first[:2] == second[1::-1] and first[2:] == second[2:]
    return swapped or first[1:] in (second, second[1:]) or first == second[1:]
