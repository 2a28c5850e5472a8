"""TOML files whose every key keeps its line, checked against a schema key by key."""

import math
import re
import tomllib
from collections.abc import Mapping
from copy import deepcopy
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import msgspec

from pnp.diagnostics import NOWHERE, Place, Report, closest, fault, suggest
from pnp.files import Files
from pnp.loading.key_lines import MAX_KEY_PARTS, key_lines, overlong_key
from pnp.model.flaws import flaws_in
from pnp.model.game import KeyPath, Origin
from pnp.resources import shown

FORMAT = 1
FAULTY = object()
"""Stands for a value whose fault has been reported."""

S = TypeVar("S", bound=msgspec.Struct)

_LOOKALIKE = re.compile("[\u00a0\u200b\u202f\u3000“”„]")
_WORDS = {"str": "text in quotes", "int": "a whole number", "float": "a number", "bool": "true or false"}
_WORDS |= {"array": "a list in [ ]", "object": "a table", "null": "nothing"}


class _Unusable(ValueError):
    """A number that TOML allows and no game can use: inf or nan."""


def read_toml(files: Files, path: Path, place: Place = NOWHERE) -> tuple[dict[str, Any], Origin]:
    """A file's tables, less its `format`, and where each key stands."""
    text, file = files.read_text(path, place), shown(path)
    if (line := overlong_key(text)) is not None:
        message = f"this key has more than the limit of {MAX_KEY_PARTS} parts"
        raise fault("limit", message, Place(file, line), "use fewer dots in it")
    try:
        data, lines = _parsed(text)
        data = deepcopy(data)
    except _Unusable as error:
        found = re.search(rf"[=,[]\s*{re.escape(str(error))}\b", text)
        place = Place(file, text.count("\n", 0, found.end()) + 1 if found else None)
        raise fault("bad-toml", f"{error} is not a usable number", place, "write an ordinary number") from None
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        reason, line = (found[1], int(found[2])) if found else (str(error), text.rstrip().count("\n") + 1)
        hint = 'text needs straight quotes, as in title = "Harbour", and a key may stand only once in its table'
        if stray := _LOOKALIKE.search(text.split("\n")[line - 1]):
            hint = f"this line has U+{ord(stray[0]):04X}, which a word processor puts in; type a plain space or quote"
        elif text.split("\n")[line - 1].startswith("```"):
            hint = "delete the lines of ```, which came along from a chat or a web page"
        raise fault("bad-toml", f"this is not valid TOML: {reason}", Place(file, line), hint) from None
    origin = Origin(file, lines)
    version = data.pop("format", FORMAT)
    if version not in (FORMAT, str(FORMAT)):
        hint = f"this pnp reads format = {FORMAT}; upgrade pnp if the file was made for a later one"
        raise fault("unknown-format", f"format {version!r} is not known", origin.place("format"), hint)
    return data, origin


@lru_cache(maxsize=16)
def _parsed(text: str) -> tuple[dict[str, Any], Mapping[KeyPath, int]]:
    """Remembered, as the editor reads a template's whole ancestry several times for each change."""
    return tomllib.loads(text, parse_float=_finite), key_lines(text)


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise _Unusable(text)
    return value


@cache
def _fields_of(schema: type[msgspec.Struct]) -> Mapping[str, msgspec.structs.FieldInfo]:
    """By their keys. msgspec evaluates every annotation afresh at each call."""
    return {field.encode_name: field for field in msgspec.structs.fields(schema)}


def convert(table: object, schema: type[S], origin: Origin, path: KeyPath, report: Report) -> S | None:
    """`table` as a `schema`, with every fault reported. A bad key is dropped; None means that a needed one was bad."""
    where = _where(path)
    if not isinstance(table, Mapping):
        hint = f"write it as {where}, then its keys"
        report.error("bad-value", f"{where[1:-1]} must be a table", origin.place(*path), hint)
        return None
    fields = _fields_of(schema)
    values, spoilt, whole = {}, set(), True
    for key, value in table.items():
        if key not in fields:
            hint = suggest(str(key), fields)
            report.error("unknown-key", f'"{key}" means nothing in {where}', origin.place(*path, key), hint)
            spoilt.add(closest(str(key), fields))
        elif value is None:
            continue  # An expression that gives nothing leaves its key out.
        elif (converted := _entry(value, fields[key].type, origin, (*path, key), report)) is None:
            spoilt.add(key)
            whole = whole and not _holds_tables(fields[key].type)
        else:
            values[fields[key].name] = converted
    missing = [key for key, field in fields.items() if field.required and field.name not in values]
    for key in missing:
        if key not in spoilt:
            report.error("missing-key", f'{where} needs "{key}"', origin.place(*path), f"add a line {key} = …")
    try:
        made = None if missing else schema(**values)
    except ValueError as error:
        for flaw in flaws_in(error):
            # Beside a faulty key, only a flaw in a key that was read is sure to be a fault of its own.
            if not spoilt or (flaw.key and flaw.key[0] in table and spoilt.isdisjoint((flaw.key[0], flaw.uses))):
                message = f"{where}: {flaw.message}" if path else flaw.message
                report.error(flaw.code, message, origin.place(*path, *flaw.key), flaw.hint or "mend this table")
        return None
    return made if whole else None


def _where(path: KeyPath) -> str:
    name = ".".join(part for part in path if isinstance(part, str))
    return f"[{name}]" if name else "the top of the file"


@cache
def _holds_tables(kind: Any) -> bool:
    return any(isinstance(part, type) and issubclass(part, msgspec.Struct) for part in get_args(kind))


def _entry(value: object, kind: Any, origin: Origin, path: KeyPath, report: Report) -> Any:
    """One key's value, or None once its faults are reported. What it holds is converted entry by entry."""
    if value is FAULTY:
        return None
    if isinstance(value, dict) and kind == dict[str, str]:
        words = {key: _entry(word, str, origin, (*path, key), report) for key, word in value.items()}
        return {key: word for key, word in words.items() if word is not None}
    if isinstance(value, dict) and get_origin(kind) is dict and _holds_tables(kind):
        tables = convert_each(value, get_args(kind)[1], origin, path, report)
        return tables if len(tables) == len(value) else None
    if isinstance(value, list) and get_origin(kind) is tuple and _holds_tables(kind):
        items = [convert(item, get_args(kind)[0], origin, (*path, n), report) for n, item in enumerate(value)]
        return None if None in items else tuple(items)
    if isinstance(value, list) and get_origin(kind) is tuple and _holds_tables(either := get_args(kind)[0]):
        *plain, table = get_args(either)
        items = [
            convert(item, table, origin, (*path, n), report) if isinstance(item, dict) else item
            for n, item in enumerate(value)
        ]
        if None in items or all(isinstance(item, (*plain, table)) for item in items):
            return None if None in items else tuple(items)
    try:
        return _converted(value, kind)
    except msgspec.ValidationError as error:
        hint = suggest(str(value), choices) if (choices := _choices(kind)) else _mending(value, kind, str(path[-1]))
        report.error("bad-value", f"{path[-1]} in {_where(path[:-1])}: {_plainly(error)}", origin.place(*path), hint)
        return None


def _mending(value: object, kind: Any, key: str) -> str:
    """The usual slips: quotes round a number, no brackets round one item, and the wrong brackets round a table."""
    if isinstance(value, str) and re.fullmatch(r"-?[\d.]+|true|false", value):
        return f"take the quotes away, as in {key} = {value}"
    if isinstance(value, list) and get_origin(kind) is dict:
        return f"write each as [{key}.NAME], in single brackets"
    if get_origin(kind) is tuple and not isinstance(value, list):
        return f"write each as [[{key}]], in double brackets" if isinstance(value, dict) else "put it in [ ]"
    return f"mend the value of {key}"


def convert_each(
    tables: Mapping[str, object], schema: type[S], origin: Origin, path: KeyPath, report: Report
) -> dict[str, S]:
    """Those of `tables` that can be converted."""
    converted = {key: convert(table, schema, origin, (*path, key), report) for key, table in tables.items()}
    return {key: value for key, value in converted.items() if value is not None}


def _converted(value: object, kind: Any) -> Any:
    """A number serves where plain text is wanted."""
    if isinstance(value, int | float) and not isinstance(value, bool) and kind in (str, str | None):
        return str(value)
    return msgspec.convert(value, kind)


def _choices(kind: object) -> list[str]:
    if get_origin(kind) is None:
        return [kind] if isinstance(kind, str) else []
    return [choice for part in get_args(kind) for choice in _choices(part)]


def _plainly(error: msgspec.ValidationError) -> str:
    def words(match: re.Match[str]) -> str:
        kinds = [kind for kind in match[1].split(" | ") if kind != "null"] or ["null"]
        return " or ".join(_WORDS.get(kind, kind) for kind in kinds)

    message = re.sub("`([^`]*)`", words, str(error).replace("`$", "`").replace("Invalid enum value", "cannot be"))
    return message[0].lower() + message[1:]
