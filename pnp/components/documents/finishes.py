"""Underlines, strikes and colours in a document. They are written as in a cell, and `~~` strikes through too."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from pnp.draw.text.markup import FINISH_TAG, Span, parse

_TAG = re.compile(f"({FINISH_TAG})", re.IGNORECASE)
_TILDES = {"s_open": "<s>", "s_close": "</s>"}
_TOKEN = "\0"


class Finishing(NamedTuple):
    """How the text from here on is finished."""

    look: Span


def with_finishes(children: Sequence[Token]) -> Iterator[Token | Finishing]:
    """A paragraph's tokens, with each pair of tags taken out. A tag with no partner stays, to print as typed."""
    line, others = "", []
    for child in children:
        parts = _TAG.split(child.content) if child.type in ("text", "html_inline") else [child.content]
        for index, part in enumerate(parts):
            if index % 2 or child.type in _TILDES:
                line += _TILDES.get(child.type, part)
            elif part or len(parts) == 1:
                line += _TOKEN
                others.append(child if len(parts) == 1 else Token("text", "", 0, content=part))
    tokens = iter(others)
    for span in parse(line, ()).spans:
        yield Finishing(span._replace(text=""))
        for part in filter(None, re.split(f"({_TOKEN})", span.text)):
            yield next(tokens) if part == _TOKEN else Token("text", "", 0, content=part)
