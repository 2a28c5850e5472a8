"""What is counted as games are played. Tallies of consecutive games add up, and can be sent between processes."""

from collections import Counter, defaultdict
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
    """Counts events as they are, and leaves naming them to the end: this runs once for every game."""

    def __init__(self) -> None:
        self._times: Counter[Event] = Counter()
        self._held: defaultdict[tuple[Winners, Winners], Counter[Event]] = defaultdict(Counter)

    def add(self, events: list[Event], sides: Winners, winners: Winners, first: dict[int | None, int] | None) -> None:
        self._times.update(events)
        held = set(events) if first is None else {(what, first.get(seat)) for what, seat in events}
        self._held[sides, winners].update(held)

    def counts(self) -> Counts:
        counts = Counts()
        for (what, _), times in self._times.items():
            counts.times[thing(what)] += times
        for (sides, winners), held in self._held.items():
            for (what, seat), games in held.items():
                if isinstance(seat, int) and 0 <= seat < len(sides):
                    key = thing(what)
                    counts.sides[key] += games
                    counts.wins[key] += games * (sides[seat] in winners)
        return counts


class Scorer:
    """Watches finished games and makes a Tally of them."""

    def __init__(self) -> None:
        self._tally = Tally()
        self._drawn, self._played = _Events(), _Events()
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
        self._drawn.add(table._drawn, sides, winners, self._first_seats[sides])
        self._played.add(table._used, sides, winners, self._first_seats[sides])
        if table._tracked:
            self._tracked.update(dict.fromkeys(table._tracked))
        if table._counts:
            tally.figures.update(table._counts)
        if table._seated:
            tally.chose = True

    def tally(self) -> Tally:
        self._tally.drawn, self._tally.played = self._drawn.counts(), self._played.counts()
        self._tally.tracked = dict.fromkeys(map(thing, self._tracked))
        return self._tally


def _first_seats(sides: Winners) -> dict[int | None, int] | None:
    """Where seats share a side, the seat that stands for each. What no seat drew belongs to a lone side."""
    if len(set(sides)) == len(sides) > 1:
        return None
    first: dict[int | None, int] = {seat: sides.index(side) for seat, side in enumerate(sides)}
    return first | {None: 0} if len(set(sides)) == 1 else first
