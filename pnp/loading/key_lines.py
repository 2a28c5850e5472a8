"""The line on which each key of a TOML file stands, which tomllib does not keep."""

import re
from collections.abc import Generator, Iterator

from pnp.model.game import KeyPath

KEY_PART = r"""(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
KEY = rf"{KEY_PART}(?:[ \t]*\.[ \t]*{KEY_PART})*"
_STATEMENT = re.compile(rf"(?:\s+|#[^\n]*)*+(?:(\[\[?)[ \t]*({KEY})[ \t]*\]\]?|({KEY})[ \t]*=)")
STRING = r'''"""(?:[^\\]|\\.)*?"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\]|\\.)*"|(?:'[^']*')'''
_TEXT = rf"{STRING}|#[^\n]*"
_TOKEN = re.compile(rf"(?<=[{{,])[ \t]*({KEY})[ \t]*=|{_TEXT}|[][{{}},\n]", re.DOTALL)

MAX_KEY_PARTS = 32
"""tomllib's memory grows as the square of a dotted key's parts."""
_DOTTED = re.compile(
    rf"(?<![\w-])({KEY_PART}(?:[ \t]*+\.[ \t]*+{KEY_PART}){{{MAX_KEY_PARTS}}})|{_TEXT}|[\w-]++", re.DOTALL
)


def overlong_key(text: str) -> int | None:
    """The line of the first key with too many parts, in a file that need not be valid."""
    if not any(line.count(".") >= MAX_KEY_PARTS for line in text.split("\n")):
        return None
    return next((text.count("\n", 0, found.start()) + 1 for found in _DOTTED.finditer(text) if found[1]), None)


def key_lines(text: str) -> dict[KeyPath, int]:
    """For a file that is known to be valid. The tables and the texts in a list have lines too, by their index."""
    lines: dict[KeyPath, int] = {}
    counted, line = 0, 1
    for path, position in _statements(text):
        line += text.count("\n", counted, position)
        counted = position
        while path and path not in lines:
            lines[path], path = line, path[:-1]
    return lines


def _parts(key: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(KEY_PART, key)]


def _statements(text: str) -> Iterator[tuple[KeyPath, int]]:
    arrays: dict[KeyPath, int] = {}
    table: KeyPath = ()
    position = 0
    while match := _STATEMENT.match(text, position):
        position, parts = match.end(), _parts(match[2] or match[3])
        if not match[1]:
            yield (*table, *parts), position
            position = yield from _value(text, position, (*table, *parts))
            continue
        table = ()
        for index, part in enumerate(parts, 1):
            table += (part,)
            if match[1] == "[[" and index == len(parts):
                arrays[table] = arrays.get(table, -1) + 1
            if table in arrays:
                table += (arrays[table],)
        yield table, position


def _value(text: str, start: int, here: KeyPath) -> Generator[tuple[KeyPath, int], None, int]:
    """Yields what one value holds, and returns where it ends."""
    around: list[KeyPath] = []
    for token in _TOKEN.finditer(text, start):
        sign = token[0][0]
        if token[1]:
            here = (*around[-1], *_parts(token[1]))
        if around and (token[1] or sign in "{\"'"):
            yield here, token.start()
        if sign in "[{":
            around.append(here)
            here += (0,) * (sign == "[")
        elif sign in "]}":
            here = around.pop()
        elif sign == "," and isinstance(index := here[-1], int):
            here = (*here[:-1], index + 1)
        elif sign == "\n" and not around:
            return token.end()
    return len(text)
