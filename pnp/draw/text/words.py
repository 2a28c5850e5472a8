"""Spans become words: the measured stretches between the places where a line may break. Widths are in ems.

This is the plain path, for Latin, Greek and Cyrillic at one glyph a character. `shaper.py` makes all other words.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from msgspec import Struct, structs

from pnp.diagnostics import Place
from pnp.draw.font import Font, Glyph
from pnp.draw.fonts import BOLD, Fonts
from pnp.draw.icons import MISSING
from pnp.draw.shapes import Shared
from pnp.draw.text.markup import Span
from pnp.draw.text.style import ICON_WIDTH, Style

ICON = "\ufffc"
"""Stands for an icon among characters."""
SOFT_HYPHEN = "\u00ad"
NO_BREAK = {0xA0: " ", 0x202F: " ", 0x2007: " ", 0x2011: "-"}
WITHIN_WORDS = r"(?<=[\u00ad\u200b—])(?=.)|(?<=[^\W\d]{3}[-/])(?=[^\W\d]{3})"
"""Where a line of an alphabet may break, besides at its spaces."""

_CHUNK = re.compile(r"[^ \n]+ *\n?| +\n?|\n")
_BREAK = re.compile(WITHIN_WORDS)
_SPACES = {ord(char): " " for char in "\t\u2002\u2003\u2009"} | {ord(char): "\n" for char in "\r\v\f\x85\u2028\u2029"}
_PLAIN_RANGES = (("\0", "\u052f"), ("\u1e00", "\u2bff"), ("\ue000", "\uf8ff"), ("\ufb00", "\ufb06"))
_SILENT = "\u00ad\u200b\u2060\ufeff"
"""The format characters that change neither a glyph nor the order."""
_AS_EMOJI = "\ufe0f"
_ASCII = "".join(map(chr, range(32, 127)))


class Finish(NamedTuple):
    """What is done to a run once it is shaped."""

    colour: str = ""
    """Where it is not the style's."""
    underline: bool = False
    strike: bool = False
    rtl: bool = False
    """Its paragraph starts at the right."""


class Shaped(NamedTuple):
    """What a run has that was not made by the plain path."""

    glyphs: tuple[Glyph, ...]
    level: int
    """Odd where it runs from right to left."""
    finish: Finish
    picture: Shared | None = None
    """An emoji's."""
    rise: float = 0.0
    drop: float = 0.0
    """How far its ink goes above and below the baseline, in a script whose marks are stacked."""


class Run(Struct, frozen=True, gc=False):
    """Letters in one font or, with no font, the name of an icon."""

    text: str
    font: Font | None
    width: float
    kerning: tuple[float, ...] = ()
    shaped: Shaped | None = None
    """All the runs of a text have this, or none does."""


class Word(Struct, frozen=True, gc=False):
    width: float
    """Where it ends a line."""
    advance: float
    """Where another word follows."""
    ending: tuple[Run, ...]
    flowing: tuple[Run, ...]
    """The pieces in those two cases: one may have a hyphen, and the other spaces."""
    last: bool = False
    """A line break follows."""
    spelt: str = ""
    """Among PlainWords: its letters, and the spaces that follow them."""

    def joined(self, other: "Word") -> "Word":
        width = self.advance + other.width if other.ending else self.width
        ending = self.flowing + other.ending if other.ending else self.ending
        return Word(width, self.advance + other.advance, ending, self.flowing + other.flowing, other.last)


class PlainWords(list[Word]):
    """The words of an ASCII text in one font with no kerning, as most rules text is. A line of them is one run."""

    __slots__ = ("font",)

    font: Font


def is_shaped(words: Sequence[Word]) -> bool:
    for word in words:
        if word.flowing:
            return word.flowing[0].shaped is not None
    return False


def _is_invisible(char: str) -> bool:
    return char in _SILENT or char == _AS_EMOJI or unicodedata.category(char) == "Cc"


def tidied(text: str) -> str:
    """Composed, with one kind of space and one kind of line break."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n")).translate(_SPACES)


class Lettering:
    """One face, with its stand-ins, at one letter spacing. It remembers every word that it has measured."""

    def __init__(self, fonts: Fonts, style: Style, span: Span, place: Place) -> None:
        # Italic within italic is upright, as in any book.
        self.bold, self.italic = style.bold or span.bold, style.italic != span.italic
        self._fonts, self.font = fonts, fonts.face(style.font, self.bold, self.italic, place)
        self.kerned, self.tracking = style.kerned, style.tracking
        self.marked = span.bold, span.italic and self.italic
        """The emphasis that the text's own markup asks for."""
        lacking = (span.bold and not style.bold and self.font.weight < BOLD, self.marked[1] and not self.font.italic)
        self.unmarked = "bold" if lacking[0] else "italic" if lacking[1] else ""
        """The face that would show that emphasis, if the family has none."""
        self._source = cache(self._find_source)
        self._is_plain = cache(self._find_if_plain)
        self._measured, self._single = cache(self._measure), cache(self._one_word)
        self._spaced = cache(lambda letters: self._one_word(letters + " "))
        self._has_ascii = self.font.has(_ASCII)

    def _find_source(self, char: str) -> Font | str:
        """The font that prints `char`, or the name of the icon that does."""
        return self.font if self.font.has(char) else self._fonts.stand_in(char, self.bold, self.italic) or MISSING

    def sets(self, text: str) -> bool:
        """Whether the plain path can set all of `text`."""
        if _AS_EMOJI in text and not all(part[-1:] in self._fonts.symbols for part in text.split(_AS_EMOJI)[:-1]):
            return False
        return all(map(self._is_plain, set(text)))

    def _find_if_plain(self, char: str) -> bool:
        if char.isascii() or _is_invisible(char) or ord(char) in NO_BREAK:
            return True
        simple = any(first <= char <= last for first, last in _PLAIN_RANGES) or char in self._fonts.symbols
        if not simple or unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf"):
            return False
        source = self._source(char)
        return source != MISSING and (isinstance(source, str) or source is self.font or not source.coloured)

    def words(self, text: str) -> list[Word]:
        whole = not self.kerned and text.isascii() and text.isprintable() and "-" not in text and "/" not in text
        if not (whole and self._has_ascii and "" not in (parts := text.split(" "))):
            return list(chain.from_iterable(map(self._measured, _CHUNK.findall(text))))
        last = parts.pop()
        words = PlainWords(map(self._spaced, parts))
        words.append(self._single(last))
        words.font = self.font
        return words

    def _one_word(self, chunk: str) -> Word:
        return structs.replace(self._measure(chunk)[0], spelt=chunk)

    def _measure(self, chunk: str) -> tuple[Word, ...]:
        letters = chunk.rstrip(" \n")
        parts = [letters] if letters.isascii() and letters.isalnum() else _BREAK.split(letters)
        words = [self._word(part, "") for part in parts[:-1]]
        return (*words, self._word(parts[-1], chunk[len(letters) :]))

    def _word(self, letters: str, spaces: str) -> Word:
        gap = spaces.rstrip("\n")
        ending = self.pieces(letters + "-" if letters.endswith(SOFT_HYPHEN) and not spaces else letters)
        flowing = self.pieces(letters + gap) if gap or letters.endswith(SOFT_HYPHEN) else ending
        return Word(_width(ending), _width(flowing), ending, flowing, spaces.endswith("\n"))

    def pieces(self, text: str) -> tuple[Run, ...]:
        if not (text.isascii() and text.isprintable()):
            text = "".join(char for char in text.translate(NO_BREAK) if not _is_invisible(char))
        elif self._has_ascii:
            return (self._run(text, self.font),) if text else ()
        pieces = []
        for source, chars in groupby(text, self._source):
            run = "".join(chars)
            if isinstance(source, str):
                pieces += [Run(source, None, ICON_WIDTH)] * len(run)
            else:
                pieces.append(self._run(run, source))
        return tuple(pieces)

    def _run(self, text: str, font: Font) -> Run:
        kerning = font.kerning(text) if self.kerned else ()
        return Run(text, font, font.advance(text) + sum(kerning) + self.tracking * len(text), kerning)


def _width(pieces: tuple[Run, ...]) -> float:
    return pieces[0].width if len(pieces) == 1 else sum(piece.width for piece in pieces)


def words_of(spans: Sequence[Span], letterings: Sequence[Lettering]) -> list[Word]:
    """The words of spans, each span in its own lettering. A word can run across spans, as in "**bold**,"."""
    if len(spans) == 1 and not spans[0].icon:
        return letterings[0].words(spans[0].text)
    words: list[Word] = []
    before = " "
    for span, lettering in zip(spans, letterings, strict=True):
        if span.icon:
            piece = (Run(span.text, None, ICON_WIDTH),)
            new, edge = [Word(ICON_WIDTH, ICON_WIDTH, piece, piece)], ICON
        else:
            new, edge = lettering.words(span.text), span.text
        if not new:
            continue
        breaks = before in " \n" or before == edge == ICON or _BREAK.match(before + edge[0], 1)
        if not breaks:
            new = [words.pop().joined(new[0]), *new[1:]]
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
    return [*words[:-1], structs.replace(words[-1], last=word.last)] if words else [word]
