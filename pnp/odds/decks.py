"""Which deck a question about drawing cards means."""

from pnp.diagnostics import fault, suggest
from pnp.model.deck import Deck
from pnp.model.game import Game


def deck_to_draw(game: Game, deck_id: str | None) -> Deck:
    """The deck with this id or title, or with None the only one. Raises ValueError if there are several."""
    decks = game.lists
    if deck_id is None and len(game.decks or decks) == 1:
        return next(iter(decks.values()))
    if deck_id is None:
        raise ValueError(f"say which deck: {', '.join(decks) or 'this game has none'}")
    for deck in decks.values():
        if deck_id.casefold() in (deck.id.casefold(), deck.id.replace("-", "_"), deck.title.casefold()):
            return deck
    raise fault("unknown-deck", f'{game.title} has no deck "{deck_id}"', hint=suggest(deck_id, decks))
