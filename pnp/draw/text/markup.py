"""The markup of a cell: **bold**, *italic*, <b>, <i>, <u>, <s>, <colour=red>, <br> and :icon-name:.

All else stays as typed.
"""

import re
import unicodedata
from collections.abc import Container
from typing import NamedTuple

FINISH_TAG = r"</?[us]>|<colou?r ?= ?[\"“]?#?[\w-]{1,40}[\"”]?>|</colou?r>"
"""The tags that underline, strike through and colour."""

_TOKEN = re.compile(rf"(\*+|</?[bi]>|{FINISH_TAG}|<br ?/?>|:[a-z][a-z0-9]*(?:-[a-z0-9]+)*:)", re.IGNORECASE)
_EFFECTS = {"*": "i", "**": "b", "***": "bi", "i": "i", "b": "b", "u": "u", "s": "s", "colour": "c"}


class Span(NamedTuple):
    """Text in one style, or with `icon` the name of an icon. "\\n" breaks the line."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False
    underline: bool = False
    strike: bool = False
    colour: str = ""
    """As it was written: a name, or #rrggbb."""


class Parsed(NamedTuple):
    spans: tuple[Span, ...]
    unpaired: tuple[str, ...] = ()
    """Tags with no partner. They print as typed."""
    unknown_icons: tuple[str, ...] = ()
    """What looks like an icon but names none. It prints as typed."""


def is_bare(text: str) -> bool:
    """Whether it can hold no markup."""
    return "*" not in text and "<" not in text and text.count(":") < 2


def parse(text: str, icons: Container[str]) -> Parsed:
    if is_bare(text):
        return Parsed((Span(text),))
    parts = _TOKEN.split(text)
    switches, unpaired = _pair(parts)
    spans: list[Span] = []
    unknown: list[str] = []
    depth = dict.fromkeys("biusc", 0)
    colours, look = [""], Span("")
    for index, part in enumerate(parts):
        if index in switches:
            effects, step = switches[index]
            depth.update({effect: depth[effect] + step for effect in effects})
            if effects == "c":
                colours = [*colours, part.partition("=")[2].strip(' "“”>')] if step > 0 else colours[:-1]
            look = Span("", depth["b"] > 0, depth["i"] > 0, False, depth["u"] > 0, depth["s"] > 0, colours[-1])
            continue
        if index % 2 and part[0] == ":":
            if part[1:-1] in icons:
                spans.append(Span(part[1:-1], False, False, True, *look[4:]))
                continue
            if not parts[index - 1][-1:].isalnum():
                unknown.append(part[1:-1])
        part = "\n" if index % 2 and part.lower().startswith("<br") else part
        if spans and spans[-1][1:] == look[1:]:
            spans[-1] = spans[-1]._replace(text=spans[-1].text + part)
        elif part:
            spans.append(Span(part, *look[1:]))
    return Parsed(tuple(spans), unpaired, tuple(unknown))


def _pair(parts: list[str]) -> tuple[dict[int, tuple[str, int]], tuple[str, ...]]:
    """For each marker that has a partner, its effects and whether it opens (1) or closes (-1); and the tags with none.

    A lone <u> or <s> is not counted among those, as it is more likely meant as typed: "card<s>".
    """
    switches: dict[int, tuple[str, int]] = {}
    waiting: dict[str, list[int]] = {kind: [] for kind in _EFFECTS}
    stray: list[int] = []
    for index in range(1, len(parts), 2):
        token = parts[index].lower()
        kind = "colour" if token.lstrip("</").startswith("colo") else token.strip("</>")
        if kind not in _EFFECTS:
            continue
        if token[0] == "<":
            opens, closes = token[1] != "/", token[1] == "/"
        else:
            opens, closes = _flanks(parts, index)
        if closes and kind == "***" and not waiting[kind] and waiting["*"] and waiting["**"]:
            switches |= {waiting["*"].pop(): ("i", 1), waiting["**"].pop(): ("b", 1), index: ("bi", -1)}
        elif closes and waiting[kind]:
            switches |= {waiting[kind].pop(): (_EFFECTS[kind], 1), index: (_EFFECTS[kind], -1)}
        elif opens:
            waiting[kind].append(index)
        elif token[0] == "<" and kind not in ("u", "s"):
            stray.append(index)
    return switches, tuple(parts[index] for index in sorted(stray + waiting["b"] + waiting["i"] + waiting["colour"]))


def _in_word(char: str) -> bool:
    """A letter or figure, but not of a script in which words touch: Chinese, Japanese, Korean, Thai and its kin."""
    if char < "\u0e00" or not char.isalpha():
        return char.isalnum()
    unspaced = char <= "\u109f" or "\u1780" <= char <= "\u17ff" or unicodedata.east_asian_width(char) in "WH"
    return not unspaced


def _flanks(parts: list[str], index: int) -> tuple[bool, bool]:
    """Whether stars can open, and whether they can close. Within a word or a sum, as in 2*3*4, they can do neither."""
    before = parts[index - 1][-1:] or ("." if index > 1 else " ")
    after = parts[index + 1][:1] or ("." if index < len(parts) - 2 else " ")
    if len(parts[index]) > 1 and not (before.isdigit() and after.isdigit()):
        return not after.isspace(), not before.isspace()
    opens = not (after.isspace() or _in_word(before) or before in ")]" or after in "/,)")
    return opens, not (before.isspace() or _in_word(after) or after in "([")
