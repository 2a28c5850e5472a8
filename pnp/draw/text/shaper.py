"""Words of any script, shaped by HarfBuzz. Text that needs none of this takes the plain path of `words.py`.

The text is cut into clusters, each of which finds a font. Neighbours that agree in span, font, script and direction
make a run, and the runs between two places where a line may break make a word.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import regex
from fontTools import unicodedata as scripts

from pnp.draw.font import Font, Glyph, Writing
from pnp.draw.fonts import Fonts
from pnp.draw.icons import MISSING
from pnp.draw.text.breaks import breaks_in
from pnp.draw.text.direction import directions
from pnp.draw.text.emoji import Emoji
from pnp.draw.text.fallback import ALPHABETS, EAST_ASIAN, SHARED, Fallback, Source, script_of
from pnp.draw.text.language import is_right_to_left
from pnp.draw.text.markup import Span
from pnp.draw.text.style import ICON_WIDTH, Typography
from pnp.draw.text.words import ICON, NO_BREAK, SOFT_HYPHEN, Finish, Lettering, Run, Shaped, Word

_CLUSTER = regex.compile(r"\X")
_NEVER_SHAPED = regex.compile(rf"[\p{{Cc}}\p{{Bidi_Control}}{SOFT_HYPHEN}\u200b\u2060\ufeff]")
"""What has done its work once the directions and the breaks are known. Joiners and selectors go on to HarfBuzz."""
_UNJOINED = frozenset((*ALPHABETS, *EAST_ASIAN))
"""Scripts that read rightly with no ligatures or kerning, and whose lines need no extra room."""
_APART = _UNJOINED | {"Armn", "Ethi", "Geor", "Hebr"}
"""Scripts whose letters stand apart. Tracking would tear the others, whose letters take their forms from neighbours."""
_NEED_RULES = frozenset("Arab Beng Deva Gujr Guru Khmr Knda Mlym Mymr Orya Sinh Syrc Taml Telu Tibt".split())  # noqa: SIM905
"""Scripts that cannot be read unless the font substitutes glyphs."""
_NO_LIGATURES = (("liga", 0), ("clig", 0), ("calt", 0))
_CONTEXT = 5
_REMEMBERED = 100_000
_RECENT = 256
"""Texts. A stack measures each before it is set, and a document is set at several sizes."""


class Manner(NamedTuple):
    """What neighbouring clusters must share to be shaped together."""

    lettering: Lettering
    source: Source
    script: str
    level: int
    finish: Finish


class Shaper:
    def __init__(self, fonts: Fonts) -> None:
        self._fallback = Fallback(fonts)
        self.passage = lru_cache(_RECENT)(self._passage)
        self._runs = lru_cache(_REMEMBERED)(self._shaped)
        self.credits: dict[str, None] = {}
        """What the licences of the emoji that have been set ask a kit to say."""

    def _passage(
        self, spans: tuple[Span, ...], letterings: tuple[Lettering, ...], options: Typography, language: str
    ) -> Passage:
        """Spans as clusters, each with its font and direction. The spans' colours are #rrggbb by now."""
        texts = [ICON if span.icon else span.text for span in spans]
        text, ends = "".join(texts), list(accumulate(map(len, texts)))
        levels, sides = directions(text, options.direction, is_right_to_left(language))
        rules = [(span.colour, span.underline or options.underline, span.strike or options.strike) for span in spans]
        marks = [(Finish(*own), Finish(*own, rtl=True)) for own in rules]
        passage = Passage(text, self, options, language)
        letter = next((char for char in text if script_of(char) not in SHARED), " ")
        script = script_of(letter)
        for found in _CLUSTER.finditer(text):
            at, cluster = found.start(), found[0]
            index = bisect_right(ends, at)
            lettering, finish = letterings[index], marks[index][sides[at]]
            if (own := script_of(cluster[0])) not in SHARED:
                letter, script = cluster[0], own
            parts = ((cluster, spans[index].text),) if spans[index].icon else self._fallback.sources(cluster, lettering)
            for chars, source in parts:
                if source is None or chars == " ":
                    source = self._fallback.spacer(letter if script not in _UNJOINED else " ", lettering)
                elif source == MISSING and not spans[index].icon:
                    passage.missing[chars] = lettering.font
                passage.add(at, Manner(lettering, source, script, levels[at], finish))
                at += len(chars)
        return passage

    def runs(self, text: str, manner: Manner, context: tuple[str, str], passage: Passage) -> tuple[Run, ...]:
        if isinstance(manner.source, Emoji) and manner.source.credit:
            self.credits[manner.source.credit] = None
        return self._runs(text, manner, context, passage.language, passage.options.features)

    def _shaped(
        self, text: str, manner: Manner, context: tuple[str, str], language: str, features: tuple[tuple[str, int], ...]
    ) -> tuple[Run, ...]:
        lettering, source, script, level, finish = manner
        if isinstance(source, Emoji):
            return (Run(text, None, ICON_WIDTH, (), Shaped((), level, finish, source.picture)),)
        if isinstance(source, str):
            return (Run(source, None, ICON_WIDTH, (), Shaped((), level, finish)),)
        text = _NEVER_SHAPED.sub("", text.translate(NO_BREAK))
        kerned = lettering.kerned and script not in EAST_ASIAN  # Those are set solid, on a grid.
        usual = (*_NO_LIGATURES, ("kern", int(kerned))) if script in _UNJOINED else ()
        glyphs = source.shaped(text, Writing(script, language, bool(level % 2)), dict(usual + features), context)
        if not glyphs:
            return ()
        if lettering.tracking and script in _APART:
            glyphs = _tracked(glyphs, lettering.tracking)
        reaches = [(0.0, 0.0)] if script in _UNJOINED else list(map(source.reach, glyphs))
        rise, drop = map(max, zip(*reaches, strict=True))
        shaped = Shaped(tuple(glyphs), level, finish, None, rise, drop)
        return (Run(text, source, sum(glyph.advance for glyph in glyphs), (), shaped),)

    def hyphen(self, manner: Manner, passage: Passage) -> tuple[Run, ...]:
        source = self._fallback.sources("-", manner.lettering)[0][1]
        return self.runs("-", manner._replace(source=source or MISSING), ("", ""), passage)


class Passage:
    """One text as clusters, from which its words are made."""

    def __init__(self, text: str, shaper: Shaper, options: Typography, language: str) -> None:
        self.text, self._shaper, self.options, self.language = text, shaper, options, language
        self._starts: list[int] = []
        self.manners: list[Manner] = []
        self._made: dict[frozenset[int], list[Word]] = {}
        self.missing: dict[str, Font] = {}
        """The clusters that nothing prints, each with the font that should have."""

    def add(self, start: int, manner: Manner) -> None:
        self._starts.append(start)
        self.manners.append(manner)

    @cached_property
    def unjoined(self) -> list[tuple[Font, str]]:
        """The fonts that have a script's letters but no rules to join them, each with the name of the script."""
        used = dict.fromkeys((manner.source, manner.script) for manner in self.manners if manner.script in _NEED_RULES)
        fonts = ((font, script) for font, script in used if isinstance(font, Font) and not _joins(font, script))
        return [(font, scripts.script_name(script)) for font, script in fonts if self._has_letters(font, script)]

    def _has_letters(self, font: Font, script: str) -> bool:
        """A font may only have lent its figures or punctuation to the script."""
        starts = (start for start, manner in zip(self._starts, self.manners, strict=True) if manner.source is font)
        return any(script_of(self.text[start]) == script for start in starts)

    def words(self, hyphens: Iterable[int] = ()) -> list[Word]:
        """`hyphens` are more places to break at, where a hyphen is then added."""
        if (added := frozenset(hyphens)) not in self._made:
            self._made[added] = self._words(added)
        return self._made[added]

    def _words(self, added: frozenset[int]) -> list[Word]:
        text = self.text
        points = breaks_in(text) | added
        firsts = [index for index, start in enumerate(self._starts) if start in points or not index]
        starts = [*self._starts, len(text)]
        words = []
        for first, stop in pairwise([*firsts, len(self.manners)]):
            whole = text[starts[first] : starts[stop]]
            end = gap = stop - whole.endswith("\n")
            while gap > first and text[starts[gap - 1] : starts[gap]] == " ":
                gap -= 1
            flowing = self._runs(starts, first, end)
            ending = flowing if gap == end else self._runs(starts, first, gap)
            if starts[stop] in added or (whole.endswith(SOFT_HYPHEN) and stop < len(self.manners)):
                ending += self._shaper.hyphen(self.manners[stop - 1], self)
            last = end < stop or stop == len(self.manners)
            words.append(Word(sum(r.width for r in ending), sum(r.width for r in flowing), ending, flowing, last))
        return words

    def _runs(self, starts: Sequence[int], first: int, stop: int) -> tuple[Run, ...]:
        runs: tuple[Run, ...] = ()
        for manner, count in _stretches(self.manners[first:stop]):
            start, end = starts[first], starts[first := first + count]
            context = ("", "")
            if manner.script not in _APART:
                before, after = self.text[max(0, start - _CONTEXT) : start], self.text[end - 1 : end + _CONTEXT]
                context = before.rpartition(" ")[2], after.partition(" ")[0][1:]
            runs += self._shaper.runs(self.text[start:end], manner, context, self)
        return runs


def _stretches(manners: Sequence[Manner]) -> Iterator[tuple[Manner, int]]:
    """Each run's manner, and how many clusters it has. A picture is a run to itself."""
    for manner, group in groupby(manners):
        count = len(list(group))
        yield from [(manner, count)] if isinstance(manner.source, Font) else [(manner, 1)] * count


def _joins(font: Font, script: str) -> bool:
    """HarfBuzz can join Arabic by itself from the presentation forms. Apple's fonts keep their rules in morx."""
    by_itself = script == "Arab" and (font.has("\ufee9") or "init" in font.features)
    return by_itself or "morx" in font.tables or not font.scripts.isdisjoint(scripts.ot_tags_from_script(script))


def _tracked(glyphs: Sequence[Glyph], tracking: float) -> list[Glyph]:
    """The space goes after each whole cluster, so that marks stay on their letters."""
    return [
        glyph._replace(advance=glyph.advance + tracking) if following is None or following.text else glyph
        for glyph, following in zip(glyphs, [*glyphs[1:], None], strict=True)
    ]
