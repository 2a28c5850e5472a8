"""Deals sample hands from a deck, and counts what turns up. This needs no rules."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from pnp.diagnostics import Diagnostic, counted
from pnp.model.deck import Card, Deck
from pnp.progress import Progress
from pnp.sim.plan import BadOption
from pnp.sim.results import ReportFile
from pnp.sim.stats import Estimate, Spread, mean_of, proportion

_SAMPLES = 5
_MOST_KINDS = 12


@dataclass(frozen=True)
class Seen:
    """A card, or a kind of card. `rate` is the share of hands that hold one or more."""

    name: str
    drawn: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Hands:
    game: str
    label: str
    deck: str
    draw: int
    games: int
    """The number of hands dealt."""
    seed: int
    samples: tuple[tuple[str, ...], ...]
    cards: tuple[Seen, ...]
    kinds: Mapping[str, tuple[Seen, ...]]
    """For each column with a few kinds of text."""
    totals: Mapping[str, Spread]
    """A hand's total, for each column of numbers."""
    _sums: Mapping[str, list[float]] = field(repr=False)
    diagnostics: tuple[Diagnostic, ...] = ()
    difference: Mapping[str, Estimate] | None = None
    """The change in each mean total from that of the unchanged deck."""
    runs: tuple["Hands", ...] = ()
    report: ReportFile | None = None

    def to_json(self) -> dict[str, object]:
        data: dict[str, object] = {
            key: getattr(self, key) for key in ("game", "label", "deck", "draw", "games", "seed")
        }
        data["samples"] = [list(hand) for hand in self.samples]
        data["cards"] = [dict(vars(seen)) for seen in self.cards]
        data["kinds"] = {key: [dict(vars(seen)) for seen in kinds] for key, kinds in self.kinds.items()}
        data["totals"] = {key: spread.to_json() for key, spread in self.totals.items()}
        if self.difference is not None:
            data["difference"] = {key: change.to_json("change") for key, change in self.difference.items()}
        if self.runs:
            data["runs"] = [run.to_json() for run in self.runs]
        if self.report:
            data["files"] = [self.report.to_json()]
        return data | {"diagnostics": [found.to_json() for found in self.diagnostics]}


class _Sightings:
    def __init__(self, names: Mapping[Card, str]) -> None:
        self._names = names
        self._copies: Counter[str] = Counter()
        self._hands: Counter[str] = Counter()

    def add(self, hand: list[Card]) -> None:
        names = [self._names[card] for card in hand]
        self._copies.update(names)
        self._hands.update(set(names))

    def seen(self, hands: int) -> tuple[Seen, ...]:
        rates = {name: proportion(self._hands[name], hands) for name in self._names.values() if name}
        return tuple(Seen(name, self._copies[name], rate.value, rate.low, rate.high) for name, rate in rates.items())


def deal_hands(
    game_id: str, label: str, deck: Deck, draw: int, hands: int, seed: int, progress: Progress | None = None
) -> Hands:
    if not 1 <= draw <= deck.size:
        raise BadOption("--draw", f'cannot draw {draw:,} from "{deck.id}", which has {counted(deck.size, "card")}')
    names = _Sightings({card: card.name or f"row {card.place.line}" for card in deck})
    kinds, numbers = {}, {}
    for key, _ in deck.columns:
        values = [card[key] for card in deck if card[key] is not None]
        if values and not any(isinstance(value, str) for value in values):
            numbers[key] = {card: card.get(key, 0) for card in deck}
        elif values and len(set(values)) <= min(_MOST_KINDS, len(values) - 1):
            kinds[key] = _Sightings({card: card.texts[key].strip() for card in deck})
    sums: dict[str, list[float]] = {key: [] for key in numbers}
    cards, random, samples = deck.copies(), Random(seed).random, []
    for index in range(hands):
        for place in range(draw):  # Shuffling only as far as the hand keeps a long deck quick.
            other = place + int(random() * (len(cards) - place))
            cards[place], cards[other] = cards[other], cards[place]
        hand = cards[:draw]
        for sightings in (names, *kinds.values()):
            sightings.add(hand)
        for key, worth in numbers.items():
            sums[key].append(round(math.fsum(map(worth.__getitem__, hand)), 9))
        if index < _SAMPLES:
            samples.append(tuple(card.name for card in hand))
        if progress and index % 500 == 0:
            progress("Dealing", index, hands)
    return Hands(
        game_id,
        label,
        deck.id,
        draw,
        hands,
        seed,
        tuple(samples),
        names.seen(hands),
        {key: sightings.seen(hands) for key, sightings in kinds.items()},
        {key: Spread.of(totals) for key, totals in sums.items()},
        sums,
    )


def hands_difference(before: Hands, after: Hands) -> dict[str, Estimate]:
    changes = {
        key: mean_of(new - old for old, new in zip(before._sums[key], sums, strict=True))
        for key, sums in after._sums.items()
        if key in before._sums
    }
    return {key: change for key, change in changes.items() if change}
