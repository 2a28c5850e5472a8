"""Words broken into lines, and lines turned into shapes."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter, itemgetter

from msgspec import Struct, structs

from pnp.draw.font import Font
from pnp.draw.geometry import Box
from pnp.draw.icons import Icons
from pnp.draw.shapes import Shape, Text
from pnp.draw.text.style import ALIGNED, HALF_CAP, ICON_WIDTH, Style
from pnp.draw.text.words import PlainWords, Word, is_shaped, split_word
from pnp.units import POINT

_SLACK = 1e-6
_WIDTH, _SPELT = itemgetter(1), attrgetter("spelt")

Line = tuple[list[Word], float]
"""Its words, and its width in ems."""


def break_lines(words: list[Word], room: float) -> list[Line]:
    """Greedy breaking into lines of `room` ems. A word wider than that gets a line to itself."""
    lines: list[Line] = []
    start, x, width = 0, 0.0, 0.0
    room += _SLACK
    for index, word in enumerate(words):
        if ending := word.width:
            if x + ending > room and width:
                lines.append((words[start:index], width))
                start, x = index, 0.0
            width = x + ending
        x += word.advance
        if word.last:
            lines.append((words[start : index + 1], width))
            start, x, width = index + 1, 0.0, 0.0
    if start < len(words):
        lines.append((words[start:], width))
    return lines


def set_block(words: list[Word], measure: float, style: Style, icons: Icons, *, split: bool = True) -> Block:
    """With `split`, a word wider than `measure` breaks between its letters."""
    room = measure / (style.size * POINT) + style.tracking
    lines = break_lines(words, room)
    broken: list[str] = []
    shaped = type(words) is not PlainWords and is_shaped(words)
    if split and lines and max(map(_WIDTH, lines)) > room + _SLACK:
        broken = ["".join(run.text if run.font else " " for run in word.ending) for word in words if word.width > room]
        words = [part for word in words for part in (_split(word, style, shaped) if word.width > room else [word])]
        lines = break_lines(words, room)
    if shaped and len(lines) > 1:
        from pnp.draw.text.shaped_lines import leading_for

        style = style._replace(leading=max(style.leading, leading_for(lines)))
    return Block(lines, measure, style, icons, shaped, broken, words.font if type(words) is PlainWords else None)


def _split(word: Word, style: Style, shaped: bool) -> list[Word]:
    if not shaped:
        return split_word(word, style.tracking)
    from pnp.draw.text.shaped_lines import split_shaped

    return split_shaped(word)


class Block(Struct):
    lines: Sequence[Line]
    measure: float
    """The width that the lines are aligned within."""
    style: Style
    icons: Icons
    shaped: bool = False
    broken: Sequence[str] = ()
    """The words that were too wide for a line, and were cut between their letters."""
    only_font: Font | None = None
    """That of its words, where they are PlainWords."""

    @property
    def line_height(self) -> float:
        return self.style.size * POINT * self.style.leading

    @property
    def height(self) -> float:
        return len(self.lines) * (self.style.size * POINT * self.style.leading)

    @property
    def width(self) -> float:
        """Of the longest line."""
        longest = max(map(_WIDTH, self.lines)) if self.lines else 0.0
        return max(0.0, longest - self.style.tracking) * self.style.size * POINT

    @property
    def baseline(self) -> float:
        """Of the first line, from the top."""
        return self.line_height / 2 + HALF_CAP * self.style.size * POINT

    @property
    def sides(self) -> tuple[float, float]:
        """How far from the left of the measure the lines begin, and end."""
        if self.shaped and self.lines:
            from pnp.draw.text.shaped_lines import extent

            starts, ends = zip(*(extent(*line, self.measure, self.style) for line in self.lines), strict=True)
            return min(starts), max(ends)
        width = self.width
        left = (self.measure - width) * ALIGNED[self.style.align]
        return left, left + width

    def split(self, height: float) -> tuple[Block, Block]:
        """The lines that fit in `height`, and the rest."""
        count = max(0, int(height / self.line_height + _SLACK))
        return structs.replace(self, lines=self.lines[:count]), structs.replace(self, lines=self.lines[count:])

    def shapes(self, x: float, y: float) -> list[Shape]:
        """With the block's top left at (`x`, `y`)."""
        size, colour, _, _, _, align, leading, tracking, _, _ = self.style
        em, share = size * POINT, ALIGNED[align]
        step = em * leading
        shapes: list[Shape] = []
        y += step / 2 + HALF_CAP * size * POINT
        if self.shaped:
            from pnp.draw.text.shaped_lines import line_shapes

            for at, line in enumerate(self.lines):
                shapes += line_shapes(*line, Box(x, y + at * step, self.measure, 0), self.style, self.icons)
            return shapes
        if self.only_font:
            for words, width in self.lines:
                if run := "".join(map(_SPELT, words)).rstrip(" "):
                    start = x + (self.measure - (width - tracking) * em) * share
                    shapes.append(Text(start, y, run, self.only_font, size, colour, tracking))
                y += step
            return shapes
        for words, width in self.lines:
            start = end = x + (self.measure - (width - tracking) * em) * share
            pieces = [piece for word in words[:-1] for piece in word.flowing]
            pieces += words[-1].ending
            run, font = "", None
            kerning: tuple[float, ...] = ()
            for piece in pieces:
                if piece.font is not font:
                    if font:
                        shapes.append(Text(start, y, run, font, size, colour, tracking, kerning))
                    run, font, kerning, start = "", piece.font, (), end
                if font:
                    run += piece.text
                    kerning += piece.kerning
                else:
                    box = Box(end, y - (HALF_CAP + ICON_WIDTH / 2) * em, ICON_WIDTH * em, ICON_WIDTH * em)
                    shapes.append(self.icons.shape(piece.text, box, colour))
                end += piece.width * em
            if font:
                shapes.append(Text(start, y, run, font, size, colour, tracking, kerning))
            y += step
        return shapes
