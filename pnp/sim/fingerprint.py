"""A hash of all that can change how a game plays."""

import hashlib
import json
from typing import Any

import msgspec

from pnp.model.game import Game
from pnp.table.rules import source_digest

_LOOKS = frozenset({"art", "art_fit", "under", "template", "vars", "frame", "margin", "spaces", "outline", "via"})
"""Keys of a board and of its entries that only say how it prints, so that a new look keeps its replays."""
_WHERE_SET = frozenset({"flat_top", "regions", "points"})
"""Keys that release 1.0 lacked. They count only where a board uses them, so that its replays still play."""


def fingerprint(game: Game) -> str:
    lists = {key: [(card.name, card.count, dict(card.fields)) for card in deck] for key, deck in game.all_lists.items()}
    boards = {key: _as_played(board) for key, board in game.boards.items()}
    parts = msgspec.to_builtins([dict(game.params), lists, boards], enc_hook=str, str_keys=True)
    return hashlib.sha256(json.dumps([parts, source_digest(game)], sort_keys=True).encode()).hexdigest()


def _as_played(value: Any) -> Any:
    """A board, or any part of one, as plain data."""
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.asdict(value).items()
        return {key: _as_played(part) for key, part in fields if key not in _LOOKS and (part or key not in _WHERE_SET)}
    if isinstance(value, dict):
        return {key: _as_played(part) for key, part in value.items()}
    return [_as_played(part) for part in value] if isinstance(value, tuple) else value
