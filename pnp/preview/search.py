"""Text as the page's search compares it."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u0655\u00ad]")
"""Accents, the vowel points of Hebrew and Arabic, and the soft hyphen. Other scripts' marks make another letter."""
_PLAIN = {"'": "‘’‚‛ʼʻ`´′‹›", '"': "“”„‟«»", "-": "‐‑‒–—−", "o": "ø", "l": "ł", "d": "đð", "h": "ħ", "i": "ı"}
_SPELT = str.maketrans({odd: plain for plain, odds in (_PLAIN | {"ae": "æ", "oe": "œ"}).items() for odd in odds})


def searchable(text: str) -> str:
    """Without case or accents, and with one kind of apostrophe, quotation mark and dash."""
    # An acute accent that stands for an apostrophe would not survive being decomposed.
    parted = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold()
    return unicodedata.normalize("NFC", _MARKS.sub("", parted)).translate(_SPELT)
