"""How a bot plays: how far it outplays chance, what it never chooses, and whether round 1 settles its games."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from pnp.sim.balance.deals import TracedPile, TracedTable
from pnp.sim.balance.offers import MOST_OPTIONS
from pnp.sim.balance.overruling import overruled_table
from pnp.sim.job import Job, playing
from pnp.sim.naming import names_in
from pnp.table import UNFINISHED, Card, Choice, random_bot

Option = tuple[str, str]
"""A question, and an option's wording."""

_FEW_NUMBERS = 8
"""Of more numbers than this, such as the columns of a map, it is no news that some are never picked."""


@dataclass
class Habits:
    """Those of consecutive games add up."""

    games: int = 0
    won: int = 0
    """Games that the bot won against random rivals, in each seat in turn. A lone side is all this bot."""
    won_by_chance: int = 0
    """The same games, with a random bot in its place."""
    offered: Counter[Option] = field(default_factory=Counter)
    taken: Counter[Option] = field(default_factory=Counter)
    by_chance: Counter[Option] = field(default_factory=Counter)
    """How often, in thousandths, a random bot would have taken each."""
    winners: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """Of the games that went past round 1, and were played again from there with other luck."""
    same_winners: int = 0

    def add(self, other: "Habits") -> None:
        self.games, self.same_winners = self.games + other.games, self.same_winners + other.same_winners
        self.won, self.won_by_chance = self.won + other.won, self.won_by_chance + other.won_by_chance
        for name in ("offered", "taken", "by_chance", "winners"):
            getattr(self, name).update(getattr(other, name))


class _Forked(TracedTable):
    """Plays round 1 as its seed says, and the rest with other dice, other shuffles and other whims of the bots."""

    def rounds(self, cap: int = 1000) -> Iterator[int]:
        for number in super().rounds(cap):
            if number == 2:
                luck = Random(f"fork {self._seed}")
                self._die = self._chance = luck.random
                self._streams = dict.fromkeys(self.seats, luck)
                random.seed(luck.random())
                for pile in self._piles:
                    pile._random = luck.random
                    if isinstance(pile, TracedPile):
                        pile.shuffle_unseen()
            yield number


def watch(job: Job, games: Iterable[int]) -> Habits:
    """Each number in `games` stands for four games: against random rivals, all random, as planned, and forked."""
    habits, names, bots, players = Habits(), names_in(job.game), job.seated(), job.plan.players

    def note(choice: Choice[Any], index: int) -> int:
        if len(choice.options) <= MOST_OPTIONS:
            question, few = names.read(choice.question).pattern, len(choice.options) <= _FEW_NUMBERS
            options = []
            for option, label in zip(choice.options, choice.labels, strict=True):
                wording = names.read(label)
                card = option if type(option) is Card else wording.card
                options.append(
                    (question, card.name if card else label if few and type(option) is int else wording.pattern)
                )
            habits.offered.update(set(options))
            habits.taken[options[index]] += 1
            for option in options:
                habits.by_chance[option] += 1000 // len(options)
        return index

    with playing(job, "in which bots were set against each other") as play:
        for number in games:
            seed, seat = job.plan.seed_of(number), number % players
            table = overruled_table(job, job.game, seed, note)
            outcome = play(table, seed)
            winners = tuple(sorted({table.sides[winner] for winner in outcome.winners}))
            if table.round > 1 and outcome != UNFINISHED:
                fork = _Forked(job.game, players, seed=seed, bots=bots, max_rounds=job.plan.max_rounds)
                again = play(fork, seed).winners
                habits.winners[winners] += 1
                habits.same_winners += winners == tuple(sorted({fork.sides[winner] for winner in again}))
            if len(set(table.sides)) > 1:
                mates = [other for other in table.seats if table.sides[other] == table.sides[seat]]
                outcome = play(job.table(seed, [bots[n] if n in mates else random_bot for n in table.seats]), seed)
            habits.games += 1
            habits.won += seat in outcome.winners
            habits.won_by_chance += seat in play(job.table(seed, [random_bot]), seed).winners
    return habits
