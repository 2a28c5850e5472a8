"""What a cell's text means: a value, a number of copies, a column's key."""

import re
import unicodedata

from pnp.model.deck import Value

NUMBER_STARTS = frozenset("0123456789+-−.,０１２３４５６７８９＋－")

# Digits stop at 18, so that a long code stays text and no value is too large to use.
_NUMBER = r"[-+]?(?:\d{{1,18}}|[1-9]\d{{0,2}}(?:[{group}\u00a0\u202f'’]\d{{3}}){{1,5}}|(?=\.\d))({mark}\d{{1,18}})?"
_POINT = re.compile(_NUMBER.format(group=",", mark=r"\."), re.ASCII)
_COMMA = re.compile(_NUMBER.format(group=". ", mark=","), re.ASCII)
# As programs write it, with a sign or a point. "1e5" and "2E3" are as likely to be codes.
_EXPONENT = re.compile(r"[-+]?\d(?:\.\d{1,18}[eE][-+]?|[eE][-+])\d{1,2}", re.ASCII)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９＋－．，", "0123456789+-.,")
# "2.000" is left out: it is two in one country and two thousand in the next.
_COPIES = re.compile(r"(?:[x×]\s*)?\+?(\d{1,30})(?:[.,](?:0{1,2}|0{4,}))?\s*(?:[x×]|copy|copies|cards?|pcs\.?|stk\.?)?")


def parse_value(text: str, decimal_comma: bool = False) -> Value:
    """`+10` is 10, `007` is 7, `1.5` is 1.5, an empty cell is None, and anything else is itself."""
    if not (text := text.strip()):
        return None
    if text[0] not in NUMBER_STARTS:
        return text
    if len(text) < 19 and text.isascii() and text.isdigit():
        return int(text)
    number = text.replace("−", "-").translate(_FULL_WIDTH)
    if _EXPONENT.fullmatch(number):
        return float(number)
    match = (decimal_comma and _COMMA.fullmatch(number)) or _POINT.fullmatch(number)
    if not match:
        return text
    whole = re.sub(r"[^-\d]", "", number.removesuffix(match[1] or ""))
    return float(f"{whole}.{match[1][1:]}") if match[1] else int(whole)


def parse_count(text: str) -> int | None:
    """The copies that a quantity cell asks for: 1 for a blank, and None for what is no whole number."""
    if not text:
        return 1
    match = _COPIES.fullmatch(text.lower())
    return int(match[1]) if match else None


def is_number(text: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return isinstance(parse_value(text, decimal_comma=True), int | float)


def column_key(label: str) -> str:
    """A header as expressions name it: lower case, with underscores."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", label).lower()).strip("_")


def deck_id(name: str) -> str:
    """The id that a file's stem or a sheet's name gives: safe in a file name and on a command line."""
    return re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", name))[:80].strip("-_") or "cards"
