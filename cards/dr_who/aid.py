"""The Aid phase: draw, swap, trade, and discard down to the hand limit."""

from pnp.table import Card

from .state import State, TimeLord
from .view import AID, ANSWER, CONFIRM, DISCARD, NO, OFFER, RETURN, SWAP, YES, Action, Offer, describe

DONE = Action("done")
SWAPPING = Action("swap")


def aid_phase(state: State) -> None:
    living = state.living
    for lord in living:
        state.draw_cards(lord, state.params["aid_draw"])
    waiting = list(living)
    while waiting:
        lord = waiting.pop(0)
        trades = [Action("trade", seat=other.seat) for other in living if other is not lord]
        while (action := state.table.choose(lord.seat, AID, aid_actions(state, lord, trades))) != DONE:
            if action.card:
                state.play_effect(lord, action.card)
            elif action == SWAPPING:
                swap(state, lord)
            elif not trade(state, lord, partner := state.lords[action.seat]):
                trades.remove(action)  # A bot would otherwise repeat a refused offer for ever.
            elif partner not in waiting:
                waiting.append(partner)  # With a new hand, the partner may want another go.
    for lord in living:
        while len(lord.hand) > max(0, state.params["hand_limit"]):
            discard(state, lord, DISCARD)


def aid_actions(state: State, lord: TimeLord, trades: list[Action]) -> list[Action]:
    swaps = [SWAPPING] if len(lord.hand) >= state.params["swap_discard"] else []
    return [DONE, *swaps, *trades, *[Action("play", card) for card in state.effects(lord)]]


def discard(state: State, lord: TimeLord, question: str) -> None:
    card = state.table.choose(lord.seat, question, list(lord.hand), label=describe)
    lord.hand.move(card, state.discards)
    state.table.log("{} discards {}", lord.name, card)


def swap(state: State, lord: TimeLord) -> None:
    for _ in range(state.params["swap_discard"]):
        discard(state, lord, SWAP)
    state.draw_cards(lord, state.params["swap_draw"])
    state.table.count("swaps")


def trade(state: State, lord: TimeLord, partner: TimeLord) -> bool:
    """Any cards for any cards, gifts too, if both agree. True if a card changed hands."""
    table = state.table
    offer = pick_cards(state, lord, OFFER, partner)
    agreed = table.choose(partner.seat, ANSWER, [YES, NO], about=offer) == YES
    reply = pick_cards(state, partner, RETURN, lord) if agreed else Offer(partner.name, ())
    if not agreed or (reply.cards and table.choose(lord.seat, CONFIRM, [YES, NO], about=reply) == NO):
        table.log("{} and {} do not agree a trade", lord.name, partner.name)
        return False
    for giver, taker, cards in ((lord, partner, offer.cards), (partner, lord, reply.cards)):
        for card in cards:
            giver.hand.move(card, taker.hand)
            table.count("cards traded")
            table.log("{} gives a card to {}", giver.name, taker.name)
    return bool(offer.cards or reply.cards)


def pick_cards(state: State, lord: TimeLord, question: str, other: TimeLord) -> Offer:
    left: list[Card | None] = [None, *lord.hand]
    picked = []
    while card := state.table.choose(lord.seat, question, tuple(left), about=other.name, label=describe):
        left.remove(card)
        picked.append(card)
    return Offer(lord.name, tuple(picked))
