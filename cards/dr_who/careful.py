"""A careful bot. It reads every hand, pools cards, and sends no more helpers than a mission needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pnp.table import Card, Choice

from . import view as ask
from .reckoning import Outlook, cheapest, margin_wanted, worth_of
from .view import NO, YES, Action, Plot, Standing

CERTAIN = 0.97
"""The chance of winning that it pays for against a plot about to succeed."""
DELAYS = ("reset", "rewind-all", "banish")
EFFECT_WORTH = 6
"""An effect card is kept in preference to a card of lower Power."""


@dataclass(frozen=True)
class Careful:
    sure: float
    """The chance of winning at which it sets out."""
    sociable: bool = True
    """If not, it never trades or joins a mission."""

    def answer(self, choice: Choice[Any]) -> Any:
        question, options = choice.question, choice.options
        look = Outlook(choice, self.sure, self.sociable)
        if question == ask.COMMIT:
            return on_mission(choice, CERTAIN if look.urgent(choice.about.plot) else self.sure, look)
        if question in (ask.ACT, ask.LAST_CALL, ask.AID):
            options = [action for action in options if self.sociable or action.kind not in ("trade", "joint")]
            if question == ask.AID:
                return in_aid(options, look)
            return in_mission_phase(options, look, last_call=question == ask.LAST_CALL)
        if question in (ask.SWAP, ask.DISCARD):
            return weakest(options, look)
        if question in (ask.OFFER, ask.RETURN):
            return None if len(options) <= look.me.cards else in_trade(question, look)  # One card is enough.
        if question == ask.TARGET:
            return max(options, key=lambda plot: (plot.tokens, plot.power))
        if question == ask.RETRY:
            return options[-1]
        return YES if self.sociable and (question != ask.JOIN or joins(choice.about, look)) else NO


@lru_cache(maxsize=1024)
def power(card: Card) -> int:
    return int(card.get("power", 0))


def weakest(cards: Sequence[Card], look: Outlook) -> Card:
    def keep(card: Card) -> float:
        worth: float = power(card) + card.get("dice", 0) * look.params["die"] / 2
        return EFFECT_WORTH if card["type"] == "effect" else worth + (card["type"] == "companion")

    return min(cards, key=keep)


def playing(options: Sequence[Action], *effects: str) -> Action | None:
    """The option that plays the first of these effects that it can."""
    plays = {action.card["effect"]: action for action in options if action.card}
    return next((plays[effect] for effect in effects if effect in plays), None) if plays else None


def champion(look: Outlook) -> int | None:
    """The seat to give its best card to, where pooling would bring a strong Marauder within one player's reach.

    Each such gift makes the best hand better, so the giving comes to an end.
    """
    if not look.me.hand or not (plots := look.too_strong()):
        return None
    limit = look.params["hand_limit"]

    def best(cards: Sequence[Card]) -> int:
        return sum(sorted(map(power, cards), reverse=True)[: look.params["mission_cards"] or limit])

    seat = max(range(len(look.lords)), key=lambda seat: best(look.lords[seat].hand))
    before = look.lords[seat].hand
    after = [*before, max(look.me.hand, key=power)]
    if before and len(before) >= limit:
        after.remove(weakest(before, look))
    lead = best([card for lord in look.lords for card in lord.hand]) - min(plot.power for plot in plots)
    helps = seat != look.seat and best(after) > best(before)
    return seat if helps and lead >= margin_wanted(look.params["die"], 0, look.sure) else None


def in_aid(options: Sequence[Action], look: Outlook) -> Action:
    """Pool cards if that helps. With too many, give one to whoever has room, or else swap."""
    if life := playing(options, "life"):
        return life
    params, trades = look.params, {action.seat: action for action in options if action.kind == "trade"}
    if trades and (seat := champion(look)) is not None and seat in trades:
        return trades[seat]
    if look.me.cards > params["hand_limit"]:
        for seat, action in trades.items():
            if look.lords[seat].cards < params["hand_limit"]:
                return action
        for action in options:
            if action.kind == "swap" and 0 < params["swap_draw"] < params["swap_discard"]:
                return action
    return options[0]


def in_trade(question: str, look: Outlook) -> Card | None:
    hand = look.me.hand
    if question == ask.RETURN:
        return weakest(hand, look) if len(hand) >= look.params["hand_limit"] else None
    return weakest(hand, look) if champion(look) is None else max(hand, key=power)


def in_mission_phase(options: Sequence[Action], look: Outlook, last_call: bool) -> Action:
    """First the plots about to succeed, then any that it can face alone, then one that needs a helper; or else draw."""
    me, segment, delay = look.me, playing(options, "segment"), playing(options, *DELAYS)

    def going(kind: str, plot: Plot) -> Action | None:
        return next((action for action in options if action.plot is plot and action.kind == kind), None)

    def alone(plots: Sequence[Plot]) -> Action | None:
        plot = next((plot for plot in plots if look.enough([me], plot)), None)
        return plot and (going("mission", plot) or segment)

    if urgent := [plot for plot in look.plots if look.urgent(plot)]:
        if action := alone(urgent) or (delay if last_call else None):
            return action
        can_delay = any(card.get("effect") in DELAYS for lord in look.lords for card in lord.hand)
        for plot in urgent[1:] if can_delay else urgent:
            left_to_others = any(look.enough([lord], plot) for lord in look.free)
            if not left_to_others and (action := going("joint", plot) or going("mission", plot) or segment):
                return action
    if action := alone(look.plots):
        return action
    if me.cards + look.params["aid_draw"] > look.params["hand_limit"]:  # Cards drawn now would only be discarded.
        for plot in look.too_strong():
            if look.enough([me, *look.free], plot) and (action := going("joint", plot)):
                return action
    drawing = next((action for action in options if action.kind == "draw"), None)
    return drawing or playing(options, "life") or options[0]


def joins(plot: Plot, look: Outlook) -> bool:
    """Only while the party is too weak, and not if a later helper would be enough where this one would not."""
    if look.enough(look.party, plot):
        return False
    later = [lord for lord in look.lords[look.seat + 1 :] if lord.free]
    return look.enough([*look.party, look.me], plot) or not any(look.enough([*look.party, x], plot) for x in later)


def on_mission(choice: Choice[Card | None], sure: float, look: Outlook) -> Card | None:
    """Play the cheapest cards that make the mission safe. After the dice, play only to win or to tie."""
    standing: Standing = choice.about
    die = look.params["die"]
    short = (1 if standing.rolled else margin_wanted(die, standing.dice, sure)) - standing.margin
    if short <= 0:
        return None
    worths = [(worth_of(card, standing.plot.marauder, die), card) for card in choice.options if card]
    plan = cheapest(tuple(sorted([worth for worth, _ in worths], reverse=True)), short, standing.plays)
    hopeless = standing.rolled and sum(plan) < short - 1 and len(look.party) < 2
    if not plan or (hopeless and not look.urgent(standing.plot)):
        return None
    fitting = [card for worth, card in worths if worth == plan[0]]
    return max(fitting, key=lambda card: (card["type"] == "companion") - card.get("risk", 0))
