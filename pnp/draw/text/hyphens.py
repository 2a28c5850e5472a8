"""Where a word may take a hyphen: by its language's dictionary, or roughly, between syllables."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from pnp.diagnostics import BadValue
from pnp.extras import install_command

Hyphenator = Callable[[str], list[int]]
"""From a word to the positions at which it may break."""

_FIRST, _LAST = 2, 3
"""The fewest letters before a hyphen, and after one."""
_VOWELS = "aeiouyæøœıαεηιουωаеиоуыэюяіїє"
_SYLLABLE = re.compile(
    rf"[{_VOWELS}][^{_VOWELS}]*?(?=(?:sch|[cpst]h|ck|[bcfgkp][lr]|[dt]r|[^{_VOWELS}])[{_VOWELS}])(?<![cs](?=h))"
)
_AFFIX_ENDS = re.compile(r"(?<=ve)r|(?<=ung|eit|aft)s(?![ct])")
"""The longest words are German compounds, in which these consonants stay with the affix before them."""


@cache
def dictionary(language: str) -> Hyphenator:
    """Raises BadValue where the dictionaries are not installed, or none is for this language."""
    try:
        import pyphen
    except ImportError:
        hint = f"run: {install_command('hyphenation')}"
        raise BadValue("the hyphenation dictionaries are not installed", hint) from None
    name = "en_US" if language == "en" else pyphen.language_fallback(language)
    if name is None:
        hint = "put a soft hyphen (U+00AD) wherever a word may break"
        raise BadValue(f'there is no hyphenation dictionary for "{language}"', hint)
    patterns = pyphen.Pyphen(lang=name, left=_FIRST, right=_LAST)
    # A position with data would change the word's spelling at the break.
    return lambda word: [int(at) for at in patterns.positions(_folded(word, str.lower)) if not at.data]


def between_syllables(word: str) -> list[int]:
    """Before the consonant that starts each syllable, which is right for most words of most alphabets."""
    bare = _folded(word, lambda char: unicodedata.normalize("NFD", char.lower()))
    points = (found.end() + bool(_AFFIX_ENDS.match(bare, found.end())) for found in _SYLLABLE.finditer(bare))
    return [at for at in points if _FIRST <= at <= len(word) - _LAST]


def _folded(word: str, fold: Callable[[str], str]) -> str:
    """A letter for a letter, so that positions hold."""
    return "".join(fold(char)[0] for char in word)
