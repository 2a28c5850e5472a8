"""JSON to nodes. The json module reads the values, and a scan of the same text gives each its line."""

import json
import re
from collections.abc import Iterator

from pnp.diagnostics import Place, fault
from pnp.loading.lists import limits
from pnp.loading.lists.nodes import MAX_DEPTH, Items, Node, Object, Pair, Scalar, too_deep

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_VALUE = re.compile(rf"{_STRING}|[\[{{]|[^\s,:\]}}\[{{\"]++", re.DOTALL)
# An unclosed string or comment takes the rest of the file, so that it is not tried again from every later quote.
_COMMENT = re.compile(rf"{_STRING}?|(//[^\n]*+|/\*.*?(?:\*/|\Z))", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}?|(,)(?=\s*+[\]}}])", re.DOTALL)
_SPACE = re.compile(r"[ \t\n]*+")
_SURROGATE = re.compile("[\ud800-\udfff]")

_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)


def read_json(text: str, file: str) -> Node:
    """Numbers keep their text, and NaN is empty. Comments, last commas and a value on each line are all allowed."""
    if text.count(",") > limits.MAX_CELLS:
        raise limits.too_many_cells(Place(file))
    try:
        try:
            values = _values(text, file)
        except json.JSONDecodeError:
            for spare in (_COMMENT, _LAST_COMMA):
                text = spare.sub(lambda found: re.sub(".", " ", found[1]) if found[1] else found[0], text)
            values = _values(text, file)
    except RecursionError:
        raise too_deep(Place(file)) from None
    except json.JSONDecodeError as error:
        problem = re.sub(r"( starting)? at$", "", error.msg[0].lower() + error.msg[1:])
        message = f"this is not valid JSON: {problem} at column {error.colno}"
        hint = "look for a missing comma, quote or bracket, here or just before"
        raise fault("damaged-list", message, Place(file, error.lineno), hint) from None
    lines = _lines(text)
    nodes = [_node(value, lines, file, 0) for value in values]
    return nodes[0] if len(nodes) == 1 else Items(1, nodes)


def _values(text: str, file: str) -> list[object]:
    """One value, or several in a row as in JSON Lines."""
    values, position = [], 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = _DECODER.raw_decode(text, space.end())
        values.append(value)
        if len(values) > limits.MAX_ROWS:
            raise limits.too_many_cards(Place(file))
    return values


def _lines(text: str) -> Iterator[int]:
    """The line on which each key and each value starts, in the order in which they stand."""
    line, counted = 1, 0
    for token in _VALUE.finditer(text):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        yield line
    while True:  # Values with nothing between them, as in 1true, are scanned as one.
        yield line


def _node(value: object, lines: Iterator[int], file: str, depth: int) -> Node:
    line = next(lines)
    if isinstance(value, str):
        return Scalar(line, _printable(value))
    if depth > MAX_DEPTH:
        raise too_deep(Place(file, line))
    if isinstance(value, tuple | list) and len(value) > limits.MAX_ROWS:
        raise limits.too_many_cards(Place(file, line))
    if isinstance(value, tuple):
        pairs = [Pair(next(lines), _printable(key), _node(item, lines, file, depth + 1)) for key, item in value]
        return Object(line, pairs)
    if isinstance(value, list):
        return Items(line, [_node(item, lines, file, depth + 1) for item in value])
    return Scalar(line, "" if value is None else str(value).lower())


def _printable(text: str) -> str:
    """An escape can give half of a character, or a zero, which no file of text can."""
    return (text if text.isascii() else _SURROGATE.sub("\ufffd", text)).replace("\0", "")
