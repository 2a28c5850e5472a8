"""Phrases that several checks share."""

from collections.abc import Iterable

from pnp.diagnostics import Place, quoted
from pnp.model.deck import UNITS, Card, Deck
from pnp.model.game import Game, KeyPath


def called(deck: Deck) -> str:
    if deck.table:
        return f"the list of {deck.id}"
    return "the list of units" if deck.id == UNITS else f"the {deck.id} deck"


def named(card: Card) -> str:
    return quoted(card.name) if card.name else "a row with no name"


def listed(items: Iterable[object], most: int = 8) -> str:
    """As in: a, b and c; or a, b and 7 more."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def deck_path(deck: Deck) -> KeyPath:
    """A deck's table in game.toml."""
    return deck.path


def rule_place(game: Game, deck: Deck, *keys: str) -> Place:
    return game.origin.place(*deck_path(deck), "fields", *keys)


def checked_by(place: Place, rule: Place) -> Place:
    """A place in a list, with the line of game.toml that faults it."""
    return place._replace(detail=", ".join(filter(None, (place.detail, f"checked by game.toml:{rule.line}"))))
