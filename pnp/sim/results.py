"""What a simulation found."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pnp.diagnostics import Diagnostic
from pnp.model.deck import UNITS
from pnp.model.game import Game
from pnp.resources import shown
from pnp.sim.plan import Plan
from pnp.sim.stats import Estimate, Spread, mean_of, paired_rates, proportion
from pnp.sim.tally import Counts, Tally, Thing


@dataclass(frozen=True)
class Win:
    who: str
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class CardUse:
    """A card, a unit or (with no deck) an ability. Counts are totals over all games."""

    deck: str | None
    name: str
    drawn: int
    played: int
    win_rate_drawn: float | None
    """How often a side that drew it in a game won that game: a correlation, not a cause."""
    win_rate_played: float | None


@dataclass(frozen=True)
class ChangedCard:
    """The card whose field a run changes."""

    use: CardUse
    strength: Estimate | None
    """As `pnp balance` measures it; None where it cannot."""

    def to_json(self) -> dict[str, object]:
        strength = self.strength.to_json("strength") if self.strength else dict.fromkeys(("strength", "low", "high"))
        return {**vars(self.use), **strength}


@dataclass(frozen=True)
class Difference:
    """A changed game less the unchanged one, seed by seed."""

    wins: Mapping[str, Estimate]
    rounds: Estimate | None

    def to_json(self) -> dict[str, object]:
        return {
            "wins": [{"who": who, **change.to_json("change")} for who, change in self.wins.items()],
            "rounds": self.rounds.to_json("change") if self.rounds else None,
        }


@dataclass(frozen=True)
class ReportFile:
    path: Path
    game: str
    pages: int

    def to_json(self) -> dict[str, object]:
        about = {"game": self.game, "role": "report", "pages": self.pages, "print": "single- or double-sided"}
        return {"path": shown(self.path), **about}


@dataclass(frozen=True)
class Simulation:
    game: str
    label: str
    """What was changed for this run."""
    games: int
    seed: int
    players: int
    bots: tuple[str, ...]
    wins: tuple[Win, ...]
    endings: Mapping[str, int]
    unfinished: int
    unfinished_seeds: tuple[int, ...]
    deadlocks: int
    rounds: Spread | None
    """The length of the finished games; None if none finished."""
    cards: tuple[CardUse, ...]
    figures: Mapping[str, float]
    """The mean, for a game, of each figure that the rules count."""
    diagnostics: tuple[Diagnostic, ...] = ()
    difference: Difference | None = None
    runs: tuple["Simulation", ...] = ()
    report: ReportFile | None = None
    unsimulated: tuple[str, ...] = ()
    """What the game says that its rules leave out."""
    card: ChangedCard | None = None

    def to_json(self) -> dict[str, object]:
        data: dict[str, object] = {
            "game": self.game,
            "label": self.label,
            "games": self.games,
            "seed": self.seed,
            "players": self.players,
            "bots": list(self.bots),
            "wins": [dict(vars(win)) for win in self.wins],
            "endings": dict(self.endings),
            "unfinished": self.unfinished,
            "unfinished_seeds": list(self.unfinished_seeds),
            "deadlocks": self.deadlocks,
            "rounds": self.rounds.to_json() if self.rounds else dict.fromkeys(("mean", "median", "p95", "histogram")),
            "cards": [dict(vars(card)) for card in self.cards],
            "figures": dict(self.figures),
            "unsimulated": list(self.unsimulated),
        }
        if self.card:
            data["card"] = self.card.to_json()
        if self.difference:
            data["difference"] = self.difference.to_json()
        if self.runs:
            data["runs"] = [run.to_json() for run in self.runs]
        if self.report:
            data["files"] = [self.report.to_json()]
        return data | {"diagnostics": [found.to_json() for found in self.diagnostics]}


def summarise(game: Game, plan: Plan, tally: Tally, label: str) -> Simulation:
    won = Counter(side for winners in tally.winners for side in winners)
    rates = {side: proportion(won[side], plan.games) for side in tally.sides}
    lengths = [rounds for rounds in tally.rounds if rounds is not None]
    return Simulation(
        game.id,
        label,
        plan.games,
        plan.seed,
        plan.players,
        plan.bots,
        tuple(Win(side, rate.value, rate.low, rate.high) for side, rate in rates.items()),
        dict(tally.endings.most_common()),
        plan.games - len(lengths),
        tuple(tally.unfinished_seeds),
        tally.deadlocks,
        Spread.of(lengths) if lengths else None,
        tuple(_use(key, tally) for key in _things(game, tally)),
        {name: total / plan.games for name, total in tally.figures.items()},
        unsimulated=game.unsimulated,
    )


def hidden_lead(wins: Sequence[Win]) -> float:
    """The furthest from an even share of the wins that any side's interval reaches."""
    even = sum(win.rate for win in wins) / len(wins)
    return max(max(win.high - even, even - win.low) for win in wins)


def _things(game: Game, tally: Tally) -> list[Thing]:
    """Every card in the lists' order, then the units and abilities that the rules use or track."""
    seen = {*tally.played.times, *tally.tracked}
    listed = [(key, card.name) for key, deck in game.lists.items() for card in deck]
    listed = [key for key in listed if key[0] != UNITS or key in seen]
    return list(dict.fromkeys([*listed, *tally.tracked, *sorted(seen)]))


def _use(key: Thing, tally: Tally) -> CardUse:
    def rate(counts: Counts) -> float | None:
        return counts.wins[key] / counts.sides[key] if counts.sides[key] else None

    drawn, played = tally.drawn, tally.played
    return CardUse(key[0] or None, key[1], drawn.times[key], played.times[key], rate(drawn), rate(played))


def difference(before: Tally, after: Tally) -> Difference:
    pairs = Counter(zip(before.winners, after.winners, strict=True))

    def change(side: str) -> Estimate:
        gained = sum(games for (old, new), games in pairs.items() if side in new and side not in old)
        lost = sum(games for (old, new), games in pairs.items() if side in old and side not in new)
        return paired_rates(gained, lost, pairs.total())

    lengths = zip(before.rounds, after.rounds, strict=True)
    return Difference(
        {side: change(side) for side in after.sides if side in before.sides},
        mean_of(new - old for old, new in lengths if old is not None and new is not None),
    )
