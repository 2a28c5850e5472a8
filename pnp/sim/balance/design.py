"""Finds out how each card comes to a player, which settles how it can be given out by lot."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from statistics import median
from typing import Any, Literal, NamedTuple

from pnp.model.deck import UNITS
from pnp.sim.balance.deals import TracedTable
from pnp.sim.balance.offers import Offer, is_answer, offers_in
from pnp.sim.balance.overruling import overruled_table
from pnp.sim.job import Job, playing
from pnp.sim.naming import names_in
from pnp.sim.tally import Thing, thing
from pnp.table import Card, Choice

How = Literal["taken", "dealt", "fielded"]

NOTHING: Thing = ("", "nothing")
"""Stands for the options that take no card."""
MOST_CARDS = 300
WHY = "in which some cards were taken by lot"

_LOTS_A_GAME = 2.5
"""For each seat. More would measure faster, but in a game that is less like the real one."""
_MOST_LOTS = 0.5
_SURVEY_LOTS = 0.3
_NEARLY_ALL = 0.97


class Design(NamedTuple):
    how: Mapping[str, How]
    """For each list that can be measured."""
    groups: tuple[tuple[str, ...], ...]
    """The lists whose cards are alternatives to each other."""
    columns: Mapping[Thing, int]
    """Each measured card's place in the regression."""
    taking: frozenset[str]
    """The kinds of offer in which a seat gains a card, as against playing one that it has."""
    lots: Mapping[Thing, float]
    """The chance that a choice is settled by lot when it offers this card."""
    owners: Mapping[str, int]
    """The seat of each unit that is always fielded."""
    starting: frozenset[str]
    """The decks that players start with and add to. Their cards are meant to be outgrown."""
    sides: tuple[str, ...]
    rates: tuple[float, ...]
    """Roughly how often each seat wins."""
    events: float
    """How many deals and choices there are in a game."""


class _Survey:
    def __init__(self, job: Job) -> None:
        self.job, self.names = job, names_in(job.game)
        self.offered: dict[str, Counter[Card]] = {}
        self.held: Counter[str] = Counter()
        self.chosen: Counter[tuple[str, str]] = Counter()
        """By kind and deck."""
        self.gained: Counter[str] = Counter()
        self.together: set[frozenset[tuple[str, str]]] = set()
        self.dealt: Counter[Card] = Counter()
        self.first_dealt: Counter[str] = Counter()
        self.mixed: set[tuple[str, str]] = set()
        self.users: dict[str, set[int | None]] = {}
        self.wins: Counter[int] = Counter()
        self.choices = 0
        self.last: tuple[Offer, int, int, int] | None = None
        """The last offer taken, by which seat, and how many gains and uses there had been by then."""

    def play(self, games: range) -> tuple[str, ...]:
        """Gives the sides of the last game."""
        with playing(self.job, WHY) as play:
            for seed in map(self.job.plan.seed_of, games):
                self.lot, self.last = Random(f"survey {seed}").random, None
                self.table = overruled_table(self.job, self.job.game, seed, self._overrule)
                self.wins.update(play(self.table, seed).winners)
                self._follow_up()
                self._count(self.table)
        return tuple(self.table.sides)

    def _overrule(self, choice: Choice[Any], index: int) -> int:
        self._follow_up()
        self.choices += 1
        table, offers = self.table, offers_in(choice, self.names)
        side = table.sides[choice.seat]
        for offer in offers:
            self.offered.setdefault(offer.kind, Counter())[offer.card] += 1
            self.held[offer.kind] += (side, offer.card) in table.held
        if offers:
            self.together.add(frozenset((offer.kind, offer.card.deck) for offer in offers))
            index = offers[int(self.lot() * len(offers))].place if self.lot() < _SURVEY_LOTS else index
        if taken := next((offer for offer in offers if offer.place == index), None):
            self.chosen[taken.kind, taken.card.deck] += 1
            self.last = taken, choice.seat, len(table.gains), len(table._used)
            if not is_answer(taken.kind):
                table.held.add((side, taken.card))
        return index

    def _follow_up(self) -> None:
        """Notes whether the last answer about a card led to the seat's having it."""
        if self.last:
            offer, seat, gains, uses = self.last
            since = [*self.table.gains[gains:], *((by, card) for card, by in self.table._used[uses:])]
            self.gained[offer.kind] += (seat, offer.card) in since
        self.last = None

    def _count(self, table: TracedTable) -> None:
        for deal in table.deals:
            self.dealt[deal.card] += 1
            self.first_dealt[deal.card.deck] += not deal.own
            if deal.own:
                self.mixed.update((deal.card.deck, other.deck) for other in deal.among)
        for what, seat in table._used:
            if isinstance(what, Card) and what.deck == UNITS:
                self.users.setdefault(what.name, set()).add(seat)

    def taking(self) -> set[str]:
        """A card is played, not taken, if the seat nearly always has it already, and it was no new gain."""
        kinds = set()
        for kind, cards in self.offered.items():
            chosen = sum(times for (own, _), times in self.chosen.items() if own == kind)
            gains = self.gained[kind] > 0.8 * chosen
            if len(cards) > 1 and self.held[kind] < _NEARLY_ALL * cards.total() and (gains or not is_answer(kind)):
                kinds.add(kind)
        return kinds


def survey(job: Job, games: range) -> Design:
    """The design for a game, from watching its bots play these games."""
    seen = _Survey(job)
    sides, taking = seen.play(games), seen.taking()
    taken: Counter[str] = Counter()
    for (kind, deck), times in seen.chosen.items():
        taken[deck] += times * (kind in taking)
    how: dict[str, How] = {card.deck: "dealt" for card in seen.dealt}
    how |= {deck: "taken" for deck, times in taken.items() if times > seen.first_dealt[deck] / 4}
    owners = {name: seat for name, (seat, *others) in seen.users.items() if not others and seat in range(len(sides))}
    if len(owners) == len(seen.users) > 1:
        how[UNITS] = "fielded"
    how = {deck: how[deck] for deck in job.game.lists if deck in how}
    offered = sum((seen.offered[kind] for kind in sorted(taking)), Counter[Card]())
    met = offered + seen.dealt
    cards = sorted((card for deck in how for card in job.game.lists[deck]), key=lambda card: -met[card])[:MOST_CARDS]
    takes = sum(times for deck, times in taken.items() if how.get(deck) == "taken") / len(games) / len(sides)
    usual, often = min(_MOST_LOTS, _LOTS_A_GAME / (takes or 1)), median(offered.values() or [1])
    return Design(
        how,
        _groups(how, [{deck for kind, deck in offer if kind in taking} for offer in seen.together]),
        {key: index for index, key in enumerate(dict.fromkeys([NOTHING, *map(thing, cards)]))},
        frozenset(taking),
        # A card that is seldom on offer is tried more often when it is.
        {
            thing(card): min(0.8, usual * min(4.0, max(1.0, often / (offered[card] or 1)) ** 0.5))
            for card in cards
            if how[card.deck] == "taken"
        },
        {name: seat for name, seat in owners.items() if seat is not None and how.get(UNITS) == "fielded"},
        frozenset(deck for deck, other in seen.mixed if how.get(deck) == "dealt" and how.get(other) == "taken"),
        sides,
        tuple(seen.wins[seat] / len(games) for seat in range(len(sides))),
        (seen.dealt.total() + seen.choices) / len(games),
    )


def _groups(how: Mapping[str, How], offered_together: list[set[str]]) -> tuple[tuple[str, ...], ...]:
    groups = [{deck} for deck in how]
    for decks in offered_together:
        taken = {deck for deck in decks if how.get(deck) == "taken"}
        if joined := set().union(*(group for group in groups if group & taken)):
            groups = [group for group in groups if not group & taken] + [joined]
    return tuple(sorted(tuple(sorted(group)) for group in groups))
