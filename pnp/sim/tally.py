"""What is counted as games are played. Tallies of consecutive games add up, and can be sent between processes."""

from collections import Counter
from dataclasses import dataclass, field

from pnp.table import UNFINISHED, Card, Outcome, Table
from pnp.table.pile import Event

Thing = tuple[str, str]
"""A card or unit by its list and name, or an ability by "" and its name."""
Winners = tuple[str, ...]

SEEDS_KEPT = 5


def thing(what: Card | str) -> Thing:
    return (what.deck, what.name) if isinstance(what, Card) else ("", str(what))


@dataclass
class Counts:
    """For one kind of event: how often it happened, to how many sides in a game, and how many of those won."""

    times: Counter[Thing] = field(default_factory=Counter)
    sides: Counter[Thing] = field(default_factory=Counter)
    wins: Counter[Thing] = field(default_factory=Counter)

    def add(self, other: "Counts") -> None:
        self.times.update(other.times)
        self.sides.update(other.sides)
        self.wins.update(other.wins)


@dataclass
class Tally:
    winners: list[Winners] = field(default_factory=list)
    """The winning sides of each game, in order."""
    rounds: list[int | None] = field(default_factory=list)
    """The length of each game, or None if it was unfinished."""
    sides: dict[str, None] = field(default_factory=dict)
    endings: Counter[str] = field(default_factory=Counter)
    deadlocks: int = 0
    deadlock_seeds: list[int] = field(default_factory=list)
    unfinished_seeds: list[int] = field(default_factory=list)
    drawn: Counts = field(default_factory=Counts)
    played: Counts = field(default_factory=Counts)
    tracked: dict[Thing, None] = field(default_factory=dict)
    figures: Counter[str] = field(default_factory=Counter)
    chose: bool = False
    """Whether any player ever had a choice."""
    sudden: int = 0
    """Games that ended in round 1, though the rules allow more."""
    lost: int = 0
    """Games that ended with no winner."""

    def add(self, later: "Tally") -> None:
        self.winners += later.winners
        self.rounds += later.rounds
        self.sides |= later.sides
        self.endings.update(later.endings)
        self.deadlocks += later.deadlocks
        self.deadlock_seeds = (self.deadlock_seeds + later.deadlock_seeds)[:SEEDS_KEPT]
        self.unfinished_seeds = (self.unfinished_seeds + later.unfinished_seeds)[:SEEDS_KEPT]
        self.drawn.add(later.drawn)
        self.played.add(later.played)
        self.tracked |= later.tracked
        self.figures.update(later.figures)
        self.chose |= later.chose
        self.sudden += later.sudden
        self.lost += later.lost


class _Events:
    """Keeps events as they are, and leaves counting and naming them to the end: this runs once for every game."""

    def __init__(self) -> None:
        self._all: list[Card | str] = []
        self._won: list[Card | str] = []
        """Each thing once for each winning side that had it in a game, and in `_lost` for each other side."""
        self._lost: list[Card | str] = []
        self._lists: dict[tuple[Winners, Winners], dict[int | None, list[Card | str]]] = {}
        """For each result, which of those two takes each seat's things."""

    def add(self, events: list[Event], sides: Winners, winners: Winners, first: dict[int | None, int] | None) -> None:
        lists = self._lists.get((sides, winners))
        if lists is None:
            lists = {seat: self._won if side in winners else self._lost for seat, side in enumerate(sides)}
            self._lists[sides, winners] = lists
        self._all += [what for what, _ in events]
        for what, seat in set(events) if first is None else {(what, first.get(seat)) for what, seat in events}:
            if seat in lists:
                lists[seat].append(what)

    def counts(self) -> Counts:
        counts, won, lost = Counts(), Counter(self._won), Counter(self._lost)
        for what, times in Counter(self._all).items():
            key = thing(what)
            counts.times[key] += times
            counts.sides[key] += won[what] + lost[what]
            counts.wins[key] += won[what]
        return counts


class Scorer:
    """Watches finished games and makes a Tally of them."""

    def __init__(self) -> None:
        self._tally = Tally()
        self._drawn, self._played = _Events(), _Events()
        self._both = _Events()
        """Of the games in which each card was played as it was drawn, which need counting only once."""
        self._tracked: dict[Card | str, None] = {}
        self._first_seats: dict[Winners, dict[int | None, int] | None] = {}
        self._shared: dict[Winners, Winners] = {}

    def add(self, table: Table, outcome: Outcome, seed: int) -> None:
        tally, sides = self._tally, tuple(table.sides)
        if sides not in self._first_seats:
            self._first_seats[sides] = _first_seats(sides)
            tally.sides |= dict.fromkeys(sides)
        winners = tuple({sides[seat]: None for seat in outcome.winners})
        tally.winners.append(self._shared.setdefault(winners, winners))
        if outcome == UNFINISHED:
            tally.rounds.append(None)
            tally.unfinished_seeds.append(seed)
        else:
            tally.rounds.append(table.round)
            tally.endings[outcome.reason] += 1
            tally.sudden += table.round == 1 < table._cap
            tally.lost += not winners
        if outcome.deadlock:
            tally.deadlocks += 1
            tally.deadlock_seeds.append(seed)
        first = self._first_seats[sides]
        if table._drawn == table._used:
            self._both.add(table._drawn, sides, winners, first)
        else:
            self._drawn.add(table._drawn, sides, winners, first)
            self._played.add(table._used, sides, winners, first)
        if table._tracked:
            self._tracked.update(dict.fromkeys(table._tracked))
        if table._counts:
            tally.figures.update(table._counts)
        if table._seated:
            tally.chose = True

    def tally(self) -> Tally:
        self._tally.drawn, self._tally.played = self._drawn.counts(), self._played.counts()
        both = self._both.counts()
        self._tally.drawn.add(both)
        self._tally.played.add(both)
        self._tally.tracked = dict.fromkeys(map(thing, self._tracked))
        return self._tally


def _first_seats(sides: Winners) -> dict[int | None, int] | None:
    """Where seats share a side, the seat that stands for each. What no seat drew belongs to a lone side."""
    if len(set(sides)) == len(sides) > 1:
        return None
    first: dict[int | None, int] = {seat: sides.index(side) for seat, side in enumerate(sides)}
    return first | {None: 0} if len(set(sides)) == 1 else first
