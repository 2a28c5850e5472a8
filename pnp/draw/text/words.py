"""Spans become words: the measured stretches between the places where a line may break. Widths are in ems."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from pnp.draw.font import Font
from pnp.draw.fonts import Fonts
from pnp.draw.icons import MISSING
from pnp.draw.text.markup import Span
from pnp.draw.text.style import Style

ICON_WIDTH = 1.1

_SOFT_HYPHEN = "\u00ad"
_CHUNK = re.compile(r"[^ \n]+ *\n?| +\n?|\n")
_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_NEVER_FIRST = r"、。，．・：；？！ー々）」』】〉》〕ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;?!)\]"
_NEVER_LAST = r"（「『【〈《〔(\["
_BREAK = re.compile(
    rf"(?<=[\u00ad\u200b—])(?=.)|(?<=[^\W\d]{{3}}[-/])(?=[^\W\d]{{3}})"
    rf"|(?:(?<=[{_CJK}])|(?<=.)(?=[{_CJK}]))(?<![{_NEVER_LAST}])(?=[^{_NEVER_FIRST}])"
)
_SPACES = {ord(char): " " for char in "\t\u2002\u2003\u2009"} | {ord(char): "\n" for char in "\r\v\f\x85\u2028\u2029"}
_NO_BREAK = {0xA0: " ", 0x202F: " ", 0x2007: " ", 0x2011: "-"}


class Run(NamedTuple):
    """Letters in one font or, with no font, the name of an icon."""

    text: str
    font: Font | None
    width: float
    kerning: tuple[float, ...] = ()


class Word(NamedTuple):
    width: float
    """Where it ends a line."""
    advance: float
    """Where another word follows."""
    ending: tuple[Run, ...]
    flowing: tuple[Run, ...]
    """The pieces in those two cases: one may have a hyphen, and the other spaces."""
    last: bool = False
    """A line break follows."""

    def joined(self, other: "Word") -> "Word":
        width = self.advance + other.width if other.ending else self.width
        ending = self.flowing + other.ending if other.ending else self.ending
        return Word(width, self.advance + other.advance, ending, self.flowing + other.flowing, other.last)


def is_invisible(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf") or "\ufe00" <= char <= "\ufe0f"


def tidied(text: str) -> str:
    """Composed, with one kind of space and one kind of line break."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n")).translate(_SPACES)


class Lettering:
    """One face, with its stand-ins, at one letter spacing. It remembers every word that it has measured."""

    def __init__(self, fonts: Fonts, font: Font, bold: bool, italic: bool, kerned: bool, tracking: float) -> None:
        self._fonts, self.font, self._style = fonts, font, (bold, italic)
        self._kerned, self._tracking = kerned, tracking
        self._source = cache(self._find_source)
        self._measured = cache(self._measure)

    def _find_source(self, char: str) -> Font | str:
        """The font that prints `char`, or the name of the icon that does."""
        return self.font if self.font.has(char) else self._fonts.stand_in(char, *self._style) or MISSING

    def lacks(self, char: str) -> bool:
        return not (is_invisible(char) or ord(char) in _NO_BREAK) and self._source(char) == MISSING

    def words(self, text: str) -> list[Word]:
        return list(chain.from_iterable(map(self._measured, _CHUNK.findall(text))))

    def _measure(self, chunk: str) -> tuple[Word, ...]:
        letters = chunk.rstrip(" \n")
        parts = [letters] if letters.isascii() and letters.isalnum() else _BREAK.split(letters)
        words = [self._word(part, "") for part in parts[:-1]]
        return (*words, self._word(parts[-1], chunk[len(letters) :]))

    def _word(self, letters: str, spaces: str) -> Word:
        gap = spaces.rstrip("\n")
        ending = self.pieces(letters + "-" if letters.endswith(_SOFT_HYPHEN) and not spaces else letters)
        flowing = self.pieces(letters + gap) if gap or letters.endswith(_SOFT_HYPHEN) else ending
        return Word(_width(ending), _width(flowing), ending, flowing, spaces.endswith("\n"))

    def pieces(self, text: str) -> tuple[Run, ...]:
        if not (text.isascii() and text.isprintable()):
            text = "".join(char for char in text.translate(_NO_BREAK) if not is_invisible(char))
        pieces = []
        for source, chars in groupby(text, self._source):
            run = "".join(chars)
            if isinstance(source, str):
                pieces += [Run(source, None, ICON_WIDTH)] * len(run)
            else:
                kerning = source.kerning(run) if self._kerned else ()
                pieces.append(Run(run, source, source.advance(run) + sum(kerning) + self._tracking * len(run), kerning))
        return tuple(pieces)


def _width(pieces: tuple[Run, ...]) -> float:
    return pieces[0].width if len(pieces) == 1 else sum(piece.width for piece in pieces)


def words_of(spans: Sequence[Span], letterings: Sequence[Lettering], style: Style) -> list[Word]:
    """The words of spans, each span in its own lettering. A word can run across spans, as in "**bold**,"."""
    if len(spans) == 1 and not (spans[0].icon or style.upper):
        return letterings[0].words(spans[0].text)
    words: list[Word] = []
    before = " "
    for span, lettering in zip(spans, letterings, strict=True):
        if span.icon:
            piece = (Run(span.text, None, ICON_WIDTH),)
            new, edge = [Word(ICON_WIDTH, ICON_WIDTH, piece, piece)], "\ufffc"
        else:
            new, edge = lettering.words(span.text.upper() if style.upper else span.text), span.text
        if not new:
            continue
        breaks = before in " \n" or before == edge == "\ufffc" or _BREAK.match(before + edge[0], 1)
        if not breaks:
            new[0] = words.pop().joined(new[0])
        words += new
        before = edge[-1]
    return words


def split_word(word: Word, tracking: float) -> list[Word]:
    """A word as single characters, for a line too narrow to hold it."""
    singles: list[Run] = []
    for piece in word.flowing:
        if font := piece.font:
            singles += [
                Run(char, font, font.advance(char) + tracking, (0.0,) * bool(piece.kerning)) for char in piece.text
            ]
        else:
            singles.append(piece)
    words = [Word(0, p.width, (), (p,)) if p.text == " " else Word(p.width, p.width, (p,), (p,)) for p in singles]
    return [*words[:-1], words[-1]._replace(last=word.last)] if words else [word]
