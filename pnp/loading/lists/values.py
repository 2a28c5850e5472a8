"""What a cell's text means: a value, a number of copies, a column's key."""

import re
import unicodedata

from pnp.model.deck import Value

_STARTS = frozenset("0123456789+-−.,")
_POINT = re.compile(r"[-+]?(?:[0-9]{1,18}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}|(?=\.))(\.[0-9]{1,18})?")
_COMMA = re.compile(r"[-+]?(?:[0-9]{1,18}|[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,5})(,[0-9]{1,18})?")
_COPIES = re.compile(r"(?:[x×]\s*)?\+?(\d{1,30})(?:[.,]0{1,2}|\.0{4,})?\s*(?:[x×]|copy|copies|cards?|pcs\.?|stk\.?)?")


def parse_value(text: str, decimal_comma: bool = False) -> Value:
    """`+10` is 10, `007` is 7, `1.5` is 1.5, an empty cell is None, and anything else is itself."""
    if not (text := text.strip()):
        return None
    if text[0] not in _STARTS:
        return text
    number = text.replace("−", "-")
    if decimal_comma and (match := _COMMA.fullmatch(number)):
        number = number.replace(".", "").replace(",", ".")
    elif (match := _POINT.fullmatch(number)) and "," not in number:
        pass
    else:
        return text
    return float(number) if match[1] else int(number)


def parse_count(text: str) -> int | None:
    """The copies that a quantity cell asks for, or None where it is no whole number."""
    if not text:
        return 1
    match = _COPIES.fullmatch(text.lower())
    return int(match[1]) if match else None


def column_key(label: str) -> str:
    """A header as expressions name it: lower case, with underscores."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", label).lower()).strip("_")
