"""JSON Schemas for editors, made from the classes that check the files, so that the two cannot disagree."""

import ast
import inspect
import json
import sys
from itertools import pairwise
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import Struct

from pnp.loading.schema import DeckTable, GameFile, KeywordsTable, LanguageTable, ListTable
from pnp.loading.toml import FORMAT
from pnp.model.board import Board
from pnp.model.check import Check, FieldRule
from pnp.model.document import Document
from pnp.model.game import Ruling, Variant
from pnp.model.piece import Piece
from pnp.template.schema import ElementTable, Props, TemplateFile

Schema = dict[str, Any]

GAME_SCHEMA = "schemas/game.schema.json"
TEMPLATE_SCHEMA = "schemas/template.schema.json"

_WORDS = (ListTable, KeywordsTable, LanguageTable)
_EXPRESSION = {"type": "string", "pattern": "\\{[{%]"}


def schema_files() -> dict[str, bytes]:
    """Each schema, by its path in a game folder."""
    schemas = {GAME_SCHEMA: game_schema(), TEMPLATE_SCHEMA: template_schema()}
    return {name: (json.dumps(schema, indent=1) + "\n").encode() for name, schema in schemas.items()}


def game_schema() -> Schema:
    known = _definitions(GameFile, DeckTable, FieldRule, Board, Piece, Document, Check, Ruling, Variant, *_WORDS)
    top = known["GameFile"]["properties"]
    tables: dict[str, type[Struct]] = {"decks": DeckTable, "boards": Board, "pieces": Piece, "variants": Variant}
    tables |= {"documents": Document, "tables": ListTable, "languages": LanguageTable}
    top["keywords"] = _reference(KeywordsTable)
    for key, kind in tables.items():
        top[key] = {"type": "object", "additionalProperties": _reference(kind)}
    top["checks"] = {"type": "array", "items": _reference(Check)}
    top["rulings"] = {"type": "array", "items": _reference(Ruling)}
    top["units"] = _reference(DeckTable)
    known["DeckTable"]["properties"]["fields"] = {"type": "object", "additionalProperties": _reference(FieldRule)}
    known["Piece"]["properties"]["for_each"] = {"type": "array", "description": "A piece is made for each item."}
    for name in known.keys() - {kind.__name__ for kind in (GameFile, DeckTable, FieldRule, Check, Variant, *_WORDS)}:
        _allow_expressions(known[name])
    return _document("A pnp game", GameFile, known)


def template_schema() -> Schema:
    known = _definitions(TemplateFile, ElementTable)
    known["TemplateFile"]["properties"]["element"] = {"type": "array", "items": _reference(ElementTable)}
    keys = known["ElementTable"]["properties"]
    for field in msgspec.structs.fields(Props):
        if get_origin(field.type) is Literal:  # ElementTable takes any text here, as it may be an expression.
            keys[field.name] = {"anyOf": [{"enum": list(get_args(field.type))}, _EXPRESSION]}
    return _document("A pnp template", TemplateFile, known)


def _document(title: str, top: type[Struct], known: Schema) -> Schema:
    root = known.pop(top.__name__)
    root["properties"] = {"format": {"const": FORMAT}, **root["properties"]}
    return {"$schema": "http://json-schema.org/draft-07/schema#", **root, "title": title, "definitions": known}


def _reference(kind: type[Struct]) -> Schema:
    return {"$ref": f"#/definitions/{kind.__name__}"}


def _definitions(*kinds: type[Struct]) -> Schema:
    _, components = msgspec.json.schema_components(kinds, ref_template="#/definitions/{name}")
    known: Schema = _for_toml(components)
    for kind in kinds:
        notes = _field_notes(kind)
        for field in msgspec.structs.fields(kind):
            if field.name in notes:
                known[kind.__name__]["properties"][field.encode_name]["description"] = notes[field.name]
    return known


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
        definition["properties"][key] = {"anyOf": [*schema.get("anyOf", [schema]), _EXPRESSION], **notes}


def _field_notes(kind: type[Struct]) -> dict[str, str]:
    """The docstring under each field, which an editor shows beside the key."""
    nodes = ast.parse(inspect.getsource(sys.modules[kind.__module__])).body
    body = next((node.body for node in nodes if isinstance(node, ast.ClassDef) and node.name == kind.__name__), [])
    return {
        ast.unparse(field.target): " ".join(str(note.value.value).split())
        for field, note in pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr) and isinstance(note.value, ast.Constant)
    }
