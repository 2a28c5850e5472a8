"""Values and keys as TOML writes them."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pnp.editing.refusal import Refused

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}
_DEEPEST = 8


def key_text(parts: Iterable[object]) -> str:
    return ".".join(part if re.fullmatch(r"[\w-]+", part, re.ASCII) else _string(part) for part in map(str, parts))


def value_text(value: object, like: str = "", depth: int = 0) -> str:
    """On one line. A text keeps the single quotes of `like`, the value that it replaces, where it can."""
    if depth > _DEEPEST:
        raise Refused("limit", f"this value is nested past the limit of {_DEEPEST} deep")
    match value:
        case bool():
            return str(value).lower()
        case int() | float() if abs(value) < 1e15 and math.isfinite(value):
            return repr(int(value) if value == int(value) else value)
        case str():
            literal = like.startswith("'") and "'" not in value and value.isprintable()
            return f"'{value}'" if literal else _string(value)
        case list() | tuple():
            return f"[{', '.join(value_text(item, depth=depth + 1) for item in value)}]"
        case Mapping():
            pairs = ", ".join(f"{key_text([key])} = {value_text(item, depth=depth + 1)}" for key, item in value.items())
            return f"{{ {pairs} }}" if pairs else "{}"
    raise Refused("bad-value", f"{str(value)[:40]} cannot stand in a TOML file", "use text, or an ordinary number")


def _string(text: str) -> str:
    escaped = re.sub(r'[\\"\x00-\x1f\x7f\x85\u2028\u2029]', lambda c: _ESCAPES.get(c[0], f"\\u{ord(c[0]):04X}"), text)
    return f'"{escaped}"'


def same(one: Any, other: Any) -> bool:
    """Equal, where true is not 1. An empty table or list is as good as none, as a file may have no line for it."""
    if isinstance(one, dict) and isinstance(other, dict):
        both = one.keys() & other.keys()
        lone = [value for table in (one, other) for key, value in table.items() if key not in both]
        return all(same(one[key], other[key]) for key in both) and all(same(v, {}) or v == [] for v in lone)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)
