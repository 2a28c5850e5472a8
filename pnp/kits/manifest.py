"""What a build or an export made, as returned, as printed with --json, and as saved in manifest.json."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pnp.diagnostics import Diagnostic
from pnp.resources import shown

MANIFEST = "manifest.json"
FORMAT = 1


@dataclass(frozen=True)
class KitFile:
    path: Path
    game: str
    role: str
    pages: int | None
    print: str
    """How to print or use it."""

    def to_json(self) -> dict[str, object]:
        return {
            "path": shown(self.path),
            "game": self.game,
            "role": self.role,
            "pages": self.pages,
            "print": self.print,
        }


class Removal(NamedTuple):
    """Copies of a card to take out of the deck on the table."""

    deck: str
    name: str
    copies: int


class CellChange(NamedTuple):
    column: str
    old: str
    new: str


class CardChange(NamedTuple):
    """Why a card is printed again or taken out."""

    deck: str
    name: str
    add: int
    remove: int
    """Copies."""
    cells: tuple[CellChange, ...]
    text: str
    """As in "cost 3 → 5"."""

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {"cells": [cell._asdict() for cell in self.cells]}


@dataclass(frozen=True)
class Kit:
    files: tuple[KitFile, ...]
    decks: Mapping[str, int]
    """The number of cards of each deck that the files hold."""
    diagnostics: tuple[Diagnostic, ...]
    remove: tuple[Removal, ...] | None = None
    """None but for a build of changes."""
    changes: tuple[CardChange, ...] = ()

    def to_json(self) -> dict[str, object]:
        data: dict[str, object] = {
            "format": FORMAT,
            "files": [file.to_json() for file in self.files],
            "decks": dict(self.decks),
        }
        if self.remove is not None:
            data["remove"] = [{"deck": deck, "name": name, "count": copies} for deck, name, copies in self.remove]
            data["changes"] = [change.to_json() for change in self.changes]
        return data | {"diagnostics": [found.to_json() for found in self.diagnostics]}


def manifest_text(kit: Kit, extra: Mapping[str, object]) -> str:
    """The kit set out for reading, then each extra key on one line, as these may hold an entry for every card."""
    lines = [json.dumps(kit.to_json(), indent=2).removesuffix("\n}")]
    lines += [f"  {json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in extra.items()]
    return ",\n".join(lines) + "\n}\n"


def read_manifest(path: Path) -> dict[str, Any] | None:
    """A saved manifest, or None where the file is absent or is something else."""
    try:
        data = json.loads(path.read_bytes()) if path.is_file() else None
    except (OSError, ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) and data.get("format") == FORMAT and "files" in data else None
