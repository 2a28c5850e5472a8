"""Words of any script, shaped by HarfBuzz. Text that needs none of this takes the plain path of `words.py`.

The text is cut into clusters, each of which finds a font. Neighbours that agree in span, font, script and direction
make a run, and the runs between two places where a line may break make a word.
"""

from __future__ import annotations

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import regex
from fontTools import unicodedata as scripts

from pnp.draw.font import Font, Glyph, Writing
from pnp.draw.fonts import Fonts
from pnp.draw.icons import MISSING
from pnp.draw.text.bidi import levels_of
from pnp.draw.text.breaks import breaks_in
from pnp.draw.text.emoji import Emoji, bundled_emoji, font_emoji, is_emoji, wants_colour
from pnp.draw.text.language import is_right_to_left
from pnp.draw.text.markup import Span
from pnp.draw.text.style import ICON_WIDTH, Direction, Style
from pnp.draw.text.words import ICON, NO_BREAK, SOFT_HYPHEN, Finish, Lettering, Run, Shaped, Word

Source = Font | Emoji | str
"""What prints a cluster. A string names an icon."""

_CLUSTER = regex.compile(r"\X")
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}]")
_NEVER_SHAPED = regex.compile(rf"[\p{{Cc}}\p{{Bidi_Control}}{SOFT_HYPHEN}\u200b\u2060\ufeff]")
"""What has done its work once the directions and the breaks are known. Joiners and selectors go on to HarfBuzz."""
_RTL_WORD = regex.compile(r"[\p{bc=R}\p{bc=AL}][\p{bc=R}\p{bc=AL}\p{M}]*")
_LTR_WORD = regex.compile(r"\p{bc=L}[\p{bc=L}\p{M}]*")
_NEEDS_LEVELS = regex.compile(r"[\p{bc=R}\p{bc=AL}\p{bc=AN}\p{Bidi_Control}]")
_SHARED = ("Zyyy", "Zinh", "Zzzz")
"""Characters of no one script, which are set as their neighbours are."""
_EAST_ASIAN = ("Bopo", "Hang", "Hani", "Hira", "Kana")
_ALPHABETS = (*_SHARED, "Latn", "Grek", "Cyrl")
"""What the plain path sets too."""
_UNJOINED = frozenset((*_ALPHABETS, *_EAST_ASIAN))
"""Scripts that read rightly with no ligatures or kerning, and whose lines need no extra room."""
_APART = _UNJOINED | {"Armn", "Ethi", "Geor", "Hebr"}
"""Scripts whose letters stand apart. Tracking would tear the others, whose letters take their forms from neighbours."""
_NEED_RULES = frozenset("Arab Beng Deva Gujr Guru Khmr Knda Mlym Mymr Orya Sinh Syrc Taml Telu Tibt".split())  # noqa: SIM905
"""Scripts that cannot be read unless the font substitutes glyphs."""
_NO_LIGATURES = (("liga", 0), ("clig", 0), ("calt", 0))
_CONTEXT = 5
_REMEMBERED = 100_000


class Manner(NamedTuple):
    """What neighbouring clusters must share to be shaped together."""

    lettering: Lettering
    source: Source
    script: str
    level: int
    finish: Finish


class Shaper:
    def __init__(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._sources = cache(self._find_sources)
        self._spacer = cache(self._find_spacer)
        self._runs = lru_cache(_REMEMBERED)(self._shaped)
        self.credits: dict[str, None] = {}
        """What the licences of the emoji that have been set ask a kit to say."""

    def passage(self, spans: Sequence[Span], letterings: Sequence[Lettering], style: Style, language: str) -> Passage:
        """Spans as clusters, each with its font and direction. The spans' colours are #rrggbb by now."""
        texts = [ICON if span.icon else span.text for span in spans]
        text, ends = "".join(texts), list(accumulate(map(len, texts)))
        options = style.typography
        levels, sides = _directions(text, options.direction, is_right_to_left(language))
        rules = [(span.colour, span.underline or options.underline, span.strike or options.strike) for span in spans]
        marks = [(Finish(*own), Finish(*own, rtl=True)) for own in rules]
        passage = Passage(text, self, style, language)
        letter = next((char for char in text if _script_of(char) not in _SHARED), " ")
        script = _script_of(letter)
        for found in _CLUSTER.finditer(text):
            at, cluster = found.start(), found[0]
            index = bisect_right(ends, at)
            lettering, finish = letterings[index], marks[index][sides[at]]
            if (own := _script_of(cluster[0])) not in _SHARED:
                letter, script = cluster[0], own
            parts = ((cluster, spans[index].text),) if spans[index].icon else self._sources(cluster, lettering)
            for chars, source in parts:
                if source is None or chars == " ":
                    source = self._spacer(letter if script not in _UNJOINED else " ", lettering)
                elif source == MISSING and not spans[index].icon:
                    passage.missing[chars] = lettering.font
                passage.add(at, Manner(lettering, source, script, levels[at], finish))
                at += len(chars)
        return passage

    def _find_spacer(self, letter: str, lettering: Lettering) -> Font:
        """The font for spaces among such letters. Their own keeps a line in one run, which viewers copy whole."""
        sources = (self._sources(char, lettering)[0][1] for char in (letter, " "))
        return next((font for font in sources if isinstance(font, Font) and font.has(" ")), lettering.font)

    def _find_sources(self, cluster: str, lettering: Lettering) -> tuple[tuple[str, Source | None], ...]:
        """The cluster whole, if anything has it so, and else in parts. What is invisible has no source."""
        seen = _UNSEEN.sub("", cluster).translate(NO_BREAK)
        if not seen:
            return ((cluster, None),)
        if source := self._whole(cluster, seen, lettering):
            return ((cluster, source),)
        if len(seen) == 1:
            return ((cluster, MISSING),)
        return tuple(part for char in cluster for part in self._sources(char, lettering))

    def _whole(self, cluster: str, seen: str, lettering: Lettering) -> Source | None:
        emoji, bold, italic = is_emoji(cluster), lettering.bold, lettering.italic
        for font in self._fonts.coloured if emoji and wants_colour(cluster) else ():
            if own := font_emoji(font, cluster):
                return own
        source: Source | None = lettering.font if lettering.font.has(seen) else self._fonts.stand_in(seen, bold, italic)
        if isinstance(source, Font) and source.coloured and not seen.isspace() and not source.outline(seen[0]):
            source = font_emoji(source, cluster)  # Its plain glyph is blank.
        if not source and emoji and wants_colour(cluster):
            source = bundled_emoji(cluster)
        source = source or self._fonts.far_stand_in(seen, scripts_of(seen[0]), bold, italic)
        if isinstance(source, Font) and (_is_wide(seen[0]) or _script_of(seen[0]) not in _ALPHABETS):
            # A template's own bold is left to the family that it names, but a stand-in must match the text round it.
            return self._fonts.emphasised(source, *(lettering.marked if source is lettering.font else (bold, italic)))
        return source or (bundled_emoji(cluster) if emoji else None)

    def runs(self, text: str, manner: Manner, context: tuple[str, str], passage: Passage) -> tuple[Run, ...]:
        if isinstance(manner.source, Emoji) and manner.source.credit:
            self.credits[manner.source.credit] = None
        return self._runs(text, manner, context, passage.language, passage.style.typography.features)

    def _shaped(
        self, text: str, manner: Manner, context: tuple[str, str], language: str, features: tuple[tuple[str, int], ...]
    ) -> tuple[Run, ...]:
        lettering, source, script, level, finish = manner
        if isinstance(source, Emoji):
            drawn = Shaped((), level, finish, source.picture)
            return tuple(Run(cluster, None, ICON_WIDTH, (), drawn) for cluster in _CLUSTER.findall(text))
        if isinstance(source, str):
            return (Run(source, None, ICON_WIDTH, (), Shaped((), level, finish)),) * len(_CLUSTER.findall(text))
        text = _NEVER_SHAPED.sub("", text.translate(NO_BREAK))
        kerned = lettering.kerned and script not in _EAST_ASIAN  # Those are set solid, on a grid.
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
        source = self._sources("-", manner.lettering)[0][1]
        return self.runs("-", manner._replace(source=source or MISSING), ("", ""), passage)


class Passage:
    """One text as clusters, from which its words are made."""

    def __init__(self, text: str, shaper: Shaper, style: Style, language: str) -> None:
        self.text, self._shaper, self.style, self.language = text, shaper, style, language
        self._starts: list[int] = []
        self.manners: list[Manner] = []
        self.missing: dict[str, Font] = {}
        """The clusters that nothing prints, each with the font that should have."""

    def add(self, start: int, manner: Manner) -> None:
        self._starts.append(start)
        self.manners.append(manner)

    @property
    def unjoined(self) -> list[tuple[Font, str]]:
        """The fonts that have a script's letters but no rules to join them, each with the name of the script."""
        used = dict.fromkeys((manner.source, manner.script) for manner in self.manners if manner.script in _NEED_RULES)
        fonts = ((font, script) for font, script in used if isinstance(font, Font) and not _joins(font, script))
        return [(font, scripts.script_name(script)) for font, script in fonts if self._has_letters(font, script)]

    def _has_letters(self, font: Font, script: str) -> bool:
        """A font may only have lent its figures or punctuation to the script."""
        starts = (start for start, manner in zip(self._starts, self.manners, strict=True) if manner.source is font)
        return any(_script_of(self.text[start]) == script for start in starts)

    def words(self, hyphens: Iterable[int] = ()) -> list[Word]:
        """`hyphens` are more places to break at, where a hyphen is then added."""
        text, added = self.text, set(hyphens)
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
        for manner, group in groupby(self.manners[first:stop]):
            start, end = starts[first], starts[first := first + len(list(group))]
            context = ("", "")
            if manner.script not in _APART:
                before, after = self.text[max(0, start - _CONTEXT) : start], self.text[end - 1 : end + _CONTEXT]
                context = before.rpartition(" ")[2], after.partition(" ")[0][1:]
            runs += self._shaper.runs(self.text[start:end], manner, context, self)
        return runs


@cache
def _script_of(char: str) -> str:
    return str(scripts.script(char))


def _joins(font: Font, script: str) -> bool:
    """HarfBuzz can join Arabic by itself from the presentation forms. Apple's fonts keep their rules in morx."""
    by_itself = script == "Arab" and (font.has("\ufee9") or "init" in font.features)
    return by_itself or "morx" in font.tables or not font.scripts.isdisjoint(scripts.ot_tags_from_script(script))


def _is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in ("W", "F", "H") and not is_emoji(char)


def scripts_of(char: str) -> list[str]:
    """The scripts that use a character, under the names of fonts.toml, where "Hani" stands for all of East Asia."""
    used = sorted(scripts.script_extension(char), key=lambda script: (script != _script_of(char), script))
    return ["Hani"] if _is_wide(char) or _script_of(char) in _EAST_ASIAN else used


def _tracked(glyphs: Sequence[Glyph], tracking: float) -> list[Glyph]:
    """The space goes after each whole cluster, so that marks stay on their letters."""
    return [
        glyph._replace(advance=glyph.advance + tracking) if following is None or following.text else glyph
        for glyph, following in zip(glyphs, [*glyphs[1:], None], strict=True)
    ]


def _directions(text: str, direction: Direction, rtl_language: bool) -> tuple[list[int], list[bool]]:
    """Each character's level, and whether its paragraph starts at the right.

    A paragraph with no letters, such as "+2" or a row of icons, keeps its order and stands on the side of the rest.
    """
    if direction != "rtl" and not rtl_language and not _NEEDS_LEVELS.search(text):
        return [0] * len(text), [False] * len(text)
    levels: list[int] = []
    sides: list[bool] = []
    usual = _runs_leftwards(text, rtl_language)
    for paragraph in text.split("\n"):
        rtl = _runs_leftwards(paragraph, rtl_language) if direction == "auto" else direction == "rtl"
        side = next(way for way in (rtl, usual, rtl_language) if way is not None)
        levels += [*levels_of(paragraph, bool(rtl)), 0]
        sides += [side] * (len(paragraph) + 1)
    return levels, sides


def _runs_leftwards(text: str, rtl_language: bool) -> bool | None:
    """By most of its words, so that "HP" may open a Hebrew sentence. A leading mark decides. None with no letters."""
    if text[:1] in ("\u200e", "\u200f", "\u061c"):
        return text[0] != "\u200e"
    rtl, ltr = _RTL_WORD.findall(text), _LTR_WORD.findall(text)
    if not rtl or not ltr:
        return bool(rtl) if rtl or ltr else None
    if rtl_language or len(rtl) != len(ltr):
        return rtl_language or len(rtl) > len(ltr)
    return text.index(rtl[0]) < text.index(ltr[0])
