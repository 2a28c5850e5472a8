"""The markup of a cell: **bold**, *italic*, <b>, <i>, <br> and :icon-name:. All else stays as typed."""

import re
from collections.abc import Container
from typing import NamedTuple

_TOKEN = re.compile(r"(\*+|</?[bi]>|<br ?/?>|:[a-z][a-z0-9]*(?:-[a-z0-9]+)*:)", re.IGNORECASE)


class Span(NamedTuple):
    """Text in one style, or with `icon` the name of an icon. "\\n" breaks the line."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False


class Parsed(NamedTuple):
    spans: tuple[Span, ...]
    unpaired: tuple[str, ...] = ()
    """Tags with no partner. They print as typed."""
    unknown_icons: tuple[str, ...] = ()
    """What looks like an icon but names none. It prints as typed."""


def parse(text: str, icons: Container[str]) -> Parsed:
    if "*" not in text and "<" not in text and text.count(":") < 2:
        return Parsed((Span(text),))
    parts = _TOKEN.split(text)
    switches, unpaired = _pair(parts)
    spans: list[Span] = []
    unknown: list[str] = []
    bold = italic = 0
    for index, part in enumerate(parts):
        if index in switches:
            bold, italic = bold + switches[index][0], italic + switches[index][1]
            continue
        if index % 2 and part[0] == ":":
            if part[1:-1] in icons:
                spans.append(Span(part[1:-1], icon=True))
                continue
            if not parts[index - 1][-1:].isalnum():
                unknown.append(part[1:-1])
        part = "\n" if index % 2 and part.lower().startswith("<br") else part
        if spans and spans[-1][1:] == (bold > 0, italic > 0, False):
            spans[-1] = spans[-1]._replace(text=spans[-1].text + part)
        elif part:
            spans.append(Span(part, bold > 0, italic > 0))
    return Parsed(tuple(spans), unpaired, tuple(unknown))


def _pair(parts: list[str]) -> tuple[dict[int, tuple[int, int]], tuple[str, ...]]:
    """For each marker that has a partner, its change to the depth of bold and of italic; and the tags with none."""
    effects = {"*": (0, 1), "**": (1, 0), "***": (1, 1), "i": (0, 1), "b": (1, 0)}
    switches: dict[int, tuple[int, int]] = {}
    waiting: dict[str, list[int]] = {kind: [] for kind in effects}
    stray: list[int] = []
    for index in range(1, len(parts), 2):
        token = parts[index].lower()
        kind = token.strip("</>")
        if kind not in effects:
            continue
        if token[0] == "<":
            opens, closes = token[1] != "/", token[1] == "/"
        else:
            opens, closes = _flanks(parts, index)
        if closes and kind == "***" and not waiting[kind] and waiting["*"] and waiting["**"]:
            switches |= {waiting["*"].pop(): (0, 1), waiting["**"].pop(): (1, 0), index: (-1, -1)}
        elif closes and waiting[kind]:
            bold, italic = switches[waiting[kind].pop()] = effects[kind]
            switches[index] = (-bold, -italic)
        elif opens:
            waiting[kind].append(index)
        elif token[0] == "<":
            stray.append(index)
    return switches, tuple(parts[index] for index in sorted(stray + waiting["b"] + waiting["i"]))


def _flanks(parts: list[str], index: int) -> tuple[bool, bool]:
    """Whether stars can open, and whether they can close. Within a word or a sum, as in 2*3*4, they can do neither."""
    before = parts[index - 1][-1:] or ("." if index > 1 else " ")
    after = parts[index + 1][:1] or ("." if index < len(parts) - 2 else " ")
    if len(parts[index]) > 1 and not (before.isdigit() and after.isdigit()):
        return not after.isspace(), not before.isspace()
    opens = not (after.isspace() or before.isalnum() or before in ")]" or after in "/,)")
    return opens, not (before.isspace() or after.isalnum() or after in "([")
