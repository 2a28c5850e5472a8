"""The games played so far of one version of a game, with one line-up of bots."""

from dataclasses import dataclass, replace
from functools import partial

from pnp.sim.balance.bench import Bench, Games, Share
from pnp.sim.balance.design import Design
from pnp.sim.balance.strength import CardStrength, Ranking, ranking
from pnp.sim.balance.trial import Sums, run_trial
from pnp.sim.job import Job
from pnp.sim.pace import pace_of
from pnp.sim.results import Simulation, Win, summarise
from pnp.sim.runner import play_batch
from pnp.sim.stats import Estimate, mean_of
from pnp.sim.tally import Tally

FEWEST_GAMES = 20
_MOST_GAMES = 20_000
"""Of each kind. More would tell a designer nothing new."""
_TRIAL_SHARE = 0.75


@dataclass(frozen=True)
class VersionFigures:
    """The main figures of one version of a game, with one line-up of bots."""

    bots: tuple[str, ...]
    games: int
    """Played with no lots, for `wins` and `rounds`."""
    trial_games: int
    """Played with lots, for `cards`."""
    wins: tuple[Win, ...]
    rounds: Estimate | None
    """The mean length of the finished games."""
    cards: tuple[CardStrength, ...]
    """The strongest first."""

    @property
    def bot(self) -> str:
        return ",".join(self.bots) if len(set(self.bots)) > 1 else self.bots[0]

    def to_json(self) -> dict[str, object]:
        return {
            "bots": list(self.bots),
            "games": self.games,
            "trial_games": self.trial_games,
            "wins": [dict(vars(win)) for win in self.wins],
            "rounds": self.rounds.to_json("mean") if self.rounds else None,
            "cards": [card.to_json() for card in self.cards],
        }


class Evidence:
    """`first` is the number of its first game, `cost` the column of costs, and `a_game` the work of one game."""

    def __init__(self, job: Job, design: Design, cost: str | None, first: int = 0, a_game: float | None = None) -> None:
        self.job, self.design, self.cost, self._first = job, design, cost, first
        self.a_game = a_game or pace_of(job).game
        columns = len(design.columns)
        self.a_trial = 1.15 * self.a_game + 13 * design.events + 0.04 * columns**2 * job.plan.players
        self.tally, self._played = Tally(), 0
        self._sums, self._tried = Sums.empty(columns), 0
        self._ranking: Ranking | None = None

    def of(self, job: Job) -> "Evidence":
        """An empty one, on the same seeds, for a version of the game with other numbers."""
        return Evidence(job, self.design, self.cost, self._first, self.a_game)

    def play(self, bench: Bench, share: Share, games: int, stage: str) -> None:
        """So many more games as the bots would play them."""
        start, self._played = self._first + self._played, self._played + games
        for tally in bench.gather(stage, play_batch, self.job, Games(range(start, start + games), self.a_game), share):
            self.tally.add(tally)

    def try_cards(self, bench: Bench, share: Share, games: int, stage: str) -> None:
        """So many more games with lots."""
        start, self._ranking = self._first + self._tried, None
        wanted = Games(range(start, start + games * bool(self.design.how)), self.a_trial)
        for sums in bench.gather(stage, partial(run_trial, self.design), self.job, wanted, share):
            self._sums.add(sums)
        self._tried += games

    def measure(self, bench: Bench, share: Share, games: int | None, stage: str, trials: float = _TRIAL_SHARE) -> None:
        """Both kinds of game: `games` of each, or else as many as the share allows, with `trials` of it for lots."""
        trials *= bool(self.design.how)
        plain = games or max(FEWEST_GAMES, min(_MOST_GAMES, int(share.work * (1 - trials) / self.a_game)))
        lots = games or max(FEWEST_GAMES, min(_MOST_GAMES, int(share.work * trials / self.a_trial)))
        self.play(bench, bench.early(share, max(0.4, 1 - trials)), plain, stage)
        self.try_cards(bench, share, lots, stage)
        bench.give_back(share.work - plain * self.a_game - lots * self.a_trial * bool(trials))

    @property
    def ranking(self) -> Ranking:
        if self._ranking is None:
            self._ranking = ranking(self.job.game, self.design, self._sums, self.cost)
        return self._ranking

    def simulation(self) -> Simulation:
        """The plain games, of which there must be one."""
        return summarise(self.job.game, replace(self.job.plan, games=len(self.tally.winners)), self.tally, "")

    def figures(self) -> VersionFigures:
        games = len(self.tally.winners)
        return VersionFigures(
            self.job.plan.bots,
            games,
            self._sums.games,
            self.simulation().wins if games else (),
            mean_of(rounds for rounds in self.tally.rounds if rounds is not None),
            self.ranking.cards if self._sums.games else (),
        )
