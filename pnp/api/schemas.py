"""JSON Schemas for editors, made from the classes that check the files, so that the two cannot disagree."""

import ast
import inspect
import json
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import Struct

from pnp.loading.schema import DeckTable, GameFile, KeywordsTable, LanguageTable, ListTable, ThemeFile
from pnp.loading.service import Profile
from pnp.loading.toml import FORMAT
from pnp.model.board import Board
from pnp.model.box import TuckBox
from pnp.model.check import Check, FieldRule
from pnp.model.document import Document, GuideTable
from pnp.model.game import Ruling, Variant
from pnp.model.piece import Piece
from pnp.model.release import Release
from pnp.template.notes import ELEMENT_NOTES, TABLE_NOTES
from pnp.template.schema import LETTERING, STRUCTURE, ElementTable, Props, TemplateFile, bare_type

Schema = dict[str, Any]

TEMPLATE_SCHEMA = "schemas/template.schema.json"
SCHEMA_OF = {
    r"game\.toml": "schemas/game.schema.json",
    r"templates/(cards/)?[^/]+\.toml": TEMPLATE_SCHEMA,
    r"templates/themes/[^/]+\.toml": "schemas/theme.schema.json",
    r"templates/services/[^/]+\.toml": "schemas/service.schema.json",
}
"""For each pattern of a TOML file's path in a game folder, the path of its schema."""

_BY_ID: dict[str, type[Struct]] = {
    "decks": DeckTable, "boards": Board, "pieces": Piece, "boxes": TuckBox, "variants": Variant,
    "documents": Document, "tables": ListTable, "languages": LanguageTable,
}  # fmt: skip
_SINGLE: dict[str, type[Struct]] = {
    "units": DeckTable, "keywords": KeywordsTable, "guide": GuideTable, "release": Release,
}  # fmt: skip
_LISTED: dict[str, type[Struct]] = {"checks": Check, "rulings": Ruling}
_LITERAL = (GameFile, DeckTable, FieldRule, Check, Variant, ListTable, KeywordsTable, LanguageTable, Release)
"""The tables whose values cannot be `{{ expressions }}` in place of their own type."""
_EXPRESSION = {"type": "string", "pattern": "\\{[{%]"}


def schema_files() -> dict[str, bytes]:
    """Each schema, by its path in a game folder."""
    schemas = (game_schema(), template_schema(), theme_schema(), service_schema())
    texts = (json.dumps(schema, indent=1) + "\n" for schema in schemas)
    return {name: text.encode() for name, text in zip(SCHEMA_OF.values(), texts, strict=True)}


def game_schema() -> Schema:
    known = _definitions(GameFile, FieldRule, *_BY_ID.values(), *_SINGLE.values(), *_LISTED.values())
    top, translated = known["GameFile"]["properties"], known["LanguageTable"]["properties"]
    for key, kind in _BY_ID.items():
        _retype(top, key, {"type": "object", "additionalProperties": _reference(kind)})
    for key, kind in _SINGLE.items():
        _retype(top, key, {"allOf": [_reference(kind)]})  # Draft 7 ignores what stands beside a reference.
    for key, kind in _LISTED.items():
        _retype(top, key, {"type": "array", "items": _reference(kind)})
    for kind in (DeckTable, ListTable, KeywordsTable):
        rules = {"type": "object", "additionalProperties": _reference(FieldRule)}
        _retype(known[kind.__name__]["properties"], "fields", rules)
    for key, schema in translated.items():
        schema.setdefault("description", f"The translation of `{key}` in game.toml.")
    known["Piece"]["properties"]["for_each"] = {"type": "array", "description": "A piece is made for each item."}
    for name in known.keys() - {kind.__name__ for kind in _LITERAL}:
        _allow_expressions(known[name])
    return _document("A pnp game", GameFile, known)


def template_schema() -> Schema:
    known = _definitions(TemplateFile, ElementTable)
    top, keys = known["TemplateFile"]["properties"], known["ElementTable"]["properties"]
    for name, notes in TABLE_NOTES.items():
        known[name] = _table({key: {"description": note} for key, note in notes.items()})
    for field in msgspec.structs.fields(Props):
        if get_origin(field.type) is Literal:  # ElementTable takes any text here, as it may be an expression.
            keys[field.name] = {"anyOf": [{"enum": list(get_args(field.type))}, _EXPRESSION]}
        elif (name := getattr(bare_type(field.type), "__name__", "")) in TABLE_NOTES:
            keys[field.name] = _text_or(name)
    for key in keys:
        keys[key]["description"] = ELEMENT_NOTES[key]
    _retype(keys, "low", _table({key: keys[key] for key in keys if key not in STRUCTURE}))
    _retype(keys, "then", {"type": "array", "items": _table({key: keys[key] for key in (*LETTERING, "when")})})
    _retype(top, "background", _text_or("Ramp"))
    _retype(top, "element", {"type": "array", "items": _reference(ElementTable)})
    return _document("A pnp template", TemplateFile, known)


def theme_schema() -> Schema:
    return _document("A pnp theme", ThemeFile, _definitions(ThemeFile))


def service_schema() -> Schema:
    return _document("A print service, for pnp", Profile, _definitions(Profile))


def _document(title: str, top: type[Struct], known: Schema) -> Schema:
    root = known.pop(top.__name__)
    root["properties"] = {"format": {"const": FORMAT, "description": "The file's format."}, **root["properties"]}
    return {"$schema": "http://json-schema.org/draft-07/schema#", **root, "title": title, "definitions": known}


def _reference(kind: type[Struct]) -> Schema:
    return {"$ref": f"#/definitions/{kind.__name__}"}


def _text_or(definition: str) -> Schema:
    return {"anyOf": [{"type": "string"}, {"$ref": f"#/definitions/{definition}"}]}


def _table(properties: Schema) -> Schema:
    """It offers these keys, and leaves it to pnp to refuse others."""
    return {"type": "object", "properties": properties}


def _retype(properties: Schema, key: str, schema: Schema) -> None:
    properties[key] = {**schema, "description": properties[key]["description"]}


def _definitions(*kinds: type[Struct]) -> Schema:
    _, components = msgspec.json.schema_components(kinds, ref_template="#/definitions/{name}")
    known: Schema = _for_toml(components)
    for kind in {inner for outer in kinds for inner in _structs_in(outer)}:
        notes = {name: note for base in reversed(kind.__mro__) for name, note in _field_notes(base).items()}
        for field in msgspec.structs.fields(kind):
            if field.name in notes:
                known[kind.__name__]["properties"][field.encode_name]["description"] = notes[field.name]
    return known


def _structs_in(kind: Any) -> Iterator[type[Struct]]:
    """A type, if it is a table, and every table inside it."""
    inner = get_args(kind)
    if isinstance(kind, type) and issubclass(kind, Struct):
        yield kind
        inner = tuple(field.type for field in msgspec.structs.fields(kind))
    for each in inner:
        yield from _structs_in(each)


def _for_toml(schema: Any) -> Any:
    """TOML has no null, and its editors read draft 7, which spells a fixed list differently."""
    if isinstance(schema, list | tuple):
        return [_for_toml(part) for part in schema if part != {"type": "null"}]
    if not isinstance(schema, dict):
        return schema
    plain = {key: _for_toml(value) for key, value in schema.items() if value is not None}
    if "prefixItems" in plain:
        plain["items"] = plain.pop("prefixItems")
    return plain


def _allow_expressions(definition: Schema) -> None:
    for key, schema in definition.get("properties", {}).items():
        notes = {note: schema.pop(note) for note in ("description", "default") if note in schema}
        definition["properties"][key] = {**_or_expression(schema), **notes}


def _or_expression(schema: Schema) -> Schema:
    """An expression may stand for the whole value, or for any item of a list."""
    choices = [dict(choice) for choice in schema.get("anyOf", [schema])]
    for choice in choices:
        if items := choice.get("items"):
            choice["items"] = list(map(_or_expression, items)) if isinstance(items, list) else _or_expression(items)
    return {"anyOf": [*choices, _EXPRESSION]}


@cache
def _statements(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(sys.modules[module])).body if module.startswith("pnp.") else []


def _field_notes(kind: type) -> dict[str, str]:
    """The docstring under each field, which an editor shows beside the key."""
    nodes = _statements(kind.__module__)
    body = next((node.body for node in nodes if isinstance(node, ast.ClassDef) and node.name == kind.__name__), [])
    return {
        ast.unparse(field.target): " ".join(str(note.value.value).split())
        for field, note in pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr) and isinstance(note.value, ast.Constant)
    }
