"""What a Time Lord can see and be asked, and the drawing of the table. Hands may be shown, so all are in view."""

from typing import NamedTuple

from pnp.table import Card, draw_rows

AID = "Aid phase"
ACT = "Mission phase"
LAST_CALL = "Last call before the Plot phase"
SWAP = "Discard which card, to draw anew?"
DISCARD = "You are over the hand limit. Discard which card?"
OFFER = "Offer which card to {}?"
ANSWER = "{}. Will you trade?"
RETURN = "Give which card to {} in return?"
CONFIRM = "{}. Do you agree?"
JOIN = "Join the mission against {}?"
COMMIT = "{}. Play which card?"
RETRY = "Play a card to try again?"
TARGET = "Play {} on which Marauder?"

YES, NO = "Yes", "No"

EFFECTS = {
    "life": "+{} life",
    "segment": "+{} segment",
    "retry": "+{} segment after a loss",
    "rewind-all": "-{} plot on every Marauder",
    "reset": "clear the plot of {} Marauder",
    "banish": "shuffle {} Marauder away",
}


def power_of(card: Card, marauder: Card) -> int:
    """What a card adds against one Marauder, dice aside."""
    fields = card.fields
    return int((fields.get("against_power") if fields.get("against") == marauder.name else fields["power"]) or 0)


def describe(card: Card | None) -> str:
    if card is None:
        return "No more"
    if card["type"] == "effect":
        return f"{card} ({EFFECTS[card['effect']].format(card['amount'])})"
    words = [f"+{card['power']}"] if card.get("power") else []
    words += [f"+{card['dice']} die"] if card.get("dice") else []
    words += [f"risks {card['risk']} life"] if card.get("risk") else []
    words += [f"+{card['against_power']} against {card['against']}"] if card.get("against") else []
    words += ["Companion"] if card["type"] == "companion" else []
    return f"{card} ({', '.join(words) or '+0'})"


class Plot(NamedTuple):
    """A Marauder in play."""

    number: int
    """Its place in the order of arrival, which tells two copies of a card apart."""
    marauder: Card
    twists: tuple[Card, ...]
    power: int
    tokens: int

    def __str__(self) -> str:
        return f"{self.marauder} (Power {self.power}, plot {self.tokens})"


class Action(NamedTuple):
    kind: str
    """done, swap, trade, play, draw, mission or joint."""
    card: Card | None = None
    plot: Plot | None = None
    seat: int = 0

    def __str__(self) -> str:
        return {
            "done": "Done",
            "swap": "Swap: discard cards to draw anew",
            "trade": f"Trade with Time Lord {self.seat + 1}",
            "play": f"Play {describe(self.card)}",
            "draw": "Draw cards",
            "mission": f"Mission against {self.plot}",
            "joint": f"Joint mission against {self.plot}",
        }[self.kind]


class Offer(NamedTuple):
    giver: str
    cards: tuple[Card, ...]

    def __str__(self) -> str:
        return f"{self.giver} offers {', '.join(map(describe, self.cards)) or 'nothing'}"


class Standing(NamedTuple):
    """A mission as it stands when a card may be played."""

    plot: Plot
    margin: int
    """The Time Lords' total so far, less the Marauder's."""
    dice: int
    """Helpers' and cards' dice still to roll."""
    rolled: bool
    """Whether the Power Rolls are already in the margin."""
    plays: int
    """How many more cards the player who is asked may play."""

    def __str__(self) -> str:
        to_come = "after the dice" if self.rolled else "before the dice" + f", with {self.dice} extra" * bool(self.dice)
        return f"Against {self.plot.marauder} you stand at {self.margin:+} {to_come}"


class Ally(NamedTuple):
    lives: int
    hand: tuple[Card, ...]
    victories: int
    segments: int
    companions: tuple[Card, ...]
    free: bool
    """Whether the round's own segment is unspent, so that they could join a mission."""

    @property
    def cards(self) -> int:
        return len(self.hand)


class View(NamedTuple):
    plots: tuple[Plot, ...]
    lords: tuple[Ally, ...]
    marauder_cards: int
    """Left in the Marauder deck."""
    hand: tuple[Card, ...] | None
    party: tuple[int, ...]
    """The seats on the mission in hand so far, the leader first."""


def draw(view: View, plot_limit: int) -> str:
    plots = [
        (
            f"  {plot.marauder}",
            f"Power {plot.power}",
            f"plot [{('#' * plot.tokens).ljust(plot_limit, '.')}]",
            f"with {', '.join(twist.name for twist in plot.twists)}" if plot.twists else "",
        )
        for plot in view.plots
    ]
    lords = [
        (
            f"Time Lord {seat}",
            f"lives {lord.lives}" if lord.lives else "dead",
            f"hand {lord.cards} ({sum(card.get('power', 0) for card in lord.hand):+})",
            f"victories {lord.victories}",
            f"segments {lord.segments}",
            f"with {', '.join(card.name for card in lord.companions)}" if lord.companions else "",
        )
        for seat, lord in enumerate(view.lords, 1)
    ]
    lines = [
        f"Marauders in play ({view.marauder_cards} cards to come):",
        draw_rows(plots) or "  none",
        draw_rows(lords),
    ]
    if view.hand is not None:
        cards = [describe(card) for card in view.hand] or ["empty"]
        lines += ["Your hand:", draw_rows(["", *cards[at : at + 2]] for at in range(0, len(cards), 2))]
    return "\n".join(lines)
