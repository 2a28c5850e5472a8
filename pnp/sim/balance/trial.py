"""Games in which cards are given out by lot, summed up for a regression of winning on what each side was given.

Each lot adds 1 to the card that came and takes away every card's chance of coming. What a side is given thus averages
zero whatever has happened before, so it can go with winning only by causing it.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import add, mul
from random import Random
from typing import Any

from pnp.diagnostics import PnpError
from pnp.model.deck import UNITS
from pnp.model.game import Game
from pnp.sim.balance.deals import Deal
from pnp.sim.balance.design import NOTHING, WHY, Design
from pnp.sim.balance.offers import is_answer, offers_in
from pnp.sim.balance.overruling import overruled_table
from pnp.sim.job import Job, playing
from pnp.sim.naming import names_in
from pnp.sim.tally import thing
from pnp.table import Card, Choice

Given = defaultdict[int, float]
"""By column."""

_GAMES_A_MUSTER = 4
"""Games played with the same stand-ins, as a changed game empties the rules' caches."""


@dataclass
class Sums:
    """Over every side of every game, with x what it was given, and y its win less its usual rate."""

    games: int
    sides: int
    yy: float
    x: list[float]
    xy: list[float]
    xxyy: list[float]
    xx: list[list[float]]
    """The lower triangle."""
    lots: list[int]
    """How often each card came by lot."""

    @classmethod
    def empty(cls, columns: int) -> "Sums":
        triangle = [[0.0] * (index + 1) for index in range(columns)]
        return cls(0, 0, 0.0, [0.0] * columns, [0.0] * columns, [0.0] * columns, triangle, [0] * columns)

    def add(self, other: "Sums") -> None:
        self.games, self.sides, self.yy = self.games + other.games, self.sides + other.sides, self.yy + other.yy
        for name in ("x", "xy", "xxyy", "lots"):
            setattr(self, name, list(map(add, getattr(self, name), getattr(other, name))))
        self.xx = [list(map(add, own, more)) for own, more in zip(self.xx, other.xx, strict=True)]


class _Lottery:
    """Draws the lots of a batch of games."""

    def __init__(self, job: Job, design: Design) -> None:
        self._game, self._design, self._names = job.game, design, names_in(job.game)
        cards = [card for deck in design.how for card in job.game.lists.get(deck, ())]
        self._columns = {card: design.columns[thing(card)] for card in cards if thing(card) in design.columns}
        self._chances = {card: design.lots[thing(card)] for card in cards if thing(card) in design.lots}
        self._fielded = [card for card in job.game.units if card.name in design.owners and card in self._columns]
        self._musters: dict[int, tuple[Game, list[tuple[int, Card, Card]]]] = {}
        self.lots = [0] * len(design.columns)
        self.given: defaultdict[int, Given] = defaultdict(lambda: defaultdict(float))
        """By seat."""
        self._lot = Random(0).random

    def start(self, seed: int) -> Game:
        """Clears what was given, and gives the game to play, with any stand-ins for its units."""
        self.given.clear()
        self._lot = Random(f"lots {seed}").random
        if not self._design.owners:
            return self._game
        if (muster := seed // _GAMES_A_MUSTER) not in self._musters:
            self._musters = {muster: self._muster(Random(f"muster {muster}"))}
        game, swaps = self._musters[muster]
        for seat, unit, donor in swaps:
            own = [card for card in self._fielded if self._design.owners[card.name] == seat]
            self._give(seat, self._columns[donor], {self._columns[card]: 1 for card in self._fielded}, unit.count)
            given = self.given[seat]
            given[self._columns[unit]] -= unit.count
            for card in own:
                given[self._columns[card]] += card.count / len(own)
        return game

    def _muster(self, random: Random) -> tuple[Game, list[tuple[int, Card, Card]]]:
        """One unit of each seat takes any unit's numbers and `stat` columns. Other text stays, as rules go by it."""
        owners, units, fielded = self._design.owners, self._game.units, self._fielded
        keys = [key for key, _ in units.columns if not any(isinstance(card[key], str) for card in units)]
        keys += [key for key, _ in units.columns if key in units.rules and units.rules[key].stat]
        swaps, changed = [], {}
        for seat in sorted({owners[card.name] for card in fielded}):
            own = [card for card in fielded if owners[card.name] == seat]
            unit, donor = own[int(random.random() * len(own))], fielded[int(random.random() * len(fielded))]
            swaps.append((seat, unit, donor))
            changed[unit] = replace(
                unit,
                fields={**unit.fields, **{key: donor.fields[key] for key in keys}},
                texts={**unit.texts, **{key: donor.texts[key] for key in keys}},
            )
        return replace(self._game, units=replace(units, cards=tuple(changed.get(card, card) for card in units))), swaps

    def overrule(self, choice: Choice[Any], index: int) -> int:
        """Now and then, takes any of the cards on offer in place of the bot's answer."""
        if not self._chances:
            return index
        offers = offers_in(choice, self._names)
        takes = [offer for offer in offers if offer.kind in self._design.taking and offer.card in self._chances]
        if not takes or self._lot() >= max(self._chances[offer.card] for offer in takes):
            return index
        ways: dict[int, list[int]] = {}
        for offer in takes:
            ways.setdefault(self._columns[offer.card], []).append(offer.place)
        busy = {offer.place for offer in offers if offer in takes or not is_answer(offer.kind)}
        if index in busy and not any(index in own for own in ways.values()):
            return index  # The bot means to play a card first.
        if (index not in busy or len(ways) < 3) and (rest := sorted(set(range(len(choice.options))) - busy)):
            ways[self._design.columns[NOTHING]] = rest
        if len(ways) < 2:
            return index
        column = list(ways)[int(self._lot() * len(ways))]
        self._give(choice.seat, column, dict.fromkeys(ways, 1))
        return index if index in ways[column] else ways[column][int(self._lot() * len(ways[column]))]

    def deal(self, deal: Deal) -> None:
        """A card is set against the others of its own deck."""
        deck, columns = deal.card.deck, self._columns
        if self._design.how.get(deck) == "dealt" and deal.card in columns:
            among: dict[int, int] = defaultdict(int)
            for card, copies in deal.among.items():
                if copies and card.deck == deck and card in columns:
                    among[columns[card]] += copies
            if len(among) > 1:
                self._give(deal.seat, columns[deal.card], among)

    def _give(self, seat: int, column: int, among: dict[int, int], times: int = 1) -> None:
        given, total = self.given[seat], sum(among.values())
        given[column] += times
        for other, copies in among.items():
            given[other] -= times * copies / total
        self.lots[column] += 1


def run_trial(design: Design, job: Job, numbers: Iterable[int]) -> Sums:
    lottery = _Lottery(job, design)
    rows: list[Given] = []
    results: list[float] = []
    games = 0
    with playing(job, WHY) as play:
        for seed in map(job.plan.seed_of, numbers):
            game = lottery.start(seed)
            table = overruled_table(job, game, seed, lottery.overrule)
            try:
                winners = {table.sides[seat] for seat in play(table, seed).winners}
            except PnpError:
                if design.how.get(UNITS) != "fielded":
                    raise
                continue  # The rules need not cope with a unit that has another's numbers.
            games += 1
            for deal in table.deals:
                lottery.deal(deal)
            for side in dict.fromkeys(table.sides):
                seats = [seat for seat in table.seats if table.sides[seat] == side]
                rows.append(defaultdict(float))
                for seat in seats:
                    for column, amount in lottery.given[seat].items():
                        rows[-1][column] += amount
                results.append((side in winners) - design.rates[seats[0]])
    return _summed(rows, results, games, lottery.lots)


def _summed(rows: list[Given], results: list[float], games: int, lots: list[int]) -> Sums:
    sums = Sums.empty(len(lots))
    sums.games, sums.sides, sums.yy, sums.lots = games, len(rows), sum(map(mul, results, results)), lots
    columns = {index: [row.get(index, 0.0) for row in rows] for index in sorted({key for row in rows for key in row})}
    for index, column in columns.items():
        products = list(map(mul, column, results))
        sums.x[index], sums.xy[index], sums.xxyy[index] = sum(column), sum(products), sum(map(mul, products, products))
        for other, second in columns.items():
            if other > index:
                break
            sums.xx[index][other] = sum(map(mul, column, second))
    return sums
