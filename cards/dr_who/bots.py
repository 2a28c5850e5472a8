"""A careful bot that counts its odds, and a reckless one that spends everything at once."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pnp.table import Card, Choice

from . import view as ask
from .view import YES, Action, Plot, Standing, View, power_of

SURE = 0.85
"""The chance of winning at which the careful bot sets out."""
DELAYS = ("reset", "rewind-all", "banish")
EFFECT_WORTH = 6
"""An effect card is kept in preference to a card of lower Power."""


@lru_cache(maxsize=64)
def margin_wanted(die: int, extra_dice: int) -> int:
    """The least margin before the dice at which a mission is won with a chance of SURE."""
    faces = range(1, die + 1)
    swings = Counter(first + (second if first == die else 0) for first in faces for second in faces)
    for sign in [-1] + [1] * extra_dice:
        before, swings = swings, Counter()
        for total, ways in before.items():
            for face in faces:
                swings[total + sign * face] += ways
    wins = 0
    for swing in sorted(swings, reverse=True):
        wins += swings[swing]
        if wins >= SURE * swings.total():
            break
    return 1 - swing


@lru_cache(maxsize=65536)
def cheapest(worths: tuple[int, ...], wanted: int) -> tuple[int, ...]:
    """The worths with the least total that reaches `wanted`, or all of them if none does."""
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for worth in worths:
        for total, used in list(ways.items()):
            if total < wanted:
                ways.setdefault(total + worth, (*used, worth))
    return ways[min((total for total in ways if total >= wanted), default=max(ways))]


@lru_cache(maxsize=8192)
def worth_of(card: Card, marauder: Card, die: int) -> int:
    """A die counts for less than its mean, since it may roll low."""
    return 0 if card["type"] == "effect" else power_of(card, marauder) + int(card.get("dice", 0)) * (die * 2 // 5)


def weakest(choice: Choice[Any]) -> Card:
    def keep(card: Card) -> float:
        power: int = card.get("power", 0) + card.get("dice", 0) * choice.game.params["die"] / 2
        return EFFECT_WORTH if card["type"] == "effect" else power + (card["type"] == "companion")

    cards: list[Card] = [card for card in choice.options if card]
    return min(cards, key=keep)


def playing(options: Sequence[Action], *effects: str) -> Action | None:
    """The option that plays the first of these effects that it can."""
    plays = {action.card["effect"]: action for action in options if action.card}
    return next((plays[effect] for effect in effects if effect in plays), None) if plays else None


def in_aid(choice: Choice[Action]) -> Action:
    """With too many cards, give one to whoever has room, or else swap."""
    if life := playing(choice.options, "life"):
        return life
    view: View = choice.view
    limit, params = choice.game.params["hand_limit"], choice.game.params
    if view.lords[choice.seat].cards > limit:
        for action in choice.options:
            if action.kind == "trade" and view.lords[action.seat].cards < limit:
                return action
        for action in choice.options:
            if action.kind == "swap" and 0 < params["swap_draw"] < params["swap_discard"]:
                return action
    return choice.options[0]


def in_mission_phase(choice: Choice[Action]) -> Action:
    view: View = choice.view
    params, options, hand = choice.game.params, choice.options, view.hand or ()
    cards, wanted = hand + view.lords[choice.seat].companions, margin_wanted(params["die"], 0)

    def sure(plot: Plot) -> bool:
        return sum([worth_of(card, plot.marauder, params["die"]) for card in cards]) - plot.power >= wanted

    def going(kind: str, plot: Plot) -> Action | None:
        return next((action for action in options if action.plot is plot and action.kind == kind), None)

    plots = sorted(view.plots, key=lambda plot: (-plot.tokens, -plot.power))
    urgent = plots[0] if plots and plots[0].tokens + 1 >= params["plot_limit"] else None
    segment, delay = playing(options, "segment"), playing(options, *DELAYS)
    if urgent and not sure(urgent):
        if delay and choice.question == ask.LAST_CALL:
            return delay
        if not delay and (action := going("joint", urgent) or going("mission", urgent) or segment):
            return action
    target = next((plot for plot in plots if sure(plot)), None)
    if target and (action := going("mission", target) or segment):
        return action
    if len(options) > 1 and options[1].kind == "draw":
        return options[1]
    return (delay if urgent and choice.question == ask.LAST_CALL else None) or playing(options, "life") or options[0]


def on_mission(choice: Choice[Card | None]) -> Card | None:
    """Play the cheapest cards that make the mission safe. After the dice, play only to win or to tie."""
    standing: Standing = choice.about
    die = choice.game.params["die"]
    short = (1 if standing.rolled else margin_wanted(die, standing.dice)) - standing.margin
    if short <= 0:
        return None
    worths = [(worth_of(card, standing.plot.marauder, die), card) for card in choice.options if card]
    plan = cheapest(tuple(sorted([worth for worth, _ in worths], reverse=True)), short)
    last_chance = standing.plot.tokens + 1 >= choice.game.params["plot_limit"]
    if not plan or (standing.rolled and sum(plan) < short - 1 and not last_chance):
        return None
    fitting = [card for worth, card in worths if worth == plan[0]]
    return max(fitting, key=lambda card: (card["type"] == "companion") - card.get("risk", 0))


def sensible(choice: Choice[Any]) -> Any:
    """Sets out only at good odds and otherwise draws. Against a plot about to succeed it delays, or calls for help."""
    question = choice.question
    if question == ask.COMMIT:
        return on_mission(choice)
    if question in (ask.ACT, ask.LAST_CALL):
        return in_mission_phase(choice)
    if question == ask.AID:
        return in_aid(choice)
    if question in (ask.SWAP, ask.DISCARD):
        return weakest(choice)
    if question == ask.OFFER:
        nothing_yet = len(choice.options) > len(choice.view.hand)
        return weakest(choice) if nothing_yet else None
    if question == ask.RETURN:
        return None
    if question == ask.TARGET:
        return max(choice.options, key=lambda plot: (plot.tokens, plot.power))
    return choice.options[-1] if question == ask.RETRY else YES


def reckless(choice: Choice[Any]) -> Any:
    """Throws its whole hand at the oldest Marauder at every chance."""
    if choice.question == ask.COMMIT:
        return choice.options[-1]
    if choice.question in (ask.ACT, ask.LAST_CALL):
        missions = [action for action in choice.options if action.kind == "mission"]
        return missions[0] if missions else choice.options[-1]
    return sensible(choice)


BOTS = {"sensible": sensible, "reckless": reckless}
