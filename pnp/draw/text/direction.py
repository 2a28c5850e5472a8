"""Which way each paragraph of a text runs, and each character in it."""

import regex

from pnp.draw.text.bidi import levels_of
from pnp.draw.text.style import Direction

_RTL_WORD = regex.compile(r"[\p{bc=R}\p{bc=AL}][\p{bc=R}\p{bc=AL}\p{M}]*")
_LTR_WORD = regex.compile(r"\p{bc=L}[\p{bc=L}\p{M}]*")
_ONE_WAY = regex.compile(r"(?s)\p{bc=AL}+|\p{bc=R}+|\p{bc=L}+|.")
"""Letters of one kind all get the level of the first, so that it alone need be worked out."""
_NEEDS_LEVELS = regex.compile(r"[\p{bc=R}\p{bc=AL}\p{bc=AN}\p{Bidi_Control}]")


def directions(text: str, direction: Direction, rtl_language: bool) -> tuple[list[int], list[bool]]:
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
        stretches = _ONE_WAY.findall(paragraph)
        resolved = levels_of("".join([stretch[0] for stretch in stretches]), bool(rtl))
        levels += [*(level for level, stretch in zip(resolved, stretches, strict=True) for _ in stretch), 0]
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
