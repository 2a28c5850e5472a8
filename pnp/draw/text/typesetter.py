"""Turns text into measured words, and reports what will not print as it was meant."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from pnp.diagnostics import BadValue, Place, Report, clipped, quoted
from pnp.draw.fonts import Fonts, extra_for
from pnp.draw.icons import Icons
from pnp.draw.text.markup import Span, is_bare, parse
from pnp.draw.text.style import USUAL, Style
from pnp.draw.text.words import Lettering, Word, tidied, words_of
from pnp.extras import install_command
from pnp.model.colour import WHITE, contrast, darkened, parse_colour
from pnp.model.game import Game
from pnp.model.language import ENGLISH

if TYPE_CHECKING:
    from pnp.draw.text.hyphens import Hyphenator
    from pnp.draw.text.shaper import Passage, Shaper

_UNMARKED = Span("")
_SAMPLE = 200
"""The rows of each list from which a language is guessed."""
_OWN_FORMS = ("bg", "mk", "sr")
"""Languages for which fonts draw some Cyrillic letters in another way."""
_ANY_OF = ("liga", "clig", "calt", "kern")
"""Features that a font lacks only because it has no need of them."""
_NAME_THE_LANGUAGE = 'name the language with --lang, as in --lang tr, or with language = "tr" in game.toml'


class Typesetter:
    def __init__(self, game: Game, fonts: Fonts, icons: Icons, report: Report, low_ink: bool = False) -> None:
        """`report` takes what holds for the whole game."""
        self._game, self._fonts, self._icons, self._report, self._low_ink = game, fonts, icons, report, low_ink
        self._letterings: dict[tuple[str, bool, bool, bool, float, bool, bool], Lettering] = {}

    @cached_property
    def _sample(self) -> str:
        rows = (card for deck in self._game.lists.values() for card in islice(deck.cards, _SAMPLE))
        return " ".join([text[:400] for card in rows for text in (card.name, *card.texts.values())])

    @cached_property
    def language(self) -> str:
        """The game's; or where it names none, the one that its lists show themselves to be in."""
        if self._game.language_declared or self._sample.isascii():
            return self._game.language
        from pnp.draw.text.language import guessed

        return guessed(self._sample) or self._game.language

    @cached_property
    def _shaper(self) -> Shaper:
        from pnp.draw.text.shaper import Shaper

        return Shaper(self._fonts)

    @property
    def credits(self) -> list[str]:
        """What licences ask a kit to say, for the emoji that have been set so far."""
        return list(self._shaper.credits) if "_shaper" in vars(self) else []

    def words(
        self, text: str | Sequence[Span], style: Style, place: Place, report: Report, long: Sequence[str] = ()
    ) -> list[Word]:
        """A string is parsed for markup; spans are set as they are. The words in `long` may take hyphens."""
        language = style.typography.language or self.language
        plain = style.typography == USUAL and style.align != "justify" and not long
        if isinstance(text, str):
            if plain and language == ENGLISH and not style.upper and text.isascii() and is_bare(text):
                return self._lettering(style, _UNMARKED, place).words(tidied(text))  # Most of a large deck.
            spans: Sequence[Span] = self._parsed(tidied(text), place, report)
        else:
            spans = [span._replace(text=tidied(span.text)) for span in text]
        if language != ENGLISH:
            plain = plain and self._is_plain_in(language, spans, style)
        letterings = []
        for span in spans:
            letterings.append(lettering := self._lettering(style, span, place))
            if span.bold or span.italic:
                _check_emphasis(span, lettering, self._report)
            if span.colour or span.underline or span.strike or not (span.text.isascii() or lettering.sets(span.text)):
                plain = False
        if style.upper:
            spans = self._capitals(spans, language, style)
            plain = plain and all(
                s.text.isascii() or own.sets(s.text) for s, own in zip(spans, letterings, strict=True)
            )
        if plain:
            return words_of(spans, letterings)
        return self._shaped(spans, letterings, style, language, long, place, report)

    def _parsed(self, text: str, place: Place, report: Report) -> tuple[Span, ...]:
        spans, unpaired, unknown_icons = parse(text, self._icons)
        for tag in unpaired:
            partner = tag.replace("/", "") if "/" in tag else tag.replace("<", "</").split("=")[0].rstrip(">") + ">"
            message = f"the tag {tag} has no partner, so it prints as typed"
            report.warning("open-tag", message, place, f"add {partner}, or take it out")
        for name in unknown_icons[:3]:
            message = f":{name}: names no icon, so it prints as typed"
            report.warning("unknown-icon", message, place, self._icons.hint(name))
        return spans

    def _lettering(self, style: Style, span: Span, place: Place) -> Lettering:
        key = (style.font, style.bold, style.italic, style.kerned, style.tracking, span.bold, span.italic)
        if key not in self._letterings:
            self._letterings[key] = Lettering(self._fonts, style, span, place)
        return self._letterings[key]

    @staticmethod
    def _is_plain_in(language: str, spans: Sequence[Span], style: Style) -> bool:
        """False where the language gives the same characters other forms, capitals or a place at the right."""
        from pnp.draw.text.language import base_of, capitals, is_right_to_left

        recased = style.upper and any(capitals(span.text, language) != span.text.upper() for span in spans)
        return not (recased or is_right_to_left(language) or base_of(language) in _OWN_FORMS)

    def _capitals(self, spans: Sequence[Span], language: str, style: Style) -> list[Span]:
        if self._doubt and not style.typography.language and any("i" in span.text for span in spans if not span.icon):
            self._report.add("unknown-language", self._doubt, hint=_NAME_THE_LANGUAGE)
        if language == ENGLISH:
            return [span if span.icon else Span(span.text.upper(), *span[1:]) for span in spans]
        from pnp.draw.text.language import capitals

        return [span if span.icon else span._replace(text=capitals(span.text, language)) for span in spans]

    @cached_property
    def _doubt(self) -> str:
        """What to say about the capital of i, where the lists may be in Turkish and the game does not say."""
        if self._game.language_declared or self._sample.isascii():
            return ""
        from pnp.draw.text.language import may_be_turkish

        if self.language == "tr":
            return "the text looks Turkish, so the capital of i prints as İ"
        return "the text has Turkish letters, but the capital of i prints as I" * may_be_turkish(self._sample)

    def _shaped(
        self,
        spans: Sequence[Span],
        letterings: Sequence[Lettering],
        style: Style,
        language: str,
        long: Sequence[str],
        place: Place,
        report: Report,
    ) -> list[Word]:
        from pnp.draw.text.breaks import WORD_BREAKS_HINT, hyphens_in, lacks_word_dictionary
        from pnp.draw.text.language import curled

        options = style.typography
        spans = [span._replace(colour=self._ink(span.colour, place, report)) if span.colour else span for span in spans]
        spans = curled(spans, language) if options.curly_quotes else spans
        passage = self._shaper.passage(tuple(spans), tuple(letterings), options, language)
        _check_glyphs(passage, place, report)
        for font in dict.fromkeys(lettering.font for lettering in letterings) if options.features else ():
            for tag in [tag for tag, value in options.features if value and tag not in (*font.features, *_ANY_OF)]:
                hint = f"it has {clipped(', '.join(sorted(font.features)), 300) or 'none'}"
                self._report.add(
                    "missing-feature", f'{font.name} has no feature "{tag}", so nothing changes', hint=hint
                )
        if lacks_word_dictionary(passage.text):
            message = "with no dictionary of its words, Thai, Lao, Khmer or Burmese text breaks only at its spaces"
            self._report.note("no-dictionary", message, hint=WORD_BREAKS_HINT)
        hyphens: list[int] = []
        if options.hyphenate and (hyphenator := self._dictionary(language, asked=True)):
            hyphens += hyphens_in(passage.text, hyphenator, None)
        if long:
            hyphens += hyphens_in(passage.text, self._for_long_words(language, style), frozenset(long))
        return passage.words(hyphens)

    def _ink(self, name: str, place: Place, report: Report) -> str:
        """Low ink leaves white paper behind the text, so a pale colour is darkened."""
        try:
            colour = parse_colour(name, self._game.colours)
        except BadValue as error:
            report.extend(error.at(place, "bad-colour").diagnostics)
            return ""
        return darkened(colour) if self._low_ink and contrast(colour, WHITE) < 3 else colour

    def _dictionary(self, language: str, *, asked: bool) -> Hyphenator | None:
        from pnp.draw.text.hyphens import dictionary

        try:
            return dictionary(language)
        except BadValue as error:
            if asked:
                self._report.warning("no-dictionary", f"{error.message}, so no word is hyphenated", hint=error.hint)
            return None

    def _for_long_words(self, language: str, style: Style) -> Hyphenator:
        """English is only a guess where no language is named, and its rules would break other words badly."""
        from pnp.draw.text.hyphens import between_syllables

        known = self._game.language_declared or style.typography.language or language != ENGLISH
        exact = self._dictionary(language, asked=False) if known else None
        return lambda word: (exact and exact(word)) or between_syllables(word)


def too_long(broken: Sequence[str], place: Place, report: Report) -> list[str]:
    """Of words that were cut for want of room, those that can take a hyphen. Cut Thai and its kin is reported."""
    from pnp.draw.text.breaks import WORD_BREAKS_HINT, lacks_word_dictionary, long_words

    for text in filter(lacks_word_dictionary, broken):
        message = f"with no dictionary of its words, {quoted(text, 24)} is cut where the line ends"
        report.warning("no-dictionary", message, place, WORD_BREAKS_HINT)
    return [word for text in broken for word in long_words(text)]


def _check_emphasis(span: Span, lettering: Lettering, report: Report) -> None:
    """Other scripts are thickened or slanted. An alphabet's letters are not, as that would spoil a designer's font."""
    if lettering.unmarked and any(char.isascii() and char.isalnum() for char in span.text):
        message = f"{lettering.font.family} has no {lettering.unmarked} face, so that emphasis does not show"
        report.add("missing-face", message, hint="add that face's file to the fonts/ folder")


def _check_glyphs(passage: Passage, place: Place, report: Report) -> None:
    from pnp.draw.text.fallback import scripts_of

    for font, script in passage.unjoined:
        message = f"{font.family} has {script} letters but no rules to join them, so they print wrongly"
        report.add("unshaped-text", message, place, f"use a font made for {script}")
    if missing := list(passage.missing):
        named = ", ".join(f"U+{ord(char[0]):04X} {unicodedata.name(char[0], '')}".strip() for char in missing[:3])
        more = f" and {len(missing) - 3} more" if len(missing) > 3 else ""
        family = passage.missing[missing[0]].family
        message = f'neither {family} nor any other font has "{"".join(missing[:3])}" ({named}){more}'
        hint = "put a font that has it in the fonts/ folder beside the list"
        if extras := sorted(
            {extra for char in missing for script in scripts_of(char[0]) if (extra := extra_for(script))}
        ):
            hint = f"run: {install_command(*extras)}; or {hint}"
        report.warning("missing-glyph", message, place, hint)
