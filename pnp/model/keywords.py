"""A game's keywords, and finding them in rules text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pnp.diagnostics import Place
from pnp.model.catalogue import PLACEHOLDER, Catalogue
from pnp.model.translations import MARKUP
from pnp.model.wording import printed, shown, wording

KEYWORDS = "keywords"
"""The id of their list among the game's tables."""

_AMOUNT = r"[-+−]?(?:\d++(?:[dw]\d++)?|[XYZ])"
"""It takes all of a number's figures, or a keyword with several amounts would try every way to share them out."""
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff"
"""Scripts in which a word need not stand between spaces."""
_IN_WORD = rf"[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0980-\u0dff]"
_MARKED = r"<B>.*?</B>"
"""Capitals tell pnp's own tags from the designer's, so that text can be marked twice."""
_STARTS = rf"(?P<markup>{_MARKED}|(?i:{MARKUP.pattern}))|(?<!{_IN_WORD})\S|(?!{_IN_WORD})\S"
"""Markup to step over, or a place where a keyword or a title may start. It is slow to compile, so that waits."""


@dataclass(frozen=True, eq=False)
class Keyword:
    name: str
    """Like `reminder`, a Wording in a translated edition. "Armour {n}" takes an amount."""
    reminder: str
    icon: str
    """As it stands in text: ":shield:", an emoji, or nothing."""
    forms: tuple[str, ...]
    """Every spelling that counts, in the language in force."""
    place: Place

    def listed(self, text: str) -> str:
        """Its name or its reminder as a rulebook gives it, with N for the amount {n}."""
        amounts = {name: name.upper() for name in PLACEHOLDER.findall(self.name)}
        return wording(_filled(text, amounts), _filled(shown(text), amounts), text)


class _Form(NamedTuple):
    pattern: re.Pattern[str]
    amounts: list[str]
    keyword: Keyword


Found = tuple[re.Match[str], Keyword, dict[str, str]]


@dataclass(frozen=True, eq=False)
class Glossary:
    keywords: tuple[Keyword, ...] = ()
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The keys of each list's columns of rules text."""
    titles: tuple[str, ...] = ()
    """The names of the game's cards, inside which a keyword is only a word."""
    match_case: bool = False
    reminder_form: str | None = "{label}:"
    """How a keyword leads its reminder; None where the game prints no reminders."""

    @property
    def alphabetical(self) -> list[Keyword]:
        """In the language in force."""
        return sorted(self.keywords, key=lambda each: unicodedata.normalize("NFD", shown(each.name).casefold()))

    def entries(self, words: Catalogue) -> list[str]:
        """A paragraph for each keyword, for a rulebook."""
        entries = []
        for each in self.alphabetical:
            name, reminder = printed(each.listed(each.name)), printed(each.listed(each.reminder))
            entries.append(
                f"{each.icon} <b>{words('{label}:', label=name) if reminder else name}</b> {reminder}".strip()
            )
        return entries

    @cached_property
    def _forms(self) -> dict[str, list[_Form]]:
        """By what they start with, and then longest first. An amount can start with several things."""
        forms: dict[str, list[_Form]] = {}
        spellings = ((form, keyword) for keyword in self.keywords for form in keyword.forms)
        for form, keyword in sorted(spellings, key=lambda pair: -len(pair[0])):
            parts = PLACEHOLDER.split(form)
            words = (r"\s+".join(map(re.escape, re.split(r"\s+", part))) for part in parts[::2])
            pattern = f"({_AMOUNT})".join(part if self.match_case else f"(?i:{part})" for part in words)
            forms.setdefault(_initial(parts[0]), []).append(
                _Form(re.compile(_whole(form, pattern)), parts[1::2], keyword)
            )
        return forms

    @cached_property
    def _titles(self) -> dict[str, list[str]]:
        """Those that hold a keyword and are more than one, by their first three letters, longest first."""
        titles: dict[str, list[str]] = {}
        for title in sorted(set(self.titles), key=lambda title: (-len(title), title)):
            if any(found[0] != title for found, _, _ in self._found(title, {})):
                titles.setdefault(title[:3], []).append(title)
        return titles

    def found_in(self, text: str) -> Iterator[Found]:
        """Each place where a keyword stands as whole words, with the keyword and its amounts by name."""
        return self._found(text, self._titles)

    def _found(self, text: str, titles: Mapping[str, list[str]]) -> Iterator[Found]:
        forms, end = self._forms, 0
        for start in re.finditer(_STARTS, text):
            if (at := start.start()) < end or start["markup"]:
                continue
            if titles and (title := next((t for t in titles.get(text[at : at + 3], ()) if text.startswith(t, at)), "")):
                end = at + len(title)
                continue
            for pattern, names, keyword in (*forms.get("", ()), *forms.get(_initial(start[0]), ())):
                if found := pattern.match(text, at):
                    end = found.end()
                    yield found, keyword, dict(zip(names, found.groups(), strict=True))
                    break

    def keywords_in(self, text: str) -> list[Keyword]:
        """Each once, whether or not the text has been marked."""
        return list(dict.fromkeys(keyword for _, keyword, _ in self.found_in(unmarked(text))))

    def without_keywords(self, text: str) -> str:
        """What is left of it with a full stop in place of each keyword and each piece of markup."""
        for found, _, _ in reversed(list(self._found(text := unmarked(text), {}))):
            text = f"{text[: found.start()]}.{text[found.end() :]}"
        return MARKUP.sub(".", text)

    def marked(self, text: str) -> str:
        """Rules text whose printed side has its keywords in bold, and carries their reminders."""
        source, end = shown(text), 0
        parts: list[str] = []
        reminders: list[str] = []
        sources: list[str] = []
        for found, keyword, amounts in self.found_in(source):
            before = source[end : found.start()]
            icon = "" if before.rstrip("* \u00a0").endswith(keyword.icon) else keyword.icon + "\u00a0"
            parts += [before, f"{icon}<B>{found[0]}</B>"]
            end = found.end()
            sources.append(keyword.name)
            reminder = _filled(shown(keyword.reminder), amounts)
            if self.reminder_form and reminder and reminder not in source:
                lead = self.reminder_form.replace("{label}", _filled(shown(keyword.name), amounts))
                reminders.append(f"<i>({lead} {reminder})</i>")
                sources.append(keyword.reminder)
        return wording(text, "".join([*parts, source[end:]]), text, *sources, reminders=reminders) if parts else text


def unmarked(text: str) -> str:
    """Text without the bold that `Glossary.marked` gave it."""
    return text.replace("<B>", "").replace("</B>", "")


def _initial(text: str) -> str:
    """Alike for every case of a letter, Turkish İ and ı among them."""
    return text[:1].upper().lower()[:1]


def _filled(text: str, amounts: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: amounts.get(found[1], found[0]), text) if amounts else text


def _whole(text: str, pattern: str) -> str:
    """A pattern that does not match inside a longer word."""
    starts, ends = (re.match(_IN_WORD + "|[{}]", char) for char in (text[0], text[-1]))
    return (f"(?<!{_IN_WORD})" if starts else "") + pattern + (f"(?!{_IN_WORD})" if ends else "")
