"""Bold, italic and struck-out text in a workbook's cell, which all three formats store as runs in a style."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pnp.loading.lists.grid import RichCell, normalised


class CellStyle(NamedTuple):
    bold: bool = False
    italic: bool = False
    struck: bool = False


PLAIN = CellStyle()
Run = tuple[str, CellStyle]

_WORDS = re.compile(r"\S(?:.*\S)?")


def cell_of(runs: Sequence[Run]) -> str | RichCell:
    """Plain text where no run has a style. Struck-out runs are taken out, unless nothing else is left."""
    styles = {style for text, style in runs if text.strip()}
    whole = "".join(text for text, _ in runs)
    if styles <= {PLAIN}:
        return whole
    if all(style.struck for style in styles):
        return RichCell(whole, struck=whole)
    live = _live(runs)
    styles = {style for text, style in live if text.strip()}
    groups = groupby(live, key=lambda run: run[1])
    styled = "".join(_tagged(normalised("".join(text for text, _ in group)), style) for style, group in groups)
    struck = " ".join(text.strip() for text, style in runs if style.struck and text.strip())
    return RichCell("".join(text for text, _ in live), styled.strip() * (styles != {PLAIN}), len(styles) == 1, struck)


def _live(runs: Sequence[Run]) -> list[Run]:
    """What is not struck out, with no doubled space or empty line where something was."""
    live: list[Run] = []
    gap = False
    for text, style in runs:
        if style.struck and text.strip():
            gap = True
        elif text:
            before = live[-1][0][-1:] if live else ""
            if gap and before == " " and text[0] in ".,;:!?":
                live[-1] = (live[-1][0][:-1], live[-1][1])
            elif gap and before.isspace():
                text = text.removeprefix(before)
            if text:
                live.append((text, style._replace(struck=False)))
            gap = False
    return live


def _tagged(text: str, style: CellStyle) -> str:
    """Each line gets its own tags, with its outer spaces left outside them."""
    opening, closing = "<b>" * style.bold + "<i>" * style.italic, "</i>" * style.italic + "</b>" * style.bold
    return _WORDS.sub(lambda words: opening + words[0] + closing, text) if opening else text


def shown_or_hidden(shown: str, stored: str, style: CellStyle) -> str | RichCell:
    """A cell whose format made `shown` of the value `stored`, which may be nothing at all."""
    if not shown.strip() and stored.strip():
        return RichCell("", hidden=stored)
    return shown if style == PLAIN else cell_of([(shown, style)])
