"""TOML files whose every key keeps its line, checked against a schema key by key."""

import math
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import msgspec

from pnp.diagnostics import NOWHERE, Place, Report, fault, suggest
from pnp.model.extent import PastLimit
from pnp.model.game import KeyPath, Origin
from pnp.resources import read_text, shown

FORMAT = 1

S = TypeVar("S", bound=msgspec.Struct)

_PART = r"""(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_KEY = rf"{_PART}(?:[ \t]*\.[ \t]*{_PART})*"
_STATEMENT = re.compile(rf"(?:\s+|#[^\n]*)*+(?:(\[\[?)[ \t]*({_KEY})[ \t]*\]\]?|({_KEY})[ \t]*=)")
_TOKEN = re.compile(r'''"""(?:[^\\]|\\.)*?"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|#[^\n]*|[][{}\n]''', re.DOTALL)
_LOOKALIKE = re.compile("[\u00a0\u200b\u202f\u3000“”„]")
_WORDS = {"str": "text in quotes", "int": "a whole number", "float": "a number", "bool": "true or false"}
_WORDS |= {"array": "a list in [ ]", "object": "a table", "null": "nothing"}


def read_toml(path: Path, place: Place = NOWHERE) -> tuple[dict[str, Any], Origin]:
    """A file's tables, less its `format`, and where each key stands."""
    text, file = read_text(path, place), shown(path)
    try:
        data = tomllib.loads(text, parse_float=_finite)
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        reason, line = (found[1], int(found[2])) if found else (str(error), text.rstrip().count("\n") + 1)
        hint = 'text needs straight quotes, as in title = "Harbour", and a key may stand only once in its table'
        if stray := _LOOKALIKE.search(text.split("\n")[line - 1]):
            hint = f"this line has U+{ord(stray[0]):04X}, which a word processor puts in; type a plain space or quote"
        raise fault("bad-toml", f"this is not valid TOML: {reason}", Place(file, line), hint) from None
    origin = Origin(file, _key_lines(text))
    version = data.pop("format", FORMAT)
    if version not in (FORMAT, str(FORMAT)):
        hint = f"this pnp reads format = {FORMAT}; upgrade pnp if the file was made for a later one"
        raise fault("unknown-format", f"format {version!r} is not known", origin.place("format"), hint)
    return data, origin


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(f"{text} is not a usable number")
    return value


def _key_lines(text: str) -> dict[KeyPath, int]:
    """Walks a file that is known to be valid, statement by statement."""
    lines: dict[KeyPath, int] = {}
    arrays: dict[KeyPath, int] = {}
    table: KeyPath = ()
    position, counted, line = 0, 0, 1
    while match := _STATEMENT.match(text, position):
        position = match.end()
        line += text.count("\n", counted, position)
        counted = position
        parts = [part.strip("\"'") for part in re.findall(_PART, match[2] or match[3])]
        if match[1]:
            table = ()
            for index, part in enumerate(parts, 1):
                table += (part,)
                if match[1] == "[[" and index == len(parts):
                    arrays[table] = arrays.get(table, -1) + 1
                if table in arrays:
                    table += (arrays[table],)
            path = table
        else:
            path, position = (*table, *parts), _end_of_value(text, position)
        for length in range(1, len(path) + 1):
            lines.setdefault(path[:length], line)
    return lines


def _end_of_value(text: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            return token.end()
    return len(text)


@cache
def _fields_of(schema: type[msgspec.Struct]) -> Mapping[str, msgspec.structs.FieldInfo]:
    """By their keys. msgspec evaluates every annotation afresh at each call."""
    return {field.encode_name: field for field in msgspec.structs.fields(schema)}


def convert(table: object, schema: type[S], origin: Origin, path: KeyPath, report: Report) -> S | None:
    """`table` as a `schema`, with every fault reported. A bad key is dropped; None means that a needed one was bad."""
    name = ".".join(str(part) for part in path if isinstance(part, str))
    where = f"[{name}]" if name else "the top of the file"
    if not isinstance(table, Mapping):
        report.error("bad-value", f"{name} must be a table", origin.place(*path), f"write it as {where}, then its keys")
        return None
    fields = _fields_of(schema)
    values = {}
    for key, value in table.items():
        place = origin.place(*path, key)
        if key not in fields:
            report.error("unknown-key", f'"{key}" means nothing in {where}', place, suggest(key, fields))
            continue
        try:
            values[fields[key].name] = _converted(value, fields[key].type)
        except msgspec.ValidationError as error:
            choices = _choices(fields[key].type)
            hint = suggest(str(value), choices) if choices else f"mend the value of {key}"
            report.error("bad-value", f"{key} in {where}: {_plainly(error)}", place, hint)
    missing = [key for key, field in fields.items() if field.required and field.name not in values]
    for key in missing:
        if key not in table:
            report.error("missing-key", f'{where} needs "{key}"', origin.place(*path), f"add a line {key} = …")
    if missing:
        return None
    try:
        return schema(**values)
    except ValueError as error:
        message, _, hint = str(error).partition("; ")
        if isinstance(error, PastLimit):
            report.error("limit", f"{where}: {message}", origin.place(*path), hint)
        else:
            report.error("bad-value", f"{where}: {message}", origin.place(*path), hint or "mend this table")
        return None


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
