"""A larger card for a list with more columns than the automatic layout can fit on a poker card."""

from collections.abc import Callable
from dataclasses import replace

from pnp.components.cards import DeckLayout
from pnp.diagnostics import PnpError, Report
from pnp.draw.studio import Studio
from pnp.expressions.budget import sharing
from pnp.model.deck import Deck
from pnp.model.game import Game
from pnp.units import CARD_SIZES, Size

WIDE = 20
"""Columns. In a narrower list, text that does not fit is one card's fault, and is reported as that."""

_LARGER = ("tarot", "jumbo")
_TRIED = 50


def with_room(game: Game, offered: Callable[[Size], bool], report: Report) -> Game:
    """The game, with each wide deck on the smallest `offered` card that cuts off least of it, and a note of any move.

    A deck whose size or template the designer chose stays as it is.
    """
    moved = {}
    for deck in game.decks.values():
        keys = (("card_size",), ("decks", deck.id, "card_size"))
        chosen = deck.template or game.request.card_size or any(key in game.origin.lines for key in keys)
        if chosen or len(deck.columns) < WIDE or deck.card_size != CARD_SIZES["poker"]:
            continue
        best, fewest = None, _cut_off(game, deck)
        for name in _LARGER:
            larger = replace(deck, card_size=CARD_SIZES[name])
            if fewest and offered(larger.card_size) and (cut := _cut_off(game, larger)) < fewest:
                best, fewest, moved[deck.id] = name, cut, larger
        if best:
            message = (
                f'the {len(deck.columns)} columns of "{deck.id}" do not fit a poker card, so it prints at {best} size'
            )
            how = "pass --card-size" if game.bare else "give the deck a card_size"
            report.note("resized", message, deck.place, f"to choose for yourself, {how}, or delete some columns")
    return replace(game, decks={**game.decks, **moved}) if moved else game


def _cut_off(game: Game, deck: Deck) -> int:
    """How many texts overflow on the deck's fullest cards. Other faults are left for the real layout to report."""
    fullest = sorted(deck.cards, key=lambda card: -sum(map(len, card.texts.values())))[:_TRIED]
    found = Report()
    try:
        with sharing():
            layout = DeckLayout(Studio(game, found), deck)
            for card in fullest:
                layout.front(card)
    except PnpError:
        return 0
    return sum(diagnostic.code == "overflow" for diagnostic in found)
