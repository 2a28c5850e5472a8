"""A hash of all that can change how a game plays."""

import hashlib
import json

import msgspec

from pnp.model.game import Game
from pnp.table.rules import source_digest


def fingerprint(game: Game) -> str:
    lists = {key: [(card.name, card.count, dict(card.fields)) for card in deck] for key, deck in game.lists.items()}
    parts = msgspec.to_builtins([dict(game.params), lists, dict(game.boards)], enc_hook=str, str_keys=True)
    return hashlib.sha256(json.dumps([parts, source_digest(game)], sort_keys=True).encode()).hexdigest()
