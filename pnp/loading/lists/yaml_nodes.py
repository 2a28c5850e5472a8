"""YAML to nodes, from the parser's events. Nothing is converted or constructed, so `No` and `007` stay as typed."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from pnp.diagnostics import Place, Report, fault
from pnp.loading.lists import limits
from pnp.loading.lists.grid import quoted
from pnp.loading.lists.nodes import MAX_DEPTH, Items, Node, Object, Pair, Scalar, too_deep

_NULLS = ("~", "null")
_STRUCTURE = re.compile(r"(?m)^[ \u00a0-]*+(?:[^:\n\u00a0]{1,80}:\u00a0)?")
_LOST_VALUE = re.compile(r" +(#[^\s#].*)")
_CUT_VALUE = re.compile(r" +(#\d.*)")
_STANDARD_TAG = re.compile(r"!|tag:yaml\.org,2002:(str|int|float|bool|null|seq|map|omap|set|timestamp|merge)")
_QUOTE = 'put quotes round text that holds ": " or " #", or starts with a sign such as * { [ or @'
_MOST_REPEATED = 1_000_000
"""The values that aliases may repeat. Every 20 characters of text count as one more."""


def read_yaml(text: str, file: str, report: Report) -> Node:
    """Several documents in one file are a list. Aliases and `<<` are followed, up to a limit."""
    if "\u00a0" in text:  # Text pasted from a web page or a chat has these where YAML needs spaces.
        text = _STRUCTURE.sub(lambda start: start[0].replace("\u00a0", " "), text)
    try:
        documents = _Composer(text, file, report).documents()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = str(getattr(error, "problem", None) or getattr(error, "reason", "it cannot be read"))
        if "depth" in problem:  # libyaml reads ahead, and may meet its own limit first.
            raise too_deep(Place(file, mark and mark.line + 1)) from None
        hint = f"check the indentation, and {_QUOTE}"
        if mark and text[mark.index : mark.index + 1] == "\t":
            problem, hint = "this line is indented with a tab", "indent with spaces"
        raise fault(
            "damaged-list", f"this is not valid YAML: {problem}", Place(file, mark and mark.line + 1), hint
        ) from None
    documents = [node for node in documents if node[1]]
    if len(documents) == 1:
        return documents[0]
    return Items(1, [item for node in documents for item in (node.items if isinstance(node, Items) else [node])])


class _Composer:
    def __init__(self, text: str, file: str, report: Report) -> None:
        self._events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self._text, self._file, self._report = text, file, report
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        """Each named node, with its size and its depth when every alias in it is written out."""
        self._size = self._repeated = self._deepest = 0

    def documents(self) -> list[Node]:
        return [self._node(next(self._events), 0) for e in self._events if isinstance(e, yaml.DocumentStartEvent)]

    def _node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), line, depth)
        if depth > MAX_DEPTH:
            raise too_deep(Place(self._file, line))
        if event.tag and not _STANDARD_TAG.fullmatch(event.tag):
            message = f"the tag {quoted(event.tag.replace('tag:yaml.org,2002:', '!!'))} was ignored"
            self._report.note("skipped-cells", message, Place(self._file), "if it is part of the text, quote the text")
        size, deepest, self._deepest = self._size, self._deepest, depth
        self._size += 1
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, line)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Items(line, list(self._children(depth, limits.MAX_ROWS)))
        else:
            node = self._object(line, self._children(depth, 2 * limits.MAX_ROWS))
        if self._size - self._repeated > 2 * limits.MAX_CELLS:
            raise limits.too_many_cells(Place(self._file, line))
        if event.anchor:
            self._anchors[event.anchor] = node, self._size - size, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return node

    def _children(self, depth: int, most: int) -> Iterator[Node]:
        for number, event in enumerate(self._events):
            if isinstance(event, yaml.CollectionEndEvent):
                return
            if number > most:
                raise limits.too_many_cards(Place(self._file, event.start_mark.line + 1))
            yield self._node(event, depth + 1)

    def _alias(self, name: str, line: int, depth: int) -> Node:
        place = Place(self._file, line)
        if name not in self._anchors:
            raise fault("damaged-list", f"{quoted('*' + name)} names no anchor that ends above it", place, _QUOTE)
        node, size, height = self._anchors[name]
        self._size, self._repeated = self._size + size, self._repeated + size
        self._deepest = max(self._deepest, depth + height)
        if self._deepest > MAX_DEPTH:
            raise too_deep(place)
        if self._repeated > _MOST_REPEATED:
            message = f"this list's aliases repeat more than the limit of {_MOST_REPEATED:,} values"
            raise fault("limit", message, place, "give a card a count, in place of repeating it")
        return node._replace(line=line)

    def _scalar(self, event: Any, line: int) -> Scalar:
        self._size += len(event.value) // 20
        if event.style:
            return Scalar(line, re.sub("[\0\ud800-\udfff]", "", event.value))
        if lost := (_CUT_VALUE if event.value else _LOST_VALUE).match(self._text, event.end_mark.index):
            message = f"YAML takes {quoted(lost[1])} for a comment, so it does not print"
            self._report.warning("skipped-cells", message, Place(self._file, line), _QUOTE)
        return Scalar(line, "" if event.value in _NULLS else event.value)

    def _object(self, line: int, children: Iterator[Node]) -> Object:
        own: list[Pair] = []
        merged: dict[str, Pair] = {}
        for key, value in zip(children, children, strict=False):
            if not isinstance(key, Scalar):
                raise fault("damaged-list", "a key here is not plain text", Place(self._file, key.line), _QUOTE)
            sources = value.items if isinstance(value, Items) else [value]
            if key.text == "<<" and all(isinstance(source, Object) for source in sources):
                for pair in (pair for source in sources if isinstance(source, Object) for pair in source.pairs):
                    merged.setdefault(pair.key, pair)
            else:
                own.append(Pair(key.line, key.text, value))
        keys = {pair.key for pair in own}
        return Object(line, own + [pair for key, pair in merged.items() if key not in keys])
