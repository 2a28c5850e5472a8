"""Which cards a question about drawing means."""

import re
from collections.abc import Iterable
from dataclasses import replace

from pnp.diagnostics import counted, fault, quoted, suggest
from pnp.model.deck import MAX_COPIES, Card, Deck
from pnp.model.game import Game

_ADDITION = re.compile(r"\s*(?:([^\[\]]+?)\s*\[(.*)\]|(.+?))\s*(?:=\s*([+-]?\d{1,9}))?\s*", re.DOTALL)
_FORM = 'write "DECK[Card name]=COPIES", with a minus to take copies out'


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


def with_cards(game: Game, deck: Deck, additions: Iterable[str]) -> Deck:
    """The deck with copies of cards put in or taken out, each written as "DECK[Card name]=COPIES".

    It has the columns of every list that its cards come from; a card's cell is empty in a column that its list lacks.
    Raises ValueError for an addition that cannot be read, and PnpError for one that the game cannot supply.
    """
    copies = {card: card.count for card in deck}
    columns = {column.key: column for column in deck.columns}
    for addition in additions:
        match = _ADDITION.fullmatch(addition[:500])
        if not match or (match[3] and re.search(r"[\[=]", match[3])):
            raise ValueError(f"cannot read {quoted(addition, 80)}; {_FORM}")
        sources = [deck_to_draw(game, match[1])] if match[1] else [deck, *game.lists.values()]
        card = _named(sources, (match[3] or match[2] or "").strip())
        held, number = copies.get(card, 0), int(match[4] or 1)
        if held + number < 0:
            message = f'cannot take out {counted(-number, "copy", "copies")} of "{card.name}": the deck has {held:,}'
            raise fault("bad-draw", message, card.place, "take out fewer")
        if held + number > MAX_COPIES:
            raise fault(
                "limit", f"{held + number:,} is over the limit of {MAX_COPIES:,} copies of a row", hint="add fewer"
            )
        copies[card] = held + number
        columns = columns | {column.key: column for column in game.lists[card.deck].columns} | columns
    cards = [
        replace(
            card,
            count=number,
            fields={**dict.fromkeys(columns), **card.fields},
            texts={**dict.fromkeys(columns, ""), **card.texts},
        )
        for card, number in copies.items()
        if number
    ]
    return replace(deck, cards=tuple(cards), columns=tuple(columns.values()))


def _named(decks: list[Deck], name: str) -> Card:
    """A row with a count of 0 can be named too."""
    cards = {card.name: card for deck in reversed(decks) for card in (*deck.left_out, *deck.cards)}
    if name not in cards:
        where = f'the list "{decks[0].id}"' if len(decks) == 1 else "the game"
        raise fault("unknown-name", f'{where} has no "{name}"', decks[0].place, suggest(name, cards))
    return cards[name]
