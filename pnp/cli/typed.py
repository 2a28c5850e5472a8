"""What a typed answer means."""

import re
from collections.abc import Sequence
from typing import Any

from pnp.table import Choice, Space, read_square

_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?")


def own_texts(labels: Sequence[str]) -> dict[str, int]:
    """The option that each text names outright, in lower case.

    That is its label, and its number where the labels differ in one number alone, as "column 14" and "column 15" do.
    """
    texts = {label.strip().casefold(): index for index, label in reversed(list(enumerate(labels)))}
    numbered = {index: numbers for index, label in enumerate(labels) if (numbers := _NUMBER.findall(label))}
    wordings = {_NUMBER.sub("#", labels[index]).removesuffix("s") for index in numbered}
    if len(numbered) > 1 and len(wordings) == 1 and all(len(numbers) == 1 for numbers in numbered.values()):
        texts = {numbers[0]: index for index, numbers in reversed(numbered.items())} | texts
    return texts


def matching(typed: str, choice: Choice[Any], labels: Sequence[str]) -> list[int]:
    """The options that fit: by their own text, or else by menu number, a space's address or part of a label."""
    text = typed.casefold()
    if text and text in (texts := own_texts(labels)):
        return [texts[text]]
    if typed.isdecimal():
        return [int(typed) - 1] if len(typed) < 10 and 1 <= int(typed) <= len(labels) else []
    if (cell := read_square(typed)) and (spaces := [one for one in choice.options if isinstance(one, Space)]):
        return [choice.options.index(space) for space in spaces if space.cell == cell]
    return [index for index, label in enumerate(labels) if text and text in label.casefold()]
