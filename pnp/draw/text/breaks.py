"""Where a line of any script may break. The classes in the patterns are those of Unicode's UAX #14."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec

import regex

from pnp.draw.text.hyphens import Hyphenator
from pnp.draw.text.words import ICON, SOFT_HYPHEN, WITHIN_WORDS
from pnp.extras import install_command

_WIDE = r"[\p{lb=ID}\p{lb=CJ}\u3000-\u30ff\uff00-\uffef--\p{Extended_Pictographic}]"
"""Chinese and Japanese. Korean breaks at its spaces."""
_PICTURE = rf"[{ICON}\p{{Emoji_Presentation}}\ufe0f\u20e3]"
_NEVER_FIRST = r"[\p{lb=CL}\p{lb=CP}\p{lb=NS}\p{lb=CJ}\p{lb=EX}\p{lb=IS}\p{lb=IN}\p{lb=PO}\p{lb=BA}\p{lb=HY}\p{Pf}—]"
_NEVER_LAST = r"[\p{lb=OP}\p{lb=PR}\p{Pi}]"
_GLUE = r"[\p{lb=GL}\p{lb=WJ}]"
_BREAK = regex.compile(
    rf"(?V1)(?<=\n)|(?<= )(?=[^ \n])|(?=[^ \n])(?:{WITHIN_WORDS}(?<!—(?=—))|(?<=[\u0f0b\u1361\u05be])"
    rf"|(?<={_PICTURE})(?={_PICTURE})"
    rf"|(?:(?<={_WIDE})|(?={_WIDE}))(?<!{_NEVER_LAST}|{_GLUE})(?!{_NEVER_FIRST}|{_GLUE}))"
)
_UNSPACED = regex.compile(r"\p{lb=SA}{2,}")
"""Thai, Lao, Khmer and Burmese, which put no spaces between their words."""
_WORD = regex.compile(rf"[\p{{Latin}}\p{{Greek}}\p{{Cyrillic}}\p{{M}}{SOFT_HYPHEN}]{{5,}}")
_ADDRESS = regex.compile(r"://|www\.|@|\w\.(?:com|net|org)\b")
_STRETCHES = regex.compile(rf"(?V1)(?:{_WIDE}|\p{{lb=SA}})$")
_SHORT = 12
"""Characters. So few are a word or two, and need no dictionary."""

WORD_BREAKS_HINT = f"run: {install_command('word-breaks')}; or put a zero-width space (U+200B) between words"


def breaks_in(text: str) -> set[int]:
    """The positions before which a line may break with no hyphen added."""
    points = {found.start() for found in _BREAK.finditer(text)}
    if has_word_dictionary():
        for found in _UNSPACED.finditer(text):
            points.update(found.start() + at for at in _word_starts(found[0]))
    return points


def hyphens_in(text: str, hyphenator: Hyphenator, only: frozenset[str] | None) -> Iterator[int]:
    """Where a hyphen may be added, to any word or `only` to some. A word with soft hyphens has no others.

    An address has none, as the hyphen would be taken for a part of it.
    """
    for found in _WORD.finditer(
        " ".join(" " * len(part) if _ADDRESS.search(part) else part for part in text.split(" "))
    ):
        if SOFT_HYPHEN not in found[0] and (only is None or found[0] in only):
            yield from (found.start() + at for at in hyphenator(found[0]))


def long_words(text: str) -> list[str]:
    """The words of an alphabet in `text` that are long enough to deserve a hyphen."""
    return [word for word in _WORD.findall(text) if len(word) > 7]


@cache
def has_word_dictionary() -> bool:
    return find_spec("icu4py") is not None


def lacks_word_dictionary(text: str) -> bool:
    """Whether `text` has a stretch of words that only a dictionary can part, and there is none."""
    return not has_word_dictionary() and any(len(stretch) > _SHORT for stretch in _UNSPACED.findall(text))


def stretches_after(text: str) -> bool:
    """Whether justifying may add space after a word of a script that has no spaces."""
    return bool(_STRETCHES.search(text))


def _word_starts(text: str) -> list[int]:
    from icu4py.breakers import LineBreaker

    return [start for start, _ in LineBreaker(text, "th").segments() if start]
