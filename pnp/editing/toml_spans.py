"""Where each header, key and item stands in the text of a valid TOML file."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from pnp.loading.key_lines import KEY, KEY_PART, STRING
from pnp.model.game import KeyPath

_GAP = re.compile(r"(?:\s+|#[^\r\n]*)*+")
_HEADER = re.compile(rf"(\[\[?)[ \t]*({KEY})[ \t]*\]\]?")
_PAIR = re.compile(rf"({KEY})[ \t]*=[ \t]*")
_SCALAR = re.compile(rf"{STRING}|[^,\]}}#\r\n]*[^,\]}}#\s]", re.DOTALL)
_REST_OF_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)?")


class Span(NamedTuple):
    path: KeyPath
    holder: KeyPath | None
    """The table or the list that it is written in. None for a header."""
    start: int
    end: int
    """Of its whole lines, unless it is `inline`."""
    value: tuple[int, int] = (0, 0)
    inline: bool = False
    """Whether it stands between brackets or braces."""


def spans_of(text: str) -> list[Span]:
    """In the file's order, each before those inside it."""
    spans: list[Span] = []
    lengths: dict[KeyPath, int] = {}
    table: KeyPath = ()
    position = 0
    while (position := _after(_GAP, text, position)) < len(text):
        start = line_start(text, position)
        if header := _HEADER.match(text, position):
            table, parts = (), _parts(header[2])
            for depth, part in enumerate(parts, 1):
                table += (part,)
                if header[1] == "[[" and depth == len(parts):
                    lengths[table] = lengths.get(table, 0) + 1
                table += (lengths[table] - 1,) if table in lengths else ()
            found = [Span(table, None, start, line_end(text, header.end()))]
        else:
            first, *inner = _entry(text, position, table, None)
            found = [first._replace(start=start, end=line_end(text, first.end), inline=False), *inner]
        spans += found
        position = found[0].end
    return spans


def line_start(text: str, position: int) -> int:
    feed = text.rfind("\n", 0, position)
    return max(feed, text.rfind("\r", feed + 1, position)) + 1


def line_end(text: str, position: int) -> int:
    """Where the next line starts."""
    return _after(_REST_OF_LINE, text, position)


def after_gap(text: str, position: int) -> int:
    """Past any space and comments."""
    return _after(_GAP, text, position)


def _after(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    assert found
    return found.end()


def _parts(key: str) -> list[str]:
    return [tomllib.loads(f"k={part}")["k"] if part[0] in "\"'" else part for part in re.findall(KEY_PART, key)]


def _entry(text: str, start: int, holder: KeyPath, index: int | None) -> Iterator[Span]:
    """A key with its value, or with an `index` an item of a list; then all that it holds."""
    pair = _PAIR.match(text, start) if index is None else None
    path = (*holder, *_parts(pair[1])) if pair else (*holder, index or 0)
    opening = pair.end() if pair else start
    inner: list[Span] = []
    if text[opening] in "[{":
        position, count = after_gap(text, opening + 1), 0
        while text[position] not in "]}":
            held = list(_entry(text, position, path, count if text[opening] == "[" else None))
            inner += held
            count, position = count + 1, after_gap(text, held[0].end)
            if text[position] == ",":
                position = after_gap(text, position + 1)
        end = position + 1
    else:
        end = _after(_SCALAR, text, opening)
    yield Span(path, holder, start, end, (opening, end), inline=True)
    yield from inner
