"""Everything on the table, and the small moves that every phase makes."""

from dataclasses import dataclass

from pnp.table import Card, Pile, Table

from .view import TARGET, Ally, Plot, View, describe, draw


@dataclass(eq=False)
class TimeLord:
    seat: int
    name: str
    lives: int
    hand: Pile
    companions: Pile
    """Played this Mission phase, and so adding to each of its missions."""
    victories: Pile
    ordinary: int = 0
    """The round's own segment, and the only kind that can help on a joint mission."""
    extra: int = 0
    """Segments from cards."""
    earned: int = 0
    """Segments from victories, good only for a mission alone."""
    earned_this_round: int = 0


class State:
    def __init__(self, table: Table) -> None:
        self.table, self.params = table, table.params
        table.name_sides("Time Lords")
        table.name_seats(*(f"Time Lord {seat + 1}" for seat in table.seats))
        self.discards = table.pile()
        self.played = table.pile()
        """Cards reach the discards only after the Mission phase, or one could be drawn and played for ever."""
        self.deck = table.deck("time-lord", refill=self.discards)
        self.marauders = table.deck("marauder")
        self.uncovered = table.pile()
        self.lords = [
            TimeLord(seat, name, self.params["lives"], table.pile(seat), table.pile(seat), table.pile(seat))
            for seat, name in enumerate(table.names)
        ]
        self.bonus: int = self.params["marauder_bonus"][table.players - 1]
        self.party: list[TimeLord] = []
        """Those who have set out on the mission in hand, the leader first."""
        self.plots: dict[int, Plot] = {}
        self.stacks: dict[int, Pile] = {}
        table.show(self.see, lambda view: draw(view, self.params["plot_limit"]))

    @property
    def living(self) -> list[TimeLord]:
        return [lord for lord in self.lords if lord.lives]

    @property
    def won(self) -> bool:
        return not self.plots and not any(card["type"] == "marauder" for card in self.marauders)

    def see(self, seat: int | None) -> View:
        lords = [
            Ally(
                x.lives,
                tuple(x.hand),
                len(x.victories),
                x.ordinary + x.extra + x.earned,
                tuple(x.companions),
                bool(x.ordinary),
            )
            for x in self.lords
        ]
        hand = None if seat is None else tuple(self.lords[seat].hand)
        party = tuple(lord.seat for lord in self.party)
        return View(tuple(self.plots.values()), tuple(lords), len(self.marauders), hand, party)

    def draw_cards(self, lord: TimeLord, number: int) -> None:
        cards = self.deck.deal(number, lord.hand)
        if self.table.watched:
            self.table.log("{} draws {}", lord.name, len(cards))
            self.table.log("  You drew {}", ", ".join(map(describe, cards)) or "nothing", only=lord.seat)

    def reveal_marauder(self) -> None:
        """Draw until a Marauder covers the Twists. Those that none is left to cover are discarded."""
        stack = self.table.pile()
        while card := self.marauders.draw(stack):
            if card["type"] == "marauder":
                number, cards = len(self.stacks), tuple(stack)
                self.stacks[number] = stack
                power = sum(part["power"] for part in cards) + self.bonus
                self.plots[number] = Plot(number, card, cards[:-1], power, 0)
                twists = ", ".join(twist.name for twist in cards[:-1])
                self.table.log("{} appears{}", self.plots[number], f", with {twists}" if twists else "")
                return
        if stack:
            self.table.log("No Marauder is left to cover {}", stack)
            stack.move_all(self.uncovered)

    def remove(self, plot: Plot, to: Pile) -> None:
        del self.plots[plot.number]
        self.stacks[plot.number].move_all(to)

    def set_tokens(self, plot: Plot, tokens: int) -> None:
        self.plots[plot.number] = Plot(*plot[:-1], max(0, tokens))

    def lose_lives(self, lord: TimeLord, number: int) -> None:
        number = min(number, lord.lives)
        lord.lives -= number
        self.table.count("lives lost", number)
        self.table.log("  {} goes down to {} {}", lord.name, lord.lives, "life" if lord.lives == 1 else "lives")
        if not lord.lives:
            lord.hand.move_all(self.discards)
            lord.ordinary = lord.extra = lord.earned = 0

    def effects(self, lord: TimeLord) -> list[Card]:
        """The effect cards that would do something now. A retry has a moment of its own."""
        cards = []
        for card in lord.hand:
            effect = card.fields["effect"] if card.fields["type"] == "effect" else None
            if effect in ("rewind-all", "reset"):
                usable = any(plot.tokens for plot in self.plots.values())
            else:
                usable = effect in ("life", "segment") or (effect == "banish" and bool(self.plots))
            if usable and card not in cards:
                cards.append(card)
        return cards

    def play_effect(self, lord: TimeLord, card: Card) -> None:
        table, effect, amount = self.table, card["effect"], card["amount"]
        lord.hand.move(card, self.played)
        table.use(card, lord.seat)
        if table.watched:
            table.log("{} plays {}", lord.name, describe(card))
        if effect == "life":
            lord.lives += amount
        elif effect in ("segment", "retry"):
            lord.extra += amount
        elif effect == "rewind-all":
            for plot in list(self.plots.values()):
                self.set_tokens(plot, plot.tokens - amount)
        else:
            for _ in range(amount):
                targets = [plot for plot in self.plots.values() if plot.tokens or effect == "banish"]
                if targets:
                    self.delay(table.choose(lord.seat, TARGET, targets, about=card), effect)

    def delay(self, plot: Plot, effect: str) -> None:
        if effect == "reset":
            self.set_tokens(plot, 0)
            self.table.log("  {} loses every plot token", plot.marauder)
        else:
            self.remove(plot, self.marauders)
            self.marauders.shuffle()
            self.table.log("  {} is shuffled back into the deck", plot.marauder)
