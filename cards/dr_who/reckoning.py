"""The sums that careful bots do before a mission."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from pnp.table import Card, Choice, Game

from .view import Ally, Plot, View, power_of


@lru_cache(maxsize=64)
def margin_wanted(die: int, extra_dice: int, sure: float) -> int:
    """The least margin before the dice at which a mission is won with a chance of `sure`."""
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
        if wins >= sure * swings.total():
            break
    return 1 - swing


@lru_cache(maxsize=65536)
def cheapest(worths: tuple[int, ...], wanted: int, most: int) -> tuple[int, ...]:
    """Up to `most` of the worths, with the least total that reaches `wanted`; or the greatest total, if none does."""
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for worth in worths:
        for total, used in list(ways.items()):
            if total < wanted and len(used) < min(most, len(ways.get(total + worth, worths))):
                ways[total + worth] = (*used, worth)
    return ways[min((total for total in ways if total >= wanted), default=max(ways))]


@lru_cache(maxsize=8192)
def worth_of(card: Card, marauder: Card, die: int) -> int:
    """A die counts for less than its mean, since it may roll low."""
    return 0 if card["type"] == "effect" else power_of(card, marauder) + int(card.get("dice", 0)) * (die * 2 // 5)


@lru_cache(maxsize=8)
def _named_marauders(game: Game) -> frozenset[str]:
    return frozenset(card.get("against") for card in game.decks["time-lord"])


class Outlook:
    """The table as a bot sees it that wants a chance of `sure`. One that is not `sociable` counts on nobody."""

    def __init__(self, choice: Choice[Any], sure: float, sociable: bool) -> None:
        view: View = choice.view
        self.params, self.seat, self.sure = choice.game.params, choice.seat, sure
        self.lords, self.me = view.lords, view.lords[choice.seat]
        self.party = [view.lords[seat] for seat in view.party]
        self.free = [lord for lord in view.lords if sociable and lord.free and lord is not self.me]
        """Those who could join a mission."""
        self._plots, self._named = view.plots, _named_marauders(choice.game)
        self._strengths: dict[tuple[int, Card | None], int] = {}

    @cached_property
    def plots(self) -> list[Plot]:
        """The most pressing first."""
        return sorted(self._plots, key=lambda plot: (-plot.tokens, -plot.power))

    def urgent(self, plot: Plot) -> bool:
        return bool(plot.tokens + 1 >= self.params["plot_limit"])

    def enough(self, party: Sequence[Ally], plot: Plot) -> bool:
        """Whether these Time Lords, with their best cards, would be sure enough of winning."""
        total = sum([self._strength(lord, plot) for lord in party])
        return total - plot.power >= margin_wanted(self.params["die"], len(party) - 1, self.sure)

    def too_strong(self) -> list[Plot]:
        """The Marauders that nobody could face alone."""
        wanted = margin_wanted(self.params["die"], 0, self.sure)
        best: dict[Card | None, int] = {}
        for plot in self.plots:
            if (kind := self._kind(plot)) not in best:
                best[kind] = max([self._strength(lord, plot) for lord in self.lords])
        return [plot for plot in self.plots if best[self._kind(plot)] - plot.power < wanted]

    def _kind(self, plot: Plot) -> Card | None:
        """None for all the Marauders that no card names, as a hand is as good against one of them as another."""
        return plot.marauder if plot.marauder.name in self._named else None

    def _strength(self, lord: Ally, plot: Plot) -> int:
        if (key := (id(lord), self._kind(plot))) not in self._strengths:
            worths = sorted([worth_of(card, plot.marauder, self.params["die"]) for card in lord.hand], reverse=True)
            in_play = [power_of(card, plot.marauder) for card in lord.companions]
            self._strengths[key] = sum(worths[: self.params["mission_cards"] or None]) + sum(in_play)
        return self._strengths[key]
