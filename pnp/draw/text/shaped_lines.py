"""A line of shaped words becomes shapes: put in visual order, justified, coloured and underlined."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import groupby, pairwise

from msgspec import structs

from pnp.draw.font import Glyph, clusters
from pnp.draw.fonts import bundled_font
from pnp.draw.geometry import Box
from pnp.draw.icons import Icons
from pnp.draw.shapes import Group, Rect, Shape, Shared, Text
from pnp.draw.source import UNCHECKED, Source
from pnp.draw.text.bidi import visual_order
from pnp.draw.text.breaks import stretches_after
from pnp.draw.text.emoji import SIDE
from pnp.draw.text.style import ALIGNED, HALF_CAP, ICON_WIDTH, USUAL, Style
from pnp.draw.text.words import Run, Shaped, Word
from pnp.units import POINT

_EMOJI = 1.0
"""Ems. It leaves a hair between neighbours, as an icon's own margin does."""
_UNDER, _THROUGH, _RULE = 0.11, -0.29, 0.055
"""Ems: the top of an underline and of a strike, below the baseline, and their thickness."""
_CLEARANCE = 0.06
_CLEAR = "#00000000"
_LEADING_VOWELS, _TRAILING_VOWELS = tuple("เแโใไເແໂໃໄ"), tuple("ะาำๅๆฯະາຳໆ")
"""Of Thai and Lao, which stay with their consonant."""


def _shaping(run: Run) -> Shaped:
    assert run.shaped is not None
    return run.shaped


def extent(words: Sequence[Word], width: float, measure: float, style: Style) -> tuple[float, float]:
    """Where a line starts and ends in `measure`, in millimetres. Its `width` is in ems."""
    if style.align == "justify" and _gaps(words):
        return 0.0, measure
    share, length = ALIGNED[style.align], (width - style.tracking) * style.size * POINT
    run = next((run for word in words for run in word.flowing), None)
    if run and _shaping(run).finish.rtl and style.align not in ("left", "right"):
        share = 1 - share
    return (measure - length) * share, (measure - length) * share + length


def _gaps(words: Sequence[Word]) -> list[int]:
    """The words after which justifying adds space. A paragraph's last line has none."""
    ends = {at: word.flowing[-1].text for at, word in enumerate(words[:-1]) if word.ending and word.flowing}
    return [] if words[-1].last else [at for at, text in ends.items() if text.endswith(" ") or stretches_after(text)]


def _widened(run: Run, by: float) -> Run:
    shaped = _shaping(run)
    glyphs = list(shaped.glyphs)
    if glyphs:
        at = 0 if shaped.level % 2 else -1
        glyphs[at] = glyphs[at]._replace(advance=glyphs[at].advance + by)
    return structs.replace(run, width=run.width + by, shaped=shaped._replace(glyphs=tuple(glyphs)))


def line_shapes(words: Sequence[Word], width: float, box: Box, style: Style, icons: Icons) -> list[Shape]:
    """The line is aligned between the sides of `box`, and its baseline is the top of that."""
    em = style.size * POINT
    pieces = [list(word.flowing) for word in words[:-1]] + [list(words[-1].ending)]
    if style.align == "justify" and (gaps := _gaps(words)):
        for at in gaps:
            pieces[at][-1] = _widened(pieces[at][-1], (box.width / em + style.tracking - width) / len(gaps))
    runs = [run for piece in pieces for run in piece]
    runs = [runs[at] for at in visual_order([_shaping(run).level for run in runs])]
    x = box.x + extent(words, width, box.width, style)[0]
    shapes: list[Shape] = []
    rules: list[Shape] = []
    for finish, finished in groupby(runs, lambda run: _shaping(run).finish):
        start, colour = x, finish.colour or style.colour
        for (font, level), same in groupby(finished, lambda run: (run.font, _shaping(run).level)):
            group = list(same)
            if font:
                text = "".join(run.text for run in (reversed(group) if level % 2 else group))
                glyphs = tuple(glyph for run in group for glyph in _shaping(run).glyphs)
                shapes.append(Text(x, box.y, text, font, style.size, colour, glyphs=glyphs, rtl=bool(level % 2)))
            for run in group:
                if not font:
                    square = Box(x, box.y - (HALF_CAP + ICON_WIDTH / 2) * em, ICON_WIDTH * em, ICON_WIDTH * em)
                    picture = _shaping(run).picture
                    shapes.append(
                        _emoji(run.text, picture, square) if picture else icons.shape(run.text, square, colour)
                    )
                x += run.width * em
        tops = [_UNDER] * finish.underline + [_THROUGH] * finish.strike
        rules += [Rect(Box(start, box.y + top * em, x - start, _RULE * em), colour) for top in tops]
    return shapes + rules


def _emoji(text: str, picture: Shared, square: Box) -> Shape:
    """A clear letter stands over the picture, so that the emoji is found by a search and copied with its line."""
    em, font = square.width / ICON_WIDTH, bundled_font()
    box = square.grown((_EMOJI - ICON_WIDTH) * em / 2)
    glyph = Glyph(font.glyph("M"), ICON_WIDTH, text=text)
    twin = Text(square.x, square.centre[1] + HALF_CAP * em, text, font, em / POINT, _CLEAR, glyphs=(glyph,))
    return Group([Group([picture], box.x, box.y, scale=box.width / SIDE), twin], source=Source(UNCHECKED))


def leading_for(lines: Sequence[tuple[Sequence[Word], float]]) -> float:
    """The least leading, in ems, at which the marks of one line clear the tails of the one above."""
    runs = [[_shaping(run) for word in words for run in word.flowing] for words, _ in lines]
    reaches = [
        (max([run.rise for run in line], default=0), max([run.drop for run in line], default=0)) for line in runs
    ]
    return max([drop + rise + _CLEARANCE for (_, drop), (rise, _) in pairwise(reaches) if drop and rise], default=0.0)


def imprint_of(paragraphs: Sequence[tuple[Sequence[Word], Style]], shapes: Sequence[Shape]) -> str:
    """A digest of the set text, for fingerprints: a theme's colour or the language may change how one cell prints.

    It is empty for text that shaping leaves as it would be without, such as Japanese, whose fingerprints must hold.
    """
    runs = ((run, style) for words, style in paragraphs for word in words for run in word.flowing)
    if not any(_is_changed(run, style) for run, style in runs):
        return ""
    texts = [(run.text, run.colour, round(run.x, 2), round(run.y, 2)) for run in shapes if isinstance(run, Text)]
    return blake2b(repr(texts).encode(errors="replace"), digest_size=8).hexdigest()


def _is_changed(run: Run, style: Style) -> bool:
    if not run.shaped:
        return False
    recased = style.upper and run.text != run.text.lower()
    faked = run.font is not None and any(run.font.faked)
    return any(run.shaped.finish) or any(run.shaped[3:]) or style.typography != USUAL or recased or faked


def split_shaped(word: Word) -> list[Word]:
    """A word as single clusters, for a line too narrow to hold it. Each keeps the form that it had in the word."""
    words: list[Word] = []
    for run in (single for whole in word.flowing for single in _clusters(whole)):
        new = Word(0, run.width, (), (run,)) if run.text == " " else Word(run.width, run.width, (run,), (run,))
        tied = words and (run.text.startswith(_TRAILING_VOWELS) or words[-1].flowing[-1].text in _LEADING_VOWELS)
        words.append(words.pop().joined(new) if tied else new)
    return [*words[:-1], structs.replace(words[-1], last=word.last)] if words else [word]


def _clusters(run: Run) -> Iterator[Run]:
    """In the order of reading."""
    shaped = _shaping(run)
    parts = clusters(shaped.glyphs)
    for glyphs in reversed(parts) if shaped.level % 2 else parts:
        width = sum(glyph.advance for glyph in glyphs)
        yield Run(glyphs[0].text, run.font, width, (), shaped._replace(glyphs=glyphs))
    if not parts:
        yield run
